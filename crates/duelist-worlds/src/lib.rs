//! The two built-in worlds. They use only what `duelist-core` offers to any game.
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

pub mod lane;
pub mod ring;
mod units;

use duelist_bench::{Band, Figure, Flaw, Flaws, Floor, Scene, Stance, Threat, ThreatKind};
pub use units::{Angle, Length, Share, Speed, Time, TurnRate};

/// Frames a second, in both worlds.
pub const TICK_RATE: u32 = 30;
