//! The seams that the rest of Duelist is built on.
//!
//! A [`World`] declares a [`Schema`] of senses, actions and events. On each turn it hands a
//! [`Brain`] a [`View`] and gets [`Orders`] back. All chance goes through [`Dice`], and all
//! explanation through a [`Trace`]. Nothing here does I/O or knows a particular world or boss.
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

mod body;
mod brain;
mod combo;
#[cfg(feature = "decode")]
mod decode;
mod dice;
mod digest;
mod goal;
mod hex;
mod id;
mod inspect;
mod judge;
mod log;
mod memory;
mod outline;
mod parameter;
mod promises;
mod queue;
mod schema;
mod study;
mod trace;
mod unit;
mod value;
mod visible;
mod world;

pub use body::{
    ActionRules, BodyRules, Course, EffectRules, MoveArgs, MoveRules, Stamina, Timeline,
};
pub use brain::{Brain, Event, Fault, Harm, Order, Orders, Progress, View};
pub use combo::{ComboProgress, ComboStaging, Fingerprint};
#[cfg(feature = "decode")]
pub use decode::decode;
pub use dice::{Dice, SeededDice};
pub use digest::Digest;
pub use goal::{Goal, Lifetime, MAX_ARGS};
pub use id::{ActId, ActionId, EnumId, EventId, Frames, OutcomeId, Point, Seat, Site, StateId};
pub use inspect::{
    Axis, Domain, Examine, Glimpse, Inspect, Link, Routes, Scope, ScopeKind, StageError, Survey,
    Trend,
};
pub use judge::{Condition, ConditionError, Evaluation, Judge};
pub use log::{Entry, Kind};
pub use memory::{Forgotten, Memory, MemoryError, Remember, SavedGoal};
pub use outline::{
    Deed, Finding, Lint, Outline, Outlined, Part, Passage, PassageKind, Severity, Sign,
    Surroundings, Transition,
};
pub use parameter::{Parameter, ParameterValue};
pub use promises::{BodyPromise, Drift, Pace, Promises, SensePromise};
pub use queue::{Ending, GoalQueue, Pending, QueueFull};
pub use schema::{Action, Enum, EventKind, Index, Member, Param, Schema, Sense};
pub use study::{
    CodeSummary, Cooldown, DrawArm, HeardEvent, Input, InputKind, LaterCode, Study, Weight,
};
pub use trace::{Note, Place, Trace};
pub use unit::{Quantity, Unit};
pub use value::{CERTAIN, MILLI, Type, Value, ValueError};
pub use visible::{is_hidden, visible};
pub use world::{Finish, Role, Side, Stage, Verdict, World};
