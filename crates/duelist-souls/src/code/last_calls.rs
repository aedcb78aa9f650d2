//! Finds the calls after which a function has nothing left to do.

use std::collections::HashSet;

use super::sections::makes_a_call;
use crate::syntax::{Block, Call, Chunk, ExprKind, Node, Stmt, StmtKind};

/// The lines that have such a call, and no other call.
pub(super) fn lines(chunk: &Chunk) -> HashSet<u32> {
    let mut search = Search { chunk, last: HashSet::new(), others: HashSet::new() };
    for (_, function) in chunk.functions() {
        search.block(&function.body, true);
    }
    &search.last - &search.others
}

struct Search<'a> {
    chunk: &'a Chunk,
    last: HashSet<u32>,
    others: HashSet<u32>,
}

impl<'a> Search<'a> {
    fn block(&mut self, block: &'a Block, ends_function: bool) {
        let mut is_last = ends_function;
        for stmt in block.stmts.iter().rev() {
            self.statement(stmt, is_last || matches!(stmt.kind, StmtKind::Return(_)));
            is_last = returns_a_literal(stmt);
        }
    }

    fn statement(&mut self, stmt: &'a Stmt, is_last: bool) {
        let chunk = self.chunk;
        let call = match &stmt.kind {
            StmtKind::Call(call) => call.as_call(),
            StmtKind::Return(values) if values.len() == 1 => values[0].as_call(),
            _ => None,
        };
        if is_last && call.is_some_and(|call| self.is_simple(call)) {
            return self.last.extend(chunk.lines(stmt.span));
        }
        let is_branch = matches!(stmt.kind, StmtKind::If { .. } | StmtKind::Do(_));
        if let StmtKind::For(it) = &stmt.kind {
            self.others.extend(chunk.lines(it.header));
        }
        chunk.children(Node::Stmt(stmt), &mut |child| match child {
            Node::Block(block) => self.block(block, is_last && is_branch),
            Node::Expr(expr) | Node::Target(expr) if makes_a_call(chunk, expr) => {
                self.others.extend(chunk.lines(expr.span));
            }
            _ => {}
        });
    }

    /// It is the only call of its statement, and catches no error.
    fn is_simple(&self, call: &Call) -> bool {
        let catches = call.callee.as_global().is_some_and(|name| name.ends_with("pcall"));
        let mut parts = [&call.callee].into_iter().chain(&call.args);
        !catches && !parts.any(|part| makes_a_call(self.chunk, part))
    }
}

fn returns_a_literal(stmt: &Stmt) -> bool {
    let StmtKind::Return(values) = &stmt.kind else { return false };
    values
        .iter()
        .all(|it| matches!(it.kind, ExprKind::Nil | ExprKind::Bool(_) | ExprKind::Number(_)))
}
