//! What a turn does round its blocks: timers, events and changes of state.

use std::ops::{Index, IndexMut};

use duelist_core::{
    Brain, Dice, Event, Fault, Frames, Note, Orders, Progress, Site, StateId, Trace, Value, View,
};

use super::fault;
use crate::{
    Program,
    compile::{Hearing, Layout},
    op::{Handler, Slot},
    step::{Exit, Link, LinkedCode, Node, Phase},
};

/// A chain of transitions that visits every state and then takes this many more is endless.
pub(crate) const SPARE_TRANSITIONS: usize = 100;

pub(crate) struct Turn<'a, D, T> {
    pub(super) program: &'a Program,
    pub(super) words: &'a mut [Value],
    pub(super) senses: &'a [Value],
    pub(super) dice: &'a mut D,
    pub(super) trace: &'a mut T,
    pub(super) orders: &'a mut Orders,
    /// The event that a handler is being offered.
    pub(super) event: Option<&'a Event>,
    /// Where the state was last changed, as far as a stepwise run says.
    pub(super) last_change: Site,
}

impl<D, T> Index<Slot> for Turn<'_, D, T> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Value {
        &self.words[slot.index()]
    }
}

impl<D, T> IndexMut<Slot> for Turn<'_, D, T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Value {
        &mut self.words[slot.index()]
    }
}

impl<'a, D: Dice, T: Trace> Turn<'a, D, T> {
    #[inline(always)]
    pub(crate) fn new(
        program: &'a Program,
        words: &'a mut [Value],
        senses: &'a [Value],
        dice: &'a mut D,
        trace: &'a mut T,
        orders: &'a mut Orders,
    ) -> Self {
        Turn { program, words, senses, dice, trace, orders, event: None, last_change: Site(0) }
    }

