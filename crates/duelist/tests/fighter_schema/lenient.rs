//! Widens the schema of a Rust type to all that `Node::read` takes for it.

use serde_json::{Value, json};

use crate::{Schemas, described, properties, reference, resolve};

/// The definitions of the plain values. Every value is read as text, so a number may have quotes and a
/// name may lack them.
pub(crate) fn single_values() -> Schemas {
    let definitions = [
        ("Text", json!({ "type": ["string", "number", "boolean"] })),
        (
            "Texts",
            json!({ "type": ["array", "string", "number", "boolean"], "items": reference("Text") }),
        ),
        (
            "Flag",
            json!({
                "type": ["boolean", "string"],
                "pattern": any_of_words(&["true", "false", "yes", "no"]),
                "examples": [true, false],
            }),
        ),
        (
            "Count",
            json!({ "type": ["integer", "string"], "minimum": 0, "pattern": whole(r"\+?[0-9]+") }),
        ),
        ("Integer", json!({ "type": ["integer", "string"], "pattern": whole("[-+]?[0-9]+") })),
    ];
    definitions.into_iter().map(|(name, schema)| (name.into(), schema)).collect()
}

/// `strict` and the `definitions` that it refers to are as `schemars` gives them.
pub(crate) fn lenient(strict: &Value, definitions: &Schemas) -> Value {
    let schema = widen(without_null(strict), definitions);
    match strict["description"].as_str() {
        Some(comment) => described(&comment.replace('\n', " "), schema),
        None => schema,
    }
}

fn widen(mut strict: Value, definitions: &Schemas) -> Value {
    if let Some(names) = variant_names(&strict) {
        return choice(&names);
    }
    if let Some(alternatives) = strict["anyOf"].as_array() {
        let alternatives = alternatives.iter().map(|it| lenient(it, definitions));
        return json!({ "anyOf": Vec::from_iter(alternatives) });
    }
    match strict["type"].as_str() {
        Some("string") => reference("Text"),
        Some("boolean") => reference("Flag"),
        Some("integer") if strict["minimum"] == 0 => reference("Count"),
        Some("integer") => reference("Integer"),
        Some("array") if strict["items"]["type"] == "string" => reference("Texts"),
        Some("array") => list_of_tables(&strict["items"], definitions),
        Some("object") => {
            let keys = properties(&strict).map(|(key, it)| (key.clone(), lenient(it, definitions)));
            let others = match &strict["additionalProperties"] {
                Value::Bool(are_allowed) => json!(are_allowed),
                schema => lenient(schema, definitions),
            };
            table(keys.collect(), others)
        }
        // A reference, or a type that says for itself how it is written.
        _ => {
            // The description gives the default, as a user would write it.
            strict.as_object_mut().expect("a schema is an object").shift_remove("default");
            strict
        }
    }
}

/// The schema of `T`, given that of `Option<T>`. TOML has no null.
fn without_null(schema: &Value) -> Value {
    if schema["anyOf"][1]["type"] == "null" {
        return schema["anyOf"][0].clone();
    }
    let mut schema = schema.clone();
    if let Some(types) = schema["type"].as_array() {
        schema["type"] = match Vec::from_iter(types.iter().filter(|it| *it != "null"))[..] {
            [only] => only.clone(),
            ref several => json!(several),
        };
    }
    schema
}

/// `schemars` writes an enum with `oneOf` if its variants have comments, and otherwise with `enum`.
fn variant_names(schema: &Value) -> Option<Vec<&str>> {
    match schema["oneOf"].as_array() {
        Some(variants) => variants.iter().map(|variant| variant["const"].as_str()).collect(),
        None => schema["enum"].as_array()?.iter().map(Value::as_str).collect(),
    }
}

/// A table with these keys, and the schema of any others. `false` removes an inherited table. No key is
/// required, since `extends` may bring it.
pub(crate) fn table(keys: Schemas, others: Value) -> Value {
    json!({
        "type": ["object", "boolean", "string"],
        "pattern": "^false$",
        "not": { "const": true },
        "properties": keys,
        "additionalProperties": others,
    })
}

/// A list is replaced whole, so each of its items needs all its required keys. One table stands for a
/// list of one, and may be part of an inherited one. Text may be empty, or hold inline tables.
fn list_of_tables(item: &Value, definitions: &Schemas) -> Value {
    let required = resolve(item, definitions)["required"].as_array().cloned().unwrap_or_default();
    // A strict validator wants each required key to be named beside `required`.
    let named = required.iter().filter_map(Value::as_str).map(|key| (key.into(), json!({})));
    json!({
        "type": ["array", "object", "string", "boolean"],
        "pattern": r"^([\s,]*(\{.*)?|false)$",
        "not": { "const": true },
        "items": {
            "type": "object",
            "allOf": [item],
            "properties": Schemas::from_iter(named),
            "required": required,
        },
        "if": { "type": "object" },
        "then": item,
    })
}

/// One of these names, in any letter case.
pub(crate) fn choice(names: &[&str]) -> Value {
    offered_or_matching(json!(names), &any_of_words(names))
}

/// The values that an editor offers, or any text that matches `pattern`.
pub(crate) fn offered_or_matching(offered: Value, pattern: &str) -> Value {
    json!({ "anyOf": [{ "enum": offered }, { "type": "string", "pattern": pattern }] })
}

/// A pattern for one of these words, in any letter case.
pub(crate) fn any_of_words(words: &[&str]) -> String {
    padded(&Vec::from_iter(words.iter().copied().map(any_case)).join("|"))
}

/// JSON Schema's patterns have no flag to ignore letter case.
pub(crate) fn any_case(word: &str) -> String {
    let either_case = |letter: char| match letter {
        'a'..='z' => format!("[{letter}{}]", letter.to_ascii_uppercase()),
        _ => letter.to_string(),
    };
    word.to_lowercase().chars().map(either_case).collect()
}

/// A pattern for these `digits` as a spreadsheet may save them: `12`, `12.0` or `12%`.
pub(crate) fn whole(digits: &str) -> String {
    padded(&format!(r"{digits}(\.0{{0,2}})?[% ]*"))
}

fn padded(pattern: &str) -> String {
    format!(r"^\s*({pattern})\s*$")
}
