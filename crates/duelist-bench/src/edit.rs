//! A duel's settings: what a key is now, the duel with more of them, and how a file would say them.

use duelist_core::Seat;
use duelist_lab::Definitions;
use duelist_lang::Diagnostics;

use super::{
    Duel,
    game_process::{Host, SETTING_PREFIX},
    doc::{Node, Value, put},
    setting::{path_of, typed},
    sheet::Sheet,
};

impl Duel {
    /// The same fighters with further settings, for the first of them and for its rivals. Only files
    /// that the settings name are read from the disk.
    pub fn with(&self, own: &[(&str, &str)], rivals: &[(&str, &str)]) -> Result<Duel, Diagnostics> {
        let Definitions { fighters, tables, .. } = self.definitions();
        let mut fighters = fighters.clone();
        for (seat, entrant) in fighters.iter_mut().enumerate() {
            let further = if seat == 0 { own } else { rivals };
            entrant.settings.extend(further.iter().map(|&(key, value)| (key.into(), value.into())));
        }
        let host = Host::of(self.definitions(), self.world_command());
        Duel::assemble(&mut self.files.again(), fighters, None, tables.clone(), host)
    }

    /// The value that a key of [`Lineup::set`](crate::Lineup::set) has for one fighter. There is
    /// none if it is left to the world's default, or is more than a single value.
    pub fn value_of(&self, seat: Seat, key: &str) -> Result<Option<String>, Diagnostics> {
        if let Some((game, key)) = self.game().zip(key.strip_prefix(SETTING_PREFIX)) {
            return Ok(game.setting(key)?);
        }
        let (sheet, brain) = (self.sheet(seat)?, &self.brains()[seat.index()]);
        Ok(match path(&sheet, key, "")?[..] {
            ["params", name] => {
                let set = self.definitions().fighters[seat.index()].settings.iter();
                let whole =
                    brain.parameters().iter().find(|it| it.name == name).map(|it| &it.value);
                whole.or(set.rev().find(|(own, _)| own == key).map(|(_, value)| value)).cloned()
            }
            ["assume", name] => {
                brain.assumptions().iter().find(|it| it.key == name).map(|it| it.value.clone())
            }
            ref path => descend(&sheet.body, path).and_then(Node::text).map(String::from),
        })
    }

    /// One fighter's settings as TOML, for its file or for one that extends it.
    pub(crate) fn settings_as_toml(&self, seat: Seat) -> Result<String, Diagnostics> {
        let sheet = self.sheet(seat)?;
        let mut document = toml_edit::DocumentMut::new();
        for (key, value) in &self.definitions().fighters[seat.index()].settings {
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

    fn sheet(&self, seat: Seat) -> Result<Sheet, Diagnostics> {
        let Definitions { fighters, tables, .. } = self.definitions();
        Sheet::load(&mut self.files.again(), &fighters[seat.index()], tables)
    }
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
