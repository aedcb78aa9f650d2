//! Finds the faults of many fighters' files at once.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::{Path, PathBuf},
};

use duelist_core::{Seat, Severity};
use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics};

use crate::{
    BrainKind, Duel, FileChecker, GameRules, Lineup, Registry, all,
    contents::Contents,
    file::{BUNDLED, Files, has_extension},
    folder::{identity, in_parallel},
    setting::COMMAND_LINE,
    sheet::Sheet,
};

/// What [`check`] found.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Checkup {
    /// How many files were named, or found in folders.
    pub files: usize,
    /// Each has a code and a severity.
    pub findings: Vec<Diagnostic>,
    /// The scripts that were checked by the rules of a game that nobody had named.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guessed_games: Vec<GuessedGame>,
}

/// A script whose game nobody has named.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct GuessedGame {
    /// The script's path.
    pub file: String,
    /// The short name of the game that it was taken for.
    pub game: &'static str,
    /// That game's title.
    #[serde(skip)]
    pub title: &'static str,
    /// That this is a guess, and how to set it.
    pub about: &'static str,
}

impl GuessedGame {
    fn of(file: &str, rules: Option<GameRules>) -> Option<GuessedGame> {
        let GameRules { key, title, guess } = rules?;
        Some(GuessedGame { file: file.into(), game: key, title, about: guess? })
    }
}

/// Loads each fighter with `settings`, and looks for faults in its brain, without a fight.
///
/// A path is a `.toml`, `.brain` or `.lua` file, a folder to search for such files, or a bundled
/// name. What keeps a fighter from loading is a finding, and so is a path with nothing in it to check.
/// The only errors are a path that leads nowhere, and a setting that a fighter does not take. `game` and `common` are for scripts alone.
pub fn check(paths: &[String], settings: &[(String, String)]) -> Result<Checkup, Diagnostics> {
    let mut files = Vec::new();
    let mut unchecked = Vec::new();
    for found in all(paths.iter().map(|path| Ok(Contents::of(path)?)))? {
        unchecked.extend(found.shortfall());
        files.extend(found.files);
    }
    let mut listed = HashSet::new();
    files.retain(|file| listed.insert(identity(file)));
    let checker = Checker::new(&files, settings)?;
    let mut findings = Vec::new();
    let mut guesses = BTreeMap::new();
    for checked in in_parallel(&files, |file| checker.check(file)) {
        let (found, guess) = checked?;
        findings.extend(found);
        guesses.extend(guess.map(|guess| (guess.file.clone(), guess)));
    }
    findings.extend(unchecked);
    let mut told = HashSet::new();
    let mut identities = HashMap::new();
    findings.retain(|finding| told.insert(gist(finding, &mut identities)));
    Ok(Checkup { files: files.len(), findings, guessed_games: guesses.into_values().collect() })
}

/// The findings of one file, and its script's game if that was guessed.
type Checked = (Vec<Diagnostic>, Option<GuessedGame>);

/// What the files of one [`check`] share.
struct Checker<'a> {
    settings: &'a [(String, String)],
    /// The brains and the parents that other files among them read.
    borrowed: HashSet<PathBuf>,
    /// For the kinds of brain that can be checked with no fighter, by extension.
    of_kinds: HashMap<&'static str, Box<dyn FileChecker>>,
}

