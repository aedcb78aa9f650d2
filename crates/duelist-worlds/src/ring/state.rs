//! Everything that changes during a fight.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use duelist_core::{CERTAIN, Event, EventId, Progress, Seat, Value};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Ring,
    effects::Effects,
    geometry::{Line, millimetres},
    goals::Errand,
    hazards::{Hazard, MAX_HAZARDS},
    kit::Kit,
    moves::Playing,
    perception::History,
    sense,
};

/// A fight in the [`Ring`], between two frames. Index it by [`Seat`] to look at a fighter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(super) clock: u32,
    pub(super) bodies: Vec<Combatant>,
}

impl State {
    #[inline]
    pub(super) fn line(&self, from: Seat, to: Seat) -> Line {
        Line::between(self[from].position, self[to].position)
    }

    #[inline]
    pub(super) fn line_to_target(&self, from: Seat) -> Line {
        self.line(from, self[from].target)
    }
}

impl Index<Seat> for State {
    type Output = Combatant;

    #[inline]
    fn index(&self, seat: Seat) -> &Combatant {
        &self.bodies[seat.index()]
    }
}

impl IndexMut<Seat> for State {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Combatant {
        &mut self.bodies[seat.index()]
    }
}

/// One fighter's part of a [`State`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    pub(super) position: Vec2,
    pub(super) facing: Vec2,
    pub(super) health: Value,
    pub(super) stamina: Value,
    /// Cleared only at the end of the frame that empties the health, so that its hits still land.
    pub(super) standing: bool,
    pub(super) target: Seat,
    /// What the brain wants, which the body may not be free to do yet.
    pub(super) errand: Option<Errand>,
    pub(super) playing: Option<Playing>,
    /// The frames of stagger still to sit out.
    pub(super) stagger: u32,
    /// The damage that has added up against its poise.
    pub(super) strain: Value,
    pub(super) effects: Effects,
    /// Its own projectiles and areas, oldest first.
    pub(super) hazards: ArrayVec<Hazard, MAX_HAZARDS>,
    pub(super) history: History,
    /// Kept from frame to frame. It is also the one record of the charges left.
    pub(super) senses: Vec<Value>,
    pub(super) inbox: Inbox,
    pub(super) started: bool,
    pub(super) progress: Progress,
}

impl Combatant {
    /// Where it stands, in metres from the centre.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The unit vector that it looks along. Its left is anticlockwise from there.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// At 0 it is knocked out.
    pub fn health(&self) -> Value {
        self.health
    }

    /// What it has left to pay for moves and blocks.
    pub fn stamina(&self) -> Value {
        self.stamina
    }

    /// The enemy that it is fighting.
    pub fn target(&self) -> Seat {
        self.target
    }

    /// Whether it is in a move or a stagger.
    #[inline]
    pub fn is_committed(&self) -> bool {
        self.playing.is_some() || self.stagger > 0
    }

    pub(super) fn new(ring: &Ring, seat: Seat) -> Combatant {
        let kit = ring.kit(seat);
        let effects = Effects::new(kit);
        let mut senses = Vec::with_capacity(ring.cast[seat.index()].schema.sense_words());
        senses.resize(sense::HAS, 0);
        senses.extend(effects.presence().map(Value::from));
        senses.extend(kit.moves.iter().map(|rule| rule.stamina));
        senses.extend(kit.moves.iter().map(|rule| rule.charges));
        senses[sense::RADIUS] = millimetres(kit.radius);
        senses[sense::HEALTH] = kit.health;
        senses[sense::HP] = CERTAIN;
        Combatant {
            position: kit.home,
            facing: Vec2::X,
            health: kit.health,
            stamina: kit.stamina,
            standing: true,
            target: Seat(u8::from(seat == Seat(0))),
            errand: None,
            playing: None,
            stagger: 0,
            strain: 0,
            effects,
            hazards: ArrayVec::new(),
            history: History::default(),
            senses,
            inbox: Inbox::new(ring, kit),
            started: false,
            progress: Progress::Running,
        }
    }

    /// Adds to the health, or takes from it, and returns the size of the change.
    pub(super) fn change_health(&mut self, kit: &Kit, by: Value) -> Value {
        let before = self.health;
        self.health = before.saturating_add(by).clamp(0, kit.health);
        let share = i64::from(self.health) * i64::from(CERTAIN) / i64::from(kit.health);
        self.senses[sense::HEALTH] = self.health;
        self.senses[sense::HP] = share as Value;
        (self.health - before).abs()
    }

    #[inline]
    pub(super) fn regain_stamina(&mut self, kit: &Kit, amount: Value) {
        self.stamina = (self.stamina + amount).min(kit.stamina);
    }

    /// Tells the brain of an event on its next turn.
    #[inline]
    pub(super) fn tell(&mut self, id: EventId, value: Value) {
        self.inbox.0.push(Event { id, value });
    }
}

/// The events since a fighter's last turn, with room for the busiest frame.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Inbox(pub(super) Vec<Event>);

impl Inbox {
    fn new(ring: &Ring, kit: &Kit) -> Inbox {
        // A blow tells its victim two things at most, and its dealer one for each of three victims.
        let blows = ring.kits.iter().filter_map(|kit| {
            let blows = kit.forms.iter().map(|form| {
                let lingers = !form.missiles.is_empty() || !form.areas.is_empty();
                (form.swings.len(), if lingers { MAX_HAZARDS } else { 0 })
            });
            blows.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).map(|most| most.0 + most.1)
        });
        let stagger_and_sightings = 4;
        let room = 3 * blows.sum::<usize>() + 2 * kit.effects.len() + stagger_and_sightings;
        Inbox(Vec::with_capacity(room))
    }
}

/// A copy keeps the room, so that it too plays on without allocating.
impl Clone for Inbox {
    fn clone(&self) -> Inbox {
        let mut events = Vec::with_capacity(self.0.capacity());
        events.extend_from_slice(&self.0);
        Inbox(events)
    }
}
