//! A game in a process of its own, as a world.
//!
//! The game sends senses, news and the result as lines of JSON, and the bench answers with the brains'
//! orders. `docs/world-command.md` describes the protocol.
//!
//! `command` keeps the idle processes of one command, `process` talks to one of them, and `group` ends
//! it with all that it has started. `message`, `agent` and `value` read and write the messages, and
//! `world` plays a fight from them. `duel` seats loaded fighters in it.

mod agent;
mod command;
mod duel;
mod group;
mod message;
mod process;
mod settings;
mod state;
mod tail;
mod value;
mod world;

pub use command::WorldCommand;
pub(crate) use duel::{Host, confirm_witness, transcript_of};
pub(crate) use settings::SETTING_PREFIX;
pub(crate) use world::GameWorld;
