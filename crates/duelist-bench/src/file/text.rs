//! Reads a file from the disk, up to a limit.

use std::{fs, io, io::Read, path::Path};

use duelist_lang::Diagnostic;

use super::folder_of;
use duelist_lang::text::decode_text;

/// The text of a `kind` of file that may be up to `limit` bytes long.
pub fn read_text(path: &Path, kind: &str, limit: usize) -> Result<String, Diagnostic> {
    decode_text(&path.to_string_lossy(), &read_bytes(path, kind, limit)?)
}

pub(super) fn read_bytes(path: &Path, kind: &str, limit: usize) -> Result<Vec<u8>, Diagnostic> {
    let too_large = || {
        let path = path.display();
        let mebibytes = limit >> 20;
        Diagnostic::new(format!(
            "`{path}` is larger than the limit of {mebibytes} MiB for a {kind}"
        ))
    };
    let file = fs::File::open(path).map_err(|error| unreadable(path, &error))?;
    // A pipe or a device tells no size.
    let size = file.metadata().map_or(0, |about| about.len());
    if size > limit as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() != io::ErrorKind::NotFound {
        return Diagnostic::new(format!("cannot read `{}`: {error}", path.display()));
    }
    let beside = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
    let alike = beside.filter(|entry| entry.path().extension() == path.extension());
    let mut names: Vec<_> =
        alike.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic::new(format!("there is no file `{}`", path.display())).suggest(&name, names)
}
