//! Runs statements. Each function says whether any way leads on from what it ran.

use super::{
    call::{Exit, MAX_DEPTH},
    condition::{Cause, Split},
    machine::Machine,
    menu::Blame,
    record::DeadBranch,
    store::{Cell, Mark, Path, Source},
    story::Branching,
    tables::{Key, TableId},
    value::Value,
};
use crate::api::{Kind, Method};
use crate::syntax::{Arm, Block, Else, Expr, ExprKind, LocalId, Name, Span, Stmt, StmtKind};

/// No fight is fought at this many metres.
const FAR: f64 = 40.0;

/// An arm of an `if`, or its `else`.
#[derive(Clone, Copy)]
struct Branch<'a> {
    /// Its condition, or the word `else`.
    span: Span,
    body: &'a Block,
    is_fallback: bool,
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
            if let (Some(menu), Some(local)) = (self.drawn.take(), drawn_into(stmt))
                && self.depth < MAX_DEPTH
            {
                return self.run_each_slot(menu, local, &stmts[at + 1..]);
            }
        }
        true
    }

    fn statement(&mut self, stmt: &'a Stmt) -> bool {
        match &stmt.kind {
            StmtKind::Local { locals, values: exprs } => {
                let values = self.values(exprs);
                for (at, &local) in locals.iter().enumerate() {
                    let cell = self.declare(local, values.get(at));
                    exprs.get(at).into_iter().for_each(|from| self.note_local(local, cell, from));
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
                let cell = self.declare(*local, Value::Never);
                let closure = self.closure(*function);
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
        let mark = self.store.mark();
        let mut paths = vec![];
        // What keeps the later arms from being reached, once something does.
        let mut eclipse: Option<Cause> = None;
        for arm in arms {
            let branch = Branch { span: arm.condition.span, body: &arm.body, is_fallback: false };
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
        let is_fallback = arms.len() > 1;
        let last = otherwise.map(|it| Branch { span: it.keyword, body: &it.body, is_fallback });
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
            let is_doubtful = !branch.body.stmts.iter().all(weighs_only);
            path.turn = Some(Branching { blame: Blame::Branch(branch.span), is_doubtful });
        }
        path
    }

    /// The way past an `if` with no `else`. It is sure to be open if only rolls and distances
    /// are tested.
    fn pass_by(&mut self, arms: &'a [Arm], mark: Mark) -> Path<'a> {
        let mut path = self.store.since(mark);
        let is_free = |(cell, value): &(Cell, Value)| match self.store.source(*cell) {
            Some(Source::Roll(_)) => true,
            Some(Source::Distance) => value.intervals().any(|it| it.high > 0.0 && it.low < FAR),
            _ => false,
        };
        let is_sure = !path.changes.is_empty()
            && path.changes.iter().all(is_free)
            && arms.iter().all(|arm| compares_only(&arm.condition));
        let last = arms.last().filter(|_| self.in_script());
        path.turn = last.map(|arm| Branching {
            blame: Blame::NoBranch(arm.condition.span),
            is_doubtful: !is_sure,
        });
        path
    }

    /// Of several causes, the least alarming is kept.
    fn note_dead(&mut self, branch: Branch<'a>, cause: Cause, is_eclipsed: bool) {
        if !self.in_script() {
            return;
        }
        let Branch { span, body, is_fallback } = branch;
        let dead =
            DeadBranch { span, cause, is_eclipsed, is_fallback, is_empty: body.stmts.is_empty() };
        self.skipped.push((span, body));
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

/// Whether a statement could be part of a table of weights, and has no purpose of its own.
fn weighs_only(stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Assign { targets, .. } => {
            targets.iter().all(|it| matches!(it.kind, ExprKind::Index(..)))
        }
        kind => matches!(kind, StmtKind::If { .. } | StmtKind::Local { .. }),
    }
}

/// Whether a condition is made of nothing but comparisons of variables and numbers.
fn compares_only(expr: &Expr) -> bool {
    match &expr.bare().kind {
        ExprKind::Number(_) | ExprKind::Name(Name::Local(_)) => true,
        ExprKind::Unary(_, operand) => compares_only(operand),
        ExprKind::Binary(it) => compares_only(&it.left) && compares_only(&it.right),
        ExprKind::Call(call) => Method::called_by(call).is_some_and(|it| it.kind == Kind::Distance),
        _ => false,
    }
}
