//! From bytes to text and tables, however they were saved. Nothing here opens a file.

// Rosters and game exports need the rest of it.
#[cfg_attr(not(feature = "fighters"), allow(dead_code))]
pub(crate) mod table;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use duelist_lang::{Diagnostic, Table};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A text file that has been read.
#[derive(Debug, Default)]
pub(crate) struct File {
    pub path: String,
    pub text: String,
}

/// The text of a file's bytes, as the command line reads them. Errors call it `file`.
///
/// Lines end in `\n`, and a no-break space, which comes with text pasted from a web page, is a space.
pub fn decode_text(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let text = encoding_of(bytes).decode(bytes).0;
    if text.contains('\0') {
        let error = Diagnostic::new(format!("`{file}` is not a text file"));
        return Err(error.help("save it as plain text; a spreadsheet must be saved as CSV"));
    }
    let (mut plain, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some((before, after)) = rest.split_once('\r') {
        plain.extend([before, "\n"]);
        rest = after.strip_prefix('\n').unwrap_or(after);
    }
    plain += rest;
    Ok(if plain.contains('\u{a0}') { plain.replace('\u{a0}', " ") } else { plain })
}

/// The table in the bytes of a CSV file, for [`Settings::table`](crate::Settings::table). Errors call it
/// `file`.
pub fn parse_table(file: &str, bytes: &[u8]) -> Result<Table, Diagnostic> {
    table::read_table(&File { path: file.into(), text: decode_text(file, bytes)? })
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
        _ => legacy_encoding_of(bytes),
    }
}

/// What Windows saves in, in the West or in Japan. A few letters are too few to tell its other code
/// pages from these.
fn legacy_encoding_of(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 1 << 16;
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&Vec::from_iter(lines.flatten().copied().take(SAMPLE)), false);
    if detector.guess(None, Utf8Detection::Deny).is_single_byte() {
        WINDOWS_1252
    } else {
        SHIFT_JIS
    }
}

/// A string of TOML.
#[cfg(feature = "lab")]
pub(crate) fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
