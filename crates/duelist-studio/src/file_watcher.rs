//! Notices when a fighter's files are saved.

use std::{
    fs,
    time::{Duration, Instant, SystemTime},
};

const POLL_EVERY: Duration = Duration::from_millis(100);
const RETRY_EVERY: Duration = Duration::from_millis(600);

/// Polls a few files by their paths. It so notices an editor that saves by renaming, and a deleted
/// file that comes back.
pub(crate) struct FileWatcher {
    files: Vec<(String, Option<Version>)>,
    next_poll: Instant,
    /// Set while the files do not load, since the cause may lie in a file that is not watched yet.
    next_retry: Option<Instant>,
}

/// When a file was last changed, and its length.
type Version = (SystemTime, u64);

impl FileWatcher {
    pub(crate) fn new() -> FileWatcher {
        FileWatcher { files: Vec::new(), next_poll: Instant::now(), next_retry: None }
    }

    /// Watches these files and no others. A new one counts as changed, since it may have been saved
    /// while it was being loaded.
    pub(crate) fn watch(&mut self, paths: &[&str]) {
        let known_version = |path: &str| self.files.iter().find(|(own, _)| own == path)?.1;
        self.files = paths.iter().map(|&path| (path.into(), known_version(path))).collect();
        self.next_retry = None;
    }

    /// Has [`FileWatcher::poll`] ask for another load soon, even if nothing has changed.
    pub(crate) fn retry_soon(&mut self) {
        self.next_retry = Some(Instant::now() + RETRY_EVERY);
    }

    /// When [`FileWatcher::poll`] will next look at the files.
    pub(crate) fn next_poll(&self) -> Instant {
        self.next_poll
    }

    /// Whether to load the files again.
    pub(crate) fn poll(&mut self) -> bool {
        let now = Instant::now();
        if now < self.next_poll {
            return false;
        }
        self.next_poll = now + POLL_EVERY;
        let mut must_load = self.next_retry.is_some_and(|next_retry| next_retry <= now);
        for (path, known) in &mut self.files {
            let version = version_of(path);
            must_load |= *known != version;
            *known = version;
        }
        must_load
    }
}

fn version_of(path: &str) -> Option<Version> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
