//! Generates `editors/fighter.schema.json`, and fails if the committed file differs.
//!
//! `schemars` gives each world's schema, with the doc comments as descriptions. `lenient` widens those
//! to what the reader of fighter files takes, `worlds` joins them, and `loader` and `lua` add the keys
//! that no world reads. `editors/test` holds the result against `duelist check`.

mod lenient;
mod loader;
mod lua;
mod worlds;

use std::{collections::BTreeSet, env, fs};

// It fills the registry.
use duelist as _;
use duelist_bench::{Playable, WorldKind, known_keys};
use duelist_worlds::{lane::Lane, ring::Ring, scenario::Scenario};
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use lenient::lenient;
use worlds::World;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../editors/fighter.schema.json");
const REWRITE: &str = "INSTA_UPDATE=always cargo test -p duelist --test fighter_schema";

/// Schemas by name: a table's properties, or the definitions that `$ref` points to.
type Schemas = Map<String, Value>;

#[test]
fn the_committed_schema_is_up_to_date() {
    let generated = format!("{:#}\n", fighter_schema());
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(PATH, &generated).unwrap();
    }
    let committed = fs::read_to_string(PATH).unwrap();
    assert!(committed == generated, "editors/fighter.schema.json is stale. Run: {REWRITE}");
}

#[test]
fn the_schema_has_the_keys_of_every_registered_world_and_kind_of_brain() {
    let schema = fighter_schema();
    let described = BTreeSet::from_iter(properties(&schema).map(|(key, _)| key.as_str()));
    let known = BTreeSet::from_iter(known_keys());
    assert_eq!(described, known, "add the new key or world to tests/fighter_schema");
}

fn fighter_schema() -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut worlds = [
        world::<Ring>(&mut generator),
        world::<Lane>(&mut generator),
        world::<Scenario>(&mut generator),
    ];

    let strict = generator.definitions();
    let mut definitions = lenient::single_values();
    for (name, schema) in strict {
        definitions.insert(name.clone(), lenient(schema, strict));
    }
    for world in &mut worlds {
        world.schema = lenient(&world.schema, strict);
    }
    definitions["Move"]["properties"]["placeholder"] = lua::placeholder();

    let sections = worlds::join(&worlds, &definitions);
    // A scenario goes by the name in its game's schema, so no file states it.
    let named_worlds = worlds.iter().filter(|world| world.name != Scenario::NAME);
    let conditions = named_worlds.map(|world| world.if_stated(&sections, &definitions));
    let mut keys = loader::keys();
    keys.extend(lua::keys());
    keys.extend(properties(&sections).map(|(key, schema)| (key.clone(), schema.clone())));

    let mut schema = json!({
        "$schema": generator.settings().meta_schema,
        "$comment": format!("Generated from Duelist's source. To rewrite it: {REWRITE}"),
        "title": "Duelist fighter",
        "description": "A fighter names a brain and describes a body.",
        "type": "object",
        "properties": keys,
        "additionalProperties": false,
        "allOf": Vec::from_iter(conditions),
    });
    // The tables that the worlds share have been joined, so nothing refers to them now.
    let text = json!([schema, definitions]).to_string();
    definitions.retain(|name, _| text.contains(&reference(name)["$ref"].to_string()));
    schema["definitions"] = definitions.into();
    schema
}

fn world<W: WorldKind<Body: JsonSchema>>(generator: &mut SchemaGenerator) -> World {
    World { name: W::NAME, schema: W::Body::json_schema(generator).to_value() }
}

/// A schema that stands for the definition with this name.
fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// The definition that `schema` refers to, or else `schema` itself.
fn resolve<'a>(schema: &'a Value, definitions: &'a Schemas) -> &'a Value {
    match schema["$ref"].as_str() {
        Some(path) => &definitions[path.trim_start_matches("#/definitions/")],
        None => schema,
    }
}

/// The keys that a table's schema names, each with the schema of its value.
fn properties(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table["properties"].as_object().into_iter().flatten()
}

fn described(description: &str, mut schema: Value) -> Value {
    let keywords = schema.as_object_mut().expect("a schema is an object");
    keywords.shift_insert(0, "description".into(), description.into());
    schema
}
