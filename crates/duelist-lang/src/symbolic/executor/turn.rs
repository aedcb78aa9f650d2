//! The steps of a turn: first blocks, handlers, rules, frames and the plan.

use duelist_core::{Brain, EventId, Site, StateId, Type, Value};

use super::{Executor, NO_ACTION, Register};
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
        self.in_each_state(|executor, own| {
            let mut taken = vec![Term::FALSE; events.len()];
            let own = own.map_or(&[][..], |own| &own.handlers);
            for handler in own.iter().chain(&executor.program.tree.always.handlers) {
                for (is_taken, &(event, value)) in taken.iter_mut().zip(events) {
                    if handler.event.is_none_or(|wanted| wanted == event) {
                        let takes = executor.offer(handler, event, value, *is_taken);
                        *is_taken = executor.terms.or(*is_taken, takes);
                    }
                }
            }
        });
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

    pub(super) fn change_state(&mut self, to: StateId) {
        let Some(cell) = self.state_cell else { return };
        let state = self.read(cell);
        let stays = self.terms.is(state, to.0 as Value);
        let moves = self.terms.not(stays);
        self.when(moves, |executor| {
            let states = &executor.program.tree.states;
            if states.iter().any(|state| state.exit.is_some()) {
                executor.in_each_state(|it, own| it.run(own.and_then(|own| own.exit.as_ref())));
            }
            executor.if_running(|executor| {
                executor.replan();
                let new_state = executor.terms.constant(to.0 as Value);
                executor.write(cell, new_state);
                executor.run(states[to.index()].enter.as_ref());
            });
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
    fn offer(&mut self, handler: &Handler, event: EventId, value: Term, is_taken: Term) -> Term {
        let has_failed = self.get(Register::HasLeft);
        let is_gone = self.terms.or(is_taken, has_failed);
        let is_left = self.terms.not(is_gone);
        let is_wanted = handler.value.map_or(Term::TRUE, |wanted| self.terms.is(value, wanted));
        let is_heard = self.hears(event, value);
        let is_offered = self.terms.and(is_wanted, is_heard);
        let is_offered = self.terms.and(is_left, is_offered);

        let locals = Vec::from_iter(handler.binds.then_some(value));
        self.locals = locals.clone();
        let takes = self.select(is_offered, |it| it.value(&handler.guard), |_| Term::FALSE);
        self.locals.clear();
        self.when(takes, |executor| {
            executor.set(Register::IsHandled, Term::TRUE);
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
            if !fork.is_open() {
                break;
            }
            let applies = self.value(&rule.condition);
            self.branch(&mut fork, applies, |executor| {
                executor.set(Register::IsHandled, Term::TRUE);
                if let Some(target) = rule.target {
                    executor.change_state(target);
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
    fn ask_own_rules(&mut self, asked: &mut Vec<StateId>, last_rule: Site) {
        let states = &self.program.tree.states;
        let Some(cell) = self.state_cell.filter(|_| !states.is_empty()) else { return };
        let state = self.read(cell);
        self.switch(state, |executor, state| {
            let state = StateId(state as u32);
            if asked.last() == Some(&state) {
                return;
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
