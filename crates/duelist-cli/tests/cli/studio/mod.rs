//! `duelist studio`, through its socket. The page has tests of its own, in a browser.

mod editing;
mod playing;
mod server;
pub(crate) mod tab;
mod watching;
