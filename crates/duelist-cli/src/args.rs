//! The command line, and the options that several commands share.

use std::path::PathBuf;

use clap::{Args, Parser, ValueHint};
use duelist::{
    Batch, Diagnostic, Diagnostics, Duel, Lineup,
    question::{self, Control, Question, SavedFight},
};

use crate::{commands::Command, output, progress, world_flags::WorldFlags};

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

    /// Its rivals [default: the one that the fighter names]
    #[arg(value_name = "RIVAL", value_hint = ValueHint::AnyPath)]
    pub rivals: Vec<String>,

    #[command(flatten)]
    pub changes: Changes,
}

/// Who fights whom, and in which game if not in their files' own world.
#[derive(Args)]
pub(crate) struct FightersAndWorld {
    #[command(flatten)]
    pub named: Fighters,

    #[command(flatten)]
    world: WorldFlags,
}

/// What to change about the fighters' files.
#[derive(Args)]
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

    /// Short for --table techs=FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub techs: Option<String>,

    #[command(flatten)]
    pub reading: Reading,
}

/// How a brain is read.
#[derive(Args)]
pub(crate) struct Reading {
    /// The schema of a game's own world [default: WORLD.schema beside the brain]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    schema: Option<String>,

    #[command(flatten)]
    lua: Lua,
}

impl Reading {
    pub(crate) fn lineup(&self, fighter: &str) -> Lineup {
        let mut lineup = Lineup::new(fighter);
        for (key, value) in self.settings() {
            lineup = lineup.read_with(&key, &value);
        }
        lineup
    }

    pub(crate) fn settings(&self) -> Vec<(String, String)> {
        self.schema
            .iter()
            .map(|file| ("schema".into(), file.clone()))
            .chain(self.lua.settings())
            .collect()
    }
}

/// How FromSoftware's scripts are read.
#[derive(Args)]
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

    // A script can give the same flags to every command.
    #[command(flatten)]
    _world: WorldFlags,
}

impl Saved {
    pub(crate) fn open(&self) -> Result<SavedFight, Diagnostic> {
        let saved = SavedFight::open(&self.file, &self.scripts)?;
        if let Ok(take) = saved.take() {
            output::warn_of(&take.duels()[0]);
        }
        Ok(saved)
    }
}

impl FightersAndWorld {
    pub(crate) fn load(&self) -> Result<Duel, Diagnostics> {
        let Fighters { fighter, rivals, changes } = &self.named;
        self.world.apply(changes.lineup(fighter, rivals))?.load().inspect(output::warn_of)
    }
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        let has_settings = !self.set.is_empty() || !self.set_rival.is_empty();
        !has_settings && self.tables().next().is_none() && self.reading.settings().is_empty()
    }

    pub(crate) fn load(&self, fighter: &str, rivals: &[String]) -> Result<Duel, Diagnostics> {
        self.lineup(fighter, rivals).load().inspect(output::warn_of)
    }

    pub(crate) fn lineup(&self, fighter: &str, rivals: &[String]) -> Lineup {
        let mut lineup = self.reading.lineup(fighter);
        for rival in rivals {
            lineup = lineup.rival(rival);
        }
        for (key, value) in &self.set {
            lineup = lineup.set(key, value);
        }
        for (key, value) in &self.set_rival {
            lineup = lineup.set_rival(key, value);
        }
        for (name, file) in self.tables() {
            lineup = lineup.table(name, file);
        }
        lineup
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

    /// As --deep, with the arguments of each order and each change to what the brain remembers
    #[arg(long)]
    pub full: bool,
}

impl From<Moment> for question::Moment {
    fn from(flags: Moment) -> question::Moment {
        let mut moment = question::Moment::default();
        moment.at = flags.at;
        moment.on = flags.on;
        moment.deep = flags.deep;
        moment.full = flags.full;
        moment
    }
}

/// The keys that `sweep` and `tune` vary.
#[derive(Args)]
#[group(required = true, multiple = true)]
pub(crate) struct Varying {
    /// A key of --set with a range or a list: health=100..300, reach=1m..3m:25cm or
    /// personality=Calm,Fiery. A key alone takes each of its choices
    #[arg(long, value_name = "KEY=VALUES", num_args = 1..)]
    vary: Vec<String>,

    /// The same for the rivals; short for --vary rival.KEY=VALUES
    #[arg(long, value_name = "KEY=VALUES", num_args = 1..)]
    vary_rival: Vec<String>,
}

impl From<Varying> for question::Varying {
    fn from(flags: Varying) -> question::Varying {
        let mut varying = question::Varying::default();
        varying.fighter = flags.vary;
        varying.rivals = flags.vary_rival;
        varying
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
    /// Asks a question that may take long, with a progress bar that counts `things`. Ctrl-C
    /// interrupts it.
    pub(crate) fn ask<Q: Question>(
        &self,
        request: &Q,
        subject: &Q::Subject,
        things: &str,
    ) -> Result<Q::Answer, Diagnostics> {
        let bar = progress::bar_of(things);
        let control = Control::default().threads(self.threads.map(usize::from));
        request.ask(subject, &control.interrupt(progress::interrupt_flag()).progress(&bar))
    }
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim().into(), value.into())),
        _ => Err("expected a key, `=` and a value, as in health=200".into()),
    }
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
