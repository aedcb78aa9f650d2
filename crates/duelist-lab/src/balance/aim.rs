//! What tuning is for.

use duelist_lang::Diagnostic;
use serde::Serialize;

use crate::{Estimate, Measure};

const DEFAULT_WITHIN: f64 = 0.02;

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
    /// How near is near enough: a difference of win rates or shares, or a share of a length or of
    /// the uses a minute.
    pub within: f64,
    /// The most that the keys which are numbers may add up to.
    pub budget: Option<String>,
}

impl Aim {
    /// The values nearest to the present ones that bring `measure` to `value`.
    pub fn target(measure: Measure, value: f64) -> Aim {
        // Two points would be all of a share of 2%, so near an end it is a fifth of the way there.
        let within = match measure {
            Measure::Share(_) | Measure::Time(_) => {
                let to_end = value.min(1.0 - value);
                ((to_end * 2000.0).round() / 10_000.0).clamp(0.002, DEFAULT_WITHIN)
            }
            _ => DEFAULT_WITHIN,
        };
        Aim { target: Some(value), within, ..Aim::maximise(measure) }
    }

    /// The same for a value in words: `30%` for a win rate or a share, `90s`, `1:30` or `2700f` for a
    /// length, and `6` for uses a minute.
    pub fn parse_target(measure: Measure, value: &str, tick_rate: u32) -> Result<Aim, Diagnostic> {
        let (target, example) = match measure {
            Measure::Length => (seconds(value, tick_rate), "90s, 1:30 or 2700f"),
            Measure::PerMinute(_) => (number(value, ""), "6 or 0.5"),
            _ => (percentage(value), "30%, with its sign"),
        };
        let target = target.ok_or_else(|| {
            Diagnostic::new(format!("`{measure}` cannot be `{value}`"))
                .help(format!("write it as in {example}"))
        })?;
        Ok(Aim::target(measure, target))
    }

    /// The values that make `measure` highest.
    pub fn maximise(measure: Measure) -> Aim {
        Aim { measure, target: None, minimise: false, within: DEFAULT_WITHIN, budget: None }
    }

    /// The values that make `measure` lowest.
    pub fn minimise(measure: Measure) -> Aim {
        Aim { minimise: true, ..Aim::maximise(measure) }
    }

    /// From 0.001 to 0.5, in place of 0.02 or less. Half as much takes four times the fights.
    pub fn within(self, share: f64) -> Aim {
        Aim { within: share, ..self }
    }

    /// The same for a tolerance in words: a percentage, or beside a target length a time, or beside a
    /// target of uses a minute a number of them.
    pub fn parse_within(self, text: &str, tick_rate: u32) -> Result<Aim, Diagnostic> {
        let absolute = match self.measure {
            Measure::Length => seconds(text, tick_rate),
            Measure::PerMinute(_) => number(text, ""),
            _ => None,
        };
        let relative = absolute.zip(self.target).map(|(by, target)| by / self.scale(target));
        let within = percentage(text).or(relative).ok_or_else(|| {
            Diagnostic::new(format!("--within cannot be `{text}`")).help(
                "write a percentage such as 1%; for a target length, a time such as 2s; or for a \
                 target of uses a minute, a number such as 0.5",
            )
        })?;
        Ok(self.within(within))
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
            (Measure::Share(_) | Measure::Time(_), Some(share))
                if !(0.0..=1.0).contains(&share) =>
            {
                "a share is from 0% to 100%"
            }
            (Measure::PerMinute(_), Some(uses)) if !(uses >= 0.0 && uses.is_finite()) => {
                "the uses a minute are 0 or more"
            }
            _ if !(0.001..=0.5).contains(&self.within) => "the tolerance is from 0.1% to 50%",
            (_, Some(_)) if self.budget.is_some() => "a budget is for an extreme, not for a target",
            _ => return Ok(()),
        }))
    }

    /// What `within` comes to for a figure near `value`, in the measure's own unit.
    pub fn tolerance(&self, value: f64) -> f64 {
        self.within * self.scale(value)
    }

    /// What `within` is a share of, for a figure near `value`.
    fn scale(&self, value: f64) -> f64 {
        let size = value.max(self.target.unwrap_or(0.0));
        match self.measure {
            Measure::WinRate | Measure::Share(_) | Measure::Time(_) => 1.0,
            Measure::Length => size,
            // No number of fights would come within a share of nothing.
            Measure::PerMinute(_) => size.max(1.0),
        }
    }

    /// The measure, if it needs more than the outcome of each fight.
    pub(super) fn counted(&self) -> &[Measure] {
        match self.measure.subject() {
            Some(_) => std::slice::from_ref(&self.measure),
            None => &[],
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

/// The number before `unit`. Its decimals may follow a comma.
fn number(text: &str, unit: &str) -> Option<f64> {
    text.trim().strip_suffix(unit)?.trim().replace(',', ".").parse().ok()
}

/// `40%` as 0.4. A bare number is refused: 0.5 could mean half of a percent or half of everything.
fn percentage(text: &str) -> Option<f64> {
    number(text, "%").map(|percent| percent / 100.0)
}

fn seconds(text: &str, tick_rate: u32) -> Option<f64> {
    match text.split_once(':') {
        Some((minutes, rest)) => Some(60.0 * number(minutes, "")? + number(rest, "")?),
        None => number(text, "s").or(number(text, "f").map(|it| it / f64::from(tick_rate))),
    }
}
