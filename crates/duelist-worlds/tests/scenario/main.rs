//! The scenario, played by real brains through its public API.

mod events;
mod flaws;
mod goals;
mod play;
mod properties;
mod rules;
mod senses;
