//! The limits on a script's work and on its memory.
//!
//! Work is counted in Lua's instructions. What Lua or the host does in one step but in a time that
//! grows with its operands, such as joining two strings, is charged as a number of instructions.
//! No clock is read, so a script reaches a limit at the same point on every machine.

use std::sync::{Mutex, MutexGuard, PoisonError};

use mlua::Lua;

use super::{
    collisions::Collisions,
    heap::{Heap, MAX_BYTES},
};

/// How many instructions run between two looks at the meter.
pub(super) const STRIDE: u32 = 100;

/// The most work for one call into a script.
const MAX_INSTRUCTIONS: usize = 10_000_000;

/// The memory is measured each time that a fight has done this much more work.
const WORK_BETWEEN_MEASUREMENTS: usize = 500_000;

/// Copying or comparing this many bytes counts as one instruction.
const BYTES_PER_INSTRUCTION: usize = 16;

/// The same for the bytes that Lua compares as it looks a new string up, which it does faster.
const SEARCHED_BYTES_PER_INSTRUCTION: usize = 256;

/// Any instruction may convert a string to a number, and the host cannot see which do. So each
/// instruction counts once more for every this many bytes of the longest numeral in the fight.
const NUMERAL_BYTES_PER_INSTRUCTION: usize = 512;

pub(crate) const TOO_MUCH_WORK: &str = "this runs past the limit of 10 million instructions";
pub(crate) const TOO_MUCH_MEMORY: &str = "this needs more than the limit of 256 MiB";

#[derive(Default)]
pub(super) struct Meter {
    reading: Mutex<Reading>,
    pub heap: Heap,
}

#[derive(Default)]
struct Reading {
    /// The work of the call in progress.
    instructions: usize,
    /// The work since the memory was last measured.
    unmeasured: usize,
    /// The work since the fight began.
    total: usize,
    longest_numeral: usize,
    collisions: Collisions,
    broken: Option<String>,
}

/// How much of a string Lua reads when it tries to convert it to a number.
pub(crate) fn numeral_length(text: &[u8]) -> usize {
    let can_begin = |byte: &u8| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b' ' | 9..=13);
    let can_follow =
        |byte: &u8| can_begin(byte) || byte.is_ascii_hexdigit() || b"xXpP".contains(byte);
    match text.first() {
        Some(first) if can_begin(first) => text.iter().take_while(|byte| can_follow(byte)).count(),
        _ => 0,
    }
}

impl Meter {
    /// Forgets earlier fights. `longest_numeral` is that of the strings in the script's text.
    pub(super) fn begin_fight(&self, longest_numeral: usize) {
        *self.reading() = Reading { longest_numeral, ..Reading::default() };
    }

    pub(super) fn begin_call(&self) {
        let mut reading = self.reading();
        reading.instructions = 0;
        reading.broken = None;
        // A call can end before its first stride does, and it leaves garbage all the same.
        reading.unmeasured += STRIDE as usize;
    }

    /// Counts one stride.
    pub(super) fn tick(&self, lua: &Lua) -> mlua::Result<()> {
        let weight = 1 + self.reading().longest_numeral / NUMERAL_BYTES_PER_INSTRUCTION;
        self.charge(lua, STRIDE as usize * weight)
    }

    /// Counts work that Lua's own count does not see.
    pub(super) fn charge(&self, lua: &Lua, instructions: usize) -> mlua::Result<()> {
        let mut reading = self.reading();
        reading.instructions = reading.instructions.saturating_add(instructions);
        reading.unmeasured = reading.unmeasured.saturating_add(instructions);
        reading.total = reading.total.saturating_add(instructions);
        let is_spent = reading.instructions > MAX_INSTRUCTIONS;
        let is_due = reading.unmeasured >= WORK_BETWEEN_MEASUREMENTS;
        if is_due {
            reading.unmeasured = 0;
        }
        drop(reading);
        if is_spent {
            return self.refuse(TOO_MUCH_WORK);
        }
        if is_due && !self.heap.is_within_limit(lua)? {
            return self.refuse(TOO_MUCH_MEMORY);
        }
        self.check()
    }

    /// Counts the copying or the comparing of some bytes.
    pub(super) fn charge_bytes(&self, lua: &Lua, bytes: usize) -> mlua::Result<()> {
        if bytes > MAX_BYTES {
            return self.refuse(TOO_MUCH_MEMORY);
        }
        self.charge(lua, bytes / BYTES_PER_INSTRUCTION)
    }

    /// Takes note of a string that the script has made, and counts Lua's search for its like.
    pub(super) fn note_string(&self, lua: &Lua, text: &[u8]) -> mlua::Result<()> {
        let mut reading = self.reading();
        reading.longest_numeral = reading.longest_numeral.max(numeral_length(text));
        let others = reading.collisions.add(text);
        drop(reading);
        // Even a short string takes a step to reach.
        let searched = others.saturating_mul(text.len().max(SEARCHED_BYTES_PER_INSTRUCTION));
        self.charge(lua, searched / SEARCHED_BYTES_PER_INSTRUCTION)
    }

    /// The work since the fight began.
    pub(super) fn total(&self) -> usize {
        self.reading().total
    }

    /// The work that the call in progress may still do.
    pub(super) fn remaining(&self) -> usize {
        MAX_INSTRUCTIONS.saturating_sub(self.reading().instructions)
    }

    /// Ends the call for good.
    pub(super) fn refuse(&self, reason: &str) -> mlua::Result<()> {
        self.reading().broken.get_or_insert_with(|| reason.into());
        self.check()
    }

    /// Fails if the call has broken a limit.
    pub(super) fn check(&self) -> mlua::Result<()> {
        self.broken().map_or(Ok(()), |reason| Err(mlua::Error::runtime(reason)))
    }

    /// The limit that the call has broken, if it has.
    pub(super) fn broken(&self) -> Option<String> {
        self.reading().broken.clone()
    }

    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.reading.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
