//! Keeps a lifetime that was rolled open until its goal is ordered, so that the rolls of several
//! goals do not multiply the cases of a turn.

use std::{collections::BTreeMap, rc::Rc};

use duelist_core::Value;
use duelist_lang::symbolic::{Case, Facts, Op, Term, each_case};
use rustc_hash::FxHashMap;

use crate::{
    combos::{body::Countdown, forks::Forks},
    probability::{Fraction, Probabilities},
};

/// A lifetime that takes more cases than this to work out is settled with the rest of the turn.
const MAX_CASES: u64 = 10_000;

/// What a lifetime can be, with the odds of each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lifetime(Rc<[(Countdown, Fraction)]>);

impl Lifetime {
    fn between(least: Value, most: Value) -> Lifetime {
        Lifetime(Rc::new([(Countdown::between(least, most), Fraction::ONE)]))
    }

    pub(super) fn draw(&self, forks: &mut Forks) -> Countdown {
        let nth = forks.choose(self.0.len() as u64, |nth| self.0[nth as usize].1.clone());
        self.0[nth as usize].0
    }
}

/// Reads the lifetimes of one turn.
#[derive(Default)]
pub(super) struct Lifetimes {
    calculations: FxHashMap<Term, Option<Lifetime>>,
}

impl Lifetimes {
    /// `lives` are those of the turn's goals, with their conditions decided.
    pub(super) fn read(
        &mut self,
        case: &mut Case<'_>,
        lives: &[Option<Term>],
    ) -> Vec<Option<Lifetime>> {
        // A life that is settled shares no die with one that stays open, so the order does not matter.
        let lifetime = |life: &Option<Term>| {
            let life = (*life)?;
            let open = self.open(case, life, lives);
            Some(open.unwrap_or_else(|| {
                let frames = case.value(life);
                Lifetime::between(frames, frames)
            }))
        };
        lives.iter().map(lifetime).collect()
    }

    /// `None` if anything else in the case depends on its dice.
    fn open(
        &mut self,
        case: &mut Case<'_>,
        life: Term,
        lives: &[Option<Term>],
    ) -> Option<Lifetime> {
        let is_roll = matches!(case.terms.op(life), Op::Roll(_));
        let dice = case.terms.free_terms(life);
        // What is known of a plain roll itself only leaves it fewer faces.
        let subjects = case.facts.iter().map(|(subject, _)| subject);
        let subjects = subjects.filter(|&subject| !(is_roll && subject == life));
        let users = subjects.chain(lives.iter().flatten().copied());
        let sharing =
            users.filter(|&it| case.terms.free_terms(it).iter().any(|die| dice.contains(die)));
        if sharing.count() != 1 {
            return None;
        }
        match (is_roll, case.facts.of(case.terms, life).runs()) {
            (true, &[(least, most)]) => Some(Lifetime::between(least, most)),
            (true, _) => None,
            (false, _) => {
                self.calculations.entry(life).or_insert_with(|| spread(case, life)).clone()
            }
        }
    }
}

/// The odds of each value of a calculation on dice that nothing is known of.
fn spread(case: &mut Case<'_>, life: Term) -> Option<Lifetime> {
    let mut probabilities = Probabilities::default();
    let mut odds = BTreeMap::<Value, Fraction>::new();
    let mut is_counted = true;
    let split = each_case(case.terms, &mut Facts::default(), &mut { MAX_CASES }, |own| {
        let frames = own.value(life);
        match probabilities.of_case(own.terms, own.facts) {
            Ok(share) => *odds.entry(frames).or_default() += &share.constant,
            Err(_) => is_counted = false,
        }
    });
    odds.retain(|_, share| *share != Fraction::ZERO);
    let odds = odds.into_iter().map(|(frames, share)| (Countdown::between(frames, frames), share));
    (split.is_ok() && is_counted).then(|| Lifetime(odds.collect()))
}
