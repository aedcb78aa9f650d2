//! One situation, with one fall of the dice.

use duelist_core::{CERTAIN, Value};
use rustc_hash::FxHashMap;

use super::{Op, Term, Terms, image::bearing};

/// A value for each unknown and each die. An unknown that it does not name has its usual value.
#[derive(Clone, Debug, Default)]
pub struct Example {
    values: FxHashMap<Term, Value>,
}

impl Example {
    /// Gives an unknown or a die this value. A die that cannot fall so falls as near as it can.
    pub fn set(&mut self, free: Term, value: Value) {
        self.values.insert(free, value);
    }

    /// Takes over the values that `other` names.
    pub fn extend(&mut self, other: &Example) {
        self.values.extend(&other.values);
    }

    /// Each unknown in `roots` with its value here, for [`Terms::substitute`].
    pub fn replacements(&self, terms: &mut Terms, roots: Vec<Term>) -> FxHashMap<Term, Term> {
        let mut unknowns = terms.parts(roots);
        unknowns.retain(|&part| terms.as_unknown(part).is_some());
        unknowns.into_iter().map(|it| (it, terms.constant(self.given(terms, it)))).collect()
    }

    /// The value of a term here.
    pub fn value(&self, terms: &Terms, term: Term) -> Value {
        self.evaluate(terms, term, &mut FxHashMap::default())
    }

    /// The same, for a caller that asks about several terms and keeps what is `done`.
    pub(super) fn evaluate(
        &self,
        terms: &Terms,
        term: Term,
        done: &mut FxHashMap<Term, Value>,
    ) -> Value {
        let op = terms.op(term);
        if let Op::Const(value) = op {
            return value;
        }
        if let Some(&known) = done.get(&term) {
            return known;
        }
        terms.evaluations.set(terms.evaluations.get() + 1);
        let operands = terms.operands(term);
        let mut operand = |at: usize| self.evaluate(terms, operands[at], done);
        let value = match op {
            Op::Unknown(_) => self.given(terms, term),
            Op::Chance(_) => {
                let odds = operand(0);
                (odds >= CERTAIN || odds > 0 && self.given(terms, term) != 0).into()
            }
            Op::Pick(_) => {
                let wanted = self.given(terms, term);
                let mut arms = [wanted].into_iter().chain(terms.values(term).iter());
                arms.find(|&arm| operand(arm as usize) > 0).unwrap_or(wanted)
            }
            Op::Roll(_) => {
                let low = operand(0);
                self.given(terms, term).min(operand(1)).max(low)
            }
            Op::Arith(arith) => arith.apply(operand(0), operand(1)),
            Op::Bearing => bearing(operand(0)),
            Op::Order => operand(0).cmp(&operand(1)) as Value,
            Op::Highest => {
                let first_best =
                    (0..operands.len()).min_by_key(|&at| std::cmp::Reverse(operand(at)));
                first_best.unwrap_or(0) as Value
            }
            Op::In(set) => terms.set(set).contains(operand(0)).into(),
            Op::If => {
                let branch = if operand(0) != 0 { 1 } else { 2 };
                operand(branch)
            }
            Op::Const(_) | Op::Empty | Op::Push | Op::Record => 0,
        };
        done.insert(term, value);
        value
    }

    /// What an unknown or a die has been set to, within the values that it can ever have.
    pub(super) fn given(&self, terms: &Terms, free: Term) -> Value {
        let wanted = self.values.get(&free).copied().unwrap_or_else(|| usual(terms, free));
        terms.values(free).nearest(wanted).unwrap_or(wanted)
    }
}

/// The value of an unknown or a die in the common case.
pub(super) fn usual(terms: &Terms, free: Term) -> Value {
    terms.as_unknown(free).map_or(0, |unknown| unknown.usual)
}
