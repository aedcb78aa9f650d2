//! The order of things within one turn.

use duelist_core::{Brain, Dice, Event, Fault, Note, Orders, Site, StateId, Trace, Value, View};

use super::fault;
use crate::{
    Program,
    compile::{Hearing, Layout},
    op::{Blocks, Code, Handler, Pc, Slot},
};

/// A chain of transitions that visits every state and then takes this many more is endless.
const SPARE_TRANSITIONS: usize = 100;

pub(crate) struct Turn<'a, D, T> {
    pub(super) program: &'a Program,
    pub(super) code: &'a Code,
    pub(super) words: &'a mut [Value],
    pub(super) view: &'a View<'a>,
    pub(super) dice: &'a mut D,
    pub(super) trace: &'a mut T,
    pub(super) orders: &'a mut Orders,
    /// The event that a handler is being offered.
    pub(super) event: Option<Event>,
    /// The operation that last changed the state.
    last_change: Pc,
}

impl<'a, D: Dice, T: Trace> Turn<'a, D, T> {
    #[inline]
    pub(crate) fn new(
        program: &'a Program,
        words: &'a mut [Value],
        view: &'a View<'a>,
        dice: &'a mut D,
        trace: &'a mut T,
        orders: &'a mut Orders,
    ) -> Self {
        let code = if T::DETAILED { &program.detailed } else { &program.lean };
        Turn { program, code, words, view, dice, trace, orders, event: None, last_change: Pc(0) }
    }

    #[inline]
    pub(crate) fn take(&mut self) -> Result<(), Fault> {
        let decided = self.decide();
        let Layout { queue, queue_at, .. } = self.program.layout;
        if let Some(goal) = queue.order_head(&mut self.words[queue_at..], self.orders) {
            self.note(|_| Note::Ordered { goal });
        }
        decided
    }

    #[inline]
    fn decide(&mut self) -> Result<(), Fault> {
        let (always, view) = (&self.code.always, self.view);
        let Layout { queue, queue_at, .. } = self.program.layout;
        self.tick();
        let is_first = self.words[Slot::BEGUN.index()] == 0;
        let heard = if is_first || !view.events.is_empty() { self.hear(is_first) } else { Ok(()) };
        let goals = &mut self.words[queue_at..];
        if let Some(ending) = queue.settle(goals, view.progress, view.elapsed, self.orders) {
            self.note(|_| Note::Ended { ending });
        }
        heard?;
        if !view.committed
            && !self.run_any(always.rules)?
            && self.current().is_some_and(|state| state.rules.is_some())
        {
            self.follow_rules()?;
        }
        self.run_any(always.frame)?;
        self.run_any(self.current().and_then(|state| state.frame))?;
        if !view.committed && queue.is_empty(&self.words[queue_at..]) {
            self.run_any(self.current().and_then(|state| state.plan).or(always.plan))?;
        }
        Ok(())
    }

    /// Advances the timers, and starts the cooldown of a goal that has just begun.
    #[inline]
    fn tick(&mut self) {
        let (layout, elapsed) = (&self.program.layout, self.view.elapsed.0);
        if self.view.started
            && let Some(action) = layout.queue.head(&self.words[layout.queue_at..])
            && let Some(since) = layout.since[action.index()]
        {
            self.words[since.index()] = 0;
        }
        for left in &mut self.words[layout.countdowns.clone()] {
            *left = left.saturating_sub_unsigned(elapsed).max(0);
        }
        for passed in &mut self.words[layout.stopwatches.clone()] {
            *passed = passed.saturating_add_unsigned(elapsed);
        }
    }

    /// On an agent's first turn, enters the brain and then its first state.
    fn begin(&mut self, enters_state: bool) -> Result<bool, Fault> {
        self.words[Slot::BEGUN.index()] = 1;
        self.run_any(self.code.always.enter)?;
        self.run_any(self.current().and_then(|state| state.enter).filter(|_| enters_state))
    }

    /// Takes an agent's first turn up to the point where it would decide.
    pub(crate) fn arrive(&mut self, enters_state: bool) -> Result<(), Fault> {
        self.tick();
        self.begin(enters_state).map(drop)
    }

