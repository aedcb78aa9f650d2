//! The keys that a sweep or a tuning varies, and what it measures.

use duelist_core::{Parameter, Seat, World};
use duelist_lab::{Grain, Knob, Measure};
use duelist_lang::{Diagnostic, Diagnostics};

use super::Duel;

pub(crate) fn read(duel: &Duel, text: &str, grain: Grain) -> Result<Knob, Diagnostics> {
    let (label, values) = match text.split_once('=') {
        Some((label, values)) => (label.trim(), Some(values)),
        None => (text.trim(), None),
    };
    let (seat, key) = owner(label);
    let present = duel.value_of(seat, key)?;
    let values = match values {
        Some(values) => values.into(),
        None => choices(duel, seat, key)?,
    };
    Ok(Knob::new(label, &values, present.as_deref(), grain, duel.tick_rate())?)
}

/// Whose key a knob's is, the first rival standing for them all, and what they call it.
pub(crate) fn owner(knob: &str) -> (Seat, &str) {
    knob.strip_prefix(Duel::RIVAL).map_or((Seat(0), knob), |key| (Seat(1), key))
}

fn choices(duel: &Duel, seat: Seat, key: &str) -> Result<String, Diagnostic> {
    let parameter = duel.brains()[seat.index()].parameters().iter().find(|it| it.name == key);
    match parameter.map(Parameter::alternatives) {
        Some(choices) if !choices.is_empty() => Ok(choices.join(",")),
        _ => Err(Diagnostic::new(format!("`{key}` needs the values to try"))
            .help(format!("write a range or a list, as in {key}=10..20 or {key}=10,15,30"))),
    }
}

pub(crate) fn measure(duel: &Duel, text: &str) -> Result<Measure, Diagnostic> {
    let measure = Measure::parse(text, duel)?;
    if measure != Measure::WinRate || duel.world().has_winner() {
        return Ok(measure);
    }
    let actions = &duel.world().cast()[0].moves;
    let action = actions.first().map_or("ACTION", |action| &action.name);
    Err(Diagnostic::new("nobody can win in this world, so there is no win rate").help(format!(
        "measure an action, as in `share.{action}` or `per_minute.{action}`, or else \
             `time.STATE` or `length`"
    )))
}

pub(crate) fn sweep_measures(
    duel: &Duel,
    texts: &[impl AsRef<str>],
) -> Result<Vec<Measure>, Diagnostic> {
    if texts.is_empty() && !duel.world().has_winner() {
        return Ok([Measure::of_each_action(duel), vec![Measure::Length]].concat());
    }
    let mut measures = Vec::new();
    for text in texts {
        let measure = duel.measure(text.as_ref())?;
        if !measures.contains(&measure) {
            measures.push(measure);
        }
    }
    Ok(measures)
}
