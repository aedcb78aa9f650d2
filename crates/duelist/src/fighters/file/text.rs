//! Reads a file as text, however it was saved.

use std::{fs, io, io::Read, path::Path};

use duelist_lang::Diagnostic;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a `kind` of file that may be up to `limit` bytes long. Lines end in `\n`, and a
/// no-break space, which comes with text pasted from a web page, is a space.
pub(crate) fn read_text(path: &Path, kind: &str, limit: usize) -> Result<String, Diagnostic> {
    let bytes = read_bytes(path, kind, limit)?;
    let text = encoding_of(&bytes).decode(&bytes).0;
    if text.contains('\0') {
        let error = Diagnostic::new(format!("`{}` is not a text file", path.display()));
        return Err(error.help("save it as plain text; a spreadsheet must be saved as CSV"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

pub(super) fn read_bytes(path: &Path, kind: &str, limit: usize) -> Result<Vec<u8>, Diagnostic> {
    let too_large = || {
        let (path, mebibytes) = (path.display(), limit >> 20);
        Diagnostic::new(format!(
            "`{path}` is larger than the limit of {mebibytes} MiB for a {kind}"
        ))
    };
    let file = fs::File::open(path).map_err(|error| unreadable(path, &error))?;
    if file.metadata().is_ok_and(|about| about.len() > limit as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// The encoding to assume if there is no byte order mark.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (bytes, std::str::from_utf8(bytes)) {
        ([1..=255, 0, ..], _) => UTF_16LE,
        ([0, 1..=255, ..], _) => UTF_16BE,
        (_, Ok(_)) => UTF_8,
        // A file that was cut off in the middle of a character is still UTF-8.
        (_, Err(error))
            if error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii() =>
        {
            UTF_8
        }
        _ => WINDOWS_1252,
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() != io::ErrorKind::NotFound {
        return Diagnostic::new(format!("cannot read `{}`: {error}", path.display()));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let beside = fs::read_dir(folder.unwrap_or(Path::new("."))).into_iter().flatten().flatten();
    let alike = beside.filter(|entry| entry.path().extension() == path.extension());
    let mut names: Vec<_> =
        alike.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic::new(format!("there is no file `{}`", path.display())).suggest(&name, names)
}
