//! Distances, sectors and free ground, as a script measures them.

use duelist_core::{CERTAIN, MILLI};
use duelist_worlds::ring::sense;

use super::{Turn, numbers::parameter};
use crate::{
    assume::{ABSENT_DISTANCE, NAMED_DISTANCES, Radii},
    lazy::{Num, Op, Relation},
    vm::Call,
    vocabulary::{Bearing, Target},
};

/// The directions in which `--at` can set the free ground, clockwise from straight ahead.
pub(crate) const QUARTERS: [&str; 4] = ["front", "right", "back", "left"];

/// What a script can ask about its fight, and the ring has no sense for. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stature {
    /// The radius of its own body.
    pub radius: f32,
    /// That of its first enemy.
    pub rival_radius: f32,
    /// That of the arena.
    pub arena_radius: f32,
    /// How far it walks sideways in one frame.
    pub strafe_speed: f32,
    /// Its own health at the start, in points.
    pub health: i32,
    /// That of its first enemy.
    pub rival_health: i32,
}

/// To the millimetre, so that 0.8 is not 0.800000012.
fn millimetres(metres: f32) -> f64 {
    (f64::from(metres) * 1000.0).round()
}

/// A slice of the ground round somebody.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sector {
    pub origin: Target,
    pub target: Target,
    /// `None` is all round.
    pub centre: Option<Bearing>,
    /// The full angle.
    pub width: Num,
    pub radius: Option<Num>,
}

