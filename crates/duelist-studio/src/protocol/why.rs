//! The causes of one decision.

use duelist::why::{self, ReasonKind};
use serde::Serialize;

use super::SourceFile;

/// What `duelist why` says.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Why {
    pub seat: u8,
    pub frame: u32,
    pub summary: String,
    /// From the nearest to the first.
    pub causes: Vec<Cause>,
    /// The brain's text as it was on that frame, if it has been edited since.
    pub source: Option<SourceFile>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Cause {
    frame: u32,
    summary: String,
    steps: Vec<Reason>,
}

/// One step of a brain's reasoning.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Reason {
    /// `test`, `roll`, `best` or `deed`.
    #[cfg_attr(test, ts(type = "string"))]
    kind: ReasonKind,
    #[serde(flatten)]
    excerpt: Excerpt,
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    probability: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    arms: Vec<Arm>,
}

/// One arm of a choice. A choice by score has no probabilities.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Arm {
    #[serde(flatten)]
    excerpt: Excerpt,
    weight: i32,
    probability: Option<f64>,
    chosen: bool,
}

/// Where something is written, if that is known.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Excerpt {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    text: Option<String>,
}

impl From<why::Cause> for Cause {
    fn from(cause: why::Cause) -> Cause {
        let steps = cause.steps.into_iter().map(Reason::from).collect();
        Cause { frame: cause.frame.0, summary: cause.summary, steps }
    }
}

impl From<why::Reason> for Reason {
    fn from(why::Reason { kind, source, result, probability, arms, .. }: why::Reason) -> Reason {
        let arms = arms.into_iter().map(Arm::from).collect();
        Reason { kind, excerpt: source.into(), result, probability, arms }
    }
}

impl From<why::Arm> for Arm {
    fn from(why::Arm { source, weight, probability, chosen, .. }: why::Arm) -> Arm {
        Arm { excerpt: source.into(), weight, probability, chosen }
    }
}

impl From<Option<why::Source>> for Excerpt {
    fn from(source: Option<why::Source>) -> Excerpt {
        let Some(source) = source else { return Excerpt::default() };
        Excerpt { file: Some(source.file), line: Some(source.line), text: Some(source.text) }
    }
}
