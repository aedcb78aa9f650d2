//! How two brains differ.

use std::collections::BTreeSet;

use duelist_core::{Examine, Inspect};
use duelist_lang::Diagnostic;
use serde::Serialize;

use super::{
    Cell, Outcome, Situation,
    symbolic::{self, Setup},
    tiles,
};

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
    /// The words for the second brain, if they are not the cell's `at`: it may have variables that
    /// the first lacks, or other names for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_b: Option<Vec<String>>,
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
        match (Setup::of(self), Setup::of(other)) {
            (Some(own), Some(other)) => Ok(symbolic::compare(&[own, other])),
            (None, None) => tiles::compare(self, other),
            _ => self.compare_kinds(other),
        }
    }

    /// A program and a brain of another kind keep their memories in different ways, so they are never
    /// shown to be the same. Their decisions are held together at the example of each row of their maps.
    fn compare_kinds(&self, other: &Self) -> Result<Comparison, Diagnostic> {
        let on = self.event.map(|event| self.schema().show_event(event));
        let mut examples: Vec<_> = [self.map()?, other.map()?]
            .into_iter()
            .flat_map(|it| it.cells)
            .map(|it| it.at)
            .collect();
        examples.sort();
        examples.dedup();
        let mut differences = Vec::new();
        for at in examples {
            // An example that names a variable of one brain means nothing to the other.
            let [Ok(own), Ok(beside)] = [self, other].map(|situation| situation.with_words(&at))
            else {
                continue;
            };
            let outcomes = own.odds()?.outcomes;
            let beside = beside.odds()?.outcomes;
            let fractions = |it: &[Outcome]| {
                BTreeSet::from_iter(it.iter().map(|it| (it.name.clone(), it.exact.clone())))
            };
            if fractions(&outcomes) != fractions(&beside) {
                let label = format!("at {}", at.join(" "));
                let cell = Cell {
                    when: Vec::new(),
                    group: String::new(),
                    label,
                    at,
                    outcomes,
                    beside: Some(beside),
                };
                let detail = if self.deep { Detail::Deep } else { Detail::Name };
                differences.push(Difference {
                    on: on.clone(),
                    detail,
                    about: "the decision".into(),
                    at_b: None,
                    cell,
                });
            }
        }
        let reason =
            "brains of different kinds are compared only at one example of each row of their maps";
        Ok(Comparison {
            differences,
            undecided: vec![Undecided { on, when: String::new(), reason: reason.into() }],
        })
    }

    fn with_words(&self, words: &[String]) -> Result<Self, Diagnostic> {
        let mut settings = words.iter().filter_map(|word| word.split_once('='));
        settings.try_fold(self.clone(), |situation, (key, value)| situation.at(key, value))
    }
}
