//! A fight between two frames, as a picture of it needs it.

use serde::Serialize;

/// What there is to see. y is up, and angles are degrees anticlockwise from +x.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scene {
    /// The shape of the ground, which also says where it is seen from.
    pub floor: Floor,
    /// From the middle of the floor to its wall.
    pub radius: f32,
    /// What is written after a length, such as `m`. It may be empty.
    pub unit: &'static str,
    /// What [`Figure::energy`] is called, such as `stamina`.
    pub energy_name: &'static str,
    /// By seat.
    pub figures: Vec<Figure>,
    /// Hit sectors, projectiles and marked ground. They are drawn on a disc.
    pub threats: Vec<Threat>,
    /// The ranges that two figures on a strip can be in.
    pub ranges: &'static [Band],
}

/// The shape of the ground in a [`Scene`]. Its middle is at x = 0 and y = 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Floor {
    /// A disc, seen from above.
    Disc,
    /// A strip along y = 0, seen from the side.
    Strip,
}

/// The two senses that a picture of a fighter's odds is laid out by. They are given by their offsets,
/// and must be axes of the world's survey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plane {
    /// A chart with straight axes.
    Flat {
        /// The sense that grows to the right.
        across: usize,
        /// The sense that grows upward.
        up: usize,
    },
    /// The ground round the fighter, seen from above.
    Polar {
        /// How far away a place is.
        distance: usize,
        /// Its direction: 0 ahead, and negative to the left.
        angle: usize,
    },
}

/// One fighter of a [`Scene`]. Moves and effects count through those of its `Role`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// Where its middle is.
    pub x: f32,
    /// The same.
    pub y: f32,
    /// The way that it looks.
    pub facing: f32,
    /// The room that it takes up.
    pub radius: f32,
    /// What it has, and the most that it can have.
    pub health: [i32; 2],
    /// The same for what it spends on moves. With a most of 0, no gauge is shown.
    pub energy: [i32; 2],
    /// What it is doing.
    pub stance: Stance,
    /// The reach of its longest melee hit.
    pub reach: f32,
    /// The move that it is in, and how far through, from 0 to 1.
    #[serde(skip)]
    pub playing: Option<(u32, f32)>,
    /// The effects that it holds.
    #[serde(skip)]
    pub effects: Vec<u32>,
}

/// What a [`Figure`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Stance {
    Free,
    Guarding,
    WindUp,
    /// From the first attack of a move to its last.
    Attacking,
    /// After those, or in a move that has none.
    Recovering,
    Untouchable,
    Parrying,
    Dashing,
    Staggered,
    Down,
}

/// A sector of a circle that hurts, or is about to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Threat {
    /// Whose it is.
    pub seat: u8,
    /// What it is.
    pub kind: ThreatKind,
    /// The centre of the circle.
    pub x: f32,
    /// The same.
    pub y: f32,
    /// Its radius.
    pub radius: f32,
    /// The middle of the sector.
    pub facing: f32,
    /// 360 for the whole circle.
    pub width: f32,
    /// From 0 as it is first signalled to 1 when it hurts.
    pub ripeness: f32,
}

/// What a [`Threat`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ThreatKind {
    Swing,
    Shot,
    Area,
}

/// A named stretch of gaps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Band {
    pub name: &'static str,
    pub from: f32,
    pub to: f32,
}
