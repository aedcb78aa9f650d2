//! The knight, once for each way of writing it.

mod brain;
mod hand;
mod nothing;

pub use hand::state_shares;

use crate::{Played, Workload, play::play};

/// One way of writing the knight.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in a table.
    pub title: &'static str,
    /// Whether its brain is read from text when the program runs.
    pub loads: bool,
    /// Loads it and plays.
    pub play: fn(Workload) -> Played,
}

/// A knight that never thinks, which leaves the cost of the world and the loop.
pub const NOTHING: Build = Build {
    name: "nothing",
    title: "World and loop alone",
    loads: false,
    play: play::<nothing::Nothing>,
};

/// The builds that were compiled in, hand-written first. They all make the same decisions.
pub const BUILDS: &[Build] = &[
    Build { name: "hand", title: "Hand-written Rust", loads: false, play: play::<hand::Hand> },
    Build {
        name: "duelist",
        title: "Duelist, queued goals",
        loads: true,
        play: play::<brain::Queued>,
    },
    Build {
        name: "duelist-instant",
        title: "Duelist, instant actions",
        loads: true,
        play: play::<brain::Instant>,
    },
];
