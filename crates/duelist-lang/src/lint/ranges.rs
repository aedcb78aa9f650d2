//! Finds the tests that a sense's range decides.

use std::collections::{BTreeMap, HashSet};

use duelist_core::{Domain, Site, Surroundings, Type, Value};
use rustc_hash::FxHashMap;

use super::{
    Code, Remark,
    scan::Seen,
    space::{Space, range_of_sense},
};
use crate::{
    Program,
    source::Span,
    symbolic::{Term, ValueSet},
};

/// `seen` and `space` are those of the scan for dead code, in which senses have no bounds.
pub(super) fn decided_tests(
    seen: &Seen,
    space: &mut Space<'_>,
    around: &Surroundings,
) -> Vec<Remark> {
    let program = space.program;
    let mut ranges = Ranges::of(space, around);
    if ranges.offsets.is_empty() {
        return Vec::new();
    }
    // A test counts only if it comes out the same, by a range alone, each time that it is made.
    let mut decided = BTreeMap::<Site, Option<(bool, Term)>>::new();
    let mut reached = HashSet::new();
    for &(site, guard, result) in &seen.tests {
        if decided.get(&site) == Some(&None) {
            continue;
        }
        let truth = ranges.decide(space, result);
        let verdict = decided.entry(site).or_insert(truth.map(|truth| (truth, result)));
        if verdict.map(|(truth, _)| truth) != truth {
            *verdict = None;
        }
        if verdict.is_some() && space.may_hold(guard) {
            reached.insert(site);
        }
    }
    let decisive = decisive_conditions(program, seen);
    let mut remarks = Vec::new();
    for (site, verdict) in decided {
        let Some((holds, result)) = verdict.filter(|_| reached.contains(&site)) else { continue };
        let parts = space.terms.parts([result]);
        let Some(&offset) = parts.iter().find_map(|it| ranges.offsets.get(it)) else { continue };
        let span = program.span(site);
        // A limit beyond the walls does no harm, and a larger arena may need it.
        let is_spare_limit = holds && is_world_length(program, around, offset);
        if !is_spare_limit || decisive.contains(&span.start) {
            remarks.extend(remark(program, around, span, offset, holds));
        }
    }
    remarks
}

/// The senses that have a range.
struct Ranges {
    /// The offset of each one's unknown.
    offsets: FxHashMap<Term, usize>,
    /// For each, an unknown that keeps to its range, and one that goes a step beyond each end.
    within: FxHashMap<Term, Term>,
    just_beyond: FxHashMap<Term, Term>,
}

impl Ranges {
    fn of(space: &mut Space<'_>, around: &Surroundings) -> Ranges {
        let mut ranges = Ranges {
            offsets: FxHashMap::default(),
            within: FxHashMap::default(),
            just_beyond: FxHashMap::default(),
        };
        for (offset, &sense) in space.senses.iter().enumerate() {
            let range = range_of_sense(space.program, around, offset);
            let Some((low, high)) = range.filter(|(low, high)| low <= high) else { continue };
            let wider = ValueSet::between(low.saturating_sub(1), high.saturating_add(1));
            ranges.offsets.insert(sense, offset);
            ranges.within.insert(sense, space.terms.nameless(ValueSet::between(low, high)));
            ranges.just_beyond.insert(sense, space.terms.nameless(wider));
        }
        ranges
    }

    /// The result of a test, if the ranges decide it. One that only restates an end of a range, as
    /// `hp <= 100%` does, is left alone.
    fn decide(&mut self, space: &mut Space<'_>, result: Term) -> Option<bool> {
        let terms = &mut space.terms;
        if !terms.has_unknowns(result) || terms.has_dice(result) {
            return None;
        }
        match terms.substitute(result, &mut self.within) {
            Term::FALSE => Some(false),
            Term::TRUE => {
                (terms.substitute(result, &mut self.just_beyond) == Term::TRUE).then_some(true)
            }
            _ => None,
        }
    }
}

/// Where each condition of an `if` begins that has another branch or an `else` behind it.
fn decisive_conditions(program: &Program, seen: &Seen) -> HashSet<u32> {
    let later_branches = seen.branches.iter().filter(|&&(_, at)| at > 0);
    let conditions = &program.tree.annotations.conditions;
    later_branches.map(|(site, at)| conditions[site][at - 1].start).collect()
}

fn is_world_length(program: &Program, around: &Surroundings, offset: usize) -> bool {
    let is_length = program.schema.sense_of_word(offset).is_some_and(|it| it.ty == Type::Length);
    is_length && !is_declared(around, offset)
}

fn is_declared(around: &Surroundings, offset: usize) -> bool {
    matches!(around.domains.get(offset), None | Some(Domain::Any))
}

fn remark(
    program: &Program,
    around: &Surroundings,
    span: Span,
    offset: usize,
    holds: bool,
) -> Option<Remark> {
    let (name, ty) = program.schema.sense_at(offset)?;
    let show = |value| program.schema.show(ty, value);
    let range = match range_of_sense(program, around, offset)? {
        (low, Value::MAX) => format!("is never below {}", show(low)),
        (low, high) => format!("is always from {} to {}", show(low), show(high)),
    };
    let result = if holds { "always" } else { "never" };
    let message = format!("this test {result} holds: `{name}` {range}");
    let help = if is_declared(around, offset) {
        "compare it with a value in that range, or widen the range in the schema"
    } else {
        "compare it with a value in that range; if it is meant for another body or arena, add \
         `# allow(out-of-range)`"
    };
    Some(Remark::new(Code::OutOfRange, span, message, help))
}
