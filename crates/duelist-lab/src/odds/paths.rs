//! Dice that fall in every possible way, one after another.

use std::collections::BTreeMap;

use duelist_core::{CERTAIN, Dice, SeededDice, Site, Value};
use num_bigint::BigInt;
use num_rational::{BigRational, Ratio};

/// The most ways that are walked for one answer.
pub(super) const MAX_PATHS: u64 = 10_000_000;

/// How many have been walked so far.
pub(super) type Walked = std::cell::Cell<u64>;

/// One question on the path that is being walked.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    taken: u64,
    options: u64,
    odds: Ratio<u64>,
}

/// Walks the tree of answers depth first. Run the brain, then [`Paths::advance`], until that is false.
pub(super) struct Paths<F> {
    forks: Vec<Fork>,
    depth: usize,
    /// Whether a question is worth branching on. One that is not gets its first possible answer.
    matters: F,
    /// Draws the way at each new fork, for one path that is taken at random.
    lot: Option<SeededDice>,
}

impl<F: FnMut(Site) -> bool> Paths<F> {
    pub(super) fn new(matters: F) -> Paths<F> {
        Paths { forks: Vec::new(), depth: 0, matters, lot: None }
    }

    /// Dice for the paths that begin with `forks`.
    pub(super) fn after(forks: &[Fork], matters: F) -> Paths<F> {
        let forks = forks.iter().map(|fork| Fork { options: fork.taken + 1, ..*fork }).collect();
        Paths { forks, ..Paths::new(matters) }
    }

    /// Dice for one path, on which every way at a fork is as likely as another.
    pub(super) fn at_random(matters: F, seed: u64) -> Paths<F> {
        Paths { lot: Some(SeededDice::new(seed, 0)), ..Paths::new(matters) }
    }

    /// How many paths there are if all fork as this one did. Over random paths, its mean is the true
    /// count (Knuth, 1975).
    pub(super) fn estimate(&self) -> f64 {
        self.forks.iter().map(|fork| fork.options as f64).product()
    }

    /// The path that has just been walked.
    pub(super) fn forks(&self) -> &[Fork] {
        &self.forks
    }

    /// The fewest paths that can still be left after this one.
    pub(super) fn ahead(&self) -> u64 {
        self.forks.iter().map(|fork| fork.options - fork.taken - 1).sum()
    }

    pub(super) fn advance(&mut self) -> bool {
        self.depth = 0;
        while self.forks.pop_if(|fork| fork.taken + 1 == fork.options).is_some() {}
        self.forks.last_mut().map(|fork| fork.taken += 1).is_some()
    }

    /// Which of `options` to take. `odds` gives the share of each.
    fn choose(&mut self, site: Site, options: u64, odds: impl FnOnce(u64) -> (u64, u64)) -> u64 {
        if options <= 1 || !(self.matters)(site) {
            return 0;
        }
        if self.depth == self.forks.len() {
            let last = Value::try_from(options - 1).unwrap_or(Value::MAX);
            let taken = self.lot.as_mut().map_or(0, |lot| lot.range(site, 0, last) as u64);
            self.forks.push(Fork { taken, options, odds: Ratio::ZERO });
        }
        let fork = &mut self.forks[self.depth];
        let (part, whole) = odds(fork.taken);
        fork.odds = Ratio::new_raw(part, whole);
        self.depth += 1;
        fork.taken
    }
}

impl<F: FnMut(Site) -> bool> Dice for Paths<F> {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        let odds = odds.clamp(0, CERTAIN);
        self.pick(site, &[CERTAIN - odds, odds]) == Some(1)
    }

    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize> {
        let live = || (0..weights.len()).filter(|&arm| weights[arm] > 0);
        let weight = |arm: usize| weights[arm] as u64;
        let share = |nth| (live().nth(nth as usize).map_or(0, weight), live().map(weight).sum());
        let nth = self.choose(site, live().count() as u64, share);
        live().nth(nth as usize)
    }

    fn range(&mut self, site: Site, low: Value, high: Value) -> Value {
        let count = u64::from(high.max(low).abs_diff(low)) + 1;
        low.wrapping_add(self.choose(site, count, |_| (1, count)) as Value)
    }

    fn enumerates(&self) -> bool {
        true
    }
}

/// The exact sum of the probabilities of some paths.
///
/// Paths of one shape share a denominator, so fractions are reduced only once, at the end.
#[derive(Default)]
pub(super) struct Sum(BTreeMap<BigInt, BigInt>);

impl Sum {
    pub(super) fn add(&mut self, path: &[Fork]) {
        let product = |part: fn(&Ratio<u64>) -> &u64| {
            path.iter().fold(BigInt::from(1), |product, fork| product * part(&fork.odds))
        };
        *self.0.entry(product(Ratio::denom)).or_default() += product(Ratio::numer);
    }

    pub(super) fn total(self) -> BigRational {
        self.0.into_iter().map(|(whole, part)| BigRational::new(part, whole)).sum()
    }
}
