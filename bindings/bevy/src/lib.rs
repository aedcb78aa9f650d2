//! Duelist brains in a Bevy app.
//!
//! Add a [`DuelistPlugin`] for each [`Game`](duelist::game::Game). Spawn an [`Agent`] with the handle
//! of a [`BrainAsset`], and with the game's senses as a component beside it. Write the senses before
//! [`DuelistSystems`], and read the [`Ordered`] messages after it. [`Notice`] tells of all else.
//!
//! `docs/bevy.md` in the repository is the manual, and has a whole program.

mod agent;
mod asset;
mod library;
mod notice;
mod plugin;
mod turn;

pub use agent::Agent;
pub use asset::BrainAsset;
pub use notice::Notice;
pub use plugin::{DuelistPlugin, DuelistSystems};
pub use turn::{Ordered, UntypedSenses};
