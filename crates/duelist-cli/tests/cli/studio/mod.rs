//! `duelist studio`, through its socket. The page has tests of its own, in a browser.

mod editing;
#[cfg(target_os = "linux")]
mod game;
mod playing;
mod scenario;
mod server;
pub(crate) mod tab;
mod watching;
