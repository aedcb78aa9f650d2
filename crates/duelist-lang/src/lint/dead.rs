//! Reports the code that a scan did not get to. Of code inside dead code, nothing more is said.

use std::collections::HashSet;

use duelist_core::{Sign, Site, StateId};

use super::{Code, Remark, scan::Seen};
use crate::{
    Program,
    ir::{Arm, Behaviour, Block, Expr, RoutineId, Stmt, StmtKind},
    source::Span,
};

const BY_TESTS: &str = "compare it with the tests on the way here, or remove it";

pub(super) fn dead_code(program: &Program, seen: &Seen) -> Vec<Remark> {
    let mut search = Search { program, seen, remarks: Vec::new(), unweighted: HashSet::new() };
    let tree = &*program.tree;
    for (state, behaviour) in tree.behaviours() {
        if state.is_none_or(|state| seen.states.contains(&state)) {
            search.behaviour(behaviour);
        }
    }
    let routines = (0..).map(RoutineId).zip(&tree.routines);
    let (used, unused): (Vec<_>, _) = routines.partition(|(id, _)| seen.routines.contains(id));
    used.into_iter().for_each(|(_, body)| search.block(body));
    unused.into_iter().for_each(|(id, body)| search.unused(id, body));
    let states = (0..program.states.len() as u32).map(StateId);
    states.filter(|state| !seen.states.contains(state)).for_each(|state| search.unreachable(state));
    search.remarks
}

struct Search<'a> {
    program: &'a Program,
    seen: &'a Seen,
    remarks: Vec<Remark>,
    /// The routines that are called by an arm that is never chosen.
    unweighted: HashSet<RoutineId>,
}

impl Search<'_> {
    fn has(&self, sign: Sign) -> bool {
        self.seen.signs.contains(&sign)
    }

    fn dead(&mut self, span: Span, never: Option<Sign>, message: &'static str, help: &'static str) {
        self.remarks.push(Remark { never, ..Remark::new(Code::DeadBranch, span, message, help) });
    }

    fn behaviour(&mut self, behaviour: &Behaviour) {
        for rule in &behaviour.rules {
            let message = "this rule can never apply";
            self.guarded(
                rule.site,
                &rule.body,
                message,
                "one of the rules before it always applies",
            );
        }
        for handler in &behaviour.handlers {
            let shadowed = "each event goes to the first handler that takes it, and one before \
                            this takes them all";
            self.guarded(handler.site, &handler.body, "this handler can never run", shadowed);
        }
        for block in behaviour.blocks() {
            match block.first().filter(|first| !self.has(Sign::Reached(first.site))) {
                None => self.block(block),
                Some(first) => {
                    let span = self.program.span(first.site);
                    let help = "every state has its own";
                    self.dead(span, start_of(block), "this plan can never run", help);
                }
            }
        }
    }

    /// A rule or a handler.
    fn guarded(&mut self, site: Site, body: &Block, message: &'static str, shadowed: &'static str) {
        if self.has(Sign::Taken(site)) {
            return self.block(body);
        }
        let help = match self.has(Sign::Reached(site)) {
            true => {
                "its condition is false whenever those before it have failed; put it earlier, \
                     or change the condition"
            }
            false => shadowed,
        };
        self.dead(self.program.span(site), Some(Sign::Taken(site)), message, help);
    }

    fn block(&mut self, block: &Block) {
        for &Stmt { site, ref kind } in block {
            if !self.has(Sign::Reached(site)) {
                let help = "every way here ends in `return` or `stop` first";
                let span = self.program.span(site);
                return self.dead(span, Some(Sign::Reached(site)), "this can never run", help);
            }
            match kind {
                StmtKind::If(branches, otherwise) => self.branches(site, branches, otherwise),
                StmtKind::Pick(arms) => self.arms(site, arms, "this arm never has any weight"),
                StmtKind::Best(arms) => self.arms(site, arms, "this arm never has the best score"),
                _ => {}
            }
        }
    }

    fn branches(&mut self, site: Site, branches: &[(Expr, Block)], otherwise: &Block) {
        let conditions = &self.program.tree.annotations.conditions[&site];
        for (at, ((_, body), &condition)) in branches.iter().zip(conditions).enumerate() {
            if self.seen.branches.contains(&(site, at)) {
                self.block(body);
            } else {
                self.dead(condition, start_of(body), "this branch can never be taken", BY_TESTS);
            }
        }
        match otherwise.first() {
            Some(first) if !self.seen.branches.contains(&(site, branches.len())) => {
                let span = self.program.span(first.site);
                let help = "one of the conditions before it always holds";
                self.dead(span, start_of(otherwise), "this `else` can never be taken", help);
            }
            _ => self.block(otherwise),
        }
    }

    fn arms(&mut self, site: Site, arms: &[Arm], message: &'static str) {
        for (sign, arm) in (0..).map(|at| Sign::Chosen(site, at)).zip(arms) {
            if self.has(sign) {
                self.block(&arm.body);
                continue;
            }
            let help = "look at the number before the colon and at the guard, or remove the arm";
            self.dead(self.program.span(arm.site), Some(sign), message, help);
            self.unweighted.extend(arm.body.iter().filter_map(|stmt| match stmt.kind {
                StmtKind::Call(routine, _) => Some(routine),
                _ => None,
            }));
        }
    }

    fn unused(&mut self, id: RoutineId, body: &Block) {
        let (span, is_act) = self.program.tree.annotations.routines[id.0 as usize];
        let (code, kind) =
            if is_act { (Code::UnusedAct, "act") } else { (Code::UnusedRoutine, "routine") };
        let (fault, help) = match self.unweighted.contains(&id) {
            true => ("never gets any weight", "give its arm a weight somewhere, or remove it"),
            false => ("never runs", "call it from code that can run, or remove it"),
        };
        let message = format!("the {kind} `{}` {fault}", self.program.source.slice(span));
        self.remarks
            .push(Remark { never: start_of(body), ..Remark::new(code, span, message, help) });
    }

    fn unreachable(&mut self, state: StateId) {
        let tree = &self.program.tree;
        let name = &self.program.states[state.index()];
        let (span, help) = match tree.states.get(state.index()) {
            Some(_) => {
                (tree.annotations.states[state.index()], "lead to it with a rule or `become`")
            }
            None => (tree.annotations.states[0], "assign it somewhere"),
        };
        let own = tree.states.get(state.index()).into_iter().flat_map(Behaviour::blocks);
        let message = format!("the state `{name}` can never be reached");
        let remark =
            Remark::new(Code::UnreachableState, span, message, format!("{help}, or remove it"));
        self.remarks.push(Remark { never: own.filter_map(start_of).next(), ..remark });
    }
}

fn start_of(block: &Block) -> Option<Sign> {
    block.first().map(|first| Sign::Reached(first.site))
}
