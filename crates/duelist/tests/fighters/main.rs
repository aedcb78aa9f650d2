//! Fighter files, and what every bundled fighter must keep to.

mod determinism;
mod errors;
mod files;
mod folder;
mod saved;
mod sheets;
