//! Lists the ways that a turn can go, and cuts the situations into cells.

use duelist_lang::symbolic::{Facts, Term, TooManyCases, ValueSet, WORK_OF_A_CASE, each_case};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{
    observe::{Aspect, Observer, Outcomes},
    space::Space,
    turn::Run,
};
use crate::probability::{Fraction, Product};

/// A term that depends on no dice, and the values that it has.
pub(super) type Condition = (Term, ValueSet);

/// Some situations, some falls of the dice, and what the turn comes to then.
pub(super) struct Way {
    /// Which brain it is of.
    pub side: usize,
    /// By their numbers, in the order in which they were asked.
    conditions: SmallVec<[u32; 12]>,
    pub probability: Product,
    /// By its number.
    pub outcome: usize,
}

/// The ways of one or two brains.
#[derive(Default)]
pub(super) struct Ways {
    ways: Vec<Way>,
    conditions: IndexSet<Condition, FxBuildHasher>,
}

/// Some situations, and how a row of a table describes them.
#[derive(Clone, Default)]
pub(super) struct Region {
    pub facts: Facts,
    /// The terms that it has been split on. What `facts` say of any other follows from these.
    pub shown: Vec<Term>,
}

impl Ways {
    /// The ways within `start` on which `only_where` holds.
    pub(super) fn of(
        space: &mut Space<'_>,
        runs: &[Run],
        aspect: &Aspect,
        start: &Region,
        only_where: Term,
        outcomes: &mut Outcomes,
    ) -> Result<Ways, TooManyCases> {
        let mut found = Ways::default();
        let Space { terms, probabilities, sides, budget, charged, .. } = space;
        for (side, run) in runs.iter().enumerate() {
            if !run.turn.is_complete {
                return Err(TooManyCases);
            }
            let observer = Observer { side, setup: sides[side].setup, run, aspect };
            let mut counted = Ok(());
            let mut ways_left = *budget / WORK_OF_A_CASE;
            let listed = each_case(terms, &mut start.facts.clone(), &mut ways_left, |case| {
                if counted.is_ok() && case.holds(only_where) {
                    let outcome = observer.observe(case, outcomes);
                    counted = probabilities.of_case(case.terms, case.facts).map(|probability| {
                        let conditions = case.facts.iter().filter(|it| !case.terms.has_dice(it.0));
                        found.add(side, conditions, probability, outcome);
                    });
                }
            });
            *budget = ways_left * WORK_OF_A_CASE;
            *charged = terms.work();
            listed.and(counted)?;
        }
        if terms.has_overflowed() { Err(TooManyCases) } else { Ok(found) }
    }

    pub(super) fn count(&self) -> usize {
        self.ways.len()
    }

    fn add<'a>(
        &mut self,
        side: usize,
        conditions: impl Iterator<Item = (Term, &'a ValueSet)>,
        probability: Product,
        outcome: usize,
    ) {
        if probability.constant != Fraction::ZERO {
            let number = |(subject, values): (Term, &ValueSet)| {
                self.conditions.insert_full((subject, values.clone())).0 as u32
            };
            let conditions = conditions.map(number).collect();
            self.ways.push(Way { side, conditions, probability, outcome });
        }
    }

    /// Splits `region` until each way applies to all of a part or to none of it, and calls `visit`
    /// with each part that has ways.
    pub(super) fn each_cell(
        &self,
        space: &mut Space<'_>,
        region: &mut Region,
        visit: &mut Visit<'_>,
    ) -> Result<(), TooManyCases> {
        let truths = vec![(0, None); self.conditions.len()];
        let mut cutter = Cutter { ways: self, truths, stamp: 0 };
        cutter.cut(space, region, &self.ways.iter().collect::<Vec<_>>(), visit)
    }
}

pub(super) type Visit<'v> =
    dyn FnMut(&mut Space<'_>, &mut Region, &[&Way]) -> Result<(), TooManyCases> + 'v;

struct Cutter<'w> {
    ways: &'w Ways,
    /// Whether each condition holds in the region that had this stamp.
    truths: Vec<(u64, Option<bool>)>,
    stamp: u64,
}

impl Cutter<'_> {
    fn cut(
        &mut self,
        space: &mut Space<'_>,
        region: &mut Region,
        ways: &[&Way],
        visit: &mut Visit<'_>,
    ) -> Result<(), TooManyCases> {
        space.spend(ways.len() as u64 + 10)?;
        self.stamp += 1;
        let mut kept = Vec::with_capacity(ways.len());
        let mut first_open = None;
        for &way in ways {
            let mut open = None;
            let applies = way.conditions.iter().all(|&condition| {
                let truth = self.truth(space, region, condition);
                open = open.or(truth.is_none().then_some(condition));
                truth != Some(false)
            });
            if applies {
                kept.push(way);
                first_open = first_open.or(open);
            }
        }
        match first_open {
            None if kept.is_empty() => Ok(()),
            None => visit(space, region, &kept),
            Some(condition) => {
                let condition = &self.ways.conditions[condition as usize];
                region.split(space, condition, |space, part| self.cut(space, part, &kept, visit))
            }
        }
    }

    fn truth(&mut self, space: &Space<'_>, region: &Region, condition: u32) -> Option<bool> {
        let known = &mut self.truths[condition as usize];
        if known.0 != self.stamp {
            *known = (self.stamp, region.truth(space, &self.ways.conditions[condition as usize]));
        }
        known.1
    }
}

impl Region {
    /// Whether a condition holds here, if a quick look shows that.
    pub(super) fn truth(&self, space: &Space<'_>, (subject, wanted): &Condition) -> Option<bool> {
        let values = self.facts.values(&space.terms, *subject);
        if values.meets(wanted) { values.is_within(wanted).then_some(true) } else { Some(false) }
    }

    /// Calls `visit` with the part in which a condition holds, and then with the rest. A part with
    /// no situation in it is left out.
    pub(super) fn split(
        &mut self,
        space: &mut Space<'_>,
        (subject, values): &Condition,
        mut visit: impl FnMut(&mut Space<'_>, &mut Region) -> Result<(), TooManyCases>,
    ) -> Result<(), TooManyCases> {
        let mut parts = vec![values.clone(), values.complement()];
        parts.retain(|part| self.facts.allows(&mut space.terms, *subject, part));
        let mark = self.facts.mark();
        let shown = self.shown.len();
        for part in &parts {
            self.facts.narrow(&space.terms, *subject, part);
            if parts.len() > 1 {
                self.show(*subject);
            }
            let visited = visit(space, self);
            self.facts.undo(mark);
            self.shown.truncate(shown);
            visited?;
        }
        Ok(())
    }

    /// Narrows it for good.
    pub(super) fn narrow(&mut self, space: &Space<'_>, (subject, values): &Condition) {
        self.facts.narrow(&space.terms, *subject, values);
        self.show(*subject);
    }

    fn show(&mut self, subject: Term) {
        if !self.shown.contains(&subject) {
            self.shown.push(subject);
        }
    }

    /// The condition of being in it.
    pub(super) fn condition(&self, space: &mut Space<'_>) -> Term {
        let mut is_inside = Term::TRUE;
        for &subject in self.shown.iter().rev() {
            let values = self.facts.of(&space.terms, subject).clone();
            let holds = space.terms.is_in(subject, &values);
            is_inside = space.terms.and(holds, is_inside);
        }
        is_inside
    }
}
