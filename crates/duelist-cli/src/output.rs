//! Where results and errors go, and the exit status.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    process::ExitCode,
    sync::Mutex,
};

use duelist::{AnyBrain, Diagnostic, Diagnostics, Duel, Severity};
use serde::Serialize;
use serde_json::json;

/// How a command ended. Scripts depend on these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Fine = 0,
    /// The command worked, and found something wrong.
    Found = 1,
    BadInput = 2,
    /// Ctrl-C. The number is the one that shells use.
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}

pub(crate) type Outcome = Result<Status, Diagnostics>;

#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub json: bool,
}

impl Output {
    /// Prints `data` for a program, or `text` for a person.
    pub(crate) fn print(
        self,
        data: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<(), Diagnostic> {
        write(&if self.json { json(data)? } else { text() })
    }

    pub(crate) fn fail(self, errors: &Diagnostics) -> Status {
        let mut report: Vec<_> = errors.iter().map(Diagnostic::styled).collect();
        if errors.is_full() {
            report.push(format!("stopped after {} errors", errors.len()));
        }
        // If these cannot be printed either, the exit status is all that is left.
        writeln!(anstream::stderr(), "{}", report.join("\n\n")).ok();
        if self.json {
            let errors: Vec<_> = errors.iter().map(as_json).collect();
            self.print(&json!({ "errors": errors }), String::new).ok();
        }
        Status::BadInput
    }
}

/// Says on standard error what the game would reject in the fighters' scripts, each thing once.
pub(crate) fn warn_of(duel: &Duel) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let scripts = duel.brains().iter().filter_map(AnyBrain::lua);
    for finding in scripts.flat_map(|lua| lua.script().rejections()) {
        let warning = Diagnostic::from(finding).graded(Severity::Warning).styled();
        if TOLD.lock().is_ok_and(|mut told| told.insert(warning.clone())) {
            writeln!(anstream::stderr(), "{warning}\n").ok();
        }
    }
}

/// Says on standard error what is allowed, but probably not meant.
pub(crate) fn warn(message: &str) {
    let warning = Diagnostic::new(message).graded(Severity::Warning);
    writeln!(anstream::stderr(), "{}\n", warning.styled()).ok();
}

pub(crate) fn json(data: &impl Serialize) -> Result<String, Diagnostic> {
    serde_json::to_string_pretty(data)
        .map_err(|error| Diagnostic::new(format!("cannot make JSON: {error}")))
}

fn as_json(error: &Diagnostic) -> serde_json::Value {
    let place = error.place();
    json!({
        "file": place.map(|place| &place.file),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column()),
        "message": error.message(),
        "help": error.advice(),
    })
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no error.
pub(crate) fn write(text: &str) -> Result<(), Diagnostic> {
    let mut stdout = anstream::stdout().lock();
    match writeln!(stdout, "{}", text.trim_end()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
