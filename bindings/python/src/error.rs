//! Diagnostics as Python's `duelist.Error`.

use duelist::{Diagnostic, Diagnostics};
use pyo3::{PyErr, import_exception};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

import_exception!(duelist._error, Error);

pub(crate) fn raise(errors: impl Into<Diagnostics>) -> PyErr {
    let errors: Diagnostics = errors.into().into_iter().map(in_an_argument).collect();
    Error::new_err((errors.to_string(), json!(Vec::from_iter(errors.iter())).to_string()))
}

/// The bench places a value that is in no file on the command line. Here it was an argument.
fn in_an_argument(error: Diagnostic) -> Diagnostic {
    match error.place().cloned() {
        Some(mut place) if place.file == "command line" => {
            place.file = "argument".into();
            error.at(place)
        }
        _ => error,
    }
}

pub(crate) fn from_json<T: DeserializeOwned>(what: &str, text: &str) -> Result<T, Diagnostic> {
    serde_json::from_str(text).map_err(|cause| Diagnostic::new(format!("not {what}: {cause}")))
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<String, Diagnostics> {
    serde_json::to_string(value)
        .map_err(|cause| Diagnostic::new(format!("cannot make JSON: {cause}")).into())
}
