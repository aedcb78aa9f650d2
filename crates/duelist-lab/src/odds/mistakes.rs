//! The harmless mistakes that a brain made while its odds were being found.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use duelist_core::{Fault, Site};
use serde::Serialize;

/// The most that one answer lists.
const MAX_MISTAKES: usize = 100;

/// Something that a decision can do and carry on after, such as dividing by zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The brain's file.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<u32>,
    /// What went wrong.
    pub message: String,
}

/// The mistakes so far, by site. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Mistakes(Rc<RefCell<BTreeMap<Site, Mistake>>>);

impl Mistakes {
    pub(super) fn add(&self, site: Site, describe: impl FnOnce() -> Fault) {
        if self.has_room_for(site) {
            let fault = describe();
            let file = fault.place().map(|place| place.file.clone());
            let line = fault.place().map(|place| place.line);
            self.0.borrow_mut().insert(site, Mistake { file, line, message: fault.to_string() });
        }
    }

    /// Whether a mistake at this site would be a new one, and would be listed.
    pub(super) fn has_room_for(&self, site: Site) -> bool {
        let known = self.0.borrow();
        known.len() < MAX_MISTAKES && !known.contains_key(&site)
    }

    /// Empties the list, and gives it in the order of the lines.
    pub(super) fn take(&self) -> Vec<Mistake> {
        let mut mistakes = Vec::from_iter(self.0.take().into_values());
        mistakes.sort();
        mistakes
    }
}
