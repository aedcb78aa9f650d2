//! One whole fight, as the page lays it out in time.

use duelist::{
    verify,
    world::{Finish, Kind},
};
use serde::Serialize;

/// Everything about a fight that does not depend on the playhead.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Timeline {
    pub seed: u64,
    /// Moments run from 0 to this. While a person plays, it is how far they have got.
    pub frames: u32,
    pub tick_rate: u32,
    /// None while a person plays, and if an error stopped the fight.
    pub result: Option<FightResult>,
    /// The error that stopped the fight, as the command line prints it.
    pub failure: Option<String>,
    pub tracks: Vec<Track>,
    pub marks: Vec<Mark>,
    /// Empty in a world that has a picture.
    pub curves: Vec<SenseCurve>,
    /// The senses that the first fighter read, with the one that it read most often first.
    pub senses_read: Vec<String>,
    pub rules: Vec<String>,
    pub breaches: Vec<Breach>,
    /// Where the playhead should go, if this is another fight and not a change to the same one.
    pub start: Option<u32>,
    /// If it was opened from a witness, the seat that breaks a rule on frame `start`.
    pub witness: Option<u8>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FightResult {
    pub winner: Option<String>,
    /// `knockout`, `time` or `stopped`.
    #[cfg_attr(test, ts(type = "string"))]
    pub finish: Finish,
    pub hash: String,
}

/// One row of the timeline. Each effect and each cooldown has its own, with a `name`.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Track {
    pub seat: u8,
    pub kind: TrackKind,
    pub name: Option<String>,
    /// They are in order, and never overlap.
    pub spans: Vec<TrackSpan>,
}

/// In the order in which a fighter's tracks are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum TrackKind {
    Person,
    States,
    Acts,
    Moves,
    Effect,
    Cooldown,
}

/// Something that lasts from the frame `from` until just before `to`.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TrackSpan {
    pub from: u32,
    pub to: u32,
    pub name: String,
}

/// Something that happens on one frame.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mark {
    pub frame: u32,
    pub seat: u8,
    pub target: Option<u8>,
    /// `edit`, or the kind of an event: `hit`, `blocked`, `knockout` and so on.
    #[cfg_attr(test, ts(type = "string"))]
    pub kind: MarkKind,
    pub name: String,
    pub amount: Option<i32>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MarkKind {
    Edit,
    #[serde(untagged)]
    Event(Kind),
}

/// How one sense moved through the fight.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SenseCurve {
    pub seat: u8,
    pub name: String,
    /// Frames, each with the sense's height from then on: 0 at its least value and 1 at its
    /// greatest. A sense that never changes has one step.
    pub steps: Vec<(u32, f32)>,
}

/// A place where the first fighter breaks a rule.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Breach {
    rule: String,
    frame: u32,
    /// The frames of everything involved.
    frames: Vec<u32>,
    reason: String,
}

impl From<&verify::Breach> for Breach {
    fn from(breach: &verify::Breach) -> Breach {
        Breach {
            rule: breach.rule.clone(),
            frame: breach.frame.0,
            frames: breach.frames.iter().map(|frame| frame.0).collect(),
            reason: breach.reason.clone(),
        }
    }
}
