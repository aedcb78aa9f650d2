//! Finds a script's faults without a fight.

mod acts;
mod allow;
mod assigned;
mod cooldowns;
mod counters;
mod dead;
pub(crate) mod dialect;
mod gates;
mod goal_ids;
mod hold;
mod methods;
mod names;
mod nil;
mod observers;
pub(crate) mod registered;
mod repeats;
pub(crate) mod spelling;
mod study;
mod surroundings;
mod tally;
#[cfg(test)]
mod tests;

use duelist_core::{Finding, Severity};

use crate::{
    flow::Analysis,
    library::Scope,
    syntax::{Chunk, Span},
};
use allow::Allowances;
pub(crate) use gates::Fact;
pub(crate) use study::Setting;
use study::Study;

/// Nobody reads more of one file's findings than this.
const MAX_FINDINGS: usize = 500;

/// The codes that an `allow` comment may name.
const CODES: &[&str] = &[
    "act-result",
    "cooldown-bypass",
    "cooldown-slot",
    "cooling-hold",
    "dead-branch",
    "missing-act",
    "missing-colon",
    "nil-weight",
    "one-shot-gate",
    "partly-checked",
    "undefined-name",
    "unhandled-observer",
    "unknown-allow",
    "unknown-method",
    "unobserved-handler",
    "unregistered-counter",
    "unused-act",
    "zero-weights",
];

/// A finding that may yet be silenced.
struct Remark {
    code: &'static str,
    severity: Severity,
    span: Span,
    message: String,
    help: String,
}

impl Remark {
    fn new(
        code: &'static str,
        severity: Severity,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Remark {
        Remark { code, severity, span, message: message.into(), help: help.into() }
    }

    fn finding(self, chunk: &Chunk) -> Finding {
        let Remark { code, severity, span, message, help } = self;
        Finding { code, severity, message, help, place: Some(chunk.place(span)), never: None }
    }
}

/// In the order of the text, without those that the author has silenced. Errors cannot be.
pub(crate) fn findings(
    chunk: &Chunk,
    scope: &Scope,
    analysis: &Analysis,
    setting: &Setting,
) -> Vec<Finding> {
    let allowances = Allowances::read(chunk);
    let mut remarks: Vec<Remark> = vec![];
    remarks.extend(dialect::remarks(chunk));
    remarks.extend(names::remarks(chunk, scope));
    remarks.extend(methods::remarks(chunk, &Vec::from_iter(crate::api::method_names())));
    remarks.extend(flow_remarks(Study { chunk, scope, analysis, setting }));
    remarks.extend(allowances.slips());
    remarks.retain(|it| it.severity == Severity::Error || !allowances.allows(it.code, it.span));
    remarks.sort_by_key(|remark| remark.span.start);
    remarks.dedup_by(|one, other| one.span == other.span && one.message == other.message);
    if let Some(next) = remarks.get_mut(MAX_FINDINGS) {
        let message = format!("only the first {MAX_FINDINGS} findings of a script are listed");
        let help = "mend them and check again";
        *next = Remark::new("partly-checked", Severity::Note, next.span, message, help);
    }
    remarks.into_iter().take(MAX_FINDINGS + 1).map(|remark| remark.finding(chunk)).collect()
}

fn flow_remarks(study: Study) -> Vec<Remark> {
    if !study.analysis.is_whole {
        let message = "this script has too many ways through its calls to follow each of them";
        let help = "its branches, acts, cooldowns and observers were not checked";
        return vec![Remark::new("partly-checked", Severity::Note, Span::default(), message, help)];
    }
    let lints = [
        dead::remarks,
        repeats::remarks,
        acts::remarks,
        cooldowns::remarks,
        hold::remarks,
        gates::remarks,
    ];
    let of_whole_minds = [counters::remarks, observers::remarks]
        .into_iter()
        .filter(|_| study.analysis.record.has_goal);
    lints.into_iter().chain(of_whole_minds).flat_map(|lint| lint(study)).collect()
}