impl<'a> Checker<'a> {
    fn new(files: &[String], settings: &'a [(String, String)]) -> Result<Checker<'a>, Diagnostic> {
        let mut of_kinds = HashMap::new();
        for kind in Registry::current().brain_kinds() {
            of_kinds.extend(kind.file_checker(settings)?.map(|own| (kind.extension(), own)));
        }
        Ok(Checker { settings, borrowed: borrowed_files(files), of_kinds })
    }

    fn check(&self, file: &str) -> Result<Checked, Diagnostics> {
        let is_borrowed = self.borrowed.contains(&identity(file));
        if is_borrowed && !has_extension(file, "toml") {
            return Ok(Checked::default());
        }
        match self.check_whole(file) {
            Ok(checked) => Ok(checked),
            // A file that others extend need not be a whole fighter, and is checked through them.
            Err(_) if is_borrowed => Ok(Checked::default()),
            Err(errors) => Ok((as_findings(errors, file)?, None)),
        }
    }

    fn check_whole(&self, file: &str) -> Result<Checked, Diagnostics> {
        let kind = Registry::current().brain_kind_of(file);
        let has_body = || Path::new(file).with_extension("toml").is_file();
        let alone = kind.and_then(|kind| self.of_kinds.get(kind.extension()));
        if let Some(checker) = alone.filter(|_| !has_body()) {
            let (findings, rules) = checker.check(file)?;
            return Ok((findings, GuessedGame::of(file, rules)));
        }
        let duel = load(file, self.settings)?;
        let brain = &duel.brains()[0];
        Ok((findings_of(&duel), GuessedGame::of(brain.source().0, brain.object().game_rules())))
    }
}

/// The slips in the fighter's `rules`, and then the faults of its brain.
fn findings_of(duel: &Duel) -> Vec<Diagnostic> {
    // A bundled parent's rules are about its own brain, which this fighter may have replaced.
    let is_own = |slip: &Diagnostic| !slip.place().is_some_and(|at| at.file.starts_with(BUNDLED));
    let slips = duel.own_rules().err().into_iter().flatten().filter(is_own);
    let slips = slips.map(|slip| slip.coded("rule").graded(Severity::Error));
    slips.chain(duel.findings(Seat(0))).collect()
}

/// Leaves out the settings that say how to read another kind of brain than the fighter's.
fn load(file: &str, settings: &[(String, String)]) -> Result<Duel, Diagnostics> {
    let is_of_kind = |kind: &dyn BrainKind| {
        has_extension(file, kind.extension())
            || read_by(file).iter().any(|read| has_extension(read, kind.extension()))
    };
    let mut lineup = Lineup::new(file);
    for (key, value) in settings {
        if Registry::current().brain_kind_with_key(key).is_none_or(is_of_kind) {
            lineup = lineup.set(key, value);
        }
    }
    lineup.load()
}

fn as_findings(errors: Diagnostics, file: &str) -> Result<Vec<Diagnostic>, Diagnostics> {
    let was_typed = |error: &&Diagnostic| error.place().is_some_and(|at| at.file == COMMAND_LINE);
    let typed = errors.iter().filter(was_typed);
    typed
        .map(|error| error.clone().note(format!("while checking {file}")))
        .collect::<Diagnostics>()
        .or(())?;
    let finding = |error: Diagnostic| {
        let top = || duelist_core::Place::find(file, "", 0..0);
        let place = error.place().cloned().unwrap_or_else(top);
        error.at(place).coded("fighter").graded(Severity::Error)
    };
    Ok(errors.into_iter().map(finding).collect())
}

/// What makes two findings one, though fighters may spell the path to a shared brain differently.
fn gist(
    finding: &Diagnostic,
    identities: &mut HashMap<String, PathBuf>,
) -> (Option<(PathBuf, u32, usize)>, String) {
    let place = finding.place().map(|place| {
        let file = identities.entry(place.file.clone()).or_insert_with(|| identity(&place.file));
        (file.clone(), place.line, place.span.start)
    });
    (place, finding.message().into())
}

/// The brains and the parents that the fighter files among `paths` read.
fn borrowed_files(paths: &[String]) -> HashSet<PathBuf> {
    let others = |path: &String| {
        let own = identity(path);
        read_by(path).into_iter().map(identity).filter(move |file| *file != own)
    };
    paths.iter().filter(|path| has_extension(path, "toml")).flat_map(others).collect()
}

fn read_by(path: &str) -> Vec<String> {
    let mut files = Files::default();
    let entrant = Entrant::new(path, Vec::new());
    // A fighter with faults has still read its brain. Its parents may be the ones at fault.
    let loads = Sheet::load(&mut files, &entrant, &BTreeMap::new()).is_ok();
    let texts = files
        .texts()
        .into_keys()
        .filter(|file| loads || Registry::current().brain_kind_of(file).is_some());
    texts.chain(files.scripts.hashes.into_keys()).collect()
}
