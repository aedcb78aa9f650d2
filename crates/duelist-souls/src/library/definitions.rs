//! What a file gives to other files.

use crate::syntax::{Chunk, Expr, ExprKind, FunctionId, Node, StmtKind, Word};

/// Each global that the file assigns at its own level, with the value if it has just one.
pub(super) fn assignments(chunk: &Chunk) -> impl Iterator<Item = (&Word, &Expr)> {
    let pairs = chunk.body().stmts.iter().filter_map(|stmt| match &stmt.kind {
        StmtKind::Assign { targets, values } => Some(targets.iter().zip(values)),
        _ => None,
    });
    pairs.flatten().filter_map(|(target, value)| Some((target.as_global()?, value)))
}

/// Each global function that the file defines at its own level.
pub(super) fn functions(chunk: &Chunk) -> impl Iterator<Item = (&Word, FunctionId)> {
    let declared = chunk.body().stmts.iter().filter_map(|stmt| match &stmt.kind {
        StmtKind::Function { target, function } => Some((target.as_global()?, *function)),
        _ => None,
    });
    declared.chain(assignments(chunk).filter_map(|(name, value)| match value.kind {
        ExprKind::Function(function) => Some((name, function)),
        _ => None,
    }))
}

/// Each global that the file assigns anywhere.
pub(super) fn globals(chunk: &Chunk) -> Vec<&Word> {
    let mut names = vec![];
    chunk.each(|node| {
        if let Node::Target(target) = node {
            names.extend(target.as_global());
        }
    });
    names
}

/// The constant of each goal that the file registers.
pub(crate) fn goals(chunk: &Chunk) -> impl Iterator<Item = &Word> {
    chunk.body().stmts.iter().filter_map(|stmt| {
        let StmtKind::Call(call) = &stmt.kind else { return None };
        let call = call.as_call()?;
        let registers =
            matches!(&**call.callee.as_global()?, "RegisterTableGoal" | "REGISTER_GOAL");
        call.args.first().filter(|_| registers)?.as_global()
    })
}
