//! A game's own world: its declarations, its agents, its recordings and its fights on the bench.

mod agents;
mod bench;
mod cooldowns;
mod declarations;
mod hive;
mod recordings;
mod schemas;
mod stream;
