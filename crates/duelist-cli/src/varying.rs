//! The keys that `sweep` and `tune` vary.

use clap::Args;
use duelist::{Diagnostic, Diagnostics, Duel, Grain, Knob, Seat};

/// What a key of the rivals starts with, in `--vary` and in every result.
const RIVAL: &str = "rival.";

#[derive(Args)]
#[group(required = true, multiple = true)]
pub(crate) struct Varying {
    /// A key of --set with a range or a list: health=100..300, reach=1m..3m:25cm or
    /// personality=Calm,Fiery. A key alone takes each of its choices
    #[arg(long, value_name = "KEY=VALUES", num_args = 1..)]
    vary: Vec<String>,

    /// The same for the rivals; short for --vary rival.KEY=VALUES
    #[arg(long, value_name = "KEY=VALUES", num_args = 1..)]
    vary_rival: Vec<String>,
}

impl Varying {
    pub(crate) fn knobs(&self, duel: &Duel, grain: Grain) -> Result<Vec<Knob>, Diagnostics> {
        let theirs = self.vary_rival.iter().map(|text| format!("{RIVAL}{}", text.trim_start()));
        self.vary.iter().cloned().chain(theirs).map(|text| knob(duel, &text, grain)).collect()
    }

    /// Whether `path` is among the values, as a table's file may be.
    pub(crate) fn names(knobs: &[Knob], path: &std::path::Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let mut names = knobs.iter().filter(|knob| !knob.is_numeric()).flat_map(Knob::values);
        names.any(|name| std::fs::canonicalize(name).is_ok_and(|own| own == path))
    }
}

fn knob(duel: &Duel, text: &str, grain: Grain) -> Result<Knob, Diagnostics> {
    let (label, values) = text.split_once('=').map_or((text, None), |(key, it)| (key, Some(it)));
    let (label, (seat, key)) = (label.trim(), owner(label.trim()));
    let present = duel.value_of(seat, key)?;
    let values = values.map_or_else(|| choices(duel, seat, key), |values| Ok(values.into()))?;
    Ok(Knob::new(label, &values, present.as_deref(), grain, duel.tick_rate())?)
}

fn choices(duel: &Duel, seat: Seat, key: &str) -> Result<String, Diagnostic> {
    match duel.brains()[seat.index()].parameters().iter().find(|it| it.name == key) {
        Some(parameter) if !parameter.choices.is_empty() => Ok(parameter.choices.join(",")),
        Some(parameter) if parameter.value.parse::<bool>().is_ok() => Ok("false,true".into()),
        _ => Err(Diagnostic::new(format!("`{key}` needs the values to try"))
            .help(format!("write a range or a list, as in {key}=10..20 or {key}=10,15,30"))),
    }
}

/// Whose key it is, the first rival standing for them all, and what they call it.
pub(crate) fn owner(label: &str) -> (Seat, &str) {
    label.strip_prefix(RIVAL).map_or((Seat(0), label), |key| (Seat(1), key))
}

/// `duel` with these keys set.
pub(crate) fn set_up(duel: &Duel, settings: &[(&str, &str)]) -> Result<Duel, Diagnostics> {
    let [own, rivals] = [Seat(0), Seat(1)].map(|seat| {
        let owned = settings.iter().map(|&(label, value)| (owner(label), value));
        owned
            .filter(|((whose, _), _)| *whose == seat)
            .map(|((_, key), value)| (key, value))
            .collect::<Vec<_>>()
    });
    duel.with(&own, &rivals)
}
