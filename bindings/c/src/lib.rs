//! Duelist's C library. `include/duelist.h` is generated from it, and is the reference.
//!
//! An `unsafe` function here asks only what the header asks: that a pointer which is not null is valid.

// The header lists the functions in this order.
mod call;

mod registry;

mod schema;

mod brain;

mod agent;

mod news;

mod step;

mod record;

mod input;
mod output;
mod stack;
/// cbindgen:ignore
#[cfg(test)]
mod tests;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;
