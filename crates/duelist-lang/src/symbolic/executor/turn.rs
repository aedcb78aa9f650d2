//! The steps of a turn: first blocks, handlers, rules, frames and the plan.

use duelist_core::{Brain, EventId, Sign, Site, StateId, Type, Value};

use super::{Executor, NO_ACTION, Register, VisitKind};
use crate::{
    ir::{Behaviour, Block, Handler, Home, Role, Rule, VarId},
    machine::{SPARE_TRANSITIONS, fault},
    symbolic::Term,
};

impl<'a> Executor<'a> {
    /// Runs the top-level `enter`, as on an agent's first turn, and then perhaps that of its state.
    pub fn begin(&mut self, enters_state: bool) {
        for &constant in &self.program.tree.flawed_constants {
            self.call_function(constant, &[]);
        }
        self.run(self.program.tree.always.enter.as_ref());
        if enters_state {
            self.in_each_state(|executor, own| executor.run(own.and_then(|it| it.enter.as_ref())));
        }
    }

    /// Offers events, each with the value that it carries, to the handlers.
    pub fn hear(&mut self, events: &[(EventId, Term)]) {
        self.in_each_state(|executor, own| executor.offer_each(own, events));
    }

    /// Offers events to the handlers of a state, and then to the top-level ones.
    pub(super) fn offer_each(&mut self, own: Option<&Behaviour>, events: &[(EventId, Term)]) {
        let mut taken = vec![Term::FALSE; events.len()];
        let own = own.map_or(&[][..], |own| &own.handlers);
        for handler in own.iter().chain(&self.program.tree.always.handlers) {
            self.steps += 1;
            for (is_taken, &(event, value)) in taken.iter_mut().zip(events) {
                if handler.event.is_none_or(|wanted| wanted == event) {
                    let takes = self.offer(handler, event, value, *is_taken);
                    *is_taken = self.terms.or(*is_taken, takes);
                }
            }
        }
    }

    /// The steps of a turn on which the body is free: rules, frames, and the plan.
    pub fn decide(&mut self) {
        self.follow_rules();
        self.run_frames();
        self.plan();
    }

    /// Asks the top-level rules, and if none applies, those of one state after another.
    pub fn follow_rules(&mut self) {
        self.if_running(|executor| {
            executor.first_rule(
                &executor.program.tree.always.rules,
                |_, _| {},
                |executor| executor.ask_own_rules(&mut Vec::new(), Site(0)),
            );
        });
    }

    /// Runs the top-level `frame`, and then the state's.
    pub fn run_frames(&mut self) {
        self.run(self.program.tree.always.frame.as_ref());
        if self.program.tree.states.iter().any(|state| state.frame.is_some()) {
            self.in_each_state(|executor, own| executor.run(own.and_then(|it| it.frame.as_ref())));
        }
    }

    /// Runs the plan, if the queue is empty.
    pub fn plan(&mut self) {
        let head = self.get(Register::Head);
        let is_empty = self.terms.is(head, NO_ACTION);
        self.when(is_empty, |executor| {
            executor.set(Register::Queued, Term::FALSE);
            executor.set(Register::Goals, Term::EMPTY);
            let tree = &executor.program.tree;
            if tree.states.iter().all(|state| state.plan.is_none()) {
                return executor.run(tree.always.plan.as_ref());
            }
            executor.in_each_state(|executor, own| {
                executor.run(own.and_then(|own| own.plan.as_ref()).or(tree.always.plan.as_ref()));
            });
        });
    }

    /// `site` is that of the rule or of the `become`.
    pub(super) fn change_state(&mut self, site: Site, to: StateId, is_rule: bool) {
        let Some(cell) = self.state_cell else { return };
        let state = self.read(cell);
        let stays = self.terms.is(state, to.0 as Value);
        let moves = self.terms.not(stays);
        self.note(|_| VisitKind::Change { site, to, is_rule, moves });
        self.when(moves, |executor| executor.in_change(|it| it.leave_for(to, cell, state)));
    }

    /// Leaves the state `from`, which `cell` holds, for another.
    fn leave_for(&mut self, to: StateId, cell: usize, from: Term) {
        let states = &self.program.tree.states;
        let has_exit =
            |state: Value| states.get(state as usize).is_some_and(|it| it.exit.is_some());
        let origins = self.terms.values(from);
        self.steps += origins.count() / 64;
        if origins.iter().any(has_exit) {
            self.in_each_state(|it, own| it.run(own.and_then(|own| own.exit.as_ref())));
        }
        self.if_running(|executor| {
            executor.replan();
            let new_state = executor.terms.constant(to.0 as Value);
            executor.write(cell, new_state);
            executor.run(states[to.index()].enter.as_ref());
        });
    }

