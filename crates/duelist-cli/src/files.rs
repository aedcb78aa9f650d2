//! The files that a command can write beside what it prints.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use duelist::{
    Diagnostic, Duel,
    internal::{check_writable, save_file},
};

use crate::{
    output::{self, Output},
    show::{Document, Records, plain},
};

#[derive(Args)]
pub(crate) struct Files {
    /// Write the figures for a spreadsheet
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,

    /// Write the report as one page, with charts
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,
}

impl Files {
    /// Refuses now what would fail after a long job, or would overwrite what the job `reads`.
    pub(crate) fn check(&self, reads: impl Fn(&Path) -> bool) -> Result<(), Diagnostic> {
        if self.csv.is_some() && self.csv == self.html {
            return Err(Diagnostic::new("--csv and --html name the same file"));
        }
        self.csv.iter().chain(&self.html).try_for_each(|path| check_target(path, &reads))
    }

    pub(crate) fn save(
        &self,
        page: &Document,
        records: impl FnOnce() -> Records,
    ) -> Result<(), Diagnostic> {
        let csv = self.csv.as_ref().map(|path| (path, marked(records().finish())));
        let html = self.html.as_ref().map(|path| (path, page.html()));
        csv.into_iter().chain(html).try_for_each(|(path, text)| save_file(path, &text))
    }
}

/// The format that a file's extension names.
pub(crate) fn format_of<F: ValueEnum>(path: &Path) -> Option<F> {
    F::from_str(path.extension()?.to_str()?, true).ok()
}

/// Prints `text`, or saves it without colours at `path` and says so.
pub(crate) fn deliver(
    text: &str,
    path: Option<&Path>,
    duel: &Duel,
    output: Output,
) -> Result<(), Diagnostic> {
    let Some(path) = path else { return output::write(text) };
    check_target(path, |path| duel.reads(path))?;
    save_file(path, &format!("{}\n", anstream::adapter::strip_str(text.trim_end())))?;
    let file = path.display().to_string();
    output.print(&serde_json::json!({ "file": file }), || format!("Saved as {}.", plain(&file)))
}

fn check_target(path: &Path, reads: impl Fn(&Path) -> bool) -> Result<(), Diagnostic> {
    if reads(path) {
        let cause = "it is one of the files that this command reads";
        let error = Diagnostic::new(format!("cannot write `{}`: {cause}", path.display()));
        return Err(error.help("it was left as it is; choose another name"));
    }
    check_writable(path)
}

/// Excel takes a CSV file for UTF-8 only if it begins with a byte order mark.
fn marked(text: String) -> String {
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
