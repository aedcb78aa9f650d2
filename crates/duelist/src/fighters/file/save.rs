//! Writes a file so that a failure damages nothing.

use std::{fs, io, io::Write, path::Path};

use duelist_lang::Diagnostic;

/// Writes `text` under a temporary name and then renames it to `path`, so that an old file of that
/// name stays whole until the new one is.
pub fn save_file(path: &Path, text: &str) -> Result<(), Diagnostic> {
    write_and_rename(path, text).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".into(),
            // The error's own text would name the temporary file.
            kind => kind.to_string(),
        };
        Diagnostic::new(format!("cannot write `{}`: {cause}", path.display()))
    })
}

fn write_and_rename(path: &Path, text: &str) -> io::Result<()> {
    // Renaming would replace a link or a device, where the user means what is behind it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if fs::metadata(&path).is_ok_and(|about| !about.is_file()) {
        return fs::write(path, text);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Created in the ordinary way, and not privately, so that it gets the user's usual permissions.
    let mut file = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
