//! What is known in one case.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Op, Term, Terms, ValueSet};

/// A quick look at a term visits no more of its parts than this.
const QUICK_STEPS: u32 = 64;

/// [Bounded](Facts::bounded) facts keep no set of more runs than this.
const BOUNDED_RUNS: usize = 64;

/// They take a condition apart to this depth, and keep what is deeper whole.
const BOUNDED_DEPTH: u32 = 16;

/// The values that some terms are known to have. Facts can be taken back, the newest first.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    known: FxHashMap<Term, ValueSet>,
    /// Each term that has been narrowed, with what was known of it before.
    trail: Vec<(Term, Option<ValueSet>)>,
    is_bounded: bool,
}

/// A point to take [`Facts`] back to.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

impl Facts {
    /// Facts that pass over what would make a set ragged, so that no step costs much. What they rule
    /// out is still impossible.
    pub(crate) fn bounded() -> Facts {
        Facts { is_bounded: true, ..Facts::default() }
    }

    /// The present point.
    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    /// Forgets what has been learnt since `mark`.
    pub fn undo(&mut self, mark: Mark) {
        for (subject, before) in self.trail.drain(mark.0..).rev() {
            match before {
                Some(values) => self.known.insert(subject, values),
                None => self.known.remove(&subject),
            };
        }
    }

    /// Each term that something is known of, in the order of learning, with its values.
    pub fn iter(&self) -> impl Iterator<Item = (Term, &ValueSet)> {
        let firsts = self.trail.iter().filter(|(_, before)| before.is_none());
        firsts.map(|(subject, _)| (*subject, &self.known[subject]))
    }

    /// What is known of this very term, whatever is known of its parts.
    pub fn of<'a>(&'a self, terms: &'a Terms, subject: Term) -> &'a ValueSet {
        self.known.get(&subject).unwrap_or(terms.values(subject))
    }

    /// Learns that a term has one of `values`.
    pub fn narrow(&mut self, terms: &Terms, subject: Term, values: &ValueSet) {
        let known = self.of(terms, subject);
        if !known.is_within(values) {
            let narrowed = known.and(values);
            if self.is_bounded && narrowed.runs().len() > BOUNDED_RUNS {
                return;
            }
            self.trail.push((subject, self.known.insert(subject, narrowed)));
        }
    }

    /// Learns that a condition holds or fails, and what that says of its parts at a quick look.
    pub fn assume(&mut self, terms: &Terms, condition: Term, truth: bool) {
        let depth = if self.is_bounded { BOUNDED_DEPTH } else { u32::MAX };
        self.assume_within(terms, condition, truth, depth);
    }

    fn assume_within(&mut self, terms: &Terms, condition: Term, truth: bool, depth: u32) {
        let wanted = ValueSet::only(truth.into());
        if let Op::In(set) = terms.op(condition) {
            let set = terms.set(set);
            let values = if truth { set.clone() } else { set.complement() };
            return self.narrow(terms, terms.operands(condition)[0], &values);
        }
        if let Some([inner, yes, no]) = terms.as_if(condition).filter(|_| depth > 0) {
            let allows = |branch| self.values(terms, branch).meets(&wanted);
            let forced = self.truth(terms, inner).or_else(|| match (allows(yes), allows(no)) {
                (true, true) => None,
                (is_yes_allowed, _) => Some(is_yes_allowed),
            });
            if let Some(inner_truth) = forced {
                self.assume_within(terms, inner, inner_truth, depth - 1);
                let taken = if inner_truth { yes } else { no };
                return self.assume_within(terms, taken, truth, depth - 1);
            }
        }
        self.narrow(terms, condition, &wanted);
    }

    /// Learns that a long chain of `and` holds, one link at a time. Gives the number of links.
    pub(crate) fn assume_each(&mut self, terms: &Terms, chain: Term) -> usize {
        let mut links = Vec::new();
        let mut rest = chain;
        while let Some([before, last, Term::FALSE]) = terms.as_if(rest) {
            links.push(last);
            rest = before;
        }
        links.push(rest);
        links.iter().rev().for_each(|&link| self.assume(terms, link, true));
        links.len()
    }

    /// Whether a condition holds, if a quick look shows that.
    pub fn truth(&self, terms: &Terms, condition: Term) -> Option<bool> {
        self.values(terms, condition).single().map(|truth| truth != 0)
    }

    /// Every value that a term can have here, and perhaps some more. It takes only a quick look.
    pub fn values(&self, terms: &Terms, term: Term) -> ValueSet {
        self.values_within(terms, term, &mut { QUICK_STEPS })
    }

    fn values_within(&self, terms: &Terms, term: Term, steps: &mut u32) -> ValueSet {
        let own = self.of(terms, term);
        let op = terms.op(term);
        if *steps == 0 || op.is_free() || own.single().is_some() {
            return own.clone();
        }
        *steps -= 1;
        if let Some([condition, yes, no]) = terms.as_if(term) {
            let image = match self.values_within(terms, condition, steps).single() {
                Some(0) => self.values_within(terms, no, steps),
                Some(_) => self.values_within(terms, yes, steps),
                None => {
                    let yes = self.values_within(terms, yes, steps);
                    yes.or(&self.values_within(terms, no, steps))
                }
            };
            return own.and(&image);
        }
        let operands = terms.operands(term).iter();
        let operands: SmallVec<[_; 2]> =
            operands.map(|&operand| self.values_within(terms, operand, steps)).collect();
        own.and(&terms.image(op, &operands.iter().collect::<SmallVec<[_; 2]>>()))
    }

    /// The term without the outer `if`s that a quick look decides, or its value if it has but one.
    pub fn peel(&self, terms: &mut Terms, mut term: Term) -> Term {
        while let Some([condition, yes, no]) = terms.as_if(term)
            && let Some(truth) = self.truth(terms, condition)
        {
            term = if truth { yes } else { no };
        }
        if terms.value(term).is_some() {
            return term;
        }
        self.values(terms, term).single().map_or(term, |value| terms.constant(value))
    }

    /// The term with all of its parts that are decided here left out. Dice stay as they are.
    pub fn simplify(&self, terms: &mut Terms, term: Term) -> Term {
        self.simplify_with(terms, term, &mut FxHashMap::default())
    }

    /// The same, with the odds of dice made simpler too. A die that changes is a new term, of which
    /// no facts know, so it is for facts that say nothing about dice.
    pub fn simplify_dice_too(&self, terms: &mut Terms, term: Term) -> Term {
        let mut dice = FxHashMap::default();
        for &free in terms.free_terms(term).iter() {
            let mut inputs = terms.node(free).operands.clone();
            for input in &mut inputs {
                *input = self.simplify(terms, *input);
            }
            dice.insert(free, terms.rebuild(free, &inputs));
        }
        let term = terms.substitute(term, &mut dice);
        self.simplify(terms, term)
    }

    fn simplify_with(
        &self,
        terms: &mut Terms,
        term: Term,
        done: &mut FxHashMap<Term, Term>,
    ) -> Term {
        let term = self.peel(terms, term);
        if terms.operands(term).is_empty() || terms.op(term).is_free() {
            return term;
        }
        if let Some(&known) = done.get(&term) {
            return known;
        }
        let mut operands = terms.node(term).operands.clone();
        for operand in &mut operands {
            *operand = self.simplify_with(terms, *operand, done);
        }
        let rebuilt = terms.rebuild(term, &operands);
        let simplified = self.peel(terms, rebuilt);
        done.insert(term, simplified);
        simplified
    }
}
