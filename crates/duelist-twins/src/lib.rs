//! The bundled brains, written again directly in Rust.
//!
//! A twin asks the dice the same questions in the same order as its `.brain` file, and gives the
//! same orders. That makes it an oracle for the brain language, and the baseline for its speed.

pub mod kaiju;

pub use kaiju::{Kaiju, Personality};
