//! One turn of a brain: a view in, orders out.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{Dice, EventId, Frames, Goal, Lifetime, Place, Site, StateId, Trace, Value};

/// A shared, immutable program that decides for any number of agents.
pub trait Brain {
    /// What one agent remembers between turns.
    type Mind;

    /// The mind of an agent that has not had a turn yet.
    fn new_mind(&self) -> Self::Mind;

    /// Takes one turn, and replaces `orders` with what the world should do.
    ///
    /// After a [`Fault`] the mind is still sound and the orders so far stand, so a game can report
    /// the fault and carry on.
    fn think(
        &self,
        mind: &mut Self::Mind,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault>;

    /// The state that a mind is in, if this brain has states.
    fn state(&self, _mind: &Self::Mind) -> Option<StateId> {
        None
    }

    /// What is left of the limit that the brain has given its running goal.
    fn goal_lifetime(&self, _mind: &Self::Mind) -> Lifetime {
        Lifetime::Unlimited
    }

    /// The time that the running goal has left, if the brain has given it a limit.
    fn goal_time_left(&self, mind: &Self::Mind) -> Option<Frames> {
        match self.goal_lifetime(mind) {
            Lifetime::For(left) | Lifetime::Within(left) => Some(left),
            Lifetime::Unlimited => None,
        }
    }

    /// The names of the states, by [`StateId`].
    fn states(&self) -> &[String] {
        &[]
    }

    /// The names of the acts, by [`ActId`](crate::ActId).
    fn acts(&self) -> &[String] {
        &[]
    }

    /// The names that the brain gives its decisions, by [`OutcomeId`](crate::OutcomeId).
    fn outcomes(&self) -> &[String] {
        &[]
    }

    /// Where a site is in the source.
    fn place(&self, _site: Site) -> Option<Place> {
        None
    }
}

/// Everything that a world tells an agent on one turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The value of every sense, laid out as the [`Schema`](crate::Schema) says.
    pub senses: &'a [Value],
    /// What has happened to the agent since its last turn.
    pub events: &'a [Event],
    /// How far the agent's timers advance before it decides.
    pub elapsed: Frames,
    /// The goal that was ordered last has begun since the last turn. Its cooldown starts now.
    pub started: bool,
    /// How the goal that was ordered last is going.
    pub progress: Progress,
    /// The body is in something that it cannot break off, so transitions and plans wait.
    pub committed: bool,
}

impl<'a> View<'a> {
    /// One frame later, with nothing to report but the senses.
    #[inline]
    pub fn new(senses: &'a [Value]) -> View<'a> {
        View {
            senses,
            events: &[],
            elapsed: Frames(1),
            started: false,
            progress: Progress::Running,
            committed: false,
        }
    }

    /// The same view, with these events.
    #[inline]
    pub fn hearing(self, events: &'a [Event]) -> View<'a> {
        View { events, ..self }
    }

    /// The same view, this long after the last.
    #[inline]
    pub fn after(self, elapsed: Frames) -> View<'a> {
        View { elapsed, ..self }
    }

    /// The same view, with word of the goal.
    #[inline]
    pub fn reporting(self, started: bool, progress: Progress) -> View<'a> {
        View { started, progress, ..self }
    }

    /// The same view, of a body that is committed or is not.
    #[inline]
    pub fn committed(self, committed: bool) -> View<'a> {
        View { committed, ..self }
    }
}

/// One thing that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Event {
    /// Which event of the [`Schema`](crate::Schema).
    pub id: EventId,
    /// The value that it carries, or 0.
    pub value: Value,
}

/// The world's word on the goal that was ordered last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Progress {
    /// It is under way, or there is none.
    #[default]
    Running,
    /// It has ended well.
    Succeeded,
    /// It has ended badly, or could not be done.
    Failed,
}

/// Something for the world to do. `A` is a [`Goal`], or a game's own enum of actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order<A = Goal> {
    /// Carry out this goal in place of any other, and report on it in later views.
    Start(A),
    /// Give up the goal that was started last. No report on it is wanted.
    Cancel,
    /// Do this instant action now.
    Do(A),
}

impl<A> Order<A> {
    /// What is to be started or done.
    pub fn action(&self) -> Option<&A> {
        match self {
            Order::Start(action) | Order::Do(action) => Some(action),
            Order::Cancel => None,
        }
    }

    /// The same order, with its action in another form.
    pub fn map<B>(self, convert: impl FnOnce(A) -> B) -> Order<B> {
        match self {
            Order::Start(action) => Order::Start(convert(action)),
            Order::Cancel => Order::Cancel,
            Order::Do(action) => Order::Do(convert(action)),
        }
    }
}

/// The orders of one turn, to be carried out in sequence. They live on the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders(ArrayVec<Order, { Orders::MAX_INSTANT + 2 }>);

impl Orders {
    /// The most instant actions in one turn. There is always room for a cancel and a start too.
    pub const MAX_INSTANT: usize = 16;

    /// No orders.
    #[inline]
    pub fn new() -> Orders {
        Orders::default()
    }

    /// Adds an order.
    ///
    /// # Panics
    /// If there is no room: see [`Orders::MAX_INSTANT`].
    #[inline]
    pub fn push(&mut self, order: Order) {
        self.0.push(order);
    }

    /// Forgets the orders, ready for the next turn.
    #[inline]
    pub fn clear(&mut self) {
        // Unlike `ArrayVec::clear`, this is one store with no test before it.
        self.0 = ArrayVec::new();
    }
}

impl std::ops::Deref for Orders {
    type Target = [Order];

    #[inline]
    fn deref(&self) -> &[Order] {
        &self.0
    }
}

/// A mistake in a brain that showed only while it ran, or the failure of a world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Fault(Box<FaultDetail>);

/// Boxed, so that a turn that goes well returns one word.
#[derive(Clone, Debug, PartialEq, Eq)]
struct FaultDetail {
    message: String,
    help: String,
    place: Option<Place>,
    harm: Harm,
    note: Option<String>,
    is_of_world: bool,
}

/// What a [`Fault`] puts an end to on the test bench.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// It is reported, and the fight goes on.
    Turn,
    /// It stops a fight. In a table of odds it is one outcome.
    Fight,
    /// The brain has broken a limit, and no more is asked of it.
    Brain,
}

impl Fault {
    /// A fault with its cause, what to do about it, and where it is.
    #[cold]
    pub fn new(message: String, help: String, place: Option<Place>) -> Fault {
        let harm = Harm::Fight;
        Fault(Box::new(FaultDetail { message, help, place, harm, note: None, is_of_world: false }))
    }

    /// The failure of a world, such as a game that has crashed. The note may have several lines.
    #[cold]
    pub fn of_world(message: String, help: String, note: Option<String>) -> Fault {
        let mut fault = Fault::new(message, help, None);
        fault.0.note = note;
        fault.0.is_of_world = true;
        fault
    }

    /// Whether the world failed, and not a brain.
    pub fn is_of_world(&self) -> bool {
        self.0.is_of_world
    }

    /// What else bears on it, such as the last lines that a game printed.
    pub fn note(&self) -> Option<&str> {
        self.0.note.as_deref()
    }

    /// The same fault, ending more or less than a fight.
    pub fn ending(mut self, harm: Harm) -> Fault {
        self.0.harm = harm;
        self
    }

    /// What it puts an end to.
    pub fn harm(&self) -> Harm {
        self.0.harm
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// Where it is in the brain's source.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}
