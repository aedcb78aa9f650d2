//! Splits situations and dice into the cases that a question can tell apart.
//!
//! A question is a plain function that looks at terms. Where it asks something that the facts leave
//! open, one answer is taken and the other is put by. The function is then run again for each
//! answer that was put by.

use duelist_core::Value;
use rustc_hash::FxHashMap;

use super::{Facts, Mark, Op, Term, Terms, ValueSet};

/// A calculation that can take more forms than this is tested as a whole, and not form by form.
const MAX_FORMS: u32 = 256;

/// What a plain case costs, in the units of [`Terms::work`].
pub const WORK_OF_A_CASE: u64 = 150;

/// A question has more cases than its budget allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyCases;

/// Some situations and falls of the dice, which are narrowed as far as a question needs.
pub struct Case<'a> {
    /// The store of terms.
    pub terms: &'a mut Terms,
    /// What is known so far. Anything that is added here lasts only as long as the newest split.
    pub facts: &'a mut Facts,
    /// The answers that are still to be taken, the newest last.
    splits: Vec<Split>,
    /// What terms have come to. An entry is good until the split before it is taken back.
    resolved: FxHashMap<Term, Term>,
    resolved_order: Vec<Term>,
}

struct Split {
    subject: Term,
    other_values: ValueSet,
    mark: Mark,
    resolved: usize,
}

