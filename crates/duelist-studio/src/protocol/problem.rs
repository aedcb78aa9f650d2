//! Errors and remarks.

use duelist::{Diagnostic, Place};
use serde::Serialize;

use super::SourceFile;

/// Why the files do not load. The last good version still runs. Empty once they load again.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Problems {
    pub problems: Vec<Problem>,
    /// The files that they point into.
    pub sources: Vec<SourceFile>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Problem {
    message: String,
    help: Option<String>,
    file: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
}

impl From<&Diagnostic> for Problem {
    fn from(error: &Diagnostic) -> Problem {
        let place = error.place();
        Problem {
            message: error.message().into(),
            help: error.advice().map(String::from),
            file: place.map(|place| place.file.clone()),
            line: place.map(|place| place.line),
            column: place.map(Place::column),
        }
    }
}

/// A sentence to show for a few seconds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Notice {
    pub level: NoticeLevel,
    pub text: String,
    /// The type of the request that failed, if one did.
    pub about: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum NoticeLevel {
    Info,
    Error,
}
