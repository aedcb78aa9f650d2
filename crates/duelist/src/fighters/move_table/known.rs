//! Which rows of a catalogue a fighter knows if it picks none.

use duelist_lang::{Diagnostic, Row, Table};

use super::{Catalogue, Item};
use crate::fighters::doc::Node;

/// The title of the column that holds a [`KnownWhen`].
pub(super) const COLUMN: &str = "known_when";

/// When a fighter that picks no rows knows this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KnownWhen {
    Always,
    /// Unless the fighter adds or removes a tech at the row's range.
    RangeUntouched,
    /// Only if the fighter changes the row.
    Named,
}

const SPELLINGS: [(&str, KnownWhen); 3] = [
    ("always", KnownWhen::Always),
    ("range_untouched", KnownWhen::RangeUntouched),
    ("named", KnownWhen::Named),
];

impl KnownWhen {
    /// An empty cell, or a table without the column, means `Always`.
    pub(super) fn read(table: &Table, row: &Row) -> Result<KnownWhen, Diagnostic> {
        let Some(column) = table.column(COLUMN).filter(|&at| !row.cell(at).is_empty()) else {
            return Ok(KnownWhen::Always);
        };
        let cell = row.cell(column);
        let found = SPELLINGS.iter().find(|(spelling, _)| *spelling == Table::key(cell));
        found.map(|&(_, when)| when).ok_or_else(|| {
            Diagnostic::new(format!("`{COLUMN}` cannot be `{cell}`"))
                .at(row.place_of(column))
                .suggest(cell, SPELLINGS.map(|(spelling, _)| spelling))
        })
    }
}

impl Catalogue {
    /// The rows of a fighter that picks none. `edits` are the entries of `moves` in its file and
    /// its settings, each under a tech's name or id.
    pub(super) fn known_by_default(&self, edits: &[(&String, &Node)]) -> Vec<usize> {
        let touched = self.touched_ranges(edits);
        let is_named = |item: &Item| edits.iter().any(|(key, _)| item.is_called(key));
        let is_known = |item: &Item| match item.known_when {
            KnownWhen::Always => true,
            KnownWhen::RangeUntouched => {
                is_named(item) || item.range().is_none_or(|range| !touched.contains(&range))
            }
            KnownWhen::Named => is_named(item),
        };
        (0..self.items.len()).filter(|&at| is_known(&self.items[at])).collect()
    }

    /// The ranges that gain or lose a tech by these edits.
    fn touched_ranges(&self, edits: &[(&String, &Node)]) -> Vec<String> {
        let mut touched = Vec::new();
        for (key, edit) in edits {
            let old = self.items.iter().find(|item| item.is_called(key)).and_then(Item::range);
            let is_removed = edit.text() == Some("false");
            let new = if is_removed { None } else { range_of(edit).or(old.clone()) };
            if old != new {
                touched.extend(old);
                touched.extend(new);
            }
        }
        touched
    }
}

impl Item {
    pub(super) fn is_called(&self, name_or_id: &str) -> bool {
        self.name == name_or_id || self.id.is_some_and(|id| name_or_id.parse() == Ok(id))
    }

    fn range(&self) -> Option<String> {
        range_of(&self.entry)
    }
}

fn range_of(tech: &Node) -> Option<String> {
    tech.get("range")?.text().map(str::to_lowercase)
}
