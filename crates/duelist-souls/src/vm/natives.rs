//! The functions in Rust that the sandbox is built from. A script cannot reach them itself.

use std::sync::Arc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use super::{
    error_text,
    meter::{Meter, TOO_MUCH_MEMORY},
    pattern::{Capture, Matcher, Stop},
};

/// What an error that is caught counts as, in instructions.
const COST_OF_CATCHING: usize = 100;

/// Puts each function into `setup`, by its name.
pub(super) fn add(lua: &Lua, setup: &Table, meter: &Arc<Meter>) -> mlua::Result<()> {
    let natives = Natives { lua, setup, meter };
    natives.add("refuse", |_, meter, reason: String| meter.refuse(&reason))?;
    natives.add("charge", |lua, meter, work: f64| meter.charge(lua, work as usize))?;
    natives
        .add("charge_bytes", |lua, meter, bytes: f64| meter.charge_bytes(lua, bytes as usize))?;
    natives.add("made", made)?;
    natives.add("caught", caught)?;
    natives.add("repeated", repeated)?;
    natives.add("joined", joined)?;
    natives.add("search", search)?;
    setup.set("maths", portable_maths(lua)?)
}

struct Natives<'a> {
    lua: &'a Lua,
    setup: &'a Table,
    meter: &'a Arc<Meter>,
}

impl Natives<'_> {
    fn add<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &self,
        name: &str,
        body: fn(&Lua, &Meter, A) -> mlua::Result<R>,
    ) -> mlua::Result<()> {
        let meter = self.meter.clone();
        self.setup.set(name, self.lua.create_function(move |lua, args| body(lua, &meter, args))?)
    }
}

/// Counts a string that Lua has just made.
fn made(lua: &Lua, meter: &Meter, text: LuaString) -> mlua::Result<()> {
    let text = text.as_bytes();
    meter.note_string(lua, &text)?;
    meter.charge_bytes(lua, text.len())
}

/// Whether an error is that of calls which nest too deep for Lua.
pub(crate) fn is_stack_overflow(message: &str) -> bool {
    matches!(message, "stack overflow" | "C stack overflow" | "error in error handling")
}

/// Raises an error that `pcall` has caught again, if it is that of a limit.
fn caught(lua: &Lua, meter: &Meter, error: Value) -> mlua::Result<()> {
    meter.check()?;
    let message = error_text(&error);
    if is_stack_overflow(&message) {
        return meter.refuse(super::TOO_DEEP);
    }
    if message.ends_with("not enough memory") {
        return meter.refuse(TOO_MUCH_MEMORY);
    }
    if let Value::String(text) = error {
        made(lua, meter, text)?;
    }
    meter.charge(lua, COST_OF_CATCHING)
}

fn repeated(lua: &Lua, meter: &Meter, (text, times): (LuaString, f64)) -> mlua::Result<LuaString> {
    let text = text.as_bytes();
    let times = if text.is_empty() { 0 } else { times as usize };
    meter.charge_bytes(lua, text.len().saturating_mul(times))?;
    let whole = text.repeat(times);
    meter.note_string(lua, &whole)?;
    lua.create_string(whole)
}

/// The strings of a list, end to end.
fn joined(lua: &Lua, meter: &Meter, pieces: Table) -> mlua::Result<LuaString> {
    let mut length = 0_usize;
    for piece in pieces.sequence_values::<LuaString>() {
        length = length.saturating_add(piece?.as_bytes().len());
    }
    meter.charge_bytes(lua, length)?;
    let mut whole = Vec::with_capacity(length);
    for piece in pieces.sequence_values::<LuaString>() {
        whole.extend_from_slice(&piece?.as_bytes());
    }
    meter.note_string(lua, &whole)?;
    lua.create_string(whole)
}

/// Gives what `string.find` does. `from` counts from 1. `how` is `plain` for a pattern that is
/// mere text, `anchor` if a leading `^` is one, and otherwise `free`.
fn search(
    lua: &Lua,
    meter: &Meter,
    (subject, pattern, from, how): (LuaString, LuaString, usize, LuaString),
) -> mlua::Result<MultiValue> {
    let subject = subject.as_bytes();
    let pattern = pattern.as_bytes();
    let mut matcher = Matcher::new(&subject, &pattern, meter.remaining());
    let found = match &*how.as_bytes() {
        b"plain" => matcher.find_text(from - 1),
        how => matcher.find(from - 1, how == b"anchor"),
    };
    meter.charge(lua, matcher.steps)?;
    let range = match found {
        Ok(Some(range)) => range,
        Ok(None) => return Value::Nil.into_lua_multi(lua),
        Err(Stop::Malformed(cause)) => {
            meter.charge(lua, pattern.len())?;
            return Err(mlua::Error::runtime(cause));
        }
        // A search that ran out of steps has ended with the charge above.
        Err(Stop::TooDeep | Stop::OutOfSteps) => {
            meter.refuse("this pattern goes past the limit of 200 quantifiers and brackets")?;
            return Ok(MultiValue::new());
        }
    };
    let mut results = (range.start + 1, range.end).into_lua_multi(lua)?;
    for capture in matcher.captures {
        results.push_back(match capture {
            Capture::Open(_) => return Err(mlua::Error::runtime("unfinished capture")),
            Capture::Position(at) => Value::Number((at + 1) as f64),
            Capture::Text(range) => {
                let text = lua.create_string(&subject[range])?;
                made(lua, meter, text.clone())?;
                Value::String(text)
            }
        });
    }
    Ok(results)
}

/// The functions of `math` whose results would otherwise differ from platform to platform.
fn portable_maths(lua: &Lua) -> mlua::Result<Table> {
    let maths = lua.create_table()?;
    let of_one = [
        ("sin", libm::sin as fn(f64) -> f64),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("exp", libm::exp),
        ("log", libm::log),
        ("log10", libm::log10),
    ];
    for (name, portable) in of_one {
        maths.set(name, lua.create_function(move |_, x| Ok(portable(x)))?)?;
    }
    maths.set("atan2", lua.create_function(|_, (y, x)| Ok(libm::atan2(y, x)))?)?;
    maths.set("pow", lua.create_function(|_, (x, y)| Ok(libm::pow(x, y)))?)?;
    Ok(maths)
}
