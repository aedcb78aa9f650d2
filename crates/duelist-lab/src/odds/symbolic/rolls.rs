//! Compares two distributions in one situation, where their outcomes may still hold rolls.

use std::collections::BTreeMap;

use duelist_core::Value;
use duelist_lang::symbolic::{Facts, TooManyCases, ValueSet, each_case};

use super::{
    distribution::Distribution,
    observe::Outcomes,
    observed::{Observed, Piece},
    space::Space,
};
use crate::probability::{DiceFact, Fraction};

/// The most falls of the dice that are listed one by one.
const MAX_FALLS: u64 = 20_000;

/// What one fall of the dice comes to: the text of an outcome, and the values in its gaps.
type Fall = (usize, Vec<Value>);

impl Outcomes {
    /// Whether two distributions that have no unknowns are equal, if that can be told.
    pub(super) fn are_equal(
        &self,
        space: &mut Space<'_>,
        sides: &[Distribution; 2],
    ) -> Result<Option<bool>, TooManyCases> {
        if sides[0] == sides[1] {
            return Ok(Some(true));
        }
        // Rolls that are written differently can still give the same values with the same odds.
        let mut texts = Vec::new();
        let mut budget = MAX_FALLS;
        match sides.each_ref().map(|side| self.falls(space, side, &mut texts, &mut budget)) {
            [Ok(own), Ok(other)] => Ok(Some(own == other)),
            _ => Ok(self.differ_in_a_range(space, sides)?.then_some(false)),
        }
    }

    /// The probability of each value of each roll, in a distribution that has no unknowns.
    fn falls(
        &self,
        space: &mut Space<'_>,
        side: &Distribution,
        texts: &mut Vec<Vec<Piece>>,
        budget: &mut u64,
    ) -> Result<BTreeMap<Fall, Fraction>, TooManyCases> {
        let mut falls = BTreeMap::<Fall, Fraction>::new();
        for (&outcome, formula) in &side.0 {
            let observed = &self.all[outcome];
            let text =
                texts.iter().position(|known| *known == observed.pieces).unwrap_or_else(|| {
                    texts.push(observed.pieces.clone());
                    texts.len() - 1
                });
            let mut facts = Facts::default();
            observed.given.iter().for_each(|it| facts.narrow(&space.terms, it.0, &it.1));
            let mut cases = Vec::new();
            each_case(&mut space.terms, &mut facts, budget, |case| {
                let values: Vec<_> = observed.values.iter().map(|&it| case.value(it)).collect();
                cases.push((values, case.facts.iter().map(|it| (it.0, it.1.clone())).collect()));
            })?;
            for (values, known) in cases {
                let mut share = share_of(space, observed, known)?;
                share *= formula.constant().ok_or(TooManyCases)?;
                *falls.entry((text, values)).or_default() += &share;
            }
        }
        falls.retain(|_, probability| *probability != Fraction::ZERO);
        Ok(falls)
    }

    /// For rolls with too many faces to list: whether some value is more often at or below one of
    /// the ends of its range for one brain than for the other.
    fn differ_in_a_range(
        &self,
        space: &mut Space<'_>,
        sides: &[Distribution; 2],
    ) -> Result<bool, TooManyCases> {
        for &outcome in sides.iter().flat_map(|side| side.0.keys()) {
            let observed = &self.all[outcome];
            let ends = observed.values.iter().enumerate().flat_map(|(gap, &value)| {
                let (low, high) = space.terms.values(value).ends().unwrap_or_default();
                [low, low.midpoint(high), high].map(|end| Some((gap, ValueSet::at_most(end))))
            });
            for test in [None].into_iter().chain(ends.collect::<Vec<_>>()) {
                let own = self.odds_of(space, &sides[0], &observed.pieces, test.as_ref())?;
                if own != self.odds_of(space, &sides[1], &observed.pieces, test.as_ref())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The probability of an outcome with this text, and perhaps with one of its gaps in a set.
    fn odds_of(
        &self,
        space: &mut Space<'_>,
        side: &Distribution,
        pieces: &[Piece],
        test: Option<&(usize, ValueSet)>,
    ) -> Result<Fraction, TooManyCases> {
        let mut sum = Fraction::ZERO;
        for (&outcome, formula) in &side.0 {
            let observed = &self.all[outcome];
            if observed.pieces == pieces {
                let mut facts = Facts::default();
                let tested = test.map(|(gap, values)| (observed.values[*gap], values.clone()));
                observed
                    .given
                    .iter()
                    .chain(&tested)
                    .for_each(|it| facts.narrow(&space.terms, it.0, &it.1));
                let known = facts.iter().map(|it| (it.0, it.1.clone())).collect();
                let mut share = share_of(space, observed, known)?;
                share *= formula.constant().ok_or(TooManyCases)?;
                sum += &share;
            }
        }
        Ok(sum)
    }
}

/// The probability of `known`, which includes what is given about an outcome's dice, given that.
fn share_of(
    space: &mut Space<'_>,
    observed: &Observed,
    known: Vec<DiceFact>,
) -> Result<Fraction, TooManyCases> {
    let part = space.probabilities.of_facts(&mut space.terms, known)?.constant;
    let whole = space.probabilities.of_facts(&mut space.terms, observed.given.clone())?.constant;
    Ok(if whole == Fraction::ZERO { whole } else { (part.to_large() / whole.to_large()).into() })
}
