//! Files that travel with a job.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Files, Scripts};

/// The files that some fighters were loaded from, so that a machine with no copy of them can load them
/// too. Any `serde` format carries it, within one release: it is no file format.
///
/// Unlike a replay, it holds the text of Lua scripts, so it is for the user's own machines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parcel {
    texts: BTreeMap<String, String>,
    scripts: BTreeMap<String, Vec<u8>>,
}

impl Parcel {
    /// Adds the files of another.
    pub fn merge(&mut self, other: Parcel) {
        self.texts.extend(other.texts);
        self.scripts.extend(other.scripts);
    }

    pub(crate) fn of(files: &Files) -> Parcel {
        let texts = files.held.iter().map(|(path, file)| (path.clone(), file.text.clone()));
        let scripts =
            files.scripts.held.iter().map(|(path, (_, bytes))| (path.clone(), bytes.to_vec()));
        Parcel { texts: texts.collect(), scripts: scripts.collect() }
    }

    pub(crate) fn unpack(&self) -> Files {
        Files::holding(&self.texts, Scripts::holding(&self.scripts))
    }
}
