//! Plane geometry on unit vectors. Seen from above, a body's left is anticlockwise.

use duelist_core::{MILLI, Value};
use glam::Vec2;

use super::Direction;
use crate::{Angle, TurnRate};

/// Added to every reach, so that a target at exactly that distance is inside it.
pub(super) const TOLERANCE: f32 = 0.001;

/// A length that is not negative, as a brain reads it.
#[inline]
pub(super) fn millimetres(metres: f32) -> Value {
    (metres * MILLI as f32 + 0.5) as Value
}

/// Any length, as a brain reads it.
#[inline]
pub(super) fn signed_millimetres(metres: f32) -> Value {
    (metres * MILLI as f32 + 0.5_f32.copysign(metres)) as Value
}

/// The way from one point to another.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) direction: Vec2,
    pub(super) length: f32,
}

impl Line {
    /// Points that coincide are given an arbitrary direction, so that there always is one.
    #[inline]
    pub(super) fn between(from: Vec2, to: Vec2) -> Line {
        let length = from.distance(to);
        Line { direction: if length > 1e-6 { (to - from) / length } else { Vec2::X }, length }
    }
}

/// The angle from `facing` to `direction` as a brain reads it, negative to the left.
#[inline]
pub(super) fn bearing(facing: Vec2, direction: Vec2) -> Value {
    if facing == direction {
        return 0;
    }
    let radians = libm::atan2f(direction.perp_dot(facing), direction.dot(facing));
    match libm::roundf(radians.to_degrees() * MILLI as f32) as Value {
        -180_000 => 180_000,
        angle => angle,
    }
}

/// Degrees anticlockwise from +x.
pub(super) fn heading(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x).to_degrees()
}

/// What [`Vec2::rotate`] needs to turn by `angle`, negative to the left.
pub(super) fn rotation(angle: Angle) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle.0.to_radians());
    Vec2::new(cos, -sin)
}

impl Direction {
    #[inline]
    pub(super) fn of(self, facing: Vec2) -> Vec2 {
        match self {
            Direction::Ahead => facing,
            Direction::Behind => -facing,
            Direction::Left => facing.perp(),
            Direction::Right => -facing.perp(),
        }
    }
}

/// A sector's width, kept as the cosine of half of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector(f32);

impl Sector {
    /// Rounding must not push a direction on the very edge out.
    const LEEWAY: f32 = 1e-6;

    pub(super) const FRONT: Sector = Sector(-Sector::LEEWAY);

    pub(super) fn new(width: Angle) -> Sector {
        Sector(rotation(Angle(width.0 / 2.0)).x - Sector::LEEWAY)
    }

    pub(super) fn degrees(self) -> f32 {
        2.0 * libm::acosf(self.0.max(-1.0)).to_degrees()
    }

    #[inline]
    pub(super) fn covers(self, middle: Vec2, direction: Vec2) -> bool {
        middle.dot(direction) >= self.0
    }
}

/// The most that a body turns in one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swivel {
    within: Sector,
    rightward: Vec2,
}

impl Swivel {
    pub(super) fn new(rate: TurnRate) -> Swivel {
        let degrees = rate.0.min(180.0);
        Swivel { within: Sector::new(Angle(2.0 * degrees)), rightward: rotation(Angle(degrees)) }
    }

    #[inline]
    pub(super) fn turn(self, facing: Vec2, toward: Vec2) -> Vec2 {
        if self.within.covers(facing, toward) {
            return toward;
        }
        let Vec2 { x, y } = self.rightward;
        let y = if facing.perp_dot(toward) > 0.0 { -y } else { y };
        Vec2::new(x, y).rotate(facing).normalize()
    }
}

/// How far a point can go along `direction` before it touches a circle, if it ever does.
/// From inside the circle that is 0.
#[inline]
pub(super) fn distance_to_circle(
    from: Vec2,
    direction: Vec2,
    centre: Vec2,
    radius: f32,
) -> Option<f32> {
    let offset = centre - from;
    let along = direction.dot(offset);
    let aside = direction.perp_dot(offset);
    let half_chord_squared = radius * radius - aside * aside;
    if half_chord_squared < 0.0 {
        return None;
    }
    let half_chord = half_chord_squared.sqrt();
    (along + half_chord >= 0.0).then(|| (along - half_chord).max(0.0))
}

/// How far a point can go along `direction` and stay within `bounds` of the origin.
#[inline]
pub(super) fn distance_to_wall(from: Vec2, direction: Vec2, bounds: f32) -> f32 {
    let aside = direction.perp_dot(from);
    ((bounds * bounds - aside * aside).max(0.0).sqrt() - direction.dot(from)).max(0.0)
}
