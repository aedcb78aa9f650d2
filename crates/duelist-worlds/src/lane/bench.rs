//! The lane on the bench: how fighter files name it, and what it offers the questions.

use std::ops::RangeInclusive;

use duelist_bench::{
    Controls, Flaw, MoveTable, Plane, Playable, RosterColumns, Scene, Section, WorldKind, keys_of,
};
use duelist_core::Seat;
use duelist_lab::Step;

use super::{
    Arena, Body, Fighter, Lane, State, controls::controls, exploit, roster::MonsterColumns, sense,
    techs,
};

impl Playable for Lane {
    const NAME: &str = "lane";

    fn scene(&self, state: &State) -> Option<Scene> {
        Some(Lane::scene(self, state))
    }

    fn odds_plane(&self, _: Seat) -> Option<Plane> {
        Some(Plane::Flat { across: sense::GAP, up: sense::GUTS })
    }

    fn controls(&self, seat: Seat) -> Option<Controls> {
        Some(controls(seat))
    }
}

impl WorldKind for Lane {
    type Body = Fighter;

    const SEATS: RangeInclusive<usize> = 2..=2;
    const STAND_IN: Option<&str> = Some("kaiju");
    const TABLES_OF_NAMES: &[&str] = &["moves"];
    const MOVE_TABLE: Option<MoveTable> = Some(MoveTable { name: "techs", read: techs::read });

    fn sections() -> Vec<Section> {
        let body = Section::new("body").with_stats(keys_of::<Body>());
        let arena = Section::new("arena").with_stats(keys_of::<Arena>());
        vec![body, arena, Section::new("moves")]
    }

    fn build(fighters: &[duelist_bench::Fighter<'_, Fighter>]) -> Result<Lane, Vec<Flaw>> {
        Lane::new(&Vec::from_iter(fighters.iter().map(|it| (it.name.into(), it.body.clone()))))
    }

    fn exploit_steps(&self, seat: Seat, body: &Fighter) -> Vec<Step> {
        exploit::steps(self, seat, body)
    }

    fn roster_columns() -> &'static dyn RosterColumns {
        &MonsterColumns
    }
}
