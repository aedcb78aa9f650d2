//! Reads a script's bytes, and names the tool for those that are not text.

use duelist_lang::{Diagnostic, MAX_SOURCE_BYTES};

/// Those of UTF-8 and UTF-16. The games cannot read a script that begins with one.
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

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

pub(crate) fn decode(path: &str, bytes: &[u8]) -> Result<Text, Diagnostic> {
    if let Some((what, help)) = binary_kind(bytes) {
        return Err(Diagnostic::new(format!("{path} is {what}")).help(help).coded("syntax"));
    }
    if bytes.len() > MAX_SOURCE_BYTES {
        let message = format!("{path} is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
        return Err(Diagnostic::new(message).help("is it really a script?").coded("syntax"));
    }
    let had_bom = BYTE_ORDER_MARKS.iter().any(|mark| bytes.starts_with(mark));
    Ok(Text { text: duelist_core::decode(bytes), had_bom })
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
