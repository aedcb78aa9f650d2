//! A thread for jobs of which only the latest matters.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread,
};

use crate::server::STACK_BYTES;

type Job = Box<dyn FnOnce() + Send>;

pub(crate) struct Worker {
    jobs: Sender<Job>,
    /// Set when the latest job is no longer wanted.
    stale: Arc<AtomicBool>,
}

impl Default for Worker {
    fn default() -> Worker {
        let (jobs, waiting) = mpsc::channel::<Job>();
        let work = move || {
            for job in waiting {
                job();
            }
        };
        // If the system has no thread to spare, `start` does the jobs itself.
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok();
        Worker { jobs, stale: Arc::default() }
    }
}

impl Worker {
    /// Starts a job, and tells the last one to stop. A job is handed the flag that tells it so.
    pub(crate) fn start(&mut self, job: impl FnOnce(&AtomicBool) + Send + 'static) {
        self.stale.store(true, Relaxed);
        self.stale = Arc::default();
        let stale = self.stale.clone();
        let job = move || {
            if !stale.load(Relaxed) {
                job(&stale);
            }
        };
        if let Err(unsent) = self.jobs.send(Box::new(job)) {
            unsent.0();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stale.store(true, Relaxed);
    }
}
