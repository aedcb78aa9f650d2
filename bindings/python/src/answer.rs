//! Results as the JSON that `_results.py` reads.

use duelist::Provisos;
use serde::Serialize;
use serde_json::{Value, json};

/// One object, with the fields of both.
pub(crate) fn join(first: impl Serialize, second: impl Serialize) -> Value {
    let mut all = json!(first);
    if let (Value::Object(all), Value::Object(second)) = (&mut all, json!(second)) {
        all.extend(second);
    }
    all
}

pub(crate) fn answer(result: impl Serialize, provisos: Provisos) -> String {
    join(result, provisos).to_string()
}
