//! Compares two programs on every kind of turn.
//!
//! Two brains are the same if they start with the same memory and, from equal memories, give the
//! same orders and leave equal memories with the same odds. Each kind of turn is looked at in growing
//! detail. A closer look leaves out the situations in which the two have already been seen to differ.

mod events;
mod layers;
mod listed;

use duelist_core::Brain;
use duelist_lang::symbolic::{Compare, Facts, Term, TooManyCases, ValueSet};

use super::{
    Setup,
    distribution::Distribution,
    judge::{Judge, Report},
    observe::Outcomes,
    space::{BUDGET, Space},
    turn::{Occasion, Run, Start},
    ways::{Region, Ways},
};
use crate::odds::{Comparison, Undecided};
use layers::Layer;
use listed::Listed;

/// The work of a whole comparison, and what each look may do even when that has been spent.
const WHOLE_BUDGET: u64 = 3 * BUDGET;
const LEAST_BUDGET: u64 = BUDGET / 500;

/// One kind of turn.
#[derive(Default)]
struct Turn {
    /// One for each brain.
    occasions: [Occasion; 2],
    /// The event, as `--on` takes it, but without a quantity that is left open.
    on: Option<String>,
    carried: Option<Term>,
    /// The `--at` words that set it up.
    words: Vec<String>,
    region: Region,
}

/// One look at one kind of turn.
struct Look<'a> {
    turn: &'a Turn,
    runs: &'a [Run; 2],
    layer: &'a Layer,
    /// The two can differ only where this holds.
    differs: Term,
    /// Where earlier looks have found them to.
    seen: Term,
}

struct Comparer<'a> {
    space: Space<'a>,
    found: Comparison,
    /// Whether equal numbers mean the same actions, members, acts and outcomes in both brains.
    count_alike: bool,
    /// Some turn can add goals behind one that is under way.
    adds_goals: bool,
    /// The work that may still be done, in the units of [`Space::budget`].
    budget: u64,
}

