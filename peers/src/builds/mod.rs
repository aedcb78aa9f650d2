//! The knight, once for each way of writing it.

mod brain;
#[cfg(feature = "statig")]
mod chart;
mod hand;
#[cfg(any(feature = "lua51", feature = "luajit"))]
mod lua;
mod nothing;
#[cfg(feature = "bonsai")]
mod tree;

pub use hand::state_shares;

use crate::{
    Played, Workload,
    knight::Knight,
    play::{leak, play},
};

/// One way of writing the knight.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in a table.
    pub title: &'static str,
    /// Whether its brain is compiled from text when the program runs.
    pub loads: bool,
    /// How many agents it can hold.
    pub most_agents: u32,
    /// Loads it and plays.
    pub play: fn(Workload) -> Played,
    /// Loads it and leaves this many minds on the heap, for a heap profiler to weigh.
    pub leak: fn(u32),
}

impl Build {
    const fn of<K: Knight>(name: &'static str, title: &'static str) -> Build {
        Build {
            name,
            title,
            loads: K::LOADS,
            most_agents: K::MOST_AGENTS,
            play: play::<K>,
            leak: leak::<K>,
        }
    }
}

/// A knight that never thinks, which leaves the cost of the world and the loop.
pub const NOTHING: Build = Build::of::<nothing::Nothing>("nothing", "World and loop alone");

/// The builds that were compiled in, hand-written first. They all make the same decisions.
pub const BUILDS: &[Build] = &[
    Build::of::<hand::Hand>("hand", "Hand-written Rust"),
    Build::of::<brain::Queued>("duelist", "Duelist, queued goals"),
    Build::of::<brain::Instant>("duelist-instant", "Duelist, instant actions"),
    #[cfg(feature = "statig")]
    Build::of::<chart::Chart>("statig", "`statig`"),
    #[cfg(feature = "bonsai")]
    Build::of::<tree::Tree>("bonsai", "`bonsai-bt`, flattened"),
    #[cfg(feature = "lua51")]
    Build::of::<lua::Scripted>("lua51", "Lua 5.1 through `mlua`"),
    #[cfg(feature = "luajit")]
    Build::of::<lua::Scripted>("luajit", "LuaJIT through `mlua`"),
];
