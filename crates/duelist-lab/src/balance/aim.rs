//! What tuning is for.

use duelist_lang::Diagnostic;
use serde::Serialize;

use super::{Estimate, Measure};

/// What [`Batch::tune`](crate::Batch::tune) looks for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Aim {
    /// What is measured.
    pub measure: Measure,
    /// The value that it should have, unless an extreme is wanted.
    pub target: Option<f64>,
    /// Whether the extreme that is wanted is the lowest.
    pub minimise: bool,
    /// How near is near enough: a difference of win rates, or a share of a length.
    pub within: f64,
    /// The most that the keys which are numbers may add up to.
    pub budget: Option<String>,
}

impl Aim {
    /// The values nearest to the present ones that bring `measure` to `value`.
    pub fn target(measure: Measure, value: f64) -> Aim {
        Aim { target: Some(value), ..Aim::maximise(measure) }
    }

    /// The values that make `measure` highest.
    pub fn maximise(measure: Measure) -> Aim {
        Aim { measure, target: None, minimise: false, within: 0.02, budget: None }
    }

    /// The values that make `measure` lowest.
    pub fn minimise(measure: Measure) -> Aim {
        Aim { minimise: true, ..Aim::maximise(measure) }
    }

    /// From 0.001 to 0.5, in place of 0.02. Half as much takes four times the fights.
    pub fn within(self, share: f64) -> Aim {
        Aim { within: share, ..self }
    }

    /// Caps the sum of the values, as in `27500` or `3s`. It is for an extreme, not a target.
    pub fn budget(self, total: &str) -> Aim {
        Aim { budget: Some(total.into()), ..self }
    }

    /// The lowest and the highest value that meet the target.
    pub(super) fn band(&self) -> Option<[f64; 2]> {
        self.target.map(|target| [-1.0, 1.0].map(|way| target + way * self.tolerance(target)))
    }

    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        Err(Diagnostic::new(match (self.measure, self.target) {
            (Measure::WinRate, Some(rate)) if !(0.0..=1.0).contains(&rate) => {
                "a win rate is from 0% to 100%"
            }
            (Measure::Length, Some(length)) if !(length > 0.0 && length.is_finite()) => {
                "a fight's length is above 0"
            }
            _ if !(0.001..=0.5).contains(&self.within) => "the tolerance is from 0.1% to 50%",
            (_, Some(_)) if self.budget.is_some() => "a budget is for an extreme, not for a target",
            _ => return Ok(()),
        }))
    }

    /// What `within` comes to for a figure near `value`.
    pub(super) fn tolerance(&self, value: f64) -> f64 {
        match self.measure {
            Measure::WinRate => self.within,
            Measure::Length => self.within * value.max(self.target.unwrap_or(0.0)),
        }
    }

    /// Lower is better.
    pub(super) fn loss(&self, Estimate { value, .. }: Estimate) -> f64 {
        match self.target {
            Some(target) => (value - target).abs(),
            None if self.minimise => value,
            None => -value,
        }
    }
}
