//! `duelist tournament`

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use clap::{ArgGroup, Args, ValueEnum, ValueHint};
use duelist::{
    Diagnostic, Diagnostics,
    tournament::{Bracket, Contest, Cup, Roster, RoundRobin, Rules, Signup, StatScale},
};

use crate::{
    args::{self, Playing, key_and_value},
    files::{Files, Overwrite, kind},
    output::{self, Outcome, Output, Status},
    progress,
    show::tournament::{Results, replay_name},
};

const DEFAULT_FIGHTS: u64 = 200;

#[derive(Args)]
#[command(group = ArgGroup::new("knockout").args(["bracket", "play"]).multiple(true))]
pub(crate) struct Tournament {
    #[command(flatten)]
    entry: Entry,

    /// How many fights every two entrants play, in the two seats by turns [default: 200]
    #[arg(long, value_name = "N", value_parser = fights)]
    fights: Option<u64>,

    /// Also give each entrant's odds of winning a knock-out bracket
    #[arg(long)]
    bracket: bool,

    /// Play one knock-out bracket, in place of everyone against everyone
    #[arg(long)]
    play: bool,

    /// How many games a match of the bracket has at most; an odd number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = odd, requires = "knockout")]
    best_of: u8,

    /// How often a drawn fight is fought again, before the better seed is given the game
    #[arg(long, value_name = "N", default_value_t = Bracket::DEFAULT_REMATCHES, requires = "knockout")]
    rematches: u8,

    /// Seed the bracket by lot, and not in the roster's order
    #[arg(long, requires = "knockout")]
    shuffle: bool,

    /// Save every fight of the played bracket in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, requires = "play")]
    replays: Option<PathBuf>,

    #[command(flatten)]
    playing: Playing,

    #[command(flatten)]
    files: Files,
}

/// Who takes part.
#[derive(Args)]
struct Entry {
    /// A CSV file with a `name` column and a column for each thing to set [default: the 18 personalities]
    #[arg(value_hint = ValueHint::FilePath)]
    roster: Option<String>,

    /// The fighter of the rows that name none [default: kaiju]
    #[arg(long, value_hint = ValueHint::AnyPath)]
    fighter: Option<String>,

    /// Set a parameter or a stat of every entrant whose row does not
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,

    /// Replace a table for every entrant, as in personalities=mine.csv
    #[arg(long, value_name = "NAME=FILE", value_parser = key_and_value)]
    table: Vec<(String, String)>,

    /// The catalogue that the `techs` column picks from, by id or name
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    techs: Option<String>,

    /// The scale that the six stats are given on
    #[arg(long, ignore_case = true)]
    scale: Option<Scale>,