    /// Runs the handlers in their order. Each event goes to the first one that will take it.
    #[inline(never)]
    fn hear(&mut self, is_first: bool) -> Result<(), Fault> {
        if is_first {
            self.begin(true)?;
        }
        for events in self.view.events.chunks(u64::BITS as usize) {
            let own = self.current().map_or(&[][..], |state| &state.handlers);
            let mut taken = 0_u64;
            for handler in own.iter().chain(&self.code.always.handlers) {
                for (at, &event) in events.iter().enumerate() {
                    if taken & 1 << at == 0 && self.offer(event, handler)? {
                        taken |= 1 << at;
                    }
                }
            }
        }
        Ok(())
    }

    fn offer(&mut self, event: Event, handler: &Handler) -> Result<bool, Fault> {
        let wanted = handler.event.is_none_or(|id| id == event.id)
            && handler.value.is_none_or(|value| value == event.value);
        if !wanted || !self.hears(event) {
            return Ok(false);
        }
        if let Some(slot) = handler.binds {
            self.words[slot.index()] = event.value;
        }
        self.event = Some(event);
        self.run(handler.entry)
    }

    fn hears(&self, event: Event) -> bool {
        match self.program.layout.hearing.get(event.id.index()) {
            Some(Hearing::Always) => true,
            Some(&Hearing::Watched { bits, members }) if (0..members).contains(&event.value) => {
                let (slot, mask) = Layout::watch_bit(bits, event.value);
                self.words[slot.index()] & mask != 0
            }
            _ => false,
        }
    }

    /// Follows the rules of one state after another, until one state keeps the agent.
    #[inline(never)]
    fn follow_rules(&mut self) -> Result<(), Fault> {
        for _ in 0..self.code.states.len() + SPARE_TRANSITIONS {
            if !self.leave_by_rule()? {
                return Ok(());
            }
        }
        self.report_endless_chain()
    }

    #[inline]
    fn leave_by_rule(&mut self) -> Result<bool, Fault> {
        let from = self.state();
        self.run_any(self.current().and_then(|state| state.rules))?;
        Ok(self.state() != from)
    }

    /// Goes on until a state comes round again, so as to name the states of the chain.
    #[cold]
    fn report_endless_chain(&mut self) -> Result<(), Fault> {
        let mut visited = vec![self.state()];
        let mut visited_at = vec![None; self.code.states.len()];
        visited_at[self.state().index()] = Some(0);
        while self.leave_by_rule()? {
            let again = visited_at[self.state().index()].replace(visited.len());
            visited.push(self.state());
            if let Some(start) = again {
                let name = |state: &StateId| self.program.states[state.index()].as_str();
                let lap: Vec<_> = visited[start..].iter().map(name).collect();
                let place = self.program.place(self.site(self.last_change));
                return Err(fault::endless_transitions(&lap, place));
            }
        }
        Ok(())
    }

    pub(super) fn change_state(&mut self, to: StateId, at: Pc) -> Result<(), Fault> {
        let from = self.state();
        if from != to {
            self.run_any(self.code.states[from.index()].exit)?;
            self.replan(at);
            self.words[Slot::STATE.index()] = to.0 as Value;
            self.last_change = at;
            self.note(|turn| Note::Became { site: turn.site(at), from, to });
            self.run_any(self.code.states[to.index()].enter)?;
        }
        Ok(())
    }

    pub(super) fn replan(&mut self, at: Pc) {
        let Layout { queue, queue_at, .. } = self.program.layout;
        if !queue.is_empty(&self.words[queue_at..]) {
            queue.clear(&mut self.words[queue_at..], self.orders);
        }
        self.note(|turn| Note::Cleared { site: turn.site(at) });
    }

    #[inline]
    fn state(&self) -> StateId {
        StateId(self.words[Slot::STATE.index()] as u32)
    }

    /// The blocks of the state that the agent is in, if the brain has any.
    #[inline]
    fn current(&self) -> Option<&'a Blocks> {
        self.code.states.get(self.state().index())
    }

    #[inline(always)]
    fn run_any(&mut self, block: Option<Pc>) -> Result<bool, Fault> {
        match block {
            Some(entry) => self.run(entry),
            None => Ok(false),
        }
    }

    #[inline]
    pub(super) fn site(&self, at: Pc) -> Site {
        self.code.site(at)
    }

    #[inline]
    pub(super) fn note(&mut self, note: impl FnOnce(&Self) -> Note<'static>) {
        if T::DETAILED {
            let note = note(self);
            self.trace.note(note);
        }
    }
}
