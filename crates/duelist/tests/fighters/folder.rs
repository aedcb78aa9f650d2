//! A scratch folder of fighter files.

use std::fs;

use duelist::{Duel, FightHash, Lineup};
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().replace('\\', "/")
    }

    pub(crate) fn lineup(&self, name: &str) -> Lineup {
        Lineup::new(&self.path(name))
    }

    /// What loading says, without the folder's own path.
    pub(crate) fn errors(&self, lineup: Lineup) -> String {
        lineup.load().unwrap_err().to_string().replace(&self.path(""), "")
    }
}

pub(crate) fn load(lineup: Lineup) -> Duel {
    lineup.load().unwrap_or_else(|errors| panic!("{errors}"))
}

/// Stands for everything about a lineup that changes a fight.
pub(crate) fn fingerprint(lineup: Lineup) -> FightHash {
    load(lineup).sim(&duelist::Batch::new(20).threads(1)).unwrap().hash
}

pub(crate) fn bundled(name: &str) -> String {
    fs::read_to_string(format!("{}/fighters/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
