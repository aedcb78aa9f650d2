//! Any world behind one type, so that a fighter's file can choose.

use std::{any::Any, fmt, sync::Arc};

use duelist_core::{
    ActionId, BodyRules, Digest, Domain, Examine, Frames, Link, Promises, Role, Schema, Seat,
    Stage, Survey, Trend, Value, Verdict, World,
};
use duelist_lab::{Matchup, PlainLoop, PlainStage, Played};

use super::{
    ArenaState, Controls, Plane, Playable, Scene,
    stage::{AnyStage, DynStage},
};
use crate::AnyBrain;

/// A world with its fighters' bodies in it. Clones share it.
#[derive(Clone)]
pub struct Arena(Arc<dyn DynWorld>);

impl Arena {
    /// Hides the type of `world`.
    pub fn new(world: impl Playable) -> Arena {
        Arena(Arc::new(Hidden(world)))
    }

    /// The world itself, if it is a `W`.
    pub fn downcast_ref<W: Playable>(&self) -> Option<&W> {
        (&*self.0 as &dyn Any).downcast_ref().map(|Hidden(world)| world)
    }

    /// Seats `brains` in it. Batches then play as fast as in the world itself, which they do not after
    /// [`Matchup::new`].
    pub fn matchup(self, brains: Vec<AnyBrain>) -> Matchup<Arena, AnyBrain> {
        Matchup::new(self, brains).with_plain_loop(OwnLoop)
    }

    /// See [`Playable::assumptions`].
    pub fn assumptions(&self) -> Vec<String> {
        self.0.assumptions()
    }

    /// See [`Playable::has_winner`].
    pub fn has_winner(&self) -> bool {
        self.0.has_winner()
    }

    /// See [`Playable::can_fight`].
    pub fn can_fight(&self) -> bool {
        self.0.can_fight()
    }

    /// See [`Playable::scene`].
    pub fn scene(&self, state: &ArenaState) -> Option<Scene> {
        self.0.scene(state)
    }

    /// See [`Playable::odds_plane`].
    pub fn odds_plane(&self, seat: Seat) -> Option<Plane> {
        self.0.odds_plane(seat)
    }

    /// See [`Playable::controls`].
    pub fn controls(&self, seat: Seat) -> Option<Controls> {
        self.0.controls(seat)
    }

    pub(crate) fn schema(&self, seat: Seat) -> &Schema {
        &self.cast()[seat.index()].schema
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arena").field("cast", &self.cast()).finish_non_exhaustive()
    }
}

impl World for Arena {
    type State = ArenaState;

    fn cast(&self) -> &[Role] {
        self.0.cast()
    }

    fn start(&self) -> ArenaState {
        self.0.start()
    }

    #[inline]
    fn clock(&self, state: &ArenaState) -> Frames {
        self.0.clock(state)
    }

    #[inline]
    fn step(&self, state: &mut ArenaState, stage: &mut impl Stage) -> Option<Verdict> {
        self.0.step(state, stage)
    }

    fn digest(&self, state: &ArenaState, digest: &mut Digest) {
        self.0.digest(state, digest);
    }

    fn accepts(&self, state: &ArenaState) -> bool {
        self.0.accepts(state)
    }
}

#[deny(clippy::missing_trait_methods)]
impl Examine for Arena {
    fn senses<'a>(&self, state: &'a ArenaState, seat: Seat) -> &'a [Value] {
        self.0.senses(state, seat)
    }

    fn derive(&self, seat: Seat, senses: &mut [Value]) {
        self.0.derive(seat, senses);
    }

    fn range(&self, seat: Seat, sense: usize) -> Option<(Value, Value)> {
        self.0.range(seat, sense)
    }

    fn domain(&self, seat: Seat, sense: usize) -> Domain {
        self.0.domain(seat, sense)
    }

    fn trend(&self, seat: Seat, sense: usize) -> Trend {
        self.0.trend(seat, sense)
    }

    fn attacks(&self, seat: Seat) -> Option<Vec<ActionId>> {
        self.0.attacks(seat)
    }

    fn survey(&self, seat: Seat) -> Survey {
        self.0.survey(seat)
    }

    fn links(&self, seat: Seat) -> Vec<Link> {
        self.0.links(seat)
    }

    fn body_rules(&self, seat: Seat) -> BodyRules {
        self.0.body_rules(seat)
    }

    fn promises(&self, seat: Seat) -> Promises {
        self.0.promises(seat)
    }
}

#[derive(Debug)]
struct OwnLoop;

impl PlainLoop<Arena, AnyBrain> for OwnLoop {
    fn play(
        &self,
        arena: &Arena,
        state: &mut ArenaState,
        stage: PlainStage<'_, AnyBrain>,
    ) -> Played {
        arena.0.play(state, stage)
    }
}