impl Turn<'_> {
    pub(super) fn target(&mut self, call: &Call<'_>, at: usize) -> Target {
        let number = self.settled(call, at);
        self.target_numbered(number)
    }

    pub(super) fn target_numbered(&mut self, number: f64) -> Target {
        match self.setup.vocabulary.target(number) {
            Target::Enemy(nth @ 1..) => {
                let enemies = self.quantity(sense::ENEMIES);
                if self.at_most(enemies, f64::from(nth)) {
                    Target::Absent
                } else {
                    Target::Enemy(nth)
                }
            }
            target => target,
        }
    }

    pub(super) fn radius_of(&self, target: Target) -> f64 {
        match target {
            Target::Own => millimetres(self.setup.stature.radius) / 1000.0,
            Target::Enemy(_) => millimetres(self.setup.stature.rival_radius) / 1000.0,
            _ => 0.0,
        }
    }

    /// In millimetres, what is taken off the distance between two centres.
    pub(super) fn allowance(&self, radii: Radii) -> f64 {
        let Stature { radius, rival_radius, .. } = self.setup.stature;
        f64::from(radii.own) * millimetres(radius)
            + f64::from(radii.target) * millimetres(rival_radius)
    }

    pub(super) fn distance(&mut self, to: Target, radii: Radii) -> Num {
        let offset = match to {
            Target::Own => return Num::default(),
            Target::Enemy(0) => sense::DISTANCE,
            Target::Enemy(nth) => sense::ENEMY_DISTANCE + usize::from(nth),
            Target::Home | Target::Absent => return self.assumed_number(ABSENT_DISTANCE).into(),
        };
        // `--at distance=` is what `GetDist` reads, with its allowance taken off already.
        let taken =
            self.own.rehearsal.as_ref().map(|_| self.allowance(self.setup.assumed.distance_radii));
        let sensed = self.quantity(offset);
        let allowance = self.allowance(radii) - taken.unwrap_or(0.0);
        let gap = self.apply(sensed, Op::Sub, allowance);
        match self.at_most(0.0, gap) {
            true => self.apply(gap, Op::Div, f64::from(MILLI)),
            false => Num::default(),
        }
    }

    /// What `GetDist` gives.
    pub(super) fn gap(&mut self, to: Target) -> Num {
        self.distance(to, self.setup.assumed.distance_radii)
    }

    pub(super) fn gap_between(&mut self, call: &Call<'_>) -> Num {
        match (self.target(call, 1), self.target(call, 2)) {
            (Target::Own, other) | (other, Target::Own) => self.gap(other),
            _ => self.gap(Target::Absent),
        }
    }

    /// A distance that a goal is given, which may be one of the `DIST_` constants.
    pub(super) fn length(&mut self, number: f64) -> f64 {
        let vocabulary = &self.setup.vocabulary;
        match NAMED_DISTANCES.iter().find(|(name, _)| number < 0.0 && vocabulary.is(number, name)) {
            Some((name, _)) => self.assumed_number(name),
            None if number < 0.0 && vocabulary.is(number, "DIST_None") => f64::INFINITY,
            None => number,
        }
    }

    /// Where `target` is from the facing of `origin`, if the ring can tell.
    pub(super) fn angle(&mut self, origin: Target, target: Target) -> Option<Num> {
        let offset = match (origin, target) {
            (Target::Own, Target::Enemy(0)) => sense::ANGLE,
            (Target::Enemy(0), Target::Own) => sense::RIVAL_ANGLE,
            (Target::Own, Target::Enemy(_)) => return Some(Num::default()),
            _ => return None,
        };
        let sensed = self.quantity(offset);
        Some(self.apply(sensed, Op::Div, f64::from(MILLI)))
    }

    pub(super) fn hp_rate(&mut self, of: Target) -> Num {
        let sensed = match of {
            Target::Own => self.quantity(sense::HP),
            Target::Enemy(0) => self.quantity(sense::RIVAL_HP),
            _ => return 1.0.into(),
        };
        self.apply(sensed, Op::Div, f64::from(CERTAIN))
    }

    pub(super) fn hp(&mut self, of: Target) -> Num {
        let Stature { health, rival_health, .. } = self.setup.stature;
        let rate = self.hp_rate(of);
        let points = self.apply(
            rate,
            Op::Mul,
            f64::from(if of == Target::Own { health } else { rival_health }),
        );
        let half_up = self.apply(points, Op::Add, 0.5);
        self.apply(half_up, Op::Floor, 0.0)
    }

    /// Reads `origin, target, dir, width` from the argument at `first`.
    pub(super) fn sector(&mut self, call: &Call<'_>, first: usize, radius_at: usize) -> Sector {
        let origin = self.target(call, first);
        let radius = Some(parameter(call.arg(radius_at)));
        Sector { origin, radius, ..self.own_sector(call, first + 1) }
    }

    /// Reads `target, dir, width` from the argument at `first`.
    pub(super) fn own_sector(&mut self, call: &Call<'_>, first: usize) -> Sector {
        let target = self.target(call, first);
        let direction = self.settled(call, first + 1);
        let centre = self.setup.vocabulary.bearing(direction);
        let width = parameter(call.arg(first + 2));
        Sector { origin: Target::Own, target, centre, width, radius: None }
    }

    pub(super) fn is_inside(&mut self, sector: Sector) -> bool {
        let Sector { origin, target, centre, width, radius } = sector;
        let Some(angle) = self.angle(origin, target) else { return false };
        let is_within_angle = centre.is_none_or(|Bearing { degrees, from_target }| {
            let half = self.apply(width, Op::Div, 2.0);
            let angle = if from_target { Num::default() } else { angle };
            let turns = [0.0, 360.0, -360.0];
            // As one test, it leaves a table one part outside the sector, and not one on each side.
            if let (Num::Lazy(_), Num::Known(half)) = (angle, half) {
                let sectors = turns.map(|turn| (degrees + turn - half, degrees + turn + half));
                return self.holds(angle, Relation::Among(sectors), 0.0);
            }
            turns.into_iter().any(|turn| {
                let ends = [Op::Sub, Op::Add].map(|op| self.apply(degrees + turn, op, half));
                self.at_most(ends[0], angle) && self.at_most(angle, ends[1])
            })
        });
        is_within_angle
            && radius.is_none_or(|radius| {
                let other = if origin == Target::Own { target } else { origin };
                let distance = self.distance(other, self.setup.assumed.sector_radii);
                self.at_most(distance, radius)
            })
    }

    /// `IsLookToTarget(angle)`, whose angle is to either side.
    pub(super) fn is_looking(&mut self, call: &Call<'_>) -> bool {
        let given = parameter(call.arg(call.len().saturating_sub(1).max(1)));
        let centre = Bearing { degrees: 0.0, from_target: false };
        let width = self.apply(given, Op::Mul, 2.0);
        let origin = Target::Own;
        let target = Target::Enemy(0);
        self.is_inside(Sector { origin, target, centre: Some(centre), width, radius: None })
    }

    /// How far it can walk in a direction.
    pub(super) fn room(&mut self, bearing: Bearing) -> Num {
        self.room_toward(bearing.degrees.into(), bearing.from_target)
    }

    fn room_toward(&mut self, degrees: Num, from_target: bool) -> Num {
        let Some(rehearsal) = &self.own.rehearsal else {
            let degrees = self.settle(degrees);
            return self.room_in_ring(Bearing { degrees, from_target }).into();
        };
        let space = rehearsal.space;
        let key = |quarter: usize| format!("space.{}", QUARTERS[quarter]);
        // With the same ground all round, the direction need not be settled.
        let is_even = (0..4).all(|at| space[at] == space[0] && self.open_key(|| key(at)).is_none());
        let degrees =
            if is_even && matches!(degrees, Num::Lazy(_)) { Num::default() } else { degrees };
        let base = (from_target && !is_even).then(|| self.angle(Target::Own, Target::Enemy(0)));
        let turned = self.apply(degrees, Op::Add, 45.0);
        let degrees = self.apply(base.flatten().unwrap_or_default(), Op::Add, turned);
        let quarters = self.apply(degrees, Op::Div, 90.0);
        let quarter = self.apply(quarters, Op::Floor, 0.0);
        let quarter = self.settle(quarter).rem_euclid(4.0) as usize % 4;
        let room = space[quarter].unwrap_or(f64::INFINITY);
        self.recall(|| key(quarter), room);
        self.room_input(|| key(quarter), room)
    }

    fn room_in_ring(&mut self, Bearing { degrees, from_target }: Bearing) -> f64 {
        let mut read = |offset| f64::from(self.sense(offset)) / f64::from(MILLI);
        let degrees = if from_target { degrees + read(sense::ANGLE) } else { degrees };
        let ahead = read(sense::CENTRE_AHEAD);
        let right = read(sense::CENTRE_RIGHT);
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let bounds = f64::from(self.setup.stature.arena_radius - self.setup.stature.radius);
        let along = ahead * cos + right * sin;
        let slack = bounds * bounds - ahead * ahead - right * right;
        (along + (along * along + slack).max(0.0).sqrt()).max(0.0)
    }

    /// For `(from, dir, length)`, how much of that length can be walked.
    pub(super) fn walkable(&mut self, call: &Call<'_>) -> Num {
        let direction = self.settled(call, 2);
        match self.setup.vocabulary.bearing(direction) {
            Some(it) => self.walkable_toward(call, it.degrees.into(), it.from_target),
            None => parameter(call.arg(3)),
        }
    }

    /// For `(from, dir, length)`, whether all of that length can be walked.
    pub(super) fn is_walkable(&mut self, call: &Call<'_>) -> bool {
        let walkable = self.walkable(call);
        let length = parameter(call.arg(3));
        walkable == length || self.at_most(length, walkable)
    }

    /// As [`Turn::walkable`], for `(from, angle, length, what the angle is from)`.
    pub(super) fn walkable_at_angle(&mut self, call: &Call<'_>) -> Num {
        let base = self.settled(call, 4);
        let from_target = self.setup.vocabulary.is(base, "AI_SPA_DIR_TYPE_ToTarget");
        self.walkable_toward(call, parameter(call.arg(2)), from_target)
    }

    /// The ground round anybody else is taken to be open.
    fn walkable_toward(&mut self, call: &Call<'_>, degrees: Num, from_target: bool) -> Num {
        let length = parameter(call.arg(3));
        if self.target(call, 1) != Target::Own {
            return length;
        }
        match self.room_toward(degrees, from_target) {
            room @ Num::Lazy(_) => self.apply(length, Op::Min, room),
            room if self.at_most(length, room) => length,
            room => room,
        }
    }
}
