//! What there is to check at a path.

use std::path::Path;

use duelist_core::{Place, Severity};
use duelist_lang::Diagnostic;

use crate::{
    Registry,
    file::{File, Files, has_extension},
    folder::search,
};

/// What a user has named: a file, a folder or a bundled fighter.
pub(crate) struct Contents {
    path: String,
    /// Brains, scripts and fighters' files.
    pub files: Vec<String>,
    /// The archives in a folder, which are not opened.
    archives: Vec<String>,
}

impl Contents {
    pub(crate) fn of(written: &str) -> Result<Contents, Diagnostic> {
        if Path::new(written).is_dir() {
            let is_brain = |name: &str| Registry::current().brain_kind_of(name).is_some();
            let is_wanted =
                |name: &str| is_brain(name) || is_archive(name) || is_fighter_file(name);
            let found = search(Path::new(written), is_wanted)?;
            let (archives, files) = found.into_iter().partition(|name| is_archive(name));
            return Ok(Contents { path: written.into(), files, archives });
        }
        let mut files = Files::default();
        let path = files.find_fighter(written, &File::default())?;
        if !files.exists(&path) {
            files.read(&path)?;
        }
        Ok(Contents { files: vec![path.clone()], path, archives: Vec::new() })
    }

    /// An error if there is nothing to check, or a warning if archives are passed over.
    pub(crate) fn shortfall(&self) -> Option<Diagnostic> {
        let path = &self.path;
        let has_nothing = self.files.iter().all(|file| is_blank_script(file));
        let archives = match &self.archives[..] {
            [] => None,
            [only] => Some(format!("the archive `{only}`")),
            [first, rest @ ..] => Some(format!("{} archives, such as `{first}`", rest.len() + 1)),
        };
        let unpack = self.archives.iter().find_map(|path| how_to_unpack(path)).unwrap_or_default();
        let finding = match (archives, has_nothing) {
            (None, false) => return None,
            (Some(archives), false) => {
                Diagnostic::new(format!("`{path}` holds {archives}, in which nothing was checked"))
                    .help(unpack)
            }
            (Some(archives), true) => {
                Diagnostic::new(format!("nothing was checked: `{path}` holds only {archives}"))
                    .help(unpack)
            }
            (None, true) if self.files.is_empty() => {
                let brains = Registry::current().brain_extensions().join(", ");
                Diagnostic::new(format!("nothing was checked: `{path}` holds no fighter"))
                    .help(format!("a folder is searched for {brains} and fighters' `.toml` files"))
            }
            (None, true) => {
                Diagnostic::new(format!("nothing was checked: there is no code in `{path}`"))
                    .help("if a decompiler wrote it, decompile it again")
            }
        };
        let severity = if has_nothing { Severity::Error } else { Severity::Warning };
        Some(finding.at(Place::find(path, "", 0..0)).coded("unchecked").graded(severity))
    }
}

fn how_to_unpack(path: &str) -> Option<&'static str> {
    Registry::current().brain_kinds().iter().find_map(|kind| kind.how_to_unpack(path))
}

fn is_archive(path: &str) -> bool {
    how_to_unpack(path).is_some()
}

fn is_blank_script(path: &str) -> bool {
    Registry::current().brain_kind_of(path).is_some_and(|kind| kind.is_blank(path))
}

/// Goes by the look of the lines, so that a fighter's file with a slip in it is still checked.
fn is_fighter_file(path: &str) -> bool {
    let is_telling = |line: &str| {
        let key =
            line.split('=').next().unwrap_or(line).trim().trim_matches(['"', '\'']).to_lowercase();
        let sections = ["[body]", "[moves]", "[moves."];
        matches!(&*key, "brain" | "extends") || sections.iter().any(|start| key.starts_with(start))
    };
    let looks_like_one =
        || Files::default().read(path).is_ok_and(|f| f.text.lines().any(is_telling));
    has_extension(path, "toml")
        && (Path::new(path).with_extension("brain").is_file() || looks_like_one())
}
