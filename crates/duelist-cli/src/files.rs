//! The files that a command can write beside what it prints.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use duelist::{
    Diagnostic,
    internal::{check_writable, save_file},
};

use crate::show::{Document, Records};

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

fn check_target(path: &Path, reads: impl Fn(&Path) -> bool) -> Result<(), Diagnostic> {
    if reads(path) {
        let cause = "it is one of the files that this command reads";
        return Err(Diagnostic::new(format!("cannot write `{}`: {cause}", path.display())));
    }
    check_writable(path)
}

/// Excel takes a CSV file for UTF-8 only if it begins with a byte order mark.
fn marked(text: String) -> String {
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
