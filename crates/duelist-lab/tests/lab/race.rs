//! Two runners each take a step a frame, or fail to. The first to the line wins.

use duelist_core::{
    ActId, ActionId, Brain, CERTAIN, Dice, Digest, Entry, Fault, Finish, Frames, Goal, Kind, Order,
    Orders, Role, Schema, Seat, Side, Site, Stage, StateId, Trace, Value, Verdict, View, World,
};
use duelist_lab::Matchup;

pub(crate) struct Race {
    cast: Vec<Role>,
    length: i32,
}

#[derive(Clone)]
pub(crate) struct Track {
    clock: u32,
    steps: [i32; 2],
}

impl World for Race {
    type State = Track;

    fn cast(&self) -> &[Role] {
        &self.cast
    }

    fn start(&self) -> Track {
        Track { clock: 0, steps: [0; 2] }
    }

    fn clock(&self, track: &Track) -> Frames {
        Frames(track.clock)
    }

    fn step(&self, track: &mut Track, stage: &mut impl Stage) -> Option<Verdict> {
        let mut orders = Orders::new();
        for seat in [Seat(0), Seat(1)] {
            stage.think(seat, &View::new(&[]), &mut orders);
            if !orders.is_empty() {
                track.steps[seat.index()] += 1;
                stage.log(Entry::new(seat, Kind::Move, 0));
                stage.log(Entry::new(seat, Kind::Hit, 0).on(Seat(1 - seat.0)).by(2, 0));
            }
        }
        track.clock += 1;
        let winner = match track.steps.map(|steps| steps == self.length) {
            [false, false] => return None,
            [true, false] => Some(Side::Fighter),
            [false, true] => Some(Side::Rivals),
            [true, true] => None,
        };
        Some(Verdict { winner, finish: Finish::Knockout })
    }

    fn digest(&self, track: &Track, digest: &mut Digest) {
        digest.add_pair(track.steps[0] as u32, track.steps[1] as u32);
    }

    fn accepts(&self, _: &Track) -> bool {
        true
    }
}

pub(crate) struct Runner {
    pace: Value,
    /// The chance of a fault on each turn.
    stumble: Value,
    names: [String; 2],
}

impl Brain for Runner {
    /// Whether it stepped on its last turn.
    type Mind = bool;

    fn new_mind(&self) -> bool {
        false
    }

    fn think(
        &self,
        stepped: &mut bool,
        _: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        orders.clear();
        if dice.chance(Site(0), self.stumble) {
            return Err(Fault::new("it fell over".into(), "slow down".into(), None));
        }
        *stepped = dice.chance(Site(1), self.pace);
        if *stepped {
            trace.act(Site(1), ActId(1));
            orders.push(Order::Do(Goal::new(ActionId(0), &[])));
        }
        Ok(())
    }

    fn state(&self, stepped: &bool) -> Option<StateId> {
        Some(StateId((*stepped).into()))
    }

    fn states(&self) -> &[String] {
        &self.names
    }

    fn acts(&self) -> &[String] {
        &self.names
    }
}

/// A race of `length` steps, with each runner's chance of a step and of a fault, in percent.
pub(crate) fn race(length: i32, paces: [Value; 2], stumble: Value) -> Matchup<Race, Runner> {
    let mut schema = Schema::new("race", 10);
    schema.add_instant("step", &[]);
    let role = |(name, seat): (&str, u8)| Role::new(name, Seat(seat), schema.clone());
    let runner = |pace| Runner {
        pace: pace * CERTAIN / 100,
        stumble: stumble * CERTAIN / 100,
        names: ["resting", "running"].map(String::from),
    };
    let cast = [("hare", 0), ("tortoise", 1)].map(role).into();
    Matchup::new(Race { cast, length }, paces.map(runner).into())
}
