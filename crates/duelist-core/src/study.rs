//! What a brain can tell of a decision, so that few runs of it cover every situation.
//!
//! A brain that takes a [`Study`] says which values of each [`Input`] would have given the same
//! turn. The bench then runs it once for each part of the table, and not once for each value.

use crate::{ActId, Value};

/// What a staged mind is to tell of its turn, beside its acts and orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Study {
    /// Give a [`Note::Detail`](crate::Note::Detail) for each order and each change to memory.
    pub tells_details: bool,
    /// Give a [`Note::Alike`](crate::Note::Alike) for each test of an input, and put the draw of the
    /// act to [`Dice::draw`](crate::Dice::draw). What was staged before this was first asked is
    /// fixed, and is no input.
    pub tells_inputs: bool,
    /// Two brains are being compared, so whatever could hide a difference is told too.
    pub is_comparison: bool,
    /// After the draw, have the dice choose among all the answers that a test can have in any
    /// situation. The paths then show what the act can do, and no longer how likely that is.
    pub tries_every_situation: bool,
}

/// Something that a decision reads, and that a table can range over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The sense at this offset.
    Sense(u32),
    /// What [`Inspect::stage`](crate::Inspect::stage) sets with this key.
    Own(String, InputKind),
}

/// The values of an [`Input::Own`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputKind {
    /// 0 or 1.
    Switch,
    /// A whole number.
    Whole,
    /// A number, in thousandths.
    Number,
    /// The time that is left, in milliseconds.
    Timer,
    /// The time since a move was used, in milliseconds. [`InputKind::ENDLESS`] is `never`.
    Clock,
    /// Free ground, in millimetres. [`InputKind::ENDLESS`] is `unlimited`.
    Room,
}

impl InputKind {
    /// The greatest value of a clock or of free ground, which stands for no limit.
    pub const ENDLESS: Value = 9_999_000;

    /// The least and the greatest value.
    pub fn range(self) -> (Value, Value) {
        match self {
            InputKind::Switch => (0, 1),
            InputKind::Whole | InputKind::Number => (-Value::MAX, Value::MAX),
            InputKind::Timer => (0, Value::MAX),
            InputKind::Clock | InputKind::Room => (0, InputKind::ENDLESS),
        }
    }
}

/// One arm of the draw of an act.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawArm {
    /// `None` if it begins no act.
    pub act: Option<ActId>,
    /// Its probability is this over the sum of the arms' weights.
    pub weight: Weight,
    /// A hash of the code that follows the draw, and of all that this can read of what came before.
    /// Arms that share one do the same in the same situation. `None` if that is not known.
    pub context: Option<u64>,
    /// A hash of all that the turn has changed so far.
    pub changes: u64,
}

/// The weight of a [`DrawArm`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// The same in every situation that is alike.
    Fixed(Value),
    /// It follows an input that is no clock. A draw that has such a weight never sums to 0.
    Varying {
        /// The calculation, in words.
        formula: String,
        /// What that comes to in the staged situation.
        value: Value,
    },
    /// It depends on whether a move is cooling.
    Cooled {
        /// What says whether it is.
        cooldown: Cooldown,
        /// The weight while it is.
        cooling: Box<Weight>,
        /// The weight after that.
        ready: Box<Weight>,
    },
    /// 1 if every other arm has 0, and otherwise 0.
    Rest,
}

/// A move is cooling while its clock is at most the length of this. That is rolled evenly from
/// `shortest` to `longest`, apart from every other roll.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cooldown {
    /// The key of an input of the kind [`InputKind::Clock`].
    pub clock: String,
    /// In milliseconds.
    pub longest: Value,
    /// The same as `longest`, for a length that is not rolled.
    pub shortest: Value,
    /// The milliseconds between two lengths that can be rolled.
    pub step: Value,
}

/// Hashes of a brain's code, by which two versions are seen to share a part of it. Each covers a
/// part and all that it uses, and no comments or layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodeSummary {
    /// What a decision runs.
    pub plan: u64,
    /// What an event runs.
    pub handlers: u64,
    /// What can bear on a fight without running in either of those.
    pub later: Vec<LaterCode>,
    /// The events that it can hear.
    pub events: Vec<HeardEvent>,
}

/// A part of a brain that a staged turn does not cover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaterCode {
    /// What to call it. It also finds the same part of another version.
    pub name: String,
    /// Where it begins, if it is in the file.
    pub line: Option<u32>,
    /// Its hash.
    pub digest: u64,
}

/// An event that a brain can hear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeardEvent {
    /// As `odds --on` takes it.
    pub name: String,
    /// The brain asks about it. It does the same with all the events that it does not ask about.
    pub is_asked_about: bool,
    /// The key of the condition that comes or goes with it, such as an effect.
    pub condition: Option<String>,
}
