//! Opens and saves replay files.

use std::path::Path;

use duelist_core::Place;
use duelist_lab::{Replay, ReplayError};
use duelist_lang::Diagnostic;

use super::file::{is_replaceable, read_text, save_file};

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

/// Whether a file that begins so is a replay.
pub fn is_replay(head: &str) -> bool {
    let start = String::from_iter(head.chars().filter(|it| !it.is_whitespace()).take(64));
    start.starts_with(&format!("{{\"format\":\"{}\"", Replay::FORMAT))
}

/// Saves a replay. It replaces an older replay at `path`, but no other kind of file.
pub fn save_replay(path: &Path, replay: &Replay) -> Result<(), Diagnostic> {
    if !is_replaceable(path, is_replay) {
        let error = Diagnostic::new(format!("`{}` exists, and is not a replay", path.display()));
        return Err(error.help("it was left as it is; choose another name, such as `fight.replay`"));
    }
    save_file(path, &replay.to_json())
}
