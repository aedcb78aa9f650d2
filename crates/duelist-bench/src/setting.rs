//! Works out what a `--set` key means for one fighter.

use std::sync::Arc;

use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    all,
    arena::Blueprint,
    doc::{Node, Spot, Value},
    file::{File, has_extension},
    schema,
    script::READING_KEYS,
    sheet::{SECTIONS, table_names},
    source::Source,
};

/// No file is this deep, so the rest of a longer path is left as one key, which is then unknown.
const MAX_STEPS: usize = 16;

/// The file that a typed value is said to be in.
pub(crate) const COMMAND_LINE: &str = "command line";

/// A value as it was typed, so that an error can show it. Its paths start at the current folder.
pub(crate) fn typed(key: &str, value: &str) -> Node {
    let text = format!("{key}={value}").replace('\n', " ");
    let file = Arc::new(File { path: COMMAND_LINE.into(), text });
    let value_spot = Spot::In(file.clone(), key.len() + 1..file.text.len());
    let node = match key {
        // A name is text even if it looks like a list.
        "name" => Node::new(Value::Text(value.trim().into()), value_spot),
        _ => Node::typed(value.trim(), value_spot),
    };
    Node { key_spot: Spot::In(file, 0..key.len()), ..node }
}

/// A value, and the keys that lead to its place in a fighter's file.
pub(crate) type Change<'a> = (Vec<&'a str>, Node);

/// Whether a key says how to read the brain, and so is used before the others.
pub(crate) fn is_for_reading(key: &str, source: &Source) -> bool {
    match source {
        Source::Lua(_) => READING_KEYS.contains(&key),
        Source::Brain(script) => key == schema::KEY && script.parameters().all(|own| own != key),
    }
}

/// The settings that are for the brain and its tables, and the others.
pub(crate) fn sort<'a>(
    settings: &'a [(String, String)],
    source: &Source,
    world: &Blueprint,
) -> Result<(Vec<Change<'a>>, Vec<Change<'a>>), Diagnostics> {
    let changes = all(settings.iter().filter(|(key, _)| !is_for_reading(key, source)).map(
        |(key, value)| {
            let value = typed(key, value);
            Ok((path_of(key, &value, source, world)?, value))
        },
    ))?;
    Ok(changes.into_iter().partition(|(path, _)| matches!(path[0], "tables" | "params" | "assume")))
}

pub(crate) fn apply(doc: &mut Node, changes: Vec<Change<'_>>) -> Result<(), Diagnostics> {
    let applied = changes.into_iter().map(|(path, value)| {
        // A slip in the name would otherwise make a new move, and leave the real one unchanged.
        if let [section @ ("moves" | "effects"), name, _, ..] = path[..] {
            let known = doc.get(section).filter(|known| known.position(name).is_none());
            if let Some(known) = known {
                let error = value.key_spot.error(format!("`{section}` has no `{name}`"));
                return Err(error.suggest(name, known.entries().map(|(name, _)| name)).into());
            }
        }
        Ok(doc.set(&path, value)?)
    });
    all(applied).map(drop)
}

pub(crate) fn is_table_file(value: &str) -> bool {
    ["csv", "tsv", "txt"].iter().any(|extension| has_extension(value, extension))
}

/// Where in a fighter's file `key` belongs.
///
/// A key is a parameter or an assumption of the brain, a table, a stat of the body or the arena, or else a whole
/// path such as `moves.slash.length`.
pub(crate) fn path_of<'a>(
    key: &'a str,
    value: &Node,
    source: &Source,
    world: &Blueprint,
) -> Result<Vec<&'a str>, Diagnostic> {
    let first = key.split(['.', '[']).next().unwrap_or(key);
    let (tables, short_keys) = (table_names(source, world), (world.short_keys)());
    let section = short_keys.iter().find(|(_, keys)| keys.contains(&first)).map(|(name, _)| *name);
    // `techs` is both a table and a list of the body's.
    let is_file = value.text().is_some_and(is_table_file);
    let (parameters, assumptions) = (source.parameters(), source.assumptions());
    let is_of_scripts = (READING_KEYS.contains(&key) || first == "assume")
        && !parameters.iter().any(|name| name == key);
    if is_of_scripts && !matches!(source, Source::Lua(_)) {
        Err(value.key_spot.error(format!("`{first}` is only for a brain that is a Lua script")))
    } else if SECTIONS.contains(&first) && key != first {
        Ok(key.splitn(MAX_STEPS, '.').collect())
    } else if parameters.iter().any(|name| name == first) {
        Ok(vec!["params", key])
    } else if assumptions.iter().any(|name| name == key) {
        Ok(vec!["assume", key])
    } else if tables.iter().any(|name| name == key) && (is_file || section.is_none()) {
        Ok(vec!["tables", key])
    } else if section.is_some() || key == "name" || SECTIONS.contains(&first) {
        Ok(section.into_iter().chain(key.splitn(MAX_STEPS, '.')).collect())
    } else {
        let stats = short_keys.iter().flat_map(|(_, keys)| keys.iter().copied());
        let known =
            parameters.iter().chain(&assumptions).chain(&tables).map(String::as_str).chain(stats);
        let error = value.key_spot.error(format!("there is no parameter or stat called `{first}`"));
        let error = error.help("`duelist list FIGHTER` shows what can be set");
        Err(error.suggest(first, known.chain(["name"]).chain(SECTIONS)))
    }
}
