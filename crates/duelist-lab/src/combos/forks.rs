//! Dice that repeat some answers, and then note each answer that they have not given.

use duelist_core::{CERTAIN, Dice, Site, Value};

use crate::probability::Fraction;

/// A question with more answers than this would use up any budget.
const MAX_OPTIONS: u64 = 1_000_000;

/// The answers to the first questions of one way through a combo.
#[derive(Clone, Default)]
pub(super) struct Answers {
    given: Vec<u64>,
    /// The other answers to the questions before this one are being tried elsewhere.
    first_open: usize,
}

/// Gives the first possible answer to each question that is past its [`Answers`].
pub(super) struct Forks {
    answers: Answers,
    asked: usize,
    /// The odds of the answers since the last [`Forks::take`], if there have been any.
    odds: Option<Fraction>,
    /// The questions among those whose next answer is still to be tried.
    untried: Vec<usize>,
    /// One of them had too many answers to try.
    is_too_wide: bool,
}

/// The questions of one frame.
pub(super) struct Fall {
    /// `None` if nothing was left to chance.
    pub odds: Option<Fraction>,
    /// The ways that part from this one here.
    pub others: Vec<Answers>,
    pub is_too_wide: bool,
}

impl Forks {
    pub(super) fn new(answers: Answers) -> Forks {
        Forks { answers, asked: 0, odds: None, untried: Vec::new(), is_too_wide: false }
    }

    /// Which of `options` to take. `share` gives the odds of each.
    pub(super) fn choose(&mut self, options: u64, share: impl FnOnce(u64) -> Fraction) -> u64 {
        if options <= 1 {
            return 0;
        }
        if self.asked == self.answers.given.len() {
            self.answers.given.push(0);
        }
        let taken = self.answers.given[self.asked];
        if options > MAX_OPTIONS {
            self.is_too_wide = true;
        } else if self.asked >= self.answers.first_open && taken + 1 < options {
            self.untried.push(self.asked);
        }
        *self.odds.get_or_insert(Fraction::ONE) *= &share(taken);
        self.asked += 1;
        taken
    }

    /// What has been asked since the last call.
    pub(super) fn take(&mut self) -> Fall {
        let others = self.untried.drain(..).map(|question| {
            let mut given = self.answers.given[..=question].to_vec();
            given[question] += 1;
            Answers { given, first_open: question }
        });
        Fall {
            others: others.collect(),
            odds: self.odds.take(),
            is_too_wide: std::mem::take(&mut self.is_too_wide),
        }
    }

    /// The answers that lead here again.
    pub(super) fn so_far(&self) -> Answers {
        Answers { given: self.answers.given[..self.asked].to_vec(), first_open: self.asked }
    }
}

impl Dice for Forks {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        let odds = odds.clamp(0, CERTAIN);
        self.pick(site, &[CERTAIN - odds, odds]) == Some(1)
    }

    fn pick(&mut self, _: Site, weights: &[Value]) -> Option<usize> {
        let live: Vec<_> = (0..weights.len()).filter(|&arm| weights[arm] > 0).collect();
        let total = live.iter().map(|&arm| i64::from(weights[arm])).sum();
        let share = |nth: u64| Fraction::new(weights[live[nth as usize]].into(), total);
        let nth = self.choose(live.len() as u64, share);
        live.get(nth as usize).copied()
    }

    fn range(&mut self, _: Site, low: Value, high: Value) -> Value {
        let count = u64::from(high.max(low).abs_diff(low)) + 1;
        let nth = self.choose(count, |_| Fraction::new(1, count as i64));
        low.wrapping_add(nth as Value)
    }

    fn enumerates(&self) -> bool {
        true
    }
}
