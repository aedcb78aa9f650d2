//! What a game tells an agent between two turns.

use std::{fmt, marker::PhantomData};

use duelist_core::{Entry, Event, Frames, Kind, Order, Progress, Seat, Stage, Value, View};

use super::{Decision, Events, Game, Senses, Untyped};

/// What has happened to an agent since its last turn. The next turn takes it in.
///
/// A goal runs until the game says that it has [`succeeded`](News::succeeded) or
/// [`failed`](News::failed), or the brain gives it up. Reports are about the goal that was ordered last.
pub struct News<G = Untyped> {
    pub(super) events: Vec<Event>,
    pub(super) elapsed: Frames,
    pub(super) started: bool,
    pub(super) progress: Progress,
    pub(super) committed: bool,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> News<G> {
    /// Something happened to the agent.
    pub fn hear(&mut self, event: G::Event) {
        self.events.push(event.into_event());
    }

    /// The goal has begun. **Its cooldown starts only with this.**
    pub fn started(&mut self) {
        self.started = true;
    }

    /// The goal has ended well, so the next in the queue is up.
    pub fn succeeded(&mut self) {
        self.progress = Progress::Succeeded;
    }

    /// The goal has ended badly, or cannot be done.
    pub fn failed(&mut self) {
        self.progress = Progress::Failed;
    }

    /// Whether the body is in something that it cannot break off. While it is, rules and plans wait.
    /// This holds until it is set again.
    pub fn set_committed(&mut self, committed: bool) {
        self.committed = committed;
    }

    /// The next turn comes this many frames after the last, in place of one. It is for an agent that
    /// does not think on every frame.
    pub fn set_elapsed(&mut self, frames: Frames) {
        self.elapsed = frames;
    }

    /// As [`Agent::think`](super::Agent::think), for a [`World`](crate::world::World) on the test bench, where
    /// the stage has the agents. Each order is logged as a move of a [`Role::new`](crate::world::Role::new).
    pub fn think_on(
        &mut self,
        stage: &mut impl Stage,
        seat: Seat,
        senses: &G::Senses,
    ) -> Decision<G> {
        let mut decision = Decision::new();
        senses.with_words(|senses| stage.think(seat, &self.view(senses), &mut decision.orders));
        for goal in decision.orders.iter().filter_map(Order::action) {
            stage.log(Entry::new(seat, Kind::Move, goal.action.0));
        }
        self.clear();
        decision
    }

    #[inline]
    pub(super) fn view<'a>(&'a self, senses: &'a [Value]) -> View<'a> {
        let News { elapsed, started, progress, committed, .. } = *self;
        View::new(senses)
            .hearing(&self.events)
            .after(elapsed)
            .reporting(started, progress)
            .committed(committed)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.events.clear();
        self.elapsed = Frames(1);
        self.started = false;
        self.progress = Progress::Running;
    }
}

impl<G> Default for News<G> {
    fn default() -> News<G> {
        let elapsed = Frames(1);
        let progress = Progress::Running;
        News {
            events: Vec::new(),
            elapsed,
            started: false,
            progress,
            committed: false,
            game: PhantomData,
        }
    }
}

impl<G> Clone for News<G> {
    fn clone(&self) -> News<G> {
        News { events: self.events.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &News<G>) {
        self.events.clone_from(&source.events);
        *self = News { events: std::mem::take(&mut self.events), ..*source };
    }
}

impl<G> fmt::Debug for News<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("News");
        fields.field("events", &self.events).field("elapsed", &self.elapsed);
        fields.field("started", &self.started).field("progress", &self.progress);
        fields.field("committed", &self.committed).finish()
    }
}
