//! Which arena a cast fights in, and where each fighter starts.

use duelist_core::{Seat, Side};
use glam::Vec2;

use super::{Arena, Fighter};

/// The clear ground between the widest rivals at the start, in metres.
const ELBOW_ROOM: f32 = 1.0;

pub(super) struct Venue {
    pub(super) arena: Arena,
    host: Side,
    rivals: u8,
    spacing: f32,
}

impl Venue {
    /// There must be two to four fighters.
    pub(super) fn new(fighters: &[(String, Fighter)]) -> Venue {
        let mut seats = (0..).map(Seat).zip(fighters);
        let hosted = seats.find_map(|(seat, (_, fighter))| Some((Side::of(seat), fighter.arena?)));
        let (host, arena) = hosted.unwrap_or((Side::Fighter, Arena::default()));
        let widest = fighters[1..].iter().map(|(_, it)| it.body.radius.0).fold(0.0, f32::max);
        Venue { arena, host, rivals: fighters.len() as u8 - 1, spacing: 2.0 * widest + ELBOW_ROOM }
    }

    /// The post is on the positive x axis, and the rivals stand abreast.
    pub(super) fn home(&self, seat: Seat) -> Vec2 {
        let x = if Side::of(seat) == self.host { self.arena.post.0 } else { -self.arena.entry.0 };
        let middle = f32::from(self.rivals + 1) / 2.0;
        let y = if seat == Seat(0) { 0.0 } else { (f32::from(seat.0) - middle) * self.spacing };
        Vec2::new(x, y)
    }
}
