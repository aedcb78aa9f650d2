//! One total over another, with an interval that takes whole fights as the independent trials.
//!
//! The uses within a fight are not independent: a brain that has just thrown may not throw again, and
//! one in a rage throws all the time. So the variance comes from how much the fights differ from each
//! other, by the delta method for a ratio. The interval is then a score interval for the number of
//! independent trials that would have this variance, which keeps it sound near zero.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::sim::Z;

/// A figure as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What the fights gave.
    pub value: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
}

impl Estimate {
    /// How far the interval reaches either way.
    pub fn margin(&self) -> f64 {
        (self.ci95[1] - self.ci95[0]) / 2.0
    }
}

/// Sums over fights of a part and of the whole that it is divided by. They are integers, so they
/// merge exactly and in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Ratio {
    part: u64,
    whole: u64,
    part_squares: u128,
    whole_squares: u128,
    products: u128,
}

impl Ratio {
    pub(crate) fn add_fight(&mut self, part: u64, whole: u64) {
        *self += Ratio {
            part,
            whole,
            part_squares: u128::from(part).pow(2),
            whole_squares: u128::from(whole).pow(2),
            products: u128::from(part) * u128::from(whole),
        };
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.whole == 0
    }

    /// The ratio of a part that is never more than its whole, with a Wilson interval.
    pub(crate) fn fraction(&self, fights: u64) -> Estimate {
        if self.is_empty() {
            return Estimate { value: 0.0, ci95: [0.0, 1.0] };
        }
        let value = self.value();
        // With no differences between fights to go by, each fight counts as one trial.
        let trials = match fights < 2 || self.part == 0 || self.part >= self.whole {
            true => fights as f64,
            false => value * (1.0 - value) / self.variance(fights),
        };
        let shift = Z * Z / trials;
        let centre = (value + shift / 2.0) / (1.0 + shift);
        let spread = (value * (1.0 - value)).max(0.0);
        let margin = (shift * spread + shift * shift / 4.0).sqrt() / (1.0 + shift);
        let low = (centre - margin).min(value).max(0.0);
        let high = (centre + margin).max(value).min(1.0);
        Estimate { value, ci95: [low, high] }
    }

    /// The part for each `per` of the whole, with the score interval of a Poisson rate.
    pub(crate) fn rate(&self, fights: u64, per: f64) -> Estimate {
        let value = self.value();
        // What one independent event adds to the ratio.
        let event = match fights < 2 || self.part == 0 {
            true => self.part.max(1) as f64 / self.whole.max(1) as f64,
            false => self.variance(fights) / value,
        };
        let shift = Z * Z * event;
        let centre = value + shift / 2.0;
        let margin = (shift * value + shift * shift / 4.0).sqrt();
        let low = (centre - margin).min(value).max(0.0);
        Estimate { value: per * value, ci95: [per * low, per * (centre + margin)] }
    }

    fn value(&self) -> f64 {
        self.part as f64 / self.whole.max(1) as f64
    }

    /// The variance of the ratio over two or more fights, widened as Student's t is for few of them.
    fn variance(&self, fights: u64) -> f64 {
        let value = self.value();
        let residuals = self.part_squares as f64 - 2.0 * value * self.products as f64
            + value * value * self.whole_squares as f64;
        // Fights that all agree may have done so by chance, so one is taken to differ by one.
        let residuals = residuals.max(1.0);
        let freedom = (fights - 1) as f64;
        let widening = (student_t(freedom) / Z).powi(2) * fights as f64 / freedom;
        widening * residuals / (self.whole.max(1) as f64).powi(2)
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Ratio) {
        self.part += other.part;
        self.whole += other.whole;
        self.part_squares += other.part_squares;
        self.whole_squares += other.whole_squares;
        self.products += other.products;
    }
}

/// What stands for [`Z`] with so many degrees of freedom, by the Cornish-Fisher expansion. It is
/// within 1% of the true value from two degrees up.
fn student_t(freedom: f64) -> f64 {
    if freedom < 2.0 {
        return 12.706;
    }
    Z + (2.372 + (2.822 + (2.556 + 1.590 / freedom) / freedom) / freedom) / freedom
}
