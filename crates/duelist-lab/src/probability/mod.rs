//! The probabilities of the symbolic executor's cases.
//!
//! What a case knows about dice falls into groups that share no die, and its probability is the
//! product of theirs. A group whose odds depend on unknowns stays a *factor* of a formula.

mod count;
mod formula;
mod fraction;

use duelist_lang::symbolic::{Example, Facts, Op, Term, Terms, TooManyCases, ValueSet};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

pub(crate) use formula::{Formula, FormulaWriter};
pub(crate) use fraction::Fraction;

/// The most falls of a die that are looked at for one question.
const MAX_COUNTED: u64 = 3_000_000;

/// A term that depends on dice, and the values that it has.
pub(crate) type DiceFact = (Term, ValueSet);

/// A probability that depends on unknowns. Equal ones have the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Factor(u32);

/// A fraction, times any number of factors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Product {
    pub constant: Fraction,
    pub factors: SmallVec<[Factor; 2]>,
}

impl Product {
    pub(crate) fn of(constant: Fraction) -> Product {
        Product { constant, factors: SmallVec::new() }
    }

    pub(crate) fn multiply(&mut self, other: &Product) {
        if other.constant != Fraction::ONE {
            self.constant *= &other.constant;
        }
        self.factors.extend_from_slice(&other.factors);
    }
}

/// Works out probabilities, and keeps the factors of one question.
pub(crate) struct Probabilities {
    factors: IndexSet<Vec<DiceFact>, FxBuildHasher>,
    known: FxHashMap<SmallVec<[DiceFact; 1]>, Product>,
    budget: u64,
}

impl Default for Probabilities {
    fn default() -> Probabilities {
        Probabilities {
            factors: IndexSet::default(),
            known: FxHashMap::default(),
            budget: MAX_COUNTED,
        }
    }
}

impl Probabilities {
    /// The probability that the dice fall as `facts` say.
    pub(crate) fn of_case(
        &mut self,
        terms: &mut Terms,
        facts: &Facts,
    ) -> Result<Product, TooManyCases> {
        let about_dice = facts.iter().filter(|(subject, _)| terms.has_dice(*subject));
        let about_dice = about_dice.map(|(subject, values)| (subject, values.clone())).collect();
        self.of_facts(terms, about_dice)
    }

    /// The probability that all of these hold.
    pub(crate) fn of_facts(
        &mut self,
        terms: &mut Terms,
        mut facts: Vec<DiceFact>,
    ) -> Result<Product, TooManyCases> {
        let are_apart = facts.iter().all(|(subject, _)| terms.op(*subject).die().is_some());
        let mut product = Product::of(Fraction::ONE);
        while let Some(first) = facts.pop() {
            let mut group = SmallVec::from_buf([first]);
            if !are_apart {
                group.extend(take_sharing_dice(terms, &[group[0].0], &mut facts));
            }
            if !self.known.contains_key(&group) {
                let odds = self.of_group(terms, group.to_vec())?;
                self.known.insert(group.clone(), odds);
            }
            product.multiply(&self.known[&group]);
        }
        Ok(product)
    }

    /// A factor, with each of its terms changed.
    pub(crate) fn changed(
        &mut self,
        terms: &mut Terms,
        factor: Factor,
        mut change: impl FnMut(&mut Terms, Term) -> Term,
    ) -> Result<Product, TooManyCases> {
        // Two terms may become one, and then it has the values that both allow.
        let mut changed = IndexMap::<Term, ValueSet>::new();
        for (subject, values) in self.facts(factor) {
            let known = changed.entry(change(terms, *subject)).or_insert_with(ValueSet::all);
            *known = known.and(values);
        }
        self.of_facts(terms, changed.into_iter().collect())
    }

    /// The value of each formula in one situation.
    pub(crate) fn values_at<'a>(
        &mut self,
        terms: &mut Terms,
        formulas: impl Iterator<Item = &'a Formula> + Clone,
        example: &Example,
    ) -> Result<Vec<Fraction>, TooManyCases> {
        let factors: IndexSet<_> = formulas.clone().flat_map(Formula::factors).collect();
        let subjects = factors.iter().flat_map(|&factor| self.subjects(factor)).collect();
        let mut unknowns = example.replacements(terms, subjects);
        let mut values = FxHashMap::default();
        for factor in factors {
            let there =
                self.changed(terms, factor, |terms, it| terms.substitute(it, &mut unknowns))?;
            values.insert(factor, there.constant);
        }
        Ok(formulas.map(|formula| formula.value(|factor| &values[&factor])).collect())
    }

    /// What a factor is the probability of.
    pub(crate) fn facts(&self, factor: Factor) -> &[DiceFact] {
        &self.factors[factor.0 as usize]
    }

    /// The terms of those facts.
    pub(crate) fn subjects(&self, factor: Factor) -> Vec<Term> {
        self.facts(factor).iter().map(|(subject, _)| *subject).collect()
    }

    fn of_group(
        &mut self,
        terms: &mut Terms,
        mut group: Vec<DiceFact>,
    ) -> Result<Product, TooManyCases> {
        if group.iter().any(|(subject, values)| !terms.values(*subject).meets(values)) {
            return Ok(Product::of(Fraction::ZERO));
        }
        group.retain(|(subject, values)| !terms.values(*subject).is_within(values));
        if group.iter().all(|(subject, _)| !terms.has_unknowns(*subject)) {
            return count::count(terms, &group, &mut self.budget).map(Product::of);
        }
        if let [fact] = &mut group[..] {
            *fact = with_arms_sorted(terms, fact);
        }
        let subjects: Vec<_> = group.iter().map(|(subject, _)| *subject).collect();
        for (fact, subject) in group.iter_mut().zip(terms.renumber_dice(&subjects)) {
            *fact = (subject, fact.1.and(terms.values(subject)));
        }
        let factor = Factor(self.factors.insert_full(group).0 as u32);
        Ok(Product { constant: Fraction::ONE, factors: SmallVec::from_slice(&[factor]) })
    }
}

/// Takes the facts that share a die with `subjects` out of `facts`, and those that share one with them.
pub(crate) fn take_sharing_dice(
    terms: &mut Terms,
    subjects: &[Term],
    facts: &mut Vec<DiceFact>,
) -> Vec<DiceFact> {
    let mut dice = terms.parts(subjects.iter().copied());
    dice.retain(|&part| terms.op(part).die().is_some());
    let mut taken = Vec::new();
    while let Some(at) = facts
        .iter()
        .position(|(subject, _)| terms.free_terms(*subject).iter().any(|it| dice.contains(it)))
    {
        let fact = facts.remove(at);
        dice.extend(terms.free_terms(fact.0).iter().filter(|&&it| terms.op(it).die().is_some()));
        taken.push(fact);
    }
    taken
}

/// A fact about a pick, in a form that does not depend on the order of its arms.
fn with_arms_sorted(terms: &mut Terms, (subject, drawn): &DiceFact) -> DiceFact {
    if !matches!(terms.op(*subject), Op::Pick(_)) {
        return (*subject, drawn.clone());
    }
    let live = terms.values(*subject).iter();
    let arms = live.map(|arm| (terms.operands(*subject)[arm as usize], drawn.contains(arm)));
    let mut arms: Vec<_> = arms.collect();
    arms.sort_unstable();
    let weights: Vec<_> = arms.iter().map(|(weight, _)| *weight).collect();
    let drawn = (0..).zip(&arms).filter(|(_, (_, is_drawn))| *is_drawn).map(|(arm, _)| arm);
    (terms.rebuild(*subject, &weights), drawn.collect())
}
