//! A world with a brain in every seat, and how to play one of its fights.

mod questions;

use std::sync::Arc;

use duelist_core::{
    Brain, Dice, Entry, Event, EventId, Kind, Member, Remember, Role, Seat, SeededDice, Side, World,
};

use crate::{
    Fight, FightError, Input, PlainLoop, Snapshot, SnapshotError, Steered, Story, fight, input,
    snapshot::{self, Resumed},
    steer, story,
};

/// Everything that a fight depends on, apart from its seed.
#[derive(Clone, Debug)]
pub struct Matchup<W, B> {
    world: W,
    brains: Vec<B>,
    pub(crate) plain_loop: Option<Arc<dyn PlainLoop<W, B>>>,
}

impl<W: World, B: Brain> Matchup<W, B> {
    /// Seats `brains` in the order of the world's cast.
    ///
    /// # Panics
    /// Unless there is one brain for each seat, and at least one seat.
    pub fn new(world: W, brains: Vec<B>) -> Matchup<W, B> {
        assert!(!brains.is_empty(), "a fight needs a fighter");
        assert_eq!(world.cast().len(), brains.len(), "each seat needs one brain");
        Matchup { world, brains, plain_loop: None }
    }

    /// Gives a world whose type is hidden its own loop for plain fights. They must come out as they do
    /// step by step.
    pub fn with_plain_loop(self, plain_loop: impl PlainLoop<W, B> + 'static) -> Matchup<W, B> {
        Matchup { plain_loop: Some(Arc::new(plain_loop)), ..self }
    }

    /// The world.
    pub fn world(&self) -> &W {
        &self.world
    }

    /// The brains, by [`Seat`].
    pub fn brains(&self) -> &[B] {
        &self.brains
    }

    /// Frames a second.
    pub fn tick_rate(&self) -> u32 {
        self.role(Seat(0)).schema.tick_rate()
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<W, B> {
        (0..self.brains.len() as u8).map(Seat)
    }

    pub(crate) fn role(&self, seat: Seat) -> &Role {
        &self.world.cast()[seat.index()]
    }

    /// The state, act, effect, event or move that an entry of the log is about.
    pub fn subject(&self, Entry { seat, kind, subject, amount, .. }: Entry) -> Member {
        let role = self.role(seat);
        let brain = &self.brains[seat.index()];
        let at = subject as usize;
        match kind {
            Kind::State => brain.states()[at].as_str().into(),
            Kind::Act => brain.acts()[at].as_str().into(),
            Kind::Effect | Kind::EffectEnd => role.effects[at].clone(),
            Kind::Event => role
                .schema
                .show_event(Event { id: EventId(subject), value: amount })
                .as_str()
                .into(),
            Kind::Error => "error".into(),
            _ => role.moves[at].clone(),
        }
    }

    /// The name of a side: its fighters', joined with ` + `. A side that a game plays with no brain
    /// is called `opponent`.
    pub fn side_name(&self, side: Side) -> String {
        let on_side = self.world().cast().iter().filter(|role| role.side == side);
        let names: Vec<_> = on_side.map(|role| role.name.as_str()).collect();
        if names.is_empty() { "opponent".into() } else { names.join(" + ") }
    }
}

/// Playing one fight.
impl<W: World, B: Brain> Matchup<W, B> {
    /// The fight with this seed, before its first frame.
    pub fn fight(&self, seed: u64) -> Fight<'_, W, B> {
        fight::seeded(self, seed)
    }

    /// The fight with this seed, with its dice wrapped or replaced. The world's have no seat.
    pub fn fight_with<D: Dice>(
        &self,
        seed: u64,
        dice: impl FnMut(Option<Seat>, SeededDice) -> D,
    ) -> Fight<'_, W, B, D> {
        fight::with_dice(self, seed, dice)
    }

    /// The fight with this seed, whose dice follow `inputs`. An answer that the real dice could not
    /// give is passed over. Only [`Matchup::fight_steered`] follows inputs that are not rolls.
    pub fn fight_forced<'a>(
        &'a self,
        seed: u64,
        inputs: &[Input],
    ) -> Fight<'a, W, B, impl Dice + Clone + use<W, B>> {
        input::forced_fight(self, seed, inputs)
    }

    /// Plays the fight with this seed, and tells it.
    pub fn run(&self, seed: u64) -> Result<Story, FightError> {
        story::run(self, seed)
    }
}

/// Playing a fight in which minds are saved and restored.
impl<W: World, B: Remember> Matchup<W, B> {
    /// The fight with this seed and these inputs, which are in the order of their frames. `edited`
    /// has a matchup for each [`Input::Edit`].
    pub fn fight_steered<'a>(
        &'a self,
        seed: u64,
        inputs: &[Input],
        edited: impl IntoIterator<Item = &'a Matchup<W, B>>,
    ) -> Steered<'a, W, B> {
        steer::start(self, seed, inputs, edited)
    }

    /// Carries a fight on from a snapshot, and lists whatever an edited brain has had to forget.
    pub fn resume(
        &self,
        snapshot: &Snapshot<W::State>,
    ) -> Result<Resumed<'_, W, B>, SnapshotError> {
        snapshot::resume(self, snapshot)
    }
}
