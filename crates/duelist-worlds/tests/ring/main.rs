//! The rules of the ring, played through its public API.

mod bout;
mod combat;
mod effects;
mod flaws;
mod hazards;
mod moves;
mod properties;
mod senses;
mod walking;
