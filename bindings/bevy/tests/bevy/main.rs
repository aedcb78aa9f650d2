//! The plugin in headless apps.

// The examples are compiled in here, as each binary takes long to link.
#[path = "../../examples/bat.rs"]
mod bat;
#[path = "../../examples/knight.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod knight;

mod examples;
mod reload;
mod rig;
mod stream;
mod turns;
