//! The replays that some paths name.

use std::{
    collections::HashSet,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use duelist_lang::Diagnostic;

use super::SavedFight;
use crate::{
    file::{File, Files, has_extension},
    folder::{identity, search},
    is_replay,
};

const EXTENSION: &str = "replay";

/// Enough of a file to tell whether it is a replay.
const HEAD_BYTES: u64 = 256;

/// Some replays on the disk. Each is opened only when its turn comes.
#[derive(Clone, Debug)]
pub struct ReplayFiles {
    files: Vec<PathBuf>,
    script_folders: Vec<PathBuf>,
}

impl ReplayFiles {
    /// The files among `paths`, and the replays under the folders among them, each once. Scripts that
    /// a replay does not hold are sought in `script_folders`, and then beside it.
    ///
    /// # Errors
    /// If there are no paths, or a folder has no replay.
    pub fn find(paths: &[PathBuf], script_folders: &[PathBuf]) -> Result<ReplayFiles, Diagnostic> {
        let mut files = Vec::new();
        for path in paths {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let found = search(path, is_replay_file)?;
            if found.is_empty() {
                let error = Diagnostic::new(format!("`{}` has no replay in it", path.display()));
                return Err(error.help(
                    "replays end in `.replay`, and a fighter's folder has a `.toml` or a brain of its own name",
                ));
            }
            files.extend(found.into_iter().map(PathBuf::from));
        }
        if files.is_empty() {
            return Err(Diagnostic::new("no replay is named"));
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(identity(file)));
        Ok(ReplayFiles { files, script_folders: script_folders.into() })
    }

    /// Whether `name` is a replay or a folder, and no fighter goes by it.
    pub fn are_named_by(name: &str) -> bool {
        let is_fighter = Files::default().find_fighter(name, &File::default()).is_ok();
        !is_fighter && (Path::new(name).is_dir() || is_replay_file(name))
    }

    /// Their paths, in the order in which they are verified.
    pub fn paths(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether the file at `path` is one of them.
    pub fn contains(&self, path: &Path) -> bool {
        let path = identity(path);
        self.files.iter().any(|file| identity(file) == path)
    }

    pub(super) fn open(&self, path: &Path) -> Result<SavedFight, Diagnostic> {
        SavedFight::open(path, &self.script_folders)
    }
}

/// Goes by the name, so that a damaged replay is not passed over, and else by how the file begins.
fn is_replay_file(path: &str) -> bool {
    if has_extension(path, EXTENSION) {
        return true;
    }
    // Reading a pipe would take its text from whoever reads it next.
    if !Path::new(path).is_file() {
        return false;
    }
    let mut head = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.is_ok() && is_replay(String::from_utf8_lossy(&head).trim_start_matches('\u{feff}'))
}
