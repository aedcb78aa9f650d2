//! A round arena in metres, where one fighter meets up to three rivals.
//!
//! A [`Fighter`] is a body, some moves and some effects. [`Ring::new`] checks a cast of them and
//! compiles it into a [`World`]. A brain written in Rust finds its way with the constants of
//! [`sense`], [`action`] and [`event`]. The rules are in `docs/ring.md`.

mod accept;
mod bench;
mod body_rules;
mod check;
mod combat;
mod controls;
mod effects;
mod examine;
mod exploit;
mod geometry;
mod goals;
mod hazards;
mod kit;
mod motion;
mod moves;
mod perception;
mod promises;
mod scene;
mod schema;
mod spec;
mod state;
mod step;
mod venue;

use duelist_core::{Digest, Finish, Frames, Role, Seat, Side, Stage, Verdict, World};
pub use glam::Vec2;
pub use schema::{Flank, Link, action, event, sense};
pub use spec::{
    Advance, Apply, Area, Arena, Body, Direction, Effect, EffectName, Fighter, Hit, Move, Parry,
    Restore, Shot, Travel, Under, Variant, Warp, Window,
};
pub use state::{Combatant, State};

use crate::{Flaw, Length, Speed};
use kit::Kit;
use step::Step;
use venue::Venue;

/// One fighter and three rivals.
const MAX_SEATS: usize = 4;

/// The rules of a fight between one cast of fighters.
#[derive(Clone, Debug)]
pub struct Ring {
    arena: Arena,
    kits: Vec<Kit>,
    cast: Vec<Role>,
    links: Vec<Vec<duelist_core::Link>>,
}

impl Ring {
    /// Sets the first of the named fighters against the other one to three.
    ///
    /// # Errors
    /// Every flaw of every definition.
    pub fn new(fighters: &[(String, Fighter)]) -> Result<Ring, Vec<Flaw>> {
        let venue = check::cast(fighters)?;
        let seats = || (0..).map(Seat).zip(fighters);
        let kits = seats().map(|(seat, (_, fighter))| Kit::new(fighter, venue.home(seat)));
        let cast = seats().map(|(seat, (name, fighter))| schema::role(seat, name, fighter));
        let links = fighters.iter().map(|(_, fighter)| examine::links(fighter));
        Ok(Ring {
            kits: kits.collect(),
            cast: cast.collect(),
            links: links.collect(),
            arena: venue.arena,
        })
    }

    /// The arena that the fight is in. Its centre is the origin.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The room that a fighter takes up.
    pub fn radius(&self, seat: Seat) -> Length {
        Length(self.kit(seat).radius)
    }

    /// How fast a fighter walks sideways.
    pub fn strafe_speed(&self, seat: Seat) -> Speed {
        Speed(self.kit(seat).strafe_speed)
    }

    #[inline]
    fn kit(&self, seat: Seat) -> &Kit {
        &self.kits[seat.index()]
    }

    #[inline]
    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.kits.len() as u8).map(Seat)
    }

    /// The seats of the other side, standing or not.
    #[inline]
    fn enemies(&self, of: Seat) -> impl Iterator<Item = Seat> + use<> {
        (if of == Seat(0) { 1..self.kits.len() as u8 } else { 0..1 }).map(Seat)
    }

    /// How far from the centre the wall lets the middle of a body go.
    #[inline]
    fn bounds(&self, seat: Seat) -> f32 {
        self.arena.radius.0 - self.kit(seat).radius
    }

    #[inline]
    fn verdict(&self, state: &State) -> Option<Verdict> {
        let rivals_stand = state.bodies[1..].iter().any(|rival| rival.standing);
        let (winner, finish) = match (state[Seat(0)].standing, rivals_stand) {
            (true, true) if state.clock < self.arena.time_limit.0 => return None,
            (true, true) => (None, Finish::Time),
            (true, false) => (Some(Side::Fighter), Finish::Knockout),
            (false, true) => (Some(Side::Rivals), Finish::Knockout),
            (false, false) => (None, Finish::Knockout),
        };
        Some(Verdict { winner, finish })
    }
}

impl World for Ring {
    type State = State;

    fn cast(&self) -> &[Role] {
        &self.cast
    }

    fn start(&self) -> State {
        let bodies = self.seats().map(|seat| Combatant::new(self, seat)).collect();
        let mut state = State { clock: 0, bodies };
        self.choose_target(&mut state);
        for seat in self.seats() {
            state[seat].facing = state.line_to_target(seat).direction;
        }
        for seat in self.seats() {
            self.survey_ground(&mut state, seat);
            self.perceive(&mut state, seat);
        }
        state
    }

    #[inline]
    fn clock(&self, state: &State) -> Frames {
        Frames(state.clock)
    }

    fn step(&self, state: &mut State, stage: &mut impl Stage) -> Option<Verdict> {
        self.verdict(state).or_else(|| {
            Step::new(self, state, stage).play();
            self.verdict(state)
        })
    }

    fn digest(&self, state: &State, digest: &mut Digest) {
        digest.add(state.clock.into());
        for body in &state.bodies {
            digest.add_pair(body.health as u32, body.stamina as u32);
            digest.add_pair(body.position.x.to_bits(), body.position.y.to_bits());
            digest.add_pair(body.facing.x.to_bits(), body.facing.y.to_bits());
        }
    }

    fn accepts(&self, state: &State) -> bool {
        self.can_play(state)
    }
}
