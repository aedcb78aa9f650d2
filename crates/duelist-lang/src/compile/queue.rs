//! Sizes the goal queue of a brain that does not say how large it is to be.

use crate::ir::{Behaviour, Block, CheckedBrain, MAX_GOALS, StmtKind};

/// Room for the goals that handlers and `frame` blocks add behind a plan.
const SPARE_GOALS: u32 = 8;

/// Room for the longest plan, and for the blocks that can add to it.
pub(super) fn capacity(brain: &CheckedBrain) -> u32 {
    // A routine is listed after every routine that it calls.
    let mut routines = Vec::new();
    for body in &brain.routines {
        routines.push(most_goals(body, &routines));
    }
    let all = || brain.states.iter().chain([&brain.always]);
    let most = |block| most_goals(block, &routines);
    let planned = all().flat_map(|behaviour| &behaviour.plan).map(most).fold(0, u32::max);
    let added = all().flat_map(interruptions).map(most).fold(0, u32::max);
    let spare = if added == 0 { 0 } else { added.max(SPARE_GOALS) };
    planned.saturating_add(spare).min(MAX_GOALS)
}

/// The most goals that one run of `block` queues, given the same for each routine.
fn most_goals(block: &Block, routines: &[u32]) -> u32 {
    let of = |block| most_goals(block, routines);
    let each = block.iter().map(|stmt| match &stmt.kind {
        StmtKind::Queue { .. } => 1,
        StmtKind::Call(routine, _) => routines[routine.0 as usize],
        StmtKind::If(branches, otherwise) => {
            branches.iter().map(|(_, body)| of(body)).fold(of(otherwise), u32::max)
        }
        StmtKind::Pick(arms) | StmtKind::Best(arms) => {
            arms.iter().map(|arm| of(&arm.body)).fold(0, u32::max)
        }
        _ => 0,
    });
    each.fold(0, u32::saturating_add)
}

/// The blocks that can run while goals are waiting.
fn interruptions(behaviour: &Behaviour) -> impl Iterator<Item = &Block> {
    let Behaviour { rules, handlers, enter, exit, frame, plan: _ } = behaviour;
    let bodies = rules.iter().map(|rule| &rule.body).chain(handlers.iter().map(|h| &h.body));
    bodies.chain(enter).chain(exit).chain(frame)
}
