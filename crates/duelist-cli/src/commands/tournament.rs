//! `duelist tournament`

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::{ArgGroup, Args, ValueHint};
use duelist::{
    Diagnostic, Diagnostics,
    question::{Answer, BracketRules, Control, Question, TournamentRequest},
    tournament::{Cup, Roster, RoundRobin, Signup},
};

use crate::{
    args::{self, Playing, key_and_value},
    files::{Files, Overwrite, kind},
    output::{self, Outcome, Output},
    progress,
    show::tournament::Results,
};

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
    #[arg(long, value_name = "N", value_parser = odd, requires = "knockout")]
    #[arg(default_value_t = BracketRules::default().best_of)]
    best_of: u8,

    /// How often a drawn fight is fought again, before the better seed is given the game
    #[arg(long, value_name = "N", requires = "knockout")]
    #[arg(default_value_t = BracketRules::default().rematches)]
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
    /// A CSV file with a `name` column and a column for each thing to set [default: an entrant for each choice of the fighter's first parameter that has choices]
    #[arg(value_hint = ValueHint::FilePath)]
    roster: Option<String>,

    /// The fighter of the rows that name none
    #[arg(long, value_hint = ValueHint::AnyPath, default_value = duelist::default_fighters().entrant)]
    fighter: String,

    /// Set a parameter or a stat of every entrant whose row does not
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,

    /// Replace a table for every entrant, as in personalities=mine.csv
    #[arg(long, value_name = "NAME=FILE", value_parser = key_and_value)]
    table: Vec<(String, String)>,

    /// Short for --table techs=FILE
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    techs: Option<String>,

    /// The scale that the stats are given on, in a world that has several
    #[arg(long)]
    scale: Option<String>,

    /// Refuse an entrant whose stats add up to more than this
    #[arg(long, value_name = "TOTAL", value_parser = total)]
    cap: Option<u32>,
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
        let mut signup = signup.fighter(&self.fighter);
        for (key, value) in &self.set {
            signup = signup.set(key, value);
        }
        for (name, file) in &self.table {
            signup = signup.table(name, file);
        }
        if let Some(file) = &self.techs {
            signup = signup.table("techs", file);
        }
        if let Some(scale) = &self.scale {
            signup = signup.scale(scale);
        }
        if let Some(total) = self.cap {
            signup = signup.cap(total);
        }
        signup.load()
    }
}

impl Tournament {
    pub(super) fn run(self, output: Output) -> Outcome {
        let request = self.request();
        request.check()?;
        let roster = Arc::new(self.entry.load()?);
        let files = self.files.prepare(kind::STANDINGS, |path| roster.reads(path))?;
        if let Some(folder) = &self.replays {
            make_folder(folder)?;
        }
        let warnings = roster.provisos().warnings;
        warnings.iter().for_each(|warning| output::warn(warning));

        let mut answer = if request.has_league() {
            self.playing.ask(&request, &roster, "fights")?
        } else {
            // A bracket alone has no partial result, so Ctrl-C is left to end the program.
            request.ask(&roster, &Control::default())?
        };
        if let Some((cup, folder)) = answer.cup().zip(self.replays.as_deref()) {
            answer.saved = save_replays(&roster, cup, folder, self.files.overwrite)?;
        }

        let results = Results { answer: &answer, settings: &self.entry.set };
        let mut page = results.document();
        output.print(&answer, || page.to_string())?;
        // A terminal has had them already, on standard error.
        page.notes(warnings);
        files.save(&page, || results.records(), answer.status())?;
        Ok(answer.status())
    }

    fn request(&self) -> TournamentRequest {
        let mut request = TournamentRequest::default();
        request.fights = self.fights;
        request.bracket = self.bracket;
        request.play = self.play;
        request.rules.best_of = self.best_of;
        request.rules.rematches = self.rematches;
        request.rules.shuffled = self.shuffle;
        request.seed = self.playing.seed;
        request
    }
}

fn make_folder(folder: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(folder).map_err(|error| {
        let cause = if folder.is_file() { "it is a file".into() } else { error.kind().to_string() };
        Diagnostic::new(format!("cannot save replays in `{}`: {cause}", folder.display()))
    })
}

/// The file of a fight, by its round, its match and its place in that.
fn replay_name([round, played, fight]: [usize; 3]) -> String {
    format!("round{}-match{}-fight{}.replay", round + 1, played + 1, fight + 1)
}

/// Returns the file of each fight, by its position.
fn save_replays(
    roster: &Roster,
    cup: &Cup,
    folder: &Path,
    overwrite: Overwrite,
) -> Result<BTreeMap<[usize; 3], String>, Diagnostics> {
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
    let mut saved = BTreeMap::new();
    for (target, (position, bout)) in targets.iter().zip(cup.bouts()) {
        target.save(&roster.replay(bout.seats, bout.seed)?.to_json())?;
        saved.insert(position, target.path().display().to_string());
        bar(saved.len() as u64, targets.len() as u64);
    }
    Ok(saved)
}
