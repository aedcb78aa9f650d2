//! The two built-in worlds. They use only what `duelist-core` offers to any game.
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

mod flaw;
pub mod lane;
pub mod ring;
mod scene;
mod units;

pub use flaw::{Flaw, Unknown};
pub use scene::{Band, Figure, Scene, Stance, Threat, ThreatKind};
pub use units::{Angle, Length, Share, Speed, Time, TurnRate};

/// Frames a second, in both worlds.
pub const TICK_RATE: u32 = 30;
