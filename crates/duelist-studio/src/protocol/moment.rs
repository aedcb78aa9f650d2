//! One frame of a fight.

use duelist::picture::{self, Floor, Stance, ThreatKind};
use serde::Serialize;

/// The fight just after a frame has been played.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Moment {
    pub frame: u32,
    /// None in a world that has no picture.
    pub scene: Option<Scene>,
    /// By seat.
    pub minds: Vec<Mind>,
}

/// What a fighter has in mind, in words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mind {
    pub state: Option<String>,
    /// The act that it began last.
    pub act: Option<String>,
    /// Its goal queue, head first.
    pub goals: Vec<String>,
    /// Names and values.
    pub variables: Vec<(String, String)>,
    pub watching: Vec<String>,
    /// Names and values.
    pub senses: Vec<(String, String)>,
    /// The lines of its source that ran on this frame.
    pub lines: Vec<u32>,
}

/// What there is to see. y is up, and angles are degrees anticlockwise from +x.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scene {
    /// `disc`, which is seen from above, or `strip`, which is seen from the side.
    #[cfg_attr(test, ts(type = "string"))]
    pub floor: Floor,
    /// From the middle of the floor to its wall.
    pub radius: f32,
    /// What is written after a length. It may be empty.
    pub unit: String,
    /// What the world calls a figure's energy.
    pub energy_name: String,
    /// By seat.
    pub figures: Vec<Figure>,
    pub threats: Vec<Threat>,
    pub ranges: Vec<Band>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Figure {
    pub x: f32,
    pub y: f32,
    pub facing: f32,
    pub radius: f32,
    /// What it has, and the most that it can have.
    pub health: [i32; 2],
    pub energy: [i32; 2],
    /// `free`, `guarding`, `wind_up`, `attacking`, `down` and so on.
    #[cfg_attr(test, ts(type = "string"))]
    pub stance: Stance,
    /// The reach of its longest melee hit.
    pub reach: f32,
    #[serde(rename = "move")]
    pub playing: Option<MoveProgress>,
    pub effects: Vec<String>,
}

/// The move that a figure is in, and how far through it is, from 0 to 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MoveProgress {
    pub name: String,
    pub progress: f32,
}

/// A sector of a circle that hurts, or is about to. With a `width` of 360 it is the whole circle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Threat {
    seat: u8,
    /// `swing`, `shot` or `area`.
    #[cfg_attr(test, ts(type = "string"))]
    kind: ThreatKind,
    x: f32,
    y: f32,
    radius: f32,
    facing: f32,
    width: f32,
    /// From 0 as it is first signalled to 1 when it hurts.
    ripeness: f32,
}

impl From<&picture::Threat> for Threat {
    fn from(threat: &picture::Threat) -> Threat {
        let picture::Threat { seat, kind, x, y, radius, facing, width, ripeness, .. } = *threat;
        Threat { seat, kind, x, y, radius, facing, width, ripeness }
    }
}

/// A named stretch of the gap between two figures on a strip.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Band {
    name: String,
    from: f32,
    to: f32,
}

impl From<&picture::Band> for Band {
    fn from(band: &picture::Band) -> Band {
        Band { name: band.name.into(), from: band.from, to: band.to }
    }
}
