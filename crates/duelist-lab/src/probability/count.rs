//! Counts the ways in which dice can fall.

use duelist_core::CERTAIN;
use duelist_lang::symbolic::{Example, Facts, Op, Term, Terms, TooManyCases, ValueSet};

use super::{DiceFact, Fraction};

/// The probability that all of `wanted` hold. They must depend on no unknown. Each set of falls that
/// is looked at takes one from `budget` for each die.
pub(super) fn count(
    terms: &Terms,
    wanted: &[DiceFact],
    budget: &mut u64,
) -> Result<Fraction, TooManyCases> {
    let mut dice = terms.parts(wanted.iter().map(|(subject, _)| *subject));
    dice.retain(|&part| terms.op(part).die().is_some());
    let mut facts = Facts::default();
    for (subject, values) in wanted.iter().filter(|(subject, _)| dice.contains(subject)) {
        facts.narrow(terms, *subject, values);
    }
    Counter { terms, wanted, dice, facts, budget }.count()
}

struct Counter<'a> {
    terms: &'a Terms,
    wanted: &'a [DiceFact],
    dice: Vec<Term>,
    /// The falls that are being counted.
    facts: Facts,
    budget: &'a mut u64,
}

impl Counter<'_> {
    /// Halves the die with the most faces left, until the wanted facts all hold or one fails.
    fn count(&mut self) -> Result<Fraction, TooManyCases> {
        *self.budget = self.budget.checked_sub(self.dice.len() as u64).ok_or(TooManyCases)?;
        let terms = self.terms;
        let mut all_hold = true;
        for (subject, wanted) in self.wanted {
            let values = self.facts.values(terms, *subject);
            if !values.meets(wanted) {
                return Ok(Fraction::ZERO);
            }
            all_hold &= values.is_within(wanted);
        }
        let faces = |die: &Term| self.facts.of(terms, *die);
        let widest = self.dice.iter().max_by_key(|die| faces(die).count());
        let Some(&die) = widest.filter(|die| !all_hold && faces(die).count() > 1) else {
            return Ok(if all_hold || self.holds_exactly() { self.mass() } else { Fraction::ZERO });
        };
        let middle = faces(&die).nth(faces(&die).count() / 2).unwrap_or_default();
        let upper = ValueSet::at_least(middle);
        let mut sum = Fraction::ZERO;
        for half in [upper.complement(), upper] {
            let mark = self.facts.mark();
            self.facts.narrow(terms, die, &half);
            sum += &self.count()?;
            self.facts.undo(mark);
        }
        Ok(sum)
    }

    /// Whether the wanted facts hold, now that each die has one face left.
    fn holds_exactly(&self) -> bool {
        let mut example = Example::default();
        for &die in &self.dice {
            example.set(die, self.facts.of(self.terms, die).single().unwrap_or_default());
        }
        let holds =
            |(subject, values): &DiceFact| values.contains(example.value(self.terms, *subject));
        self.wanted.iter().all(holds)
    }

    fn mass(&self) -> Fraction {
        let mut product = Fraction::ONE;
        for &die in &self.dice {
            product *= &odds_of(self.terms, die, self.facts.of(self.terms, die));
        }
        product
    }
}

/// The probability that a die whose inputs are constants falls on one of `faces`.
fn odds_of(terms: &Terms, die: Term, faces: &ValueSet) -> Fraction {
    let input = |at: i32| i64::from(terms.value(terms.operands(die)[at as usize]).unwrap_or(0));
    let all_faces = terms.values(die);
    match terms.op(die) {
        Op::Chance(_) => {
            let odds = [i64::from(CERTAIN) - input(0), input(0)];
            Fraction::new(faces.iter().map(|passes| odds[passes as usize]).sum(), CERTAIN.into())
        }
        Op::Pick(_) => {
            Fraction::new(faces.iter().map(input).sum(), all_faces.iter().map(input).sum())
        }
        _ => Fraction::new(faces.count() as i64, all_faces.count() as i64),
    }
}
