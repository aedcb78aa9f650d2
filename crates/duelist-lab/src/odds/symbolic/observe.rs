//! What a turn comes to in one case.

use std::rc::Rc;

use duelist_core::{ActId, ActionId, OutcomeId, Type, Value};
use duelist_lang::symbolic::{Case, NO_ACTION, NONE, OpenOrder, Term, Terms, ValueSet};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Setup,
    memory::Remembered,
    observed::{Gap, Observed},
    space::Space,
    turn::Run,
};
use crate::odds::{Detail, decision::Decision};

/// The parts of a turn that a question looks at.
#[derive(Clone, Default)]
pub(super) struct Aspect {
    /// How closely it looks at the decision, if at all. `Full` adds the arguments of its orders.
    pub decision: Option<Detail>,
    pub memory: Vec<Remembered>,
}

/// All the outcomes of one question, each with a number.
#[derive(Default)]
pub(super) struct Outcomes {
    pub all: IndexSet<Observed, FxBuildHasher>,
    /// For each brain, the names that its decisions have been given, by their [`summary`].
    names: [FxHashMap<Vec<Value>, usize>; 2],
}

impl Space<'_> {
    /// What the situation asks to have looked at.
    pub(super) fn aspect(&mut self, runs: &[Run]) -> Aspect {
        let detail = self.sides[0].setup.detail;
        let memory = if detail == Detail::Full { self.memory(runs) } else { Vec::new() };
        Aspect { decision: Some(detail), memory }
    }
}

impl Aspect {
    /// The terms that it looks at in one brain's turn.
    pub(super) fn terms(&self, terms: &mut Terms, side: usize, run: &Run) -> Vec<Term> {
        let turn = &run.turn;
        let mut looked_at = vec![turn.fault];
        if let Some(detail) = self.decision {
            looked_at.extend([turn.outcome, turn.first_act]);
            looked_at.extend(run.handlers_only.then_some(turn.is_handled));
            if detail == Detail::Full {
                looked_at.extend([turn.instants, turn.goals, cancels(terms, run)]);
            } else {
                looked_at.extend([turn.instants, turn.goals].map(|it| terms.actions_alone(it)));
            }
        }
        looked_at.extend(self.memory.iter().map(|word| word.after[side]));
        looked_at
    }
}

/// Whether the turn drops a goal that was under way.
fn cancels(terms: &mut Terms, run: &Run) -> Term {
    let was_busy = terms.is_in(run.before.head, &ValueSet::at_least(0));
    terms.and(was_busy, run.turn.has_cleared)
}

/// Looks at one brain's turn.
pub(super) struct Observer<'a> {
    pub side: usize,
    pub setup: &'a Setup<'a>,
    pub run: &'a Run,
    pub aspect: &'a Aspect,
}

