//! Reads what a step does in one case. Only what is looked at here splits the cases.

use std::{ops::RangeInclusive, rc::Rc};

use duelist_core::{ActionId, Drift, Kind, MoveRules, Value};
use duelist_lang::symbolic::{Case, NONE, OpenOrder, Term, ValueSet, WordKind};
use rustc_hash::FxHashMap;

use super::{
    Change, Head, Heard, Occasion, inputs::Source, run::Run, slice::FOLDED, widen::Widening,
};
use crate::verify::{
    prove::{
        model::{Clock, Detail, Model},
        state::{Life, Manner, Queued},
    },
    rule::Signal,
};

/// A variable that is given one of no more values than this gets a case for each.
const FEW_VALUES: u64 = 8;

pub(super) struct Reader<'a> {
    pub model: &'a Model<'a>,
    pub run: &'a Run<'a>,
    pub sources: &'a FxHashMap<Term, Source>,
    pub widenings: &'a mut [Widening],
    /// The calculations whose values the present case has put into its change.
    pub inputs: Vec<Term>,
}

impl Reader<'_> {
    /// `None` if the case cannot happen, or is a handler that changes nothing.
    pub(super) fn change(&mut self, case: &mut Case<'_>) -> Option<Change> {
        self.inputs.clear();
        let run = self.run;
        if !case.holds(run.happens) {
            return None;
        }
        let mut change = Change { heard: self.heard(case), ..Change::default() };
        if let Ok(fault) = usize::try_from(self.fault(case)) {
            change.fault = Some(self.fault_in_words(fault));
            return case.can_be_drawn().then_some(change);
        }
        change.has_cleared = run.query.head != Head::Empty && case.holds(run.turn.has_cleared);
        for item in case.items(run.turn.goals) {
            change.goals.push(self.goal(case, item)?);
        }
        for item in case.items(run.turn.instants) {
            change.instants.push(self.kept_action(case, item));
        }
        for item in case.items(run.turn.acts) {
            change.acts.push(u32::try_from(case.value(item)).ok());
        }
        let variables = self.model.variables.iter().map(|&word| self.variable(case, word));
        let variables: Vec<_> = variables.collect();
        change.timers = self.timers(case)?;
        if self.is_idle_handler(&change, &variables) {
            return None;
        }
        if let Occasion::Decide { has_deed, .. } = run.query.occasion {
            let head = self.head(&change);
            if has_deed || self.may_lead_to_deed(&change, head) {
                change.is_excused = !case.holds(run.condition);
            }
            change.can_pay = self.can_pay(case, head);
        }
        if !case.can_be_drawn() {
            return None;
        }
        change.variables = self.variable_values(case, &variables)?;
        change.senses = self.sense_values(case)?;
        Some(change)
    }

    fn heard(&self, case: &mut Case<'_>) -> Option<Heard> {
        let (heard, carried) = self.run.event?;
        let is_cue = match self.model.claim.cue() {
            Some(Signal::Heard(event, wanted)) if event == heard.event => {
                wanted.is_none_or(|wanted| case.is_in(carried, &ValueSet::only(wanted)))
            }
            _ => false,
        };
        Some(Heard { is_cue, ..heard })
    }

    fn fault(&self, case: &mut Case<'_>) -> Value {
        let fault = self.run.turn.fault;
        if case.is_in(fault, &ValueSet::only(NONE)) { NONE } else { case.value(fault) }
    }

    fn fault_in_words(&self, position: usize) -> String {
        let fault = &self.run.turn.faults[position];
        fault.place().map_or_else(|| fault.to_string(), |place| format!("{fault}, at {place}"))
    }

    /// The action of an order, unless it is folded.
    fn kept_action(&self, case: &mut Case<'_>, item: Term) -> Option<ActionId> {
        if case.terms.value(item) == Some(FOLDED) {
            return None;
        }
        let action = OpenOrder::action_of(case.terms, item);
        case.is_in(action, &self.model.kept_actions).then(|| ActionId(case.value(action) as u32))
    }

    fn goal(&mut self, case: &mut Case<'_>, item: Term) -> Option<Queued> {
        let Some(action) = self.kept_action(case, item) else { return Some(Queued::default()) };
        let order = OpenOrder::of(case.terms, item);
        let mut goal =
            Queued { action: Some(action), is_optional: order.optional, ..Queued::default() };
        if let Some(time) = order.life {
            let mut times = ValueSet::at_least(1);
            if self.model.has(Detail::Lifetimes) {
                let time = self.resolve(case, time);
                times = times.and(&case.facts.values(case.terms, time));
            }
            let (least, most) = times.ends()?;
            goal.life = Some(Life { succeeds: order.life_succeeds, least, most });
        }
        if let Some(rules) = self.model.fighter.move_rules(action) {
            goal.manner = self.manner(case, rules, &order.args);
        }
        Some(goal)
    }

    fn manner(&self, case: &mut Case<'_>, rules: &MoveRules, args: &[Term]) -> Manner {
        let meaning = &rules.args;
        let mut is_linked = |links: &RangeInclusive<Value>| {
            case.is_in(args[meaning.link], &ValueSet::between(*links.start(), *links.end()))
        };
        let leads = is_linked(&meaning.leads);
        let follows = is_linked(&meaning.follows);
        let may_be = |position: usize, values: ValueSet| {
            case.facts.values(case.terms, args[position]).meets(&values)
        };
        let aims =
            self.model.fighter.hazards.aim.map(|aim| case.facts.values(case.terms, args[aim]));
        Manner {
            leads,
            follows,
            aim: aims.and_then(|aims| aims.ends()).map_or(0, |(_, most)| most.max(0)),
            may_lack_target: may_be(meaning.target, ValueSet::only(0).complement()),
            may_fall_short: may_be(meaning.reach, ValueSet::at_most(Value::MAX - 1)),
        }
    }

    fn resolve(&mut self, case: &mut Case<'_>, term: Term) -> Term {
        let resolved = case.resolve(term);
        self.inputs.push(resolved);
        resolved
    }

    /// What a kept variable is afterwards.
    fn variable(&mut self, case: &mut Case<'_>, word: usize) -> Term {
        let before = self.run.before.words[word];
        let after = case.resolve(self.run.turn.mind.words[word]);
        if after == before {
            return after;
        }
        let is_state = self.model.fighter.words[word].kind == WordKind::State;
        if is_state || case.facts.values(case.terms, after).count() <= FEW_VALUES {
            let value = case.value(after);
            return case.terms.constant(value);
        }
        self.inputs.push(after);
        after
    }

    fn timers(&mut self, case: &mut Case<'_>) -> Option<Vec<(usize, Value, Value)>> {
        let mut timers = Vec::new();
        for &clock in &self.model.clocks {
            let Clock::Word(word) = clock else { continue };
            let after = case.resolve(self.run.turn.mind.words[word]);
            if after != self.run.before.words[word] {
                self.inputs.push(after);
                let (low, high) = case.facts.values(case.terms, after).ends()?;
                timers.push((word, low, high));
            }
        }
        Some(timers)
    }

    /// Whether the step is an event that need not have come, and that leaves the model as it was.
    fn is_idle_handler(&self, change: &Change, variables: &[Term]) -> bool {
        let before = self.model.variables.iter().map(|&word| self.run.before.words[word]);
        change.heard.is_some_and(|heard| heard.value.is_none() && !heard.is_cue)
            && !change.has_cleared
            && change.goals.is_empty()
            && change.instants.is_empty()
            && change.acts.is_empty()
            && change.timers.is_empty()
            && before.eq(variables.iter().copied())
    }

    /// The action at the head of the queue afterwards, if it is one that the model keeps.
    fn head(&self, change: &Change) -> Option<ActionId> {
        match self.run.query.head {
            Head::Goal(action) if !change.has_cleared => Some(action),
            Head::Folded if !change.has_cleared => None,
            _ => change.goals.first()?.action,
        }
    }

    /// Whether the claim's deed can begin on this frame.
    fn may_lead_to_deed(&self, change: &Change, head: Option<ActionId>) -> bool {
        let fighter = self.model.fighter;
        match self.model.claim.deed() {
            Some(Signal::Logged(Kind::Act, act)) => change.acts.contains(&Some(act)),
            Some(Signal::Logged(_, subject)) => {
                let mut actions = change.instants.iter().flatten().chain(&head);
                fighter.is_unaccounted(subject)
                    || actions.any(|action| fighter.logged_as[action.index()].contains(&subject))
            }
            _ => false,
        }
    }

    fn can_pay(&self, case: &mut Case<'_>, head: Option<ActionId>) -> bool {
        let fighter = self.model.fighter;
        let Some(rules) = head.and_then(|action| fighter.move_rules(action)) else { return false };
        let stamina = fighter.rules.stamina.filter(|_| rules.cost > 0);
        let stamina = stamina.map(|stamina| (stamina.sense, rules.cost));
        let mut needs = stamina.into_iter().chain(rules.charges.map(|sense| (sense, 1)));
        needs.all(|(sense, least)| {
            self.model.has(Detail::AllGoals)
                && case.is_in(self.run.senses[sense], &ValueSet::at_least(least))
        })
    }

    fn variable_values(&mut self, case: &Case<'_>, variables: &[Term]) -> Option<Rc<[ValueSet]>> {
        let values = variables.iter().zip(&mut *self.widenings).map(|(&term, widening)| {
            let values = case.facts.values(case.terms, term);
            (!values.is_empty()).then(|| widening.apply(values))
        });
        values.collect()
    }

    /// What is known of the remembered senses. At the end of a turn, only those that drift matter.
    fn sense_values(&self, case: &Case<'_>) -> Option<Rc<[ValueSet]>> {
        let is_last = matches!(self.run.query.occasion, Occasion::Decide { .. });
        let values = self.model.senses.iter().map(|&offset| {
            let known = case.facts.values(case.terms, self.run.senses[offset]);
            let (low, high) = known.ends()?;
            let possible = self.model.sense_values(offset);
            Some(match self.model.drift(offset) {
                _ if !is_last => known,
                Drift::Still => known,
                Drift::Falling => possible.and(&ValueSet::at_most(high)),
                Drift::Rising => possible.and(&ValueSet::at_least(low)),
                _ => possible.clone(),
            })
        });
        values.collect()
    }
}
