//! A straight arena for two monsters, modelled on *Ultra Kaiju Monster Rancher*.
//!
//! The world holds the rules of the arena and of damage. What a monster chooses to do is up to its
//! brain. Lengths are whole thousandths of the game's unit, as in a
//! [`Type::Number`](duelist_core::Type::Number), so no step is ever rounded.

pub mod action;
mod attack;
mod bench;
mod build;
mod check;
mod controls;
pub mod event;
mod examine;
mod exploit;
mod fighter;
mod measure;
mod range;
mod roster;
mod scene;
mod schema;
pub mod sense;
pub mod site;
mod state;
mod techs;
mod turn;

use std::cmp::Ordering;

use duelist_core::{
    CERTAIN, Dice, Digest, Entry, Finish, Frames, Kind, Role, Seat, Side, Stage, Value, Verdict,
    World,
};

use crate::{Flaw, Flaws};
use build::Build;
pub use fighter::{Arena, Body, Fighter, Stat, Tech, TechEffect};
pub use measure::{Distance, WalkSpeed};
pub use range::Range;
pub use roster::StatScale;
pub use state::State;
pub use turn::{DASH_COST, can_dash, can_knock_back};

/// The most techs that a monster can know at one range.
pub const SLOTS: usize = 6;

const LEFT: Seat = Seat(0);
const RIGHT: Seat = Seat(1);
const SEATS: [Seat; 2] = [LEFT, RIGHT];

/// One percent, as the dice count it.
const PERCENT: Value = CERTAIN / 100;

/// The only member of [`Role::effects`].
const CONFUSED: u32 = 0;

/// The rules of one pairing.
#[derive(Clone, Debug)]
pub struct Lane {
    cast: [Role; 2],
    builds: [Build; 2],
    time_limit: Frames,
}

impl Lane {
    /// Pairs two named fighters, the first on the left, or reports everything wrong with them.
    pub fn new(fighters: &[(String, Fighter)]) -> Result<Lane, Vec<Flaw>> {
        let mut found = Vec::new();
        for (seat, (_, fighter)) in SEATS.into_iter().zip(fighters) {
            check::fighter(fighter, &mut Flaws::new(seat, &mut found));
        }
        if fighters.len() != SEATS.len() {
            Flaws::new(LEFT, &mut found).add(
                format!("the lane takes exactly 2 fighters, not {}", fighters.len()),
                "name one fighter and one rival",
            );
        }
        if !found.is_empty() {
            return Err(found);
        }
        let arena = fighters.iter().find_map(|(_, fighter)| fighter.arena).unwrap_or_default();
        Ok(Lane {
            cast: SEATS.map(|seat| build::role(seat, &fighters[seat.index()])),
            builds: SEATS.map(|seat| Build::new(&fighters[seat.index()].1)),
            time_limit: Frames(arena.time_limit.0),
        })
    }

    #[inline]
    fn build(&self, seat: Seat) -> &Build {
        &self.builds[seat.index()]
    }

    /// Lets a spell of confusion run out, and then tests the loyalty of a clear head.
    fn test_loyalty(&self, state: &mut State, seat: Seat, stage: &mut impl Stage) {
        if state.wear_off_confusion(seat) {
            stage.log(Entry::new(seat, Kind::EffectEnd, CONFUSED));
        }
        let odds = (100 - self.build(seat).body.loyalty) / 10 * PERCENT;
        if odds > 0 && !state.is_confused(seat) && stage.dice().chance(site::CONFUSION, odds) {
            state.confuse(seat);
            stage.log(Entry::new(seat, Kind::Effect, CONFUSED));
        }
    }

    /// Ends the frame, and skips the animation that follows it.
    #[inline]
    fn end_frame(&self, state: &mut State, animation: Frames) -> Option<Verdict> {
        let clock = Frames(state.clock().0 + 1 + animation.0);
        state.set_clock(clock.min(self.time_limit));
        self.verdict(state)
    }

    #[inline]
    fn is_over(&self, state: &State) -> bool {
        state.clock() >= self.time_limit || state.life(LEFT) == 0 || state.life(RIGHT) == 0
    }

    #[inline]
    fn verdict(&self, state: &State) -> Option<Verdict> {
        self.is_over(state).then(|| self.judge(state))
    }

    /// The larger share of life wins. Cross-multiplying keeps close shares apart.
    #[cold]
    fn judge(&self, state: &State) -> Verdict {
        let [left, right] = SEATS.map(|seat| state.life(seat) * self.build(rival(seat)).body.life);
        let winner = match left.cmp(&right) {
            Ordering::Greater => Some(Side::of(LEFT)),
            Ordering::Less => Some(Side::of(RIGHT)),
            Ordering::Equal => None,
        };
        let finish = if left.min(right) == 0 { Finish::Knockout } else { Finish::Time };
        Verdict { winner, finish }
    }
}

impl World for Lane {
    type State = State;

    fn cast(&self) -> &[Role] {
        &self.cast
    }

    fn start(&self) -> State {
        State::new(&self.builds)
    }

    #[inline]
    fn clock(&self, state: &State) -> Frames {
        state.clock()
    }

    #[inline]
    fn step(&self, state: &mut State, stage: &mut impl Stage) -> Option<Verdict> {
        if self.is_over(state) {
            return Some(self.judge(state));
        }
        for seat in SEATS {
            state.regain_guts(seat, self.build(seat));
        }
        if state.tick_loyalty_test() {
            for seat in SEATS {
                self.test_loyalty(state, seat, stage);
            }
        }
        let first = if stage.dice().chance(site::FIRST_TURN, 50 * PERCENT) { LEFT } else { RIGHT };
        // One call for both turns, so that a brain is inlined here and its view is never built.
        let mut seat = first;
        loop {
            let animation = self.turn(state, seat, stage);
            if let Some(animation) = animation {
                return self.end_frame(state, animation);
            }
            if seat != first {
                // Nobody was hurt, so only time can have run out.
                state.set_clock(Frames(state.clock().0 + 1));
                return (state.clock() >= self.time_limit).then(|| self.judge(state));
            }
            seat = rival(seat);
        }
    }

    fn digest(&self, state: &State, digest: &mut Digest) {
        digest.add(state.clock().0.into());
        for seat in SEATS {
            digest.add(state.edge(seat) as u64);
            digest.add_pair(state.life(seat) as u32, state.guts(seat) as u32);
        }
    }

    fn accepts(&self, state: &State) -> bool {
        state.clock() <= self.time_limit && state.is_sound(&self.builds)
    }
}

#[inline]
fn rival(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}
