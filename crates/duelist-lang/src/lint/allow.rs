//! The comments that silence findings: `# allow(code)` and `# allow-file(code)`.

use std::collections::HashSet;

use super::{Code, Remark};
use crate::{Diagnostic, source::Span};

#[derive(Default)]
pub(super) struct Allowances {
    /// Each code with its line, or with `None` for the whole file.
    allowed: HashSet<(Code, Option<u32>)>,
    /// The codes that were written, and are not known.
    unknown: Vec<Span>,
}

impl Allowances {
    pub(super) fn read(text: &str) -> Allowances {
        let mut allowances = Allowances::default();
        for (number, line) in (1..).zip(text.split('\n')) {
            let Some(start) = comment_start(line) else { continue };
            let meant = if line[..start].trim().is_empty() { number + 1 } else { number };
            for comment in line[start..].split('#').map(str::trim_start) {
                let of_line = comment.strip_prefix("allow(").map(|list| (list, Some(meant)));
                let of_file = comment.strip_prefix("allow-file(").map(|list| (list, None));
                let Some((list, line)) = of_line.or(of_file) else { continue };
                let list = list.split_once(')').map_or(list, |(list, _)| list);
                list.split(',').for_each(|name| allowances.add(text, name.trim(), line));
            }
        }
        allowances
    }

    /// `name` is a part of `text`.
    fn add(&mut self, text: &str, name: &str, line: Option<u32>) {
        let start = (name.as_ptr().addr() - text.as_ptr().addr()) as u32;
        match Code::ALL.into_iter().find(|code| code.name() == name) {
            Some(code) => self.allowed.extend([(code, line)]),
            None => self.unknown.push(Span { start, end: start + name.len() as u32 }),
        }
    }

    pub(super) fn allows(&self, code: Code, line: u32) -> bool {
        [Some(line), None].into_iter().any(|line| self.allowed.contains(&(code, line)))
    }

    pub(super) fn slips<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Remark> + 'a {
        self.unknown.iter().take(super::MAX_FINDINGS).map(|&span| {
            let name = &text[span.start as usize..span.end as usize];
            let message = format!("no finding that can be allowed is called `{name}`");
            let hint = Diagnostic::new("").suggest(name, Code::ALL.map(Code::name));
            Remark::new(
                Code::UnknownAllow,
                span,
                message,
                hint.advice().unwrap_or_default().to_owned(),
            )
        })
    }
}

/// The first `#` that is not between quotes.
fn comment_start(line: &str) -> Option<usize> {
    let mut quoted = false;
    line.find(|c| {
        quoted ^= c == '"';
        c == '#' && !quoted
    })
}
