//! Finds the faults of many fighters' files at once.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use duelist_core::{Seat, Severity};
use duelist_lab::Entrant;
use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    Lineup, all,
    file::{File, Files, has_extension},
    setting::COMMAND_LINE,
    sheet::Sheet,
};

/// What [`check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checkup {
    /// How many files were named, or found in folders.
    pub files: usize,
    /// Each has a code and a severity.
    pub findings: Vec<Diagnostic>,
}

/// Loads each fighter with `settings`, and looks for faults in its brain, without a fight.
///
/// A path is a `.toml` or `.brain` file, a folder to search for such files, or a bundled name. What
/// keeps a fighter from loading is a finding. The only errors are a path that leads nowhere, and a
/// setting that a fighter does not take.
pub fn check(paths: &[String], settings: &[(String, String)]) -> Result<Checkup, Diagnostics> {
    let mut files = all(paths.iter().map(|path| Ok(files_at(path)?)))?.concat();
    let mut listed = HashSet::new();
    files.retain(|file| listed.insert(identity(file)));
    let (mut findings, mut told) = (Vec::new(), HashSet::new());
    let borrowed = borrowed_files(&files);
    for file in &files {
        let is_borrowed = borrowed.contains(&identity(file));
        if is_borrowed && has_extension(file, "brain") {
            continue;
        }
        let lineup =
            settings.iter().fold(Lineup::new(file), |all, (key, value)| all.set(key, value));
        let found = match lineup.load() {
            Ok(duel) => duel.findings(Seat(0)).into_iter().map(Diagnostic::from).collect(),
            // A file that others extend need not be a whole fighter, and is checked through them.
            Err(_) if is_borrowed => Vec::new(),
            Err(errors) => as_findings(errors, file)?,
        };
        findings.extend(found.into_iter().filter(|finding| told.insert(gist(finding))));
    }
    Ok(Checkup { files: files.len(), findings })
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
fn gist(finding: &Diagnostic) -> (Option<(PathBuf, u32, usize)>, String) {
    let place = finding.place().map(|place| (identity(&place.file), place.line, place.span.start));
    (place, finding.message().into())
}

fn identity(path: impl AsRef<Path>) -> PathBuf {
    fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into())
}

/// The brains and the parents that the fighter files among `paths` read.
fn borrowed_files(paths: &[String]) -> HashSet<PathBuf> {
    let read_by = |path: &String| {
        let (mut files, entrant) =
            (Files::default(), Entrant { file: path.clone(), settings: vec![] });
        // A fighter with faults has still read its brain. Its parents may be the ones at fault.
        let loads = Sheet::load(&mut files, &entrant, &BTreeMap::new()).is_ok();
        let own = identity(path);
        let read =
            files.texts().into_keys().filter(move |file| loads || has_extension(file, "brain"));
        read.map(identity).filter(move |file| *file != own)
    };
    paths.iter().filter(|path| has_extension(path, "toml")).flat_map(read_by).collect()
}

fn files_at(written: &str) -> Result<Vec<String>, Diagnostic> {
    if Path::new(written).is_dir() {
        return search(Path::new(written));
    }
    let mut files = Files::default();
    let path = files.find_fighter(written, &File::default())?;
    if !files.exists(&path) {
        files.read(&path)?;
    }
    Ok(vec![path])
}

/// The brains and fighter files under `root`, in alphabetical order. Hidden ones are passed over.
fn search(root: &Path) -> Result<Vec<String>, Diagnostic> {
    let (mut found, mut visited, mut waiting) = (Vec::new(), HashSet::new(), vec![root.to_owned()]);
    while let Some(path) = waiting.pop() {
        let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if path.is_dir() && visited.insert(identity(&path)) {
            let unreadable = |error| Diagnostic::new(format!("cannot read `{name}`: {error}"));
            let mut entries: Vec<_> = fs::read_dir(&path).map_err(unreadable)?.flatten().collect();
            entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
            entries.sort_by_key(fs::DirEntry::file_name);
            waiting.extend(entries.iter().rev().map(fs::DirEntry::path));
        } else if path.is_file() && (has_extension(&name, "brain") || is_fighter_file(&name)) {
            found.push(name.strip_prefix("./").unwrap_or(&name).into());
        }
    }
    Ok(found)
}

/// Goes by the look of the lines, so that a fighter's file with a slip in it is still checked.
fn is_fighter_file(path: &str) -> bool {
    let is_telling = |line: &str| {
        let key = line.split('=').next().unwrap_or(line).trim().trim_matches(['"', '\'']);
        let sections = ["[body]", "[moves]", "[moves."];
        matches!(key, "brain" | "extends") || sections.iter().any(|start| key.starts_with(start))
    };
    let looks_like_one =
        || Files::default().read(path).is_ok_and(|f| f.text.lines().any(is_telling));
    has_extension(path, "toml")
        && (Path::new(path).with_extension("brain").is_file() || looks_like_one())
}
