//! Fighter files, and what every bundled fighter must keep to.

mod catalogue;
mod determinism;
mod errors;
mod files;
mod folder;
mod placeholders;
mod roster;
mod saved;
mod shards;
mod sheets;
mod steered;
mod techs;
