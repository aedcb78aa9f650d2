//! The keys of every fighter's file. The loader takes them one at a time, so they are in no struct.

use serde_json::{Value, json};

use crate::{
    Schemas, described,
    lenient::{table, whole},
    reference,
};

const TEXTS: [(&str, &str); 7] = [
    ("name", "What reports call it. Default: the file's name."),
    ("about", "A line for `duelist list`."),
    ("caveat", "A line that every timeline and report prints, such as which numbers are assumed."),
    (
        "extends",
        "A bundled fighter's name, or a path, to start from. Tables merge key by key, and any other \
         value is replaced whole.",
    ),
    (
        "world",
        "`ring`, `lane` or a game's own. It must match the brain's. Stating `ring` or `lane` lets an \
         editor flag the keys of the other worlds.",
    ),
    (
        "schema",
        "The path of the `.schema` file of a game's own world. Default: `WORLD.schema` beside the \
         brain.",
    ),
    (
        "brain",
        "The path of its `.brain` or `.lua` file, from this file's folder. Required, unless `extends` \
         brings one.",
    ),
];

const LISTS: [(&str, &str); 2] = [
    (
        "rival",
        "Whom it fights if nobody else is named: a fighter, or a list of up to three. Default: itself.",
    ),
    ("rules", "What `duelist verify` holds it to."),
];

pub(crate) fn keys() -> Schemas {
    let mut keys = Schemas::new();
    keys.insert("format".into(), format());
    for (key, description) in TEXTS {
        keys.insert(key.into(), described(description, reference("Text")));
    }
    for (key, description) in LISTS {
        keys.insert(key.into(), described(description, reference("Texts")));
    }
    keys.insert("params".into(), params());
    keys.insert("tables".into(), tables());
    keys
}

fn format() -> Value {
    json!({
        "description": "The version of this format. Default: 1.",
        "type": ["integer", "string"],
        "minimum": 1,
        "maximum": 1,
        "pattern": whole(r"\+?0*1"),
    })
}

fn params() -> Value {
    let value = json!({
        "description": "A value for this parameter of the brain. An array takes a list, or a table of \
            some of its elements.",
        "type": ["string", "number", "boolean", "array", "object"],
        "items": reference("Text"),
        "additionalProperties": reference("Texts"),
    });
    described("Values for the brain's parameters.", table(Schemas::new(), value))
}

fn tables() -> Value {
    let about = "The path of the CSV file for this table. The lane reads its techs from `techs`.";
    let path = described(about, reference("Text"));
    described("Paths of CSV tables, by name.", table(Schemas::new(), path))
}
