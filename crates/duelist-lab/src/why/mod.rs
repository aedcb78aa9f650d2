//! Why a fighter did something, or did not.
//!
//! The fight is played again with a detailed trace, and the causes are read back out of it.

mod blocked;
mod chain;
mod reason;
mod recording;

use duelist_core::{Frames, Place};
use serde::Serialize;

pub use blocked::{Blocked, Blocker};
pub(crate) use recording::Recorder;
pub use recording::Recording;

/// The causes of one decision, from the nearest to the first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whose decision it was.
    pub fighter: String,
    /// When the thing that is explained happened.
    pub frame: Frames,
    /// What is explained, as a sentence.
    pub summary: String,
    /// Each is a cause of one before it.
    pub causes: Vec<Cause>,
}

/// One link in a chain of causes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// When it happened.
    pub frame: Frames,
    /// What happened, as a sentence.
    pub summary: String,
    /// What the brain tested, rolled, called and ordered on the way, in order.
    pub steps: Vec<Reason>,
}

/// One step of a brain's reasoning.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What kind of step it is.
    pub kind: ReasonKind,
    /// Where it is written.
    #[serde(flatten)]
    pub source: Option<Source>,
    /// How it came out: `no (2.4m)`, `yes, on odds of 30%`.
    pub result: String,
    /// For a roll, the probability of its coming out as it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    /// For a choice, each arm that was in the running.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arms: Vec<Arm>,
}

/// What a [`Reason`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// A condition.
    Test,
    /// A chance, a weighted pick or a range.
    Roll,
    /// A choice by score.
    Best,
    /// A call, a change of state, an observer or an order.
    Deed,
}

/// One arm of a choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Arm {
    /// Where it is written.
    #[serde(flatten)]
    pub source: Option<Source>,
    /// Its weight or score, as the brain holds it.
    pub weight: i32,
    /// Its share of all the weights. `None` for a score.
    pub probability: Option<f64>,
    /// Whether it was the one taken.
    pub chosen: bool,
}

/// A piece of a brain's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// The brain's file.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// The piece itself, up to the end of its first line.
    pub text: String,
}

impl From<Place> for Source {
    fn from(place: Place) -> Source {
        let words: Vec<_> =
            place.text[place.span].trim_end_matches(['{', ' ']).split_whitespace().collect();
        Source { file: place.file, line: place.line, text: words.join(" ") }
    }
}
