//! The lab, on a world of its own that shares nothing with the built-in ones.

mod knobs;
mod measures;
mod other_kinds;
mod race;
mod replay;
mod sim;
mod sweep;
mod symbolic;
mod tournament;
mod tune;
