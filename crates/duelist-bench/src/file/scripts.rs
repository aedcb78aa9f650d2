//! Reads scripts, of which a replay keeps only the path and a hash.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use duelist_lang::{Diagnostic, MAX_SOURCE_BYTES};
use sha2::{Digest, Sha256};

use super::text::read_bytes;
use crate::Registry;

/// Reads the files of a [private](crate::BrainKind::is_private) kind of brain.
#[derive(Debug, Default)]
pub struct Scripts {
    /// Of those that this job has asked for, by path.
    pub(crate) hashes: BTreeMap<String, String>,
    /// Those, and what earlier jobs read, each with its hash.
    pub(super) held: Arc<BTreeMap<String, Hashed>>,
    search: Option<Arc<Search>>,
}

type Hashed = (String, Arc<[u8]>);

/// For a replay: the only files that may be read, with their hashes, and where to look for them.
#[derive(Debug, Default)]
struct Search {
    hashes: BTreeMap<String, String>,
    folders: Vec<PathBuf>,
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The bytes of a brain's file on the disk.
pub fn read_script(path: &str) -> Result<Vec<u8>, Diagnostic> {
    read_bytes(Path::new(path), "source file", MAX_SOURCE_BYTES)
}

impl Scripts {
    pub(super) fn sealed(hashes: &BTreeMap<String, String>, folders: &[&Path]) -> Scripts {
        let folders = [Path::new("")].iter().chain(folders).map(PathBuf::from).collect();
        Scripts {
            search: Some(Arc::new(Search { hashes: hashes.clone(), folders })),
            ..Scripts::default()
        }
    }

    /// These and no others.
    pub(super) fn holding(scripts: &BTreeMap<String, Vec<u8>>) -> Scripts {
        let held =
            scripts.iter().map(|(path, bytes)| (path.clone(), (hash(bytes), bytes[..].into())));
        let held: BTreeMap<_, (String, _)> = held.collect();
        let hashes = held.iter().map(|(path, (hash, _))| (path.clone(), hash.clone())).collect();
        let search = Some(Arc::new(Search { hashes, folders: Vec::new() }));
        Scripts { hashes: BTreeMap::new(), held: Arc::new(held), search }
    }

    pub(super) fn again(&self) -> Scripts {
        Scripts { hashes: BTreeMap::new(), held: self.held.clone(), search: self.search.clone() }
    }

    /// The bytes of a script: from the disk, from a parcel, or from where a replay's hash is matched.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        if !self.held.contains_key(path) {
            let bytes =
                self.search.as_ref().map_or_else(|| read_script(path), |it| it.find(path))?;
            Arc::make_mut(&mut self.held).insert(path.into(), (hash(&bytes), bytes.into()));
        }
        let (hash, bytes) = &self.held[path];
        self.hashes.insert(path.into(), hash.clone());
        Ok(bytes.to_vec())
    }

    /// The names of what is in a folder, in alphabetical order.
    pub fn names_in(&self, folder: &str) -> Result<Vec<String>, Diagnostic> {
        let prefix = format!("{folder}/");
        let mut names: Vec<String> = match &self.search {
            Some(search) => search
                .hashes
                .keys()
                .filter_map(|it| Some(it.strip_prefix(&prefix)?.into()))
                .collect(),
            None => {
                let unreadable =
                    |error| Diagnostic::new(format!("cannot read the folder `{folder}`: {error}"));
                let entries = fs::read_dir(folder).map_err(unreadable)?.flatten();
                entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
            }
        };
        names.retain(|name| !name.contains('/'));
        names.sort();
        Ok(names)
    }
}

impl Search {
    fn find(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let is_script = Registry::current().brain_kind_of(path).is_some_and(|it| it.is_private());
        let wanted = self.hashes.get(path).filter(|_| is_script);
        let wanted = wanted.ok_or_else(|| Diagnostic::new(format!("the replay lacks `{path}`")))?;
        let tails =
            [path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]));
        let places =
            tails.flat_map(|tail| self.folders.iter().map(move |folder| folder.join(tail)));
        let found =
            places.filter(|it| it.is_file()).filter_map(|it| read_script(it.to_str()?).ok());
        let mut is_there = false;
        found.inspect(|_| is_there = true).find(|bytes| hash(bytes) == *wanted).ok_or_else(|| {
            let how = if is_there { "has changed since the fight" } else { "is not here" };
            Diagnostic::new(format!("the script `{path}` {how}, and a replay holds only its hash"))
                .note(format!("its SHA-256 was {wanted}"))
                .help("put that file beside the replay, or name its folder with `--scripts DIR`")
        })
    }
}
