//! A brain's whole decision table.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Examine, Inspect};
use duelist_lang::Diagnostic;
use serde::Serialize;

use super::{
    Clause, Mistake, Outcome, Situation,
    symbolic::{self, Setup},
    tiles,
};

/// The odds in every situation, with equal neighbours merged.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Map {
    /// Whether the cells cover every situation. If not, `missing` says what they leave out.
    pub whole: bool,
    /// A sentence for each part of the table that could not be worked out.
    pub missing: Vec<String>,
    /// The quantities that it ranges over. Conditions and states appear only in the cells.
    pub axes: Vec<Dimension>,
    /// Every situation is in exactly one.
    pub cells: Vec<Cell>,
    /// For each outcome whose name does not say, the moves that it can queue in any cell.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub moves: BTreeMap<String, BTreeSet<String>>,
    /// The harmless mistakes that the brain made in any of the situations that were tried.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Mistake>,
}

/// The situations that have one set of odds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// All of these hold. A key that is left out makes no difference here.
    pub when: Vec<Clause>,
    /// The clauses that tell the state or the phase, as one line. Cells that share it lie together.
    pub group: String,
    /// The other clauses, as one short line.
    pub label: String,
    /// One of its situations, as the `KEY=VALUE` words that `odds --at` takes.
    pub at: Vec<String>,
    /// Likeliest first.
    pub outcomes: Vec<Outcome>,
    /// In a map of two brains, those of the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beside: Option<Vec<Outcome>>,
}

/// A quantity that a [`Map`] ranges over.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Dimension {
    /// The sense's name.
    pub key: String,
    /// `m`, `deg`, `%`, `f` or nothing.
    pub unit: String,
    /// The least value, in that unit.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// Where the odds change.
    pub edges: Vec<f64>,
}

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    /// The odds over every value of the states, conditions and quantities that have not been set.
    pub fn map(&self) -> Result<Map, Diagnostic> {
        match Setup::of(self) {
            Some(setup) => Ok(symbolic::map(&[setup])),
            None => tiles::map(std::slice::from_ref(self)),
        }
    }

    /// One table for two brains, whose cells hold this one's odds and then the other's.
    pub fn map_beside(&self, other: &Self) -> Result<Map, Diagnostic> {
        match (Setup::of(self), Setup::of(other)) {
            (Some(own), Some(other)) => Ok(symbolic::map(&[own, other])),
            _ => tiles::map(&[self.clone(), other.clone()]),
        }
    }
}
