//! Reads what modding tools export from a game's files.

mod columns;
mod params;
mod tae;
mod xml;

use std::path::Path;

use duelist_bench::read_text;
use duelist_lang::{Diagnostic, text::File};

pub(super) use params::EffectRow;
pub(crate) use params::{EffectParams, read_effect_params};
pub(super) use tae::{Cue, Event};
pub(crate) use tae::{Timelines, read_timelines};

/// A whole SpEffectParam has thousands of rows of some 400 columns.
const MAX_EXPORT_BYTES: usize = 256 << 20;

/// `advice` says how to make the export, for a user who gave the game's own binary file.
fn open(path: &Path, advice: &str) -> Result<File, Diagnostic> {
    match read_text(path, "game's export", MAX_EXPORT_BYTES) {
        Ok(text) => Ok(File { path: path.display().to_string(), text }),
        Err(error) if path.exists() => Err(error.help(advice)),
        Err(error) => Err(error),
    }
}

/// A number as any locale writes it. No tool groups thousands, so a comma is a decimal one.
fn number(text: &str) -> Option<f64> {
    let plain = text.trim().replace(',', ".").replace('\u{2212}', "-");
    plain.parse().ok().filter(|number: &f64| !number.is_nan())
}

fn whole(text: &str) -> Option<i64> {
    number(text).filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// The effect that a field names. The games write -1 or 0 for none.
fn effect_id(field: i64) -> Option<u32> {
    u32::try_from(field).ok().filter(|&id| id > 0)
}
