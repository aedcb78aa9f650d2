//! Takes every branch of a choice, and joins what they leave behind.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::Value;

use super::{Executor, Register};
use crate::symbolic::{Mark, Term};

/// A chain of branches, of which the first whose condition holds is taken.
pub(super) struct Fork {
    guard: Term,
    facts: Mark,
    /// The condition of each branch that can be taken, and the cells that it wrote.
    branches: Vec<(Term, BTreeMap<usize, Term>)>,
}

impl Fork {
    /// Whether some way has taken none of the branches so far.
    pub(super) fn is_open(&self) -> bool {
        self.branches.last().is_none_or(|(condition, _)| *condition != Term::TRUE)
    }
}

impl Executor<'_> {
    pub(super) fn fork(&self) -> Fork {
        Fork { guard: self.guard, facts: self.facts.mark(), branches: Vec::new() }
    }

    /// Runs `body` on the ways on which `condition` holds, and goes on with the others.
    pub(super) fn branch(
        &mut self,
        fork: &mut Fork,
        condition: Term,
        body: impl FnOnce(&mut Self),
    ) {
        let condition = self.facts.peel(self.terms, condition);
        if condition == Term::FALSE || !fork.is_open() {
            return;
        }
        let start = self.journal.len();
        self.supposing(condition, true, body);
        let mut written = BTreeMap::new();
        for (cell, before) in self.journal.drain(start..).rev() {
            let after = std::mem::replace(&mut self.cells[cell], before);
            written.entry(cell).or_insert(after);
        }
        fork.branches.push((condition, written));
        if fork.is_open() {
            self.suppose(condition, false);
        }
    }

    /// Gives each cell the value of whichever branch is taken.
    pub(super) fn join(&mut self, fork: Fork) {
        self.guard = fork.guard;
        self.facts.undo(fork.facts);
        let written = fork.branches.iter().flat_map(|(_, written)| written.keys());
        for cell in written.copied().collect::<BTreeSet<_>>() {
            self.steps += fork.branches.len() as u64;
            if self.is_exhausted() {
                return;
            }
            let before = self.cells[cell];
            let mut value = before;
            for (condition, written) in fork.branches.iter().rev() {
                let own = written.get(&cell).copied().unwrap_or(before);
                value = self.terms.choose(*condition, own, value);
            }
            self.write(cell, value);
        }
    }

    /// Runs `body` on the ways on which `condition` holds.
    pub(super) fn when(&mut self, condition: Term, body: impl FnOnce(&mut Self)) {
        if self.facts.truth(self.terms, condition) == Some(true) {
            return body(self);
        }
        let mut fork = self.fork();
        self.branch(&mut fork, condition, body);
        self.join(fork);
    }

    /// Runs `body` on the ways that have not been cut short by `return`, `stop` or a fault.
    pub(super) fn if_running(&mut self, body: impl FnOnce(&mut Self)) {
        let has_left = self.get(Register::HasLeft);
        let is_running = self.terms.not(has_left);
        self.when(is_running, body);
    }

    /// Runs `body` once for each value that `selector` can have. They must be few.
    pub(super) fn switch(&mut self, selector: Term, mut body: impl FnMut(&mut Self, Value)) {
        let values = self.facts.values(self.terms, selector);
        let last = values.ends().map(|(_, last)| last);
        let mut fork = self.fork();
        for value in values.iter() {
            self.steps += 1;
            if self.is_exhausted() {
                break;
            }
            let is_taken = self.terms.is(selector, value);
            if Some(value) == last && self.facts.truth(self.terms, is_taken) != Some(false) {
                // Every way that is left takes the last branch.
                self.suppose(is_taken, true);
                self.branch(&mut fork, Term::TRUE, |executor| body(executor, value));
            } else {
                self.branch(&mut fork, is_taken, |executor| body(executor, value));
            }
        }
        self.join(fork);
    }

    /// Does `work` knowing that `condition` has this truth.
    pub(super) fn supposing<T>(
        &mut self,
        condition: Term,
        truth: bool,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let guard = self.guard;
        let facts = self.facts.mark();
        self.suppose(condition, truth);
        let result = work(self);
        self.guard = guard;
        self.facts.undo(facts);
        result
    }

    pub(super) fn suppose(&mut self, condition: Term, truth: bool) {
        self.facts.assume(self.terms, condition, truth);
        let condition = if truth { condition } else { self.terms.not(condition) };
        self.guard = self.terms.and(self.guard, condition);
    }
}
