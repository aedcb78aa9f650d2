//! What a scan does with a piece that is too large for one run.
//!
//! First it passes over the calls, and runs each routine once for any arguments. Then it cuts the
//! piece up. Whatever is still too large, or is left when the budget is spent, is taken to be live.

use duelist_core::{Sign, StateId, Value};

use super::{Job, Purpose, Scan};
use crate::{
    ir::{Home, Role, RoutineId, Stmt, StmtKind},
    symbolic::{Piece, Term, ValueSet},
};

impl<'a> Scan<'a> {
    /// Gives the value of the job's condition, unless it was too large to be worked out.
    pub(super) fn run_roughly(&mut self, job: Job<'a>) -> Option<Term> {
        self.seen.is_rough = true;
        let holds = self.attempt(job, false);
        if holds.is_some() {
            return holds;
        }
        let Piece { condition, target, body } = job.piece;
        if let Some((site, _)) = condition {
            self.seen.signs.insert(Sign::Taken(site));
            if let Some(target) = target {
                self.arrive(target);
            }
            self.run_part(&job, body, job.locals);
            return None;
        }
        let size = if self.space.is_spent() { 1 } else { body.len().div_ceil(4).max(1) };
        let mut locals = job.locals;
        for part in body.chunks(size) {
            match part {
                [stmt] if body.len() == 1 || self.space.is_spent() => {
                    self.take_as_live(&job, stmt, locals);
                }
                _ => self.run_part(&job, part, locals),
            }
            locals += part.iter().filter(|stmt| matches!(stmt.kind, StmtKind::Let(_))).count();
        }
        None
    }

    /// Runs some statements of a job, knowing nothing of what comes before them.
    fn run_part(&mut self, whole: &Job<'a>, body: &'a [Stmt], locals: usize) {
        if !body.is_empty() {
            self.run_roughly(Job {
                piece: Piece { condition: None, target: None, body },
                given: Term::TRUE,
                owner: whole.owner,
                is_in_state: false,
                locals,
                carried: None,
                is_in_context: false,
            });
        }
    }

    /// Has a routine run once, for any arguments.
    pub(super) fn put_off(&mut self, routine: RoutineId, arguments: usize) {
        self.watchings += 1;
        if self.put_off.insert(routine) {
            self.waiting_routines.push((routine, arguments));
        }
    }

    /// Notes all that a statement could do, without running it.
    fn take_as_live(&mut self, job: &Job<'a>, stmt: &'a Stmt, locals: usize) {
        let site = stmt.site;
        let spot = (site, job.owner);
        let is_for_dead_code = matches!(self.purpose, Purpose::DeadCode);
        let is_for_outline = matches!(self.purpose, Purpose::Outline);
        self.seen.signs.extend(is_for_dead_code.then_some(Sign::Reached(site)));
        match &stmt.kind {
            StmtKind::If(branches, otherwise) => {
                let bodies = branches.iter().map(|(_, body)| body).chain([otherwise]);
                for (at, body) in bodies.enumerate() {
                    let is_written = at < branches.len() || !body.is_empty();
                    self.seen
                        .branches
                        .extend((is_for_dead_code && is_written).then_some((site, at)));
                    self.run_part(job, body, locals);
                }
            }
            StmtKind::Pick(arms) | StmtKind::Best(arms) => {
                for (at, arm) in (0..).zip(arms) {
                    self.seen.signs.extend(is_for_dead_code.then_some(Sign::Chosen(site, at)));
                    self.run_part(job, &arm.body, locals);
                }
            }
            StmtKind::Call(routine, args) => {
                self.seen.routines.insert(*routine);
                self.seen.calls.extend(is_for_outline.then_some((spot, routine.0)));
                self.put_off(*routine, args.len());
            }
            StmtKind::Queue { goal, .. } | StmtKind::Do(goal) if is_for_outline => {
                self.seen.orders.insert((spot, goal.offset.is_none().then_some(goal.first)));
                if goal.offset.is_some() {
                    self.seen.calculated_actions.insert(site, ValueSet::all());
                }
            }
            StmtKind::Become(state) => {
                self.seen.changes.insert((spot, *state));
                self.arrive(*state);
            }
            StmtKind::Watch { bits, member: Some(member), on: true } => {
                self.watchings += 1;
                if let Role::Watch(of) = self.program.variables[bits.0 as usize].role {
                    self.seen.watches.insert((spot, of, *member));
                }
            }
            StmtKind::Assign(cell, ..) => {
                let Home::Variable(id) = cell.home else { return };
                let states = self.program.states.len();
                let is_state = self.program.variables[id.0 as usize].role == Role::State;
                if is_state && self.seen.states.len() < states {
                    self.seen.states.extend((0..states as Value).map(|it| StateId(it as u32)));
                }
            }
            _ => {}
        }
    }
}
