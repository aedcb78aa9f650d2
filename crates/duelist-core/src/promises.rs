//! What a proof may take for granted about a world.

use crate::{ActionId, Frames, Value};

/// What is true of one fighter in every fight of a world, against any rival. A proof rests on this,
/// so it must hold without exception.
///
/// The default promises next to nothing. Any goal may start late, fail or take any time, the fighter
/// may be committed on any turn, any event may come, and the fight may end at any moment. A proof then
/// assumes only that a move is logged when the action of that name starts, and that the brain's
/// timers run no faster than the fight's clock.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Promises {
    /// The rules of the world that every proof rests on, as sentences for its reader.
    pub summary: Vec<String>,
    /// How the brain's timers keep up with the fight's clock.
    pub pace: Pace,
    /// Each order is logged as a move on the turn that gives it, whether or not it then starts.
    pub logs_orders: bool,
    /// The moves that an instant action may be logged as, beside the one that has its name.
    pub logged_as: Vec<(ActionId, u32)>,
    /// No event comes twice on one turn.
    pub has_single_events: bool,
    /// If there is one, the body always keeps to its [`BodyRules`](crate::BodyRules), and is committed
    /// only as they say.
    pub body: Option<BodyPromise>,
    /// By offset. A sense that is left out keeps to its [`Domain`](crate::Domain).
    pub senses: Vec<SensePromise>,
    /// No fight has fewer frames.
    pub shortest_fight: Option<Frames>,
    /// No fight has more.
    pub longest_fight: Option<Frames>,
}

/// How a fighter's turns fall on the frames of a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Any time may pass between two turns.
    #[default]
    Unknown,
    /// Its timers advance by one frame on each turn, and more frames than that may pass.
    Skipping,
    /// It has a turn on every frame.
    EveryFrame,
}

/// What can get in the way of a body that keeps to its [`BodyRules`](crate::BodyRules).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BodyPromise {
    /// A stagger may come on any frame, and last any time. It commits the body, ends its move, and
    /// fails a goal that is under way.
    pub can_stagger: bool,
    /// The goals that go on after a stagger.
    pub outlast_staggers: Vec<ActionId>,
    /// The moves that may fail to begin, though the body can pay for them.
    pub need_room: Vec<ActionId>,
    /// The position of the argument that, if it is above 0, lets a move wait before it begins.
    pub aim: Option<usize>,
}

/// What one sense can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensePromise {
    /// Its least and its greatest value, in place of those of its [`Domain`](crate::Domain).
    pub range: Option<(Value, Value)>,
    /// How it moves from one turn to the next.
    pub drift: Drift,
}

impl SensePromise {
    /// A sense that stays in a range, and moves in this way.
    pub fn new(range: Option<(Value, Value)>, drift: Drift) -> SensePromise {
        SensePromise { range, drift }
    }
}

/// How a sense moves, apart from what an action [sets](crate::ActionRules::sets) it to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drift {
    /// In any way.
    #[default]
    Any,
    /// It keeps its value.
    Still,
    /// It never rises.
    Falling,
    /// It never falls.
    Rising,
}
