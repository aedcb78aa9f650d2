//! The first fighter's parameters and stats, as lists and sliders.

use duelist::{Diagnostic, Diagnostics, Duel, Seat, schema::Quantity};
use indexmap::IndexMap;

use crate::protocol::{Knob, KnobGroup, Slider};

/// The keys and values of the knobs that have been set from the page.
pub(crate) type Overrides = IndexMap<String, String>;

/// A slider has at least this many steps, unless its numbers are whole.
const LEAST_STEPS: f64 = 30.0;

/// The knobs of `duel`. A slider's ends come from `original`, which was loaded without the
/// `overrides`, so that they stay put while it moves.
pub(crate) fn of(duel: &Duel, original: &Duel, overrides: &Overrides) -> Vec<Knob> {
    let originals = list(original);
    let mut knobs = list(duel);
    for knob in &mut knobs {
        knob.changed = overrides.contains_key(&knob.key);
        if knob.choices.is_empty() {
            let usual = originals.iter().find(|other| other.key == knob.key).unwrap_or(knob);
            knob.range = slider(&knob.value, &usual.value);
        }
    }
    knobs
}

/// The fighters with these knobs set. They are made from the texts that `original` was loaded from, so
/// knobs work while a file is broken.
pub(crate) fn apply(original: &Duel, overrides: &Overrides) -> Result<Duel, Diagnostics> {
    let settings: Vec<_> = overrides.iter().map(|(key, value)| (&**key, &**value)).collect();
    original.with(&settings, &[])
}

/// Refuses a setting that could name a file, since the page may not have the server open one.
pub(crate) fn check(duel: &Duel, key: &str, value: Option<&str>) -> Result<(), Diagnostic> {
    if list(duel).iter().all(|knob| knob.key != key) {
        return Err(Diagnostic::new(format!("no knob is called `{key}`")));
    }
    let is_also_a_table = duel.profile(Seat(0)).tables.iter().any(|table| table == key);
    if is_also_a_table && value.is_some_and(|value| value.contains('.')) {
        let error = Diagnostic::new("a knob cannot name a table's file");
        return Err(error.help("start the studio with `--table`"));
    }
    Ok(())
}

/// The knobs of `duel`, with no sliders yet.
fn list(duel: &Duel) -> Vec<Knob> {
    let knob = |group, key: &str, value: &str, choices| Knob {
        key: key.into(),
        group,
        value: value.into(),
        changed: false,
        choices,
        range: None,
    };
    let mut knobs = Vec::new();
    for parameter in duel.brains()[0].parameters() {
        let choices = parameter.alternatives();
        knobs.push(knob(KnobGroup::Parameter, &parameter.name, &parameter.value, choices));
    }
    for (key, value) in &duel.profile(Seat(0)).stats {
        if let Some(value) = value {
            knobs.push(knob(KnobGroup::Stat, key, value, Vec::new()));
        }
    }
    knobs
}

/// A slider from zero to three times the usual value, in round steps. `None` unless both are numbers.
fn slider(value: &str, usual: &str) -> Option<Slider> {
    // A stat is text from a fighter's file, and may have a unit that a brain does not, as `8cm/f` does.
    let (value, unit) = Quantity::split(value).ok().filter(|_| !value.contains(','))?;
    let (usual, _) = Quantity::split(usual).ok()?;
    let value = value.number();
    let usual_number = usual.number();
    let (_, decimals) = usual.digits();
    let far_end = match unit {
        "%" => usual_number.max(100.0),
        _ if usual_number == 0.0 => 10.0,
        _ => 3.0 * usual_number,
    };
    let low = far_end.min(value).min(0.0);
    let high = far_end.max(value).max(0.0);
    let is_whole = matches!(unit, "" | "f") && decimals == 0;
    let finest = if is_whole { 1.0 } else { 0.001 };
    let mut steps = [1000.0, 100.0, 10.0, 1.0, 0.1, 0.01].into_iter();
    let step = steps.find(|step| LEAST_STEPS * step <= high - low).unwrap_or(finest).max(finest);
    Some(Slider { value, low, high, step, unit: unit.into() })
}

#[cfg(test)]
mod tests {
    use super::{Slider, slider};

    #[test]
    fn a_slider_spans_the_usual_value_in_round_steps() {
        let spans = |value, low, high, step, unit: &str| {
            Some(Slider { value, low, high, step, unit: unit.into() })
        };
        assert_eq!(slider("5m", "2m"), spans(5.0, 0.0, 6.0, 0.1, "m"));
        assert_eq!(slider("70%", "70%"), spans(70.0, 0.0, 100.0, 1.0, "%"));
        assert_eq!(slider("5", "5"), spans(5.0, 0.0, 15.0, 1.0, ""));
        assert_eq!(slider("2900", "2900"), spans(2900.0, 0.0, 8700.0, 100.0, ""));
        assert_eq!(slider("-30deg", "-30deg"), spans(-30.0, -90.0, 0.0, 1.0, "deg"));
        assert_eq!(slider("120, 210", "120, 210"), None);
        assert_eq!(slider("fast", "fast"), None);
    }
}
