//! The world of a game's recording, which has the game's schemas and none of its rules.

use duelist_lab::SchemaWorld;

use super::Playable;

impl Playable for SchemaWorld {
    const NAME: &'static str = "game";

    fn has_winner(&self) -> bool {
        false
    }

    fn can_fight(&self) -> bool {
        false
    }
}
