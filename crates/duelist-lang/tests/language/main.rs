//! The brain language, through its public API, in a made-up world.

mod choices;
mod errors;
mod generated;
mod goals;
mod handlers;
mod limits;
mod lint;
mod memory;
mod mutated;
mod settings;
mod short_cuts;
mod statements;
mod states;
mod values;
mod yard;
