//! What the lane looks like.

use std::sync::LazyLock;

use duelist_core::{MILLI, Seat, Value};

use super::{
    CONFUSED, LEFT, Lane, Range, SEATS, State,
    state::{MAX_GUTS, WALL},
};
use crate::{Band, Figure, Floor, Scene, Stance};

static RANGES: LazyLock<[Band; 4]> = LazyLock::new(|| {
    Range::ALL.map(|it| Band {
        name: it.name(),
        from: units(it.gaps().start),
        to: units(it.gaps().end),
    })
});

impl Lane {
    /// The fight as it stands. A tech is over as soon as it is used, so no figure is in a move.
    pub fn scene(&self, state: &State) -> Scene {
        let figures = SEATS.map(|seat| self.figure(seat, state)).into();
        Scene {
            floor: Floor::Strip,
            radius: units(WALL),
            unit: "",
            energy_name: "guts",
            figures,
            threats: Vec::new(),
            ranges: &*RANGES,
        }
    }

    fn figure(&self, seat: Seat, state: &State) -> Figure {
        let body = &self.build(seat).body;
        let radius = units(body.size.0) / 2.0;
        let ahead = if seat == LEFT { 1.0 } else { -1.0 };
        Figure {
            x: units(state.position(seat)) + ahead * radius,
            y: 0.0,
            facing: 90.0 - 90.0 * ahead,
            radius,
            health: [state.life(seat), body.life],
            energy: [state.guts(seat), MAX_GUTS],
            stance: match state.life(seat) {
                0 => Stance::Down,
                _ if state.is_dashing(seat) => Stance::Dashing,
                _ => Stance::Free,
            },
            reach: 0.0,
            playing: None,
            effects: Vec::from_iter(state.is_confused(seat).then_some(CONFUSED)),
        }
    }
}

fn units(thousandths: Value) -> f32 {
    thousandths as f32 / MILLI as f32
}
