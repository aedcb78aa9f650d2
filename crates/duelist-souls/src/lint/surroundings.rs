//! What encloses a place in a script.

use crate::syntax::{Chunk, FunctionId, LocalId, Node, Over, Span, StmtKind};

/// The innermost function that `span` is in.
pub(super) fn function_at(chunk: &Chunk, span: Span) -> Option<FunctionId> {
    chunk.functions().filter(|(_, it)| it.span.contains(span)).map(|(id, _)| id).last()
}

/// Whether `span` is in a branch of an `if` that `other` is not in.
pub(super) fn is_branched_off(chunk: &Chunk, span: Span, other: Span) -> bool {
    let mut is_apart = false;
    chunk.walk(Node::Function(FunctionId::MAIN), &mut |node| {
        let Node::Stmt(stmt) = node else { return true };
        if let StmtKind::If { arms, otherwise } = &stmt.kind {
            let mut bodies =
                arms.iter().map(|it| &it.body).chain(otherwise.iter().map(|it| &it.body));
            is_apart |= bodies.any(|body| body.span.contains(span) && !body.span.contains(other));
        }
        stmt.span.contains(span)
    });
    is_apart
}

/// The locals that are in scope at `span`, innermost first.
pub(super) fn locals_at(chunk: &Chunk, span: Span) -> Vec<LocalId> {
    let mut found = vec![];
    chunk.walk(Node::Function(FunctionId::MAIN), &mut |node| match node {
        Node::Block(block) => block.span.contains(span),
        Node::Expr(expr) | Node::Target(expr) => expr.span.contains(span),
        Node::Function(id) => {
            let function = chunk.function(id);
            found.extend(function.params.iter().filter(|_| function.span.contains(span)));
            true
        }
        Node::Stmt(stmt) => {
            match &stmt.kind {
                StmtKind::Local { locals, .. } if stmt.span.end <= span.start => {
                    found.extend(locals)
                }
                StmtKind::LocalFunction { local, .. } if stmt.span.start < span.start => {
                    found.push(*local)
                }
                StmtKind::For(it) if it.body.span.contains(span) => match &it.over {
                    Over::Numbers { local, .. } => found.push(*local),
                    Over::Iterator { locals, .. } => found.extend(locals),
                },
                _ => {}
            }
            stmt.span.contains(span)
        }
    });
    found.reverse();
    found
}
