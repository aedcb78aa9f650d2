//! The threads, the interrupt flag and the progress report of a long job.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use duelist_lab::Batch;
use duelist_lang::Diagnostic;

/// How a question's fights are played. The default uses every core, and reports nothing.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    threads: Option<usize>,
    interrupt: Option<&'a AtomicBool>,
    progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

impl<'a> Control<'a> {
    /// Plays on this many threads, or with `None` on every core. The answer is the same.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Control<'a> {
        Control { threads: threads.into(), ..self }
    }

    /// Stops soon after `flag` is set.
    pub fn interrupt(self, flag: &'a AtomicBool) -> Control<'a> {
        Control { interrupt: Some(flag), ..self }
    }

    /// Calls `report`, from any thread, with the work that is done and the work that is expected in
    /// all. The search for an exploit counts frames, a proof counts fights and states, and every
    /// other question counts fights.
    pub fn progress(self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Control<'a> {
        Control { progress: Some(report), ..self }
    }

    /// Whether the flag has been set.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_some_and(|flag| flag.load(Relaxed))
    }

    pub(super) fn report(&self, done: u64, expected: u64) {
        if let Some(report) = self.progress {
            report(done, expected);
        }
    }

    /// A batch of as many fights as a request asks for, which must be some.
    pub(super) fn batch(&self, fights: u64, seed: u64) -> Result<Batch<'a>, Diagnostic> {
        if fights == 0 {
            return Err(Diagnostic::new("the number of fights must be 1 or more"));
        }
        Ok(self.apply(Batch::new(fights).seed(seed)))
    }

    pub(super) fn apply(&self, mut batch: Batch<'a>) -> Batch<'a> {
        if let Some(threads) = self.threads {
            batch = batch.threads(threads);
        }
        if let Some(flag) = self.interrupt {
            batch = batch.interrupt(flag);
        }
        if let Some(report) = self.progress {
            batch = batch.progress(report);
        }
        batch
    }
}
