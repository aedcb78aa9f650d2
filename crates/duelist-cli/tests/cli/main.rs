//! The `duelist` binary, as a user or a script meets it.

mod commands;
mod docs;
mod errors;
mod questions;
mod shell;
mod verify;
