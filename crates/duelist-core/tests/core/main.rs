//! The seams, through their public API.

mod dice;
mod place;
mod queue;
mod units;
