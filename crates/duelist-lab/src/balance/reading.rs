//! What was measured with some settings.

use indexmap::IndexMap;
use serde::Serialize;

use crate::{Score, sim::Z};

/// A figure of many fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The share that the first fighter wins, from 0 to 1.
    WinRate,
    /// Their mean length, in seconds.
    Length,
}

/// A figure as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What the fights gave.
    pub value: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
}

/// The fights that were played with some settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The value of each key, in the order of the knobs.
    pub values: IndexMap<String, String>,
    /// How they came out.
    #[serde(flatten)]
    pub score: Score,
    /// Their mean length, in seconds.
    pub length: Estimate,
}

impl Measure {
    pub(super) fn of(self, score: &Score, tick_rate: u32) -> Estimate {
        if self == Measure::WinRate {
            return Estimate { value: score.win_rate(), ci95: score.ci95() };
        }
        let fights = score.fights().max(1) as f64;
        let mean = score.frames as f64 / fights;
        let variance = (score.squares as f64 / fights - mean * mean).max(0.0);
        let margin = Z * (variance / (fights - 1.0).max(1.0)).sqrt();
        let seconds = |frames: f64| frames.max(0.0) / f64::from(tick_rate);
        Estimate { value: seconds(mean), ci95: [mean - margin, mean + margin].map(seconds) }
    }
}

impl Estimate {
    /// How far the interval reaches either way.
    pub(super) fn margin(&self) -> f64 {
        (self.ci95[1] - self.ci95[0]) / 2.0
    }
}

impl Reading {
    pub(super) fn new(settings: &[(&str, &str)], score: Score, tick_rate: u32) -> Reading {
        let values = settings.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        Reading { values, score, length: Measure::Length.of(&score, tick_rate) }
    }

    /// One of its figures.
    pub fn of(&self, measure: Measure) -> Estimate {
        match measure {
            Measure::WinRate => Estimate { value: self.score.win_rate(), ci95: self.score.ci95() },
            Measure::Length => self.length,
        }
    }
}
