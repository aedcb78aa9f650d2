//! What is wrong with these files?

use duelist_core::Severity;
use duelist_lang::Diagnostics;
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question, Status};
use crate::{Checkup, check};

/// Finds faults without a fight, as `duelist check` does. It loads its own files, since what keeps
/// one from loading is a finding, and so its subject is `()`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    /// Bundled names, files, and folders to search for files.
    pub paths: Vec<String>,
    /// Settings for every fighter that is checked.
    pub set: Vec<(String, String)>,
    /// Keep only the errors and the warnings.
    pub no_notes: bool,
    /// Fail for a warning too, and not only for an error.
    pub deny_warnings: bool,
}

/// The faults that were found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckAnswer {
    /// The findings.
    #[serde(flatten)]
    pub checkup: Checkup,
    /// The least severity that fails.
    #[serde(skip)]
    failing: Severity,
}

impl Question for CheckRequest {
    type Subject = ();
    type Answer = CheckAnswer;

    fn ask(&self, (): &(), _: &Control<'_>) -> Result<CheckAnswer, Diagnostics> {
        let mut checkup = check(&self.paths, &self.set)?;
        if self.no_notes {
            checkup.findings.retain(|finding| finding.severity() > Severity::Note);
        }
        let failing = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        Ok(CheckAnswer { checkup, failing })
    }
}

impl Answer for CheckAnswer {
    fn status(&self) -> Status {
        let fails = self.checkup.findings.iter().any(|finding| finding.severity() >= self.failing);
        if fails { Status::Found } else { Status::Passed }
    }
}
