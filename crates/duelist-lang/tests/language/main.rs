//! The brain language, through its public API, in a made-up world.

mod choices;
mod conditions;
mod cooldowns;
mod dense;
mod errors;
mod generated;
mod goals;
mod handlers;
mod limits;
mod lint;
mod memory;
mod minds;
mod mistakes;
mod mutated;
mod schemas;
mod settings;
mod short_cuts;
mod statements;
mod states;
mod symbolic;
mod values;
mod yard;
