//! From bytes to text and tables, however they were saved. Nothing here opens a file.

pub mod table;

use std::path::Path;

use crate::{Diagnostic, Table};

/// A text file that has been read.
#[derive(Debug, Default)]
pub struct File {
    /// What errors call it.
    pub path: String,
    /// All of it.
    pub text: String,
}

impl File {
    /// The path that this file means by `written`. Paths use `/`, so replays open anywhere.
    pub fn neighbour(&self, written: &str) -> String {
        let written = written.replace('\\', "/");
        match self.path.rsplit_once('/') {
            Some((folder, _)) if !Path::new(&written).has_root() => format!("{folder}/{written}"),
            _ => written,
        }
    }
}

/// The text of a file's bytes, as the command line reads them. Errors call it `file`.
///
/// Lines end in `\n`, and a no-break space, which comes with text pasted from a web page, is a space.
pub fn decode_text(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let text = duelist_core::decode(bytes);
    if text.contains('\0') {
        let error = Diagnostic::new(format!("`{file}` is not a text file"));
        return Err(
            error.help("save it as plain text in UTF-8; a spreadsheet must be saved as CSV")
        );
    }
    Ok(if text.contains('\u{a0}') { text.replace('\u{a0}', " ") } else { text })
}

/// The table in the bytes of a CSV file, for [`Settings::table`](crate::Settings::table). Errors call it
/// `file`.
pub fn parse_table(file: &str, bytes: &[u8]) -> Result<Table, Diagnostic> {
    table::read_table(&File { path: file.into(), text: decode_text(file, bytes)? })
}
