//! Finds the faults of many fighters' files at once.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use duelist_core::{Seat, Severity};
use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics};
use duelist_souls::LuaScript;

use super::{
    Duel, Lineup, all,
    contents::Contents,
    file::{BUNDLED, Files, has_extension},
    folder::{identity, in_parallel},
    script::{BareReader, GuessedGame, READING_KEYS},
    setting::COMMAND_LINE,
    sheet::Sheet,
    survey::is_named_so,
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
    let (borrowed, reader) = (borrowed_files(&files), BareReader::new(settings)?);
    let guesses = Mutex::new(BTreeMap::new());
    let note_game = |script: &LuaScript| {
        let by_file = GuessedGame::of(script).map(|guess| (guess.file.clone(), guess));
        guesses.lock().unwrap_or_else(PoisonError::into_inner).extend(by_file);
    };
    let examine = |file: &String| {
        let is_borrowed = borrowed.contains(&identity(file));
        let is_bare = || !Path::new(file).with_extension("toml").is_file();
        let found = match () {
            _ if is_borrowed && !has_extension(file, "toml") => Ok(Vec::new()),
            _ if has_extension(file, "lua") && is_bare() => reader.read(file).map(|script| {
                note_game(&script);
                let lacks_goal = is_named_so(file) && !script.is_battle_script();
                let found = script.findings().into_iter().map(Diagnostic::from);
                found.chain(lacks_goal.then(|| no_goal(file))).collect()
            }),
            _ => load(file, settings).map(|duel| {
                duel.brains()[0].lua().into_iter().for_each(|lua| note_game(lua.script()));
                findings_of(&duel)
            }),
        };
        match found {
            Ok(found) => Ok(found),
            // A file that others extend need not be a whole fighter, and is checked through them.
            Err(_) if is_borrowed => Ok(Vec::new()),
            Err(errors) => as_findings(errors, file),
        }
    };
    let found: Vec<Vec<_>> = in_parallel(&files, examine).into_iter().collect::<Result<_, _>>()?;
    let mut findings = [found.concat(), unchecked].concat();
    let mut told = HashSet::new();
    let mut identities = HashMap::new();
    findings.retain(|finding| told.insert(gist(finding, &mut identities)));
    let guesses = guesses.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Checkup { files: files.len(), findings, guessed_games: guesses.into_values().collect() })
}

/// The slips in the fighter's `rules`, and then the faults of its brain.
fn findings_of(duel: &Duel) -> Vec<Diagnostic> {
    // A bundled parent's rules are about its own brain, which this fighter may have replaced.
    let is_own = |slip: &Diagnostic| !slip.place().is_some_and(|at| at.file.starts_with(BUNDLED));
    let slips = duel.own_rules().err().into_iter().flatten().filter(is_own);
    let slips = slips.map(|slip| slip.coded("rule").graded(Severity::Error));
    slips.chain(duel.findings(Seat(0))).collect()
}

fn no_goal(file: &str) -> Diagnostic {
    Diagnostic::new("this is named as a battle script, but registers no goal")
        .at(duelist_core::Place::find(file, "", 0..0))
        .help("if it is empty, decompile it again")
        .coded("fighter")
        .graded(Severity::Warning)
}

fn load(file: &str, settings: &[(String, String)]) -> Result<Duel, Diagnostics> {
    let is_script =
        || has_extension(file, "lua") || read_by(file).iter().any(|it| has_extension(it, "lua"));
    let own =
        settings.iter().filter(|(key, _)| !READING_KEYS.contains(&key.as_str()) || is_script());
    own.fold(Lineup::new(file), |lineup, (key, value)| lineup.set(key, value)).open()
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
    let (mut files, entrant) = (Files::default(), Entrant::new(path, Vec::new()));
    // A fighter with faults has still read its brain. Its parents may be the ones at fault.
    let loads = Sheet::load(&mut files, &entrant, &BTreeMap::new()).is_ok();
    let texts = files.texts().into_keys().filter(|file| loads || has_extension(file, "brain"));
    texts.chain(files.scripts.hashes.into_keys()).collect()
}
