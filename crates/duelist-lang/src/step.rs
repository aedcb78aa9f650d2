//! What the machine runs: a brain's blocks, linked into whole turns.
//!
//! Each node holds its successors themselves, so going on is one load, with no index to check.

use std::{fmt, sync::Arc};

use duelist_core::{ActId, ActionId, GoalQueue, Order, Site, StateId, Value};

use crate::op::{
    Arith, Choice, Compare, Element, Fork, Handler, Operand, Pc, RangeTest, Slot, Subscript,
    Template,
};

pub(crate) type Link = Arc<Node>;

pub(crate) struct Node {
    pub work: Work,
    pub site: Site,
    /// Every way on from here writes the state's word before anything reads it.
    pub overwrites_state: bool,
}

/// Most of what a brain does is to hold a sense against constants, so that has a loop of its own.
///
/// The explicit tags make dispatch one load; a niche would have to be decoded first.
#[repr(u8)]
pub(crate) enum Work {
    IfSense(u32, RangeTest, Fork<Link>),
    Step(Step),
}

impl<S: Into<Step>> From<S> for Work {
    fn from(step: S) -> Work {
        Work::Step(step.into())
    }
}

impl Work {
    /// As [`Node::overwrites_state`]. Only steps that cannot fail are looked through.
    pub(crate) fn overwrites_state(&self) -> bool {
        let both = |fork: &Fork<Link>| fork.yes.overwrites_state && fork.no.overwrites_state;
        match self {
            Work::Step(Step::LastDo(..) | Step::LastGoal(..)) => true,
            Work::IfSense(.., fork) | Work::Step(Step::FixedChance(_, fork)) => both(fork),
            Work::Step(Step::IfSlot(slot, _, fork)) => *slot != Slot::STATE && both(fork),
            Work::Step(Step::FixedSet(slot, _, next) | Step::Bump(slot, _, next)) => {
                *slot != Slot::STATE && next.overwrites_state
            }
            Work::Step(_) => false,
        }
    }
}

/// A step that is short and common, which the hot loop takes itself.
#[repr(u8)]
pub(crate) enum Step {
    IfSlot(Slot, RangeTest, Fork<Link>),
    If(Compare, Operand, Operand, Fork<Link>),
    IfDoing(ActionId, Fork<Link>),
    Set(Slot, Operand, Link),
    Arith(Slot, Arith, Operand, Operand, Link),
    Load(Slot, Box<Element>, Link),
    /// Tests that a word has any value but this one.
    Unless(Slot, Value, Fork<Link>),
    /// Goes on in the row of whichever state the agent is in.
    Resume(Phase),
    Slow(Box<Slow>),
    End(Exit),

    // The rest are short cuts for common cases.
    IfLess(Slot, Slot, Fork<Link>),
    FixedChance(Value, Fork<Link>),
    FixedChances(Rolls),
    /// A pick, and the `Set` of each of its weights.
    FixedPick(Box<[Value]>, Site, Box<Choice<Link>>),
    FixedSet(Slot, Value, Link),
    /// Adds a constant to a word.
    Bump(Slot, Value, Link),
    /// A load with one index, from each [`Space`](crate::op::Space).
    LookupSlot(Lookup),
    LookupSense(Lookup),
    LookupConstant(Lookup),
    /// An instant action that is the first order of its turn.
    FirstDo(Order, Link),
    /// A change to another state, with no goal to drop and no `exit` or `enter` to run.
    Switch(StateId, Link),
    /// The one order of a turn, an instant action, and the state that the turn ends in.
    LastDo(Order, StateId),
    /// The same for a goal, which is alone in the queue.
    LastGoal(Order, StateId, Started),
    /// The end of the turn of an agent with no goals.
    Rest,
}

