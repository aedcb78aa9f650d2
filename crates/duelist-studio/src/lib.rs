//! The studio: one local page on which to watch, question, edit and fight a boss.
//!
//! `server` gives each tab a `session` on a thread of its own. A session holds one [`Take`], keeps
//! the `history` of its fight, and answers the page from that, in the types of `protocol`. The page,
//! whose source is in `web/`, holds no rules.
//!
//! ```no_run
//! use duelist::Lineup;
//! use duelist_studio::Studio;
//!
//! let server = Studio::of_fighters(Lineup::new("knight"), 1)?.bind(None)?;
//! println!("{}", server.url());
//! server.run()?;
//! # Ok::<(), duelist::Diagnostics>(())
//! ```

mod compare;
mod file_watcher;
mod history;
mod keypad;
mod knobs;
mod odds;
mod outbox;
mod protocol;
mod server;
mod session;
mod worker;

use std::{path::PathBuf, sync::Arc};

use duelist::{
    Diagnostic, Diagnostics, Lineup,
    replay::{Replay, Take},
    tournament::Roster,
    verify::Breach,
};

pub use server::Server;

/// What every tab starts on.
pub struct Studio {
    /// What loads the fighters from their files. A replay has none.
    lineup: Option<Lineup>,
    take: Take,
    breach: Option<Breach>,
    roster: Option<Arc<Roster>>,
}

impl Studio {
    /// Opens on the fight with this seed. Saving one of the fighters' files reloads them.
    pub fn of_fighters(lineup: Lineup, seed: u64) -> Result<Studio, Diagnostics> {
        let take = Take::new(lineup.load()?, seed);
        Ok(Studio { lineup: Some(lineup), take, breach: None, roster: None })
    }

    /// Opens on a saved fight, whose Lua scripts are also looked for in `folders`.
    ///
    /// # Errors
    /// If it no longer plays as it was saved, since its reasons would then be another fight's.
    pub fn of_replay(replay: &Replay, folders: Vec<PathBuf>) -> Result<Studio, Diagnostics> {
        let take = Take::of(replay, &Vec::from_iter(folders.iter().map(PathBuf::as_path)))?;
        replay.confirm(&take.start().finish()?.0)?;
        Ok(Studio { lineup: None, take, breach: replay.breach.clone(), roster: None })
    }

    /// Sets who plays in the tournament.
    pub fn roster(self, roster: Roster) -> Studio {
        Studio { roster: Some(Arc::new(roster)), ..self }
    }

    /// Listens on the loopback address: on `port`, or else on the usual one or any that is free.
    pub fn bind(self, port: Option<u16>) -> Result<Server, Diagnostic> {
        Server::new(self, port)
    }
}
