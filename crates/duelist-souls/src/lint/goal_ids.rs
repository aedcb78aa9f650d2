//! Goals whose ids are nil when they are registered or queued.

use std::collections::HashMap;

use duelist_core::Severity;
use indexmap::IndexMap;

use super::{MAX_FINDINGS, Remark, registered::arguments, spelling};
use crate::{
    library::Scope,
    syntax::{Chunk, Node, Span, StmtKind},
};

const CODE: &str = "undefined-name";

/// The globals that the file's own level registers goals under, each with its first such use.
pub(super) type Registrations<'a> = IndexMap<&'a str, Span>;

pub(super) fn registrations(chunk: &Chunk) -> Registrations<'_> {
    let ids = chunk.body().stmts.iter().filter_map(|stmt| match &stmt.kind {
        StmtKind::Call(call) => arguments(call, &["RegisterTableGoal", "REGISTER_GOAL"]).first(),
        _ => None,
    });
    let mut first_uses = IndexMap::new();
    for (name, span) in ids.filter_map(|id| Some((&**id.as_global()?, id.span))) {
        first_uses.entry(name).or_insert(span);
    }
    first_uses
}

/// Whether the games' `goal_list` could give this name an id.
pub(super) fn is_listable(name: &str) -> bool {
    name.starts_with("GOAL_") && !name.starts_with("GOAL_RESULT")
}

/// An id that neither the script nor its scope assigns. Without the user's aicommon, it is taken
/// to be in `goal_list` unless its name speaks against that.
pub(super) fn unassigned(
    scope: &Scope,
    name: &str,
    read: Span,
    is_registered: bool,
) -> Option<Remark> {
    let meant = match scope.common {
        _ if is_registered => None,
        Some(_) => spelling::meant(name, scope.names()),
        None => spelling::meant(name, scope.library.goals()),
    };
    if scope.common.is_none() && is_listable(name) && meant.is_none() {
        return None;
    }
    let result = if is_registered { "the boss will stand still" } else { "it names no goal" };
    let message = format!("the goal id `{name}` is assigned nowhere, so {result}");
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!(
            "assign it before this line, as in `{name} = <its number>`, or in aicommon's `goal_list`"
        ),
    };
    Some(Remark::new(CODE, Severity::Error, read, message, help))
}

/// The ids that the script first assigns below their registration.
pub(super) fn late(chunk: &Chunk, scope: &Scope, registrations: &Registrations) -> Vec<Remark> {
    let mut assignments = HashMap::<&str, Span>::new();
    chunk.each(|node| {
        if let Node::Target(target) = node
            && let Some(name) = target.as_global()
        {
            assignments.entry(name).or_insert(target.span);
        }
    });
    let remark = |(&name, &used): (&&str, &Span)| {
        let assigned = assignments.get(name).filter(|&&it| it > used && !scope.defines(name))?;
        let message = format!(
            "the goal id `{name}` is not assigned until line {}, so the boss will stand still",
            chunk.line(*assigned)
        );
        let help = "move the assignment above this line";
        Some(Remark::new(CODE, Severity::Error, used, message, help))
    };
    registrations.iter().filter_map(remark).take(MAX_FINDINGS).collect()
}
