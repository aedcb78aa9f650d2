//! The kaiju's brain and its twin, against what is published about the game.

mod cases;
mod odds;
mod personalities;
mod twin;