    /// The same turn, to hand to a function that is not inlined.
    #[inline(always)]
    pub(super) fn copy<'b>(&'b mut self) -> Turn<'b, D, T> {
        Turn::new(self.program, self.words, self.senses, self.dice, self.trace, self.orders)
    }

    #[inline(always)]
    pub(crate) fn take(mut self, view: &View<'_>) -> Result<(), Fault> {
        self.tick(view);
        if self[Slot::BEGUN] == 0 || !view.events.is_empty() {
            std::hint::cold_path();
            self.copy().hear(view.events, view.progress, view.elapsed)?;
        }
        if self.has_goals() {
            self.settle(view.progress, view.elapsed);
        }
        let first = if view.committed {
            self.linked().row(self.state()).from(Phase::CommittedFrame)
        } else if self.has_goals() || !self.orders.is_empty() {
            self.linked().row(self.state()).from(Phase::Rules)
        } else {
            self.linked().idle(self.state())
        };
        let decided = match self.run::<false>(first) {
            Ok(Exit::Settled) => return Ok(()),
            Ok(Exit::Moved) => self.copy().follow_rules(),
            ran => ran.map(drop),
        };
        // The goals that were queued before a fault still stand.
        if self.has_goals() && !self.program.layout.queue.is_running(self.goals()) {
            self.copy().order_head();
        }
        decided
    }

    /// Advances the timers, and starts the cooldown of a goal that has just begun.
    #[inline(always)]
    fn tick(&mut self, view: &View<'_>) {
        let layout = &self.program.layout;
        let elapsed = view.elapsed.0.min(Value::MAX as u32) as Value;
        if !layout.has_timers {
            return;
        }
        if view.started
            && let Some(action) = layout.queue.head(self.goals())
            && let Some(since) = layout.since[action.index()]
        {
            self[since] = 0;
        }
        layout.countdowns.update(self.words, move |left| left.max(elapsed) - elapsed);
        layout
            .stopwatches
            .update(self.words, move |passed| passed.min(Value::MAX - elapsed) + elapsed);
    }

    /// On an agent's first turn, enters the brain and then its first state.
    fn begin(&mut self, enters_state: bool) -> Result<(), Fault> {
        self[Slot::BEGUN] = 1;
        self.run_hook(self.linked().always.hooks.enter.as_ref())?;
        let own = self.linked().own_hooks(self.state()).filter(|_| enters_state);
        self.run_hook(own.and_then(|own| own.enter.as_ref()))
    }

    /// Takes an agent's first turn up to the point where it would decide.
    pub(crate) fn arrive(mut self, enters_state: bool) -> Result<(), Fault> {
        self.tick(&View::new(self.senses));
        self.begin(enters_state)
    }

    /// A fault in a handler ends the turn, but the queue still moves on.
    #[inline(never)]
    fn hear(
        mut self,
        events: &'a [Event],
        progress: Progress,
        elapsed: Frames,
    ) -> Result<(), Fault> {
        self.run_handlers(events).inspect_err(|_| {
            self.settle(progress, elapsed);
            self.order_head();
        })
    }

    /// Each event goes to the first handler that will take it.
    fn run_handlers(&mut self, events: &'a [Event]) -> Result<(), Fault> {
        if self[Slot::BEGUN] == 0 {
            self.begin(true)?;
        }
        for events in events.chunks(u64::BITS as usize) {
            let own = self.linked().own_hooks(self.state()).map_or(&[][..], |own| &own.handlers);
            let mut taken = 0_u64;
            for handler in own.iter().chain(&self.linked().always.hooks.handlers) {
                for (at, event) in events.iter().enumerate() {
                    if taken & 1 << at == 0 && self.offer(event, handler)? {
                        taken |= 1 << at;
                    }
                }
            }
        }
        Ok(())
    }

    fn offer(&mut self, event: &'a Event, handler: &'a Handler<Link>) -> Result<bool, Fault> {
        let wanted = handler.event.is_none_or(|id| id == event.id)
            && handler.value.is_none_or(|value| value == event.value);
        if !wanted || !self.hears(*event) {
            return Ok(false);
        }
        if let Some(slot) = handler.binds {
            self[slot] = event.value;
        }
        self.event = Some(event);
        Ok(self.run_apart(&handler.entry)? == Exit::Done)
    }

    fn hears(&self, event: Event) -> bool {
        match self.program.layout.hearing.get(event.id.index()) {
            Some(Hearing::Always) => true,
            Some(&Hearing::Watched { bits, members }) if (0..members).contains(&event.value) => {
                let (slot, mask) = Layout::watch_bit(bits, event.value);
                self[slot] & mask != 0
            }
            _ => false,
        }
    }

    /// Follows the rules of one state after another. The state that keeps the agent ends the turn.
    #[inline(never)]
    fn follow_rules(mut self) -> Result<(), Fault> {
        for _ in 1..self.linked().rows.len() + SPARE_TRANSITIONS {
            if !self.leave_by_rule(self.linked())? {
                return Ok(());
            }
        }
        self.report_endless_chain()
    }

    fn leave_by_rule(&mut self, linked: &'a LinkedCode) -> Result<bool, Fault> {
        Ok(self.run_apart(linked.row(self.state()).from(Phase::OwnRules))? == Exit::Moved)
    }

    /// Goes on until a state comes round again, so as to name the states of the chain.
    #[cold]
    fn report_endless_chain(&mut self) -> Result<(), Fault> {
        let mut visited = vec![self.state()];
        let mut visited_at = vec![None; self.linked().rows.len()];
        visited_at[self.state().index()] = Some(0);
        while self.leave_by_rule(&self.program.stepwise)? {
            let again = visited_at[self.state().index()].replace(visited.len());
            visited.push(self.state());
            if let Some(start) = again {
                let name = |state: &StateId| self.program.states[state.index()].as_str();
                let lap: Vec<_> = visited[start..].iter().map(name).collect();
                return Err(fault::endless_transitions(&lap, self.program.place(self.last_change)));
            }
        }
        Ok(())
    }

    pub(super) fn change_state(&mut self, to: StateId, site: Site) -> Result<(), Fault> {
        let linked = self.linked();
        let from = self.state();
        if to == from {
            return Ok(());
        }
        self.last_change = site;
        self.run_hook(linked.own_hooks(from).and_then(|own| own.exit.as_ref()))?;
        self.replan(site);
        self[Slot::STATE] = to.0 as Value;
        self.note(Note::Became { site, from, to });
        self.run_hook(linked.own_hooks(to).and_then(|own| own.enter.as_ref()))
    }

    #[inline(always)]
    fn run_hook(&mut self, hook: Option<&'a Link>) -> Result<(), Fault> {
        hook.map_or(Ok(()), |entry| self.run_apart(entry).map(drop))
    }

    /// The one copy of the loop that everything but the main run of a turn shares.
    #[inline(never)]
    pub(super) fn run_apart(&mut self, node: &'a Node) -> Result<Exit, Fault> {
        self.run::<true>(node)
    }

    #[inline(always)]
    pub(super) fn linked(&self) -> &'a LinkedCode {
        if T::DETAILED { &self.program.stepwise } else { &self.program.lean }
    }

    #[inline(always)]
    pub(super) fn state(&self) -> StateId {
        StateId(self[Slot::STATE] as u32)
    }

    /// Tells the trace of a harmless mistake. With no trace, the test that leads here is compiled away.
    #[inline(always)]
    pub(super) fn report_mistake(&mut self, site: Site) {
        std::hint::cold_path();
        let program = self.program;
        self.trace.mistake(site, move || fault::mistake(program, site));
    }

    #[inline(always)]
    pub(super) fn note(&mut self, note: Note<'_>) {
        if T::DETAILED {
            self.trace.note(note);
        }
    }
}
