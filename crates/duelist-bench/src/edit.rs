//! A duel's settings: what a key is now, and how a file would say them.

use duelist_core::Seat;
use duelist_lab::Definitions;
use duelist_lang::Diagnostics;

use super::{
    Duel,
    doc::{Node, Value, put},
    game_process::SETTING_PREFIX,
    setting::{path_of, typed},
    sheet::Sheet,
};

pub(crate) fn value_of(duel: &Duel, seat: Seat, key: &str) -> Result<Option<String>, Diagnostics> {
    if let Some((game, key)) = duel.game().zip(key.strip_prefix(SETTING_PREFIX)) {
        return Ok(game.setting(key)?);
    }
    let sheet = sheet(duel, seat)?;
    let brain = &duel.brains()[seat.index()];
    Ok(match path(&sheet, key, "")?[..] {
        ["params", name] => {
            let parameter = |name: &str| brain.parameters().iter().find(|it| it.name == name);
            match name.trim_end_matches(']').split_once(['.', '[']) {
                Some((array, index)) => {
                    parameter(array).and_then(|it| it.element(brain.schema(), index))
                }
                None => parameter(name).map(|it| it.value.clone()),
            }
        }
        ["assume", name] => {
            brain.assumptions().iter().find(|it| it.key == name).map(|it| it.value.clone())
        }
        ref path => descend(&sheet.body, path).and_then(Node::text).map(String::from),
    })
}

/// One fighter's settings as TOML, for its file or for one that extends it.
pub(crate) fn settings_as_toml(duel: &Duel, seat: Seat) -> Result<String, Diagnostics> {
    let sheet = sheet(duel, seat)?;
    let mut document = toml_edit::DocumentMut::new();
    for (key, value) in &duel.definitions().fighters[seat.index()].settings {
        // A game's own setting belongs in the game.
        if key.starts_with(SETTING_PREFIX) {
            continue;
        }
        let mut keys = Vec::new();
        let mut node = Some(&sheet.body);
        let mut written = typed(key, value);
        for step in path(&sheet, key, value)? {
            // A file can only replace a list whole.
            if let Some(list @ Node { value: Value::List(_), .. }) = node {
                written = list.clone();
                break;
            }
            let entry = node.and_then(|node| node.entries().nth(node.position(step)?));
            keys.push(entry.map_or(step, |(name, _)| name));
            node = entry.map(|(_, node)| node);
        }
        put(&mut document, &keys, &written);
    }
    Ok(document.to_string())
}

fn sheet(duel: &Duel, seat: Seat) -> Result<Sheet, Diagnostics> {
    let Definitions { fighters, tables, .. } = duel.definitions();
    Sheet::load(&mut duel.files.again(), &fighters[seat.index()], tables)
}

fn path<'a>(sheet: &Sheet, key: &'a str, value: &str) -> Result<Vec<&'a str>, Diagnostics> {
    if sheet.kinds.is_for_reading(key) {
        return Ok(vec![key]);
    }
    Ok(path_of(key, &typed(key, value), &sheet.kinds)?)
}

fn descend<'a>(node: &'a Node, path: &[&str]) -> Option<&'a Node> {
    path.iter().try_fold(node, |node, step| match &node.value {
        Value::List(items) => items.get(node.position(step)?),
        _ => node.entries().nth(node.position(step)?).map(|(_, inner)| inner),
    })
}
