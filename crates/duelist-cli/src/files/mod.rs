//! The files that a command can write beside what it prints.

pub(crate) mod kind;
mod target;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use duelist::{Diagnostic, question::Status};

use crate::{
    output::{self, Output},
    show::{Document, Records, plain},
};
use kind::Kind;
pub(crate) use target::{Overwrite, Target, is_same_file};

/// `--csv` and `--html`.
#[derive(Args)]
pub(crate) struct Files {
    /// Write the figures for a spreadsheet
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,

    /// Write the report as one page, with charts
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    html: Option<PathBuf>,

    #[command(flatten)]
    pub overwrite: Overwrite,
}

/// Where a job's report is to be saved.
pub(crate) struct ReportFiles {
    csv: Option<Target>,
    html: Option<Target>,
}

impl Files {
    /// Refuses now what would be refused after a long job. `figures` is the kind of CSV file that the
    /// job writes, and `reads` says whether a file is one of its inputs.
    pub(crate) fn prepare(
        &self,
        figures: Kind,
        reads: impl Fn(&Path) -> bool,
    ) -> Result<ReportFiles, Diagnostic> {
        if let (Some(csv), Some(html)) = (&self.csv, &self.html)
            && is_same_file(csv, html)
        {
            return Err(Diagnostic::new("--csv and --html name the same file"));
        }
        let target = |path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| self.overwrite.target(path, kind, &reads)).transpose()
        };
        Ok(ReportFiles { csv: target(&self.csv, figures)?, html: target(&self.html, kind::PAGE)? })
    }
}

impl ReportFiles {
    /// The files of a job that was interrupted are marked as partial.
    pub(crate) fn save(
        &self,
        page: &Document,
        records: impl FnOnce() -> Records,
        status: Status,
    ) -> Result<(), Diagnostic> {
        let was_interrupted = status == Status::Interrupted;
        if let Some(csv) = &self.csv {
            csv.stream(|file| records().write_file(file, was_interrupted))?;
        }
        if let Some(html) = &self.html {
            html.save(&page.html(was_interrupted))?;
        }
        Ok(())
    }
}

/// The format that a file's extension names.
pub(crate) fn format_of<F: ValueEnum>(path: &Path) -> Option<F> {
    F::from_str(path.extension()?.to_str()?, true).ok()
}

/// Prints `text`, or saves it without colours and says so.
pub(crate) fn deliver(
    text: &str,
    target: Option<&Target>,
    output: Output,
) -> Result<(), Diagnostic> {
    let Some(target) = target else { return output::write(text) };
    target.save(&format!("{}\n", anstream::adapter::strip_str(text.trim_end())))?;
    let file = target.path().display().to_string();
    output.print(&serde_json::json!({ "file": file }), || format!("Saved as {}.", plain(&file)))
}
