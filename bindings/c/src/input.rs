//! Reads what C points to. No other module follows a raw pointer.

use std::{
    ffi::{CStr, c_char},
    slice,
};

use crate::call::{Result, Status};

/// The string in the argument called `name`.
///
/// # Safety
/// `pointer` is null, or leads to a 0 through bytes that do not change during `'a`.
pub(crate) unsafe fn string<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(Status::BadArgument.because(format!("`{name}` is null")));
    }
    // SAFETY: it is not null, and the caller promises the rest.
    let string = unsafe { CStr::from_ptr(pointer) };
    string.to_str().map_err(|_| Status::BadArgument.because(format!("`{name}` is not UTF-8")))
}

/// The array in the argument called `name`.
///
/// # Safety
/// `pointer` is null, or leads to `count` values that do not change during `'a`.
pub(crate) unsafe fn array<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T]> {
    let flaw = if count == 0 {
        return Ok(&[]);
    } else if pointer.is_null() {
        "is null"
    } else if !pointer.is_aligned() {
        "is not aligned"
    } else if count > isize::MAX as usize / size_of::<T>() {
        "is said to be larger than memory"
    } else {
        // SAFETY: it is aligned and not null, its size fits, and the caller promises the rest.
        return Ok(unsafe { slice::from_raw_parts(pointer, count) });
    };
    Err(Status::BadArgument.because(format!("`{name}` {flaw}")))
}

/// A file's name and bytes.
///
/// # Safety
/// As for [`string`] and [`array`].
pub(crate) unsafe fn file<'a>(
    name: *const c_char,
    bytes: *const c_char,
    size: usize,
) -> Result<(&'a str, &'a [u8])> {
    // SAFETY: the caller promises what both ask.
    unsafe { Ok((string("name", name)?, array("bytes", bytes.cast(), size)?)) }
}
