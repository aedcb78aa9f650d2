//! A world with a brain in every seat.

use std::sync::Arc;

use duelist_core::{Brain, Entry, Event, EventId, Kind, Member, Role, Seat, World};

use crate::PlainLoop;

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
        let (role, brain, at) = (self.role(seat), &self.brains[seat.index()], subject as usize);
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
}
