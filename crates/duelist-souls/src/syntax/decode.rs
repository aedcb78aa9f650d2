//! From bytes in an unknown encoding to text.

use duelist_lang::{Diagnostic, MAX_SOURCE_BYTES};
use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8};

/// A file's text, with no byte order mark, and with LF at the end of each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Text {
    pub text: String,
    pub had_bom: bool,
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text { text, had_bom: false }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        text.to_owned().into()
    }
}

/// Reads UTF-8, UTF-16 with a mark, Shift-JIS and GBK. In anything else the ASCII survives.
pub(crate) fn decode(path: &str, bytes: &[u8]) -> Result<Text, Diagnostic> {
    if let Some((what, help)) = binary_kind(bytes) {
        return Err(Diagnostic::new(format!("{path} is {what}")).help(help).coded("syntax"));
    }
    if bytes.len() > MAX_SOURCE_BYTES {
        let message = format!("{path} is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
        return Err(Diagnostic::new(message).help("is it really a script?").coded("syntax"));
    }
    let bom = Encoding::for_bom(bytes);
    let text = match bom {
        Some((encoding, mark)) if encoding == UTF_8 => unmarked(&bytes[mark..]),
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0.into(),
        None => unmarked(bytes),
    };
    let text =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    Ok(Text { text, had_bom: bom.is_some() })
}

fn binary_kind(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    const DECOMPILE: &str = "decompile it with DSLuaDecompiler, and use the text that it writes";
    const UNPACK: &str = "unpack it with WitchyBND, then decompile the script with DSLuaDecompiler";
    Some(match bytes {
        [0x1b, b'L', b'u', b'a', 0x51, 0x0e, ..] => ("compiled HavokScript, not source", DECOMPILE),
        [0x1b, b'L', b'u', b'a', ..] => ("a compiled Lua chunk, not source", DECOMPILE),
        [b'D', b'C', b'X', 0, ..] => ("a DCX archive, not a script", UNPACK),
        [b'B', b'N', b'D', b'3' | b'4', ..] if bytes.iter().take(64).any(|&byte| byte == 0) => {
            ("a BND archive, not a script", UNPACK)
        }
        _ => return None,
    })
}

/// Line by line, because files that were pasted together mix their encodings.
fn unmarked(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let foreign = || lines().filter(|line| str::from_utf8(line).is_err());
    let misfits = |encoding| foreign().filter(|line| strictly(encoding, line).is_none()).count();
    let legacy = if misfits(GBK) < misfits(SHIFT_JIS) { GBK } else { SHIFT_JIS };
    let read = |line| strictly(UTF_8, line).or_else(|| strictly(legacy, line));
    lines().map(|line| read(line).unwrap_or_else(|| String::from_utf8_lossy(line).into())).collect()
}

/// The second byte of a character can be ASCII. It may swallow a backslash, which would otherwise
/// escape a closing quote, but never half of a `]]`.
fn strictly(encoding: &'static Encoding, line: &[u8]) -> Option<String> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(line)?;
    let closes = |line: &[u8]| line.windows(2).any(|pair| pair == b"]]");
    (closes(line) == closes(text.as_bytes())).then(|| text.into())
}
