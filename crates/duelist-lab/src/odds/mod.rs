//! What a brain will do next, and how likely each thing is.
//!
//! The real brain is run once for every way that the dice can fall.

mod comparison;
mod decision;
mod map;
mod mistakes;
mod out_of_range;
mod paths;
mod situation;
mod symbolic;
mod table;
mod tiles;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use duelist_core::{ActionId, Examine, Inspect, SeededDice, Value};
use duelist_lang::Diagnostic;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::Serialize;

pub use comparison::{Comparison, Detail, Difference, Undecided};
pub use map::{Cell, Dimension, Map};
pub use mistakes::Mistake;
pub use situation::Situation;
pub(crate) use situation::first_situation;
pub use table::{Bound, Clause, Stretch};

use crate::wilson_interval;
use decision::{Decision, Dependencies};
use paths::{Sum, Walked};
use symbolic::{Deciding, Setup};

/// Where the machine is not run for every way, this many decisions show which senses it reads.
const DECISIONS_FOR_READING: u64 = 1000;

/// Every outcome that a decision can have, the likeliest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// Their probabilities sum to 1.
    pub outcomes: Vec<Outcome>,
    /// The senses, and for a script the timers and numbers, that the decision read, with their values: what the odds depend on.
    pub read: Vec<(String, String)>,
    /// The harmless mistakes that it made on any of its ways.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Mistake>,
}

/// One thing that a decision can come to.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The name that the brain gives it, or else its act, or else the first thing that it orders.
    pub name: String,
    /// From 0 to 1. For an outcome that has a `weight`, it is that of its cell's `at`.
    pub probability: f64,
    /// The probability as a fraction in lowest terms. `None` if it was estimated by sampling, or if
    /// it has a `weight`.
    pub exact: Option<String>,
    /// In a cell of a map whose odds vary, a formula. The probability is this over the sum of the
    /// cell's weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
    /// The 95% interval of an estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ci95: Option<[f64; 2]>,
    /// The moves that it can queue here, if its name does not say.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    /// What else can come of it, such as an attack being held.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

impl Odds {
    /// The outcome with this name, if it can happen.
    pub fn of(&self, name: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.name == name)
    }
}

/// The decisions that have been seen so far, by name. `T` weighs those of one name.
#[derive(Default)]
struct Outcomes<T> {
    named: BTreeMap<String, Named<T>>,
    read: Dependencies,
}

#[derive(Default)]
struct Named<T> {
    weight: T,
    moves: BTreeSet<ActionId>,
    remarks: BTreeSet<String>,
}

/// A probability, its fraction and its interval.
type Likelihood = (f64, Option<String>, Option<[f64; 2]>);

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    /// The exact odds of the next decision.
    ///
    /// # Errors
    /// If the dice can fall in more than ten million ways, though [`Situation::sample`] still works
    /// then, or if the brain breaks a limit.
    pub fn odds(&self) -> Result<Odds, Diagnostic> {
        let found = match Setup::of(self) {
            Some(setup) => self.odds_of_program(setup),
            None => self.odds_after(&Walked::new(0)).map(|(odds, _)| odds),
        };
        let errors = self.mistakes.take();
        Ok(Odds { errors, ..found? })
    }

    /// The real machine is run for each way that matters, unless only the symbolic executor can answer.
    fn odds_of_program(&self, setup: Setup<'_>) -> Result<Odds, Diagnostic> {
        let setups = [setup];
        if self.full {
            let outcomes = symbolic::outcomes(&setups, &self.mistakes).map_err(|_| {
                Diagnostic::new("this turn can go too many ways to list all that it does")
                    .help("`--deep` lists its orders alone")
            })?;
            return Ok(Odds { outcomes, ..Odds::default() });
        }
        let deciding = Deciding::of(&setups, &self.mistakes);
        if deciding.as_ref().is_some_and(|it| it.has_wide_rolls)
            && let Ok(outcomes) = symbolic::outcomes(&setups, &self.mistakes)
        {
            let mut sampler = self.clone();
            sampler.mistakes = Default::default();
            return Ok(Odds { outcomes, ..sampler.sample(DECISIONS_FOR_READING, 0)? });
        }
        let mut narrowed = self.clone();
        narrowed.symbolic = deciding.map(Rc::new);
        Ok(narrowed.odds_after(&Walked::new(0))?.0)
    }

    fn odds_after(&self, walked: &Walked) -> Result<(Odds, Dependencies), Diagnostic> {
        let senses = self.senses();
        let mut seen = Outcomes::<Sum>::default();
        self.each_path(&senses, walked, |decision, path| {
            self.count(&mut seen, decision).add(path)
        })?;
        Ok(self.close(seen, &senses, |sum| {
            let exact: BigRational = sum.total();
            (exact.to_f64().unwrap_or(0.0), Some(exact.to_string()), None)
        }))
    }

    /// Estimates the odds from this many decisions with seeded dice.
    ///
    /// # Errors
    /// If the brain breaks a limit.
    pub fn sample(&self, decisions: u64, seed: u64) -> Result<Odds, Diagnostic> {
        let senses = self.senses();
        let mut seen = Outcomes::<u64>::default();
        let mut dice = SeededDice::new(seed, 0);
        for _ in 0..decisions {
            *self.count(&mut seen, &self.decide(&senses, &mut dice, &Default::default())?) += 1;
        }
        let estimate = |count| {
            (count as f64 / decisions as f64, None, Some(wilson_interval(count, decisions)))
        };
        Ok(Odds { errors: self.mistakes.take(), ..self.close(seen, &senses, estimate).0 })
    }

    /// Takes a decision in, and gives the weight that it belongs to.
    fn count<'p, T: Default>(&self, seen: &'p mut Outcomes<T>, decision: &Decision) -> &'p mut T {
        seen.read.add(&decision.read);
        let named = seen.named.entry(self.name(decision)).or_default();
        if self.lists_moves() {
            named.moves.extend(self.moves(decision));
        }
        named.remarks.extend(decision.remarks.iter().cloned());
        &mut named.weight
    }

    fn close<T>(
        &self,
        Outcomes { named, read }: Outcomes<T>,
        senses: &[Value],
        weigh: impl Fn(T) -> Likelihood,
    ) -> (Odds, Dependencies) {
        let actions = self.schema().actions();
        let outcome = |(name, Named { weight, moves, remarks }): (String, Named<T>)| {
            let (probability, exact, ci95) = weigh(weight);
            let moves = moves.into_iter().map(|id| actions[id.index()].name.clone());
            let moves = moves.filter(|own| *own != name).collect();
            let remarks = Vec::from_iter(remarks);
            Outcome { name, probability, exact, weight: None, ci95, moves, remarks }
        };
        let mut outcomes: Vec<_> = named.into_iter().map(outcome).collect();
        outcomes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        (Odds { outcomes, read: self.show(senses, &read), errors: Vec::new() }, read)
    }
}
