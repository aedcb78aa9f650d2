//! Declaring a schema, and going between its names and its numbers.

use std::{ffi::c_char, mem::MaybeUninit, sync::Arc};

use duelist::{
    Diagnostic, decode_text,
    schema::{Enum, Index, Schema, parse_schema},
};

use crate::{
    call::{Error, Result, Status, answer},
    input, output,
    registry::{self, Object, SchemaHandle},
};

/// Reads the bytes of a `.schema` file. Errors call it `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_schema_parse(
    name: *const c_char,
    bytes: *const c_char,
    size: usize,
    out: Option<&mut MaybeUninit<SchemaHandle>>,
) -> Status {
    answer(out, || {
        // SAFETY: the header's rule on pointers.
        let (name, bytes) = unsafe { input::file(name, bytes, size) }?;
        let schema = parse_schema(name, &decode_text(name, bytes)?)?;
        Ok(registry::add(Object::Schema(Arc::new(schema))))
    })
}

/// How many frames a second has.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_schema_tick_rate(
    schema: SchemaHandle,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    ask(schema, out, |schema| Ok(schema.tick_rate()))
}

/// How many values one agent's senses are. They lie in the order in which they were declared.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_schema_sense_count(
    schema: SchemaHandle,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    ask(schema, out, |schema| Ok(schema.sense_words() as u32))
}

/// Where a sense lies among those values: "distance", "has(aura)", or "has" for its first element.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_schema_sense_offset(
    schema: SchemaHandle,
    name: *const c_char,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    // SAFETY: the header's rule on pointers.
    ask(schema, out, |schema| sense_offset(schema, unsafe { input::string("name", name) }?))
}

/// The name of the sense at an offset, with its indices.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_schema_sense_name(
    schema: SchemaHandle,
    offset: u32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    ask(schema, out, |schema| {
        let sense = schema.sense_at(offset as usize);
        Ok(output::name(&sense.ok_or_else(|| past_the_end("sense", offset))?.0))
    })
}

/// The id of an action. Ids count from 0 in the order of declaration. A move may also be named by its
/// number in the schema, as "3030".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_schema_action_id(
    schema: SchemaHandle,
    name: *const c_char,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    // SAFETY: the header's rule on pointers.
    ask(schema, out, |schema| action_id(schema, unsafe { input::string("name", name) }?))
}

/// The name of an action.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_schema_action_name(
    schema: SchemaHandle,
    id: u32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    ask(schema, out, |schema| Ok(output::name(&nth("action", schema.actions(), id)?.name)))
}

/// The id of an event. Ids count from 0 in the order of declaration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_schema_event_id(
    schema: SchemaHandle,
    name: *const c_char,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    // SAFETY: the header's rule on pointers.
    ask(schema, out, |schema| event_id(schema, unsafe { input::string("name", name) }?))
}

/// The name of an event.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_schema_event_name(
    schema: SchemaHandle,
    id: u32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    ask(schema, out, |schema| Ok(output::name(&nth("event", schema.events(), id)?.name)))
}

/// The value of a member of an enum. It may also be named by its number in the schema, as "5401".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_schema_member_value(
    schema: SchemaHandle,
    enum_name: *const c_char,
    name: *const c_char,
    out: Option<&mut MaybeUninit<i32>>,
) -> Status {
    ask(schema, out, |schema| {
        // SAFETY: the header's rule on pointers.
        let (of, name) =
            unsafe { (input::string("enum_name", enum_name)?, input::string("name", name)?) };
        member(enum_called(schema, of)?, name)
    })
}

/// The name of a member of an enum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_schema_member_name(
    schema: SchemaHandle,
    enum_name: *const c_char,
    value: i32,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    ask(schema, out, |schema| {
        // SAFETY: the header's rule on pointers.
        let of = enum_called(schema, unsafe { input::string("enum_name", enum_name) }?)?;
        Ok(output::name(&nth(&format!("`{}`", of.name), &of.members, value)?.name))
    })
}

fn ask<T: Default>(
    schema: SchemaHandle,
    out: Option<&mut MaybeUninit<T>>,
    question: impl FnOnce(&Schema) -> Result<T>,
) -> Status {
    answer(out, || {
        let schema = registry::read().schema(schema)?;
        question(&schema)
    })
}

fn sense_offset(schema: &Schema, text: &str) -> Result<u32> {
    let indexed = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let name = indexed.map_or(text, |(name, _)| name);
    let known = schema.senses().iter().map(|sense| &sense.name);
    let sense = schema.sense(name).ok_or_else(|| unknown("sense", name, known))?;
    let Some((_, given)) = indexed else { return Ok(sense.offset) };

    let no_element = || Status::NotFound.because(format!("`{text}` is no element of `{name}`"));
    if given.split(',').count() != sense.indices.len() {
        return Err(no_element());
    }
    let mut element = 0;
    for (&index, given) in sense.indices.iter().zip(given.split(',').map(str::trim)) {
        let position = match index {
            Index::Count(count) => given.parse().ok().filter(|&at| at < count),
            Index::Enum(id) => Some(member(&schema.enums()[id.index()], given)? as u32),
        };
        element = element * schema.extent(index) + position.ok_or_else(no_element)?;
    }
    Ok(sense.offset + element)
}

fn action_id(schema: &Schema, name: &str) -> Result<u32> {
    let known = schema.actions().iter().map(|action| &action.name);
    Ok(schema.action(name).ok_or_else(|| unknown("action", name, known))?.0)
}

fn event_id(schema: &Schema, name: &str) -> Result<u32> {
    let known = schema.events().iter().map(|event| &event.name);
    Ok(schema.event(name).ok_or_else(|| unknown("event", name, known))?.0)
}

fn enum_called<'a>(schema: &'a Schema, name: &str) -> Result<&'a Enum> {
    let known = schema.enums().iter().map(|of| &of.name);
    schema.enums().iter().find(|of| of.name == name).ok_or_else(|| unknown("enum", name, known))
}

fn member(of: &Enum, name: &str) -> Result<i32> {
    let known = of.members.iter().map(|member| &member.name);
    of.find(name).ok_or_else(|| unknown(&format!("`{}`", of.name), name, known))
}

pub(crate) fn nth<'a, T>(what: &str, all: &'a [T], number: impl Into<i64>) -> Result<&'a T> {
    let number = number.into();
    let found = usize::try_from(number).ok().and_then(|at| all.get(at));
    found.ok_or_else(|| past_the_end(what, number))
}

fn past_the_end(what: &str, number: impl Into<i64>) -> Error {
    Status::NotFound.because(format!("no {what} is numbered {}", number.into()))
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a String>) -> Error {
    let error = Diagnostic::new(format!("no {what} is called `{name}`"));
    Status::NotFound.because(error.suggest(name, known))
}
