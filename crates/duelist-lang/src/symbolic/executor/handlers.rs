//! One handler at a time, for a caller that chooses the order of the events itself.

use duelist_core::{EventId, StateId, Value};

use super::Executor;
use crate::{Program, ir::Handler, symbolic::Term};

/// The events that a handler is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// With none, any event.
    pub event: Option<EventId>,
    /// The member that the event must carry.
    pub value: Option<Value>,
}

impl Program {
    /// What each handler of a turn that begins in `state` is for, in the order in which they are asked.
    pub fn wanted_events(&self, state: StateId) -> Vec<Wanted> {
        let handlers = self.handlers_in(state);
        handlers.map(|handler| Wanted { event: handler.event, value: handler.value }).collect()
    }

    fn handlers_in(&self, state: StateId) -> impl Iterator<Item = &Handler> {
        let own = self.tree.states.get(state.index()).map_or(&[][..], |own| &own.handlers);
        own.iter().chain(&self.tree.always.handlers)
    }
}

impl Executor<'_> {
    /// Offers an event to the handler at `position` of [`Program::wanted_events`], and gives the
    /// condition that it takes the event.
    pub fn offer_to(
        &mut self,
        state: StateId,
        position: usize,
        event: EventId,
        value: Term,
    ) -> Term {
        let handler = self.program.handlers_in(state).nth(position);
        match handler.filter(|handler| handler.event.is_none_or(|wanted| wanted == event)) {
            Some(handler) => self.offer(handler, event, value, Term::FALSE),
            None => Term::FALSE,
        }
    }

    /// The guard of the first top-level handler, which is all that a condition's program has.
    pub(in crate::symbolic) fn first_guard(&mut self) -> Term {
        self.value(&self.program.tree.always.handlers[0].guard)
    }
}
