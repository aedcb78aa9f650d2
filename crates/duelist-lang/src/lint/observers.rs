//! Matches what a brain watches with what it handles.

use std::collections::HashSet;

use duelist_core::{EnumId, Sign, Surroundings, Type, Value};

use super::{Code, Remark, scan::Seen};
use crate::{
    Program,
    ir::{Expr, Handler},
};

/// An enum, and one of its members or with `None` any.
type Pattern = (EnumId, Option<Value>);

pub(super) fn mismatches(program: &Program, seen: &Seen, around: &Surroundings) -> Vec<Remark> {
    let handlers = || program.tree.behaviours().flat_map(|(_, behaviour)| &behaviour.handlers);
    let watched = seen.watches.iter().flat_map(|&(_, of, member)| [(of, Some(member)), (of, None)]);
    let watched: HashSet<Pattern> = watched.collect();
    let live = handlers().filter(|handler| seen.signs.contains(&Sign::Taken(handler.site)));
    let mut remarks: Vec<_> =
        live.filter_map(|handler| unheard(program, handler, &watched, around)).collect();

    // A guarded `on any` is there for its guard's sake, and answers no observer in particular.
    if !handlers().any(|handler| handler.event.is_none() && matches!(handler.guard, Expr::Const(1)))
    {
        let handled: HashSet<_> = handlers().filter_map(|each| pattern(program, each)).collect();
        let is_handled =
            |of, member| [Some(member), None].iter().any(|&m| handled.contains(&(of, m)));
        for &((site, _), of, member) in seen.watches.iter().filter(|w| !is_handled(w.1, w.2)) {
            let name = super::member_name(program, of, member);
            let message = format!("{name} is watched, but no handler takes it");
            let help = "add a handler for it, or do not watch it";
            remarks.push(Remark::new(Code::UnhandledObserver, program.span(site), message, help));
        }
    }
    remarks
}

/// What must be watched for the handler to hear anything.
fn pattern(program: &Program, handler: &Handler) -> Option<Pattern> {
    let event = &program.schema.events()[handler.event?.index()];
    match event.carries {
        Some(Type::Enum(of)) if event.watched => Some((of, handler.value)),
        _ => None,
    }
}

fn unheard(
    program: &Program,
    handler: &Handler,
    watched: &HashSet<Pattern>,
    around: &Surroundings,
) -> Option<Remark> {
    let (of, member) = pattern(program, handler)?;
    let span = program.span(handler.site);
    let name = member.map_or("anything".into(), |member| super::member_name(program, of, member));
    if !watched.contains(&(of, member)) {
        let message = format!("this handler can never run: the brain never watches {name}");
        let help =
            "the event is heard only after a `watch`; put one before the move that causes it";
        let remark = Remark::new(Code::UnobservedHandler, span, message, help);
        return Some(Remark { never: Some(Sign::Taken(handler.site)), ..remark });
    }
    around.absent.contains(&(of, member?)).then(|| {
        let message = format!("this handler can never run: nothing applies {name}");
        let help = "have a move apply or carry the effect, in the fighter's file";
        Remark::new(Code::UnappliedEffect, span, message, help)
    })
}
