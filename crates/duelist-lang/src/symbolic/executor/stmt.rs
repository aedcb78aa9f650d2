//! Runs statements.

use duelist_core::{ActId, Sign, Site, Value};

use super::{Executor, NONE, Register, VisitKind};
use crate::{
    ir::{Block, Cell, Expr, Home, Role, RoutineId, Stmt, StmtKind, VarId},
    op::Arith,
    symbolic::Term,
};

impl Executor<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) {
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
    pub(super) fn outer_block(&mut self, block: &[Stmt], locals: Vec<Term>) {
        let outer = std::mem::replace(&mut self.locals, locals);
        let origins = self.replace_origins(Vec::new());
        self.block(block);
        self.replace_origins(origins);
        self.locals = outer;
        let fault = self.get(Register::Fault);
        let is_sound = self.terms.is(fault, NONE);
        let has_failed = self.terms.not(is_sound);
        self.set(Register::HasStopped, has_failed);
        self.set(Register::HasLeft, has_failed);
    }

    fn stmt(&mut self, &Stmt { site, ref kind }: &Stmt) {
        self.note_sign(Sign::Reached(site));
        match kind {
            StmtKind::Let(value) => {
                self.note_local(value);
                let value = self.value(value);
                self.locals.push(value);
            }
            StmtKind::Assign(cell, op, value) => self.assign(site, cell, *op, value),
            StmtKind::If(branches, otherwise) => self.branches(site, branches, otherwise),
            StmtKind::Pick(arms) => self.pick(site, arms),
            StmtKind::Best(arms) => self.best(site, arms),
            StmtKind::Queue { goal, life, optional } => {
                self.queue(site, goal, life.as_deref(), *optional);
            }
            StmtKind::Do(goal) => self.do_at_once(site, goal),
            StmtKind::Call(routine, args) => self.call(site, *routine, args),
            StmtKind::Act(act) => self.begin_act(*act),
            StmtKind::Watch { bits, member, on } => self.watch(site, *bits, *member, *on),
            StmtKind::Become(state) => self.change_state(site, *state, false),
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

    fn branches(&mut self, site: Site, branches: &[(Expr, Block)], otherwise: &Block) {
        let mut fork = self.fork();
        for (at, (condition, body)) in branches.iter().enumerate() {
            if fork.is_open() && !self.is_exhausted() {
                let condition = self.value(condition);
                self.branch(&mut fork, condition, |executor| {
                    executor.note(|_| VisitKind::Branch(site, at));
                    executor.block(body);
                });
            }
        }
        self.branch(&mut fork, Term::TRUE, |executor| {
            if !otherwise.is_empty() {
                executor.note(|_| VisitKind::Branch(site, branches.len()));
            }
            executor.block(otherwise);
        });
        self.join(fork);
    }

    fn call(&mut self, site: Site, routine: RoutineId, args: &[Expr]) {
        self.note(|_| VisitKind::Call { site, routine, arguments: args.len() });
        let values = args.iter().map(|arg| self.value(arg)).collect();
        if self.record.as_ref().is_some_and(|record| !record.follows_calls) {
            return self.forget_mind();
        }
        let recorded = if self.record.is_some() { args } else { &[] };
        let origins = recorded.iter().map(|arg| Some(self.origin(arg, site))).collect();
        let outer_origins = self.replace_origins(origins);
        let outer = std::mem::replace(&mut self.locals, values);
        self.block(&self.program.tree.routines[routine.0 as usize]);
        self.locals = outer;
        self.replace_origins(outer_origins);
        let has_stopped = self.get(Register::HasStopped);
        self.set(Register::HasLeft, has_stopped);
    }

    fn assign(&mut self, site: Site, cell: &Cell, op: Option<Arith>, value: &Expr) {
        let Home::Variable(id) = cell.home else { return };
        let position = self.position(cell);
        let origin = self.origin(value, site).site;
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
            let word = first + at as usize - Register::COUNT;
            self.note(|_| VisitKind::Assign {
                origin,
                variable: id,
                word,
                before: held,
                after: stored,
            });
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

    fn watch(&mut self, site: Site, bits: VarId, member: Option<Value>, on: bool) {
        if let Some(member) = member.filter(|_| on)
            && let Role::Watch(of) = self.program.variables[bits.0 as usize].role
        {
            self.note(|_| VisitKind::Watch(site, of, member));
        }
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
