//! What the machine runs: a brain's blocks, linked into whole turns.
//!
//! Each node holds its successors themselves, so going on is one load, with no index to check.

use std::{fmt, sync::Arc};

use duelist_core::{ActId, ActionId, Order, Point, Site, StateId, Value};

use crate::op::{
    Arith, Choice, Compare, Element, Fork, Handler, Interval, Mark, Operand, Slot, Space,
    Subscript, Template,
};

pub(crate) type Link = Arc<Node>;

pub(crate) struct Node {
    pub step: Step,
    pub site: Site,
    /// The operation that it was made from.
    pub point: Point,
}

/// The explicit tag makes dispatch one load; a niche would have to be decoded first.
#[repr(u8)]
pub(crate) enum Step {
    IfSense(u32, Interval, Fork<Link>),
    IfSlot(Slot, Interval, Fork<Link>),
    If(Compare, Operand, Operand, Fork<Link>),
    IfSector {
        angle: Operand,
        centre: Value,
        width: Operand,
        fork: Fork<Link>,
    },
    IfDoing(ActionId, Fork<Link>),
    Chance(Operand, Fork<Link>),
    Pick(Box<Choice<Link>>),
    Best(Box<Choice<Link>>),
    Set(Slot, Operand, Link),
    Arith(Slot, Arith, Operand, Operand, Link),
    Load(Slot, Box<Element>, Link),
    Store(Box<Element>, Operand, Link),
    Roll(Slot, Operand, Operand, Link),
    Watch {
        member: Option<Value>,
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
    Mark(Mark, Link),
    /// Goes on in the row of whichever state the agent is in.
    Resume(Phase),
    /// Tests that a word has any value but this one, and tells no trace.
    Unless(Slot, Value, Fork<Link>),
    End(Exit),

    // The rest are short cuts for common cases of the above, and tell a trace nothing.
    IfLess(Slot, Slot, Fork<Link>),
    FixedChance(Value, Fork<Link>),
    /// A pick, and the `Set` of each of its weights.
    FixedPick(Box<[Value]>, Site, Box<Choice<Link>>),
    FixedSet(Slot, Value, Link),
    /// Adds a constant to a word.
    Bump(Slot, Value, Link),
    /// A load with one index.
    Lookup {
        to: Slot,
        space: Space,
        base: u32,
        subscript: Subscript,
        next: Link,
    },
    FixedDo(Order, Link),
    /// A change to a state that the agent is not in, with no `exit` or `enter` to run.
    Switch(StateId, Link),
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done,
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
pub(crate) struct Web {
    /// By state.
    pub rows: Vec<Row>,
    /// For an agent in none of those, with the hooks of the whole brain.
    pub always: Row,
    pub nodes: Nodes,
}

impl Web {
    #[inline]
    pub(crate) fn row(&self, state: StateId) -> &Row {
        self.rows.get(state.index()).unwrap_or(&self.always)
    }

    pub(crate) fn own_hooks(&self, state: StateId) -> Option<&Hooks> {
        self.rows.get(state.index()).map(|row| &row.hooks)
    }
}

impl fmt::Debug for Web {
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
