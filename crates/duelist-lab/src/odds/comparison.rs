//! How two brains differ.

use duelist_core::{Examine, Inspect};
use duelist_lang::Diagnostic;
use serde::Serialize;

use super::{Cell, Situation, tiles};

/// Whether two brains do the same in every situation, and if not, where they part.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// Those of the plan come first, and then those of each event.
    pub differences: Vec<Difference>,
    /// Where the two could be shown neither to agree nor to differ.
    pub undecided: Vec<Undecided>,
}

/// Situations in which two brains part.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The event that they answer differently, as `odds --on` takes it. `None` for a turn without one.
    pub on: Option<String>,
    /// How closely `odds` must look to show it.
    pub detail: Detail,
    /// What differs, in a few words: `the decision`, `the orders`, `slashes`.
    pub about: String,
    /// Where it is. Its `at` is one situation that shows it, and its `outcomes` and `beside` are
    /// what the first brain and the second do there.
    #[serde(flatten)]
    pub cell: Cell,
}

/// How much of a turn an outcome's name tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Detail {
    /// The act, or else the first order.
    #[default]
    Name,
    /// Every order, as [`Situation::deep`] gives.
    Deep,
    /// Their arguments too, and what the brain remembers, as [`Situation::full`] gives.
    Full,
}

/// Situations in which two brains could not be compared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Undecided {
    /// The event, or `None` for a turn without one.
    pub on: Option<String>,
    /// The conditions, in words. Empty for every situation.
    pub when: String,
    /// What stood in the way.
    pub reason: String,
}

impl Comparison {
    /// `Some(true)` only if the two were shown to agree everywhere, and `None` if that is undecided.
    pub fn same(&self) -> Option<bool> {
        if self.differences.is_empty() {
            self.undecided.is_empty().then_some(true)
        } else {
            Some(false)
        }
    }
}

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    /// Compares two brains over everything that has not been set: what they do and remember in a
    /// decision, and with each event. After [`Situation::on`], it compares that event alone.
    ///
    /// # Errors
    /// If a brain breaks a limit.
    pub fn compare(&self, other: &Self) -> Result<Comparison, Diagnostic> {
        tiles::compare(self, other)
    }
}