/// A step that is long or rare, which is taken outside the hot loop.
pub(crate) enum Slow {
    IfSector {
        angle: Operand,
        centre: Value,
        width: Operand,
        fork: Fork<Link>,
    },
    Chance(Operand, Fork<Link>),
    Pick(Choice<Link>),
    Best(Choice<Link>),
    Store(Box<Element>, Operand, Link),
    Roll(Slot, Operand, Operand, Site, Link),
    Watch {
        slot: Slot,
        mask: Value,
        on: bool,
        next: Link,
    },
    Queue(Box<Template>, Link),
    Do(Box<Template>, Link),
    Replan(Link),
    Become(StateId, Link),
    Act(ActId, Link),
    Mistake(Link),
    /// Runs a whole block stepwise, and goes on by the flag that it ends with.
    Block(Pc, Fork<Link>),
}

impl From<Slow> for Step {
    fn from(slow: Slow) -> Step {
        Step::Slow(Box::new(slow))
    }
}

pub(crate) struct Lookup {
    pub to: Slot,
    pub base: u32,
    pub subscript: Subscript,
    pub next: Link,
}

/// Chances that are rolled in turn until one passes.
pub(crate) struct Rolls {
    pub each: Box<[Roll]>,
    pub none: Link,
}

#[derive(Clone)]
pub(crate) struct Roll {
    pub site: Site,
    pub odds: Value,
    pub yes: Link,
}

/// The words of a queue whose one goal has been ordered: those that every queue has, and the rest.
pub(crate) struct Started {
    pub head: [Value; GoalQueue::MIN_WORDS],
    pub tail: Box<[Value]>,
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Exit {
    Done,
    /// The turn is over, and no goal waits to be ordered.
    Settled,
    /// A handler's guard failed.
    Unmatched,
    /// A state's own rule led to another state, whose rules come next.
    Moved,
}

/// The parts of a turn, in their order. A body that is committed has only the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Rules,
    OwnRules,
    Frame,
    OwnFrame,
    Plan,
    CommittedFrame,
    CommittedOwnFrame,
}

impl Phase {
    pub(crate) const ALL: [Phase; 7] = [
        Phase::Rules,
        Phase::OwnRules,
        Phase::Frame,
        Phase::OwnFrame,
        Phase::Plan,
        Phase::CommittedFrame,
        Phase::CommittedOwnFrame,
    ];
}

/// The blocks that run on their own, outside the phases.
#[derive(Default)]
pub(crate) struct Hooks {
    pub handlers: Vec<Handler<Link>>,
    pub enter: Option<Link>,
    pub exit: Option<Link>,
}

/// What an agent in one state runs.
pub(crate) struct Row {
    /// The rest of the turn, from each of [`Phase::ALL`].
    pub phases: [Link; Phase::ALL.len()],
    pub hooks: Hooks,
}

impl Row {
    #[inline]
    pub(crate) fn from(&self, phase: Phase) -> &Node {
        &self.phases[phase as usize]
    }
}

/// A whole linked brain.
#[derive(Clone)]
pub(crate) struct LinkedCode {
    /// By state.
    pub rows: Arc<[Row]>,
    /// For an agent in none of those, with the hooks of the whole brain.
    pub always: Arc<Row>,
    /// By state, the whole turn of an agent that is free, has no goals and has given no order.
    pub idle: Box<[Link]>,
    pub nodes: Arc<Nodes>,
}

impl LinkedCode {
    #[inline]
    pub(crate) fn row(&self, state: StateId) -> &Row {
        self.rows.get(state.index()).unwrap_or(&self.always)
    }

    #[inline]
    pub(crate) fn idle(&self, state: StateId) -> &Node {
        let Some(node) = self.idle.get(state.index()) else {
            std::hint::cold_path();
            return self.always.from(Phase::Rules);
        };
        node
    }

    pub(crate) fn own_hooks(&self, state: StateId) -> Option<&Hooks> {
        self.rows.get(state.index()).map(|row| &row.hooks)
    }
}

impl fmt::Debug for LinkedCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a web of {} nodes", self.nodes.0.len())
    }
}

/// Every node, each after its successors. They are dropped from the last, so that no drop recurses.
#[derive(Default)]
pub(crate) struct Nodes(pub Vec<Link>);

impl Drop for Nodes {
    fn drop(&mut self) {
        while self.0.pop().is_some() {}
    }
}
