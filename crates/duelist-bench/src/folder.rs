//! Works through many files.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use duelist_lang::Diagnostic;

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
    let next = AtomicUsize::new(0);
    let share = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        turns.map_while(|at| Some((at, work(items.get(at)?)))).collect::<Vec<_>>()
    };
    let helpers = 1..thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let mut results = thread::scope(|scope| {
        let spawn =
            |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, share).ok();
        let helpers: Vec<_> = helpers.filter_map(spawn).collect();
        let joined = |helper: thread::ScopedJoinHandle<'_, _>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        let mut results = share();
        results.extend(helpers.into_iter().flat_map(joined));
        results
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
