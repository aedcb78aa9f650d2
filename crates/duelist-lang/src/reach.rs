//! What can follow from a point in the code.

use std::collections::HashSet;

use duelist_core::{ActionId, Value};

use crate::{
    Program,
    op::{Blocks, Code, Op, Operand, Pc, Slot, Template},
};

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
        flood(self.ops.len(), starts, |at| self.successors(at))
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
        flood(self.last_edge.len(), ends, |at| self.of(at))
    }

    /// The actions that the goal at `at` can turn out to be. A move that was chosen by an `if` is
    /// one of its sides; one that is kept in a variable can be any.
    pub(crate) fn actions(&self, program: &Program, at: Pc, goal: &Template) -> Vec<ActionId> {
        let values = match goal.offset.index {
            Operand::Const(index) => Some(vec![index]),
            Operand::Slot(slot) if slot.index() >= program.layout.kept => {
                self.constants(&program.code, at, slot)
            }
            _ => None,
        };
        let values = values.unwrap_or_else(|| (0..=goal.offset.last).collect());
        values.into_iter().map(|index| ActionId(goal.first.0 + goal.offset.offset(index))).collect()
    }

    /// What a scratch word can hold at `at`, if only constants are ever put there.
    fn constants(&self, code: &Code, at: Pc, slot: Slot) -> Option<Vec<Value>> {
        let written = |at: Pc| match code.ops[at.0 as usize] {
            Op::Set(to, Operand::Const(value)) if to == slot => Some(Some(value)),
            Op::Set(to, _) | Op::Arith(to, ..) | Op::Load(to, _) | Op::Roll(to, ..)
                if to == slot =>
            {
                Some(None)
            }
            // A handler finds its event's value there when it starts.
            _ => (self.last_edge[at.index()] == NO_EDGE).then_some(None),
        };
        let earlier = |at: Pc| if written(at).is_some() { Vec::new() } else { self.of(at) };
        let mut values =
            closure([at], earlier).into_iter().filter_map(written).collect::<Option<Vec<_>>>()?;
        values.sort_unstable();
        values.dedup();
        Some(values)
    }
}

/// Marks all that `next` leads to from `starts`, among `count` operations.
fn flood(
    count: usize,
    starts: impl IntoIterator<Item = Pc>,
    next: impl Fn(Pc) -> Vec<Pc>,
) -> Vec<bool> {
    let mut found = vec![false; count];
    let mut waiting = Vec::from_iter(starts);
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut found[at.index()], true) {
            waiting.extend(next(at));
        }
    }
    found
}

/// The same as a set, for a search that stays among a few operations.
pub(crate) fn closure(
    starts: impl IntoIterator<Item = Pc>,
    next: impl Fn(Pc) -> Vec<Pc>,
) -> HashSet<Pc> {
    let mut found = HashSet::new();
    let mut waiting = Vec::from_iter(starts);
    while let Some(at) = waiting.pop() {
        if found.insert(at) {
            waiting.extend(next(at));
        }
    }
    found
}
