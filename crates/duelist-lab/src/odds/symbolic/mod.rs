//! Maps and comparisons of programs, by the symbolic executor.
//!
//! 1. `space` makes an unknown of everything that a situation leaves open, and runs the turn on it.
//! 2. `observe` says what the turn comes to in one case, in as much detail as the question wants.
//! 3. `ways` lists the cases, and then cuts the situations into cells in which the same ways apply.
//! 4. `map` turns each cell into rows, and `compare` holds the cells of two brains together.

mod compare;
mod distribution;
mod judge;
mod map;
mod memory;
mod observe;
mod observed;
mod pairing;
mod point;
mod rolls;
mod setup;
mod space;
mod turn;
mod ways;
mod wording;

pub(super) use compare::compare;
pub(super) use map::map;
pub(super) use point::{Deciding, outcomes};
pub(super) use setup::Setup;
