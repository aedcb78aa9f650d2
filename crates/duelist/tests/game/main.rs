//! A game's own world: its declarations, its agents, its recordings and its fights on the bench.

mod stream;
