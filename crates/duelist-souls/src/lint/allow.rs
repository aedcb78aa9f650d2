//! The comments that silence findings: `-- allow(code)` and `-- allow-file(code)`.

use std::collections::HashSet;

use duelist_core::Severity;
use duelist_lang::Diagnostic;

use super::{CODES, MAX_FINDINGS, Remark};
use crate::syntax::{Chunk, Span};

pub(super) struct Allowances<'a> {
    chunk: &'a Chunk,
    /// Each code with its line, or with `None` for the whole file.
    allowed: HashSet<(&'a str, Option<u32>)>,
    /// The codes that were written, and are not known.
    unknown: Vec<Span>,
}

impl<'a> Allowances<'a> {
    pub(super) fn read(chunk: &'a Chunk) -> Allowances<'a> {
        let mut allowances = Allowances { chunk, allowed: HashSet::new(), unknown: vec![] };
        for &span in &chunk.comments {
            let line = chunk.line(span);
            let meant = line + u32::from(chunk.line_span(line).start == span.start);
            for comment in chunk.slice(span).split("--").map(str::trim_start) {
                let of_line = comment.strip_prefix("allow(").map(|list| (list, Some(meant)));
                let of_file = comment.strip_prefix("allow-file(").map(|list| (list, None));
                let Some((list, line)) = of_line.or(of_file) else { continue };
                let list = list.split_once(')').map_or(list, |(list, _)| list);
                list.split(',').for_each(|name| allowances.add(name.trim(), line));
            }
        }
        allowances
    }

    /// `name` is a part of the chunk's text.
    fn add(&mut self, name: &'a str, line: Option<u32>) {
        let start = name.as_ptr().addr() - self.chunk.text.as_ptr().addr();
        if CODES.contains(&name) {
            self.allowed.insert((name, line));
        } else {
            self.unknown.push((start..start + name.len()).into());
        }
    }

    pub(super) fn allows(&self, code: &str, span: Span) -> bool {
        let lines = [Some(self.chunk.line(span)), None];
        lines.into_iter().any(|line| self.allowed.contains(&(code, line)))
    }

    pub(super) fn slips(&self) -> impl Iterator<Item = Remark> {
        self.unknown.iter().take(MAX_FINDINGS).map(|&span| {
            let name = self.chunk.slice(span);
            let message = format!("no finding that can be allowed is called `{name}`");
            let hint = Diagnostic::new("").suggest(name, CODES);
            let help = hint.advice().unwrap_or_default();
            Remark::new("unknown-allow", Severity::Warning, span, message, help)
        })
    }
}
