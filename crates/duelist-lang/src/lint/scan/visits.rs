//! Keeps what a run came to, unless its condition cannot hold.

use duelist_core::{ActionId, Sign, Site, StateId, Value};

use super::{Job, Purpose, Scan};
use crate::{
    ir::Role,
    symbolic::{OrderVisit, Term, ValueSet, Visit, VisitKind},
};

/// A change that can start from more states than this is said to start from any.
const NAMED_ORIGINS: u64 = 2;

impl Scan<'_> {
    pub(super) fn note_visits(&mut self, job: &Job<'_>, visits: &[Visit]) {
        self.watchings += visits.iter().filter(|it| self.may_watch(&it.kind)).count() as u64;
        // Each `enter` and `exit` has a job of its own.
        for visit in visits.iter().filter(|visit| !visit.is_in_change) {
            self.note_visit(job, visit);
            match self.purpose {
                Purpose::DeadCode => self.note_for_dead_code(visit),
                Purpose::Faults(_) => self.note_for_faults(job, visit),
                Purpose::Outline => self.note_for_outline(job, visit),
            }
        }
        if matches!(self.purpose, Purpose::Faults(_)) {
            let is_in_context = job.is_in_context && self.space.is_mind_followed();
            self.seen.cooldowns.note_visits(&mut self.space, visits, is_in_context);
        }
    }

    fn may_watch(&self, kind: &VisitKind) -> bool {
        match kind {
            VisitKind::Watch(..) => true,
            VisitKind::Call { .. } => !self.space.record.follows_calls,
            _ => false,
        }
    }

    fn note_sign(&mut self, sign: Sign, guard: Term) {
        if !self.seen.signs.contains(&sign) && self.space.may_hold(guard) {
            self.seen.signs.insert(sign);
        }
    }

    /// What every purpose needs.
    fn note_visit(&mut self, job: &Job<'_>, &Visit { guard, ref kind, .. }: &Visit) {
        match *kind {
            VisitKind::Sign(sign @ Sign::Taken(_)) => self.note_sign(sign, guard),
            VisitKind::Call { routine, arguments, .. }
                if !self.space.record.follows_calls && self.space.may_hold(guard) =>
            {
                self.put_off(routine, arguments);
            }
            VisitKind::Watch(site, of, member) => {
                let watch = ((site, job.owner), of, member);
                if !self.seen.watches.contains(&watch) && self.space.may_hold(guard) {
                    self.seen.watches.insert(watch);
                }
            }
            VisitKind::Change { site, to, is_rule, .. } if self.space.may_hold(guard) => {
                self.seen.changes.extend((!is_rule).then_some(((site, job.owner), to)));
                self.arrive(to);
            }
            VisitKind::Assign { origin, variable, before, after, .. }
                if self.program.variables[variable.0 as usize].role == Role::State =>
            {
                self.note_assigned_state(origin, guard, before, after);
            }
            _ => {}
        }
    }

    /// Notes what an assignment does to the variable that holds the state.
    fn note_assigned_state(&mut self, site: Site, guard: Term, before: Term, after: Term) {
        let all = ValueSet::between(0, self.program.states.len() as Value - 1);
        let state = |value| StateId(value as u32);
        let targets = self.space.values_where(guard, after, &all);
        if self.seen.states.len() < self.program.states.len() {
            self.seen.states.extend(targets.iter().map(state));
        }
        if matches!(self.purpose, Purpose::Outline) {
            let origins = self.space.values_where(guard, before, &all);
            let origins = if origins.count() <= NAMED_ORIGINS && origins != all {
                origins.iter().map(|from| Some(state(from))).collect()
            } else {
                vec![None]
            };
            for to in targets.iter().map(state) {
                self.seen.changes.extend(origins.iter().map(|&from| ((site, from), to)));
            }
        }
    }

    fn note_for_dead_code(&mut self, &Visit { guard, ref kind, .. }: &Visit) {
        match *kind {
            VisitKind::Sign(sign) => self.note_sign(sign, guard),
            VisitKind::Branch(site, at)
                if !self.seen.branches.contains(&(site, at)) && self.space.may_hold(guard) =>
            {
                self.seen.branches.insert((site, at));
            }
            VisitKind::Call { routine, .. }
                if !self.seen.routines.contains(&routine) && self.space.may_hold(guard) =>
            {
                self.seen.routines.insert(routine);
            }
            VisitKind::Test(site, result) => self.seen.tests.push((site, guard, result)),
            _ => {}
        }
    }

    fn note_for_faults(&mut self, job: &Job<'_>, visit: &Visit) {
        match &visit.kind {
            VisitKind::Pick(site, arms)
                if job.is_in_context && !self.seen.weightless.contains(site) =>
            {
                let is_empty = crate::lint::picks::is_empty(&mut self.space.terms, arms);
                if self.space.may_both_hold(visit.guard, is_empty) {
                    self.seen.weightless.insert(*site);
                }
            }
            &VisitKind::Assign { word, after, .. }
                if self.space.terms.values(after).meets(&ValueSet::at_most(-1)) =>
            {
                self.seen.negative_words.insert(word);
            }
            _ => {}
        }
    }

    fn note_for_outline(&mut self, job: &Job<'_>, visit: &Visit) {
        match &visit.kind {
            VisitKind::Call { site, routine, .. } => {
                let call = ((*site, job.owner), routine.0);
                if !self.seen.calls.contains(&call) && self.space.may_hold(visit.guard) {
                    self.seen.calls.insert(call);
                }
            }
            VisitKind::Order(order) => self.note_order(job, visit.guard, order),
            _ => {}
        }
    }

    fn note_order(&mut self, job: &Job<'_>, guard: Term, order: &OrderVisit) {
        let spot = (order.origin.site, job.owner);
        let is_known = |it: Value| self.seen.orders.contains(&(spot, Some(ActionId(it as u32))));
        if order.origin.is_literal && self.space.terms.value(order.action).is_some_and(is_known) {
            return;
        }
        let actions = self.space.actions_where(guard, order);
        if self.space.is_any_move(&actions) {
            self.seen.orders.insert((spot, None));
        } else {
            self.seen.orders.extend(actions.iter().map(|it| (spot, Some(ActionId(it as u32)))));
        }
        if !order.origin.is_literal {
            let known = self.seen.calculated_actions.entry(order.site).or_default();
            *known = known.or(&actions);
        }
    }
}
