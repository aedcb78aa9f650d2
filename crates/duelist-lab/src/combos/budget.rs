//! The work that is left, counted in steps and never by a clock.

pub(super) struct Budget(u64);

impl Budget {
    pub(super) fn new(steps: u64) -> Budget {
        Budget(steps)
    }

    pub(super) fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps);
    }

    pub(super) fn left(&self) -> u64 {
        self.0
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
