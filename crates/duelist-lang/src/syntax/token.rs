//! From text to tokens.

use duelist_core::{Quantity, ValueError};

use crate::{
    Diagnostic, Diagnostics,
    source::{Source, Span},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A name or a keyword. It may contain dots.
    Word,
    /// Its text is a valid [`Quantity`].
    Number,
    /// Text in double quotes.
    Text,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// Nothing comes before it on its line. Line breaks have no token of their own.
    pub opens_line: bool,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 24] = [
    "->", "..", "==", "!=", "<=", ">=", "+=", "-=", "{", "}", "(", ")", "[", "]", ",", ":", ";",
    "=", "<", ">", "+", "-", "*", "/",
];

/// Habits from other languages, and what to write here.
const FOREIGN: [(&str, &str); 10] = [
    ("//", "a comment starts with `#`"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("~=", "write `!=`"),
    ("=>", "write `->`"),
    ("*=", "write `x = x * ...`"),
    ("/=", "write `x = x / ...`"),
    ("++", "write `+= 1`"),
    ("!", "write `not`"),
    ("%", "write `%` right after its number, as in `30%`"),
];

pub(super) fn scan(source: &Source) -> Result<Vec<Token>, Diagnostics> {
    scan_part(source, &source.text, 0)
}

/// The tokens of `text`, which is the part of `source` that begins at the position `start`.
pub(super) fn scan_part(
    source: &Source,
    text: &str,
    start: usize,
) -> Result<Vec<Token>, Diagnostics> {
    let mut tokens = Vec::new();
    let mut errors = Diagnostics::default();
    let mut at = 0;
    let mut opens_line = true;
    while let Some(first) = text[at..].chars().next().filter(|_| !errors.is_full()) {
        let rest = &text[at..];
        if first.is_whitespace() || first == '#' {
            opens_line |= first == '\n';
            at += if first == '#' { line_length(rest) } else { first.len_utf8() };
            continue;
        }
        let (length, kind) = token(rest, first);
        let span = Span { start: (start + at) as u32, end: (start + at + length) as u32 };
        match kind {
            Ok(kind) => tokens.push(Token { kind, span, opens_line }),
            Err(error) => errors.push(error.at(source.place(span))),
        }
        at += length;
        opens_line = false;
    }
    let end = tokens.last().map_or(start as u32, |last| last.span.end);
    tokens.push(Token { kind: Kind::End, span: Span { start: end, end }, opens_line: true });
    tokens.shrink_to_fit();
    errors.or(tokens)
}

/// Whether all of `text` is one [`Kind::Word`].
pub(super) fn is_word(text: &str) -> bool {
    text.starts_with(starts_word) && word_length(text) == text.len()
}

fn word_length(rest: &str) -> usize {
    dotted(rest, starts_word, |c| starts_word(c) || c.is_numeric())
}

/// The length and kind of the token at the start of `rest`.
fn token(rest: &str, first: char) -> (usize, Result<Kind, Diagnostic>) {
    if starts_word(first) {
        return (word_length(rest), Ok(Kind::Word));
    }
    if first.is_ascii_digit() {
        let length =
            dotted(rest, |c| c.is_ascii_digit(), |c| c.is_alphanumeric() || "_%°".contains(c));
        let number = rest[..length].parse::<Quantity>().map(|_| Kind::Number);
        return (length, number.map_err(bad_number));
    }
    if first == '"' {
        return match rest[1..].find(['"', '\n']) {
            Some(end) if rest[1 + end..].starts_with('"') => (end + 2, Ok(Kind::Text)),
            _ => (
                line_length(rest),
                Err(Diagnostic::new("this text has no closing quote")
                    .help("end it with `\"` on the same line")),
            ),
        };
    }
    let stray = |text: &str| Diagnostic::new(format!("`{text}` has no meaning in a brain"));
    match FOREIGN.iter().find(|(text, _)| rest.starts_with(text)) {
        Some(("//", help)) => return (line_length(rest), Err(stray("//").help(*help))),
        Some((text, help)) if !rest.starts_with("!=") => {
            return (text.len(), Err(stray(text).help(*help)));
        }
        _ => {}
    }
    match SYMBOLS.iter().find(|symbol| rest.starts_with(*symbol)) {
        Some(symbol) => (symbol.len(), Ok(Kind::Symbol)),
        None if first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
            (1, Err(stray(".").help("a number starts with a digit, as in `0.5`")))
        }
        None if first.is_ascii_graphic() => (1, Err(stray(&rest[..1]))),
        None => (first.len_utf8(), Err(stray(&first.escape_debug().to_string()))),
    }
}

pub(crate) fn bad_number(error: ValueError) -> Diagnostic {
    let report = Diagnostic::new(error.to_string());
    match error {
        ValueError::TooLarge(_) => report.help(
            "whole numbers and frames reach 2147483647, percentages 214748%, and the rest 2147483",
        ),
        _ => report,
    }
}

fn starts_word(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// The length of a run of `inner` characters, with any dots that an `after_dot` character follows.
fn dotted(text: &str, after_dot: fn(char) -> bool, inner: fn(char) -> bool) -> usize {
    let goes_on =
        |at: usize, c: char| inner(c) || c == '.' && text[at + 1..].starts_with(after_dot);
    text.char_indices().find(|&(at, c)| !goes_on(at, c)).map_or(text.len(), |(at, _)| at)
}
