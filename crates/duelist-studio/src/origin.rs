//! Where a session's fighters come from, and when they must be loaded again.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

use duelist::{Diagnostics, Duel, Lineup, replay::Definitions};
use indexmap::IndexMap;

/// The knobs that have been set from the page.
pub(crate) type Changes = IndexMap<String, String>;

#[derive(Clone)]
pub(crate) enum Origin {
    Files(Lineup),
    /// The paths in a replay are a stranger's, so none is opened. The folders are for Lua scripts.
    Saved(Definitions, Vec<PathBuf>),
}

impl Origin {
    pub(crate) fn load(&self, changes: &Changes) -> Result<Duel, Diagnostics> {
        match self {
            Origin::Files(lineup) => {
                changes.iter().fold(lineup.clone(), |it, (key, value)| it.set(key, value)).load()
            }
            Origin::Saved(definitions, folders) => {
                let mut definitions = definitions.clone();
                definitions.fighters[0].settings.extend(changes.clone());
                Duel::from_definitions_in(
                    &definitions,
                    &Vec::from_iter(folders.iter().map(PathBuf::as_path)),
                )
            }
        }
    }

    /// The texts that `duel` was loaded from, whatever has become of its files.
    pub(crate) fn sealed(&self, duel: &Duel) -> Origin {
        let folders =
            if let Origin::Saved(_, folders) = self { folders.clone() } else { Vec::new() };
        Origin::Saved(duel.definitions().clone(), folders)
    }

    /// The files on disk that `duel` depends on.
    pub(crate) fn files<'a>(&self, duel: &'a Duel) -> Vec<&'a str> {
        duel.files().filter(|_| matches!(self, Origin::Files(_))).collect()
    }
}

/// Looks at a few files by their paths, so it sees an editor that saves by renaming, and a file that
/// comes back.
pub(crate) struct Lookout {
    stamps: Vec<(String, Stamp)>,
    pub next_look: Instant,
    /// While the files do not load. The cause may lie in one that is not known yet.
    next_try: Option<Instant>,
}

type Stamp = Option<(SystemTime, u64)>;

impl Lookout {
    const LOOK_EVERY: Duration = Duration::from_millis(100);
    const TRY_EVERY: Duration = Duration::from_millis(600);

    pub(crate) fn new() -> Lookout {
        Lookout { stamps: Vec::new(), next_look: Instant::now(), next_try: None }
    }

    /// A file that is new to it counts as changed, since it may have been saved as it was loaded.
    pub(crate) fn watch(&mut self, files: &[&str]) {
        let known = |path| self.stamps.iter().find(|(own, _)| own == path).and_then(|it| it.1);
        self.stamps = files.iter().map(|&path| (path.into(), known(path))).collect();
        self.next_try = None;
    }

    pub(crate) fn try_again_soon(&mut self) {
        self.next_try = Some(Instant::now() + Lookout::TRY_EVERY);
    }

    /// Whether to load the files again.
    pub(crate) fn look(&mut self) -> bool {
        let now = Instant::now();
        if now < self.next_look {
            return false;
        }
        self.next_look = now + Lookout::LOOK_EVERY;
        let mut is_due = self.next_try.is_some_and(|next_try| next_try <= now);
        for (path, known) in &mut self.stamps {
            let stamp = fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
            is_due |= std::mem::replace(known, stamp) != stamp;
        }
        is_due
    }
}
