//! Runs statements. Each function says whether any way leads on from what it ran.

use super::{
    call::Exit,
    condition::{Cause, Split},
    machine::Machine,
    record::DeadBranch,
    store::{Mark, Path, Source},
    story::Turn,
    tables::{Key, TableId},
    value::Value,
};
use crate::syntax::{Arm, Block, Else, Expr, ExprKind, LocalId, Name, Span, Stmt, StmtKind};

/// An arm of an `if`, or its `else`.
#[derive(Clone, Copy)]
struct Branch<'a> {
    /// Its condition, or the word `else`.
    span: Span,
    body: &'a Block,
    is_else: bool,
}

impl<'a> Machine<'a> {
    pub(super) fn run(&mut self, stmts: &'a [Stmt]) -> bool {
        self.depth += 1;
        let goes_on = self.run_each(stmts);
        self.depth -= 1;
        goes_on
    }

    fn run_each(&mut self, stmts: &'a [Stmt]) -> bool {
        for (at, stmt) in stmts.iter().enumerate() {
            if self.is_spent() || !self.statement(stmt) {
                return false;
            }
            if let (Some(menu), Some(local)) = (self.drawn.take(), drawn_into(stmt)) {
                return self.run_each_slot(menu, local, &stmts[at + 1..]);
            }
        }
        true
    }

    fn statement(&mut self, stmt: &'a Stmt) -> bool {
        match &stmt.kind {
            StmtKind::Local { locals, values } => {
                let values = self.values(values);
                for (at, &local) in locals.iter().enumerate() {
                    self.declare(local, values.get(at));
                }
            }
            StmtKind::Assign { targets, values: exprs } => {
                let values = self.values(exprs);
                for (at, target) in targets.iter().enumerate() {
                    self.assign(stmt, target, values.get(at), exprs.get(at));
                }
            }
            StmtKind::Call(call) => drop(self.value(call)),
            StmtKind::Function { target, function } => {
                let closure = self.closure(*function);
                self.assign(stmt, target, closure, None);
            }
            StmtKind::LocalFunction { local, function } => {
                let (cell, closure) = (self.declare(*local, Value::Never), self.closure(*function));
                self.store.initialise(cell, closure);
            }
            StmtKind::If { arms, otherwise } => return self.branch(arms, otherwise.as_ref()),
            StmtKind::While { condition, body } => return self.while_loop(condition, body),
            StmtKind::Repeat { body, condition } => return self.repeat_loop(body, condition),
            StmtKind::For(it) => return self.for_loop(it),
            StmtKind::Do(body) => return self.run(&body.stmts),
            StmtKind::Return(values) => return self.leave(stmt.span, values),
            StmtKind::Break => return self.break_loop(),
        }
        true
    }

    fn assign(&mut self, stmt: &Stmt, target: &'a Expr, value: Value<'a>, from: Option<&'a Expr>) {
        let cell = match &target.kind {
            ExprKind::Name(Name::Local(local)) => self.local(*local),
            ExprKind::Name(Name::Global(name)) if self.is_protected(name) => return,
            ExprKind::Name(Name::Global(name)) => self.cell(TableId::GLOBALS, Key::Text(name)),
            _ => {
                let Some((table, key)) = self.subscript(target) else { return };
                self.note_write(stmt.span, (&table, &key), &value, from);
                return self.put(&table, &key, value);
            }
        };
        self.store.set(cell, value);
    }

    fn leave(&mut self, span: Span, values: &'a [Expr]) -> bool {
        let values = self.values(values);
        self.note_result(span, &values.get(0));
        let path = self.store.since(self.frame.entry);
        self.frame.exits.push(Exit { path, values });
        false
    }

