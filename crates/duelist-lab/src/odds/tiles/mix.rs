//! The odds of a tile, which may still depend on cooldowns and on weights that vary.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Cooldown, Weight};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::weights::{self, Clocks, IsCooling};
use crate::odds::Outcome;

/// For an arm and an outcome, the probability of coming to the draw, times that of the outcome once
/// the arm has been drawn.
type Shares = BTreeMap<(usize, String), BigRational>;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mix {
    /// The probabilities that are the same all over the tile.
    fixed: BTreeMap<String, BigRational>,
    /// The other draws, by their weights.
    draws: BTreeMap<Vec<Weight>, Shares>,
}

/// An error's name without its line, which an edit elsewhere can move.
pub(super) fn without_line(name: &str) -> String {
    let placed = name.split_once(", line ").filter(|_| name.starts_with("error"));
    match placed.and_then(|(before, rest)| Some((before, rest.split_once(": ")?.1))) {
        Some((before, message)) => format!("{before}, {message}"),
        None => name.into(),
    }
}

impl Mix {
    pub(super) fn add(&mut self, name: String, probability: BigRational) {
        if let Some(known) = self.fixed.get_mut(&name) {
            *known += probability;
        } else if !probability.is_zero() {
            self.fixed.insert(name, probability);
        }
    }

    pub(super) fn add_draw(&mut self, weights: Vec<Weight>, shares: Shares) {
        let fixed = weights.iter().map(|weight| match weight {
            Weight::Fixed(weight) => Some(i64::from(*weight)),
            _ => None,
        });
        if let Some(fixed) = fixed.collect::<Option<Vec<_>>>() {
            let sum: i64 = fixed.iter().sum();
            for ((arm, name), share) in shares {
                let part = BigRational::new(fixed[arm].into(), sum.max(1).into());
                self.add(name, if share.is_one() { part } else { share * part });
            }
            return;
        }
        let live = shares.into_iter().filter(|((arm, _), _)| weights[*arm] != Weight::Fixed(0));
        let live: Vec<_> = live.collect();
        let known = self.draws.entry(weights).or_default();
        for (outcome, share) in live {
            *known.entry(outcome).or_default() += share;
        }
    }

    /// Without the cooldowns that `is_cooling` settles.
    pub(super) fn settled(&self, is_cooling: IsCooling<'_>) -> Mix {
        let mut mix = Mix { fixed: self.fixed.clone(), draws: BTreeMap::new() };
        for (weights, shares) in &self.draws {
            mix.add_draw(weights::settled(weights, is_cooling), shares.clone());
        }
        mix
    }

    /// In one situation.
    pub(super) fn at(&self, clocks: Clocks<'_>) -> Mix {
        let mut mix = Mix { fixed: self.fixed.clone(), draws: BTreeMap::new() };
        for (weights, shares) in &self.draws {
            for (weights, odds) in weights::cases(weights, clocks) {
                let mut shares = shares.clone();
                if !odds.is_one() {
                    shares.values_mut().for_each(|share| *share *= &odds);
                }
                mix.add_draw(weights, shares);
            }
        }
        mix
    }

    pub(super) fn cooldowns(&self) -> BTreeSet<Cooldown> {
        let mut found = BTreeSet::new();
        self.draws.keys().flatten().for_each(|weight| weights::add_cooldowns(weight, &mut found));
        found
    }

    pub(super) fn varies(&self) -> bool {
        self.draws.keys().flatten().any(weights::varies)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        let drawn = self.draws.values().flat_map(|shares| shares.keys().map(|(_, name)| name));
        self.fixed.keys().chain(drawn)
    }

    /// With each outcome renamed, and without those that get no name.
    pub(super) fn renamed(&self, rename: impl Fn(&str) -> Option<String>) -> Mix {
        let mut mix = Mix::default();
        for (name, probability) in &self.fixed {
            if let Some(name) = rename(name) {
                mix.add(name, probability.clone());
            }
        }
        for (weights, shares) in &self.draws {
            for ((arm, name), share) in shares {
                if let Some(name) = rename(name) {
                    mix.add_draw(weights.clone(), Shares::from([((*arm, name), share.clone())]));
                }
            }
        }
        mix
    }

    /// Whether the two are the same but for the lines of their errors. Formulas are the same only if
    /// they are written alike.
    pub(super) fn is_like(&self, other: &Mix) -> bool {
        let unplaced = |mix: &Mix| mix.renamed(|name| Some(without_line(name)));
        let has_errors = || self.names().any(|name| name.starts_with("error"));
        self == other || has_errors() && unplaced(self) == unplaced(other)
    }

    /// Likeliest first. The probabilities of formulas are those at these `clocks`.
    pub(super) fn outcomes(&self, clocks: Clocks<'_>) -> Vec<Outcome> {
        let number = |exact: &BigRational| exact.to_f64().unwrap_or(0.0);
        let mut outcomes = Vec::new();
        if self.draws.is_empty() {
            outcomes.extend(self.fixed.iter().map(|(name, exact)| Outcome {
                name: name.clone(),
                probability: number(exact),
                exact: Some(exact.to_string()),
                ..Outcome::default()
            }));
        } else {
            let here = self.at(clocks).fixed;
            outcomes.extend(self.formulas().into_iter().map(|(name, terms)| Outcome {
                probability: here.get(name).map_or(0.0, number),
                name: name.clone(),
                weight: Some(terms.join(" + ")),
                ..Outcome::default()
            }));
        }
        outcomes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        outcomes
    }

    /// The terms that each outcome's weight is the sum of.
    fn formulas(&self) -> BTreeMap<&String, Vec<String>> {
        let mut formulas = BTreeMap::<_, Vec<_>>::new();
        for (name, probability) in &self.fixed {
            formulas.entry(name).or_default().push(probability.to_string());
        }
        let is_alone = self.fixed.is_empty() && self.draws.len() == 1;
        for (weights, shares) in &self.draws {
            let live = (0..weights.len()).filter(|&arm| weights[arm] != Weight::Fixed(0));
            let sum = || live.clone().map(|arm| weights::operand(weights, arm)).collect::<Vec<_>>();
            let divisor =
                if is_alone { String::new() } else { format!(" / ({})", sum().join(" + ")) };
            for ((arm, name), share) in shares {
                let is_only_term = shares.keys().filter(|(_, own)| own == name).count() == 1;
                formulas.entry(name).or_default().push(match share.is_one() {
                    true if is_alone && is_only_term => weights::formula(weights, *arm),
                    true => format!("{}{divisor}", weights::operand(weights, *arm)),
                    false => format!("{share} * {}{divisor}", weights::operand(weights, *arm)),
                });
            }
        }
        formulas
    }
}
