//! What was measured with some settings.

use indexmap::IndexMap;
use serde::Serialize;

use crate::{Estimate, Measure, Score, score::Measured};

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
    /// The figures that [`Batch::measures`](crate::Batch::measures) or an aim asked for, by name.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub measures: IndexMap<String, Estimate>,
}

impl Reading {
    /// `measures` are those that `measured` was counted for.
    pub(super) fn new(
        settings: &[(&str, &str)],
        measured: &Measured,
        measures: &[Measure],
        tick_rate: u32,
    ) -> Reading {
        let figure = |(place, measure): (usize, &Measure)| {
            (measure.to_string(), measured.estimate(measure, place, tick_rate))
        };
        Reading {
            values: settings.iter().map(|&(key, value)| (key.into(), value.into())).collect(),
            score: measured.score,
            length: measured.score.length(tick_rate),
            measures: measures.iter().enumerate().map(figure).collect(),
        }
    }

    /// One of its figures. The win rate and the length are always known. Any other measure that is
    /// not among [`Reading::measures`] is not a number.
    pub fn of(&self, measure: Measure) -> Estimate {
        let unknown = Estimate { value: f64::NAN, ci95: [f64::NAN; 2] };
        match measure {
            Measure::WinRate => Estimate { value: self.score.win_rate(), ci95: self.score.ci95() },
            Measure::Length => self.length,
            _ => self.measures.get(&measure.to_string()).copied().unwrap_or(unknown),
        }
    }
}
