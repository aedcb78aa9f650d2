//! The built-in worlds: the ring, the lane and the scenario. They use only what `duelist-core` offers to any game.
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

pub mod lane;
pub mod ring;
pub mod scenario;
mod units;

use duelist_bench::{Band, Figure, Flaw, Flaws, Floor, Scene, Stance, Threat, ThreatKind};
pub use units::{Angle, Length, Share, Speed, Time, TurnRate};

/// Frames a second, in the ring and the lane.
pub const TICK_RATE: u32 = 30;
