//! An action with its arguments.

use serde::{Deserialize, Serialize};

use crate::{ActionId, Frames, Value};

/// The most arguments that an action can take.
pub const MAX_ARGS: usize = 6;

/// An action with its arguments filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Goal {
    /// What to do.
    pub action: ActionId,
    /// In the order of the action's parameters; the rest are 0.
    pub args: [Value; MAX_ARGS],
}

impl Goal {
    /// A goal with the leading arguments given.
    #[inline]
    pub fn new(action: ActionId, given: &[Value]) -> Goal {
        Goal { action, args: std::array::from_fn(|at| given.get(at).copied().unwrap_or(0)) }
    }
}

/// How long a goal may run, counted from the turn on which it is ordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lifetime {
    /// Until the world ends it.
    #[default]
    Unlimited,
    /// Running out of time is success.
    For(Frames),
    /// Running out of time is failure.
    Within(Frames),
}
