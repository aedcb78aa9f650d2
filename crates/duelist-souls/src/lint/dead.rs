//! Branches that a roll, a distance or health can never take.

use std::collections::BTreeMap;

use duelist_core::Severity;

use super::{MAX_FINDINGS, Remark, study::Study};
use crate::flow::{DeadBranch, Foregone, Source};

const CODE: &str = "dead-branch";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Earlier tests of the same reading leave it nothing.
    Shadowed,
    /// A threshold gives it no share, as a designer does to try a boss without a move.
    SwitchedOff,
    /// It is an `else` after tests that cover every case, or does nothing anyway.
    Spare,
}

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let branches = study.analysis.record.branches.values().flatten();
    let dead = Vec::from_iter(branches.filter_map(|it| Some((it, it.cause?, kind(it, it.cause?)))));
    let of = |kind| dead.iter().filter(move |it| it.2 == kind);
    let note = |kind, message: &str, help| {
        let mut spans = of(kind).map(|(branch, ..)| branch.span);
        let first = spans.next()?;
        Some(Remark::new(
            CODE,
            Severity::Note,
            first,
            format!("{message}{}", study.also(spans)),
            help,
        ))
    };
    let off = note(
        Kind::SwitchedOff,
        "this branch is switched off by a threshold that leaves it no share of the roll",
        "move the threshold to bring the branch back",
    );
    let spare = note(
        Kind::Spare,
        "this branch is never taken, as the tests before it cover every case",
        "remove it, unless one of those tests is too wide",
    );
    let mut repeats = BTreeMap::<_, Vec<_>>::new();
    for (branch, cause, _) in of(Kind::Shadowed) {
        let key = (study.chunk.slice(cause.span), cause.range.to_string(), branch.is_eclipsed);
        repeats.entry(key).or_default().push((*branch, cause));
    }
    let warnings = repeats.values().take(MAX_FINDINGS).filter_map(|alike| {
        let ((branch, cause), others) = alike.split_first()?;
        Some(warning(study, branch, cause, &study.also(others.iter().map(|it| it.0.span))))
    });
    warnings.chain(off).chain(spare).chain(percentages(study)).collect()
}

fn percentages(study: Study) -> Option<Remark> {
    let mut tests = study.analysis.record.percentages.iter().copied();
    let first = tests.next()?;
    let message = format!(
        "this test always goes the same way, as `GetHpRate` is at most 1{}",
        study.also(tests)
    );
    Some(Remark::new(CODE, Severity::Warning, first, message, "write 50% as 0.5"))
}

fn kind(branch: &DeadBranch, cause: Foregone) -> Kind {
    let is_roll = matches!(cause.source, Source::Roll(_));
    if !cause.is_shadowed || is_roll && !cause.is_literal && cause.is_tie {
        Kind::SwitchedOff
    } else if branch.is_empty || branch.is_fallback && cause.is_tie {
        Kind::Spare
    } else {
        Kind::Shadowed
    }
}

fn warning(study: Study, branch: &DeadBranch, cause: &Foregone, also: &str) -> Remark {
    let subject = study.chunk.slice(cause.subject).lines().next().unwrap_or_default();
    let known = format!("`{subject}` is {}", cause.range);
    let why = match branch.is_eclipsed {
        true => {
            format!("the test on line {} always holds, as {known}", study.chunk.line(cause.span))
        }
        false => format!("by here {known}"),
    };
    let help = match cause.source {
        Source::Roll(_) => "the tests share one roll; reorder their thresholds, or roll again",
        _ => "compare it with the tests on the way here, or remove it",
    };
    let message = format!("this branch can never be taken: {why}{also}");
    Remark::new(CODE, Severity::Warning, branch.span, message, help)
}
