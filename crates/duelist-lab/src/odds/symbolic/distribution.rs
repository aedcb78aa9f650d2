//! The probability of each outcome, in one cell or in one situation.

use std::collections::BTreeMap;

use duelist_lang::symbolic::{Example, Facts, Op, Term, Terms, TooManyCases, ValueSet};
use rustc_hash::FxHashMap;

use super::{
    observe::Outcomes,
    space::Space,
    ways::{Condition, Region, Way},
};
use crate::probability::{Factor, Formula, Fraction, Probabilities, Product};

/// The work of changing one product or one value, in the units of [`Space::budget`].
const WORK_OF_A_CHANGE: u64 = 25;

/// By the number of each outcome. One that cannot happen is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Distribution(pub BTreeMap<usize, Formula>);

impl Distribution {
    /// One for each of the `sides`.
    pub(super) fn of(ways: &[&Way], sides: usize) -> Vec<Distribution> {
        let mut distributions = vec![Distribution::default(); sides];
        for way in ways {
            distributions[way.side].add(way.outcome, way.probability.clone());
        }
        distributions
    }

    pub(super) fn add(&mut self, outcome: usize, probability: Product) {
        if probability.constant != Fraction::ZERO {
            self.0.entry(outcome).or_default().add(probability);
        }
    }

    /// With what `facts` say about the unknowns put in.
    pub(super) fn given(
        &self,
        space: &mut Space<'_>,
        outcomes: &mut Outcomes,
        facts: &Facts,
    ) -> Result<Distribution, TooManyCases> {
        self.changed(space, outcomes, |terms, term| facts.simplify_dice_too(terms, term))
    }

    /// In one situation.
    pub(super) fn at(
        &self,
        space: &mut Space<'_>,
        outcomes: &mut Outcomes,
        example: &Example,
    ) -> Result<Distribution, TooManyCases> {
        let varying = self.varying_terms(space, outcomes);
        let mut values = example.replacements(&mut space.terms, varying);
        self.changed(space, outcomes, |terms, term| terms.substitute(term, &mut values))
    }

    /// With each term of its outcomes and its factors changed.
    pub(super) fn changed(
        &self,
        space: &mut Space<'_>,
        outcomes: &mut Outcomes,
        mut change: impl FnMut(&mut Terms, Term) -> Term,
    ) -> Result<Distribution, TooManyCases> {
        let products: usize = self.0.values().map(|formula| formula.products().len()).sum();
        let values: usize = self.0.keys().map(|&outcome| outcomes.all[outcome].values.len()).sum();
        space.spend(WORK_OF_A_CHANGE * (4 + products + values) as u64)?;
        let Space { terms, probabilities, .. } = space;
        let mut factors = FxHashMap::<Factor, Product>::default();
        let mut changed = Distribution::default();
        for (&outcome, formula) in &self.0 {
            let outcome = match &outcomes.all[outcome] {
                observed if observed.values.is_empty() => outcome,
                observed => {
                    let observed = observed.changed(terms, &mut change);
                    outcomes.all.insert_full(observed).0
                }
            };
            for Product { constant, factors: own } in formula.products() {
                let mut product = Product::of(constant.clone());
                for factor in own {
                    if !factors.contains_key(factor) {
                        factors
                            .insert(*factor, probabilities.changed(terms, *factor, &mut change)?);
                    }
                    product.multiply(&factors[factor]);
                }
                changed.add(outcome, product);
            }
        }
        // What is left when there is no other outcome is certain, whatever its formula.
        if let (1, Some(only)) = (changed.0.len(), changed.0.values_mut().next()) {
            *only = Formula::default();
            only.add(Product::of(Fraction::ONE));
        }
        Ok(changed)
    }

    /// The terms in its factors.
    pub(super) fn factor_terms(&self, probabilities: &Probabilities) -> Vec<Term> {
        let mut factors: Vec<_> = self.0.values().flat_map(Formula::factors).collect();
        factors.sort_unstable();
        factors.dedup();
        factors.into_iter().flat_map(|factor| probabilities.subjects(factor)).collect()
    }

    /// The terms in its factors and its outcomes that depend on unknowns.
    pub(super) fn varying_terms(&self, space: &Space<'_>, outcomes: &Outcomes) -> Vec<Term> {
        let mut varying = self.factor_terms(&space.probabilities);
        varying.extend(self.0.keys().flat_map(|&outcome| outcomes.all[outcome].terms()));
        varying.retain(|&term| space.terms.has_unknowns(term));
        varying
    }
}

/// The tests inside `terms` that can go either way in `region`, and that have no other inside them.
pub(super) fn open_tests(space: &Space<'_>, region: &Region, terms: Vec<Term>) -> Vec<Condition> {
    let store = &space.terms;
    let tests = store.parts(terms).into_iter().filter_map(|part| match store.op(part) {
        Op::In(set) => Some((store.operands(part)[0], store.set(set).clone())),
        Op::Unknown(_) if store.values(part).runs() == [(0, 1)] => Some((part, ValueSet::only(0))),
        _ => None,
    });
    let is_plain = |subject| !store.has_dice(subject) && !store.is_splittable(subject);
    tests.filter(|test| is_plain(test.0) && region.truth(space, test).is_none()).collect()
}
