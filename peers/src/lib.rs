//! One small knight, written for Duelist and for its peers. `docs/peers.md` gives the method.

mod builds;
mod knight;
mod play;
mod world;

pub use builds::{BUILDS, Build, NOTHING, state_shares};
pub use play::{Played, Workload};
