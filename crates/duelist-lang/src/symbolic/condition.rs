//! A condition from outside a brain, as a term.

use duelist_core::ConditionError;

use super::{Executor, OpenMind, Term, Terms};
use crate::{
    Program,
    ir::{Role, Variable},
};

/// A line that [`Judge::condition`](duelist_core::Judge::condition) would take, for open minds.
#[derive(Debug)]
pub struct OpenCondition {
    probe: Program,
    /// For each word of the probe's mind, the same word of the brain's.
    words: Vec<usize>,
}

impl Program {
    /// Reads a condition about this brain's minds.
    pub fn open_condition(&self, text: &str) -> Result<OpenCondition, ConditionError> {
        let probe = self.read_condition(text)?;
        let offsets = self.word_offsets();
        let words = probe.variables.iter().flat_map(|variable| {
            let own = self.variables.iter().position(|own| are_same(own, variable));
            let own = own.expect("a probe has the variables of its brain");
            offsets[own]..offsets[own + 1]
        });
        Ok(OpenCondition { words: words.collect(), probe })
    }
}

impl OpenCondition {
    /// Whether it holds of a mind and its senses. `None` if it is too large to follow.
    pub fn term(&self, terms: &mut Terms, senses: &[Term], mind: &OpenMind) -> Option<Term> {
        let words = self.words.iter().map(|&word| mind.words[word]).collect();
        let mind = OpenMind { words, ..*mind };
        let mut executor = Executor::new(&self.probe, terms, senses, &mind);
        let holds = executor.first_guard();
        executor.finish().is_complete.then_some(holds)
    }
}

/// Declared variables are known by their names, and hidden ones by their roles.
fn are_same(first: &Variable, second: &Variable) -> bool {
    let is_declared = matches!(first.role, Role::Plain | Role::Countdown | Role::Stopwatch);
    first.role == second.role && (!is_declared || first.name == second.name)
}
