//! The work that Lua does to find a new string among those that it has.
//!
//! Lua keeps each string once, in a hash table, and hashes only some bytes of a long one. Strings
//! such as `padding .. n` then share a hash, and each new one is compared with all the others.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hasher},
};

/// Only this many strings of a fight are remembered, which bounds the host's memory.
const MAX_STRINGS: usize = 1 << 20;

/// The long strings that a fight has made. Those that Lua has collected since still count, so that
/// the count does not depend on the collector.
#[derive(Default)]
pub(super) struct Collisions {
    /// A hash of all the bytes of each.
    known: HashSet<u64>,
    /// How many have each of Lua's hashes.
    counts: HashMap<u32, usize>,
}

/// The hash that Lua 5.1 gives a string, which is of 31 bytes at most.
fn lua_hash(text: &[u8]) -> u32 {
    let step = text.len() / 32 + 1;
    let sampled = text[step - 1..].iter().rev().step_by(step);
    sampled.fold(text.len() as u32, |hash, &byte| {
        hash ^ (hash << 5).wrapping_add(hash >> 2).wrapping_add(byte.into())
    })
}

impl Collisions {
    /// Takes note of a string, and says how many others Lua may have compared it with.
    pub(super) fn add(&mut self, text: &[u8]) -> usize {
        if text.len() < 32 {
            return 0;
        }
        let mut whole = DefaultHasher::new();
        whole.write(text);
        let hash = lua_hash(text);
        let others = self.counts.get(&hash).copied().unwrap_or(0);
        if self.known.len() < MAX_STRINGS && self.known.insert(whole.finish()) {
            self.counts.insert(hash, others + 1);
        }
        others
    }
}