    fn run(&mut self, block: Option<&Block>) {
        if let Some(block) = block {
            self.if_running(|executor| executor.outer_block(block, Vec::new()));
        }
    }

    /// Runs `body` for each state that the fighter can be in, or once if it has no `state` blocks.
    fn in_each_state(&mut self, mut body: impl FnMut(&mut Self, Option<&'a Behaviour>)) {
        let states = &self.program.tree.states;
        match self.state_cell.filter(|_| !states.is_empty()) {
            Some(cell) => {
                let state = self.read(cell);
                self.switch(state, |executor, state| body(executor, states.get(state as usize)));
            }
            None => body(self, None),
        }
    }

    /// Gives the condition that the handler takes the event.
    pub(super) fn offer(
        &mut self,
        handler: &Handler,
        event: EventId,
        value: Term,
        is_taken: Term,
    ) -> Term {
        let has_failed = self.get(Register::HasLeft);
        let is_gone = self.terms.or(is_taken, has_failed);
        let is_left = self.terms.not(is_gone);
        let is_wanted = handler.value.map_or(Term::TRUE, |wanted| self.terms.is(value, wanted));
        let is_heard = self.hears(event, value);
        let is_offered = self.terms.and(is_wanted, is_heard);
        let is_offered = self.terms.and(is_left, is_offered);

        let locals = Vec::from_iter(handler.binds.then_some(value));
        self.replace_origins(Vec::new());
        self.locals = locals.clone();
        let takes = self.select(is_offered, |it| it.value(&handler.guard), |_| Term::FALSE);
        self.locals.clear();
        self.when(takes, |executor| {
            executor.set(Register::IsHandled, Term::TRUE);
            executor.note_sign(Sign::Taken(handler.site));
            executor.outer_block(&handler.body, locals);
        });
        takes
    }

    /// A watched event is heard only while the member that it carries is watched.
    fn hears(&mut self, event: EventId, value: Term) -> Term {
        let kind = &self.program.schema.events()[event.index()];
        let Some(Type::Enum(of)) = kind.carries.filter(|_| kind.watched) else { return Term::TRUE };
        match self.program.variables.iter().position(|it| it.role == Role::Watch(of)) {
            Some(bits) => self.element(Home::Variable(VarId(bits as u32)), value),
            None => Term::FALSE,
        }
    }

    /// Applies the first rule whose condition holds and then does `after`, or else does `otherwise`.
    fn first_rule(
        &mut self,
        rules: &[Rule],
        mut after: impl FnMut(&mut Self, &Rule),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let mut fork = self.fork();
        for rule in rules {
            if !fork.is_open() || self.is_exhausted() {
                break;
            }
            let applies = self.value(&rule.condition);
            self.branch(&mut fork, applies, |executor| {
                executor.set(Register::IsHandled, Term::TRUE);
                executor.note_sign(Sign::Taken(rule.site));
                if let Some(target) = rule.target {
                    executor.change_state(rule.site, target, true);
                }
                executor.run(Some(&rule.body));
                executor.if_running(|executor| after(executor, rule));
            });
        }
        self.branch(&mut fork, Term::TRUE, otherwise);
        self.join(fork);
    }

    /// Asks the rules of the present state, unless it has just kept the fighter. `asked` are the
    /// states whose rules have been asked on this turn, and `last_rule` is the rule that applied last.
    pub(super) fn ask_own_rules(&mut self, asked: &mut Vec<StateId>, last_rule: Site) {
        let states = &self.program.tree.states;
        let Some(cell) = self.state_cell.filter(|_| !states.is_empty()) else { return };
        let state = self.read(cell);
        self.switch(state, |executor, state| {
            let state = StateId(state as u32);
            if asked.last() == Some(&state) {
                return;
            }
            if let Some(record) = &executor.record
                && (asked.contains(&state) || asked.len() >= record.longest_chain)
            {
                if asked.first() == Some(&state) {
                    executor.note_lap(last_rule, asked);
                }
                return executor.fail(fault::endless_transitions(&[], None));
            }
            // Past the limit, the machine goes on until a state comes round again.
            let past_limit = asked.get(states.len() + SPARE_TRANSITIONS..).unwrap_or_default();
            if let Some(start) = past_limit.iter().position(|&earlier| earlier == state) {
                let names = &executor.program.states;
                let lap = past_limit[start..].iter().chain([&state]);
                let lap: Vec<_> = lap.map(|state| names[state.index()].as_str()).collect();
                let place = executor.program.place(last_rule);
                return executor.fail(fault::endless_transitions(&lap, place));
            }
            asked.push(state);
            executor.nested(|executor| {
                let rules = &states[state.index()].rules;
                executor.first_rule(rules, |it, rule| it.ask_own_rules(asked, rule.site), |_| {});
            });
            asked.pop();
        });
    }
}
