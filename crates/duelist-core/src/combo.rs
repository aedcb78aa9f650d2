//! What a brain that is no program tells the test bench while one of its combos is followed.

use std::collections::BTreeSet;

/// How a staged mind is to play on after its first turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComboStaging {
    /// How many more decisions it may make after its first turn.
    pub later_decisions: u32,
    /// No attack fails for where its target stands, whether or not a blow of it lands.
    pub is_on_target: bool,
    /// The combo's last goal, if it plays no move and its length is rolled, may be given the longest
    /// length with no question to the dice.
    pub may_stretch_waits: bool,
    /// Its [`Fingerprint`] may leave out each variable and timer whose key is not among these. With
    /// `None` it leaves out nothing.
    pub keys: Option<BTreeSet<String>>,
}

/// How far a combo has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ComboProgress {
    /// The brain would now decide afresh.
    pub is_over: bool,
    /// A goal that was stretched could have ended by now.
    pub has_stretched_wait: bool,
    /// About how many instructions its interpreter has run so far.
    pub instructions: u64,
}

/// What tells one mind from another in the middle of a combo.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint {
    /// Two minds with equal parts do the same from now on, for as long as they read no key that was
    /// left out. `None` if the mind holds something that cannot be compared.
    pub parts: Option<Vec<Vec<u8>>>,
    /// The keys that it has read since its first turn.
    pub keys_read: Vec<String>,
}
