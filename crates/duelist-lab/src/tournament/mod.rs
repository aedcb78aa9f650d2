//! Contests among many entrants, who are known here only by their numbers from 0.
//!
//! Each contest is handed a closure that seats two entrants, the first of them in the first seat.

mod bracket;
mod cup;
mod placing;
mod prospects;
mod round_robin;

pub use bracket::Bracket;
pub use cup::{Bout, Cup, Match};
pub use placing::Placing;
pub use prospects::Prospect;
pub use round_robin::RoundRobin;
