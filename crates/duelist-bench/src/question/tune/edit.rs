//! Tuned settings as flags, and as lines of a fighter's file.

use duelist_core::Seat;
use duelist_lab::Entrant;
use duelist_lang::Diagnostics;
use serde::Serialize;

use crate::Duel;

/// The settings of tuned fighters, those that the user gave included.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// As words of a command.
    pub flags: Vec<String>,
    /// As lines for the fighters' files.
    pub files: Vec<FileEdit>,
}

/// The settings of one fighter's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileEdit {
    /// The path of the file.
    pub file: String,
    /// What to write in it, or in a file that extends it.
    pub toml: String,
}

impl Edit {
    pub(super) fn of(tuned: &Duel) -> Result<Edit, Diagnostics> {
        let fighters = &tuned.definitions().fighters;
        let mut flags = Vec::new();
        // Every rival has the same settings, so the first stands for them all.
        for (flag, entrant) in ["--set", "--set-rival"].into_iter().zip(fighters) {
            for (key, value) in settings_in_force(entrant) {
                flags.extend([flag.into(), format!("{key}={value}")]);
            }
        }
        let mut files = Vec::new();
        for (seat, entrant) in fighters.iter().enumerate() {
            let toml = crate::edit::settings_as_toml(tuned, Seat(seat as u8))?;
            let edit = FileEdit { file: entrant.file.clone(), toml };
            if !edit.toml.is_empty() && !files.contains(&edit) {
                files.push(edit);
            }
        }
        Ok(Edit { flags, files })
    }
}

/// Of two settings for one key, only the later.
fn settings_in_force(
    Entrant { settings, .. }: &Entrant,
) -> impl Iterator<Item = &(String, String)> {
    let is_last = |at: usize, key: &str| settings[at + 1..].iter().all(|(later, _)| later != key);
    let numbered = settings.iter().enumerate();
    numbered.filter(move |(at, (key, _))| is_last(*at, key)).map(|(_, setting)| setting)
}
