//! Everything that changes during a fight.
//!
//! A turn must cost next to nothing, so each monster's senses live here and are never rebuilt. For
//! the gap, the edges, the guts and the clock they are the only copy. Every change goes through a
//! method below, which writes the few words that it affects on both sides.

use arrayvec::ArrayVec;
use duelist_core::{CERTAIN, Event, EventId, Frames, MILLI, Seat, Value, View};
use serde::{Deserialize, Serialize};

use super::{
    LEFT, Range, SEATS, SLOTS, TechEffect, build::Build, event, range::MIN_GAP, rival, sense,
};

pub(super) const MAX_GUTS: Value = 99;
const START_GUTS: Value = 50;

/// From the middle of the arena to each wall.
pub(super) const WALL: Value = 600 * MILLI;
/// From the middle of the arena to each monster's back, at the start.
const START_POSITION: Value = 195 * MILLI;

/// The free frames between tests of loyalty.
const LOYALTY_PERIOD: u8 = 30;
/// Confusion lasts 60 free frames, so it too is counted in those periods.
const CONFUSION_PERIODS: u8 = 60 / LOYALTY_PERIOD;

/// A monster that keeps losing the first turn to a rival's techs hears only this many events.
const MAX_EVENTS: usize = 16;

/// A fight in the lane, between two frames. Its methods panic if a seat is not 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    monsters: [Monster; 2],
    /// Free frames until the next test of loyalty.
    loyalty_test_in: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Monster {
    #[serde(with = "words")]
    senses: [Value; sense::WORDS],
    life: Value,
    /// Free frames until the next point of guts.
    guts_in: Value,
    /// Loyalty periods until its head clears.
    confusion: u8,
    /// It has paid for a dash, and has done nothing but rush since.
    dashing: bool,
    /// What has happened to it since its last turn.
    events: ArrayVec<Event, MAX_EVENTS>,
}

/// Reading a state.
impl State {
    /// Where a monster's back is, in thousandths. The walls are at -600 and 600.
    pub fn position(&self, seat: Seat) -> Value {
        if seat == LEFT { self.edge(seat) - WALL } else { WALL - self.edge(seat) }
    }

    /// From a monster's back to its own wall, in thousandths.
    #[inline]
    pub fn edge(&self, seat: Seat) -> Value {
        self.senses(seat)[sense::OWN_EDGE]
    }

    /// The space between the monsters, in thousandths.
    #[inline]
    pub fn gap(&self) -> Value {
        self.senses(LEFT)[sense::GAP]
    }

    /// The life that a monster has left.
    #[inline]
    pub fn life(&self, seat: Seat) -> Value {
        self.monster(seat).life
    }

    /// A monster's guts, from 0 to 99.
    #[inline]
    pub fn guts(&self, seat: Seat) -> Value {
        self.senses(seat)[sense::GUTS]
    }

    /// Whether a monster is confused.
    #[inline]
    pub fn is_confused(&self, seat: Seat) -> bool {
        self.monster(seat).confusion > 0
    }

    #[inline]
    pub(super) fn is_dashing(&self, seat: Seat) -> bool {
        self.monster(seat).dashing
    }

    #[inline]
    pub(super) fn clock(&self) -> Frames {
        Frames(self.senses(LEFT)[sense::CLOCK] as u32)
    }

    #[inline]
    pub(super) fn senses(&self, seat: Seat) -> &[Value; sense::WORDS] {
        &self.monster(seat).senses
    }

    #[inline]
    pub(super) fn view(&self, seat: Seat) -> View<'_> {
        View::new(self.senses(seat)).hearing(&self.monster(seat).events)
    }

    #[inline]
    fn monster(&self, seat: Seat) -> &Monster {
        &self.monsters[seat.index()]
    }

    /// Whether every counter is within its bounds, and every sense is what the rest implies.
    pub(super) fn is_sound(&self, builds: &[Build; 2]) -> bool {
        let mut implied = State::new(builds);
        for (seat, build) in SEATS.into_iter().zip(builds) {
            if !self.monster(seat).is_within_bounds(build) {
                return false;
            }
            implied.advance(seat, self.edge(seat) - implied.edge(seat));
            implied.set_life(seat, self.life(seat), build);
            implied.add_guts(seat, self.guts(seat) - START_GUTS);
            implied.set_confusion(seat, self.monster(seat).confusion);
        }
        implied.set_clock(self.clock());
        (1..=LOYALTY_PERIOD).contains(&self.loyalty_test_in)
            && implied.gap() >= MIN_GAP
            && SEATS.iter().all(|&seat| self.senses(seat) == implied.senses(seat))
    }
}

/// Changing a state.
impl State {
    pub(super) fn new(builds: &[Build; 2]) -> State {
        let monsters = builds.each_ref().map(Monster::new);
        let mut state = State { monsters, loyalty_test_in: LOYALTY_PERIOD };
        for (seat, build) in SEATS.into_iter().zip(builds) {
            state.show(seat, sense::OWN_EDGE, sense::RIVAL_EDGE, WALL - START_POSITION);
            state.set_life(seat, build.body.life, build);
            state.add_guts(seat, START_GUTS);
        }
        state.set_gap(builds.iter().map(|build| START_POSITION - build.body.size.0).sum());
        state
    }

    /// Moves a monster toward its rival, or away if `distance` is negative.
    #[inline]
    pub(super) fn advance(&mut self, seat: Seat, distance: Value) {
        self.show(seat, sense::OWN_EDGE, sense::RIVAL_EDGE, self.edge(seat) + distance);
        self.set_gap(self.gap() - distance);
    }

