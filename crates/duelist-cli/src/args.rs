//! The command line, and the options that several commands share.

use std::{
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use clap::{Args, Parser, ValueHint};
use duelist::{
    AnyBrain, Arena, Batch, Diagnostic, Diagnostics, Duel, Lineup, Seat,
    odds::Situation,
    replay::{Replay, Take},
};

use crate::{commands::Command, output};

/// A combat-AI engine and test bench.
#[derive(Parser)]
#[command(name = "duelist", version, max_term_width = 100)]
#[command(after_help = "Start with `duelist list`, `duelist run knight` or `duelist sim knight`.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Print one JSON document
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

/// Who fights whom.
#[derive(Args)]
pub(crate) struct Fighters {
    /// A bundled name, a .toml, .brain or .lua file, or a folder made by `duelist new`
    #[arg(value_hint = ValueHint::AnyPath)]
    pub fighter: String,

    /// Up to three rivals [default: the one that the fighter names]
    #[arg(value_name = "RIVAL", value_hint = ValueHint::AnyPath)]
    pub rivals: Vec<String>,

    #[command(flatten)]
    pub changes: Changes,
}

/// What to change about the fighters' files.
#[derive(Args, Clone)]
pub(crate) struct Changes {
    /// Set a parameter or a stat of the fighter; `duelist list FIGHTER` shows the keys
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set: Vec<(String, String)>,

    /// Set a parameter or a stat of the rivals
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set_rival: Vec<(String, String)>,

    /// Replace a table on both sides, as in personalities=mine.csv
    #[arg(long, value_name = "NAME=FILE", value_parser = key_and_value)]
    pub table: Vec<(String, String)>,

    /// Replace the tech list on both sides; short for --table techs=FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub techs: Option<String>,

    #[command(flatten)]
    pub reading: Reading,
}

/// How a brain is read.
#[derive(Args, Clone)]
pub(crate) struct Reading {
    /// The schema of a game's own world [default: WORLD.schema beside the brain]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    schema: Option<String>,

    #[command(flatten)]
    lua: Lua,
}

impl Reading {
    pub(crate) fn settings(&self) -> Vec<(String, String)> {
        self.schema
            .iter()
            .map(|file| ("schema".into(), file.clone()))
            .chain(self.lua.settings())
            .collect()
    }
}

/// How FromSoftware's scripts are read.
#[derive(Args, Clone)]
pub(crate) struct Lua {
    /// The game of a Lua script: er, nr, ds3, sekiro or ds1 [default: guessed]
    #[arg(long, value_name = "GAME")]
    game: Option<String>,

    /// A decompiled aicommon folder, for the constants and helpers that are not built in
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    common: Option<String>,
}

impl Lua {
    pub(crate) fn settings(&self) -> Vec<(String, String)> {
        let given = [("game", &self.game), ("common", &self.common)].into_iter();
        given.filter_map(|(key, value)| Some((key.into(), value.clone()?))).collect()
    }
}

/// A saved fight.
#[derive(Args)]
pub(crate) struct Saved {
    /// A file saved by `duelist run --replay`, by `duelist verify --witness` or by a game
    pub file: PathBuf,

    /// Where its Lua scripts are, if they are neither where they were nor beside it
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    scripts: Vec<PathBuf>,
}

impl Saved {
    pub(crate) fn load(&self, replay: &Replay) -> Result<Take, Diagnostics> {
        let folders =
            Vec::from_iter(self.scripts.iter().map(PathBuf::as_path).chain(self.file.parent()));
        Take::of(replay, &folders).inspect(|take| output::warn_of(&take.duels()[0]))
    }
}

pub(crate) fn is_script(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}

impl Fighters {
    pub(crate) fn load(&self) -> Result<Duel, Diagnostics> {
        self.changes.load(&self.fighter, &self.rivals)
    }
}

impl Changes {
    pub(crate) fn load(&self, fighter: &str, rivals: &[String]) -> Result<Duel, Diagnostics> {
        self.lineup(fighter, rivals).load().inspect(output::warn_of)
    }

    /// For questions that need no fight.
    pub(crate) fn open(&self, fighter: &str, rivals: &[String]) -> Result<Duel, Diagnostics> {
        self.lineup(fighter, rivals).open().inspect(output::warn_of)
    }

    pub(crate) fn lineup(&self, fighter: &str, rivals: &[String]) -> Lineup {
        let lineup = rivals.iter().fold(Lineup::new(fighter), |lineup, rival| lineup.rival(rival));
        // `--game` and `--common` are for rivals that are scripts, and for a fighter that may be one.
        let (lua, for_rivals) =
            (self.reading.settings(), rivals.iter().any(|rival| is_script(rival)));
        let own = lua.iter().filter(|_| is_script(fighter) || !for_rivals).chain(&self.set);
        let lineup = own.fold(lineup, |lineup, (key, value)| lineup.set(key, value));
        let theirs = lua.iter().filter(|_| for_rivals).chain(&self.set_rival);
        let lineup = theirs.fold(lineup, |lineup, (key, value)| lineup.set_rival(key, value));
        self.tables().fold(lineup, |lineup, (name, file)| lineup.table(name, file))
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = (&str, &str)> {
        let named = self.table.iter().map(|(name, file)| (name.as_str(), file.as_str()));
        named.chain(self.techs.as_deref().map(|file| ("techs", file)))
    }
}

/// The moment that a decision is asked about.
#[derive(Args)]
pub(crate) struct Moment {
    /// Set senses and variables, as in distance=2.5 angle=-90 effect=5401 cooling=3010
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = key_and_value)]
    pub at: Vec<(String, String)>,

    /// Ask what the handlers do with an event, as in Damaged or 'effect(5027)'
    #[arg(long, value_name = "EVENT")]
    pub on: Option<String>,

    /// Follow each act to the whole sequence that it queues
    #[arg(long)]
    pub deep: bool,
}

