//! One binary for every test of the library, so that the fights are compiled once.

mod artorias;
mod combos;
mod fighters;
#[expect(unreachable_pub, reason = "the fuzzers build its targets as a library")]
mod fuzzed;
mod game;
mod knight;
mod lua;
mod questions;
mod verify;
mod warden;
