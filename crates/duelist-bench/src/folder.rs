//! Works through many files.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    thread,
};

use duelist_lab::with_pool;
use duelist_lang::Diagnostic;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

/// As much as a program's first thread has, since a deep file is read by recursion.
const STACK_BYTES: usize = 8 << 20;

/// The same for every spelling of the path to one file.
pub(crate) fn identity(path: impl AsRef<Path>) -> PathBuf {
    fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into())
}

/// The `wanted` files under `root`, in alphabetical order. Hidden ones are passed over.
pub fn search(root: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>, Diagnostic> {
    let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    // Links are followed, and two of them may lead to one folder.
    let mut folders = HashSet::new();
    let mut is_new =
        |entry: &DirEntry| !entry.file_type().is_dir() || folders.insert(identity(entry.path()));
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in
        walk.filter_entry(|entry| (entry.depth() == 0 || !is_hidden(entry)) && is_new(entry))
    {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => match error.path().zip(error.io_error()) {
                Some((folder, cause)) if folder.is_dir() => {
                    return Err(Diagnostic::new(format!(
                        "cannot read `{}`: {cause}",
                        folder.display()
                    )));
                }
                // It is a link that leads nowhere, or round in a circle.
                _ => continue,
            },
        };
        let name = entry.path().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if entry.file_type().is_file() && wanted(&name) {
            found.push(name.strip_prefix("./").unwrap_or(&name).into());
        }
    }
    Ok(found)
}

/// Does `work` for each item, on every core. The results are in the order of the items.
pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    with_pool(cores.min(items.len()), Some(STACK_BYTES), |pool| match pool {
        // Files differ widely in size, so a thread takes one at a time.
        Some(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        None => items.iter().map(&work).collect(),
    })
}
