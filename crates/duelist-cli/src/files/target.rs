//! Which files an output may replace.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use duelist::{
    Diagnostic,
    files::{check_writable, is_replaceable, save_stream},
};

use super::kind::Kind;

/// `--force`
#[derive(Args, Clone, Copy)]
pub(crate) struct Overwrite {
    /// Replace a file even if it is not an earlier output of the same kind; an input is never replaced
    #[arg(long)]
    pub force: bool,
}

/// A path that an output can be saved at without loss. Every output flag goes through one.
pub(crate) struct Target {
    path: PathBuf,
    kind: Kind,
    force: bool,
}

impl Overwrite {
    /// `reads` says whether a file is one of the command's inputs.
    pub(crate) fn target(
        self,
        path: &Path,
        kind: Kind,
        reads: impl Fn(&Path) -> bool,
    ) -> Result<Target, Diagnostic> {
        if reads(path) {
            let error = refusal(path, "it is one of the files that this command reads");
            return Err(error.help("it was left as it is; choose another name"));
        }
        check_writable(path)?;
        let target = Target { path: path.into(), kind, force: self.force };
        target.check_nothing_is_lost()?;
        Ok(target)
    }
}

impl Target {
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn save(&self, text: &str) -> Result<(), Diagnostic> {
        self.stream(|file| file.write_all(text.as_bytes()))
    }

    pub(super) fn stream(
        &self,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        // The user may have saved something there while the job ran.
        self.check_nothing_is_lost()?;
        save_stream(&self.path, fill)
    }

    fn check_nothing_is_lost(&self) -> Result<(), Diagnostic> {
        if self.force || is_replaceable(&self.path, self.kind.recognises) {
            return Ok(());
        }
        let error = refusal(&self.path, &format!("it exists, and is not {}", self.kind.name));
        Err(error.help("it was left as it is; choose another name, or add `--force` to replace it"))
    }
}

fn refusal(path: &Path, cause: &str) -> Diagnostic {
    Diagnostic::new(format!("cannot write `{}`: {cause}", path.display()))
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| {
        let whole = std::path::absolute(path).ok()?;
        let within_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
        whole.canonicalize().ok().or_else(within_folder)
    };
    one == other || resolved(one).is_some_and(|one| Some(one) == resolved(other))
}
