//! Loads a session's fighters again, after a file is saved or a knob is set.

use std::path::{Path, PathBuf};

use duelist::{Diagnostics, Duel, Lineup, replay::Definitions};
use indexmap::IndexMap;

/// The keys and values of the knobs that have been set from the page.
pub(crate) type Overrides = IndexMap<String, String>;

/// Where the fighters come from.
#[derive(Clone)]
pub(crate) enum Loader {
    /// Their files on disk.
    Files(Lineup),
    /// The texts that a replay holds. It may be a stranger's, so none of its paths is opened, apart
    /// from Lua scripts, which are also looked for in `folders`.
    Saved { definitions: Definitions, folders: Vec<PathBuf> },
}

impl Loader {
    pub(crate) fn load(&self, overrides: &Overrides) -> Result<Duel, Diagnostics> {
        match self {
            Loader::Files(lineup) => {
                let mut lineup = lineup.clone();
                for (key, value) in overrides {
                    lineup = lineup.set(key, value);
                }
                lineup.load()
            }
            Loader::Saved { definitions, folders } => {
                let mut definitions = definitions.clone();
                definitions.fighters[0].settings.extend(overrides.clone());
                let folders: Vec<&Path> = folders.iter().map(PathBuf::as_path).collect();
                Duel::from_definitions_in(&definitions, &folders)
            }
        }
    }

    /// A loader of the texts that `duel` was loaded from, whatever has become of its files.
    pub(crate) fn frozen_at(&self, duel: &Duel) -> Loader {
        let folders = match self {
            Loader::Files(_) => Vec::new(),
            Loader::Saved { folders, .. } => folders.clone(),
        };
        Loader::Saved { definitions: duel.definitions().clone(), folders }
    }

    pub(crate) fn reads_files(&self) -> bool {
        matches!(self, Loader::Files(_))
    }

    /// The files on disk that `duel` depends on.
    pub(crate) fn files<'a>(&self, duel: &'a Duel) -> Vec<&'a str> {
        if self.reads_files() { duel.files().collect() } else { Vec::new() }
    }
}