    #[inline]
    fn set_gap(&mut self, gap: Value) {
        let (range, in_range) = Range::nearest(gap);
        self.show_both(sense::GAP, gap);
        self.show_both(sense::RANGE, range as Value);
        self.show_both(sense::IN_RANGE, in_range.into());
    }

    #[inline]
    pub(super) fn set_clock(&mut self, clock: Frames) {
        self.show_both(sense::CLOCK, clock.0 as Value);
    }

    pub(super) fn set_life(&mut self, seat: Seat, life: Value, build: &Build) {
        let share = i64::from(life) * i64::from(CERTAIN) / i64::from(build.body.life);
        self.show(seat, sense::HP, sense::RIVAL_HP, share as Value);
        let monster = self.monster_mut(seat);
        monster.senses[sense::UNHURT] = (life == build.body.life).into();
        monster.life = life;
    }

    #[inline]
    pub(super) fn add_guts(&mut self, seat: Seat, change: Value) {
        let guts = (self.guts(seat) + change).clamp(0, MAX_GUTS);
        self.show(seat, sense::GUTS, sense::RIVAL_GUTS, guts);
    }

    /// Counts one free frame toward a monster's next point of guts.
    #[inline]
    pub(super) fn regain_guts(&mut self, seat: Seat, build: &Build) {
        let monster = self.monster_mut(seat);
        monster.guts_in -= 1;
        if monster.guts_in == 0 {
            monster.guts_in = build.body.guts_rate;
            self.add_guts(seat, 1);
        }
    }

    /// Counts one free frame, and says whether loyalty is tested on it.
    #[inline]
    pub(super) fn tick_loyalty_test(&mut self) -> bool {
        self.loyalty_test_in -= 1;
        let due = self.loyalty_test_in == 0;
        if due {
            self.loyalty_test_in = LOYALTY_PERIOD;
        }
        due
    }

    pub(super) fn confuse(&mut self, seat: Seat) {
        self.set_confusion(seat, CONFUSION_PERIODS);
    }

    /// Counts one loyalty period off a monster's confusion, and says whether that ended it.
    #[inline]
    pub(super) fn wear_off_confusion(&mut self, seat: Seat) -> bool {
        let Some(left) = self.monster(seat).confusion.checked_sub(1) else { return false };
        self.set_confusion(seat, left);
        left == 0
    }

    fn set_confusion(&mut self, seat: Seat, periods: u8) {
        self.monster_mut(seat).confusion = periods;
        self.show(seat, sense::CONFUSED, sense::RIVAL_CONFUSED, (periods > 0).into());
    }

    #[inline]
    pub(super) fn set_dashing(&mut self, seat: Seat, dashing: bool) {
        self.monster_mut(seat).dashing = dashing;
    }

    /// Keeps an event for a monster's next turn, dropping the oldest if there is no room.
    pub(super) fn tell(&mut self, seat: Seat, id: EventId, value: Value) {
        let events = &mut self.monster_mut(seat).events;
        if events.is_full() {
            events.remove(0);
        }
        events.push(Event { id, value });
    }

    #[inline]
    pub(super) fn forget_events(&mut self, seat: Seat) {
        self.monster_mut(seat).events.clear();
    }

    /// Writes a fact about one monster into its own senses and into its rival's.
    #[inline]
    fn show(&mut self, seat: Seat, own_sense: usize, rival_sense: usize, value: Value) {
        self.monster_mut(seat).senses[own_sense] = value;
        self.monster_mut(rival(seat)).senses[rival_sense] = value;
    }

    #[inline]
    fn show_both(&mut self, sense: usize, value: Value) {
        self.show(LEFT, sense, sense, value);
    }

    #[inline]
    fn monster_mut(&mut self, seat: Seat) -> &mut Monster {
        &mut self.monsters[seat.index()]
    }
}

impl Monster {
    /// A monster with only the senses that never change filled in.
    fn new(build: &Build) -> Monster {
        let mut senses = [0; sense::WORDS];
        senses[sense::WALK_SPEED] = build.walk_speed;
        senses[sense::BACK_SPEED] = build.back_speed;
        for range in Range::ALL {
            let slots = build.slots(range);
            senses[sense::techs(range)] = slots.len() as Value;
            senses[sense::cost(range, 0)..][..SLOTS].fill(Value::MAX);
            for (at, slot) in slots.iter().enumerate() {
                senses[sense::cost(range, at)] = slot.tech.cost;
                senses[sense::heals(range, at)] = (slot.tech.effect != TechEffect::None).into();
            }
        }
        Monster {
            senses,
            life: build.body.life,
            guts_in: build.body.guts_rate,
            confusion: 0,
            dashing: false,
            events: ArrayVec::new(),
        }
    }

    fn is_within_bounds(&self, build: &Build) -> bool {
        let is_possible = |event: &Event| match event.id {
            event::DAMAGED => (0..=build.body.life).contains(&event.value),
            id => id.index() < event::COUNT && event.value == 0,
        };
        (0..=2 * WALL).contains(&self.senses[sense::OWN_EDGE])
            && (0..=MAX_GUTS).contains(&self.senses[sense::GUTS])
            && (0..=build.body.life).contains(&self.life)
            && (1..=build.body.guts_rate).contains(&self.guts_in)
            && self.confusion <= CONFUSION_PERIODS
            && self.events.iter().all(is_possible)
    }
}

/// Serde stops at arrays of 32, and the senses are longer.
mod words {
    use arrayvec::ArrayVec;
    use duelist_core::Value;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::sense::WORDS;

    pub(super) fn serialize<S: Serializer>(words: &[Value], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(words)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<[Value; WORDS], D::Error> {
        let words = ArrayVec::<Value, WORDS>::deserialize(from)?.into_inner();
        words.map_err(|short| D::Error::invalid_length(short.len(), &"a word for every sense"))
    }
}
