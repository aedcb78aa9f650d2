//! A state's memory and its garbage collector.
//!
//! Fights take turns on a state, so how much garbage it holds depends on the fights before. No
//! result may depend on that. So the limit is on what is left after a full collection, and the
//! collector runs only when it is called from here, where a script cannot see it work.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mlua::{Lua, Table, Value};

/// The most memory that a script may hold on to.
pub(super) const MAX_BYTES: usize = 256 << 20;

/// Between two measurements a state may grow past the limit, but never past this.
const MAX_BYTES_WITH_GARBAGE: usize = 2 * MAX_BYTES;

/// A collection is due when the memory in use is this many times what the last one left.
const GROWTH: usize = 4;

/// A state is not used again once it has held this much more than it did when it was new. Lua's
/// own tables grow with what it holds, and would count against a later fight.
const REUSABLE_GROWTH: usize = 1 << 20;

/// The registry's name for the set of the script's metatables.
const METATABLES: &str = "metatables";

/// Sizes in bytes, each without garbage.
#[derive(Default)]
pub(super) struct Heap {
    when_new: AtomicUsize,
    latest: AtomicUsize,
    greatest: AtomicUsize,
}

impl Heap {
    /// Takes over the collector of a new state. The sandbox keeps `metatables` up to date.
    pub(super) fn manage(&self, lua: &Lua, metatables: Table) -> mlua::Result<()> {
        lua.set_named_registry_value(METATABLES, metatables)?;
        lua.set_memory_limit(MAX_BYTES_WITH_GARBAGE)?;
        self.when_new.store(self.collect(lua)?, Relaxed);
        Ok(())
    }

    /// Whether what the script holds on to is within the limit. Collects garbage if that is due.
    pub(super) fn is_within_limit(&self, lua: &Lua) -> mlua::Result<bool> {
        let mut used = lua.used_memory();
        if used > MAX_BYTES.min(self.latest.load(Relaxed) * GROWTH) {
            used = self.collect(lua)?;
        }
        // Each collection only halves Lua's own buffers, so one may not be enough.
        while used > MAX_BYTES {
            let before = used;
            used = self.collect(lua)?;
            if before.saturating_sub(used) < REUSABLE_GROWTH {
                break;
            }
        }
        Ok(used <= MAX_BYTES)
    }

    /// Whether a state whose fight is over can serve another.
    pub(super) fn is_reusable(&self, lua: &Lua) -> bool {
        let most = self.when_new.load(Relaxed) + REUSABLE_GROWTH;
        lua.used_memory() < MAX_BYTES / 8
            && self.is_within_limit(lua).is_ok()
            && self.greatest.load(Relaxed) <= most
    }

    /// Gives the memory that is still in use. The script's weak tables lose nothing, as they would
    /// show it when the collector has run.
    fn collect(&self, lua: &Lua) -> mlua::Result<usize> {
        let metatables: Table = lua.named_registry_value(METATABLES)?;
        // Lua has room for few handles at once, so the modes wait in a table of its own. Its keys
        // are weak, like those of `metatables`.
        let modes = lua.create_table()?;
        modes.set_metatable(metatables.metatable())?;
        metatables.for_each(|metatable: Table, _: Value| {
            let mode: Value = metatable.raw_get("__mode")?;
            if mode.is_string() {
                modes.raw_set(&metatable, mode)?;
                metatable.raw_set("__mode", false)?;
            }
            Ok(())
        })?;
        lua.gc_collect()?;
        lua.gc_stop();
        modes.for_each(|metatable: Table, mode: Value| metatable.raw_set("__mode", mode))?;

        let used = lua.used_memory();
        self.latest.store(used, Relaxed);
        self.greatest.fetch_max(used, Relaxed);
        Ok(used)
    }
}
