//! The lane's events. A monster hears them on its next turn.

use duelist_core::EventId;

/// The rival's tech hit. Carries the life that was lost.
pub const DAMAGED: EventId = EventId(0);
/// The rival's tech missed.
pub const DODGED: EventId = EventId(1);
/// The monster's own tech hit.
pub const LANDED: EventId = EventId(2);
/// The monster's own tech missed.
pub const MISSED: EventId = EventId(3);
/// The rival pushed the monster away.
pub const KNOCKED_BACK: EventId = EventId(4);

pub(super) const COUNT: usize = 5;
