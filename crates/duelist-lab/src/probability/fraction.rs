//! Exact fractions that are quick while they are small.

use std::{fmt, ops};

use num_bigint::BigInt;
use num_rational::{BigRational, Ratio};
use num_traits::{CheckedAdd, CheckedMul, ToPrimitive};

/// A fraction in lowest terms. A map multiplies and adds millions, and nearly all fit in two words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fraction {
    Small(Ratio<i64>),
    /// Only one that does not fit in the other.
    Large(Box<BigRational>),
}

impl Fraction {
    pub(crate) const ZERO: Fraction = Fraction::Small(Ratio::new_raw(0, 1));
    pub(crate) const ONE: Fraction = Fraction::Small(Ratio::new_raw(1, 1));

    /// A share of nothing is 0.
    pub(crate) fn new(part: i64, whole: i64) -> Fraction {
        if whole == 0 { Fraction::ZERO } else { Fraction::Small(Ratio::new(part, whole)) }
    }

    pub(crate) fn sum<'a>(parts: impl IntoIterator<Item = &'a Fraction>) -> Fraction {
        let mut sum = Fraction::ZERO;
        for part in parts {
            sum += part;
        }
        sum
    }

    /// One less this, which is from 0 to 1.
    pub(crate) fn complement(&self) -> Fraction {
        match self {
            Fraction::Small(small) => Fraction::new(small.denom() - small.numer(), *small.denom()),
            Fraction::Large(large) => (Fraction::ONE.to_large() - &**large).into(),
        }
    }

    /// One over this, which is not 0.
    pub(crate) fn reciprocal(&self) -> Fraction {
        self.to_large().recip().into()
    }

    /// How many machine words its denominator takes.
    pub(crate) fn words(&self) -> u64 {
        match self {
            Fraction::Small(_) => 1,
            Fraction::Large(large) => large.denom().bits().div_ceil(u64::BITS.into()),
        }
    }

    pub(crate) fn to_f64(&self) -> f64 {
        match self {
            Fraction::Small(small) => small.to_f64(),
            Fraction::Large(large) => large.to_f64(),
        }
        .unwrap_or(0.0)
    }

    pub(crate) fn to_large(&self) -> BigRational {
        match self {
            Fraction::Small(small) => {
                BigRational::new_raw(BigInt::from(*small.numer()), BigInt::from(*small.denom()))
            }
            Fraction::Large(large) => (**large).clone(),
        }
    }
}

impl Default for Fraction {
    fn default() -> Fraction {
        Fraction::ZERO
    }
}

impl From<BigRational> for Fraction {
    fn from(large: BigRational) -> Fraction {
        match (large.numer().to_i64(), large.denom().to_i64()) {
            (Some(part), Some(whole)) => Fraction::Small(Ratio::new_raw(part, whole)),
            _ => Fraction::Large(Box::new(large)),
        }
    }
}

impl ops::AddAssign<&Fraction> for Fraction {
    fn add_assign(&mut self, other: &Fraction) {
        *self = match (&*self, other) {
            (own, _) if *own == Fraction::ZERO => other.clone(),
            (Fraction::Small(a), Fraction::Small(b)) if let Some(sum) = a.checked_add(b) => {
                Fraction::Small(sum)
            }
            _ => (self.to_large() + other.to_large()).into(),
        };
    }
}

impl ops::MulAssign<&Fraction> for Fraction {
    fn mul_assign(&mut self, other: &Fraction) {
        *self = match (&*self, other) {
            (own, _) if *own == Fraction::ONE => other.clone(),
            (Fraction::Small(a), Fraction::Small(b)) if let Some(product) = a.checked_mul(b) => {
                Fraction::Small(product)
            }
            _ => (self.to_large() * other.to_large()).into(),
        };
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fraction::Small(small) => small.fmt(f),
            Fraction::Large(large) => large.fmt(f),
        }
    }
}
