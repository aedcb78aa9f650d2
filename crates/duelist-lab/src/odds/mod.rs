//! What a brain will do next, and how likely each thing is.
//!
//! The real brain is run once for every way that the dice can fall.

mod cells;
mod decision;
mod grid;
mod map;
mod paths;
mod situation;

use std::collections::BTreeMap;

use duelist_core::{Examine, Inspect, SeededDice};
use duelist_lang::Diagnostic;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::Serialize;

pub use cells::{Bound, Cell, Clause, Stretch};
pub use map::{Dimension, Map};
pub use situation::Situation;

use crate::wilson_interval;
use paths::{Sum, Walked};

/// Every outcome that a decision can have, the likeliest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// Their probabilities sum to 1.
    pub outcomes: Vec<Outcome>,
    /// The senses that the decision read, with their values: what the odds depend on.
    pub read: Vec<(String, String)>,
}

/// One thing that a decision can come to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The name that the brain gives it, or else its act, or else the first thing that it orders.
    pub name: String,
    /// From 0 to 1.
    pub probability: f64,
    /// The probability as a fraction in lowest terms. `None` if it was estimated by sampling.
    pub exact: Option<String>,
    /// The 95% interval of an estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ci95: Option<[f64; 2]>,
}

impl Odds {
    /// The outcome with this name, if it can happen.
    pub fn of(&self, name: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.name == name)
    }
}

fn likeliest_first(outcomes: impl Iterator<Item = Outcome>) -> Vec<Outcome> {
    let mut outcomes: Vec<_> = outcomes.collect();
    outcomes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    outcomes
}

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    /// The exact odds of the next decision.
    ///
    /// # Errors
    /// If the dice can fall in more than ten million ways. [`Situation::sample`] still works then.
    pub fn odds(&self) -> Result<Odds, Diagnostic> {
        self.odds_after(&Walked::new(0))
    }

    fn odds_after(&self, walked: &Walked) -> Result<Odds, Diagnostic> {
        let (senses, mut read) = (self.senses(), Vec::new());
        let mut sums = BTreeMap::<String, Sum>::new();
        self.each_path(&senses, walked, |decision, path| {
            decision.add_senses_to(&mut read);
            sums.entry(self.name(decision)).or_default().add(path);
        })?;
        let outcome = |(name, sum): (String, Sum)| {
            let exact: BigRational = sum.total();
            let probability = exact.to_f64().unwrap_or(0.0);
            Outcome { name, probability, exact: Some(exact.to_string()), ci95: None }
        };
        Ok(Odds {
            outcomes: likeliest_first(sums.into_iter().map(outcome)),
            read: self.show(&senses, &read),
        })
    }

    /// Estimates the odds from this many decisions with seeded dice.
    pub fn sample(&self, decisions: u64, seed: u64) -> Odds {
        let (senses, mut read, mut dice) = (self.senses(), Vec::new(), SeededDice::new(seed, 0));
        let mut counts = BTreeMap::<String, u64>::new();
        for _ in 0..decisions {
            let decision = self.decide(&senses, &mut dice, &Default::default());
            decision.add_senses_to(&mut read);
            *counts.entry(self.name(&decision)).or_default() += 1;
        }
        let outcome = |(name, count): (String, u64)| {
            let (probability, ci95) =
                (count as f64 / decisions as f64, wilson_interval(count, decisions));
            Outcome { name, probability, exact: None, ci95: Some(ci95) }
        };
        Odds {
            outcomes: likeliest_first(counts.into_iter().map(outcome)),
            read: self.show(&senses, &read),
        }
    }
}
