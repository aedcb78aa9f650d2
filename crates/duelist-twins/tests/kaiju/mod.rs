//! The kaiju's brain and its twin, against what is published about the game.

mod cases;
mod monsters;
mod observations;
mod odds;
mod personalities;
mod twin;
