//! From fighter files to a fight in one of the built-in worlds, or to a brain in a game's own.
//!
//! `file` finds and reads files, `doc` holds TOML with the place of every value, `sheet`
//! gathers one fighter's files and settings, and `lineup` puts the fighters in a world.

mod arena;
mod bare_brain;
mod brain;
mod check;
mod compile;
mod contents;
mod doc;
mod draft;
mod edit;
mod exploit;
mod file;
mod folder;
mod knobs;
mod lineup;
mod move_table;
mod provisos;
mod replay;
mod roster;
mod rules;
mod scaffold;
mod schema;
mod script;
mod setting;
mod sheet;
mod source;
mod survey;
mod tables;
mod take;

use duelist_lang::Diagnostics;

pub use arena::{Arena, ArenaState};
pub use brain::{AnyBrain, AnyMind};
pub use check::{Checkup, check};
pub use exploit::RivalFiles;
pub use file::{
    Parcel, bundled_names, bundled_path, check_writable, is_replaceable, save_file, save_stream,
};
pub use lineup::{Duel, Lineup, Profile};
pub use provisos::{Assumed, Provisos};
pub use replay::{is_replay, open_replay, save_replay};
pub use roster::{Contender, Contest, Knockout, Roster, Rules, Signup, StatScale};
pub use rules::witness_path;
pub use scaffold::{Exports, Scaffold, scaffold, scaffold_script};
pub use script::GuessedGame;
pub use survey::{Standing, Trial, survey};
pub use take::Take;

/// Every result, or else every error.
fn all<T>(results: impl Iterator<Item = Result<T, Diagnostics>>) -> Result<Vec<T>, Diagnostics> {
    let mut errors = Diagnostics::default();
    let values = results.filter_map(|result| result.map_err(|found| errors.extend(found)).ok());
    let values = values.collect();
    errors.or(values)
}
