//! Room for compiling a brain, which can take more stack than an engine's threads have.

use std::thread;

use crate::call::{Result, Status, bug};

const SIZE: usize = 8 << 20;

/// Does the work on a thread of its own, and waits for it. wasm32 has none, so `build.rs` enlarges
/// its one stack.
pub(crate) fn with_room<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if cfg!(target_family = "wasm") {
        return work();
    }
    let worker = thread::Builder::new().name("duelist".into()).stack_size(SIZE).spawn(work);
    let refused = |error| Status::Internal.because(format!("no thread could be started: {error}"));
    worker.map_err(refused)?.join().map_err(|panic| bug(&*panic))?
}
