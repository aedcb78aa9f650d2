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

/// As much as a program's first thread has, since a deep file is read by recursion.
const STACK_BYTES: usize = 8 << 20;

/// The same for every spelling of the path to one file.
pub(crate) fn identity(path: impl AsRef<Path>) -> PathBuf {
    fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into())
}

/// The `wanted` files under `root`, in alphabetical order. Hidden ones are passed over.
pub fn search(root: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>, Diagnostic> {
    let (mut found, mut visited, mut waiting) = (Vec::new(), HashSet::new(), vec![root.to_owned()]);
    while let Some(path) = waiting.pop() {
        let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if path.is_dir() && visited.insert(identity(&path)) {
            let unreadable = |error| Diagnostic::new(format!("cannot read `{name}`: {error}"));
            let mut entries: Vec<_> = fs::read_dir(&path).map_err(unreadable)?.flatten().collect();
            entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
            entries.sort_by_key(fs::DirEntry::file_name);
            waiting.extend(entries.iter().rev().map(fs::DirEntry::path));
        } else if path.is_file() && wanted(&name) {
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
