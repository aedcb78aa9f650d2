//! The first fighter's parameters and stats, as lists and sliders.

use duelist::{Duel, Seat};
use serde::Serialize;

use crate::origin::Changes;

#[derive(Serialize)]
pub(crate) struct Knob<'a> {
    key: &'a str,
    group: &'static str,
    value: &'a str,
    changed: bool,
    choices: Vec<&'a str>,
    range: Option<Slider<'a>>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Slider<'a> {
    value: f64,
    low: f64,
    high: f64,
    step: f64,
    unit: &'a str,
}

/// A slider's ends come from `plain`, so that they stay put while it moves.
pub(crate) fn of<'a>(duel: &'a Duel, plain: &Duel, changes: &Changes) -> Vec<Knob<'a>> {
    let before = Vec::from_iter(bare(plain));
    let knobs = bare(duel).map(|knob| {
        let usual = before.iter().find(|it| it.key == knob.key).map_or(knob.value, |it| it.value);
        let range = slider(knob.value, usual).filter(|_| knob.choices.is_empty());
        Knob { changed: changes.contains_key(knob.key), range, ..knob }
    });
    knobs.collect()
}

fn bare(duel: &Duel) -> impl Iterator<Item = Knob<'_>> {
    let knob = |group, key, value, choices| Knob {
        key,
        group,
        value,
        changed: false,
        choices,
        range: None,
    };
    let parameters = duel.brains()[0].parameters().iter().map(move |it| {
        let choices = match it.value.as_str() {
            "true" | "false" => vec!["false", "true"],
            _ => it.choices.iter().map(String::as_str).collect(),
        };
        knob("parameter", it.name.as_str(), it.value.as_str(), choices)
    });
    let stats = duel.profile(Seat(0)).stats.iter();
    parameters.chain(
        stats.filter_map(move |(key, value)| Some(knob("stat", key, value.as_ref()?, Vec::new()))),
    )
}

/// From nothing to three times the usual value, in about a hundred round steps.
fn slider<'a>(value: &'a str, usual: &str) -> Option<Slider<'a>> {
    let ((now, unit), (middle, _)) = (split(value)?, split(usual)?);
    let far = match unit {
        "%" => middle.max(100.0),
        _ if middle == 0.0 => 10.0,
        _ => 3.0 * middle,
    };
    let (low, high) = (far.min(now).min(0.0), far.max(now).max(0.0));
    let is_whole = matches!(unit, "" | "f") && !usual.contains('.');
    let steps = [1000.0, 100.0, 10.0, 1.0, 0.1, 0.01, 0.001].into_iter();
    let steps = steps.take(if is_whole { 4 } else { 7 });
    let step = steps.reduce(|step, finer| if 30.0 * step <= high - low { step } else { finer })?;
    Some(Slider { value: now, low, high, step, unit })
}

/// `2.5m` as a number and a unit.
fn split(text: &str) -> Option<(f64, &str)> {
    let is_digit = |it: char| it.is_ascii_digit() || matches!(it, '.' | '-');
    let (number, unit) = text.split_at(text.find(|it| !is_digit(it)).unwrap_or(text.len()));
    Some((number.parse().ok()?, unit)).filter(|_| !unit.contains(','))
}

#[cfg(test)]
mod tests {
    use super::{Slider, slider};

    #[test]
    fn a_slider_spans_the_usual_value_in_round_steps() {
        let spans = |value, low, high, step, unit| Some(Slider { value, low, high, step, unit });
        assert_eq!(slider("5m", "2m"), spans(5.0, 0.0, 6.0, 0.1, "m"));
        assert_eq!(slider("70%", "70%"), spans(70.0, 0.0, 100.0, 1.0, "%"));
        assert_eq!(slider("5", "5"), spans(5.0, 0.0, 15.0, 1.0, ""));
        assert_eq!(slider("2900", "2900"), spans(2900.0, 0.0, 8700.0, 100.0, ""));
        assert_eq!(slider("-30deg", "-30deg"), spans(-30.0, -90.0, 0.0, 1.0, "deg"));
        assert_eq!(slider("120, 210", "120, 210"), None);
        assert_eq!(slider("fast", "fast"), None);
    }
}