    /// Refuse an entrant whose six stats add up to more than this
    #[arg(long, value_name = "TOTAL", value_parser = total)]
    cap: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scale {
    /// To 12,000
    Kaiju,
    /// Monster Rancher 2's, to 999
    Mr2,
}

fn fights(text: &str) -> Result<u64, String> {
    match args::count(text)? {
        count @ ..=RoundRobin::MAX_FIGHTS => Ok(count),
        _ => Err(format!("the limit is {} fights for each pairing", RoundRobin::MAX_FIGHTS)),
    }
}

fn total(text: &str) -> Result<u32, String> {
    args::count(text).map(|total| total.try_into().unwrap_or(u32::MAX))
}

fn odd(text: &str) -> Result<u8, String> {
    let games = text.trim().parse().ok().filter(|games| games % 2 == 1);
    games.ok_or("expected an odd number from 1 to 255, so that a match cannot be tied".into())
}

impl Entry {
    fn load(&self) -> Result<Roster, Diagnostics> {
        let signup = self.roster.as_deref().map_or_else(Signup::of_choices, Signup::new);
        let signup = self.fighter.iter().fold(signup, |it, fighter| it.fighter(fighter));
        let signup = self.set.iter().fold(signup, |it, (key, value)| it.set(key, value));
        let signup = self.table.iter().fold(signup, |it, (name, file)| it.table(name, file));
        let signup = self.techs.iter().fold(signup, |it, file| it.table("techs", file));
        let scale = self.scale.map(|scale| match scale {
            Scale::Kaiju => StatScale::Kaiju,
            Scale::Mr2 => StatScale::Mr2,
        });
        let signup = scale.into_iter().fold(signup, Signup::scale);
        self.cap.into_iter().fold(signup, Signup::cap).load()
    }
}

impl Tournament {
    pub(super) fn run(self, output: Output) -> Outcome {
        let has_league = self.bracket || !self.play;
        if self.fights.is_some() && !has_league {
            let error =
                Diagnostic::new("`--play` plays one bracket, so it has no use for `--fights`");
            return Err(error
                .help("set `--best-of N`, or add `--bracket` for the odds too")
                .into());
        }
        let roster = self.entry.load()?;
        let files = self.files.prepare(kind::STANDINGS, |path| roster.reads(path))?;
        self.replays.iter().try_for_each(|folder| make_folder(folder))?;
        let warnings = roster.provisos().warnings;
        warnings.iter().for_each(|warning| output::warn(warning));

        let fights = self.fights.unwrap_or(DEFAULT_FIGHTS);
        let league = has_league.then(|| self.league(&roster, fights)).transpose()?;
        let mut contest = Contest::new(&roster, league, fights, self.playing.seed);
        if self.bracket || self.play {
            let Tournament { best_of, rematches, shuffle: shuffled, .. } = self;
            contest.draw(Rules { best_of, rematches, shuffled }, self.play)?;
        }
        let replays = self.replays.as_deref();
        if let Some((cup, folder)) = contest.cup().zip(replays) {
            save_replays(&roster, cup, folder, self.files.overwrite)?;
        }

        let results = Results { contest: &contest, settings: &self.entry.set, replays };
        let mut page = results.document();
        output.print(&contest.data(&|at| results.replay_of(at)), || page.to_string())?;
        // A terminal has had them already, on standard error.
        page.notes(warnings);
        files.save(&page, || results.records(), contest.is_interrupted)?;
        Ok(if contest.is_interrupted { Status::Interrupted } else { Status::Fine })
    }

    fn league(&self, roster: &Roster, fights: u64) -> Result<RoundRobin, Diagnostics> {
        let bar = progress::bar();
        roster.round_robin(&self.playing.batch(fights, progress::interrupt_flag()).progress(&bar))
    }
}

fn make_folder(folder: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| {
        let cause = if folder.is_file() { "it is a file".into() } else { error.kind().to_string() };
        Diagnostic::new(format!("cannot save replays in `{}`: {cause}", folder.display()))
    })
}

fn save_replays(
    roster: &Roster,
    cup: &Cup,
    folder: &Path,
    overwrite: Overwrite,
) -> Result<(), Diagnostics> {
    let own = HashSet::<_>::from_iter(cup.bouts().map(|(position, _)| replay_name(position)));
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.file_name());
    let is_other = |name: &String| {
        name.starts_with("round") && name.ends_with(".replay") && !own.contains(name)
    };
    if let Some(other) = names.filter_map(|name| name.into_string().ok()).filter(is_other).min() {
        let error =
            Diagnostic::new(format!("`{}` holds `{other}` from another bracket", folder.display()));
        return Err(error.help("nothing was saved; name another folder, or empty this one").into());
    }
    let targets = cup.bouts().map(|(position, _)| {
        overwrite.target(&folder.join(replay_name(position)), kind::REPLAY, |it| roster.reads(it))
    });
    let targets: Vec<_> = targets.collect::<Result<_, _>>()?;
    let bar = progress::bar_of("replays");
    for (saved, (target, (_, bout))) in (1..).zip(targets.iter().zip(cup.bouts())) {
        target.save(&roster.replay(bout.seats, bout.seed)?.to_json())?;
        bar(saved, targets.len() as u64);
    }
    Ok(())
}
