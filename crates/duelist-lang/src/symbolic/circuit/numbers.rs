//! Whole numbers as wires. A result has as many bits as it needs, so nothing overflows.

use duelist_core::Value;

use super::gates::{Bit, Gates};
use crate::symbolic::ValueSet;

/// In two's complement, with the lowest bit first. The last bit is the sign.
#[derive(Clone)]
pub(super) struct Number(Vec<Bit>);

/// The bits that a value takes, with its sign.
fn width_of(value: i64) -> usize {
    let magnitude = if value < 0 { !value } else { value };
    (i64::BITS - magnitude.leading_zeros()) as usize + 1
}

fn width_of_set(values: &ValueSet) -> usize {
    let (low, high) = values.ends().unwrap_or_default();
    width_of(low.into()).max(width_of(high.into()))
}

impl Number {
    pub(super) fn of_bits(bits: Vec<Bit>) -> Number {
        Number(bits)
    }

    pub(super) fn lowest_bit(&self) -> Bit {
        self.0[0]
    }

    pub(super) fn sign(&self) -> Bit {
        self.0[self.0.len() - 1]
    }

    /// Without the bits that none of `values` needs.
    pub(super) fn fitted_to(mut self, values: &ValueSet) -> Number {
        self.0.truncate(width_of_set(values));
        self
    }

    fn bit(&self, position: usize) -> Bit {
        self.0.get(position).copied().unwrap_or(self.sign())
    }

    fn width_with(&self, other: &Number) -> usize {
        self.0.len().max(other.0.len())
    }
}

impl Gates {
    pub(super) fn constant(&self, value: i64) -> Number {
        Number((0..width_of(value)).map(|at| self.truth(value >> at & 1 == 1)).collect())
    }

    /// 1 or 0.
    pub(super) fn number_of(&self, bit: Bit) -> Number {
        Number(vec![bit, self.truth(false)])
    }

    /// A number that the solver may set to any of `values`.
    pub(super) fn any_of(&mut self, values: &ValueSet) -> Number {
        let number = Number((0..width_of_set(values)).map(|_| self.free_bit()).collect());
        let is_allowed = self.is_in(&number, values);
        self.require(is_allowed);
        number
    }

    /// A number's value in the solution.
    pub(super) fn read_number(&self, number: &Number) -> Value {
        let ones = (0..Value::BITS).filter(|&at| self.read(number.bit(at as usize)));
        ones.fold(0, |value, at| value | 1 << at)
    }

    pub(super) fn choose(&mut self, condition: Bit, yes: &Number, no: &Number) -> Number {
        let positions = 0..yes.width_with(no);
        Number(positions.map(|at| self.choose_bit(condition, yes.bit(at), no.bit(at))).collect())
    }

    pub(super) fn less(&mut self, left: &Number, right: &Number) -> Bit {
        let width = left.width_with(right);
        let mut is_less = self.truth(false);
        for at in 0..width {
            // The highest bit that differs decides. A sign counts the other way round.
            let differs = self.xor(left.bit(at), right.bit(at));
            let decider = if at + 1 == width { left } else { right };
            is_less = self.choose_bit(differs, decider.bit(at), is_less);
        }
        is_less
    }

    pub(super) fn is_in(&mut self, number: &Number, values: &ValueSet) -> Bit {
        let mut is_in = self.truth(false);
        for &(low, high) in values.runs() {
            let is_below = self.less(number, &self.constant(low.into()));
            let is_above = self.less(&self.constant(high.into()), number);
            let is_in_run = self.and(!is_below, !is_above);
            is_in = self.or(is_in, is_in_run);
        }
        is_in
    }

    pub(super) fn min(&mut self, left: &Number, right: &Number) -> Number {
        let is_less = self.less(left, right);
        self.choose(is_less, left, right)
    }

    pub(super) fn max(&mut self, left: &Number, right: &Number) -> Number {
        let is_less = self.less(left, right);
        self.choose(is_less, right, left)
    }