impl Observer<'_> {
    /// The number of what the turn comes to in this case.
    pub(super) fn observe(&self, case: &mut Case<'_>, outcomes: &mut Outcomes) -> usize {
        let has_failed = case.value(self.run.turn.fault) != NONE;
        let detail = self.aspect.decision;
        if has_failed || detail != Some(Detail::Full) && self.aspect.memory.is_empty() {
            let is_deep = detail == Some(Detail::Deep);
            let summary = self.summary(case, is_deep);
            let Outcomes { all, names } = outcomes;
            return *names[self.side].entry(summary).or_insert_with_key(|summary| {
                let mut named = Observed::default();
                named.say(self.name(summary, is_deep));
                all.insert_full(named).0
            });
        }
        let mut observed = Observed::default();
        if detail.is_some() {
            self.describe_orders(case, &mut observed);
        }
        for word in &self.aspect.memory {
            let gap = Gap { ty: word.ty, members: word.members.clone(), usual: Some(word.before) };
            let value = resolved(case, word.after[self.side], word.ty);
            observed.fill(format!("; {} = ", word.name), gap, value);
        }
        observed.note_dice(case);
        outcomes.all.insert_full(observed).0
    }

    /// All that the name of the decision depends on: its fault, whether anything was handled, its
    /// outcome, its act, how many instant actions follow, those, and its goals.
    fn summary(&self, case: &mut Case<'_>, is_deep: bool) -> Vec<Value> {
        let Run { turn, before, handlers_only, .. } = self.run;
        let fault = case.value(turn.fault);
        if fault != NONE || *handlers_only && !case.holds(turn.is_handled) {
            return vec![fault, 0, NONE, NONE, 0];
        }
        let outcome = case.value(turn.outcome);
        let act = if outcome == NONE { case.value(turn.first_act) } else { NONE };
        let mut instants = Vec::new();
        let mut goals = Vec::new();
        if is_deep || *handlers_only {
            instants = actions(case, turn.instants);
            instants.retain(|&action| action != NO_ACTION || *handlers_only);
            goals = actions(case, turn.goals);
        } else if outcome == NONE && act == NONE {
            let was_idle = case.terms.value(before.head) == Some(NO_ACTION);
            goals =
                if was_idle { vec![case.value(turn.mind.head)] } else { actions(case, turn.goals) };
            goals.retain(|&action| action != NO_ACTION);
            goals.truncate(1);
            if goals.is_empty() {
                instants.extend(actions(case, turn.instants).iter().find(|&&it| it != NO_ACTION));
            }
        }
        [&[NONE, 1, outcome, act, instants.len() as Value], &instants[..], &goals].concat()
    }

    fn name(&self, summary: &[Value], is_deep: bool) -> String {
        let id = |value: Value| u32::try_from(value).ok();
        let (instants, goals) = summary[5..].split_at(summary[4] as usize);
        let mut decision = Decision::default();
        decision.fault = id(summary[0]).map(|at| self.run.turn.faults[at as usize].clone());
        decision.handled = summary[1] != 0;
        decision.outcome = id(summary[2]).map(OutcomeId);
        decision.act = id(summary[3]).map(ActId);
        decision.instants = instants.iter().map(|&action| id(action).map(ActionId)).collect();
        decision.queued = goals.iter().filter_map(|&action| id(action).map(ActionId)).collect();
        (self.setup.name)(&decision, is_deep, self.run.handlers_only)
    }

    /// `Act: cancel, shout, approach to=2m within 2s, try slash`
    fn describe_orders(&self, case: &mut Case<'_>, observed: &mut Observed) {
        let Run { turn, handlers_only, .. } = self.run;
        let program = self.setup.program;
        if *handlers_only && !case.holds(turn.is_handled) {
            return observed.say("not handled".into());
        }
        let title = match usize::try_from(case.value(turn.outcome)) {
            Ok(outcome) => Some(&duelist_core::Brain::outcomes(program)[outcome]),
            Err(_) => duelist_core::Brain::acts(program).get(case.value(turn.first_act) as usize),
        };
        let mut separator = title.map_or(String::new(), |title| format!("{title}: "));
        let cancels = cancels(case.terms, self.run);
        if case.holds(cancels) {
            observed.say(std::mem::replace(&mut separator, ", ".into()) + "cancel");
        }
        for item in [case.items(turn.instants), case.items(turn.goals)].concat() {
            let order = OpenOrder::of(case.terms, item);
            if let Ok(action) = usize::try_from(case.value(order.action)) {
                observed.say(std::mem::replace(&mut separator, ", ".into()));
                self.describe_order(case, action, &order, observed);
            }
        }
        if observed.pieces.is_empty() {
            observed.say(separator + "nothing");
        }
    }

    fn describe_order(
        &self,
        case: &mut Case<'_>,
        action: usize,
        order: &OpenOrder,
        observed: &mut Observed,
    ) {
        let schema = self.setup.program.schema();
        let action = &schema.actions()[action];
        observed.say(format!("{}{}", if order.optional { "try " } else { "" }, action.name));
        for (param, &arg) in action.params.iter().zip(&order.args) {
            if let Type::Enum(_) = param.ty {
                // Two brains may count the members differently, so they go by name.
                let member = case.value(arg);
                if param.default != Some(member) {
                    observed.say(format!(" {}={}", param.name, schema.show(param.ty, member)));
                }
                continue;
            }
            let usual = param.default.map(|default| case.terms.constant(default));
            let gap = Gap { ty: param.ty, members: Rc::new([]), usual };
            observed.fill(format!(" {}=", param.name), gap, resolved(case, arg, param.ty));
        }
        if let Some(life) = order.life {
            let text = if order.life_succeeds { " for " } else { " within " };
            let gap = Gap { ty: Type::Time, members: Rc::new([]), usual: None };
            observed.fill(text.into(), gap, case.resolve(life));
        }
    }
}

fn actions(case: &mut Case<'_>, list: Term) -> Vec<Value> {
    let items = case.items(list).into_iter();
    items.map(|item| case.value(OpenOrder::action_of(case.terms, item))).collect()
}

/// A value with its conditions decided. A truth or a member that dice give is settled too.
fn resolved(case: &mut Case<'_>, term: Term, ty: Type) -> Term {
    let term = case.resolve(term);
    if ty.is_numeric() || !case.terms.has_dice(term) {
        return term;
    }
    let value = case.value(term);
    case.terms.constant(value)
}