pub(in crate::odds) fn compare(setups: &[Setup<'_>; 2]) -> Comparison {
    let [first, second] = [setups[0].program, setups[1].program];
    let count_alike = first.schema().enums() == second.schema().enums()
        && first.schema().actions() == second.schema().actions()
        && first.acts() == second.acts()
        && first.outcomes() == second.outcomes();
    let space = Space::new(setups, true);
    let mut comparer = Comparer {
        space,
        found: Comparison::default(),
        count_alike,
        adds_goals: false,
        budget: WHOLE_BUDGET,
    };
    if setups[0].event.is_none() {
        comparer.compare_decisions();
    }
    comparer.compare_events();
    comparer.note_unlike_limits();
    comparer.found
}

impl Comparer<'_> {
    fn compare_decisions(&mut self) {
        let asked = self.space.sides[0].setup;
        let turn = |start, committed: bool, mut words: Vec<String>| {
            words.extend((committed && asked.committed.is_none()).then(|| "committed=true".into()));
            let occasion = Occasion { start, committed, ..Occasion::default() };
            Turn { occasions: [occasion.clone(), occasion], words, ..Turn::default() }
        };
        let later = self.space.past_first_turn();
        if asked.staging.first_turn() != Some(true) {
            let mut seen = Term::FALSE;
            if asked.committed != Some(true) {
                seen = self.compare_turn(&turn(Start::Idle, false, later.clone()), seen);
                if asked.staging.doing().is_none()
                    && self.space.terms.value(self.space.doing).is_none()
                {
                    let mut busy = turn(Start::AnyGoal, false, later.clone());
                    busy.region.narrow(&self.space, &(self.space.doing, ValueSet::at_least(1)));
                    seen = self.compare_turn(&busy, seen);
                }
            }
            if asked.committed != Some(false) {
                self.compare_turn(&turn(Start::AnyGoal, true, later), seen);
            }
        }
        if asked.staging.first_turn() != Some(false) {
            self.compare_first_turn(turn(Start::EnterOnly, false, Vec::new()));
        }
    }

    /// The rest of a first turn is like any other, so only what comes before it needs a look. But
    /// `odds` shows a whole turn, so that is where a difference must be found.
    fn compare_first_turn(&mut self, mut turn: Turn) {
        let is_asked_for = self.space.sides[0].setup.staging.first_turn() == Some(true);
        if !is_asked_for && self.agree_on(&turn) {
            return;
        }
        turn.occasions.iter_mut().for_each(|occasion| occasion.start = Start::FirstTurn);
        let before = self.found.differences.len();
        self.compare_turn(&turn, Term::FALSE);
        for difference in &mut self.found.differences[before..] {
            difference.about = format!("{} on the first turn", difference.about);
        }
        if !is_asked_for && self.found.differences.len() == before {
            self.undecided(None, "", "they begin differently, though their first decisions agree");
        }
    }

    /// Whether the two are shown to agree on a turn. Nothing is reported.
    fn agree_on(&mut self, turn: &Turn) -> bool {
        let before = std::mem::take(&mut self.found);
        self.compare_turn(turn, Term::FALSE);
        std::mem::replace(&mut self.found, before).same() == Some(true)
    }

    /// Compares a turn where `seen` does not hold, and gives `seen` with the new differences added.
    fn compare_turn(&mut self, turn: &Turn, mut seen: Term) -> Term {
        let runs = [0, 1].map(|side| self.space.run(side, &turn.occasions[side]));
        if runs.iter().any(|run| !run.turn.is_complete) {
            let [first, second] = [0, 1].map(|side| self.space.sides[side].setup.program);
            let sense_alike = self.space.sides[0].sense_terms == self.space.sides[1].sense_terms;
            if !(first.is_same_code_as(second) && sense_alike) {
                self.undecided(turn.on.clone(), "", "the turn is too long to follow");
            }
            return seen;
        }
        let is_busy = turn.occasions[0].start == Start::AnyGoal;
        self.adds_goals |= is_busy && runs.iter().any(|run| run.turn.goals != Term::EMPTY);
        let mut is_undecided = false;
        for layer in self.layers(&runs) {
            let differs = self.may_differ(&runs, &layer);
            if differs == Term::FALSE
                || layer.is_joint && is_undecided
                || self.is_within(differs, seen)
            {
                continue;
            }
            let before = self.found.undecided.len();
            let look = Look { turn, runs: &runs, layer: &layer, differs, seen };
            let mut regions = vec![seen];
            if self.look(&look, turn.region.clone(), &mut regions).is_err() {
                let reason = format!("there are too many cases to compare {} in all", layer.about);
                self.undecided(turn.on.clone(), "", &reason);
                if let Some(situation) = self.one_situation(&look).filter(|_| regions.len() == 1) {
                    // What is undecided has been said.
                    self.look(&look, situation, &mut regions).ok();
                }
            }
            is_undecided |= self.found.undecided.len() > before;
            seen = self.space.terms.any(&regions);
        }
        seen
    }

    /// Whether one condition is shown to hold only where another does.
    fn is_within(&mut self, inner: Term, outer: Term) -> bool {
        let terms = &mut self.space.terms;
        let is_outside = terms.choose(outer, Term::FALSE, inner);
        outer != Term::FALSE && Facts::default().search_where(terms, is_outside).is_impossible()
    }

    /// Compares the two within `region`, and adds the condition of each part in which they differ to
    /// `regions`.
    fn look(
        &mut self,
        look: &Look<'_>,
        mut region: Region,
        regions: &mut Vec<Term>,
    ) -> Result<(), TooManyCases> {
        // Once the two are known to differ, more work only makes the list longer.
        let share = if self.found.differences.is_empty() { BUDGET } else { BUDGET / 8 };
        let allowed = share.min(self.budget).max(LEAST_BUDGET);
        self.space.budget = allowed;

        let Look { turn, runs, layer, differs, seen } = *look;
        let mut listed = Listed::default();
        let outcomes = &mut Outcomes::default();
        let ways = Ways::of(&mut self.space, runs, &layer.aspect, &region, differs, outcomes);
        let report: &mut Report<'_> = &mut |space, outcomes, region, varying, finding| {
            listed.add(space, outcomes, turn, region, varying, finding)
        };
        let result = ways.and_then(|ways| {
            ways.each_cell(&mut self.space, &mut region, &mut |space, region, ways| {
                let sides = Distribution::of(ways, 2);
                let mut judge = Judge::new(outcomes, report, seen);
                judge.judge(space, region, [&sides[0], &sides[1]])?;
                regions.extend(judge.has_found().then(|| region.condition(space)));
                Ok(())
            })
        });
        listed.report(&self.space, turn, layer, &mut self.found);
        self.budget = self.budget.saturating_sub(allowed - self.space.budget);
        result
    }

    /// A situation in which the two may differ, for a look that cannot take in all of them.
    fn one_situation(&mut self, look: &Look<'_>) -> Option<Region> {
        let terms = &mut self.space.terms;
        let [first, second] =
            [0, 1].map(|side| look.layer.aspect.terms(terms, side, &look.runs[side]));
        let unequal =
            first.iter().zip(&second).map(|(&a, &b)| terms.compare(Compare::Unequal, a, b));
        let unequal: Vec<_> = unequal.collect();
        let unequal = terms.any(&unequal);
        let mut region = look.turn.region.clone();
        let mut searches = [unequal, look.differs].into_iter();
        let example = searches.find_map(|it| region.facts.example_where(terms, it).found())?;
        for part in terms.parts([first, second].concat()) {
            if self.space.terms.as_unknown(part).is_some() {
                let value = example.value(&self.space.terms, part);
                region.narrow(&self.space, &(part, ValueSet::only(value)));
            }
        }
        Some(region)
    }

    /// What the comparison of turns takes for granted.
    fn note_unlike_limits(&mut self) {
        if !self.found.differences.is_empty() {
            return;
        }
        let programs = [0, 1].map(|side| self.space.sides[side].setup.program);
        let [a, b] = programs.map(|program| program.schema().tick_rate());
        if a != b {
            self.undecided(None, "", &format!("their worlds run at {a} and {b} frames a second"));
        }
        let [a, b] = programs.map(|program| program.queue_capacity());
        if a != b && self.adds_goals {
            let reason =
                format!("their queues hold {a} and {b} goals, and `goals` can make those equal");
            self.undecided(None, "goals pile up", &reason);
        }
    }

    fn undecided(&mut self, on: Option<String>, when: &str, reason: &str) {
        let undecided = Undecided { on, when: when.into(), reason: reason.into() };
        if !self.found.undecided.contains(&undecided) {
            self.found.undecided.push(undecided);
        }
    }
}
