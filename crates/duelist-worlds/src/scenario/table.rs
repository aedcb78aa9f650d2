//! The `[scenario]` table, as it is written.
//!
//! What a value means depends on the schema: its tick rate, and the type of each sense. So values stay
//! text until [`Scenario::new`](super::Scenario::new) reads them against it.
//!
//! Editors show the comments on these fields to users, through `editors/fighter.schema.json`.

use std::fmt;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use super::json_schema::{Sense, chance, time, times};

/// Stands in for a game: how long goals take, how senses move and when events come.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Scenario")]
pub struct Table {
    /// How long a fight lasts, such as "90s". Default: 60s.
    #[schemars(schema_with = "time")]
    pub(super) length: Option<Text>,
    /// How each goal or move goes, by its name.
    pub(super) goals: IndexMap<String, GoalTable>,
    /// What each instant action does, by its name.
    pub(super) instants: IndexMap<String, InstantTable>,
    /// How each sense moves, by its name. One that is left out wanders over its range in the schema,
    /// or keeps its default if it has no range.
    #[schemars(with = "IndexMap<String, Sense>")]
    pub(super) senses: IndexMap<String, Tree>,
    /// When each event comes, by its name. One that is left out never comes.
    pub(super) events: IndexMap<String, EventTable>,
}

/// How a goal goes.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GoalTable {
    /// The time from its order to its end, or a range of times such as "0.4s..0.6s". Default: the
    /// time that the brain gives it with `for`, or else 1s.
    #[schemars(schema_with = "times")]
    pub takes: Option<Text>,
    /// The chance that it ends in failure, such as "10%". Default: 0%.
    #[schemars(schema_with = "chance")]
    pub fails: Option<Text>,
    /// Whether rules and plans wait until it ends. Default: false.
    pub committed: Option<bool>,
    /// The values that senses take when it succeeds.
    pub sets: IndexMap<String, Tree>,
}

/// What an instant action does.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct InstantTable {
    /// The values that senses have from the next turn on.
    pub sets: IndexMap<String, Tree>,
}

/// When an event comes.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EventTable {
    /// The time from one to the next, or a range of times such as "1s..4s". Required.
    #[schemars(schema_with = "times")]
    pub every: Text,
    /// The value that it carries, or a range of values to draw from. Default: any usual value of
    /// its type.
    pub value: Option<Text>,
}

/// A string, a number or a truth value, as the text that it was written with.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(inline)]
pub(super) struct Text(pub String);

/// A value, or a table of more. TOML splits a name such as `rival.speed` into nested tables, so only the
/// schema can tell which keys are parts of a sense's name.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tree {
    Value(String),
    Table(IndexMap<String, Tree>),
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        const EXPECTED: &str = "a value such as \"1.5s\", or a range such as \"1s..4s\"";
        match deserializer.deserialize_any(TreeVisitor(EXPECTED))? {
            Tree::Value(text) => Ok(Text(text)),
            Tree::Table(_) => Err(de::Error::invalid_type(de::Unexpected::Map, &EXPECTED)),
        }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tree, D::Error> {
        deserializer
            .deserialize_any(TreeVisitor("a value such as \"2m\" or \"1m..4m\", or a table"))
    }
}

/// Holds what an error says was expected.
struct TreeVisitor(&'static str);

impl<'de> de::Visitor<'de> for TreeVisitor {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E>(self, text: &str) -> Result<Tree, E> {
        Ok(Tree::Value(text.into()))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Tree, E> {
        Ok(Tree::Value(truth.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Tree, E> {
        Ok(Tree::Value(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Tree, E> {
        Ok(Tree::Value(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Tree, E> {
        Ok(Tree::Value(number.to_string()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Tree, A::Error> {
        IndexMap::deserialize(de::value::MapAccessDeserializer::new(map)).map(Tree::Table)
    }
}
