//! A program's mind and body in the middle of a combo, and the rules of its goal queue.

use duelist_core::{Progress, Value};

use super::lifetimes::Lifetime;
use crate::combos::{
    body::{Body, Countdown, Model, Task},
    forks::Forks,
    graph::End,
};

/// A goal in the queue.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Queued {
    pub task: Task,
    pub lifetime: Option<Lifetime>,
    pub life_succeeds: bool,
    pub optional: bool,
}

/// A program's combo, between two frames.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Run {
    /// `None` before the first turn.
    pub words: Option<Vec<Value>>,
    pub queue: Vec<Queued>,
    /// The head of the queue has been ordered.
    pub is_running: bool,
    /// What is left of its lifetime.
    pub life: Option<Countdown>,
    pub decisions_left: u32,
    pub body: Body,
}

impl Run {
    pub(super) fn use_decision(&mut self) -> Result<(), End> {
        self.decisions_left = self.decisions_left.checked_sub(1).ok_or(End::Done)?;
        Ok(())
    }

    /// Ages the running goal, and takes in the body's word on it.
    pub(super) fn settle(&mut self, forks: &mut Forks) {
        let Some(head) = self.queue.first().filter(|_| self.is_running) else { return };
        let has_succeeded = match self.body.progress {
            Progress::Succeeded => true,
            Progress::Failed => false,
            Progress::Running => {
                if !self.life.as_mut().is_some_and(|life| life.tick(forks)) {
                    return;
                }
                head.life_succeeds
            }
        };
        if has_succeeded || head.optional {
            self.queue.remove(0);
        } else {
            self.queue.clear();
        }
        self.stop_goal();
    }

    pub(super) fn stop_goal(&mut self) {
        self.is_running = false;
        self.life = None;
        self.body.cancel();
    }

    pub(super) fn order_head(&mut self, model: &Model<'_>, forks: &mut Forks) {
        let Some(head) = self.queue.first_mut().filter(|_| !self.is_running) else { return };
        let mut task = head.task;
        self.life = head.lifetime.take().map(|lifetime| lifetime.draw(forks));
        if head.life_succeeds && model.takes_time_given(task.action) {
            task.time = self.life.take();
        }
        self.body.start(task);
        self.is_running = true;
    }
}
