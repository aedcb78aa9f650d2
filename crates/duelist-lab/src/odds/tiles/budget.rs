//! The limit on the work of one search. It is counted in steps, so no clock bears on an answer.

use std::cell::Cell;

/// The steps of an interpreter that one table may take.
const STEPS_OF_A_TABLE: u64 = 130_000_000;

/// What a run counts as, beside the steps that its brain tells of.
const STEPS_OF_A_RUN: u64 = 3_000;

pub(super) struct Budget {
    left: Cell<u64>,
}

impl Budget {
    pub(super) fn of_a_table() -> Budget {
        Budget { left: Cell::new(STEPS_OF_A_TABLE) }
    }

    /// Enough to run two brains as often as a table runs one.
    pub(super) fn of_two_tables() -> Budget {
        Budget { left: Cell::new(2 * STEPS_OF_A_TABLE) }
    }

    /// Counts one run, in which the brain took `steps`.
    pub(super) fn spend(&self, steps: u64) {
        self.left.set(self.left.get().saturating_sub(STEPS_OF_A_RUN + steps));
    }

    /// Leaves enough for one more table.
    pub(super) fn renew(&self) {
        self.left.set(STEPS_OF_A_TABLE);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left.get() == 0
    }
}
