//! Takes away the forced rolls that a steered witness can do without.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Brain, Site, Value, World};

use super::{
    super::{Rule, witness::Case},
    SteeredFight,
};
use crate::{
    Batch, Matchup,
    input::{Hand, Question, Roll},
};

/// The most fights that are spent on one witness.
const BUDGET: u32 = 500;

/// The longest run of rolls that is tried at the start of a fight.
const LONGEST_ENDING: usize = 16;

/// A forced answer, for a site and the number of times that it has been asked before. Dropping one
/// answer moves every later one to another frame, but mostly leaves it under this name.
type Wish = ((Site, u32), Value);

/// Gives the answers that are wished for, and notes them under the names that they have now.
struct Wishing<'a, F> {
    answer: F,
    asked: BTreeMap<Site, u32>,
    granted: &'a mut Vec<(Roll, Wish)>,
}

impl<F: Fn(Roll, u32) -> Option<Value>> Hand for Wishing<'_, F> {
    fn tip(&mut self, rolled: Roll, question: Question<'_>) -> Option<Value> {
        let asked = self.asked.entry(rolled.site).or_default();
        let before = std::mem::replace(asked, *asked + 1);
        let answer = (self.answer)(rolled, before)?;
        (answer != rolled.answer && question.allows(answer)).then(|| {
            self.granted.push((rolled, ((rolled.site, before), answer)));
            answer
        })
    }
}

struct Shrinker<'a, W, B: Brain> {
    matchup: &'a Matchup<W, B>,
    rule: &'a Rule<B::Mind>,
    batch: &'a Batch<'a>,
    budget: u32,
    /// The best so far, and those of its forced answers that come before the rule has broken.
    case: Case,
    wishes: Vec<Wish>,
}

impl<W: World + Sync, B: Brain + Sync> Matchup<W, B> {
    /// A fight of the same seed that breaks the rule with fewer forced rolls, if one can be found.
    pub(super) fn shrink(&self, rule: &Rule<B::Mind>, case: Case, batch: &Batch<'_>) -> Case {
        let stamp = |roll: &Roll| (roll.frame, roll.question);
        let stamped: BTreeMap<_, _> = case.forced.iter().map(|it| (stamp(it), it.answer)).collect();
        let mut shrinker =
            Shrinker { matchup: self, rule, batch, budget: BUDGET, case, wishes: Vec::new() };
        shrinker.attempt(|rolled, _| stamped.get(&stamp(&rolled)).copied());
        loop {
            let before = shrinker.case.forced.len();
            shrinker.try_without(|_, _| false);
            shrinker.drop_sites();
            shrinker.bring_forward();
            shrinker.drop_runs();
            if shrinker.case.forced.len() >= before {
                return shrinker.case;
            }
        }
    }
}

impl<W: World + Sync, B: Brain + Sync> Shrinker<'_, W, B> {
    fn drop_sites(&mut self) {
        let sites: BTreeSet<_> = self.wishes.iter().map(|((site, _), _)| *site).collect();
        for site in sites {
            self.try_without(|_, own| own == site);
        }
    }

    /// Tries the last few answers alone, each site's from the first time that it is asked. This
    /// drops the failed tries that came before, which the later answers' numbers depend on.
    fn bring_forward(&mut self) {
        for length in 1..=LONGEST_ENDING {
            let Some(start) = self.wishes.len().checked_sub(length) else { return };
            let mut first = BTreeMap::new();
            let early = self.wishes[start..].iter().map(|&((site, before), answer)| {
                ((site, before - *first.entry(site).or_insert(before)), answer)
            });
            self.try_fewer(early.collect());
        }
    }

    /// Drops halves, then quarters, and so on down to single rolls. Late ones go first, since their
    /// loss disturbs the least.
    fn drop_runs(&mut self) {
        let mut length = self.wishes.len();
        while length > 1 {
            length = length.div_ceil(2);
            for start in (0..self.wishes.len()).step_by(length).rev() {
                self.try_without(|at, _| (start..start + length).contains(&at));
            }
        }
    }

    fn try_without(&mut self, is_dropped: impl Fn(usize, Site) -> bool) {
        let kept = self.wishes.iter().enumerate().filter(|(at, wish)| !is_dropped(*at, wish.0.0));
        self.try_fewer(kept.map(|(_, wish)| *wish).collect());
    }

    fn try_fewer(&mut self, kept: BTreeMap<(Site, u32), Value>) {
        if kept.len() < self.case.forced.len() && self.budget > 0 && !self.batch.is_interrupted() {
            self.budget -= 1;
            self.attempt(|rolled, before| kept.get(&(rolled.site, before)).copied());
        }
    }

    /// Plays the fight with these answers, and keeps it if the rule still breaks.
    fn attempt(&mut self, answer: impl Fn(Roll, u32) -> Option<Value>) {
        let (rules, fight) = (std::slice::from_ref(self.rule), self.case.fight);
        let mut granted = Vec::new();
        let hand = Wishing { answer, asked: BTreeMap::new(), granted: &mut granted };
        let played = self.matchup.steer(rules, self.batch.seed_of(fight), hand);
        if played.as_ref().is_err_and(|error| error.fault.is_of_world()) {
            self.budget = 0;
        }
        if let Ok(SteeredFight { conduct, forced, .. }) = played
            && let Some(offence) = conduct.ruling(rules, 0).offence
        {
            let broken = offence.frame();
            let in_time = granted.into_iter().filter(|(roll, _)| roll.frame <= broken);
            self.wishes = in_time.map(|(_, wish)| wish).collect();
            self.case = Case { fight, offence, forced };
        }
    }
}
