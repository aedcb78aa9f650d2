//! `duelist._native`, the private half of the Python package.
//!
//! It takes the requests of `duelist::question` as JSON and answers in JSON. `python/duelist` makes
//! the one from keyword arguments, and turns the other into result classes.

mod answer;
mod episode;
mod error;
mod game;
mod job;
mod questions;
mod request;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        episode::{Episode, Venue},
        game::{Agent, Brain, Schema, decode, save_replay},
        job::Job,
        questions::{
            check, combos, diff, exploit, graph, names_replays, odds, run, tune, verify,
            verify_replays, why,
        },
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
