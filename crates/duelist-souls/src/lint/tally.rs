//! Many small findings as one note.

use std::{cmp::Reverse, collections::BTreeMap};

use duelist_core::Severity;

use super::Remark;
use crate::syntax::Span;

/// How many names a note lists.
const LISTED: usize = 12;

/// How often each name occurs, and where the first of them does.
#[derive(Debug, Default)]
pub(super) struct Tally<'a> {
    counts: BTreeMap<&'a str, usize>,
    first: Option<Span>,
}

impl<'a> Tally<'a> {
    pub(super) fn add(&mut self, name: &'a str, span: Span) {
        *self.counts.entry(name).or_default() += 1;
        self.first = Some(self.first.map_or(span, |first| first.min(span)));
    }

    /// Lists the commonest first, if there are any.
    pub(super) fn note(self, code: &'static str, about: &str, help: &str) -> Option<Remark> {
        let mut counts = Vec::from_iter(self.counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let more =
            counts.len().checked_sub(LISTED + 1).map(|more| format!("and {} more", more + 1));
        let listed = counts.iter().take(LISTED).map(|(name, count)| format!("`{name}` ({count})"));
        let message = format!("{about}: {}", Vec::from_iter(listed.chain(more)).join(", "));
        Some(Remark::new(code, Severity::Note, self.first?, message, help))
    }
}
