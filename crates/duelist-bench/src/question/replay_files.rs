//! The replays that some paths name.

use std::{
    collections::HashSet,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use duelist_lang::Diagnostic;

use super::SavedFight;
use crate::{
    bundled_names,
    file::has_extension,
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
                    "replays end in `.replay`, and a fighter's folder has a `.toml` file of its own name",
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

    /// Whether `name` stands for replays and not for a fighter: it is a replay, or a folder that is no
    /// fighter's. A bundled fighter's name always means a fighter.
    pub fn are_named_by(name: &str) -> bool {
        let path = Path::new(name);
        if bundled_names().any(|bundled| bundled == name) {
            return false;
        }
        if !path.is_dir() {
            return is_replay_file(name);
        }
        // The first is for `.`, and the second for a link.
        let names = [identity(path), path.into()].map(|it| it.file_name().map(ToOwned::to_owned));
        !names.into_iter().flatten().any(|mut own| {
            own.push(".toml");
            path.join(own).is_file()
        })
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
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.is_ok() && is_replay(String::from_utf8_lossy(&head).trim_start_matches('\u{feff}'))
}
