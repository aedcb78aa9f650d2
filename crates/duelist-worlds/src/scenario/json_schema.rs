//! How the values of a [`Table`](super::Table) are written, as JSON Schema for editors.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::table::Tree;
use crate::units::{NUMBER, TIME_UNIT};

/// Zero, which alone can do without a unit.
const ZERO: &str = r"[-+]?(0[0_]*\.?[0_]*|\.0[0_]*)";

/// One time.
pub(super) fn time(_: &mut SchemaGenerator) -> Schema {
    text_or_zero(&format!(r"\+?{NUMBER}\s*{TIME_UNIT}"), &["90s"])
}

/// A time or a range of times. The lower end may leave its unit to the upper.
pub(super) fn times(_: &mut SchemaGenerator) -> Schema {
    let lower = format!(r"\+?{NUMBER}\s*{TIME_UNIT}?\s*\.\.\s*");
    text_or_zero(&format!(r"({lower})?(\+?{NUMBER}\s*{TIME_UNIT}|{ZERO})"), &["1s", "1s..4s"])
}

/// A percentage, with its sign.
pub(super) fn chance(_: &mut SchemaGenerator) -> Schema {
    text_or_zero(&format!(r"\+?{NUMBER}\s*%"), &["10%"])
}

fn text_or_zero(pattern: &str, examples: &[&str]) -> Schema {
    json_schema!({
        "type": ["string", "number"],
        "pattern": format!(r"^\s*({pattern}|{ZERO})\s*$"),
        "minimum": 0,
        "maximum": 0,
        "examples": examples,
    })
}

impl JsonSchema for Tree {
    fn schema_name() -> Cow<'static, str> {
        "SenseValue".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The value of this sense. A name with dots needs no quotes.",
            "type": ["string", "number", "boolean", "object"],
            "additionalProperties": generator.subschema_for::<Tree>(),
        })
    }
}

/// Stands for a [`Tree`] under `senses`, whose keys may say how a sense moves.
pub(super) enum Sense {}

impl JsonSchema for Sense {
    fn schema_name() -> Cow<'static, str> {
        "Sense".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        // Any key may be the next part of a sense's name, as `speed` is in `rival.speed`.
        let sense = generator.subschema_for::<Sense>();
        let key = |description: &str| {
            let mut schema = sense.clone();
            schema.insert("description".into(), description.into());
            schema
        };
        json_schema!({
            "description": "One value for this sense to keep, or a table of `from` and `to`, of \
                `wanders` and `speed`, or of `chance` and `every`.",
            "type": ["string", "number", "boolean", "object"],
            "properties": {
                "from": key("Its value on the first frame, from which it goes evenly to `to`."),
                "to": key("Its value on the last frame."),
                "wanders": key("The range that it goes up and down in, such as \"1m..14m\". \
                    Default: its range in the schema."),
                "speed": key("How fast it wanders, such as \"8m/s\" or \"2%/f\". Default: it \
                    crosses its range in 4s."),
                "chance": key("The share of the time for which a `bool` is true, such as \"30%\"."),
                "every": key("How often its `chance` is drawn afresh: a time or a range of times. \
                    Default: 1s."),
            },
            "additionalProperties": sense,
        })
    }
}
