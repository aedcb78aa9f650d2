//! The ways through a brain that end in one of its actions, for `why --not`.

use std::{cell::LazyCell, collections::VecDeque};

use duelist_core::{ActionId, Inspect, Point, Routes, StateId, Value};

use crate::{
    Program,
    graph::closure,
    lint,
    op::{Blocks, Code, Op, Operand, Pc},
};

/// The branches that can lead to `action`, in the same block or through a change of state.
pub(crate) fn routes(program: &Program, action: ActionId) -> Routes {
    let code = &program.code;
    let mut sources = code.sources();
    let orders = orders_of(program, action);
    let direct = sources.before(orders.iter().copied());
    for (at, state) in changes_toward(code, &direct) {
        after_change(&code.states[state.index()]).for_each(|entry| sources.add(at, entry));
    }
    let leading = sources.before(orders.iter().copied());

    let mut routes = Routes::default();
    routes.orders.extend(orders.iter().map(|&at| code.site(at)));
    for (at, op) in code.positions().filter(|(at, _)| leading[at.index()]) {
        let targets = code.successors(at);
        let branches: Vec<_> = match op {
            Op::Pick(_) | Op::Best(_) => (0..).zip(targets).collect(),
            _ if targets.len() == 2 => [1, 0].into_iter().zip(targets).collect(),
            _ => Vec::new(),
        };
        let closed = branches.into_iter().filter(|(_, to)| !leading[to.index()]);
        routes.dead_ends.extend(closed.map(|(branch, _)| (Point(at.0), branch)));
    }
    let orders_it = |own: &Blocks| {
        let blocks = [own.plan.or(code.always.plan), own.frame, code.always.frame];
        blocks.iter().flatten().any(|entry| direct[entry.index()])
    };
    routes.states.extend(
        (0..)
            .map(StateId)
            .zip(&code.states)
            .filter(|(_, own)| orders_it(own))
            .map(|(state, _)| state),
    );
    let entries =
        code.all_blocks().flat_map(Blocks::entries).filter(|entry| leading[entry.index()]);
    routes.scopes.extend(entries.filter_map(|entry| Some(program.scope(code.site(entry))?.site)));
    routes
}

/// The operations that can order `action`.
fn orders_of(program: &Program, action: ActionId) -> Vec<Pc> {
    let code = &program.code;
    let calculated = LazyCell::new(|| lint::outline(program).calculated_actions);
    let is_order = |&(at, op): &(Pc, &Op)| {
        let (Op::Queue(goal) | Op::Do(goal)) = op else { return false };
        let action_at = |index| goal.first.0 + goal.offset.offset(index);
        match goal.offset.index {
            Operand::Const(index) => action_at(index) == action.0,
            _ if !(goal.first.0..=action_at(Value::MAX)).contains(&action.0) => false,
            _ => calculated.get(&code.site(at)).is_none_or(|it| it.contains(action.0 as Value)),
        }
    };
    code.positions().filter(is_order).map(|(at, _)| at).collect()
}

/// Where the blocks begin that can run once their state has been entered.
fn after_change(state: &Blocks) -> impl Iterator<Item = Pc> {
    state.entries().filter(|&entry| Some(entry) != state.exit)
}

/// The changes of state that bring an agent nearer to a state that orders the action, each with its
/// new state. `direct` marks the operations that lead to such an order within their own block.
///
/// In most machines every state leads to every other. If a detour counted as a way to the action,
/// staying out of it would be named as an obstacle, and the rule that really blocks would not.
fn changes_toward(code: &Code, direct: &[bool]) -> Vec<(Pc, StateId)> {
    let own = Vec::from_iter(code.states.iter().map(|blocks| changes_in(code, blocks)));
    let from_any = changes_in(code, &code.always);
    let orders_it = |state: &Blocks| after_change(state).any(|entry| direct[entry.index()]);
    let distances = distances(code.states.iter().map(orders_it), &own, &from_any);
    let is_nearer = |to: StateId, from: u32| distances[to.index()] < from.max(1);

    let farthest = distances.iter().copied().max().unwrap_or(0);
    let mut nearer =
        Vec::from_iter(from_any.into_iter().filter(|&(_, to)| is_nearer(to, farthest)));
    for (changes, &distance) in own.into_iter().zip(&distances) {
        nearer.extend(changes.into_iter().filter(|&(_, to)| is_nearer(to, distance)));
    }
    nearer
}

fn changes_in(code: &Code, blocks: &Blocks) -> Vec<(Pc, StateId)> {
    let reached = closure(blocks.entries(), |at| code.successors(at));
    let changes = reached.into_iter().filter_map(|at| match code.ops[at.index()] {
        Op::Become(state) => Some((at, state)),
        _ => None,
    });
    changes.collect()
}

/// For each state, the fewest changes that lead from it to a goal, or `u32::MAX` if none do.
fn distances(
    is_goal: impl Iterator<Item = bool>,
    own: &[Vec<(Pc, StateId)>],
    from_any: &[(Pc, StateId)],
) -> Vec<u32> {
    let mut sources = vec![Vec::new(); own.len()];
    for (from, changes) in own.iter().enumerate() {
        changes.iter().for_each(|(_, to)| sources[to.index()].push(from));
    }
    let mut follows_any = vec![false; own.len()];
    from_any.iter().for_each(|(_, to)| follows_any[to.index()] = true);

    let mut distances = Vec::from_iter(is_goal.map(|it| if it { 0 } else { u32::MAX }));
    let mut waiting = VecDeque::from_iter((0..own.len()).filter(|&state| distances[state] == 0));
    while let Some(state) = waiting.pop_front() {
        let next = distances[state] + 1;
        if follows_any[state] {
            // The search goes by distance, so no state that is still open has a shorter way.
            distances.iter_mut().for_each(|distance| *distance = next.min(*distance));
            break;
        }
        for &source in &sources[state] {
            if distances[source] == u32::MAX {
                distances[source] = next;
                waiting.push_back(source);
            }
        }
    }
    distances
}
