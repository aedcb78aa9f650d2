//! The functions that a script registers as acts and then gives a weight.

use std::collections::HashSet;

use super::nil::name_of;
use crate::syntax::{Chunk, Expr, ExprKind, Name, Node, StmtKind};

/// The `f` of each `acts[n] = REGIST_FUNC(ai, goal, f)`, with `n`, where a draw takes `acts` with
/// some `weights` and the script has `weights[n] = 30` or the like.
pub(crate) fn weighted_acts(chunk: &Chunk) -> Vec<(&Expr, u32)> {
    let mut draws = HashSet::new();
    let mut weighted = HashSet::new();
    let mut acts = vec![];
    chunk.each(|node| match node {
        Node::Expr(expr) => draws.extend(draw(expr)),
        Node::Stmt(stmt) if let StmtKind::Assign { targets, values } = &stmt.kind => {
            for (slot, value) in
                targets.iter().zip(values).filter_map(|(it, value)| Some((slot(it)?, value)))
            {
                weighted.extend(value.fold(&|_| None).filter(|&weight| weight > 0.0).map(|_| slot));
                acts.extend(arguments(value, &["REGIST_FUNC"]).get(2).map(|act| (act, slot)));
            }
        }
        _ => {}
    });
    let is_weighted = |table, number| {
        draws.iter().any(|&(weights, acts)| acts == table && weighted.contains(&(weights, number)))
    };
    let live = acts.into_iter().filter(|&(_, (table, number))| is_weighted(table, number));
    live.map(|(act, (_, number))| (act, number)).collect()
}

/// The tables of weights and of acts.
fn draw(expr: &Expr) -> Option<(&Name, &Name)> {
    let args = arguments(expr, &["Common_Battle_Activate", "Common_Kengeki_Activate"]);
    Some((name_of(args.get(2)?)?, name_of(args.get(3)?)?))
}

/// `table[number]`
fn slot(target: &Expr) -> Option<(&Name, u32)> {
    let ExprKind::Index(table, key) = &target.kind else { return None };
    Some((name_of(table)?, key.fold(&|_| None)? as u32))
}

/// None, unless this is a call of one of these globals.
pub(super) fn arguments<'a>(expr: &'a Expr, functions: &[&str]) -> &'a [Expr] {
    let is_wanted = |callee: &Expr| callee.as_global().is_some_and(|it| functions.contains(&&**it));
    expr.as_call().filter(|call| is_wanted(&call.callee)).map_or(&[], |call| &call.args)
}
