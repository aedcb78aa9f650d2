//! FromSoftware's Lua battle scripts as brains in the ring, and their lints.
//!
//! A [`LuaScript`] is read once and known in two ways. `flow` follows its text, which gives the
//! animations and effects that its fighter needs, and most of the lints. A [`LuaBrain`] runs it on
//! real Lua (`vm`), with `host` in the place of the game. `fighter` puts it on the bench, `draft` writes
//! it a body, and `survey` tries a whole folder of scripts.
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

mod api;
mod assume;
mod brain;
mod catalogue;
mod code;
mod draft;
mod fighter;
mod flow;
mod game;
mod host;
mod inventory;
mod lazy;
mod library;
mod lint;
mod rewrite;
mod scaffold;
mod script;
mod sites;
mod survey;
mod syntax;
mod upvalues;
mod vm;
mod vocabulary;

pub use assume::standard_assumptions;
pub use brain::{LuaBrain, LuaMind, LuaStaging};
use duelist_bench::{Assumption, AssumptionKind};
pub use fighter::{AsLua, LuaKind};
pub use game::Game;
pub use host::Stature;
pub use inventory::{Animation, AnimationKind, EffectUse};
pub use library::Common;
pub use scaffold::{Exports, scaffold_script};
pub use script::LuaScript;
pub use survey::{Standing, Trial, survey};
