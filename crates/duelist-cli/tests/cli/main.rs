//! The `duelist` binary, as a user or a script meets it.

mod balance;
mod brains;
mod check;
mod combos;
mod commands;
mod coverage;
mod docs;
mod errors;
mod exploit;
mod faults;
mod games;
mod graph;
mod guesses;
mod hidden_text;
mod maps;
mod measures;
mod overwriting;
mod playtests;
mod questions;
mod raised;
mod scenarios;
mod scripts;
mod shell;
mod studio;
mod tournament;
mod unearned;
mod verify;
#[cfg(target_os = "linux")]
mod world_command;