/// The methods of [`World`], [`Examine`] and [`Playable`], in a form that can be a trait object.
trait DynWorld: Any + Send + Sync {
    fn cast(&self) -> &[Role];
    fn start(&self) -> ArenaState;
    fn clock(&self, state: &ArenaState) -> Frames;
    fn step(&self, state: &mut ArenaState, stage: &mut dyn DynStage) -> Option<Verdict>;
    /// Plays to the end in a loop that is compiled for this world, with the brains inlined into it.
    fn play(&self, state: &mut ArenaState, stage: PlainStage<'_, AnyBrain>) -> Played;
    fn digest(&self, state: &ArenaState, digest: &mut Digest);
    fn accepts(&self, state: &ArenaState) -> bool;
    fn senses<'a>(&self, state: &'a ArenaState, seat: Seat) -> &'a [Value];
    fn derive(&self, seat: Seat, senses: &mut [Value]);
    fn range(&self, seat: Seat, sense: usize) -> Option<(Value, Value)>;
    fn domain(&self, seat: Seat, sense: usize) -> Domain;
    fn trend(&self, seat: Seat, sense: usize) -> Trend;
    fn attacks(&self, seat: Seat) -> Option<Vec<ActionId>>;
    fn survey(&self, seat: Seat) -> Survey;
    fn links(&self, seat: Seat) -> Vec<Link>;
    fn body_rules(&self, seat: Seat) -> BodyRules;
    fn promises(&self, seat: Seat) -> Promises;
    fn assumptions(&self) -> Vec<String>;
    fn has_winner(&self) -> bool;
    fn can_fight(&self) -> bool;
    fn scene(&self, state: &ArenaState) -> Option<Scene>;
    fn odds_plane(&self, seat: Seat) -> Option<Plane>;
    fn controls(&self, seat: Seat) -> Option<Controls>;
}

struct Hidden<W>(W);

const FOREIGN_STATE: &str = "a state is given only to the world that it came from";

impl<W: Playable> Hidden<W> {
    #[inline]
    fn own(state: &ArenaState) -> &W::State {
        state.downcast_ref::<W>().expect(FOREIGN_STATE)
    }

    #[inline]
    fn own_mut(state: &mut ArenaState) -> &mut W::State {
        state.downcast_mut::<W>().expect(FOREIGN_STATE)
    }
}

impl<W: Playable> DynWorld for Hidden<W> {
    fn cast(&self) -> &[Role] {
        self.0.cast()
    }

    fn start(&self) -> ArenaState {
        ArenaState::of::<W>(self.0.start())
    }

    fn clock(&self, state: &ArenaState) -> Frames {
        self.0.clock(Self::own(state))
    }

    fn step(&self, state: &mut ArenaState, stage: &mut dyn DynStage) -> Option<Verdict> {
        self.0.step(Self::own_mut(state), &mut AnyStage(stage))
    }

    fn play(&self, state: &mut ArenaState, stage: PlainStage<'_, AnyBrain>) -> Played {
        stage.play(&self.0, Self::own_mut(state))
    }

    fn digest(&self, state: &ArenaState, digest: &mut Digest) {
        self.0.digest(Self::own(state), digest);
    }

    fn accepts(&self, state: &ArenaState) -> bool {
        state.downcast_ref::<W>().is_some_and(|state| self.0.accepts(state))
    }

    fn senses<'a>(&self, state: &'a ArenaState, seat: Seat) -> &'a [Value] {
        self.0.senses(Self::own(state), seat)
    }

    fn derive(&self, seat: Seat, senses: &mut [Value]) {
        self.0.derive(seat, senses);
    }

    fn range(&self, seat: Seat, sense: usize) -> Option<(Value, Value)> {
        self.0.range(seat, sense)
    }

    fn domain(&self, seat: Seat, sense: usize) -> Domain {
        self.0.domain(seat, sense)
    }

    fn trend(&self, seat: Seat, sense: usize) -> Trend {
        self.0.trend(seat, sense)
    }

    fn attacks(&self, seat: Seat) -> Option<Vec<ActionId>> {
        self.0.attacks(seat)
    }

    fn survey(&self, seat: Seat) -> Survey {
        self.0.survey(seat)
    }

    fn links(&self, seat: Seat) -> Vec<Link> {
        self.0.links(seat)
    }

    fn body_rules(&self, seat: Seat) -> BodyRules {
        self.0.body_rules(seat)
    }

    fn promises(&self, seat: Seat) -> Promises {
        self.0.promises(seat)
    }

    fn assumptions(&self) -> Vec<String> {
        self.0.assumptions()
    }

    fn has_winner(&self) -> bool {
        self.0.has_winner()
    }

    fn can_fight(&self) -> bool {
        self.0.can_fight()
    }

    fn scene(&self, state: &ArenaState) -> Option<Scene> {
        self.0.scene(Self::own(state))
    }

    fn odds_plane(&self, seat: Seat) -> Option<Plane> {
        self.0.odds_plane(seat)
    }

    fn controls(&self, seat: Seat) -> Option<Controls> {
        self.0.controls(seat)
    }
}
