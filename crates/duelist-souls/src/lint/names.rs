//! Globals that are read and never assigned, so that they are nil.

use std::collections::{BTreeSet, HashSet};

use duelist_core::Severity;
use duelist_lang::Diagnostic;
use indexmap::IndexMap;

use super::{
    MAX_FINDINGS, Remark,
    assigned::Assigned,
    dialect, goal_ids,
    nil::{Need, Raise, Tracker},
    registered::weighted_acts,
    spelling,
    surroundings::{function_at, locals_at},
    tally::Tally,
};
use crate::{
    library::Scope,
    syntax::{Chunk, Expr, ExprKind, FunctionId, Name, Node, Span},
};

const CODE: &str = "undefined-name";

const MAYBE_COMMON: &str = "if your aicommon defines it, give that folder with `--common`";

pub(super) fn remarks(chunk: &Chunk, scope: &Scope) -> Vec<Remark> {
    let assigned = Assigned::in_file(chunk).globals;
    let mut reads = IndexMap::<&str, Vec<Span>>::new();
    chunk.each(|node| {
        if let Node::Expr(Expr { span, kind: ExprKind::Name(Name::Global(name)) }) = node {
            reads.entry(name).or_default().push(*span);
        }
    });
    reads.retain(|name, _| {
        !(assigned.contains(name) || scope.defines(name) || dialect::covers_global(name))
    });
    let registrations = goal_ids::registrations(chunk);
    let (goals, reads): (IndexMap<_, _>, _) = reads
        .into_iter()
        .partition(|(name, _)| goal_ids::is_listable(name) || registrations.contains_key(name));
    let mut remarks = goal_ids::late(chunk, scope, &registrations);
    remarks.extend(goals.iter().take(MAX_FINDINGS).filter_map(|(name, reads)| {
        goal_ids::unassigned(scope, name, reads[0], registrations.contains_key(name))
    }));
    let mut names = Names { chunk, scope, assigned, reads, settled: HashSet::new(), remarks };
    if !names.reads.is_empty() {
        names.raising();
        names.missing_acts();
        names.passed_along();
    }
    names.remarks
}

struct Names<'a> {
    chunk: &'a Chunk,
    scope: &'a Scope,
    assigned: HashSet<&'a str>,
    /// Where each undefined name is read, goal ids apart.
    reads: IndexMap<&'a str, Vec<Span>>,
    /// The reads that lead to an error.
    settled: HashSet<Span>,
    remarks: Vec<Remark>,
}

impl<'a> Names<'a> {
    /// One error for each name in each function, since one edit mends them all.
    fn raising(&mut self) {
        let chunk = self.chunk;
        let is_nil =
            |name: &Name| matches!(name, Name::Global(it) if self.reads.contains_key(&**it));
        let mut raises = Tracker::new(self.scope).raises(chunk, FunctionId::MAIN, &is_nil);
        raises.sort_by_key(|raise| raise.operand.span);
        let mut seen = HashSet::new();
        for raise in raises {
            let Raise { origin, operand, need, .. } = raise;
            self.settled.insert(origin.span);
            let name = chunk.slice(origin.span);
            if seen.len() <= MAX_FINDINGS && seen.insert((name, function_at(chunk, operand.span))) {
                let help = self.advice(origin.span, matches!(need, Need::Call));
                let message = self.consequence(&raise);
                self.remarks.push(Remark::new(CODE, Severity::Error, operand.span, message, help));
            }
        }
    }

    fn consequence(&self, Raise { origin, operand, need, callee }: &Raise<'_>) -> String {
        let text = |expr: &Expr| self.chunk.slice(expr.bare().span);
        let subject = match (text(operand), text(origin)) {
            (name, _) if operand.bare().span == origin.span => format!("`{name}` is not defined"),
            (local, name) => format!("`{local}` holds `{name}`, which is not defined"),
        };
        let place = callee.map_or(String::new(), |callee| format!(" in `{}`", text(callee)));
        format!("{subject}, so {}{place} raises an error", need.verb())
    }

    fn missing_acts(&mut self) {
        for (act, slot) in weighted_acts(self.chunk) {
            if let Some(name) = act.as_global().filter(|name| self.reads.contains_key(&***name))
                && self.remarks.len() <= MAX_FINDINGS
            {
                self.settled.insert(act.span);
                let message = format!(
                    "`{name}` is not defined, so drawing act {slot}, which has a weight, raises an error"
                );
                let help = self.advice(act.span, true);
                self.remarks.push(Remark::new(CODE, Severity::Error, act.span, message, help));
            }
        }
    }

    fn passed_along(&mut self) {
        let constants: Vec<_> = self.scope.constants().map(|(name, _)| name).collect();
        let mut tally = Tally::default();
        for (at, (&name, reads)) in self.reads.iter().enumerate() {
            let mut reads = reads.iter().copied().filter(|read| !self.settled.contains(read));
            let Some(first) = reads.next() else { continue };
            let meant =
                (at < MAX_FINDINGS).then(|| spelling::meant(name, constants.iter().copied()));
            let Some(meant) = meant.flatten() else {
                [first].into_iter().chain(reads).for_each(|read| tally.add(name, read));
                continue;
            };
            let places = match reads.count() {
                0 => String::new(),
                1 => " here and in 1 other place".into(),
                more => format!(" here and in {more} other places"),
            };
            let message = format!("`{name}` is not defined, so it is nil{places}");
            let help = format!("did you mean the constant `{meant}`?");
            self.remarks.push(Remark::new(CODE, Severity::Warning, first, message, help));
        }
        let help = "that is no error in itself; define any that should have a value";
        let help = match self.scope.common {
            Some(_) => help.into(),
            None => format!("{help}, or give the aicommon folder that does with `--common`"),
        };
        self.remarks.extend(tally.note(
            CODE,
            "these names are not defined, and are read as nil",
            &help,
        ));
    }

    fn advice(&self, read: Span, is_called: bool) -> String {
        let name = self.chunk.slice(read);
        let locals = locals_at(self.chunk, read).into_iter().map(|it| &*self.chunk.local(it).name);
        let own: BTreeSet<_> = self.assigned.iter().copied().collect();
        let known = locals.chain(own).chain(self.scope.names());
        // `Act02` is another act than `Act32`, and no way to spell it.
        let could_be = |known: &&str| {
            known.len().abs_diff(name.len()) <= 3 && last_number(known) == last_number(name)
        };
        let guess = Diagnostic::new("").suggest(name, known.filter(could_be));
        let advice = match guess.advice().filter(|advice| advice.starts_with("did you mean")) {
            Some(guess) => guess.into(),
            None if is_called => "define the function".into(),
            None => format!("give it a value first, as in `local {name} = ...`"),
        };
        let is_constant = name.chars().take_while(|&it| it != '_').all(|it| !it.is_lowercase());
        if is_called || is_constant { self.with_caveat(advice) } else { advice }
    }

    fn with_caveat(&self, advice: String) -> String {
        match self.scope.common {
            Some(_) => advice,
            None if advice.ends_with('?') => format!("{advice} Or {MAYBE_COMMON}"),
            None => format!("{advice}; or {MAYBE_COMMON}"),
        }
    }
}

fn last_number(name: &str) -> Option<&str> {
    name.rsplit(|it: char| !it.is_ascii_digit()).find(|digits| !digits.is_empty())
}

#[cfg(test)]
mod tests;
