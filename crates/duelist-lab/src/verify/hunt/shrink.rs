//! Takes away the forced rolls that a steered witness can do without.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Brain, Site, Value, World};

use super::{
    super::{Rule, witness::Counterexample},
    SteeredFight, play_steered,
};
use crate::{
    Batch, Matchup,
    input::{Override, Question, Roll},
};

/// The most fights that are spent on one witness.
const BUDGET: u32 = 500;

/// The longest run of rolls that is tried at the start of a fight.
const LONGEST_ENDING: usize = 16;

/// A forced answer, keyed by its site and by how often that site has been asked before. Dropping one
/// answer moves every later one to another frame, but seldom changes this key.
type ForcedAnswer = ((Site, u32), Value);

/// Forces some answers, and notes the site and the number of each that changed a roll.
struct ForcedAnswers<'a, F> {
    answer: F,
    asked: BTreeMap<Site, u32>,
    given: &'a mut Vec<(Roll, ForcedAnswer)>,
}

impl<F: Fn(Roll, u32) -> Option<Value>> Override for ForcedAnswers<'_, F> {
    fn choose(&mut self, rolled: Roll, question: Question<'_>) -> Option<Value> {
        let asked = self.asked.entry(rolled.site).or_default();
        let before = std::mem::replace(asked, *asked + 1);
        let answer = (self.answer)(rolled, before)?;
        (answer != rolled.answer && question.allows(answer)).then(|| {
            self.given.push((rolled, ((rolled.site, before), answer)));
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
    case: Counterexample,
    answers: Vec<ForcedAnswer>,
}

/// A fight of the same seed that breaks the rule with fewer forced rolls, if one can be found.
pub(super) fn shrink<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    rule: &Rule<B::Mind>,
    case: Counterexample,
    batch: &Batch<'_>,
) -> Counterexample {
    let stamp = |roll: &Roll| (roll.frame, roll.question);
    let stamped: BTreeMap<_, _> = case.forced.iter().map(|it| (stamp(it), it.answer)).collect();
    let mut shrinker = Shrinker { matchup, rule, batch, budget: BUDGET, case, answers: Vec::new() };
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

impl<W: World + Sync, B: Brain + Sync> Shrinker<'_, W, B> {
    fn drop_sites(&mut self) {
        let sites: BTreeSet<_> = self.answers.iter().map(|((site, _), _)| *site).collect();
        for site in sites {
            self.try_without(|_, own| own == site);
        }
    }

    /// Tries the last few answers alone, each site's from the first time that it is asked. This
    /// drops the failed tries that came before, which the later answers' numbers depend on.
    fn bring_forward(&mut self) {
        for length in 1..=LONGEST_ENDING {
            let Some(start) = self.answers.len().checked_sub(length) else { return };
            let mut first = BTreeMap::new();
            let early = self.answers[start..].iter().map(|&((site, before), answer)| {
                ((site, before - *first.entry(site).or_insert(before)), answer)
            });
            self.try_fewer(early.collect());
        }
    }

    /// Drops halves, then quarters, and so on down to single rolls. Late ones go first, since their
    /// loss disturbs the least.
    fn drop_runs(&mut self) {
        let mut length = self.answers.len();
        while length > 1 {
            length = length.div_ceil(2);
            for start in (0..self.answers.len()).step_by(length).rev() {
                self.try_without(|at, _| (start..start + length).contains(&at));
            }
        }
    }

    fn try_without(&mut self, is_dropped: impl Fn(usize, Site) -> bool) {
        let kept = self
            .answers
            .iter()
            .enumerate()
            .filter(|(at, forced_answer)| !is_dropped(*at, forced_answer.0.0));
        self.try_fewer(kept.map(|(_, forced_answer)| *forced_answer).collect());
    }

    fn try_fewer(&mut self, kept: BTreeMap<(Site, u32), Value>) {
        if kept.len() < self.case.forced.len() && self.budget > 0 && !self.batch.is_interrupted() {
            self.budget -= 1;
            self.attempt(|rolled, before| kept.get(&(rolled.site, before)).copied());
        }
    }

    /// Plays the fight with these answers, and keeps it if the rule still breaks.
    fn attempt(&mut self, answer: impl Fn(Roll, u32) -> Option<Value>) {
        let rules = std::slice::from_ref(self.rule);
        let fight = self.case.fight;
        let mut given = Vec::new();
        let overrides = ForcedAnswers { answer, asked: BTreeMap::new(), given: &mut given };
        let played = play_steered(self.matchup, rules, self.batch.seed_of(fight), overrides);
        if played.as_ref().is_err_and(|error| error.fault.is_of_world()) {
            self.budget = 0;
        }
        if let Ok(SteeredFight { history, forced, .. }) = played
            && let Some(violation) = history.ruling(rules, 0).violation
        {
            let broken = violation.frame();
            let in_time = given.into_iter().filter(|(roll, _)| roll.frame <= broken);
            self.answers = in_time.map(|(_, forced_answer)| forced_answer).collect();
            self.case = Counterexample { fight, violation, forced };
        }
    }
}
