//! How well a folder of FromSoftware's scripts runs here.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use duelist_bench::{
    AssumptionKind, Duel, Lineup, has_extension, hash, in_parallel, read_script, search, stem,
};
use duelist_core::{ActionId, Entry, Frames, Kind, Note, Orders, Seat, View, World};
use duelist_lab::{Batch, Mishap, Observer};
use duelist_lang::{Diagnostic, Diagnostics};

use crate::{
    AsLua, Game, LuaBrain,
    fighter::{BareReader, is_named_as_battle_script},
};

/// An attack that has led this many plans and has never begun is taken to be kept from playing.
const FAIR_CHANCES: u64 = 20;

/// How far one script got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Standing {
    /// It is not Lua, or not whole.
    Unparsed,
    /// It parses, and no more.
    Parses,
    /// It runs from top to bottom, and has a battle goal.
    Loads,
    /// The odds of its first decision are known exactly.
    GivesOdds,
    /// Its fights have all ended too, with no fault of the host's.
    Fights,
}

/// What became of one script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The first path at which it was found.
    pub file: String,
    /// Unknown if it does not parse.
    pub game: Option<Game>,
    /// Nobody has named the game.
    pub is_game_guessed: bool,
    /// How far it got.
    pub standing: Standing,
    /// What stopped it there.
    pub obstacle: Option<String>,
    /// The errors of its own that it raised, by line.
    pub errors: Vec<Mishap>,
    /// Its first decision can come to nothing at all.
    pub can_idle: bool,
    /// The assumptions that give it an answer, beyond those about the engine, which all scripts have.
    pub answers: Vec<String>,
}

/// Loads each different battle script under `folder`, asks for its odds, and plays `fights` fights.
///
/// `settings` may give `game` and `common`. `progress` hears how many scripts are done, and of how
/// many.
pub fn survey(
    folder: &Path,
    settings: &[(String, String)],
    fights: u64,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Result<Vec<Trial>, Diagnostics> {
    let reader = BareReader::new(settings)?;
    let mut files = search(folder, |it| has_extension(it, "lua"))?;
    let mut seen = HashSet::new();
    files.retain(|file| read_script(file).map_or(true, |bytes| seen.insert(hash(&bytes))));
    let is_numbered = |name: &str| stem(name).starts_with(|first: char| first.is_ascii_digit());
    let is_one = |file: &str| {
        reader.read(file).map_or(is_named_as_battle_script(file), |it| it.is_battle_script())
    };
    files.retain(|file| is_named_as_battle_script(file) && is_numbered(file) || is_one(file));
    if files.is_empty() {
        return Err(Diagnostic::new(format!(
            "there is no battle script under `{}`",
            folder.display()
        ))
        .into());
    }
    let done = AtomicU64::new(0);
    Ok(in_parallel(&files, |file| {
        let mut trial = Trial::new(file);
        trial.obstacle = trial.run(&reader, settings, fights).err();
        progress(done.fetch_add(1, Relaxed) + 1, files.len() as u64);
        trial
    }))
}

fn first_of(errors: impl Into<Diagnostics>) -> String {
    let errors: Diagnostics = errors.into();
    let line = errors[0].place().map(|place| format!("line {}: ", place.line));
    format!("{}{}", line.unwrap_or_default(), errors[0].message())
}

impl Trial {
    /// The lines of its errors, each once.
    pub fn error_lines(&self) -> Vec<u32> {
        let mut lines = Vec::from_iter(self.errors.iter().filter_map(|error| error.line));
        lines.dedup();
        lines
    }

    /// Adds the error of one fight. One with no line is the host's, and stops the trial.
    fn count(&mut self, new: Mishap) -> Result<(), String> {
        if new.line.is_none() {
            return Err(new.message);
        }
        match self
            .errors
            .binary_search_by_key(&(new.line, &new.message), |it| (it.line, &it.message))
        {
            Ok(at) => {
                self.errors[at].times += new.times;
                self.errors[at].fights += new.fights;
            }
            Err(at) => self.errors.insert(at, new),
        }
        Ok(())
    }

    fn new(file: &str) -> Trial {
        Trial {
            file: file.into(),
            game: None,
            is_game_guessed: false,
            standing: Standing::Unparsed,
            obstacle: None,
            errors: Vec::new(),
            can_idle: false,
            answers: Vec::new(),
        }
    }

    fn run(
        &mut self,
        reader: &BareReader,
        settings: &[(String, String)],
        fights: u64,
    ) -> Result<(), String> {
        let script = reader.read(&self.file).map_err(first_of)?;
        self.game = Some(script.game());
        self.is_game_guessed = script.is_game_guessed();
        self.standing = Standing::Parses;

        let lineup =
            settings.iter().fold(Lineup::new(&self.file), |all, (key, it)| all.set(key, it));
        let duel = lineup.load().map_err(first_of)?;
        let brain = duel.brains()[0].lua().expect("the fighter is a script");
        let answers = brain.assumptions().iter().filter(|it| it.kind == AssumptionKind::Answer);
        self.answers = answers.map(|it| it.key.clone()).collect();
        self.standing = Standing::Loads;

        let odds = duel.situation(Seat(0)).odds().map_err(first_of)?;
        self.can_idle = odds.of("no act").is_some();
        self.standing = Standing::GivesOdds;

        self.fight(&duel, brain, fights)?;
        self.standing = Standing::Fights;
        Ok(())
    }

    fn fight(&mut self, duel: &Duel, brain: &LuaBrain, fights: u64) -> Result<(), String> {
        if let Some(name) = brain.script().lacking().first() {
            return Err(format!("Duelist lacks {name}"));
        }
        let batch = Batch::new(fights).threads(1);
        let role = &duel.world().cast()[0];
        let (_, first_move) = role.schema.moves().expect("the ring has moves");
        let mut attacks =
            Attacks { first_move, led: BTreeMap::new(), begun: HashSet::new(), is_led: false };
        for seed in (0..fights).map(|fight| batch.seed_of(fight)) {
            let mut fight = duel.fight(seed);
            fight.finish(&mut attacks).map_err(|error| first_of(Diagnostic::from(error.fault)))?;
            for error in fight.errors() {
                self.count(error)?;
            }
        }
        let is_kept_out =
            |(own, times): &(&u32, &u64)| **times >= FAIR_CHANCES && !attacks.begun.contains(own);
        match attacks.led.iter().find(is_kept_out) {
            Some((&own, times)) => {
                Err(format!("{} led {times} plans and never played", role.moves[own as usize]))
            }
            None => Ok(()),
        }
    }
}

/// Watches which of the first fighter's moves were meant to play, and which did.
struct Attacks {
    first_move: ActionId,
    /// By move, how often it was the first that a turn queued.
    led: BTreeMap<u32, u64>,
    begun: HashSet<u32>,
    is_led: bool,
}

impl Observer for Attacks {
    const DETAILED: bool = true;
    const STEPWISE: bool = false;

    fn entry(&mut self, _: Frames, entry: Entry) {
        if entry.seat == Seat(0) && entry.kind == Kind::Move {
            self.begun.insert(entry.subject);
        }
    }

    fn note(&mut self, _: Frames, seat: Seat, note: Note<'_>) {
        if let (Seat(0), Note::Queued { goal, .. }, false) = (seat, note, self.is_led)
            && let Some(own) = goal.goal.action.0.checked_sub(self.first_move.0)
        {
            *self.led.entry(own).or_default() += 1;
            self.is_led = true;
        }
    }

    fn turn(&mut self, _: Frames, _: Seat, _: &View<'_>, _: &Orders) {
        self.is_led = false;
    }
}