/// Runs `ask` once for each case that it tells apart, within `facts`. The cases do not overlap, and
/// cover every situation and every fall of the dice. Each takes one from `budget`, or more if it
/// needs long searches.
///
/// A case can have a die fall in a way that has no weight there. See [`Case::can_be_drawn`].
pub fn each_case(
    terms: &mut Terms,
    facts: &mut Facts,
    budget: &mut u64,
    mut ask: impl FnMut(&mut Case<'_>),
) -> Result<(), TooManyCases> {
    let start = facts.mark();
    let mut case = Case {
        terms,
        facts,
        splits: Vec::new(),
        resolved: FxHashMap::default(),
        resolved_order: Vec::new(),
    };
    let result = loop {
        if *budget == 0 {
            break Err(TooManyCases);
        }
        let work = case.terms.work();
        ask(&mut case);
        *budget = budget.saturating_sub(1 + (case.terms.work() - work) / WORK_OF_A_CASE);
        if !case.take_other_answer() {
            break Ok(());
        }
    };
    case.facts.undo(start);
    result
}

impl Case<'_> {
    /// Whether a condition holds.
    pub fn holds(&mut self, condition: Term) -> bool {
        if let Some(known) = self.known(condition).and_then(|known| self.terms.value(known)) {
            return known != 0;
        }
        let truth = match self.terms.op(condition) {
            Op::If => {
                let branch = self.branch(condition);
                self.holds(branch)
            }
            Op::In(set) => {
                let set = self.terms.set(set).clone();
                self.test(self.terms.operands(condition)[0], &set)
            }
            _ => self.test(condition, &ValueSet::only(1)),
        };
        self.remember(condition, if truth { Term::TRUE } else { Term::FALSE });
        truth
    }

    /// Whether a term has one of these values.
    pub fn is_in(&mut self, term: Term, values: &ValueSet) -> bool {
        let condition = self.terms.is_in(term, values);
        self.holds(condition)
    }

    /// The value of a term. Each value that it can have is a case, so they should be few.
    pub fn value(&mut self, term: Term) -> Value {
        let mut term = self.resolve(term);
        let mut left = self.facts.values(self.terms, term);
        while let Some((lowest, _)) = left.ends() {
            if left.single().is_some() || self.is_in(term, &ValueSet::only(lowest)) {
                return lowest;
            }
            // Halving what is left passes quickly over values that it cannot have.
            left = left.without(&ValueSet::only(lowest));
            let middle = left.nth(left.count() / 2).unwrap_or(lowest);
            let is_low = self.is_in(term, &ValueSet::at_most(middle));
            let half = ValueSet::at_most(middle);
            left = if is_low { left.and(&half) } else { left.without(&half) };
            term = self.facts.peel(self.terms, term);
            left = left.and(&self.facts.values(self.terms, term));
        }
        // Only a case that cannot happen leaves no value.
        self.terms.values(term).ends().unwrap_or_default().0
    }

    /// The term with every condition inside it decided. What is left is a calculation on unknowns
    /// and dice. Conditions in the weights of dice stay.
    pub fn resolve(&mut self, term: Term) -> Term {
        if !self.terms.node(term).is_splittable {
            return term;
        }
        if let Some(known) = self.known(term) {
            return known;
        }
        let resolved = match self.terms.op(term) {
            Op::If => {
                let branch = self.branch(term);
                self.resolve(branch)
            }
            Op::In(_) => return if self.holds(term) { Term::TRUE } else { Term::FALSE },
            op => {
                let mut operands = self.terms.node(term).operands.clone();
                for operand in &mut operands {
                    *operand = if op.is_free() {
                        self.without_dice(*operand)
                    } else {
                        self.resolve(*operand)
                    };
                }
                let rebuilt = self.terms.rebuild(term, &operands);
                self.resolve(rebuilt)
            }
        };
        self.remember(term, resolved);
        resolved
    }

    /// The items of a list, first to last. Nothing inside them is decided.
    pub fn items(&mut self, list: Term) -> Vec<Term> {
        let mut items = Vec::new();
        let mut rest = self.branch(list);
        while let (Op::Push, &[before, item]) = (self.terms.op(rest), self.terms.operands(rest)) {
            items.push(item);
            rest = self.branch(before);
        }
        items.reverse();
        items
    }

    /// Whether each die that has been looked at can fall as it does here. This decides the guards
    /// and the odds that it depends on.
    pub fn can_be_drawn(&mut self) -> bool {
        let dice = self.facts.iter().filter(|(subject, _)| self.terms.op(*subject).die().is_some());
        let dice: Vec<_> = dice.map(|(die, values)| (die, values.clone())).collect();
        dice.into_iter().all(|(die, values)| {
            let is_allowed = self.terms.can_fall(die, &values);
            self.holds(is_allowed)
        })
    }

    /// The branch that a chain of `if`s comes to.
    fn branch(&mut self, mut term: Term) -> Term {
        while let Some([condition, yes, no]) = self.terms.as_if(term) {
            term = if self.holds(condition) { yes } else { no };
        }
        term
    }

    /// The term with each die in it replaced by how it falls.
    fn without_dice(&mut self, term: Term) -> Term {
        if !self.terms.has_dice(term) {
            return term;
        }
        let resolved = self.resolve(term);
        let mut fallen = FxHashMap::default();
        for &free in self.terms.free_terms(resolved).iter() {
            if self.terms.op(free).die().is_some() {
                let value = self.value(free);
                fallen.insert(free, self.terms.constant(value));
            }
        }
        self.terms.substitute(resolved, &mut fallen)
    }

    fn test(&mut self, subject: Term, values: &ValueSet) -> bool {
        let possible = self.facts.values(self.terms, subject);
        if possible.is_within(values) || !possible.meets(values) {
            return possible.meets(values);
        }
        let simpler = self.one_step_simpler(subject);
        if simpler != subject {
            return self.is_in(simpler, values);
        }
        let other_values = values.complement();
        if !self.facts.allows(self.terms, subject, values) {
            return false;
        }
        if self.facts.allows(self.terms, subject, &other_values) {
            let mark = self.facts.mark();
            let resolved = self.resolved_order.len();
            self.splits.push(Split { subject, other_values, mark, resolved });
            self.facts.narrow(self.terms, subject, values);
        }
        true
    }

    /// Decides no more of a term than one operand, since that may be enough for a test.
    fn one_step_simpler(&mut self, term: Term) -> Term {
        let node = self.terms.node(term);
        if node.op == Op::If {
            return self.branch(term);
        }
        if node.forms > MAX_FORMS && !node.has_dice {
            return term;
        }
        if node.op.is_free() || node.op == Op::Highest && node.is_splittable {
            return self.resolve(term);
        }
        if !node.is_splittable {
            // Scores keep the form that the brain gave them, which is what a reader knows.
            let has_scores = node.op == Op::Highest;
            return if has_scores { term } else { self.facts.simplify(self.terms, term) };
        }
        let mut operands = node.operands.clone();
        if let Some(operand) = operands.iter_mut().find(|it| self.terms.node(**it).is_splittable) {
            *operand = self.resolve(*operand);
        }
        self.terms.rebuild(term, &operands)
    }

    fn known(&self, term: Term) -> Option<Term> {
        if self.terms.value(term).is_some() {
            Some(term)
        } else {
            self.resolved.get(&term).copied()
        }
    }

    fn remember(&mut self, term: Term, resolved: Term) {
        // An older entry may be in use, and must be what is found again after a split is taken back.
        if let std::collections::hash_map::Entry::Vacant(entry) = self.resolved.entry(term) {
            entry.insert(resolved);
            self.resolved_order.push(term);
        }
    }

    fn take_other_answer(&mut self) -> bool {
        let Some(Split { subject, other_values, mark, resolved }) = self.splits.pop() else {
            return false;
        };
        for term in self.resolved_order.drain(resolved..) {
            self.resolved.remove(&term);
        }
        self.facts.undo(mark);
        self.facts.narrow(self.terms, subject, &other_values);
        true
    }
}

impl Terms {
    /// The condition that a die can fall on one of `values`.
    pub fn can_fall(&mut self, die: Term, values: &ValueSet) -> Term {
        let inputs = self.node(die).operands.clone();
        let ways: Vec<_> = match self.op(die) {
            Op::Chance(_) => {
                let odds = [ValueSet::at_most(duelist_core::CERTAIN - 1), ValueSet::at_least(1)];
                values.iter().map(|passes| self.is_in(inputs[0], &odds[passes as usize])).collect()
            }
            Op::Pick(_) => {
                let weights = values.iter().map(|arm| inputs[arm as usize]);
                weights.map(|weight| self.is_in(weight, &ValueSet::at_least(1))).collect()
            }
            _ => {
                let top = self.arith(crate::op::Arith::Max, inputs[0], inputs[1]);
                let overlaps = values.runs().iter().map(|&(low, high)| {
                    let starts_in_time = self.is_in(inputs[0], &ValueSet::at_most(high));
                    let reaches = self.is_in(top, &ValueSet::at_least(low));
                    self.and(starts_in_time, reaches)
                });
                overlaps.collect()
            }
        };
        self.any(&ways)
    }
}
