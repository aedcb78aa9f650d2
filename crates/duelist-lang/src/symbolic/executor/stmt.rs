//! Runs statements.

use duelist_core::{ActId, Value};

use super::{Executor, NONE, Register};
use crate::{
    ir::{Block, Cell, Expr, Home, RoutineId, Stmt, StmtKind, VarId},
    op::Arith,
    symbolic::Term,
};

impl Executor<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        let locals = self.locals.len();
        for stmt in block {
            if self.get(Register::HasLeft) == Term::TRUE || self.is_exhausted() {
                break;
            }
            self.if_running(|executor| {
                executor.nested(|executor| executor.stmt(stmt));
            });
        }
        self.locals.truncate(locals);
    }

    /// Runs a block that no routine has called, so that `stop` ends it and no more.
    pub(super) fn outer_block(&mut self, block: &Block, locals: Vec<Term>) {
        let outer = std::mem::replace(&mut self.locals, locals);
        self.block(block);
        self.locals = outer;
        let fault = self.get(Register::Fault);
        let is_sound = self.terms.is(fault, NONE);
        let has_failed = self.terms.not(is_sound);
        self.set(Register::HasStopped, has_failed);
        self.set(Register::HasLeft, has_failed);
    }

    fn stmt(&mut self, &Stmt { site, ref kind }: &Stmt) {
        match kind {
            StmtKind::Let(value) => {
                let value = self.value(value);
                self.locals.push(value);
            }
            StmtKind::Assign(cell, op, value) => self.assign(cell, *op, value),
            StmtKind::If(branches, otherwise) => self.branches(branches, otherwise),
            StmtKind::Pick(arms) => self.pick(site, arms),
            StmtKind::Best(arms) => self.best(arms),
            StmtKind::Queue { goal, life, optional } => {
                self.queue(site, goal, life.as_deref(), *optional);
            }
            StmtKind::Do(goal) => self.do_at_once(site, goal),
            StmtKind::Call(routine, args) => self.call(*routine, args),
            StmtKind::Act(act) => self.begin_act(*act),
            StmtKind::Watch { bits, member, on } => self.watch(*bits, *member, *on),
            StmtKind::Become(state) => self.change_state(*state),
            StmtKind::Outcome(outcome) => self.set_constant(Register::Outcome, outcome.0 as Value),
            StmtKind::Replan => self.replan(),
            StmtKind::Nothing => {}
            StmtKind::Return => self.set(Register::HasLeft, Term::TRUE),
            StmtKind::Stop => {
                self.set(Register::HasStopped, Term::TRUE);
                self.set(Register::HasLeft, Term::TRUE);
            }
        }
    }

    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: &Block) {
        let mut fork = self.fork();
        for (condition, body) in branches {
            if fork.is_open() {
                let condition = self.value(condition);
                self.branch(&mut fork, condition, |executor| executor.block(body));
            }
        }
        self.branch(&mut fork, Term::TRUE, |executor| executor.block(otherwise));
        self.join(fork);
    }

    fn call(&mut self, routine: RoutineId, args: &[Expr]) {
        let args = args.iter().map(|arg| self.value(arg)).collect();
        let outer = std::mem::replace(&mut self.locals, args);
        self.block(&self.program.tree.routines[routine.0 as usize]);
        self.locals = outer;
        let has_stopped = self.get(Register::HasStopped);
        self.set(Register::HasLeft, has_stopped);
    }

    fn assign(&mut self, cell: &Cell, op: Option<Arith>, value: &Expr) {
        let Home::Variable(id) = cell.home else { return };
        let position = self.position(cell);
        let value = self.value(value);
        let first = self.cell_of(id);
        for at in self.facts.values(self.terms, position).iter() {
            self.steps += 1;
            let held = self.read(first + at as usize);
            let changed = op.map_or(value, |op| self.terms.arith(op, held, value));
            let is_this = self.terms.is(position, at);
            let is_this = self.facts.peel(self.terms, is_this);
            let stored = self.terms.choose(is_this, changed, held);
            self.write(first + at as usize, stored);
        }
    }

    fn begin_act(&mut self, act: ActId) {
        let act = self.terms.constant(act.0 as Value);
        self.append(Register::Acts, act);
        let earlier = self.get(Register::FirstAct);
        let is_first = self.terms.is(earlier, NONE);
        let first = self.terms.choose(is_first, act, earlier);
        self.set(Register::FirstAct, first);
    }

    fn watch(&mut self, bits: VarId, member: Option<Value>, on: bool) {
        let first = self.cell_of(bits);
        let cells = match member {
            Some(member) => first + member as usize..first + member as usize + 1,
            None => first..self.cell_of(VarId(bits.0 + 1)),
        };
        self.steps += cells.len() as u64;
        for cell in cells {
            self.write(cell, if on { Term::TRUE } else { Term::FALSE });
        }
    }

    /// The cell of a variable's first word.
    pub(super) fn cell_of(&self, variable: VarId) -> usize {
        Register::COUNT + self.offsets[variable.0 as usize]
    }
}
