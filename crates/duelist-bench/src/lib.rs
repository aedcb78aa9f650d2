//! The bench: from fighter files to fights, and a request and an answer for each question.
//!
//! `file` finds and reads files, `doc` holds TOML with the place of every value, `sheet` gathers one
//! fighter's files and settings, and `duel` puts the fighters in a world. The bench names no world.
//! Those, and every kind of brain but its own language, come from the [`Registry`].
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

mod bare_brain;
mod brain;
mod check;
mod compile;
mod contents;
mod doc;
mod duel;
mod edit;
mod exploit;
mod file;
mod folder;
mod game_process;
mod knobs;
mod lineup;
mod provisos;
pub mod question;
mod registry;
mod replay;
mod roster;
mod rules;
mod scaffold;
mod schema;
mod setting;
mod sheet;
mod tables;
mod take;
pub mod wording;
mod world;

use duelist_lang::Diagnostics;

pub use brain::{
    AnyBrain, AnyMind, Assumption, AssumptionKind, BrainKind, BrainSource, FileChecker, GameRules,
    LoadedBrain, OtherBrain,
};
pub use check::{Checkup, GuessedGame, check};
pub use doc::{Node, Spot, Value, keys_of, quoted};
pub use duel::{Duel, Profile};
pub use exploit::RivalFiles;
pub use file::{
    Files, Parcel, Scripts, bundled_names, bundled_path, check_writable, has_extension, hash,
    is_replaceable, read_script, read_text, save_file, save_stream, stem,
};
pub use folder::{in_parallel, search};
pub use game_process::WorldCommand;
pub use lineup::Lineup;
pub use provisos::{Assumed, Provisos};
pub use registry::{
    Bundle, DefaultFighters, Defaults, Registry, default_fighters, register_brain_kind,
    register_world,
};
pub use replay::{is_replay, open_replay, save_replay};
pub use roster::{Contender, Peers, Roster, Signup, ungrouped};
pub use rules::witness_path;
pub use scaffold::{Scaffold, path_from, scaffold};
pub use setting::typed;
pub use sheet::known_keys;
pub use take::Take;
pub use world::{
    Arena, ArenaState, Band, Controls, Fighter, Figure, Flaw, Flaws, Floor, Held, Key,
    LearnerAction, MoveRows, MoveTable, Plane, Playable, RosterColumns, RosterRemarks, Scene,
    Section, Stance, Threat, ThreatKind, Unknown, VerbatimTable, WorldKind, can_order,
};

/// Every result, or else every error.
pub fn all<T>(
    results: impl Iterator<Item = Result<T, Diagnostics>>,
) -> Result<Vec<T>, Diagnostics> {
    let mut values = Vec::new();
    let mut errors = Diagnostics::default();
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(found) => errors.extend(found),
        }
    }
    errors.or(values)
}
