//! Plain walks over compiled code, and over other graphs.

use std::{collections::HashSet, hash::Hash};

use crate::op::{Blocks, Code, Op, Pc};

impl Code {
    /// Where the operation at `at` may go next.
    pub(crate) fn successors(&self, at: Pc) -> Vec<Pc> {
        let mut op = self.ops[at.0 as usize].clone();
        match (matches!(op, Op::End(_)), op.targets_mut()) {
            (true, _) => Vec::new(),
            (_, targets) if targets.is_empty() => vec![Pc(at.0 + 1)],
            (_, targets) => targets.into_iter().map(|target| *target).collect(),
        }
    }

    pub(crate) fn all_blocks(&self) -> impl Iterator<Item = &Blocks> {
        self.states.iter().chain([&self.always])
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = (Pc, &Op)> {
        (0..).map(Pc).zip(&self.ops)
    }

    /// For each operation, whether it can run after one of `starts`, or is one.
    pub(crate) fn after(&self, starts: impl IntoIterator<Item = Pc>) -> Vec<bool> {
        flood(self.ops.len(), starts, Pc::index, |at| self.successors(at))
    }

    /// For each operation, those that can run just before it.
    pub(crate) fn sources(&self) -> Sources {
        let mut sources = Sources { last_edge: vec![NO_EDGE; self.ops.len()], edges: Vec::new() };
        sources.edges.reserve_exact(self.ops.len());
        for (at, _) in self.positions() {
            self.successors(at).into_iter().for_each(|to| sources.add(at, to));
        }
        sources
    }
}

/// The ways into each operation, as linked lists that share one vector.
pub(crate) struct Sources {
    /// For each operation, the position in `edges` of the way into it that was added last.
    last_edge: Vec<u32>,
    /// Where a way comes from, and the position of the way into the same operation before it.
    edges: Vec<(Pc, u32)>,
}

const NO_EDGE: u32 = u32::MAX;

impl Sources {
    pub(crate) fn add(&mut self, from: Pc, to: Pc) {
        let earlier = std::mem::replace(&mut self.last_edge[to.index()], self.edges.len() as u32);
        self.edges.push((from, earlier));
    }

    fn of(&self, at: Pc) -> Vec<Pc> {
        let edge = |position: u32| self.edges.get(position as usize);
        let first = edge(self.last_edge[at.index()]);
        std::iter::successors(first, |(_, earlier)| edge(*earlier)).map(|(from, _)| *from).collect()
    }

    /// For each operation, whether one of `ends` can be reached from it, or it is one.
    pub(crate) fn before(&self, ends: impl IntoIterator<Item = Pc>) -> Vec<bool> {
        flood(self.last_edge.len(), ends, Pc::index, |at| self.of(at))
    }
}

/// Marks all that `next` leads to from `starts`, among `count` nodes that `index` numbers.
pub(crate) fn flood<T: Copy>(
    count: usize,
    starts: impl IntoIterator<Item = T>,
    index: impl Fn(T) -> usize,
    next: impl Fn(T) -> Vec<T>,
) -> Vec<bool> {
    let mut found = vec![false; count];
    let mut waiting = Vec::from_iter(starts);
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut found[index(at)], true) {
            waiting.extend(next(at));
        }
    }
    found
}

/// The same as a set, for a search that stays among a few nodes.
pub(crate) fn closure<T: Copy + Eq + Hash>(
    starts: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> Vec<T>,
) -> HashSet<T> {
    let mut found = HashSet::new();
    let mut waiting = Vec::from_iter(starts);
    while let Some(at) = waiting.pop() {
        if found.insert(at) {
            waiting.extend(next(at));
        }
    }
    found
}
