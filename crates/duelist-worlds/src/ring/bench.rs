//! The ring on the bench: how fighter files name it, and what it offers the questions.

use std::ops::RangeInclusive;

use duelist_bench::{
    Controls, Flaw, Plane, Playable, RosterColumns, Scene, Section, WorldKind, keys_of,
};
use duelist_core::{Seat, World};
use duelist_lab::Step;

use super::{Arena, Body, Fighter, MAX_SEATS, Ring, State, controls::controls, exploit, sense};

impl Playable for Ring {
    const NAME: &str = "ring";

    fn scene(&self, state: &State) -> Option<Scene> {
        Some(Ring::scene(self, state))
    }

    fn odds_plane(&self, _: Seat) -> Option<Plane> {
        Some(Plane::Polar { distance: sense::DISTANCE, angle: sense::ANGLE })
    }

    fn controls(&self, seat: Seat) -> Option<Controls> {
        Some(controls(&self.cast()[seat.index()]))
    }
}

impl WorldKind for Ring {
    type Body = Fighter;

    const SEATS: RangeInclusive<usize> = 2..=MAX_SEATS;
    const STAND_IN: Option<&str> = Some("knight");
    const TABLES_OF_NAMES: &[&str] = &["moves", "effects", "when"];

    fn sections() -> Vec<Section> {
        let body = Section::new("body").with_stats(keys_of::<Body>());
        let arena = Section::new("arena").with_stats(keys_of::<Arena>());
        vec![body, arena, Section::new("moves"), Section::new("effects")]
    }

    fn build(fighters: &[duelist_bench::Fighter<'_, Fighter>]) -> Result<Ring, Vec<Flaw>> {
        Ring::new(&Vec::from_iter(fighters.iter().map(|it| (it.name.into(), it.body.clone()))))
    }

    fn exploit_steps(&self, seat: Seat, body: &Fighter) -> Vec<Step> {
        exploit::steps(self, seat, body)
    }

    fn roster_columns() -> &'static dyn RosterColumns {
        &RingColumns
    }
}

struct RingColumns;

impl RosterColumns for RingColumns {
    fn stats_meant_by(&self, title: &str) -> &[&str] {
        match title {
            "speed" | "spd" => &["walk_speed"],
            "hp" => &["health"],
            _ => &[],
        }
    }
}
