//! From text to tokens.

use super::{Parsed, Slip, Span, token::Token};

pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    pub comments: Vec<Span>,
    pub nested_brackets: Vec<Span>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0, comments: vec![], nested_brackets: vec![] }
    }

    pub(super) fn next(&mut self) -> Parsed<(Token, Span)> {
        self.skip_blanks()?;
        let start = self.at;
        let token = match self.rest() {
            [] => Token::Eof,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                self.skip(is_word);
                Token::word(&self.text[start..self.at])
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number()?,
            &[quote @ (b'"' | b'\''), ..] => self.quoted(quote)?,
            [b'[', ..] if self.bracketed()? => Token::String,
            _ => self.sign()?,
        };
        Ok((token, (start..self.at).into()))
    }

    /// Whether the next token is a lone `=`.
    pub(super) fn is_before_assignment(&mut self) -> Parsed<bool> {
        self.skip_blanks()?;
        Ok(matches!(Token::sign(self.rest()), Some((Token::Assign, _))))
    }

    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn skip(&mut self, skipped: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| skipped(byte)).count();
    }

    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.skip(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
            if !self.rest().starts_with(b"--") {
                return Ok(());
            }
            let start = self.at;
            self.at += 2;
            if !self.bracketed()? {
                self.skip(|byte| byte != b'\n');
            }
            self.comments.push((start..self.at).into());
        }
    }

    fn sign(&mut self) -> Parsed<Token> {
        let Some((token, length)) = Token::sign(self.rest()) else {
            let span = self.at..self.text.ceil_char_boundary(self.at + 1);
            let message =
                format!("`{}` means nothing in Lua", self.text[span.clone()].escape_debug());
            return Slip::at(span.into(), message);
        };
        self.at += length;
        Ok(token)
    }

    fn number(&mut self) -> Parsed<Token> {
        let start = self.at;
        self.skip(|byte| byte.is_ascii_digit() || byte == b'.');
        if let [b'e' | b'E', b'+' | b'-', ..] = self.rest() {
            self.at += 2;
        }
        self.skip(is_word);
        let text = &self.text[start..self.at];
        let hex = |digits: &str| {
            let add = |sum: f64, digit: char| Some(sum * 16.0 + f64::from(digit.to_digit(16)?));
            digits.chars().try_fold(0.0, add).filter(|_| !digits.is_empty())
        };
        let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
        match digits.map_or_else(|| text.parse().ok(), hex) {
            Some(number) => Ok(Token::Number(number)),
            None => Slip::at((start..self.at).into(), "this is not a number"),
        }
    }

    fn quoted(&mut self, quote: u8) -> Parsed<Token> {
        let start = self.at;
        self.at += 1;
        loop {
            match self.rest() {
                [] | [b'\n', ..] => {
                    return Slip::at((start..start + 1).into(), "this string is never closed");
                }
                [b'\\', _, ..] => self.at += 2,
                &[byte, ..] => {
                    self.at += 1;
                    if byte == quote {
                        return Ok(Token::String);
                    }
                }
            }
        }
    }

    /// Passes `[[ ]]` or `[=[ ]=]`, if one begins here.
    fn bracketed(&mut self) -> Parsed<bool> {
        let Some(level) = bracket(self.rest(), b'[') else { return Ok(false) };
        let start = self.at;
        let mut open = 1;
        let mut nests = false;
        self.at += level + 2;
        while open > 0 {
            if self.rest().is_empty() {
                return Slip::at((start..start + level + 2).into(), "this bracket is never closed");
            } else if bracket(self.rest(), b']') == Some(level) {
                open -= 1;
                self.at = self.at + level + 2;
            } else if level == 0 && self.rest().starts_with(b"[[") {
                open += 1;
                self.at += 2;
                nests = true;
            } else {
                self.at += 1;
            }
        }
        self.nested_brackets.extend(nests.then(|| Span::from(start..self.at)));
        Ok(true)
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// How many `=` stand between the two `side`s that `rest` starts with.
fn bracket(rest: &[u8], side: u8) -> Option<usize> {
    let inner = rest.strip_prefix(&[side])?;
    let level = inner.iter().take_while(|&&byte| byte == b'=').count();
    (inner.get(level) == Some(&side)).then_some(level)
}

/// What a string token stands for.
pub(super) fn string_value(token: &str) -> String {
    if let Some(level) = bracket(token.as_bytes(), b'[') {
        let inner = &token[level + 2..token.len() - level - 2];
        return inner.strip_prefix('\n').unwrap_or(inner).into();
    }
    let mut chars = token[1..token.len() - 1].chars().peekable();
    let mut value = String::new();
    while let Some(next) = chars.next() {
        let escaped = if next == '\\' { chars.next() } else { None };
        value.push(match escaped {
            None => next,
            Some(first @ '0'..='9') => {
                let more = std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)).take(2);
                let digits = [first].into_iter().chain(more).filter_map(|it| it.to_digit(10));
                char::from(digits.fold(0, |sum, digit| sum * 10 + digit) as u8)
            }
            Some(letter) => "abtnvfr".find(letter).map_or(letter, |at| char::from(7 + at as u8)),
        });
    }
    value
}
