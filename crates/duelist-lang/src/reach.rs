//! What can follow from a point in the code.

use std::collections::HashSet;

use duelist_core::{ActionId, Site, Value};

use crate::{
    Program,
    op::{Blocks, Code, Element, Op, Operand, Pc, Slot, Space, Template},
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

/// The places in a brain that bear on what a decision comes to. Both sets err toward having a site.
#[derive(Clone, Debug)]
pub(crate) struct DecidingSites {
    /// The dice that can change the acts or orders of their turn.
    pub deciding_dice: HashSet<Site>,
    /// The goals that can be dropped in the turn that queues them.
    pub droppable_goals: HashSet<Site>,
}

impl DecidingSites {
    pub(crate) fn of(code: &Code) -> DecidingSites {
        // Once a block has ended, another may read what it wrote, unless it was the last of its turn.
        let only_frame = code.all_blocks().all(|blocks| blocks.plan.is_none())
            && code.states.iter().all(|blocks| blocks.frame.is_none());
        let early = code.after(code.all_blocks().flat_map(|blocks| {
            let last = [blocks.plan, blocks.frame.filter(|_| only_frame)];
            blocks.entries().filter(move |&entry| !last.contains(&Some(entry)))
        }));
        let sources = code.sources();
        let decisive = code.positions().filter(|(_, op)| op.is_decisive()).map(|(at, _)| at);
        let weighty = sources.before(decisive);
        let mut steps_left = STEERING_STEPS;
        let deciding = code.positions().filter(|&(at, op)| match *op {
            _ if !op.asks_dice() => false,
            _ if early[at.index()] => true,
            Op::Roll(rolled, ..) => steers(code, at, rolled, &weighty, &mut steps_left),
            _ => weighty[at.index()],
        });
        let deciding_dice = deciding.map(|(at, _)| code.site(at)).collect();

        let drops = code.positions().filter(|(_, op)| matches!(op, Op::Replan | Op::Become(_)));
        let leads_to_drop = sources.before(drops.map(|(at, _)| at));
        let has_drops = leads_to_drop.contains(&true);
        let droppable = code.positions().filter(|(at, op)| {
            matches!(op, Op::Queue(_))
                && (leads_to_drop[at.index()] || early[at.index()] && has_drops)
        });
        DecidingSites {
            deciding_dice,
            droppable_goals: droppable.map(|(at, _)| code.site(at)).collect(),
        }
    }
}

/// Rolled values are followed for this many steps in all. After that, each is taken to matter.
const STEERING_STEPS: usize = 5_000_000;

/// Whether a value rolled at `at`, or anything made from it, is used where it could matter.
fn steers(code: &Code, at: Pc, rolled: Slot, weighty: &[bool], steps_left: &mut usize) -> bool {
    // Each place is visited once for each slot that can hold something made from the roll there.
    let mut seen = HashSet::new();
    let mut waiting = vec![(Pc(at.0 + 1), rolled)];
    while let Some((at, holder)) = waiting.pop() {
        if !weighty[at.index()] || !seen.insert((at, holder)) {
            continue;
        }
        let Some(left) = steps_left.checked_sub(1) else { return true };
        *steps_left = left;
        let op = &code.ops[at.0 as usize];
        let is_read = reads(op).contains(&holder);
        let written = match *op {
            Op::Set(to, _) | Op::Arith(to, ..) | Op::Load(to, _) => Some(to),
            // The blocks that it runs may read any variable.
            Op::Become(_) => return true,
            _ if is_read => return true,
            Op::Roll(to, ..) => Some(to),
            _ => None,
        };
        let holders = written
            .filter(|_| is_read)
            .into_iter()
            .chain(Some(holder).filter(|&kept| written != Some(kept)));
        waiting.extend(
            holders.flat_map(|holder| code.successors(at).into_iter().map(move |to| (to, holder))),
        );
    }
    false
}

/// The slots whose values an operation's effect on the turn depends on. A goal's arguments are no
/// part of that: they are carried out later.
fn reads(op: &Op) -> Vec<Slot> {
    let run = |first: u32, count: usize| (first..first + count as u32).map(Slot).map(Operand::Slot);
    let indices = |element: &Element| Vec::from_iter(element.indices.iter().map(|each| each.index));
    let operands = match op {
        Op::IfSlot(slot, ..) => vec![Operand::Slot(*slot)],
        Op::If(_, a, b, _) | Op::Arith(_, _, a, b) | Op::Roll(_, a, b, _) => vec![*a, *b],
        Op::IfSector { angle, width, .. } => vec![*angle, *width],
        Op::Chance(value, _) | Op::Set(_, value) => vec![*value],
        Op::Pick(choice) | Op::Best(choice) => run(choice.weights.0, choice.arms.len()).collect(),
        Op::Load(_, element) if element.space == Space::Mind => {
            let last = element.indices.iter().map(|each| each.offset(each.last)).sum::<u32>();
            run(element.base, last as usize + 1).chain(indices(element)).collect()
        }
        Op::Load(_, element) => indices(element),
        Op::Store(element, value) => [*value].into_iter().chain(indices(element)).collect(),
        Op::Queue(goal) | Op::Do(goal) => {
            [goal.offset.index].into_iter().chain(goal.life.map(|(time, _)| time)).collect()
        }
        _ => Vec::new(),
    };
    let slot = |operand| if let Operand::Slot(slot) = operand { Some(slot) } else { None };
    operands.into_iter().filter_map(slot).collect()
}
