//! An agent's mind, written out by name.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{Brain, Frames, Lifetime};

/// A brain whose minds can be saved and brought back.
pub trait Remember: Brain {
    /// Writes a mind out.
    fn save(&self, mind: &Self::Mind) -> Memory;

    /// Whether [`Remember::save`] works. A brain that is of one kind or another may not know
    /// until it is loaded.
    fn can_save(&self) -> bool {
        true
    }

    /// Brings a mind back, perhaps into an edited brain.
    ///
    /// What is new in this brain starts at its first value. What this brain has no place for is
    /// listed in the result.
    fn restore(&self, memory: &Memory) -> Result<(Self::Mind, Vec<Forgotten>), MemoryError>;
}

/// A snapshot of one mind. It refers to everything by name, so it survives an edited brain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memory {
    /// The format version: [`Memory::VERSION`] when this release wrote it.
    pub version: u32,
    /// The agent has had its first turn.
    pub begun: bool,
    /// The state that it is in.
    pub state: Option<String>,
    /// Variables and timers, written as in a brain: `"reach": "2.5m"`, `"slot[mid]": "1"`.
    pub variables: BTreeMap<String, String>,
    /// The time since each action with a cooldown last started. Unused ones are left out.
    ///
    /// It also has the time since each arm with a clock of its own was chosen, under a name that
    /// starts with `arm `. For an arm that never was, that is the largest time.
    pub since: BTreeMap<String, Frames>,
    /// What it is watching.
    pub watching: Vec<String>,
    /// The goal queue, head first.
    pub goals: Vec<SavedGoal>,
    /// The world has been told to carry out the first goal.
    pub running: bool,
}

impl Memory {
    /// The newest format version that this release reads, and the one that it writes.
    pub const VERSION: u32 = 1;

    /// An empty memory of the current version.
    pub fn new() -> Memory {
        Memory { version: Memory::VERSION, ..Memory::default() }
    }
}

/// A queued goal in a [`Memory`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGoal {
    /// The action's name.
    pub action: String,
    /// Its arguments, by name.
    pub args: BTreeMap<String, String>,
    /// The time that it has left.
    pub life: Lifetime,
    /// The goals behind it go on even if it fails.
    pub optional: bool,
}

/// A part of a [`Memory`] that the brain had no place for, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forgotten {
    /// The state is gone, so the agent is put in the first one. No `enter` block runs.
    State(String),
    /// The variable is gone, or its value no longer fits its type.
    Variable(String),
    /// Nothing in the brain times this action or arm any more.
    Cooldown(String),
    /// Nothing in the brain watches this any more.
    Watch(String),
    /// The goal cannot be queued any more. The goals behind it are forgotten too.
    Goal(String),
    /// The agent had yet to hear of this event, which the world no longer has.
    Event(String),
}

impl fmt::Display for Forgotten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, name) = match self {
            Forgotten::State(name) => ("state", name),
            Forgotten::Variable(name) => ("variable", name),
            Forgotten::Cooldown(name) => ("cooldown of", name),
            Forgotten::Watch(name) => ("observer on", name),
            Forgotten::Goal(name) => ("goal", name),
            Forgotten::Event(name) => ("event", name),
        };
        write!(f, "the {what} `{name}`")
    }
}

/// Why a [`Memory`] cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MemoryError {
    /// A later release wrote it.
    #[error("the snapshot has format version {0}, and this release reads up to {max}", max = Memory::VERSION)]
    TooNew(u32),
    /// The brain's minds are not plain data.
    #[error("this kind of brain has no snapshots; play its fight again from the seed")]
    Unsupported,
}
