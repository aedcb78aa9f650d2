//! Runs a [`Program`](crate::Program): `run` is the hot loop, `stepwise` serves a detailed trace,
//! and `turn` does what comes round them.

mod condition;
pub(crate) mod fault;
mod goals;
mod memory;
mod run;
mod slow;
mod stepwise;
mod turn;

use std::hash::{Hash, Hasher};

use duelist_core::Value;

pub(crate) use condition::evaluate;
pub(crate) use turn::{SPARE_TRANSITIONS, Turn};

/// What one agent remembers: a fixed number of plain words.
///
/// [`Clone::clone_from`] copies one mind over another with a `memcpy`, for rollback.
/// [`Remember`](duelist_core::Remember) writes one out by name.
#[derive(Debug)]
pub struct Mind {
    pub(crate) words: Box<[Value]>,
    /// The words after these are scratch.
    pub(crate) kept: usize,
}

impl Mind {
    fn lasting(&self) -> &[Value] {
        &self.words[..self.kept]
    }
}

impl Clone for Mind {
    fn clone(&self) -> Mind {
        Mind { words: self.words.clone(), kept: self.kept }
    }

    fn clone_from(&mut self, source: &Mind) {
        self.words.clone_from(&source.words);
        self.kept = source.kept;
    }
}

impl PartialEq for Mind {
    fn eq(&self, other: &Mind) -> bool {
        self.lasting() == other.lasting()
    }
}

impl Eq for Mind {}

impl Hash for Mind {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.lasting().hash(hasher);
    }
}
