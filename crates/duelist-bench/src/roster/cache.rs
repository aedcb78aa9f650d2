//! Keeps some of a roster's entrants ready to fight, within a fixed amount of memory.
//!
//! A row that sets a parameter has a compiled brain of its own, and ten thousand of those do not fit.
//! An entrant that has been dropped is loaded again from the text of its files.

use std::{
    num::NonZeroUsize,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use duelist_core::{Schema, Seat};
use duelist_lang::Diagnostics;
use lru::LruCache;

use crate::{
    AnyBrain, Arena,
    sheet::Sheet,
    world::{AnyBody, WorldEntry},
};

const MEMORY_BYTES: usize = 128 << 20;

/// A generous measure of what a loaded entrant takes for each byte of its files.
const BYTES_PER_TEXT_BYTE: usize = 64;

/// What even the smallest takes.
const LEAST_BYTES: usize = 64 << 10;

/// Rows with one of these can share a compiled brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct BrainId(pub usize);

/// An entrant that is ready to fight.
pub(super) struct Loaded {
    pub brain: AnyBrain,
    pub world: &'static WorldEntry,
    pub body: AnyBody,
    /// That of its schema file, if it has one.
    pub schema: Option<Schema>,
}

#[derive(Debug)]
pub(super) struct Cache {
    /// By row.
    entrants: Mutex<LruCache<usize, Arc<Loaded>>>,
    brains: Mutex<LruCache<BrainId, AnyBrain>>,
}

impl Cache {
    pub(super) fn new() -> Cache {
        let room = room_for(0);
        Cache { entrants: LruCache::new(room).into(), brains: LruCache::new(room).into() }
    }

    /// Keeps few enough entrants that each could have been loaded from this much text.
    pub(super) fn allow_for(&self, text_bytes: usize) {
        let room = room_for(text_bytes).min(lock(&self.entrants).cap());
        lock(&self.entrants).resize(room);
        lock(&self.brains).resize(room);
    }

    pub(super) fn get(&self, row: usize) -> Option<Arc<Loaded>> {
        lock(&self.entrants).get(&row).cloned()
    }

    /// Makes the entrant of a row ready, and keeps it. `arena` has that entrant in its first seat.
    pub(super) fn load(
        &self,
        row: usize,
        brain_id: BrainId,
        sheet: &Sheet,
        arena: &Arena,
    ) -> Result<Arc<Loaded>, Diagnostics> {
        let world = sheet.kinds.world;
        let body = (world.read_body)(&sheet.body)?;
        let kept = lock(&self.brains).get(&brain_id).cloned();
        let brain = match kept {
            Some(brain) => brain,
            None => sheet.kinds.source.compile(arena, Seat(0), &sheet.settings)?,
        };
        lock(&self.brains).put(brain_id, brain.clone());
        let loaded = Arc::new(Loaded { brain, world, body, schema: sheet.schema.clone() });
        lock(&self.entrants).put(row, loaded.clone());
        Ok(loaded)
    }
}

/// How many entrants of this size to keep. A fight takes two.
fn room_for(text_bytes: usize) -> NonZeroUsize {
    let each = (text_bytes * BYTES_PER_TEXT_BYTE).max(LEAST_BYTES);
    NonZeroUsize::new((MEMORY_BYTES / each).max(2)).expect("it is at least 2")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
