//! What every call goes through: a result or a panic in, a status and a message out.

use std::{
    any::Any,
    cell::RefCell,
    ffi::{CString, c_char},
    mem::MaybeUninit,
    panic::{AssertUnwindSafe, catch_unwind},
};

use duelist::{Diagnostic, Diagnostics};

use crate::output;

/// How a call went. Later releases may add more ways to fail.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It went well.
    Ok = 0,
    /// A handle is 0, freed, of another kind or made up.
    BadHandle = 1,
    /// A pointer is null, a string is not UTF-8, or a number is out of range.
    BadArgument = 2,
    /// The schema has nothing of that name or id.
    NotFound = 3,
    /// A schema, brain, table, snapshot or recording is wrong, or does not suit its use.
    Invalid = 4,
    /// The brain made a mistake as it ran, or a sense has a value that its type has not.
    Fault = 5,
    /// The library has a bug, or the system refused it a thread.
    Internal = 6,
}

#[derive(Debug)]
pub(crate) struct Error {
    pub status: Status,
    pub message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Status {
    #[cold]
    pub(crate) fn because(self, reason: impl ToString) -> Error {
        Error { status: self, message: reason.to_string() }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Status::Invalid.because(diagnostic)
    }
}

impl From<Diagnostics> for Error {
    fn from(diagnostics: Diagnostics) -> Error {
        Status::Invalid.because(diagnostics)
    }
}

thread_local! {
    static ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a function that gives only a status.
pub(crate) fn call(body: impl FnOnce() -> Result<()>) -> Status {
    let Err(error) = caught(body) else { return Status::Ok };
    output::keep(&ERROR, error.message);
    error.status
}

/// Runs the body of a function that has a result, unless there is no place for that.
pub(crate) fn answer<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Result<T>,
) -> Status {
    call(|| {
        let out = out.ok_or_else(|| Status::BadArgument.because("`out` is null"))?;
        let out = out.write(T::default());
        *out = body()?;
        Ok(())
    })
}

/// Makes an error of a panic.
pub(crate) fn caught<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(bug(&*panic)))
}

pub(crate) fn bug(panic: &(dyn Any + Send)) -> Error {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    let cause = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    Status::Internal.because(format!("a bug in Duelist: {cause}"))
}

/// Why this thread's last failed call failed, or "" if none has. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_error() -> *const c_char {
    output::kept(&ERROR)
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn duelist_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
