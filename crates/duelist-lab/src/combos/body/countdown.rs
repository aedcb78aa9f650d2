//! A time that was rolled, and is settled only as it passes.

use duelist_core::Value;

use crate::{combos::forks::Forks, probability::Fraction};

/// The frames that are left: any number from `least` to `most`, each as likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::combos) struct Countdown {
    least: Value,
    most: Value,
}

impl Countdown {
    pub(in crate::combos) fn between(least: Value, most: Value) -> Countdown {
        Countdown { least, most: most.max(least) }
    }

    /// Lets a frame pass, and says whether the time is up.
    pub(in crate::combos) fn tick(&mut self, forks: &mut Forks) -> bool {
        if self.most <= 1 {
            return true;
        }
        let all = i64::from(self.most) - i64::from(self.least) + 1;
        let due = 2 - i64::from(self.least);
        let shares = [all - due, due];
        if due > 0 && forks.choose(2, |way| Fraction::new(shares[way as usize], all)) == 1 {
            return true;
        }
        self.least = self.least.max(2) - 1;
        self.most -= 1;
        false
    }
}
