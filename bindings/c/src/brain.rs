//! Loading a brain, with its settings.

use std::{
    ffi::c_char,
    mem::{MaybeUninit, take},
    sync::Mutex,
};

use duelist::{Script, Settings, decode_text, game::Brain, parse_table};

use crate::{
    call::{Status, answer, call},
    input,
    registry::{self, BrainHandle, Object, SchemaHandle, SettingsHandle},
    stack,
};

/// Settings with every parameter at its default, and no tables.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_settings_new(out: Option<&mut MaybeUninit<SettingsHandle>>) -> Status {
    answer(out, || Ok(registry::add(Object::Settings(Mutex::default()))))
}

/// Sets a parameter from text such as "2.5m". Both are checked when a brain is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_settings_set(
    settings: SettingsHandle,
    key: *const c_char,
    value: *const c_char,
) -> Status {
    call(|| {
        // SAFETY: the header's rule on pointers.
        let (key, value) = unsafe { (input::string("key", key)?, input::string("value", value)?) };
        let registry = registry::read();
        let mut settings = registry.settings(settings)?;
        *settings = take(&mut *settings).set(key, value);
        Ok(())
    })
}

/// Supplies the bytes of a CSV file. For a brain's `from "data/tempers.csv"`, `name` is "tempers".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_settings_add_table(
    settings: SettingsHandle,
    name: *const c_char,
    bytes: *const c_char,
    size: usize,
) -> Status {
    call(|| {
        // SAFETY: the header's rule on pointers.
        let (name, bytes) = unsafe { input::file(name, bytes, size) }?;
        let table = parse_table(&format!("{name}.csv"), bytes)?;
        let registry = registry::read();
        let mut settings = registry.settings(settings)?;
        *settings = take(&mut *settings).table(name, table);
        Ok(())
    })
}

/// Checks and compiles the bytes of a `.brain` file. Errors and replays call it `name`. `settings` is
/// optional: 0 leaves every parameter at its default.
///
/// It works on a short-lived thread, so a deeply nested brain cannot overflow the caller's stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_brain_load(
    schema: SchemaHandle,
    settings: SettingsHandle,
    name: *const c_char,
    bytes: *const c_char,
    size: usize,
    out: Option<&mut MaybeUninit<BrainHandle>>,
) -> Status {
    answer(out, || {
        let schema = registry::read().schema(schema)?;
        let settings = match settings {
            0 => Settings::new(),
            _ => registry::read().settings(settings)?.clone(),
        };
        // SAFETY: the header's rule on pointers.
        let (name, bytes) = unsafe { input::file(name, bytes, size) }?;
        let (name, text) = (name.to_owned(), decode_text(name, bytes)?);
        let brain = stack::with_room(move || {
            Ok(Brain::for_schema(&Script::parse(&name, &text)?, &schema, &settings)?)
        })?;
        Ok(registry::add(Object::Brain(brain)))
    })
}
