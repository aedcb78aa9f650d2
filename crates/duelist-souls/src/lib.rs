//! FromSoftware's Lua battle scripts as brains in the ring, and their lints.

mod catalogue;
mod game;
mod inventory;

pub use game::Game;
pub use inventory::{Animation, AnimationKind, EffectUse};