impl Moment {
    pub(crate) fn stage<'a>(
        &self,
        duel: &'a Duel,
    ) -> Result<Situation<'a, Arena, AnyBrain>, Diagnostic> {
        let start = duel.situation(Seat(0));
        let situation =
            self.at.iter().try_fold(start, |staged, (key, value)| staged.at(key, value))?;
        let situation = self.on.iter().try_fold(situation, |staged, event| staged.on(event))?;
        Ok(if self.deep { situation.deep() } else { situation })
    }

    /// ` on damaged at distance=2`, to follow a fighter's name.
    pub(crate) fn describe(&self) -> String {
        let at: Vec<_> = self.at.iter().map(|(key, value)| format!(" {key}={value}")).collect();
        let at = if at.is_empty() { String::new() } else { format!(" at{}", at.concat()) };
        self.on.as_ref().map_or(at.clone(), |event| format!(" on {event}{at}"))
    }
}

/// How a batch of fights is played.
#[derive(Args)]
pub(crate) struct Playing {
    /// The seed of the batch
    #[arg(long, value_name = "N", default_value_t = Batch::DEFAULT_SEED)]
    pub seed: u64,

    /// How many threads to use; the result is the same [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Playing {
    pub(crate) fn batch<'a>(&self, fights: u64, interrupt: &'a AtomicBool) -> Batch<'a> {
        let batch = Batch::new(fights).seed(self.seed).interrupt(interrupt);
        self.threads.map_or(batch, |threads| batch.threads(threads.into()))
    }
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim().into(), value.into())),
        _ => Err("expected a key, `=` and a value, as in health=200".into()),
    }
}

/// `40%` as 0.4. A bare number is refused: 0.5 could mean half of a percent or half of everything.
pub(crate) fn share(text: &str) -> Option<f64> {
    let percent = text.trim().strip_suffix('%')?.trim().replace(',', ".");
    percent.parse().ok().map(|percent: f64| percent / 100.0)
}

/// `20000`, `20,000`, `20_000`, `20k` or `1M`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let digits = text.trim().to_lowercase().replace(['_', ','], "");
    let (digits, scale) = match (digits.strip_suffix('k'), digits.strip_suffix('m')) {
        (Some(thousands), _) => (thousands, 1_000),
        (_, Some(millions)) => (millions, 1_000_000),
        _ => (digits.as_str(), 1),
    };
    let count = digits.parse::<u64>().ok().and_then(|count| count.checked_mul(scale));
    count
        .filter(|&count| count > 0)
        .ok_or("expected a whole number from 1 up, such as 5000 or 1M".into())
}
