//! The lane's rules, played through its public API with scripted brains and dice.

mod bout;
mod definition;
mod frame;
mod movement;
mod random;
mod techs;
