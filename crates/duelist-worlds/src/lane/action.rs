//! The lane's actions. All are instant, and one whose conditions are not met is ignored.

use duelist_core::ActionId;

/// One step toward the rival.
pub const STEP_FORWARD: ActionId = ActionId(0);
/// One step toward the monster's own wall.
pub const STEP_BACK: ActionId = ActionId(1);
/// Pays for a dash, if [`can_dash`](super::can_dash).
pub const START_DASH: ActionId = ActionId(2);
/// One step forward: at triple speed during a dash, and otherwise an ordinary one.
pub const RUSH: ActionId = ActionId(3);
/// Pushes the rival away, if [`can_knock_back`](super::can_knock_back).
pub const KNOCKBACK: ActionId = ActionId(4);
/// Launches a tech of the present range. Its one argument is the slot.
pub const USE_TECH: ActionId = ActionId(5);
