//! A world of a game's own, on Duelist's bench.
//!
//! Two fencers choose at once, round after round. A thrust beats a feint, a feint beats a parry, and a
//! parry beats a thrust. Whoever loses a round is touched, and whoever has no health left has lost.

use std::ops::RangeInclusive;

use duelist::{
    Frames, Seat,
    game::{self, Actions, Game, NoEvents, Order, Senses},
    schema::{ActionId, Value},
    world::{
        Digest, Entry, Examine, Fighter, Finish, Flaw, Kind, Orders, Playable, Progress, Role,
        Section, Side, Stage, Survey, Verdict, View, World, WorldKind,
    },
};
use serde::{Deserialize, Serialize};

/// One round is one frame.
const ROUNDS_A_SECOND: u32 = 1;
const MAX_ROUNDS: u32 = 200;
const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// What a brain reads.
#[derive(Senses)]
pub struct Sight {
    #[duelist(default = 1, range = 1..=20)]
    health: i32,
}

/// What a brain orders.
#[derive(Actions)]
pub enum Blade {
    /// It beats a feint.
    Thrust,
    /// It beats a thrust.
    Parry,
    /// It beats a parry.
    Feint,
}

/// The strip that two fencers meet on.
pub struct Piste {
    cast: Vec<Role>,
    health: [Value; 2],
}

/// A bout between two rounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bout {
    round: u32,
    /// By seat. Each is also that fencer's only sense.
    health: [Value; 2],
}

/// The sections of a fencer's file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FencerFile {
    body: Body,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Body {
    health: i32,
}

impl Default for Body {
    fn default() -> Body {
        Body { health: 1 }
    }
}

impl Game for Piste {
    const WORLD: &str = "piste";
    type Senses = Sight;
    type Action = Blade;
    type Event = NoEvents;
}

/// The rules.
impl World for Piste {
    type State = Bout;

    fn cast(&self) -> &[Role] {
        &self.cast
    }

    fn start(&self) -> Bout {
        Bout { round: 0, health: self.health }
    }

    fn clock(&self, bout: &Bout) -> Frames {
        Frames(bout.round)
    }

    fn step(&self, bout: &mut Bout, stage: &mut impl Stage) -> Option<Verdict> {
        let choices = SEATS.map(|seat| self.choose(bout, seat, stage));
        for (seat, rival) in [(SEATS[0], SEATS[1]), (SEATS[1], SEATS[0])] {
            if let Some(own) = choices[seat.index()]
                && beats(own, choices[rival.index()])
            {
                bout.health[rival.index()] -= 1;
                let touch = Entry::new(seat, Kind::Hit, own.0).on(rival);
                stage.log(touch.by(1, bout.health[rival.index()]));
            }
        }
        bout.round += 1;
        match bout.health {
            [_, 0] => Some(Verdict { winner: Some(Side::Fighter), finish: Finish::Knockout }),
            [0, _] => Some(Verdict { winner: Some(Side::Rivals), finish: Finish::Knockout }),
            _ if bout.round >= MAX_ROUNDS => Some(Verdict { winner: None, finish: Finish::Time }),
            _ => None,
        }
    }

    fn digest(&self, bout: &Bout, digest: &mut Digest) {
        digest.add(bout.round.into());
    }

    fn accepts(&self, bout: &Bout) -> bool {
        bout.round < MAX_ROUNDS && bout.health.iter().all(|&health| health > 0)
    }
}

impl Piste {
    /// Gives a fencer its turn. Every goal takes one round, so the last one has just ended.
    fn choose(&self, bout: &Bout, seat: Seat, stage: &mut impl Stage) -> Option<ActionId> {
        let view = View::new(self.senses(bout, seat)).reporting(true, Progress::Succeeded);
        let mut orders = Orders::new();
        stage.think(seat, &view, &mut orders);
        let choice = orders.iter().filter_map(Order::action).next_back()?.action;
        stage.log(Entry::new(seat, Kind::Move, choice.0));
        Some(choice)
    }
}

/// Anything beats a fencer who does nothing.
fn beats(own: ActionId, other: Option<ActionId>) -> bool {
    let pairs = [
        (Blade::Thrust, Blade::Feint),
        (Blade::Feint, Blade::Parry),
        (Blade::Parry, Blade::Thrust),
    ];
    other.is_none_or(|other| pairs.iter().any(|(won, lost)| won.id() == own && lost.id() == other))
}

/// What `odds`, `diff` and `why` need.
impl Examine for Piste {
    fn senses<'a>(&self, bout: &'a Bout, seat: Seat) -> &'a [Value] {
        std::slice::from_ref(&bout.health[seat.index()])
    }

    fn survey(&self, seat: Seat) -> Survey {
        Survey::of(&self.cast[seat.index()].schema)
    }
}

impl Playable for Piste {
    const NAME: &str = Piste::WORLD;
}

/// How fighter files describe it.
impl WorldKind for Piste {
    type Body = FencerFile;

    const SEATS: RangeInclusive<usize> = 2..=2;

    fn sections() -> Vec<Section> {
        vec![Section::new("body").with_stats(["health"])]
    }

    fn build(fighters: &[Fighter<'_, FencerFile>]) -> Result<Piste, Vec<Flaw>> {
        let health = SEATS.map(|seat| fighters[seat.index()].body.body.health);
        if let Some(&seat) = SEATS.iter().find(|seat| health[seat.index()] < 1) {
            return Err(vec![Flaw::new(seat, &["body", "health"], "a fencer needs some health")]);
        }
        let schema = game::schema::<Piste>(ROUNDS_A_SECOND);
        let role = |seat: Seat| Role::new(fighters[seat.index()].name, seat, schema.clone());
        Ok(Piste { cast: SEATS.map(role).into(), health })
    }
}
