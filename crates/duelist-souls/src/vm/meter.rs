//! The limits on one call into a script.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// The most memory that one Lua state may hold.
pub(super) const MAX_BYTES: usize = 256 << 20;

/// How many instructions run between two looks at the meter.
pub(super) const STRIDE: u32 = 100;

const MAX_INSTRUCTIONS: u32 = 10_000_000;

/// One instruction can copy a string of many megabytes, so a count alone does not prevent a hang.
/// The clock can only end a command with an error, and never changes a result.
const MAX_TIME: Duration = Duration::from_millis(1000);

/// A stride is charged no more than this, so that a suspended process is not taken for a slow one.
const MAX_STRIDE_TIME: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Meter(Mutex<Reading>);

#[derive(Default)]
struct Reading {
    instructions: u32,
    time: Duration,
    last_look: Option<Instant>,
    broken: Option<String>,
}

impl Meter {
    pub(super) fn restart(&self) {
        *self.reading() = Reading::default();
    }

    /// Counts one stride.
    pub(super) fn tick(&self) -> mlua::Result<()> {
        let (mut reading, now) = (self.reading(), Instant::now());
        let since = reading.last_look.replace(now).map_or(Duration::ZERO, |last| now - last);
        reading.instructions += STRIDE;
        reading.time += since.min(MAX_STRIDE_TIME);
        let (too_many, too_long) =
            (reading.instructions > MAX_INSTRUCTIONS, reading.time > MAX_TIME);
        drop(reading);
        match () {
            _ if too_many => self.refuse("this runs past the limit of 10 million instructions"),
            _ if too_long => self.refuse("this runs past the limit of 1 second"),
            _ => self.check(),
        }
    }

    /// Ends the call for good.
    pub(super) fn refuse(&self, reason: &str) -> mlua::Result<()> {
        self.reading().broken.get_or_insert_with(|| reason.into());
        self.check()
    }

    pub(super) fn check(&self) -> mlua::Result<()> {
        self.broken().map_or(Ok(()), |reason| Err(mlua::Error::runtime(reason)))
    }

    /// The limit that the call has broken, if it has.
    pub(super) fn broken(&self) -> Option<String> {
        self.reading().broken.clone()
    }

    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
