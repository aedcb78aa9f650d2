//! What the lints that rest on the flow analysis share.

use std::fmt::Display;

use super::Fact;
use crate::{
    flow::{Analysis, Menu},
    inventory::Deed,
    library::Scope,
    syntax::{Chunk, Span},
};

/// How many things a message lists.
const LISTED: usize = 12;

/// What a script is checked under.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setting {
    /// The engine keeps a queued attack waiting while it cools.
    pub hold_cooling: bool,
    /// What the fighter's file says. Empty for a bare script.
    pub facts: Vec<Fact>,
}

/// A script, with all that is known about it.
#[derive(Clone, Copy)]
pub(super) struct Study<'a> {
    pub chunk: &'a Chunk,
    pub scope: &'a Scope,
    pub analysis: &'a Analysis,
    pub setting: &'a Setting,
}

impl<'a> Study<'a> {
    pub(super) fn menus(self) -> impl Iterator<Item = &'a Menu> + Clone {
        self.analysis.record.menus.iter()
    }

    /// Each with the innermost of the script's calls that lead to it.
    pub(super) fn deeds(self) -> impl Iterator<Item = (&'a Deed, Span)> + Clone {
        self.analysis.inventory.deeds.iter().filter_map(|it| Some((it, *it.calls.last()?)))
    }

    /// `; so too on lines 4 and 9`, or nothing.
    pub(super) fn also(self, others: impl IntoIterator<Item = Span>) -> String {
        let mut lines = Vec::from_iter(others.into_iter().map(|span| self.chunk.line(span)));
        lines.sort_unstable();
        lines.dedup();
        match lines.len() {
            0 => String::new(),
            count => format!("; so too on {} {}", by_count(count, "line", "lines"), listed(lines)),
        }
    }
}

/// `a, b and c`, cut short if they are many.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let mut words = Vec::from_iter(items.by_ref().take(LISTED).map(|item| item.to_string()));
    words.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match words.split_last() {
        Some((last, first @ [_, ..])) => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}

pub(super) fn by_count(count: usize, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}
