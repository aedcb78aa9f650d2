//! Many entrants from one table, each checked once and then paired at will.

mod cache;
mod columns;
mod enrol;
mod layout;
mod peers;
mod signup;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use duelist_core::Seat;
use duelist_lab::{Batch, Bracket, Cup, Entrant, Matchup, Replay, RoundRobin};
use duelist_lang::Diagnostics;

use super::{AnyBrain, Arena, Duel, Fighter, Parcel, Provisos, file::Files, sheet::Sheet};
use cache::{BrainId, Cache, Loaded};
pub use layout::ungrouped;
pub use peers::Peers;
pub use signup::Signup;

/// The entrants of a tournament, loaded and checked. [`Signup`] makes one.
#[derive(Debug)]
pub struct Roster {
    contenders: Vec<Contender>,
    labels: Vec<String>,
    provisos: Provisos,
    tables: BTreeMap<String, String>,
    files: Files,
    cache: Cache,
}

/// One row of a [`Roster`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Contender {
    /// No other row has it.
    pub name: String,
    /// Its cells under [`Roster::labels`].
    pub labels: Vec<String>,
    entrant: Entrant,
    brain_id: BrainId,
}

impl Roster {
    /// The most rows that a roster can have.
    pub const MAX_ROWS: usize = 10_000;

    /// Two or more, in the order of their rows. A pair of them is named by their positions here.
    pub fn contenders(&self) -> &[Contender] {
        &self.contenders
    }

    /// The titles of the columns that change nothing.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// What goes with any result of its fights.
    pub fn provisos(&self) -> Provisos {
        self.provisos.clone()
    }

    /// Whether the file at `path` is the roster, or one that its entrants were loaded from.
    pub fn reads(&self, path: &Path) -> bool {
        self.files.include(path)
    }

    /// Its files, for [`Signup::load_from`].
    pub fn parcel(&self) -> Parcel {
        Parcel::of(&self.files)
    }

    /// Plays the batch's number of fights between every two entrants.
    pub fn round_robin(&self, batch: &Batch<'_>) -> Result<RoundRobin, Diagnostics> {
        batch.round_robin(self.contenders.len(), |pair| self.matchup(pair))
    }

    /// A knock-out contest in which the entrants are seeded in the order of their rows.
    pub fn bracket(&self) -> Bracket {
        Bracket::new(self.contenders.len())
    }

    /// Plays a bracket that came from [`Roster::bracket`].
    pub fn play(&self, bracket: &Bracket, seed: u64) -> Result<Cup, Diagnostics> {
        bracket.play(seed, |pair| self.matchup(pair))
    }

    /// Plays one fight of a round robin or of a cup again, and records it.
    pub fn replay(&self, seats: [usize; 2], seed: u64) -> Result<Replay, Diagnostics> {
        let duel = self.duel(seats)?;
        Ok(duel.replay(seed)?)
    }

    /// Seats two entrants. It is quick for those that were seated lately, and opens no file, so it can
    /// be called for every pairing.
    pub fn matchup(&self, pair: [usize; 2]) -> Result<Matchup<Arena, AnyBrain>, Diagnostics> {
        let names = pair.map(|at| self.contenders[at].name.as_str());
        let two = [self.loaded(pair[0])?, self.loaded(pair[1])?];
        let fighters = [0, 1].map(|at| Fighter {
            name: names[at],
            body: &two[at].body,
            schema: two[at].schema.as_ref(),
        });
        let Ok(arena) = (two[0].world.build)(&fighters) else {
            // The slow way says what is wrong, and where.
            let note = format!("it keeps {} from meeting {}", names[0], names[1]);
            let noted = |errors: Diagnostics| errors.into_iter().map(|it| it.note(&note)).collect();
            return self.duel(pair).map(|duel| Matchup::clone(&duel)).map_err(noted);
        };
        let fitted = |seat: Seat| {
            let brain = &two[seat.index()].brain;
            let refitted = brain.object().refit(&arena, seat)?;
            Ok::<_, Diagnostics>(refitted.unwrap_or_else(|| brain.clone()))
        };
        let brains = vec![fitted(Seat(0))?, fitted(Seat(1))?];
        Ok(arena.matchup(brains))
    }

    fn loaded(&self, row: usize) -> Result<Arc<Loaded>, Diagnostics> {
        if let Some(loaded) = self.cache.get(row) {
            return Ok(loaded);
        }
        let Contender { entrant, brain_id, .. } = &self.contenders[row];
        let sheet = Sheet::load(&mut self.files.again(), entrant, &self.tables)?;
        let arena = sheet.kinds.world.seat(&[&sheet, &sheet])?;
        self.cache.load(row, *brain_id, &sheet, &arena)
    }

    /// The same fighters as [`Roster::matchup`], with the definitions that a replay needs.
    pub fn duel(&self, pair: [usize; 2]) -> Result<Duel, Diagnostics> {
        let fighters = pair.map(|at| self.contenders[at].entrant.clone());
        crate::duel::assemble_any(&mut self.files.again(), fighters.into(), &self.tables)
    }
}
