//! Moving bodies without letting them through each other or the wall.

use duelist_core::{Seat, Stage};
use glam::Vec2;

use super::{
    Direction,
    geometry::{Line, Swivel, TOLERANCE, distance_to_circle},
    step::Step,
};

/// The overlap that rounding may leave between two bodies: too little for a sense to show.
const SLACK: f32 = 0.0002;

/// How a body means to move on this frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Intent {
    pub(super) stride: Vec2,
    pub(super) turn: Option<(Gaze, Swivel)>,
    pub(super) guarding: bool,
}

/// What a body turns toward.
#[derive(Clone, Copy)]
pub(super) enum Gaze {
    Target,
    Home,
}

/// Where the centre of a moving body cannot go.
#[derive(Clone, Copy)]
struct Obstacle {
    seat: Seat,
    centre: Vec2,
    radius: f32,
}

impl<S: Stage> Step<'_, S> {
    #[inline]
    pub(super) fn walk(&mut self, seat: Seat) {
        self.shift(seat, self.intents[seat.index()].stride);
    }

    /// Comes after everyone's stride, so that a body that keeps up faces its target exactly.
    #[inline]
    pub(super) fn turn(&mut self, seat: Seat) {
        let Some((gaze, swivel)) = self.intents[seat.index()].turn else { return };
        let line = match gaze {
            Gaze::Target => self.state.line_to_target(seat),
            Gaze::Home => Line::between(self.state[seat].position, self.ring.kit(seat).home),
        };
        if line.length > TOLERANCE {
            let body = &mut self.state[seat];
            body.facing = swivel.turn(body.facing, line.direction);
        }
    }

    /// If the spot is taken, the next one round the target is tried.
    #[inline]
    pub(super) fn warp(&mut self, seat: Seat) {
        let due = self.playing(seat).and_then(|(it, frame)| it.warp.filter(|to| to.at.0 == frame));
        let Some(warp) = due else { return };
        let target = self.state[seat].target;
        let distance =
            warp.distance.0.max(self.ring.kit(seat).radius + self.ring.kit(target).radius);
        let wanted = warp.to.of(self.state[target].facing) * distance;
        let spot = [Direction::Ahead, Direction::Left, Direction::Right, Direction::Behind]
            .map(|turned| self.inside_wall(seat, self.state[target].position + turned.of(wanted)))
            .into_iter()
            .find(|&spot| self.is_clear(seat, spot));
        if let Some(spot) = spot {
            self.state[seat].position = spot;
            self.state[seat].facing = self.state.line_to_target(seat).direction;
        }
    }

    /// Moves a body as far as it can go, sliding along whatever it meets.
    #[inline]
    pub(super) fn shift(&mut self, seat: Seat, stride: Vec2) {
        if stride == Vec2::ZERO {
            return;
        }
        let (reached, met) = self.sweep(seat, self.state[seat].position, stride, None);
        let slid = met.map_or(reached, |obstacle| {
            let along = Line::between(obstacle.centre, reached).direction.perp();
            let rest = self.state[seat].position + stride - reached;
            self.sweep(seat, reached, along * along.dot(rest), Some(obstacle.seat)).0
        });
        // The wall may turn a body into another. Then it gives up the slide, or the whole stride.
        let mut spots = [slid, reached].into_iter().map(|spot| self.inside_wall(seat, spot));
        if let Some(spot) = spots.find(|&spot| self.is_clear(seat, spot)) {
            self.state[seat].position = spot;
        }
    }

    /// Where a stride ends, and the body that cut it short.
    #[inline]
    fn sweep(
        &self,
        seat: Seat,
        from: Vec2,
        stride: Vec2,
        brushing: Option<Seat>,
    ) -> (Vec2, Option<Obstacle>) {
        let Line { direction, mut length } = Line::between(Vec2::ZERO, stride);
        let mut end = (from + stride, None);
        for obstacle in self.obstacles(seat) {
            if Some(obstacle.seat) != brushing
                && stride.dot(obstacle.centre - from) > 0.0
                && let Some(free) =
                    distance_to_circle(from, direction, obstacle.centre, obstacle.radius)
                && free < length
            {
                length = free;
                end = (from + direction * free, Some(obstacle));
            }
        }
        end
    }

    #[inline]
    fn obstacles(&self, mover: Seat) -> impl Iterator<Item = Obstacle> {
        let others = self.ring.seats().filter(move |&it| it != mover && self.state[it].standing);
        others.map(move |seat| Obstacle {
            seat,
            centre: self.state[seat].position,
            radius: self.ring.kit(seat).radius + self.ring.kit(mover).radius,
        })
    }

    #[inline]
    fn is_clear(&self, seat: Seat, spot: Vec2) -> bool {
        self.obstacles(seat).all(|obstacle| {
            let nearest = obstacle.radius - SLACK;
            spot.distance_squared(obstacle.centre) >= nearest * nearest
        })
    }

    #[inline]
    fn inside_wall(&self, seat: Seat, spot: Vec2) -> Vec2 {
        spot.clamp_length_max(self.ring.bounds(seat))
    }
}