    /// Stops a number at the largest value, or its negative.
    pub(super) fn saturate(&mut self, number: &Number) -> Number {
        if number.0.len() < Value::BITS as usize {
            return number.clone();
        }
        let capped = self.min(number, &self.constant(Value::MAX.into()));
        self.max(&capped, &self.constant((-Value::MAX).into()))
    }

    pub(super) fn add(&mut self, left: &Number, right: &Number) -> Number {
        self.add_or_subtract(left, right, self.truth(false))
    }

    pub(super) fn subtract(&mut self, left: &Number, right: &Number) -> Number {
        self.add_or_subtract(left, right, self.truth(true))
    }

    pub(super) fn negate_if(&mut self, negates: Bit, number: &Number) -> Number {
        self.add_or_subtract(&self.constant(0), number, negates)
    }

    /// To subtract is to add the opposite bits, and one more.
    fn add_or_subtract(&mut self, left: &Number, right: &Number, subtracts: Bit) -> Number {
        let mut carry = subtracts;
        let mut sum = Vec::new();
        for at in 0..=left.width_with(right) {
            let added = self.xor(subtracts, right.bit(at));
            let differs = self.xor(left.bit(at), added);
            sum.push(self.xor(differs, carry));
            carry = self.choose_bit(differs, carry, added);
        }
        Number(sum)
    }

    /// Long multiplication. The sign bit has a negative worth, so its row is subtracted.
    pub(super) fn multiply(&mut self, left: &Number, right: &Number) -> Number {
        let zero = self.constant(0);
        let mut product = zero.clone();
        for (at, &bit) in right.0.iter().enumerate() {
            let shifted = Number([vec![self.truth(false); at], left.0.clone()].concat());
            let row = self.choose(bit, &shifted, &zero);
            product = self.add_or_subtract(&product, &row, self.truth(at + 1 == right.0.len()));
            product.0.truncate(left.0.len() + at + 1);
        }
        product
    }

    /// Cut toward zero. Dividing by zero gives zero.
    pub(super) fn divide(&mut self, left: &Number, right: &Number) -> Number {
        let (quotient, _) = self.divide_sizes(left, right);
        let is_negative = self.xor(left.sign(), right.sign());
        let quotient = self.negate_if(is_negative, &quotient);
        self.unless_zero(right, &quotient)
    }

    /// Never negative. Dividing by zero leaves zero.
    pub(super) fn remainder(&mut self, left: &Number, right: &Number) -> Number {
        let (_, rest) = self.divide_sizes(left, right);
        let rest = self.negate_if(left.sign(), &rest);
        let size = self.negate_if(right.sign(), right);
        let raised = self.add(&rest, &size);
        let remainder = self.choose(rest.sign(), &raised, &rest);
        self.unless_zero(right, &remainder)
    }

    fn unless_zero(&mut self, divisor: &Number, result: &Number) -> Number {
        let is_zero = self.is_in(divisor, &ValueSet::only(0));
        self.choose(is_zero, &self.constant(0), result)
    }

    /// Long division of two numbers without their signs: the quotient and what is left.
    fn divide_sizes(&mut self, left: &Number, right: &Number) -> (Number, Number) {
        let dividend = self.negate_if(left.sign(), left);
        let divisor = self.negate_if(right.sign(), right);
        let mut quotient = vec![self.truth(false); left.0.len() + 1];
        let mut rest = self.constant(0);
        for at in (0..left.0.len()).rev() {
            rest.0.insert(0, dividend.bit(at));
            let reduced = self.subtract(&rest, &divisor);
            quotient[at] = !reduced.sign();
            rest = self.choose(quotient[at], &reduced, &rest);
            // What is left is below the divisor, and not negative.
            rest.0.truncate(right.0.len());
            rest.0.push(self.truth(false));
        }
        (Number(quotient), rest)
    }
}
