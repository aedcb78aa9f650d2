//! Works out what a `--set` key means for one fighter.

use std::sync::Arc;

use duelist_lang::{Diagnostic, Diagnostics};

use crate::{
    BrainKind, Node, Registry, Spot, Value, all,
    doc::is_table_of_names,
    file::{File, has_extension},
    game_process::SETTING_PREFIX,
    sheet::{BRAIN_SECTIONS, Kinds},
};

/// No file is this deep, so the rest of a longer path is left as one key, which is then unknown.
const MAX_STEPS: usize = 16;

/// The file that a typed value is said to be in.
pub(crate) const COMMAND_LINE: &str = "command line";

/// A value as it was typed, so that an error can show it. Its paths start at the current folder.
pub fn typed(key: &str, value: &str) -> Node {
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

/// Refuses a key that belongs to another kind of brain than `kind`.
pub(crate) fn refuse_key_of_other_kind(
    key: &str,
    value: &Node,
    kind: &'static dyn BrainKind,
) -> Result<(), Diagnostic> {
    match Registry::current().brain_kind_with_key(key) {
        Some(owner) if kind.own_keys().all(|own| own != key) => Err(value
            .key_spot
            .error(format!("`{key}` is only for a brain that is {}", owner.noun()))),
        _ => Ok(()),
    }
}

/// The settings that are for the brain and its tables, and the others.
pub(crate) fn sort<'a>(
    settings: &'a [(String, String)],
    kinds: &Kinds,
) -> Result<(Vec<Change<'a>>, Vec<Change<'a>>), Diagnostics> {
    let is_for_file = |key: &str| !kinds.is_for_reading(key) && !key.starts_with(SETTING_PREFIX);
    let settings = settings.iter().filter(|(key, _)| is_for_file(key));
    let changes = all(settings.map(|(key, value)| {
        let value = typed(key, value);
        Ok((path_of(key, &value, kinds)?, value))
    }))?;
    Ok(changes.into_iter().partition(|(path, _)| BRAIN_SECTIONS.contains(&path[0])))
}

pub(crate) fn apply(doc: &mut Node, changes: Vec<Change<'_>>) -> Result<(), Diagnostics> {
    let applied = changes.into_iter().map(|(path, value)| {
        // A slip in the name would otherwise make a new move, and leave the real one unchanged.
        if let [section, name, _, ..] = path[..]
            && is_table_of_names(section)
        {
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
/// A key is a parameter or an assumption of the brain, a table, a stat of its world, or else a whole
/// path such as `moves.slash.length`.
pub(crate) fn path_of<'a>(
    key: &'a str,
    value: &Node,
    kinds: &Kinds,
) -> Result<Vec<&'a str>, Diagnostic> {
    let first = key.split(['.', '[']).next().unwrap_or(key);
    let steps = || key.splitn(MAX_STEPS, '.');
    let parameters = kinds.source.parameters();
    let assumptions = kinds.source.assumptions();
    let tables = kinds.table_names();
    let is_section = kinds.sections().any(|section| section == first);
    let section_of_stat = kinds.world.stats().find(|(_, stat)| *stat == first).map(|it| it.0);
    // A table may have the name of a stat, which is then the list that picks its rows.
    let is_file = value.text().is_some_and(is_table_file);

    if parameters.iter().all(|name| name != key) {
        refuse_key_of_other_kind(if is_section { first } else { key }, value, kinds.brain)?;
    }
    if is_section && key != first {
        Ok(steps().collect())
    } else if parameters.iter().any(|name| name == first) {
        Ok(vec!["params", key])
    } else if assumptions.iter().any(|name| name == key) {
        Ok(vec!["assume", key])
    } else if tables.iter().any(|name| name == key) && (is_file || section_of_stat.is_none()) {
        Ok(vec!["tables", key])
    } else if section_of_stat.is_some() || key == "name" || is_section {
        Ok(section_of_stat.into_iter().chain(steps()).collect())
    } else {
        let of_brain = parameters.iter().chain(&assumptions).chain(&tables).map(String::as_str);
        let mut known = Vec::from_iter(of_brain.chain(kinds.world.stats().map(|(_, stat)| stat)));
        known.push("name");
        known.extend(Vec::from_iter(kinds.sections()));
        let error = value.key_spot.error(format!("there is no parameter or stat called `{first}`"));
        Err(error.help("`duelist list FIGHTER` shows what can be set").suggest(first, known))
    }
}
