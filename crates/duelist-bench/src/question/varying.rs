//! The keys that `sweep` and `tune` vary.

use std::{fs, path::Path};

use duelist_lab::{Grain, Knob};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::Deserialize;

use crate::Duel;

/// The keys to vary. Each is written with a range or a list, as in `health=100..300`,
/// `reach=1m..3m:25cm` or `personality=Calm,Fiery`. A key alone takes each of its choices.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Varying {
    /// Those of the first fighter. A key that starts with `rival.` is the rivals'.
    pub fighter: Vec<String>,
    /// Those of the rivals.
    pub rivals: Vec<String>,
}

impl Varying {
    pub(super) fn knobs(&self, duel: &Duel, grain: Grain) -> Result<Vec<Knob>, Diagnostics> {
        if self.fighter.is_empty() && self.rivals.is_empty() {
            let error = Diagnostic::new("this question needs something to vary");
            return Err(error.help("give `--vary` a key and its values").into());
        }
        let theirs = self.rivals.iter().map(|text| format!("{}{}", Duel::RIVAL, text.trim_start()));
        self.fighter.iter().cloned().chain(theirs).map(|text| duel.knob(&text, grain)).collect()
    }

    /// Whether the file at `path` is read: as one of the fighters' files, or as a value to try.
    pub fn reads(&self, duel: &Duel, path: &Path) -> bool {
        let knobs = self.knobs(duel, Grain::Coarse).unwrap_or_default();
        let names_it = |knob: &Knob| !knob.is_numeric() && is_among(path, knob.values());
        duel.reads(path) || knobs.iter().any(names_it)
    }
}

/// Whether one of `values` names the file at `path`, as the value of a table does.
pub(super) fn is_among(path: &Path, values: &[String]) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    values.iter().any(|value| fs::canonicalize(value).is_ok_and(|named| named == path))
}
