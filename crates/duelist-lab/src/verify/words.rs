//! The words of a rule, and what is said when one is wrong.

use std::ops::Range;

use duelist_core::ConditionError;

/// Why some text is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct RuleError {
    /// The cause, in one line.
    pub message: String,
    /// Where, in bytes of the rule.
    pub span: Range<usize>,
    /// What could have been written there.
    pub remedy: Remedy,
}

/// What would mend a [`RuleError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// One of these words would go on with one of [`RuleError::FORMS`].
    Keyword(Vec<String>),
    /// One of these names.
    Name(Vec<String>),
    /// This advice, if there is any.
    Advice(Option<String>),
}

impl RuleError {
    /// Every shape that a rule can have.
    pub const FORMS: [&str; 8] = [
        "never MOVE",
        "never MOVE when CONDITION",
        "never MOVE within 40s of CUE",
        "never idle for 3s",
        "at most 2 MOVE in a row",
        "at most 2 MOVE per fight",
        "at least 2 MOVE per fight",
        "MOVE within 5s after CUE",
    ];
}

pub(super) type Read<T> = Result<T, RuleError>;

/// A word, a bracket, or some text in quotes. It is empty at the end of the rule.
#[derive(Clone)]
pub(super) struct Word<'a> {
    written: &'a str,
    span: Range<usize>,
}

impl<'a> Word<'a> {
    /// Without its quotes.
    pub(super) fn text(&self) -> &'a str {
        let inside = |quote| self.written.strip_prefix(quote)?.strip_suffix(quote);
        QUOTES.into_iter().find_map(inside).unwrap_or(self.written)
    }

    pub(super) fn error(&self, message: String, remedy: Remedy) -> RuleError {
        RuleError { message, span: self.span.clone(), remedy }
    }

    pub(super) fn unexpected(&self, wanted: &str, remedy: Remedy) -> RuleError {
        match self.written {
            "" => self.error(format!("expected {wanted}, but the rule ends"), remedy),
            found => self.error(format!("expected {wanted}, found `{found}`"), remedy),
        }
    }
}

const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    rule: &'a str,
    at: usize,
}

impl<'a> Words<'a> {
    pub(super) fn of(rule: &'a str) -> Words<'a> {
        Words { rule, at: 0 }
    }

    pub(super) fn take(&mut self) -> Word<'a> {
        let rest = self.rule[self.at..].trim_start();
        let length = match rest.chars().next() {
            Some('(' | ')') => Some(1),
            Some(quote) if QUOTES.contains(&quote) => rest[1..].find(quote).map(|end| end + 2),
            _ => rest.find(|c: char| c.is_whitespace() || c == '(' || c == ')'),
        };
        let start = self.rule.len() - rest.len();
        self.at = start + length.unwrap_or(rest.len());
        Word { written: &self.rule[start..self.at], span: start..self.at }
    }

    pub(super) fn peek(mut self) -> Word<'a> {
        self.take()
    }

    /// Takes these keywords, in any letter case, if they all come next.
    pub(super) fn eat(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        let found = phrase.split(' ').all(|word| ahead.take().written.eq_ignore_ascii_case(word));
        if found {
            *self = ahead;
        }
        found
    }

    /// Takes one of `keywords`. An empty one stands for the end of the rule.
    pub(super) fn one_of(&mut self, keywords: &[&'static str]) -> Read<&'static str> {
        keywords.iter().copied().find(|keyword| self.eat(keyword)).ok_or_else(|| {
            let show = |keyword: &&str| match *keyword {
                "" => "the end of the rule".into(),
                keyword => format!("`{keyword}`"),
            };
            let wanted = keywords.iter().map(show).collect::<Vec<_>>().join(" or ");
            let words = keywords.iter().filter(|word| !word.is_empty()).map(|&word| word.into());
            self.peek().unexpected(&wanted, Remedy::Keyword(words.collect()))
        })
    }

    pub(super) fn expect(&mut self, phrase: &'static str) -> Read<()> {
        phrase.split(' ').try_for_each(|keyword| self.one_of(&[keyword]).map(drop))
    }

    /// Hands the rest of the rule to the reader of a brain's language.
    pub(super) fn rest<T>(&mut self, read: impl Fn(&str) -> Result<T, ConditionError>) -> Read<T> {
        let start = self.peek().span.start;
        self.at = self.rule.len();
        read(&self.rule[start..]).map_err(|ConditionError { message, span, help }| RuleError {
            message,
            span: start + span.start..start + span.end,
            remedy: Remedy::Advice(help),
        })
    }
}
