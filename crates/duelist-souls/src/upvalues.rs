//! Finds whether a script can keep anything in its locals, where the host cannot see it.

use std::collections::BTreeSet;

use crate::syntax::{
    Chunk, Entry, Expr, ExprKind, FunctionId, LocalId, Name, Node, Span, StmtKind, UnaryOp,
};

/// What the locals that outlive a call can hold.
#[derive(Debug)]
pub(crate) struct Upvalues {
    /// A function uses a local of the whole file that may not stay the same.
    pub can_change: bool,
    /// The first and last lines that do not say all about a function. Either it uses the locals of a
    /// call, or another function has the same lines.
    pub unclear_functions: BTreeSet<(usize, usize)>,
}

impl Upvalues {
    pub(crate) fn of(chunk: &Chunk) -> Upvalues {
        let constants = constants(chunk);
        let mut upvalues = Upvalues { can_change: false, unclear_functions: BTreeSet::new() };
        let mut all_lines = BTreeSet::new();
        for (_, function) in chunk.functions().filter(|(id, _)| *id != FunctionId::MAIN) {
            let end = Span { start: function.span.end - 1, end: function.span.end };
            let last = chunk.line(end) as usize;
            // Lua counts a function from the first or the last line of its header.
            let header_end = Span { start: function.header.end - 1, end: function.header.end };
            let firsts = chunk.line(function.span) as usize..=chunk.line(header_end) as usize;
            let mut is_unclear = !all_lines.insert((*firsts.start(), last));
            for local in function.upvalues.iter().filter(|local| !constants.contains(local)) {
                upvalues.can_change |= chunk.local(*local).function == FunctionId::MAIN;
                is_unclear = true;
            }
            if is_unclear {
                upvalues.unclear_functions.extend(firsts.map(|first| (first, last)));
            }
        }
        upvalues
    }
}

/// The locals of the file's outermost block that are the same all through every fight.
fn constants(chunk: &Chunk) -> BTreeSet<LocalId> {
    let passed_on = used_whole(chunk);
    let mut constants = BTreeSet::new();
    for stmt in &chunk.body().stmts {
        match &stmt.kind {
            StmtKind::LocalFunction { local, .. } => _ = constants.insert(*local),
            StmtKind::Local { locals, values } => {
                let is_constant = |local: &LocalId, value: &Expr| match &value.kind {
                    ExprKind::Table(entries) => {
                        !passed_on.contains(local)
                            && entries.iter().all(|it| is_plain_entry(chunk, it))
                    }
                    _ => is_plain(chunk, value),
                };
                let pairs = locals.iter().zip(values);
                constants.extend(
                    pairs.filter(|(local, value)| is_constant(local, value)).map(|it| it.0),
                );
            }
            _ => {}
        }
    }
    constants.retain(|&local| !chunk.local(local).reassigned);
    constants
}

fn is_plain_entry(chunk: &Chunk, entry: &Entry) -> bool {
    match entry {
        Entry::Positional(value) | Entry::Named(_, value) => is_plain(chunk, value),
        Entry::Keyed(key, value) => is_plain(chunk, key) && is_plain(chunk, value),
    }
}

/// Whether an expression makes no table and calls nothing.
fn is_plain(chunk: &Chunk, expr: &Expr) -> bool {
    let mut is_plain = true;
    chunk.walk(Node::Expr(expr), &mut |node| {
        let Node::Expr(part) = node else { return false };
        is_plain &= !matches!(part.kind, ExprKind::Table(_) | ExprKind::Call(_));
        true
    });
    is_plain
}

/// The locals that are used for more than to read an element or the length.
fn used_whole(chunk: &Chunk) -> BTreeSet<LocalId> {
    let mut looked_into = BTreeSet::new();
    let mut locals = BTreeSet::new();
    chunk.each(|node| {
        let Node::Expr(expr) = node else { return };
        match &expr.kind {
            ExprKind::Field(table, _)
            | ExprKind::Index(table, _)
            | ExprKind::Unary(UnaryOp::Len, table) => _ = looked_into.insert(table.span),
            ExprKind::Name(Name::Local(local)) if !looked_into.contains(&expr.span) => {
                locals.insert(*local);
            }
            _ => {}
        }
    });
    locals
}
