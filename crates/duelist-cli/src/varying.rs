//! The keys that `sweep` and `tune` vary.

use clap::Args;
use duelist::{
    Diagnostics, Duel,
    balance::{Grain, Knob},
};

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
        let theirs =
            self.vary_rival.iter().map(|text| format!("{}{}", Duel::RIVAL, text.trim_start()));
        self.vary.iter().cloned().chain(theirs).map(|text| duel.knob(&text, grain)).collect()
    }

    /// Whether `path` is among the values, as a table's file may be.
    pub(crate) fn names(knobs: &[Knob], path: &std::path::Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let mut names = knobs.iter().filter(|knob| !knob.is_numeric()).flat_map(Knob::values);
        names.any(|name| std::fs::canonicalize(name).is_ok_and(|own| own == path))
    }
}
