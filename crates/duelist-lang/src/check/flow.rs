//! What can be told from the shape of a whole brain: how many goals it queues, and whether its
//! transitions are bound to go round for ever.

use duelist_core::Type;

use super::Checker;
use crate::ir::{Behaviour, Block, Rule, StmtKind};

/// Room for the goals that handlers and `frame` blocks add behind a plan.
const SPARE_GOALS: u32 = 8;

const MAX_GOALS: u32 = 1024;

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

impl Checker<'_> {
    pub(super) fn size_goal_queue(&mut self) {
        if let Some(written) = &self.file.goals {
            let Some(goals) = self.constant(written, Type::Int) else { return };
            if !(1..=MAX_GOALS as i32).contains(&goals) {
                let message = format!("a goal queue cannot hold {goals} goals");
                self.fail::<()>(written.span, message, format!("it holds 1 to {MAX_GOALS}"));
            }
            self.brain.goals = goals as u32;
            return;
        }
        // A routine is listed after every routine that it calls.
        let mut routines = Vec::new();
        for body in &self.brain.routines {
            routines.push(most_goals(body, &routines));
        }
        let all = || self.brain.states.iter().chain([&self.brain.always]);
        let most = |block| most_goals(block, &routines);
        let planned = all().flat_map(|behaviour| &behaviour.plan).map(most).fold(0, u32::max);
        let added = all().flat_map(interruptions).map(most).fold(0, u32::max);
        let spare = if added == 0 { 0 } else { added.max(SPARE_GOALS) };
        self.brain.goals = planned.saturating_add(spare).min(MAX_GOALS);
    }

    /// Finds states that always pass straight on to one another. A chain that is endless only for
    /// some senses is caught when it runs.
    pub(super) fn refuse_endless_transitions(&mut self) {
        let Some(ways) = self.errors.is_empty().then(|| self.ways_out()) else { return };
        let mut leading_to = vec![Vec::new(); ways.len()];
        for (from, rules) in ways.iter().enumerate() {
            let targets = rules.iter().filter_map(|rule| rule.target);
            targets.for_each(|to| leading_to[to.index()].push(from));
        }
        let mut can_rest: Vec<_> = ways.iter().map(|rules| rules.is_empty()).collect();
        let mut found: Vec<_> = (0..ways.len()).filter(|&state| can_rest[state]).collect();
        while let Some(state) = found.pop() {
            let before = leading_to[state].iter().copied();
            found.extend(before.filter(|&from| !std::mem::replace(&mut can_rest[from], true)));
        }
        let Some(trapped) = can_rest.iter().position(|&rests| !rests) else { return };
        let last_rule = |state: usize| ways[state].last();
        let next = |&state: &usize| Some(last_rule(state)?.target?.index());
        let mut walk = std::iter::successors(Some(trapped), next).skip(ways.len());
        let start = walk.next().unwrap_or(trapped);
        let lap =
            [start].into_iter().chain(walk.take_while(|&state| state != start)).chain([start]);
        let lap: Vec<_> = lap.map(|state| self.brain.state_names[state].as_str()).collect();
        let place =
            last_rule(start).map(|rule| self.source.place(self.brain.sites[rule.site.index()]));
        let fault = crate::machine::fault::endless_transitions(&lap, place);
        self.errors.push(crate::Diagnostic::from(fault).coded("endless-transitions"));
    }

    /// For each state, the rules by which it is sure to leave; none if it may stay.
    fn ways_out(&self) -> Vec<&[Rule]> {
        let is_sure = |rule: &Rule| rule.condition.constant(&self.brain.constants) == Some(1);
        let ways = self.brain.states.iter().enumerate().map(|(state, behaviour)| {
            let rules = &behaviour.rules[..=behaviour.rules.iter().position(is_sure)?];
            let leaves = |rule: &Rule| {
                rule.target.is_some_and(|to| to.index() != state)
                    && !self.diverted.contains(&rule.site)
            };
            rules.iter().all(leaves).then_some(rules)
        });
        ways.map(Option::unwrap_or_default).collect()
    }
}
