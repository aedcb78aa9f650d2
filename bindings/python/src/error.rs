//! Diagnostics as Python's `duelist.Error`.

use duelist::{Diagnostic, Diagnostics};
use pyo3::{PyErr, import_exception};
use serde::de::DeserializeOwned;
use serde_json::json;

import_exception!(duelist._error, Error);

pub(crate) fn raise(errors: impl Into<Diagnostics>) -> PyErr {
    let errors = errors.into();
    Error::new_err((errors.to_string(), json!(Vec::from_iter(errors.iter())).to_string()))
}

pub(crate) fn from_json<T: DeserializeOwned>(what: &str, text: &str) -> Result<T, Diagnostic> {
    serde_json::from_str(text).map_err(|cause| Diagnostic::new(format!("not {what}: {cause}")))
}
