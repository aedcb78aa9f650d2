//! Every frame of one fight, kept so that the page can look at any of them at once.

mod crew;
mod lanes;
mod moment;
mod traces;

use std::sync::Arc;

use duelist::{
    Duel, FightError, FightHash, Frames, Seat,
    brain::{Mind, StateId},
    game::Glimpse,
    picture::Scene,
    replay::Take,
    schema::{ActionId, Value},
    verify::Breach,
    world::{Finish, Progress},
};
use serde::Serialize;

pub(crate) use crew::Crew;
use lanes::{Lanes, Mark};
pub(crate) use moment::Moment;

#[derive(Default)]
pub(crate) struct Film {
    /// In order. The lane skips the frames of an animation, so a shot can last for several.
    shots: Vec<Shot>,
    lanes: Lanes,
    pub marks: Vec<Mark>,
    pub breaches: Vec<Breach>,
    /// `None` while it is being shot.
    pub ending: Option<Result<Ending, FightError>>,
}

/// The fight after one step.
struct Shot {
    frame: Frames,
    /// The frame of the next.
    until: Frames,
    duel: Arc<Duel>,
    /// A game's recording has none.
    scene: Option<Scene>,
    heads: Vec<Head>,
}

/// One fighter's side of a [`Shot`].
struct Head {
    turn: Turn,
    state: Option<StateId>,
    act: Option<u32>,
    mind: Kept,
}

/// What was seen of a fighter's turn.
#[derive(Clone, Default)]
struct Turn {
    senses: Vec<Value>,
    progress: Progress,
    lines: Vec<u32>,
    /// The move that it began.
    began: Option<u32>,
    /// The goal that it was ordered last, until that ends.
    goal: Option<ActionId>,
    has_come: bool,
}

/// A plain mind is small, and is put into words when it is looked at. A script's cannot be copied.
enum Kept {
    Plain(Mind),
    Glimpsed(Glimpse),
}

#[derive(Serialize)]
pub(crate) struct Ending {
    winner: Option<String>,
    finish: Finish,
    hash: FightHash,
}

/// A film without its shots.
#[derive(Serialize)]
pub(crate) struct Overview<'a> {
    seed: u64,
    frames: Frames,
    tick_rate: u32,
    result: Option<&'a Ending>,
    lanes: Vec<&'a lanes::Lane>,
    marks: &'a [Mark],
    traces: Vec<traces::Trace>,
    rules: Vec<String>,
    breaches: &'a [Breach],
    pub start: Option<Frames>,
    pub witness: bool,
}

impl Film {
    /// Plays `take` to its end, holding the first fighter to its own rules and to `rules`.
    pub(crate) fn of(take: &Take, rules: &[String]) -> Film {
        let (mut film, mut crew) = (Film::default(), Crew::new(take, rules));
        while film.ending.is_none() {
            crew.shoot(&mut film);
        }
        film
    }

    pub(crate) fn last_frame(&self) -> Frames {
        Frames(self.shots.last().map_or(0, |shot| shot.until.0.saturating_sub(1)))
    }

    fn shot(&self, frame: Frames) -> Option<&Shot> {
        self.shots[..self.shots.partition_point(|shot| shot.frame <= frame)].last()
    }

    /// The frame after the step that `frame` is in.
    pub(crate) fn end_of_step(&self, frame: Frames) -> Frames {
        self.shot(frame).map_or(Frames(0), |shot| shot.until)
    }

    /// The fighters as they were on a frame.
    pub(crate) fn duel(&self, frame: Frames) -> Option<&Duel> {
        self.shot(frame).map(|shot| &*shot.duel)
    }

    /// What a fighter was told of its goal on its latest turn.
    pub(crate) fn progress(&self, seat: Seat) -> Progress {
        self.shots.last().map(|shot| shot.heads[seat.index()].turn.progress).unwrap_or_default()
    }

    /// The nearest frame, after `from` or before it, on which a line of a fighter's brain ran.
    pub(crate) fn find(
        &self,
        seat: Seat,
        line: u32,
        from: Frames,
        backward: bool,
    ) -> Option<Frames> {
        let ran = |shot: &&Shot| shot.heads[seat.index()].turn.lines.contains(&line);
        let mut frames = self.shots.iter().filter(ran).map(|shot| shot.frame);
        if backward {
            frames.rfind(|&frame| frame < from)
        } else {
            frames.find(|&frame| frame > from)
        }
    }

    pub(crate) fn overview(&self, take: &Take, rules: &[String]) -> Overview<'_> {
        let latest = take.latest();
        Overview {
            seed: take.seed(),
            frames: self.last_frame(),
            tick_rate: latest.tick_rate(),
            result: self.ending.as_ref().and_then(|ending| ending.as_ref().ok()),
            lanes: self.lanes.in_order(),
            marks: &self.marks,
            traces: self.traces(),
            rules: crew::rules_of(latest, rules).iter().map(|rule| rule.text().into()).collect(),
            breaches: &self.breaches,
            start: None,
            witness: false,
        }
    }
}
