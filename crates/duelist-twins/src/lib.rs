//! The bundled brains, written again directly in Rust.
//!
//! A twin asks the dice the same questions in the same order as its `.brain` file, and gives the
//! same orders. That makes it an oracle for the brain language, and the baseline for its speed.

mod amateur;
mod duels;
mod either;
pub mod kaiju;
mod knight;
mod personality;

pub use amateur::Amateur;
pub use duels::{kaiju_duel, kaiju_twins, knight_duel};
pub use either::Either;
pub use kaiju::Kaiju;
pub use knight::Knight;
pub use personality::Personality;

use duelist_core::{CERTAIN, Fault, Value};

const PERCENT: Value = CERTAIN / 100;

#[cold]
fn wrong_world(world: &str) -> Fault {
    let help = format!("run this brain in the {world}");
    Fault::new(format!("these are not the {world}'s senses"), help, None)
}
