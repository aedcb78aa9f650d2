//! Where each of the lane's senses is in [`View::senses`](duelist_core::View::senses).

use super::{Range, SLOTS};

/// The space between the two monsters.
pub const GAP: usize = 0;
/// From the monster's back to its wall.
pub const OWN_EDGE: usize = 1;
/// From the rival's back to its wall.
pub const RIVAL_EDGE: usize = 2;
/// The [`Range`] of the gap; [`Range::Long`] when out of range.
pub const RANGE: usize = 3;
/// Whether the gap is in any range.
pub const IN_RANGE: usize = 4;
/// From 0 to 99.
pub const GUTS: usize = 5;
/// Whether the monster is confused.
pub const CONFUSED: usize = 6;
/// The share of its starting life that it has left.
pub const HP: usize = 7;
/// Whether it has exactly its starting life.
pub const UNHURT: usize = 8;
/// The length of a step forward.
pub const WALK_SPEED: usize = 9;
/// The length of a step back.
pub const BACK_SPEED: usize = 10;
/// The frames that have passed, animations included.
pub const CLOCK: usize = 11;
/// The rival's [`GUTS`].
pub const RIVAL_GUTS: usize = 12;
/// The rival's [`HP`].
pub const RIVAL_HP: usize = 13;
/// The rival's [`CONFUSED`].
pub const RIVAL_CONFUSED: usize = 14;
/// The first word of [`techs`].
pub const TECHS: usize = 15;
/// The first word of [`cost`].
pub const COST: usize = TECHS + Range::ALL.len();
/// The first word of [`heals`].
pub const HEALS: usize = COST + Range::ALL.len() * SLOTS;
/// How many words there are in all.
pub const WORDS: usize = HEALS + Range::ALL.len() * SLOTS;

/// How many techs the monster knows at a range.
#[inline]
pub const fn techs(range: Range) -> usize {
    TECHS + range.index()
}

/// The guts that a tech costs; the largest value if the slot is empty.
#[inline]
pub const fn cost(range: Range, slot: usize) -> usize {
    COST + range.index() * SLOTS + slot
}

/// Whether a tech steals or recovers life.
#[inline]
pub const fn heals(range: Range, slot: usize) -> usize {
    HEALS + range.index() * SLOTS + slot
}
