//! What each column of a roster is for.

use duelist_lang::{Diagnostic, Diagnostics, Table};

use crate::{RosterColumns, sheet::Sheet};

pub(super) struct Columns {
    /// The position of each column that sets something, and its key.
    pub settings: Vec<(usize, String)>,
    /// The position of each that does not, and its title.
    pub labels: Vec<(usize, String)>,
}

impl Columns {
    /// `fighters` are all that the rows name. A column is a key if any of them has it.
    pub(super) fn of(table: &Table, fighters: &[&Sheet]) -> Result<Columns, Diagnostics> {
        let keys = Keys::of(fighters);
        let mut columns = Columns { settings: Vec::new(), labels: Vec::new() };
        let mut errors = Diagnostics::default();
        for (at, title) in table.header.cells.iter().enumerate() {
            if let Some(key) = keys.key_of(title) {
                columns.settings.push((at, key));
            } else if matches!(Table::key(title).as_str(), "name" | "fighter") {
                continue;
            } else if let Some(meant) = keys.near(title) {
                let error = Diagnostic::new(format!("unknown column `{title}`"))
                    .note(format!("to keep it as a label, call it `label {title}`"))
                    .help(format!("did you mean `{}`?", meant.join("` or `")));
                errors.push(error.at(table.header.place_of(at)));
            } else if !title.is_empty() {
                columns.labels.push((at, title.clone()));
            } else if table.rows.iter().any(|row| !row.cell(at).is_empty()) {
                columns.labels.push((at, format!("column {}", at + 1)));
            }
        }
        errors.or(columns)
    }
}

struct Keys {
    all: Vec<String>,
    /// Those of the world, which people abbreviate.
    stats: Vec<&'static str>,
    sections: Vec<&'static str>,
    of_world: &'static dyn RosterColumns,
}

impl Keys {
    /// There is at least one fighter, and they are all of one world.
    fn of(fighters: &[&Sheet]) -> Keys {
        let first = &fighters[0].kinds;
        let stats = Vec::from_iter(first.world.stats().map(|(_, stat)| stat));
        let mut all = indexmap::IndexSet::new();
        for Sheet { kinds, .. } in fighters {
            all.extend(kinds.source.parameters());
            all.extend(kinds.source.assumptions());
            all.extend(kinds.table_names());
            all.extend(kinds.brain.reading_keys().iter().map(|&key| key.into()));
        }
        all.extend(stats.iter().map(|&stat| stat.into()));
        Keys {
            all: all.into_iter().collect(),
            stats,
            sections: first.sections().collect(),
            of_world: first.world.roster_columns,
        }
    }

    /// The key that a title spells, in any letter case. What follows a dot is kept as it is.
    fn key_of(&self, title: &str) -> Option<String> {
        let spelt = |text: &str| self.all.iter().find(|key| Table::key(key) == Table::key(text));
        spelt(title).cloned().or_else(|| {
            let (first, rest) = title.split_at(title.find(['.', '['])?);
            let section = self.sections.iter().copied().find(|it| *it == Table::key(first));
            let first = section.or(spelt(first).map(String::as_str)).filter(|_| rest.len() > 1)?;
            Some(format!("{first}{rest}"))
        })
    }

    /// The keys that a title may have been meant for: by a slip, as a nickname, cut short, or with
    /// more after it, as in `Tech 1` and `Life (max)`.
    fn near(&self, title: &str) -> Option<Vec<&str>> {
        let whole = Table::key(title);
        let word = whole.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let keys = || self.all.iter().map(String::as_str).chain(["fighter"]);
        let slips = |text: &str, key: &str| match text.len().abs_diff(key.len()) {
            0..=4 => strsim::osa_distance(text, &key.to_lowercase()),
            _ => usize::MAX,
        };
        let slip = keys().min_by_key(|key| slips(&whole, key));
        let slip = slip.filter(|key| slips(&whole, key) <= key.len() / 4);
        let nicknamed = self.of_world.stats_meant_by(word).to_vec();
        let begun = self
            .stats
            .iter()
            .copied()
            .find(|stat| word.len() >= 3 && !stat.contains('_') && stat.starts_with(word));
        let extended = keys().find(|key| *key == word && word != "fighter");
        let single = slip.or(begun).or(extended).map(|key| vec![key]);
        Some(nicknamed).filter(|keys| !keys.is_empty()).or(single)
    }
}
