//! Writes a file so that a failure damages nothing.

use std::{
    fs, io,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use duelist_lang::Diagnostic;
use tempfile::NamedTempFile;

/// Enough of a file to tell what it is. The widest header of a CSV file names 10,000 entrants.
const HEAD_BYTES: u64 = 1 << 20;

/// Writes `text` under a temporary name and then renames it to `path`, so that an old file of that
/// name stays whole until the new one is.
pub fn save_file(path: &Path, text: &str) -> Result<(), Diagnostic> {
    save_stream(path, |file| file.write_all(text.as_bytes()))
}

/// Like [`save_file`], for contents that `fill` writes a piece at a time.
pub fn save_stream(
    path: &Path,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let write = |target: PathBuf| {
        let Some(mut file) = stand_in(&target)? else {
            return fill(&mut fs::File::create(target)?);
        };
        fill(file.as_file_mut())?;
        file.as_file().sync_all()?;
        Ok(file.persist(target).map(drop)?)
    };
    write(behind(path)).map_err(|error| unwritable(path, &error))
}

/// Finds out before a long job whether [`save_file`] would be refused after it.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    stand_in(&behind(path)).map(drop).map_err(|error| unwritable(path, &error))
}

/// Whether replacing the file at `path` would lose none of the user's work: there is no such file, it
/// is empty, or `is_output` knows its beginning for that of an earlier output.
pub fn is_replaceable(path: &Path, is_output: impl FnOnce(&str) -> bool) -> bool {
    // A device or a pipe is written to, and not replaced.
    if !path.is_file() {
        return true;
    }
    let mut head = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    let head = String::from_utf8_lossy(&head);
    read.is_ok() && (head.is_empty() || is_output(head.trim_start_matches('\u{feff}')))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Renaming would replace a link, where the user means what is behind it.
fn behind(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// An empty file that is to take the place of `path`. A device or a pipe has none.
fn stand_in(path: &Path) -> io::Result<Option<NamedTempFile>> {
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Ok(None),
        // A rename would go through all the same.
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        old => old.ok().map(|old| old.permissions()),
    };
    let mut builder = tempfile::Builder::new();
    // Created in the ordinary way, and not privately, so that it gets the user's usual permissions.
    let file = builder
        .prefix(".duelist-")
        .suffix(".tmp")
        .make_in(folder_of(path), |it| fs::File::create_new(it))?;
    // Some file systems have no permissions to set.
    permissions.and_then(|old| file.as_file().set_permissions(old).ok());
    Ok(Some(file))
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let cause = match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
            "its folder does not exist".into()
        }
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".into(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        io::ErrorKind::PermissionDenied => "you may not write in its folder".into(),
        io::ErrorKind::Other => error.to_string(),
        // The error's own text would name the temporary file.
        kind => kind.to_string(),
    };
    Diagnostic::new(format!("cannot write `{}`: {cause}", path.display()))
}
