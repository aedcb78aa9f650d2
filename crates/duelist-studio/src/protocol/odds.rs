//! The odds of a decision, and what can be set up for them.

use duelist::odds;
use serde::Serialize;

/// What can be set before the odds are asked for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OddsSetup {
    pub numbers: Vec<NumberSense>,
    /// The two numbers that the world has its map laid out by. Without one, the page chooses.
    pub plane: Option<Plane>,
    pub choices: Vec<ChoiceSense>,
    /// Effects are among them.
    pub conditions: Vec<ConditionSense>,
    /// What the key `state` takes.
    pub states: Vec<String>,
    /// What the key `cooling` takes. That key may be repeated.
    pub cooling: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Plane {
    /// Keys of numbers.
    pub axes: [String; 2],
    /// They are a distance, and an angle that is 0 ahead and negative to the left.
    pub polar: bool,
}

/// A sense that is set to a number followed by `unit`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NumberSense {
    pub key: String,
    pub unit: String,
    pub low: f64,
    pub high: f64,
    /// It takes no fractions.
    pub whole: bool,
    /// As a fight starts.
    pub value: f64,
}

/// A sense that is set to the name of a member of an enum.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ChoiceSense {
    pub key: String,
    pub members: Vec<String>,
    /// As a fight starts.
    pub value: String,
}

/// A sense that is set to `true` or `false`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ConditionSense {
    pub key: String,
    pub label: String,
    /// As a fight starts.
    pub on: bool,
}

/// The exact odds of one decision.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Odds {
    /// Likeliest first.
    outcomes: Vec<Outcome>,
    /// The keys and values that the decision read.
    read: Vec<(String, String)>,
}

impl From<odds::Odds> for Odds {
    fn from(odds: odds::Odds) -> Odds {
        Odds { outcomes: odds.outcomes.iter().map(Outcome::from).collect(), read: odds.read }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Outcome {
    name: String,
    probability: f64,
    /// A fraction.
    exact: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
}

impl From<&odds::Outcome> for Outcome {
    fn from(outcome: &odds::Outcome) -> Outcome {
        let odds::Outcome { name, probability, exact, moves, remarks, .. } = outcome.clone();
        Outcome { name, probability, exact, moves, remarks }
    }
}

/// The odds over every value of the `axes` that were asked for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OddsMap {
    pub axes: Vec<String>,
    /// Together they cover the axes.
    pub patches: Vec<Patch>,
}

/// A rectangle in which the odds are the same. With one axis, `y` runs from 0 to 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Patch {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub outcomes: Vec<Outcome>,
}
