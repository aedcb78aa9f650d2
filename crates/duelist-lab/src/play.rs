//! The loop that plays a fight.
//!
//! It is compiled for each world, dice and observer, with the world and the brains inlined into it. A
//! world whose type is hidden cannot be inlined so. It offers a [`PlainLoop`] instead, compiled ahead
//! for the cases that batches spend their time in: seeded dice, and an observer of the log or of rules.

use std::fmt::Debug;

use duelist_core::{Brain, Dice, Entry, Fault, Frames, Seat, SeededDice, Verdict, World};

use crate::{Observer, Rule, fight::Runtime, stage::FightStage, verify::History};

/// The loop of a world whose type is hidden in `W`.
pub trait PlainLoop<W, B>: Debug + Send + Sync {
    /// Calls [`PlainStage::play`] with the real world and its state.
    fn play(&self, world: &W, state: &mut W::State, stage: PlainStage<'_, B>) -> Played
    where
        W: World,
        B: Brain;
}

/// All of a plain fight but its world.
pub struct PlainStage<'a, B: Brain> {
    pub(crate) brains: &'a [B],
    pub(crate) runtime: &'a mut Runtime<B::Mind, SeededDice>,
    pub(crate) watcher: Watcher<'a, B::Mind>,
}

/// The observers that a plain fight can have.
pub(crate) enum Watcher<'a, Mind> {
    Log(&'a mut dyn FnMut(Frames, Entry)),
    Rules(&'a mut History, &'a [Rule<Mind>]),
}

/// What stopped the loop.
pub struct Played {
    pub(crate) verdict: Option<Verdict>,
    pub(crate) fault: Option<(Seat, Frames, Fault)>,
}

impl<B: Brain> PlainStage<'_, B> {
    /// Plays from `state` to the end of the fight, or to a fault.
    pub fn play<W: World>(self, world: &W, state: &mut W::State) -> Played {
        let PlainStage { brains, runtime, watcher } = self;
        match watcher {
            Watcher::Log(log) => play(world, state, brains, runtime, &mut LogReader(log), true),
            Watcher::Rules(history, rules) => history.play(world, state, brains, runtime, rules),
        }
    }
}

struct LogReader<'a>(&'a mut dyn FnMut(Frames, Entry));

impl Observer for LogReader<'_> {
    #[inline]
    fn entry(&mut self, frame: Frames, entry: Entry) {
        (self.0)(frame, entry);
    }
}

/// Plays one step, or all of them. The loop is large, so there is one copy of it for both uses.
#[inline(never)]
pub(crate) fn play<W: World, B: Brain, D: Dice>(
    world: &W,
    state: &mut W::State,
    brains: &[B],
    runtime: &mut Runtime<B::Mind, D>,
    observer: &mut impl Observer,
    to_end: bool,
) -> Played {
    let mut stage = FightStage::new(brains, runtime, observer);
    loop {
        stage.begin(world.clock(state));
        let verdict = world.step(state, &mut stage);
        if verdict.is_some() || stage.has_fault() || !to_end {
            return Played { verdict, fault: stage.into_fault() };
        }
    }
}
