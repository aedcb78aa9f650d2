//! Visits the parts of a tree in the order of the text.

use super::{Block, Chunk, Entry, Expr, ExprKind, FunctionId, Over, Stmt, StmtKind};

/// A part of a tree.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Node<'a> {
    Block(&'a Block),
    Stmt(&'a Stmt),
    /// An expression that is evaluated.
    Expr(&'a Expr),
    /// A name, a field or an index that is assigned to.
    Target(&'a Expr),
    Function(FunctionId),
}

impl Chunk {
    /// Visits every node, each before its children.
    pub(crate) fn each<'a>(&'a self, mut visit: impl FnMut(Node<'a>)) {
        self.walk(Node::Function(FunctionId::MAIN), &mut |node| {
            visit(node);
            true
        });
    }

    /// Visits `node`, and then its children if `visit` returns true.
    pub(crate) fn walk<'a>(&'a self, node: Node<'a>, visit: &mut impl FnMut(Node<'a>) -> bool) {
        if visit(node) {
            self.children(node, &mut |child| self.walk(child, visit));
        }
    }

    /// Visits the nodes directly under `node`, for a walk that keeps its own context.
    pub(crate) fn children<'a>(&'a self, node: Node<'a>, visit: &mut impl FnMut(Node<'a>)) {
        match node {
            Node::Block(block) => block.stmts.iter().map(Node::Stmt).for_each(visit),
            Node::Stmt(stmt) => of_stmt(stmt, visit),
            Node::Expr(expr) | Node::Target(expr) => of_expr(expr, visit),
            Node::Function(id) => visit(Node::Block(&self.function(id).body)),
        }
    }
}

fn of_stmt<'a>(stmt: &'a Stmt, visit: &mut impl FnMut(Node<'a>)) {
    use Node::{Block, Expr, Function, Target};
    match &stmt.kind {
        StmtKind::Local { values, .. } | StmtKind::Return(values) => {
            values.iter().map(Expr).for_each(visit);
        }
        StmtKind::Assign { targets, values } => {
            targets.iter().map(Target).chain(values.iter().map(Expr)).for_each(visit);
        }
        StmtKind::Call(call) => visit(Expr(call)),
        StmtKind::Function { target, function } => {
            [Target(target), Function(*function)].into_iter().for_each(visit);
        }
        StmtKind::LocalFunction { function, .. } => visit(Function(*function)),
        StmtKind::If { arms, otherwise } => {
            let arms = arms.iter().flat_map(|arm| [Expr(&arm.condition), Block(&arm.body)]);
            arms.chain(otherwise.iter().map(|it| Block(&it.body))).for_each(visit);
        }
        StmtKind::While { condition, body } => {
            [Expr(condition), Block(body)].into_iter().for_each(visit);
        }
        StmtKind::Repeat { body, condition } => {
            [Block(body), Expr(condition)].into_iter().for_each(visit);
        }
        StmtKind::For(it) => {
            match &it.over {
                Over::Numbers { start, limit, step, .. } => {
                    [start, limit].into_iter().chain(step).map(Expr).for_each(&mut *visit);
                }
                Over::Iterator { values, .. } => values.iter().map(Expr).for_each(&mut *visit),
            }
            visit(Block(&it.body));
        }
        StmtKind::Do(body) => visit(Block(body)),
        StmtKind::Break => {}
    }
}

fn of_expr<'a>(expr: &'a Expr, visit: &mut impl FnMut(Node<'a>)) {
    let mut part = |expr: &'a Expr| visit(Node::Expr(expr));
    match &expr.kind {
        ExprKind::Field(inner, _) | ExprKind::Unary(_, inner) | ExprKind::Paren(inner) => {
            part(inner);
        }
        ExprKind::Index(table, key) => [&**table, key].into_iter().for_each(part),
        ExprKind::Call(call) => [&call.callee].into_iter().chain(&call.args).for_each(part),
        ExprKind::Binary(it) => [&it.left, &it.right].into_iter().for_each(part),
        ExprKind::Table(entries) => entries.iter().for_each(|entry| match entry {
            Entry::Positional(value) | Entry::Named(_, value) => part(value),
            Entry::Keyed(key, value) => [key, value].into_iter().for_each(&mut part),
        }),
        ExprKind::Function(id) => visit(Node::Function(*id)),
        _ => {}
    }
}
