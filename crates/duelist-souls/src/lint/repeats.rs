//! Arms of an `if` that ask nothing which an earlier arm has not already taken.

use duelist_core::Severity;

use super::{MAX_FINDINGS, Remark, study::Study};
use crate::{
    api::{self, Method, Op},
    syntax::{Arm, BinaryOp, Call, Chunk, Expr, ExprKind, Name, Node, StmtKind},
};

/// How many arms back an arm is compared, and how many terms of a condition are.
const REACH: usize = 32;

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let mut remarks = vec![];
    study.chunk.each(|node| {
        if let Node::Stmt(stmt) = node
            && let StmtKind::If { arms, .. } = &stmt.kind
            && remarks.len() < MAX_FINDINGS
        {
            let before = |at: usize| &arms[at.saturating_sub(REACH)..at];
            remarks.extend((1..arms.len()).filter_map(|at| remark(study, before(at), &arms[at])));
        }
    });
    remarks
}

fn remark(study: Study, before: &[Arm], arm: &Arm) -> Option<Remark> {
    let chunk = study.chunk;
    let span = arm.condition.span;
    let is_told = study.analysis.record.branches.get(&span)?.is_some_and(|it| it.cause.is_some());
    if is_told || arm.body.stmts.is_empty() || !is_steady(&arm.condition) {
        return None;
    }
    let mut earlier = before.iter().rev().map(|it| &it.condition).take_while(|it| is_steady(it));
    let wider = earlier.find(|it| implies(chunk, &arm.condition, it))?;
    let message = format!(
        "this branch can never be taken: whenever its test holds, so does the one on line {}",
        chunk.line(wider.span)
    );
    let help = "put the narrower test first, or correct the one that was copied";
    Some(Remark::new("dead-branch", Severity::Warning, span, message, help))
}

/// Whether an expression changes nothing, and gives the same each time.
fn is_steady(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Field(it, _) | ExprKind::Unary(_, it) | ExprKind::Paren(it) => is_steady(it),
        ExprKind::Index(table, key) => is_steady(table) && is_steady(key),
        ExprKind::Binary(it) => is_steady(&it.left) && is_steady(&it.right),
        ExprKind::Call(call) => {
            call.method.as_ref().is_some_and(|it| api::only_reads(&it.text))
                && call.args.iter().all(is_steady)
        }
        ExprKind::Function(_) | ExprKind::Table(_) => false,
        _ => true,
    }
}

fn implies(chunk: &Chunk, narrow: &Expr, wide: &Expr) -> bool {
    let known = terms(narrow, BinaryOp::And);
    let follows = |term: &&Expr| known.iter().take(REACH).any(|it| is_within(chunk, it, term));
    let mut ways = terms(wide, BinaryOp::Or).into_iter().take(REACH);
    ways.any(|way| terms(way, BinaryOp::And).iter().all(follows))
}

/// What `op` joins, each without its `== true`.
fn terms(expr: &Expr, op: BinaryOp) -> Vec<&Expr> {
    let is_flag = |it: &Expr| it.as_call().is_some();
    match &expr.bare().kind {
        ExprKind::Binary(it) if it.op == op => [terms(&it.left, op), terms(&it.right, op)].concat(),
        ExprKind::Binary(it)
            if it.op == BinaryOp::Eq
                && matches!(it.right.kind, ExprKind::Bool(true))
                && is_flag(&it.left) =>
        {
            vec![&it.left]
        }
        _ => vec![expr.bare()],
    }
}

fn is_within(chunk: &Chunk, narrow: &Expr, wide: &Expr) -> bool {
    let sectors = narrow.as_call().zip(wide.as_call());
    is_same(chunk, narrow, wide) && varies(wide)
        || sectors.is_some_and(|(narrow, wide)| is_within_sector(chunk, narrow, wide))
}

/// A constant test is a switch, and no copy.
fn varies(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Unary(_, it) | ExprKind::Paren(it) => varies(it),
        ExprKind::Binary(it) => varies(&it.left) || varies(&it.right),
        kind => matches!(kind, ExprKind::Call(_) | ExprKind::Name(Name::Local(_))),
    }
}

fn is_within_sector(chunk: &Chunk, narrow: &Call, wide: &Call) -> bool {
    let method = Method::called_by(narrow);
    let first_size = match method.map(|it| it.op) {
        Some(Op::InOwnSector) => 2,
        Some(Op::InSector | Op::InSectorWithHeight) => 3,
        _ => return false,
    };
    let fits = |(at, (own, other)): (usize, (&Expr, &Expr))| {
        let sizes = own.fold(&|_| None).zip(other.fold(&|_| None)).filter(|_| at >= first_size);
        sizes.is_some_and(|(own, other)| 0.0 < own && own <= other) || is_same(chunk, own, other)
    };
    method == Method::called_by(wide)
        && narrow.args.len() == wide.args.len()
        && is_same(chunk, &narrow.callee, &wide.callee)
        && narrow.args.iter().zip(&wide.args).enumerate().all(fits)
}

/// Whether two expressions differ only in their spaces, and in the names that they call methods by.
fn is_same(chunk: &Chunk, one: &Expr, other: &Expr) -> bool {
    let same = |one, other| is_same(chunk, one, other);
    let text = |it: &Expr| chunk.slice(it.span).bytes().filter(|it| !it.is_ascii_whitespace());
    match (&one.kind, &other.kind) {
        (ExprKind::Call(one), ExprKind::Call(other)) if Method::called_by(one).is_some() => {
            Method::called_by(one) == Method::called_by(other)
                && same(&one.callee, &other.callee)
                && one.args.len() == other.args.len()
                && one.args.iter().zip(&other.args).all(|(one, other)| same(one, other))
        }
        (ExprKind::Binary(one), ExprKind::Binary(other)) => {
            one.op == other.op && same(&one.left, &other.left) && same(&one.right, &other.right)
        }
        (ExprKind::Unary(op, one), ExprKind::Unary(other_op, other)) => {
            op == other_op && same(one, other)
        }
        (ExprKind::Paren(one), ExprKind::Paren(other)) => same(one, other),
        _ => text(one).eq(text(other)),
    }
}
