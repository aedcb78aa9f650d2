//! Joins the cases of a step that have the same change.

use std::collections::BTreeMap;

use duelist_core::Value;
use duelist_lang::symbolic::WordKind;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    Change, Example, Outcome,
    suspects::{Conditions, Narrowed, Subject},
};
use crate::verify::prove::{
    model::{Details, Model},
    zone::{Readings, UNBOUNDED},
};

/// The most cases of one change that are kept for their suspects.
const MAX_EXAMPLES: usize = 48;

/// The situations in which each of some subjects has one of some values.
type Region = BTreeMap<Subject, Narrowed>;

#[derive(Default)]
pub(super) struct Gathered(IndexMap<Change, Cases, FxBuildHasher>);

#[derive(Default)]
struct Cases {
    /// Regions of the kept timers alone. Together they cover every case.
    guards: Vec<Region>,
    examples: Vec<(Conditions, Example)>,
}

impl Gathered {
    pub(super) fn add(
        &mut self,
        change: Change,
        mut conditions: Conditions,
        example: impl FnOnce() -> Example,
    ) {
        let cases = self.0.entry(change).or_default();
        let mut guard = conditions.narrowed.clone();
        guard.retain(|subject, _| matches!(subject, Subject::Timer(_)));
        while let Some((position, both)) = find_union(cases.guards.iter(), &guard, true) {
            cases.guards.swap_remove(position);
            guard = both;
        }
        cases.guards.push(guard);

        let mut earlier = None;
        loop {
            let regions = cases.examples.iter().map(|(known, _)| &known.narrowed);
            let Some((position, both)) = find_union(regions, &conditions.narrowed, false) else {
                break;
            };
            let (known, example) = cases.examples.swap_remove(position);
            conditions.narrowed = both;
            if known.tied.len() <= conditions.tied.len() {
                conditions.tied = known.tied;
                earlier = Some(example);
            }
        }
        if cases.examples.len() < MAX_EXAMPLES {
            cases.examples.push((conditions, earlier.unwrap_or_else(example)));
        }
    }

    pub(super) fn into_outcomes(self, model: &Model<'_>) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for (change, cases) in self.0 {
            for guard in &cases.guards {
                let simplest = cases.examples.iter().min_by_key(|(conditions, _)| {
                    (!overlap(&conditions.narrowed, guard), suspects(conditions).len())
                });
                let (conditions, example) = simplest.expect("every change has an example");
                let timers = guard.iter().filter_map(|(subject, narrowed)| match *subject {
                    Subject::Timer(word) => Some((word, readings(model, word, narrowed))),
                    Subject::Suspect(_) => None,
                });
                outcomes.push(Outcome {
                    change: change.clone(),
                    guard: timers.collect(),
                    suspects: cases.suspects_within(conditions, guard),
                    example: cases.with_other_rolls(example, guard),
                });
            }
        }
        // A counterexample then begins its moves with enough stamina, wherever it can.
        outcomes.sort_by_key(|outcome| !outcome.change.can_pay);
        outcomes
    }
}

impl Cases {
    /// The suspects of one case. If that leaves out some of the times that a guard allows, it has
    /// those of the cases for the other times too.
    fn suspects_within(&self, chosen: &Conditions, guard: &Region) -> Details {
        let mut times = chosen.narrowed.clone();
        times.retain(|subject, _| matches!(subject, Subject::Timer(_)));
        if includes(&times, guard) {
            return suspects(chosen);
        }
        let cases = self.examples.iter().filter(|(own, _)| overlap(&own.narrowed, guard));
        cases.flat_map(|(own, _)| suspects(own)).collect()
    }

    /// Adds the rolls of the other cases that a guard allows, since a fight may come by any of them.
    fn with_other_rolls(&self, example: &Example, guard: &Region) -> Example {
        let mut example = example.clone();
        let others = self.examples.iter().filter(|(own, _)| overlap(&own.narrowed, guard));
        for roll in others.flat_map(|(_, other)| &other.rolls) {
            if example.rolls.iter().all(|known| known.0 != roll.0) {
                example.rolls.push(roll.clone());
            }
        }
        example
    }
}

fn suspects(conditions: &Conditions) -> Details {
    let narrowed = conditions.narrowed.keys().filter_map(|subject| match *subject {
        Subject::Suspect(detail) => Some(detail),
        Subject::Timer(_) => None,
    });
    narrowed.chain(conditions.tied.iter().copied()).collect()
}

/// The first of `known` that makes one region together with `new`, and that region.
fn find_union<'a>(
    known: impl Iterator<Item = &'a Region>,
    new: &Region,
    joins_times: bool,
) -> Option<(usize, Region)> {
    known
        .enumerate()
        .find_map(|(position, known)| Some((position, union(known, new, joins_times)?)))
}

/// Two regions make one if either lies in the other, or if they differ in just one subject. Times
/// are joined only with `joins_times`, and only if no gap lies between them.
fn union(first: &Region, second: &Region, joins_times: bool) -> Option<Region> {
    if includes(first, second) {
        return Some(first.clone());
    }
    if includes(second, first) {
        return Some(second.clone());
    }
    if !first.keys().eq(second.keys()) {
        return None;
    }
    let mut differing = first.iter().filter(|(subject, own)| second[subject] != **own);
    let (subject, own) = differing.next().filter(|_| differing.next().is_none())?;
    let values = own.values.or(&second[subject].values);
    if matches!(subject, Subject::Timer(_)) && !(joins_times && values.runs().len() == 1) {
        return None;
    }
    let mut both = first.clone();
    both.remove(subject);
    if values != own.out_of {
        both.insert(*subject, Narrowed { values, out_of: own.out_of.clone() });
    }
    Some(both)
}

fn includes(outer: &Region, inner: &Region) -> bool {
    outer
        .iter()
        .all(|(subject, own)| inner.get(subject).is_some_and(|it| it.values.is_within(&own.values)))
}

fn overlap(first: &Region, second: &Region) -> bool {
    first
        .iter()
        .all(|(subject, own)| second.get(subject).is_none_or(|it| it.values.meets(&own.values)))
}

/// The readings of a timer's clock at which the timer has one of these values.
fn readings(model: &Model<'_>, word: usize, narrowed: &Narrowed) -> Vec<Readings> {
    let is_countdown = model.fighter.words[word].kind == WordKind::Countdown;
    let (least, _) = narrowed.out_of.ends().unwrap_or_default();
    let runs = narrowed.values.runs().iter().map(|&(low, high)| {
        // A countdown stays at 0, and a stopwatch at the largest value, while their clocks run on.
        let is_open_below = low == least || is_countdown && low <= 0;
        let low = if is_open_below { -UNBOUNDED } else { low.into() };
        let high = if high == Value::MAX { UNBOUNDED } else { high.into() };
        if is_countdown { Readings { low: -high, high: -low } } else { Readings { low, high } }
    });
    runs.collect()
}
