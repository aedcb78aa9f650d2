//! Many entrants from one table, each loaded once and then paired at will.

mod columns;
mod contest;
mod enrol;
mod layout;
mod signup;
mod stats;

use std::{collections::BTreeMap, path::Path};

use duelist_core::{Seat, World};
use duelist_lab::{Batch, Bracket, Cup, Entrant, Matchup, Replay, RoundRobin};
use duelist_lang::Diagnostics;

use super::{AnyBrain, Arena, Duel, Parcel, arena::Figure, file::Files};
pub use contest::{Contest, Knockout, Rules};
pub use signup::Signup;
pub use stats::StatScale;

/// The entrants of a tournament, loaded and checked. [`Signup`] makes one.
///
/// ```
/// use duelist::{Batch, tournament::Signup};
///
/// let roster = Signup::of_choices().load()?; // one kaiju of each personality
/// let results = roster.round_robin(&Batch::new(2))?;
/// assert_eq!(results.standings().len(), 18);
///
/// // The fights behind one cell of the matrix.
/// for (seats, seed) in results.fights(0, 5) {
///     println!("{:?}", roster.replay(seats, seed)?.story.winner);
/// }
/// # Ok::<(), duelist::Diagnostics>(())
/// ```
#[derive(Debug)]
pub struct Roster {
    contenders: Vec<Contender>,
    labels: Vec<String>,
    caveats: Vec<String>,
    warnings: Vec<String>,
    tables: BTreeMap<String, String>,
    files: Files,
}

/// One row of a [`Roster`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Contender {
    /// No other row has it.
    pub name: String,
    /// Its cells under [`Roster::labels`].
    pub labels: Vec<String>,
    /// Its brain. A Lua script is fitted again to each rival.
    pub brain: AnyBrain,
    entrant: Entrant,
    figure: Figure,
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

    /// As [`Duel::caveats`], for all of the entrants.
    #[doc(hidden)]
    pub fn caveats(&self) -> &[String] {
        &self.caveats
    }

    /// What is allowed, but probably not meant.
    #[doc(hidden)]
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether the file at `path` is the roster, or one that its entrants were loaded from.
    #[doc(hidden)]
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
        Ok(Replay::new(duel.definitions().clone(), duel.run(seed)?))
    }

    /// Seats two entrants. It parses nothing, so it can be called for every pairing.
    pub fn matchup(&self, pair: [usize; 2]) -> Result<Matchup<Arena, AnyBrain>, Diagnostics> {
        let two = pair.map(|at| &self.contenders[at]);
        let Some(arena) = Figure::meet(two.map(|it| (it.name.as_str(), &it.figure))) else {
            // The slow way says what is wrong, and where.
            let note = format!("it keeps {} from meeting {}", two[0].name, two[1].name);
            let noted = |errors: Diagnostics| errors.into_iter().map(|it| it.note(&note)).collect();
            return self.duel(pair).map(|duel| Matchup::clone(&duel)).map_err(noted);
        };
        let seat = |(own, seat): (&Contender, Seat)| match own.brain.lua().zip(arena.stature(seat))
        {
            Some((lua, stature)) => {
                lua.script().compile(&arena.cast()[seat.index()], stature).map(AnyBrain::Lua)
            }
            None => Ok(own.brain.clone()),
        };
        let brains = two.into_iter().zip([Seat(0), Seat(1)]).map(seat).collect::<Result<_, _>>()?;
        Ok(Matchup::new(arena, brains))
    }

    /// The same fighters as [`Roster::matchup`], with the definitions that a replay needs.
    pub fn duel(&self, pair: [usize; 2]) -> Result<Duel, Diagnostics> {
        let fighters = pair.map(|at| self.contenders[at].entrant.clone());
        Duel::assemble_any(&mut self.files.again(), fighters.into(), &self.tables)
    }
}
