//! A replay with its fighters loaded, for the questions about a fight that was saved.

use std::path::{Path, PathBuf};

use duelist_lab::Replay;
use duelist_lang::{Diagnostic, Diagnostics};

use crate::{Take, open_replay};

/// A saved fight. It opens even if its fighters no longer load, so that it can still be told.
#[derive(Clone, Debug)]
pub struct SavedFight {
    replay: Replay,
    take: Result<Take, Diagnostics>,
}

impl SavedFight {
    /// Loads the fighters of `replay`. Scripts that it does not hold are also sought in `folders`.
    pub fn new(replay: Replay, folders: &[&Path]) -> SavedFight {
        let take = Take::of(&replay, folders);
        SavedFight { replay, take }
    }

    /// Plays a fight whose fighters are loaded already, and keeps it as if it had been saved.
    pub fn of_take(take: Take) -> Result<SavedFight, Diagnostics> {
        Ok(SavedFight { replay: take.replay()?, take: Ok(take) })
    }

    /// Reads the replay at `path`. Its scripts are sought in `folders`, and then beside it.
    pub fn open(path: &Path, folders: &[PathBuf]) -> Result<SavedFight, Diagnostic> {
        let folders: Vec<_> = folders.iter().map(PathBuf::as_path).chain(path.parent()).collect();
        Ok(SavedFight::new(open_replay(path)?, &folders))
    }

    /// The fight as it was saved.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The fight, ready to play again, or else what keeps its fighters from loading.
    pub fn take(&self) -> Result<&Take, Diagnostics> {
        self.take.as_ref().map_err(Diagnostics::clone)
    }
}
