//! What one run of a brain told of its inputs.

use duelist_core::{Input, Note, Value};
use duelist_lang::symbolic::ValueSet;

/// The notes of a study, and the bounds of a brain that takes none.
#[derive(Default)]
pub(in crate::odds) struct Report {
    pub(super) tests: Vec<Test>,
    /// By the offset of a sense.
    pub(super) bounds: Vec<(u32, ValueSet)>,
    pub(super) unfollowed: Vec<String>,
    /// Each order with its arguments, and each change to memory.
    pub details: Vec<String>,
    pub(super) steps: u64,
}

/// The values of an input that give a test the answer that it had.
#[derive(Clone, PartialEq)]
pub(super) struct Test {
    pub input: Input,
    /// What the brain read, if the input's key can be given that.
    pub value: Option<Value>,
    pub alike: ValueSet,
    /// The turn is likely to be another at every other value.
    pub is_exact: bool,
}

impl Report {
    pub(in crate::odds) fn note(&mut self, note: Note<'_>) {
        match note {
            Note::Alike { input, value, alike, is_exact } => {
                let alike = ValueSet::of_runs(alike.iter().copied());
                self.tests.push(Test { input: input.clone(), value, alike, is_exact });
            }
            Note::Bounded { offset, low, high, loosely: false } => {
                self.bounds.push((offset, ValueSet::between(low, high)));
            }
            Note::Unfollowed { text } if self.unfollowed.iter().all(|known| known != text) => {
                self.unfollowed.push(text.into());
            }
            Note::Detail { text } => self.details.push(text.into()),
            Note::Worked { steps } => self.steps += steps,
            _ => {}
        }
    }
}
