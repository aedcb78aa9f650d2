//! The scenario on the bench, where it is the world of every brain that brings a schema file.

use std::ops::RangeInclusive;

use duelist_bench::{Fighter, Flaw, Playable, Section, VerbatimTable, WorldKind};
use duelist_core::Seat;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MAX_SEATS, Scenario, Table, senses::WAYS_TO_MOVE};

/// What a scenario reads of a fighter's file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    /// For a brain that has only a schema. It stands in for the game: how long goals take, how senses
    /// move and when events come.
    scenario: Table,
}

impl Playable for Scenario {
    const NAME: &str = "scenario";

    fn assumptions(&self) -> Vec<String> {
        self.assumed()
    }

    fn has_winner(&self) -> bool {
        false
    }
}

impl WorldKind for Scenario {
    type Body = Body;

    const SEATS: RangeInclusive<usize> = 1..=MAX_SEATS;
    const TABLES_OF_NAMES: &[&str] = &["goals", "instants", "events"];
    const VERBATIM_TABLES: &[VerbatimTable] = &[
        VerbatimTable { name: "senses", alternatives: &WAYS_TO_MOVE },
        VerbatimTable { name: "sets", alternatives: &[] },
    ];

    fn sections() -> Vec<Section> {
        vec![Section::new("scenario")]
    }

    fn build(fighters: &[Fighter<'_, Body>]) -> Result<Scenario, Vec<Flaw>> {
        let seated = fighters.iter().enumerate().map(|(seat, fighter)| {
            let Some(schema) = fighter.schema else {
                let message = format!("`{}` needs a schema to be in a scenario", fighter.name);
                return Err(vec![Flaw::new(Seat(seat as u8), &[], message)]);
            };
            Ok((fighter.name, schema, &fighter.body.scenario))
        });
        Scenario::new(&seated.collect::<Result<Vec<_>, _>>()?)
    }
}
