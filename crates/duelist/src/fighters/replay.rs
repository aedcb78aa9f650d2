//! Opens a replay file.

use std::path::Path;

use duelist_core::Place;
use duelist_lab::{Replay, ReplayError};
use duelist_lang::Diagnostic;

use super::file::read_text;

/// Reads the replay at `path`. [`Duel::from_definitions`](crate::Duel::from_definitions) loads its
/// fighters.
pub fn open_replay(path: &Path) -> Result<Replay, Diagnostic> {
    let text = read_text(path, "replay", Replay::MAX_BYTES)?;
    Replay::from_json(&text).map_err(|error| {
        let (offset, help) = match error {
            ReplayError::Truncated { offset } => {
                (offset, "it was not copied or saved whole; copy it again, or run the fight again")
            }
            ReplayError::Damaged { offset, .. } => {
                (offset, "copy it again, or run the fight again")
            }
            ReplayError::TooNew(_) => (0, "open it with a later release of Duelist"),
            _ => (0, "`duelist run FIGHTER --replay FILE` saves one"),
        };
        let place = Place::find(&path.to_string_lossy(), &text, offset..offset);
        Diagnostic::new(error.to_string()).at(place).help(help)
    })
}
