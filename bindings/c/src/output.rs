//! Strings for C, which the library goes on owning.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    ffi::{CString, c_char},
    sync::Mutex,
    thread::LocalKey,
};

use crate::registry::lock;

type Keeper = LocalKey<RefCell<CString>>;

thread_local! {
    static TEXT: RefCell<CString> = RefCell::default();
}

/// A string that lasts for ever. Only its first use allocates.
pub(crate) fn name(name: &str) -> *const c_char {
    static NAMES: Mutex<BTreeMap<String, CString>> = Mutex::new(BTreeMap::new());
    let mut names = lock(&NAMES);
    match names.get(name) {
        Some(known) => known.as_ptr(),
        None => names.entry(name.into()).or_insert(c_string(name.into())).as_ptr(),
    }
}

/// A string that lasts until this thread's next.
pub(crate) fn text(text: String) -> *const c_char {
    keep(&TEXT, text);
    kept(&TEXT)
}

/// The destructor of a C++ global may call in after its thread's storage has gone. Nothing is kept then.
pub(crate) fn keep(keeper: &'static Keeper, text: String) {
    keeper.try_with(|cell| cell.replace(c_string(text))).ok();
}

pub(crate) fn kept(keeper: &'static Keeper) -> *const c_char {
    keeper.try_with(|cell| cell.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn c_string(text: String) -> CString {
    let text = if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text };
    CString::new(text).unwrap_or_default()
}
