//! Finds the picks that can have nothing to draw.

use super::{
    Code, Remark,
    minds::{Minds, Question},
    scan::Seen,
};
use crate::{
    Program,
    ir::CooldownId,
    symbolic::{Term, Terms, VisitKind},
};

/// The condition that no arm has any weight.
pub(super) fn is_empty(terms: &mut Terms, arms: &[(Term, Option<CooldownId>)]) -> Term {
    let contenders: Vec<_> = arms.iter().map(|&(contends, _)| contends).collect();
    let has_weight = terms.any(&contenders);
    terms.not(has_weight)
}

/// A pick that can be empty for some variables is let off only if no reachable mind has those.
pub(super) fn weightless(program: &Program, seen: &Seen, minds: &mut Minds<'_>) -> Vec<Remark> {
    minds.renew_budget();
    let mut questions = std::collections::HashMap::<_, Question>::new();
    for (step, visit) in minds.steps.visits() {
        if let VisitKind::Pick(site, arms) = &visit.kind
            && seen.weightless.contains(site)
        {
            let is_empty = is_empty(&mut minds.space.terms, arms);
            questions.entry(*site).or_default().add(&mut minds.space, step, visit.guard, is_empty);
        }
    }
    let mut remarks = Vec::new();
    for site in &seen.weightless {
        if !minds.rules_out(&questions.remove(site).unwrap_or_default()) {
            let message = "every weight of this pick can be 0 at once, and then it does nothing";
            let help = "add an arm that always has weight, or give a cooldown an `else 1`";
            remarks.push(Remark::new(Code::ZeroWeights, program.span(*site), message, help));
        }
    }
    remarks
}
