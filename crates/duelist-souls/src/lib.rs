//! FromSoftware's Lua battle scripts as brains in the ring, and their lints.

mod catalogue;
mod flow;
mod game;
mod inventory;
mod library;
mod lint;
mod syntax;

pub use game::Game;
pub use inventory::{Animation, AnimationKind, EffectUse};
pub use library::Common;
