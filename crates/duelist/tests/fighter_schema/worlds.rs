//! Joins the worlds' schemas. A file need not state its world, so it may have the keys of any.

use serde_json::{Value, json};

use crate::{Schemas, described, lenient::table, properties, resolve};

/// What one world takes at some place in a fighter's file.
pub(crate) struct World {
    pub name: &'static str,
    pub schema: Value,
}

impl World {
    /// Holds a file that states this world to its own part of the `joined` schema.
    pub(crate) fn if_stated(&self, joined: &Value, definitions: &Schemas) -> Value {
        // With a schema file it is a game's own world, whatever its name.
        let stated = json!({ "world": { "const": self.name }, "schema": false });
        let mut own_part = narrow(joined, &self.schema, definitions).unwrap_or(json!({}));
        own_part["type"] = "object".into();
        json!({ "if": { "properties": stated, "required": ["world"] }, "then": own_part })
    }

    /// What it takes at a place within this one, if it has that place.
    fn inner(&self, place: impl Fn(&Value) -> &Value, definitions: &Schemas) -> Option<World> {
        let schema = place(resolve(&self.schema, definitions));
        schema.is_object().then(|| World { name: self.name, schema: schema.clone() })
    }
}

/// A schema that takes what any of the `worlds` does. Its descriptions say whose each key is.
pub(crate) fn join(worlds: &[World], definitions: &Schemas) -> Value {
    let mut shapes = Vec::new();
    for shape in worlds.iter().map(|world| undescribed(&world.schema)) {
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    let joined = match &shapes[..] {
        [only] => only.clone(),
        _ if shapes.iter().all(|it| is_table(it, definitions)) => join_tables(worlds, definitions),
        _ => json!({ "anyOf": shapes }),
    };
    described(&join_descriptions(worlds, definitions), joined)
}

fn join_tables(worlds: &[World], definitions: &Schemas) -> Value {
    let mut keys = Schemas::new();
    for (key, _) in worlds.iter().flat_map(|it| properties(resolve(&it.schema, definitions))) {
        let owners =
            worlds.iter().filter_map(|it| it.inner(|it| &it["properties"][key], definitions));
        keys.entry(key).or_insert_with(|| join(&Vec::from_iter(owners), definitions));
    }
    let open =
        worlds.iter().filter_map(|it| it.inner(|it| &it["additionalProperties"], definitions));
    let open = Vec::from_iter(open);
    let others = if open.is_empty() { json!(false) } else { join(&open, definitions) };
    table(keys, others)
}

/// The description that several worlds agree on, or else each world's after its name.
fn join_descriptions(worlds: &[World], definitions: &Schemas) -> String {
    let description = |world: &World| {
        let of_type = &resolve(&world.schema, definitions)["description"];
        world.schema["description"].as_str().or(of_type.as_str()).unwrap_or_default().to_owned()
    };
    let first = description(&worlds[0]);
    if worlds.len() > 1 && worlds.iter().all(|world| description(world) == first) {
        return first;
    }
    let labelled = worlds.iter().map(|world| {
        let mut text = description(world);
        if let Some(initial) = text.get_mut(..1) {
            initial.make_ascii_lowercase();
        }
        format!("In the {}: {text}", world.name)
    });
    Vec::from_iter(labelled).join("\n\n")
}

/// What must hold beside `joined` for a value to fit `own` too. `None` if nothing must.
fn narrow(joined: &Value, own: &Value, definitions: &Schemas) -> Option<Value> {
    if !own.is_object() || undescribed(joined) == undescribed(own) {
        return None;
    }
    if !is_table(joined, definitions) {
        return Some(undescribed(own));
    }
    let own = resolve(own, definitions);
    let mut narrowed = json!({ "type": joined["type"] });
    let mut foreign = Vec::new();
    for (key, schema) in properties(joined) {
        let own = &own["properties"][key];
        if own.is_null() {
            foreign.push(key);
        } else if let Some(inner) = narrow(schema, own, definitions) {
            narrowed["properties"][key] = inner;
        }
    }
    if !foreign.is_empty() {
        narrowed["propertyNames"] = json!({ "not": { "enum": foreign } });
    }
    let others = "additionalProperties";
    if let Some(inner) = narrow(&joined[others], &own[others], definitions) {
        narrowed[others] = inner;
    }
    Some(narrowed)
}

fn is_table(schema: &Value, definitions: &Schemas) -> bool {
    resolve(schema, definitions)["properties"].is_object()
}

fn undescribed(schema: &Value) -> Value {
    let mut schema = schema.clone();
    schema.as_object_mut().expect("a schema is an object").shift_remove("description");
    schema
}
