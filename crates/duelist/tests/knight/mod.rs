//! The knight's design intent, as claims that fights can refute.

mod claims;
mod guards;
mod periodic;
mod states;

use duelist::{Duel, Lineup};

/// The players who see the distance, and nothing of what the knight does.
const FIXED: [&str; 6] = ["masher", "hugger", "turtle", "poke", "hit_and_run", "roller"];

const DUELS: u64 = 1000;

fn against(player: &str) -> Duel {
    Lineup::new("knight").rival(player).load().unwrap()
}
