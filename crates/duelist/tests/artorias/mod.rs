//! The bundled Artorias, against the figures of the game's script. See `docs/artorias.md`.
//!
//! Moves and effects go by the game's ids here, so the tests also hold the fighter file to them.
#![cfg(feature = "fighters")]

mod acts;
mod behaviours;
mod desk;
mod facing;
mod fairness;
mod interrupts;
mod record;
mod weights;

/// In frames.
const SECOND: u32 = 30;

// Effects.
const PHASE_TWO: &str = "5401";
const HAS_ROARED: &str = "60775";
const AURA: &str = "60751";
const PURSUIT: &str = "60776";
const COMBO_READY: &str = "60781";
const BURST_READY: &str = "60786";
