//! The world of a game's recording, which has the game's schemas and none of its rules.

use std::ops::RangeInclusive;

use duelist_lab::SchemaWorld;
use serde::de::IgnoredAny;

use super::{Fighter, Flaw, Playable, Section, WorldKind};

impl Playable for SchemaWorld {
    const NAME: &'static str = "game";

    fn has_winner(&self) -> bool {
        false
    }

    fn can_fight(&self) -> bool {
        false
    }
}

impl WorldKind for SchemaWorld {
    type Body = IgnoredAny;

    const SEATS: RangeInclusive<usize> = 1..=u8::MAX as usize;

    fn sections() -> Vec<Section> {
        Vec::new()
    }

    fn build(fighters: &[Fighter<'_, IgnoredAny>]) -> Result<SchemaWorld, Vec<Flaw>> {
        Ok(SchemaWorld::new(fighters.iter().filter_map(|it| Some((it.name, it.schema?)))))
    }
}
