//! Finds a script's faults without a fight.

mod allow;
mod assigned;
pub(crate) mod dialect;
mod methods;
mod names;
mod nil;
mod registered;
mod spelling;
mod surroundings;
mod tally;

use duelist_core::{Finding, Severity};

use crate::{
    library::Scope,
    syntax::{Chunk, Span},
};
use allow::Allowances;

/// Nobody reads more of one file's findings than this.
const MAX_FINDINGS: usize = 500;

/// The codes that an `allow` comment may name.
const CODES: &[&str] = &[
    "cooldown-bypass",
    "cooldown-slot",
    "cooling-hold",
    "dead-branch",
    "missing-colon",
    "partly-checked",
    "undefined-name",
    "unknown-allow",
    "unknown-method",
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
pub(crate) fn findings(chunk: &Chunk, scope: &Scope) -> Vec<Finding> {
    let allowances = Allowances::read(chunk);
    let mut remarks: Vec<Remark> = vec![];
    remarks.extend(dialect::remarks(chunk));
    remarks.extend(names::remarks(chunk, scope));
    remarks.extend(methods::remarks(chunk, &[]));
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
