//! Which fights to play, and how they are shared among threads.

use std::{
    num::NonZeroUsize,
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use duelist_core::Digest;

use crate::{Measure, with_pool};

/// The fights that a thread takes at a time: few enough to finish together and to stop at once.
const CHUNK: u64 = 16;

/// Seeds stay below 2^53, so that every JSON reader keeps them whole.
const SEED_MASK: u64 = (1 << 53) - 1;

const MAX_THREADS: usize = 1024;

/// A request for many fights.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub(crate) fights: u64,
    pub(crate) seed: u64,
    pub(crate) precision: Option<f64>,
    pub(crate) measures: &'a [Measure],
    threads: usize,
    pub(crate) interrupt: Option<&'a AtomicBool>,
    pub(crate) progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

impl<'a> Batch<'a> {
    /// The seed that is used when none is given.
    pub const DEFAULT_SEED: u64 = 1;

    /// This many fights, from the default seed, on every core.
    pub fn new(fights: u64) -> Batch<'a> {
        Batch {
            fights: fights.min(SEED_MASK),
            seed: Batch::DEFAULT_SEED,
            precision: None,
            measures: &[],
            threads: thread::available_parallelism().map_or(1, NonZeroUsize::get),
            interrupt: None,
            progress: None,
        }
    }

    /// Plays the fights of another seed.
    pub fn seed(self, seed: u64) -> Batch<'a> {
        Batch { seed, ..self }
    }

    /// Plays on this many threads.
    pub fn threads(self, threads: usize) -> Batch<'a> {
        Batch { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Stops early, once every win rate's 95% interval is no wider than twice `half_width`.
    pub fn precision(self, half_width: f64) -> Batch<'a> {
        Batch { precision: Some(half_width), ..self }
    }

    /// Has a [sweep](Batch::sweep) give these figures for each point, beside its wins and its length.
    pub fn measures(self, measures: &'a [Measure]) -> Batch<'a> {
        Batch { measures, ..self }
    }

    /// Stops soon after `flag` is set. The result is that of a smaller batch with the same seed.
    pub fn interrupt(self, flag: &'a AtomicBool) -> Batch<'a> {
        Batch { interrupt: Some(flag), ..self }
    }

    /// Calls `report`, from any thread, with the fights played and the fights expected in all.
    pub fn progress(self, report: &'a (dyn Fn(u64, u64) + Sync)) -> Batch<'a> {
        Batch { progress: Some(report), ..self }
    }

    /// The seed of one fight of the batch, counted from 0. It plays the same fight on its own.
    pub fn seed_of(&self, fight: u64) -> u64 {
        Digest::of([self.seed]).wrapping_add(fight) & SEED_MASK
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.is_some_and(|flag| flag.load(Relaxed))
    }

    /// Plays `fights` into one accumulator a thread.
    ///
    /// A thread finishes every chunk that it takes, and chunks are taken in order. So whatever
    /// stops the work, the fights played have no gaps, and the earliest error is among them.
    pub(crate) fn spread<A: Send, E: Send>(
        &self,
        fights: Range<u64>,
        expected: u64,
        fresh: impl Fn() -> A + Sync,
        play: impl Fn(&mut A, u64) -> Result<(), E> + Sync,
    ) -> Result<Vec<A>, E> {
        let next = AtomicU64::new(fights.start);
        let failed = AtomicBool::new(false);
        let work = || {
            let mut part = fresh();
            while !failed.load(Relaxed) && !self.is_interrupted() {
                let start = next.fetch_add(CHUNK, Relaxed);
                if start >= fights.end {
                    break;
                }
                let end = fights.end.min(start + CHUNK);
                (start..end)
                    .try_for_each(|fight| play(&mut part, fight).map_err(|error| (fight, error)))
                    .inspect_err(|_| failed.store(true, Relaxed))?;
                self.progress.inspect(|report| report(end, expected));
            }
            Ok(part)
        };
        let results = Mutex::new(Vec::<Result<A, (u64, E)>>::new());
        let work_and_report = || {
            let result = work();
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        };
        // The caller is one of the threads, and no more are started than there are chunks.
        let chunks = fights.end.saturating_sub(fights.start).div_ceil(CHUNK);
        let others = (self.threads as u64).min(chunks).saturating_sub(1);
        with_pool(others as usize, None, |pool| match pool {
            Some(pool) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| work_and_report());
                work_and_report();
            }),
            None => work_and_report(),
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|result| result.as_ref().err().map(|(fight, _)| *fight));
        results.into_iter().map(|result| result.map_err(|(_, error)| error)).collect()
    }
}
