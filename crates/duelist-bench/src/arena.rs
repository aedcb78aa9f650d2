//! The built-in worlds and a game's own behind one type, so that a fighter's file can choose.

use std::{convert::Infallible, ops::RangeInclusive};

use duelist_core::{
    Digest, Examine, Frames, Link, Role, Seat, Stage, Survey, Value, Verdict, World,
};
use duelist_lab::{Ploy, SchemaWorld};
use duelist_lang::{Diagnostic, Diagnostics};
use duelist_souls::Stature;
use duelist_worlds::{
    Flaw, Scene,
    lane::{self, Lane},
    ring::{self, Ring},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    doc::{Node, fields_of},
    exploit::ploys,
    sheet::Sheet,
};

/// One of the built-in worlds with its fighters' bodies in it, or the schemas of a game's own.
#[derive(Clone, Debug)]
pub struct Arena(Either<Ring, Box<Lane>, SchemaWorld>);

/// The state of a fight in an [`Arena`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArenaState(Either<ring::State, lane::State, Vec<Vec<Value>>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
// The tag is read on every frame, and a niche would have to be decoded first.
#[repr(u8)]
enum Either<R, L, G> {
    Ring(R),
    Lane(L),
    Game(G),
}

/// Evaluates `$body` with whichever world it is, and that world's own state.
macro_rules! in_either {
    ($arena:expr, |$world:ident| $body:expr) => {
        match &$arena.0 {
            Either::Ring($world) => $body,
            Either::Lane($world) => $body,
            Either::Game($world) => $body,
        }
    };
    ($arena:expr, $any:expr, |$world:ident, $state:ident| $body:expr, else $mismatch:expr) => {
        match (&$arena.0, $any) {
            (Either::Ring($world), Either::Ring($state)) => $body,
            (Either::Lane($world), Either::Lane($state)) => $body,
            (Either::Game($world), Either::Game($state)) => {
                std::hint::cold_path();
                $body
            }
            _ => $mismatch,
        }
    };
    ($arena:expr, $any:expr, |$world:ident, $state:ident| $body:expr) => {
        in_either!($arena, $any, |$world, $state| $body, else panic!("a state of the other world"))
    };
}

impl Arena {
    /// Whether it is a game's own world, whose rules Duelist does not have.
    #[doc(hidden)]
    pub fn is_of_game(&self) -> bool {
        matches!(self.0, Either::Game(_))
    }

    /// What there is to see of a fight. `None` in a game's own world.
    #[doc(hidden)]
    pub fn scene(&self, state: &ArenaState) -> Option<Scene> {
        match (&self.0, &state.0) {
            (Either::Ring(ring), Either::Ring(state)) => Some(ring.scene(state)),
            (Either::Lane(lane), Either::Lane(state)) => Some(lane.scene(state)),
            _ => None,
        }
    }

    /// What a Lua script in `seat` can ask about the fight. `None` outside the ring.
    #[doc(hidden)]
    pub fn stature(&self, seat: Seat) -> Option<Stature> {
        let Either::Ring(ring) = &self.0 else { return None };
        let (rival, start) = (Seat(u8::from(seat == Seat(0))), ring.start());
        let health = |seat| ring.senses(&start, seat)[ring::sense::HEALTH];
        Some(Stature {
            health: health(seat),
            rival_health: health(rival),
            radius: ring.radius(seat).0,
            rival_radius: ring.radius(rival).0,
            arena_radius: ring.arena().radius.0,
            strafe_speed: ring.strafe_speed(seat).0,
        })
    }
}

impl Examine for Arena {
    fn senses<'a>(&self, state: &'a ArenaState, seat: Seat) -> &'a [Value] {
        in_either!(self, &state.0, |world, state| world.senses(state, seat))
    }

    fn derive(&self, seat: Seat, senses: &mut [Value]) {
        in_either!(self, |world| world.derive(seat, senses));
    }

    fn range(&self, seat: Seat, sense: usize) -> Option<(Value, Value)> {
        in_either!(self, |world| world.range(seat, sense))
    }

    fn survey(&self, seat: Seat) -> Survey {
        in_either!(self, |world| world.survey(seat))
    }

    fn links(&self, seat: Seat) -> Vec<Link> {
        in_either!(self, |world| world.links(seat))
    }
}

impl World for Arena {
    type State = ArenaState;

    fn cast(&self) -> &[Role] {
        in_either!(self, |world| world.cast())
    }

    fn start(&self) -> ArenaState {
        ArenaState(match &self.0 {
            Either::Ring(ring) => Either::Ring(ring.start()),
            Either::Lane(lane) => Either::Lane(lane.start()),
            Either::Game(game) => Either::Game(game.start()),
        })
    }

    #[inline]
    fn clock(&self, state: &ArenaState) -> Frames {
        in_either!(self, &state.0, |world, state| world.clock(state))
    }

    #[inline]
    fn step(&self, state: &mut ArenaState, stage: &mut impl Stage) -> Option<Verdict> {
        in_either!(self, &mut state.0, |world, state| world.step(state, stage))
    }

    fn digest(&self, state: &ArenaState, digest: &mut Digest) {
        in_either!(self, &state.0, |world, state| world.digest(state, digest));
    }

    fn accepts(&self, state: &ArenaState) -> bool {
        in_either!(self, &state.0, |world, state| world.accepts(state), else false)
    }
}

/// One fighter as its world reads it, ready to meet any number of others.
#[derive(Debug)]
pub(crate) struct Figure(Either<ring::Fighter, lane::Fighter, Infallible>);

impl Figure {
    /// Its stats, if it is of the lane.
    pub(crate) fn monster(&self) -> Option<&lane::Body> {
        if let Either::Lane(fighter) = &self.0 { Some(&fighter.body) } else { None }
    }

