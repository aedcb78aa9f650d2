//! One binary for every test of the library, so that the fights are compiled once.

mod artorias;
mod fighters;
mod game;
mod knight;
mod lua;
mod questions;
mod verify;
mod warden;
