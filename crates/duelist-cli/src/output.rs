//! Where results and errors go, and the exit status.

use std::{
    collections::BTreeSet,
    io::{self, BufWriter, Write},
    process::ExitCode,
    sync::Mutex,
};

use duelist::{AnyBrain, Diagnostic, Diagnostics, Duel, Severity, is_hidden, question::Status};
use serde::Serialize;
use serde_json::json;

// The exit statuses, which scripts depend on.
const FOUND: u8 = 1;
const BAD_INPUT: u8 = 2;
/// The number that shells use for Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) fn exit_code(status: Status) -> ExitCode {
    match status {
        Status::Passed => ExitCode::SUCCESS,
        Status::Found => FOUND.into(),
        Status::Interrupted => INTERRUPTED.into(),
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
        if !self.json {
            return write(&text());
        }
        // Written as it is made, since a large tournament's would not fit in memory.
        let mut stdout = BufWriter::new(io::stdout().lock());
        finish(
            write_json(&mut stdout, data)
                .and_then(|()| writeln!(stdout))
                .and_then(|()| stdout.flush()),
        )
    }

    pub(crate) fn fail(self, errors: &Diagnostics) -> ExitCode {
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
        BAD_INPUT.into()
    }
}

/// Says on standard error what the game would reject in the fighters' scripts, each thing once.
pub(crate) fn warn_of(duel: &Duel) {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    for rejection in duel.brains().iter().flat_map(AnyBrain::rejections) {
        let warning = rejection.graded(Severity::Warning).styled();
        if TOLD.lock().is_ok_and(|mut told| told.insert(warning.clone())) {
            writeln!(anstream::stderr(), "{warning}\n").ok();
        }
    }
}

/// Names each game that was guessed, beside a result that has no room for notes.
pub(crate) fn warn_of_guesses(assumptions: &[duelist::lua::Assumed]) {
    assumptions.iter().filter_map(crate::show::provisos::guess).for_each(|it| warn(&it));
}

/// Says on standard error what is allowed, but probably not meant.
pub(crate) fn warn(message: &str) {
    let warning = Diagnostic::new(message).graded(Severity::Warning);
    writeln!(anstream::stderr(), "{}\n", warning.styled()).ok();
}

pub(crate) fn json(data: &impl Serialize) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    write_json(&mut bytes, data)
        .map_err(|error| Diagnostic::new(format!("cannot make JSON: {error}")))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn write_json(writer: impl Write, data: &impl Serialize) -> io::Result<()> {
    Ok(serde_json::to_writer_pretty(Escaping(writer), data)?)
}

/// Escapes the hidden characters that JSON allows in a string as they are, such as those that change
/// the direction of text. `serde_json` writes whole characters, and escapes the rest itself.
struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte < 0x7f) {
            return self.0.write(bytes);
        }
        for character in String::from_utf8_lossy(bytes).chars() {
            if is_hidden(character) {
                write!(self.0, "\\u{:04x}", u32::from(character))?;
            } else {
                write!(self.0, "{character}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn as_json(error: &Diagnostic) -> serde_json::Value {
    let place = error.place();
    json!({
        "file": place.map(|place| &place.file),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column()),
        "message": error.message(),
        "help": error.advice(),
        "notes": error.notes(),
    })
}

/// Writes to standard output.
pub(crate) fn write(text: &str) -> Result<(), Diagnostic> {
    let mut stdout = anstream::stdout().lock();
    finish(writeln!(stdout, "{}", text.trim_end()).and_then(|()| stdout.flush()))
}

/// A reader that has seen enough, such as `head`, is no error.
fn finish(written: io::Result<()>) -> Result<(), Diagnostic> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