    fn branch(&mut self, arms: &'a [Arm], otherwise: Option<&'a Else>) -> bool {
        let (mark, mut paths) = (self.store.mark(), vec![]);
        // What keeps the later arms from being reached, once something does.
        let mut eclipse: Option<Cause> = None;
        for arm in arms {
            let branch = Branch { span: arm.condition.span, body: &arm.body, is_else: false };
            if let Some(cause) = eclipse {
                self.note_dead(branch, cause, true);
                continue;
            }
            let Split { yes, no } = self.test(&arm.condition);
            match yes {
                Ok(path) => paths.extend(self.take(branch, Some(path), mark)),
                Err(cause) => self.note_dead(branch, cause, false),
            }
            eclipse = no.map(|path| self.store.follow(path)).err();
        }
        let last = otherwise.map(|it| Branch { span: it.keyword, body: &it.body, is_else: true });
        match (last, eclipse) {
            (Some(branch), Some(cause)) => self.note_dead(branch, cause, true),
            (Some(branch), None) => paths.extend(self.take(branch, None, mark)),
            (None, None) => paths.push(self.pass_by(arms, mark)),
            (None, Some(_)) => {}
        }
        self.store.rejoin(mark, paths)
    }

    /// Runs a branch and undoes it. Gives the path from `mark` to its end, if that is reached.
    fn take(&mut self, branch: Branch<'a>, way: Option<Path<'a>>, mark: Mark) -> Option<Path<'a>> {
        if self.in_script() {
            self.record.branches.insert(branch.span, None);
        }
        let here = self.store.mark();
        way.into_iter().for_each(|path| self.store.follow(path));
        let mut path = self.run(&branch.body.stmts).then(|| self.store.since(mark));
        self.store.undo(here);
        if let Some(path) = path.as_mut().filter(|_| self.in_script()) {
            path.turn = Some(Turn { span: branch.span, is_doubtful: false });
        }
        path
    }

    /// The way past an `if` with no `else`. It is sure to be open if only rolls and distances
    /// are tested.
    fn pass_by(&mut self, arms: &'a [Arm], mark: Mark) -> Path<'a> {
        let mut path = self.store.since(mark);
        let is_free =
            |cell| matches!(self.store.source(cell), Some(Source::Roll(_) | Source::Distance));
        let is_sure = !path.changes.is_empty() && path.changes.iter().all(|it| is_free(it.0));
        let last = arms.last().filter(|_| self.in_script());
        let is_doubtful = !is_sure || !arms.iter().all(|arm| compares_only(&arm.condition));
        path.turn = last.map(|arm| Turn { span: arm.condition.span, is_doubtful });
        path
    }

    /// Of several causes, the least alarming is kept.
    fn note_dead(&mut self, branch: Branch<'a>, cause: Cause, is_eclipsed: bool) {
        if !self.in_script() {
            return;
        }
        let Branch { span, body, is_else } = branch;
        let dead =
            DeadBranch { span, cause, is_eclipsed, is_else, is_empty: body.stmts.is_empty() };
        let alarm = |it: &DeadBranch| it.cause.map(|cause| cause.is_shadowed);
        if let Some(known) = self.record.branches.entry(span).or_insert(Some(dead))
            && alarm(&dead) < alarm(known)
        {
            *known = dead;
        }
    }
}

/// The variable of `local slot = DrawSlot(...)`.
fn drawn_into(stmt: &Stmt) -> Option<LocalId> {
    let StmtKind::Local { locals, values } = &stmt.kind else { return None };
    let callee = values.first()?.as_call()?.callee.as_global()?;
    locals.first().copied().filter(|_| &**callee == "DrawSlot")
}

/// Whether a condition is made of nothing but comparisons of variables and numbers.
fn compares_only(expr: &Expr) -> bool {
    match &expr.bare().kind {
        ExprKind::Number(_) | ExprKind::Name(Name::Local(_)) => true,
        ExprKind::Unary(_, operand) => compares_only(operand),
        ExprKind::Binary(it) => compares_only(&it.left) && compares_only(&it.right),
        ExprKind::Call(call) => call.method.as_ref().is_some_and(|it| &*it.text == "GetDist"),
        _ => false,
    }
}
