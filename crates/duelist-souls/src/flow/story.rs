//! The order in which weights are written, on every way at once.
//!
//! The store forgets which weights go together when it merges two ways. The story remembers, as a
//! graph that is only unfolded if a draw is reached.

use std::collections::BTreeSet;

use super::{menu::Blame, store::Cell, tables::TableId, value::Value};
use crate::syntax::Span;

/// A node of the story. One is greater than all that lead to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    /// A goal was queued, or a new plan asked for.
    Queued,
    /// The script wrote to `table[slot]`, or with `None` to a slot that is not known.
    Wrote { table: TableId, slot: Option<u16>, weight: Weight, cooldown: Option<usize>, at: Span },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Weight {
    Fixed(f64),
    /// Whatever this slot of the same table has.
    Of(u16),
    Open,
}

/// Which way an `if` went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Branching {
    pub blame: Blame,
    /// Its author may know that it never goes this way, or mean no act to follow.
    pub is_doubtful: bool,
}

/// The readings that were narrowed, in the order of their cells.
pub(super) type Facts<'a> = Vec<(Cell, Value<'a>)>;

/// One of the ways into a merge.
pub(super) struct Edge<'a> {
    pub from: Moment,
    pub facts: Facts<'a>,
    pub turn: Option<Branching>,
}

enum Node<'a> {
    After(Moment, Event),
    Merge(Vec<Edge<'a>>),
}

#[derive(Default)]
pub(super) struct Story<'a>(Vec<Node<'a>>);

impl<'a> Story<'a> {
    pub(super) fn latest(&self) -> Moment {
        Moment(self.0.len() as u32)
    }

    pub(super) fn after(&mut self, moment: Moment, event: Event) -> Moment {
        self.0.push(Node::After(moment, event));
        self.latest()
    }

    pub(super) fn join(&mut self, edges: Vec<Edge<'a>>) -> Moment {
        self.0.push(Node::Merge(edges));
        self.latest()
    }

    /// `None` for a moment that is not after `start`.
    fn node(&self, moment: Moment, start: Moment) -> Option<&Node<'a>> {
        (moment > start).then(|| &self.0[moment.0 as usize - 1])
    }

    /// The events that lead straight to `moment`, and the merge before them if it is after `start`.
    pub(super) fn run_up(&self, mut moment: Moment, start: Moment) -> (Option<Moment>, Vec<Event>) {
        let mut events = vec![];
        while let Some(&Node::After(before, event)) = self.node(moment, start) {
            events.push(event);
            moment = before;
        }
        events.reverse();
        ((moment > start).then_some(moment), events)
    }

    /// The merges between `start` and `end`, earliest first.
    pub(super) fn merges(&self, start: Moment, end: Moment) -> Vec<(Moment, &[Edge<'a>])> {
        let mut pending = BTreeSet::from([end]);
        let mut merges = vec![];
        while let Some(moment) = pending.pop_last() {
            match self.node(moment, start) {
                Some(Node::After(before, _)) => pending.extend([before]),
                Some(Node::Merge(edges)) => {
                    pending.extend(edges.iter().map(|edge| edge.from));
                    merges.push((moment, &edges[..]));
                }
                None => {}
            }
        }
        merges.reverse();
        merges
    }
}
