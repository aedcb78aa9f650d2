//! `duelist._native`, the private half of the Python package.
//!
//! It takes requests that `python/duelist` has checked, and answers in JSON, which that shapes.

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
        questions::{check, odds, run, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