    /// The arena of two named fighters. `None` if they cannot meet.
    pub(crate) fn meet([(name, own), (rival, other)]: [(&str, &Figure); 2]) -> Option<Arena> {
        let (name, rival) = (name.into(), rival.into());
        Some(Arena(match (&own.0, &other.0) {
            (Either::Ring(own), Either::Ring(other)) => {
                Either::Ring(Ring::new(&[(name, own.clone()), (rival, other.clone())]).ok()?)
            }
            (Either::Lane(own), Either::Lane(other)) => {
                Either::Lane(Lane::new(&[(name, own.clone()), (rival, other.clone())]).ok()?.into())
            }
            _ => return None,
        }))
    }
}

/// What the loader needs to know about a world.
pub(crate) struct Blueprint {
    pub name: &'static str,
    /// The bundled fighter that lends its body to a brain that has none.
    pub stand_in: Option<&'static str>,
    /// How many fighters one fight can have.
    pub seats: RangeInclusive<usize>,
    /// The sections whose keys can be set without naming the section.
    pub short_keys: fn() -> [(&'static str, Keys); 2],
    pub move_table: Option<MoveTable>,
    pub build: fn(&[&Sheet]) -> Result<Arena, Diagnostics>,
    pub figure: fn(&Sheet) -> Result<Figure, Diagnostic>,
    /// What a pattern can do with this body, which is in that seat.
    pub ploys: fn(&Node, &Arena, Seat) -> Result<Vec<Ploy>, Diagnostic>,
}

/// A table whose rows are moves.
#[derive(Clone, Copy)]
pub(crate) struct MoveTable {
    pub name: &'static str,
    pub columns: fn() -> Keys,
}

type Keys = &'static [&'static str];

pub(crate) static WORLDS: [Blueprint; 2] = [
    Blueprint {
        name: "ring",
        stand_in: Some("knight"),
        seats: 2..=4,
        short_keys: || [("body", fields_of::<ring::Body>()), ("arena", fields_of::<ring::Arena>())],
        move_table: None,
        build: |sheets| build(sheets, Ring::new).map(|ring| Arena(Either::Ring(ring))),
        figure: |sheet| sheet.body.read().map(|it| Figure(Either::Ring(it))),
        ploys: ploys::in_ring,
    },
    Blueprint {
        name: "lane",
        stand_in: Some("kaiju"),
        seats: 2..=4,
        short_keys: || [("body", fields_of::<lane::Body>()), ("arena", fields_of::<lane::Arena>())],
        move_table: Some(MoveTable { name: "techs", columns: fields_of::<lane::Tech> }),
        build: |sheets| build(sheets, Lane::new).map(|lane| Arena(Either::Lane(Box::new(lane)))),
        figure: |sheet| sheet.body.read().map(|it| Figure(Either::Lane(it))),
        ploys: ploys::in_lane,
    },
];

/// Any world that is known only by its schema.
pub(crate) static GAME: Blueprint = Blueprint {
    name: "game",
    stand_in: None,
    seats: 1..=u8::MAX as usize,
    short_keys: || [("body", &[]), ("arena", &[])],
    move_table: None,
    build: |sheets| {
        let strays = sheets.iter().flat_map(|sheet| sheet.body.entries()).map(|(key, node)| {
            let error = node.key_spot.error(format!("`{key}` is only for a built-in world"));
            error.help("a game keeps its own bodies and rules")
        });
        let agents =
            sheets.iter().filter_map(|sheet| Some((sheet.name.as_str(), sheet.schema.as_ref()?)));
        strays.collect::<Diagnostics>().or(Arena(Either::Game(SchemaWorld::new(agents))))
    },
    figure: |sheet| Err(unplayable(&sheet.name, sheet.source.world().0)),
    ploys: |_, arena, seat| {
        let role = &arena.cast()[seat.index()];
        Err(unplayable(&role.name, role.schema.world()))
    },
};

pub(crate) fn unplayable(fighter: &str, world: &str) -> Diagnostic {
    Diagnostic::new(format!("`{fighter}` cannot fight here: Duelist has only the schema of the world `{world}`"))
        .note("`check`, `odds`, `graph` and `list` work on it, and `why` and `studio` on a replay that the game records")
        .help("a game that implements the `World` trait plays its fights with the Rust library")
}

fn build<F: DeserializeOwned, W>(
    sheets: &[&Sheet],
    new: impl Fn(&[(String, F)]) -> Result<W, Vec<Flaw>>,
) -> Result<W, Diagnostics> {
    let (mut fighters, mut errors) = (Vec::new(), Diagnostics::default());
    for sheet in sheets {
        match sheet.body.read() {
            Ok(fighter) => fighters.push((sheet.name.clone(), fighter)),
            // Reading stops at the first fault, so each part is read alone to find the others.
            Err(first) => {
                errors.push(first);
                errors.extend(sheet.body.parts().filter_map(|part| part.read::<F>().err()));
            }
        }
    }
    let explain = |flaws: Vec<Flaw>| flaws.into_iter().map(|flaw| explain(sheets, flaw)).collect();
    new(&errors.or(fighters)?).map_err(explain)
}

fn explain(sheets: &[&Sheet], flaw: Flaw) -> Diagnostic {
    let node = sheets[flaw.seat.index()].body.nearest(&flaw.path);
    let spot = if node.entries().next().is_some() { &node.key_spot } else { &node.spot };
    let error = Diagnostic::new(flaw.message).at(spot.place().filter(|_| !flaw.path.is_empty()));
    match (flaw.unknown, flaw.help) {
        (Some(unknown), _) => error.suggest(&unknown.name, unknown.known),
        (None, Some(help)) => error.help(help),
        (None, None) => error,
    }
}
