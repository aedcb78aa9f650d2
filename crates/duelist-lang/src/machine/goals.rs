//! Instant actions, and the goal queue.

use duelist_core::{
    ActionId, Brain, Dice, Fault, Frames, Goal, Note, Order, Orders, Pending, Progress, Site,
    Trace, Value,
};

use super::{Turn, fault};
use crate::{
    op::{Slot, Template},
    step::Started,
};

impl<D: Dice, T: Trace> Turn<'_, D, T> {
    /// The words of the queue, and whatever follows them.
    #[inline(always)]
    pub(super) fn goals(&self) -> &[Value] {
        &self.words[Slot::QUEUE.index()..]
    }

    #[inline(always)]
    pub(super) fn has_goals(&self) -> bool {
        !self.program.layout.queue.is_empty(self.goals())
    }

    #[inline(always)]
    pub(super) fn is_doing(&self, action: ActionId) -> bool {
        self.program.layout.queue.head(self.goals()) == Some(action)
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, progress: Progress, elapsed: Frames) {
        let queue = self.program.layout.queue;
        let goals = &mut self.words[Slot::QUEUE.index()..];
        if let Some(ending) = queue.settle(goals, progress, elapsed, self.orders) {
            self.note(Note::Ended { ending });
        }
    }

    #[inline(never)]
    pub(super) fn order_head(mut self) {
        let queue = self.program.layout.queue;
        let goals = &mut self.words[Slot::QUEUE.index()..];
        if let Some(goal) = queue.order_head(goals, self.orders) {
            self.note(Note::Ordered { goal });
        }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, Started { head, tail }: &Started) {
        let (fixed, rest) = self.words[Slot::QUEUE.index()..].split_at_mut(head.len());
        fixed.copy_from_slice(head);
        if !tail.is_empty() {
            std::hint::cold_path();
            rest[..tail.len()].copy_from_slice(tail);
        }
    }

    pub(super) fn replan(&mut self, site: Site) {
        if self.has_goals() {
            self.program.layout.queue.clear(&mut self.words[Slot::QUEUE.index()..], self.orders);
        }
        self.note(Note::Cleared { site });
    }

    pub(super) fn queue(&mut self, site: Site, template: &Template) -> Result<(), Fault> {
        let Some(life) = template.lifetime(|time| self.read(time)) else { return Ok(()) };
        let goal = Pending { goal: self.goal(template), life, optional: template.optional };
        let queue = self.program.layout.queue;
        if queue.push(&mut self.words[Slot::QUEUE.index()..], goal).is_err() {
            return Err(fault::queue_full(queue.capacity(), self.program.place(site)));
        }
        self.note(Note::Queued { site, goal });
        Ok(())
    }

    pub(super) fn order(&mut self, site: Site, template: &Template) -> Result<(), Fault> {
        let goal = self.goal(template);
        let done = self.orders.iter().filter(|order| matches!(order, Order::Do(_)));
        if done.count() >= Orders::MAX_INSTANT {
            return Err(fault::too_many_actions(self.program.place(site)));
        }
        self.orders.push(Order::Do(goal));
        if let Some(since) = self.program.layout.since[goal.action.index()] {
            self[since] = 0;
        }
        self.note(Note::Did { site, goal });
        Ok(())
    }

    #[inline(always)]
    fn goal(&self, template: &Template) -> Goal {
        let offset = template.offset.offset(self.read(template.offset.index));
        let mut goal = Goal::new(ActionId(template.first.0 + offset), &[]);
        goal.args.iter_mut().zip(&template.args).for_each(|(arg, &from)| *arg = self.read(from));
        goal
    }
}
