//! From fighter files to a fight in one of the built-in worlds.
//!
//! `file` reads bytes as text and tables, `doc` holds TOML with the place of every value, `sheet`
//! gathers one fighter's files and settings, and `lineup` puts the fighters in a world.

mod arena;
mod doc;
mod file;
mod lineup;
mod replay;
mod scaffold;
mod setting;
mod sheet;

pub use arena::{Arena, ArenaState};
pub use file::{bundled_names, save_file};
pub use lineup::{Duel, Lineup, Profile};
pub use replay::open_replay;
pub use scaffold::scaffold;
