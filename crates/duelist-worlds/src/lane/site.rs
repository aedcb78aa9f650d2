//! The questions that the lane puts to the world's dice.

use duelist_core::Site;

/// A chance, once a free frame: success gives the left monster the first turn.
pub const FIRST_TURN: Site = Site(0);
/// A chance that a disloyal monster becomes confused.
pub const CONFUSION: Site = Site(1);
/// A pick among the distances of a knockback, shortest first.
pub const PUSH: Site = Site(2);
/// A chance that a tech hits.
pub const HIT: Site = Site(3);
/// A chance that a hit is critical.
pub const CRITICAL: Site = Site(4);
/// A range that is added to the guts that a hit removes.
pub const WITHER: Site = Site(5);
/// A range that is added to the damage of a hit.
pub const DAMAGE: Site = Site(6);
