//! Long work, without the GIL and with an ear for Ctrl-C.

use std::{
    panic::resume_unwind,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{RecvTimeoutError, channel},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use duelist::{Diagnostics, question::Control};
use pyo3::prelude::*;

use crate::error::raise;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// That of a main thread, so that whatever loads on the command line loads here.
const STACK_BYTES: usize = 8 << 20;

pub(crate) fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<JoinHandle<T>> {
    Ok(thread::Builder::new().name("duelist".into()).stack_size(STACK_BYTES).spawn(work)?)
}

/// Like [`wait_for`], for a question that plays on so many threads.
pub(crate) fn wait_for_answer(
    py: Python<'_>,
    threads: Option<usize>,
    ask: impl FnOnce(&Control<'_>) -> Result<String, Diagnostics> + Send + 'static,
) -> PyResult<String> {
    wait_for(py, move |interrupt| ask(&Control::default().threads(threads).interrupt(interrupt)))
}

/// Python runs signal handlers only on its main thread, so the work goes to another. If a handler
/// raises, the work's flag is set and nobody waits for it.
pub(crate) fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> Result<T, Diagnostics> + Send + 'static,
) -> PyResult<T> {
    let (working, mut done) = channel::<()>();
    let interrupt = Arc::new(AtomicBool::new(false));
    let flag = interrupt.clone();
    let worker = spawn(move || {
        let _hangs_up_when_done = working;
        work(&flag)
    })?;
    loop {
        let done = &mut done;
        if py.detach(move || done.recv_timeout(SIGNAL_INTERVAL)) != Err(RecvTimeoutError::Timeout) {
            return worker.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(raise);
        }
        py.check_signals().inspect_err(|_| interrupt.store(true, Relaxed))?;
    }
}
