//! Runs one step of a turn in the symbolic executor, and gives each result with its odds.

use duelist_core::{ActionId, Event, EventId, Value};
use duelist_lang::symbolic::{
    Case, Executor, Facts, NO_ACTION, NONE, OpenOrder, OpenTurn, Term, Terms, ValueSet, each_case,
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{lifetimes::Lifetimes, run::Queued, slice::Kept};
use crate::{
    combos::{body::Model, budget::Budget},
    mishap::at_line,
    probability::{Fraction, Probabilities},
};

/// What it costs to set up the executor, and to look at one case.
const TURN_STEPS: u64 = 40;
const CASE_STEPS: u64 = 20;

/// A part of a turn. The queue moves on between two of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Hear(Vec<Event>),
    Rules,
    Frames,
    Plan,
    /// Rules, frames and the plan.
    Decide,
}

impl Step {
    /// Its events, as the executor takes them.
    pub(super) fn carried(&self, terms: &mut Terms) -> Vec<(EventId, Term)> {
        let Step::Hear(events) = self else { return Vec::new() };
        events.iter().map(|event| (event.id, terms.constant(event.value))).collect()
    }

    pub(super) fn take(&self, executor: &mut Executor<'_>, carried: &[(EventId, Term)]) {
        match self {
            Step::Hear(_) => executor.hear(carried),
            Step::Rules => executor.follow_rules(),
            Step::Frames => executor.run_frames(),
            Step::Plan => executor.plan(),
            Step::Decide => executor.decide(),
        }
    }
}

/// What a step comes to, as far as that bears on the combo.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Outcome {
    pub words: Vec<Value>,
    pub has_cleared: bool,
    pub goals: Vec<Queued>,
    pub instants: Vec<ActionId>,
    pub fault: Option<String>,
}

/// The odds sum to 1.
pub(super) type Outcomes = Vec<(Outcome, Fraction)>;

/// Reads the outcomes of a step whose senses and mind were constants.
pub(super) struct Reader<'a> {
    pub model: &'a Model<'a>,
    pub kept: &'a [Kept],
    pub senses: &'a [Value],
}

impl Reader<'_> {
    /// `None` if there are more than the budget allows.
    pub(super) fn outcomes(
        &self,
        terms: &mut Terms,
        turn: &OpenTurn,
        budget: &mut Budget,
    ) -> Option<Outcomes> {
        budget.spend(TURN_STEPS + terms.count() as u64);
        if !turn.is_complete {
            return None;
        }
        let mut probabilities = Probabilities::default();
        let mut found = IndexMap::<Outcome, Fraction, FxBuildHasher>::default();
        let mut lifetimes = Lifetimes::default();
        let mut is_counted = true;
        let allowed = budget.left() / CASE_STEPS;
        let mut left = allowed;
        let split = each_case(terms, &mut Facts::default(), &mut left, |case| {
            if !is_counted {
                return;
            }
            let outcome = self.outcome(case, turn, &mut lifetimes);
            match probabilities.of_case(case.terms, case.facts) {
                Ok(odds) if odds.constant == Fraction::ZERO => {}
                Ok(odds) => *found.entry(outcome).or_default() += &odds.constant,
                Err(_) => is_counted = false,
            }
        });
        budget.spend(if is_counted { (allowed - left) * CASE_STEPS } else { u64::MAX });
        (split.is_ok() && is_counted).then(|| found.into_iter().collect())
    }

    fn outcome(&self, case: &mut Case<'_>, turn: &OpenTurn, lifetimes: &mut Lifetimes) -> Outcome {
        let mut outcome = Outcome::default();
        let fault = case.value(turn.fault);
        if fault != NONE {
            outcome.fault = Some(at_line(&turn.faults[fault as usize]));
            return outcome;
        }
        for item in case.items(turn.instants) {
            let action = case.value(OpenOrder::action_of(case.terms, item));
            outcome.instants.extend((action != NO_ACTION).then_some(ActionId(action as u32)));
        }
        outcome.has_cleared = case.holds(turn.has_cleared);
        let words = turn.mind.words.iter().zip(self.kept);
        outcome.words = words.map(|(&word, kept)| kept_value(case, word, kept)).collect();

        let mut lives = Vec::new();
        for item in case.items(turn.goals) {
            let order = OpenOrder::of(case.terms, item);
            let action = ActionId(case.value(order.action) as u32);
            let task = self.model.task(action, self.senses, |at, values| {
                case.is_in(order.args.get(at).copied().unwrap_or(Term::FALSE), &values)
            });
            lives.push(order.life.map(|life| case.resolve(life)));
            let OpenOrder { life_succeeds, optional, .. } = order;
            outcome.goals.push(Queued { task, lifetime: None, life_succeeds, optional });
        }
        for (goal, lifetime) in outcome.goals.iter_mut().zip(lifetimes.read(case, &lives)) {
            goal.lifetime = lifetime;
        }
        outcome
    }
}

/// A value that stands for all that the word cannot be told from.
fn kept_value(case: &mut Case<'_>, word: Term, kept: &Kept) -> Value {
    match kept {
        Kept::Nothing => 0,
        Kept::UpTo(last) => match case.terms.value(word) {
            Some(value) => value.min(*last),
            None if case.is_in(word, &ValueSet::at_least(*last)) => *last,
            None => case.value(word),
        },
        Kept::Edges(edges) => {
            let reached =
                edges.iter().rev().find(|&&edge| case.is_in(word, &ValueSet::at_least(edge)));
            reached.copied().or(edges.first().map(|first| first - 1)).unwrap_or(0)
        }
    }
}
