//! Calls of `ai:` and `goal:` methods that the game is not known to have.
//!
//! A decompiler calls the two objects `arg0` and `arg1`, so any method that the script does not
//! define itself is taken for one of theirs.

use std::collections::{BTreeMap, HashSet};

use duelist_core::Severity;

use super::{Remark, assigned::Assigned, dialect, spelling, tally::Tally};
use crate::syntax::{Call, Chunk, Expr, ExprKind, Label, Name, Node};

/// `known` are the methods that the game has. With none, nothing can be said.
pub(super) fn remarks(chunk: &Chunk, known: &[&str]) -> Vec<Remark> {
    if known.is_empty() {
        return vec![];
    }
    let own = Assigned::in_file(chunk).fields;
    let native = HashSet::<_>::from_iter(known.iter().copied());
    let mut remarks = vec![];
    let mut strangers = Tally::default();
    let mut slips = BTreeMap::new();
    chunk.each(|node| {
        let Node::Expr(Expr { kind: ExprKind::Call(call), .. }) = node else { return };
        let Some(Label { span, text }) = &call.method else {
            let label =
                dotted(call).filter(|it| native.contains(&*it.text) && !own.contains(&*it.text));
            return remarks.extend(label.map(missing_colon));
        };
        if native.contains(&**text) || own.contains(&**text) || dialect::covers_method(text) {
            return;
        }
        match *slips.entry(text).or_insert_with(|| spelling::meant(text, known.iter().copied())) {
            Some(meant) => remarks.push(Remark::new(
                "unknown-method",
                Severity::Warning,
                *span,
                format!(
                    "no method is known as `{text}`, and a call of a missing one raises an error"
                ),
                format!("did you mean `{meant}`?"),
            )),
            None => strangers.add(text, *span),
        }
    });
    remarks.extend(strangers.note(
        "unknown-method",
        "Duelist does not know these methods",
        "the game may have them all the same; check their spelling",
    ));
    remarks
}

/// The `name` of `object.name(...)`, where `object` is a local that is not passed as well.
fn dotted(call: &Call) -> Option<&Label> {
    let ExprKind::Field(object, label) = &call.callee.kind else { return None };
    let ExprKind::Name(object @ Name::Local(_)) = &object.kind else { return None };
    let is_object = |arg: &Expr| matches!(&arg.kind, ExprKind::Name(name) if name == object);
    (!call.args.first().is_some_and(is_object)).then_some(label)
}

fn missing_colon(Label { span, text }: &Label) -> Remark {
    let message =
        format!("the method `{text}` is called with a dot, so it does not get its object");
    Remark::new("missing-colon", Severity::Warning, *span, message, format!("write `:{text}(...)`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: &[&str] =
        &["GetDist", "GetDistY", "GetNumber", "Replaning", "Replanning", "TimingSetTimer"];

    fn found(body: &str) -> Vec<String> {
        let chunk = Chunk::parse("a.lua", format!("function f(ai, goal) {body} end")).unwrap();
        let show =
            |it: &Remark| format!("{:?} {}: {} / {}", it.severity, it.code, it.message, it.help);
        remarks(&chunk, KNOWN).iter().map(show).collect()
    }

    #[test]
    fn a_near_miss_is_a_warning() {
        for (call, meant) in [
            ("ai:GetNUmber(0)", "GetNumber"),
            ("goal:AddOn():TmiingSetTimer(0)", "TimingSetTimer"),
            ("ai:Replannning()", "Replanning"),
        ] {
            let first = &found(call)[0];
            assert!(first.starts_with("Warning unknown-method"), "{first}");
            assert!(first.ends_with(&format!("did you mean `{meant}`?")), "{first}");
        }
    }

    #[test]
    fn other_unknown_methods_share_a_note() {
        let [note] = &found("ai:GetDistZ() ai:Sing() ai:Sing()")[..] else { panic!() };
        assert!(note.starts_with("Note") && note.contains("`Sing` (2), `GetDistZ` (1)"), "{note}");
    }

    #[test]
    fn a_dot_for_a_colon_is_a_warning() {
        assert!(found("ai.GetDist(0)")[0].starts_with("Warning missing-colon"));
    }

    #[test]
    fn known_methods_and_the_scripts_own_pass() {
        for body in [
            "ai:GetDist(0) ai.GetDist(ai, 0)",
            "local t = { GetDist = f } t.GetDist(0)",
            "function Goal:Rest() end goal:Rest()",
        ] {
            assert_eq!(found(body), [""; 0]);
        }
    }
}
