//! The parser's cursor, and how it gets back on track after an error.

use duelist_core::Quantity;

use super::{
    ast::{Name, Scope},
    name::{RESERVED, check_name},
    token::{Kind, Token},
};
use crate::{
    Diagnostic, Diagnostics, MAX_NESTING,
    source::{Source, Span},
};

pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// `items` with no room to spare. A short list is moved, because shrinking it in place would leave
/// a gap that is too small for the next one.
pub(super) fn trimmed<T>(mut items: Vec<T>) -> Vec<T> {
    const SHORT: usize = 64;
    if items.len() > SHORT {
        items.shrink_to_fit();
        return items;
    }
    let mut exact = Vec::with_capacity(items.len());
    exact.append(&mut items);
    exact
}

pub(super) struct Parser<'a> {
    pub source: &'a Source,
    pub errors: Diagnostics,
    pub scopes: Vec<Scope>,
    tokens: Vec<Token>,
    at: usize,
    depth: u32,
    /// The greatest depth within the operands of the [`Parser::operators`] that is under way.
    deepest: u32,
    /// Inside round or square brackets, a line break means nothing.
    bracketed: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Source, tokens: Vec<Token>) -> Parser<'a> {
        Parser {
            source,
            errors: Diagnostics::default(),
            scopes: Vec::new(),
            tokens,
            at: 0,
            depth: 0,
            deepest: 0,
            bracketed: false,
        }
    }

    pub(super) fn peek(&self) -> Token {
        self.tokens[self.at]
    }

    /// The text of the token `ahead` places on; empty at the end of the file.
    pub(super) fn text(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.at + ahead).map_or("", |token| self.source.slice(token.span))
    }

    /// The next token, if it is a number.
    pub(super) fn number(&self) -> Option<Quantity> {
        if self.peek().kind == Kind::Number { self.text(0).parse().ok() } else { None }
    }

    pub(super) fn bump(&mut self) -> Span {
        let span = self.peek().span;
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    pub(super) fn at_end(&self) -> bool {
        self.peek().kind == Kind::End || self.errors.is_full()
    }

    /// Whether a line break separates the next token from what came before.
    pub(super) fn at_break(&self) -> bool {
        self.peek().opens_line && !self.bracketed
    }

    /// Whether the next token is `text`, and continues the line.
    pub(super) fn goes_on(&self, text: &str) -> bool {
        self.text(0) == text && !self.at_break()
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.text(0) == text;
        if found {
            self.bump();
        }
        found
    }

    /// Parses what follows `word`, if `word` comes next on this line.
    pub(super) fn after<T>(
        &mut self,
        word: &str,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        (self.goes_on(word) && self.eat(word)).then(|| parse(self)).transpose()
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.peek().kind {
            Kind::End => self.source.end_name().into(),
            _ => format!("`{}`", self.text(0)),
        };
        let error = self.source.error(self.peek().span, format!("expected {what}, found {found}"));
        match self.likely_mistake() {
            Some(help) => error.help(help),
            None => error,
        }
    }

    /// What to write instead, if the next token is a common mistake.
    fn likely_mistake(&self) -> Option<String> {
        let before = self.tokens[self.at.checked_sub(1)?];
        let word = self.text(0);
        let joined = format!("{}{word}", self.source.slice(before.span));
        let is_unit = self.peek().kind == Kind::Word && joined.parse::<Quantity>().is_ok();
        match (before.kind, word) {
            (Kind::Number, _) if is_unit => Some(format!("write `{joined}`, with no space")),
            (_, "elif" | "elseif" | "elsif") => Some("write `else if`".into()),
            _ => None,
        }
    }

    /// Whether the token `ahead` places on is the first of its line.
    pub(super) fn opens_line(&self, ahead: usize) -> bool {
        self.tokens.get(self.at + ahead).is_none_or(|token| token.opens_line)
    }

    /// Takes the next token as a name, whatever kind it is.
    pub(super) fn take(&mut self) -> Name {
        let text = self.text(0).trim_matches('"').into();
        Name { text, span: self.bump() }
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<Name> {
        if self.peek().kind == Kind::Word { Ok(self.take()) } else { Err(self.expected(what)) }
    }

    /// A name, or a numeric id that stands for one.
    pub(super) fn name_or_id(&mut self, what: &str) -> Parsed<Name> {
        match self.number() {
            Some(number) if number.unit.is_none() => Ok(self.take()),
            _ => self.name(what),
        }
    }

    pub(super) fn at_reserved(&self) -> bool {
        RESERVED.contains(&self.text(0))
    }

    /// A name that is being declared.
    pub(super) fn new_name(&mut self) -> Parsed<Name> {
        let name = self.name("a name")?;
        check_name(&name.text).map_err(|error| error.at(self.source.place(name.span)))?;
        Ok(name)
    }

    /// Runs `parse` one level deeper.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(self.depth + 1)?;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Runs `parse`, which calls [`Parser::sink_operands`] for each operator that it takes.
    pub(super) fn operators<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let parsed = parse(self);
        self.deepest = self.deepest.max(outer);
        parsed
    }

    /// In `a + b + c` each operator puts everything before it one level further down the tree.
    pub(super) fn sink_operands(&mut self, operator: Span) -> Parsed<()> {
        self.deepest += 1;
        if self.deepest > MAX_NESTING { Err(self.source.too_deep(operator)) } else { Ok(()) }
    }

    fn reach(&mut self, depth: u32) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_NESTING { Err(self.source.too_deep(self.peek().span)) } else { Ok(()) }
    }

    pub(super) fn brackets<T>(
        &mut self,
        [open, close]: [&str; 2],
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let start = self.peek().span;
        self.expect(open)?;
        let outer = std::mem::replace(&mut self.bracketed, true);
        let parsed = self.nested(parse);
        self.bracketed = outer;
        let parsed = parsed?;
        if self.peek().opens_line && self.text(0) != close {
            let error = self.source.error(start, format!("this `{open}` is never closed"));
            return Err(error.help(format!("a `{close}` or a `,` is missing at the end of a line")));
        }
        self.expect(close).map(|()| parsed)
    }

    /// Items between brackets, with commas between them and perhaps one after.
    pub(super) fn list<T>(
        &mut self,
        brackets: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.brackets(brackets, |parser| {
            let mut items = Vec::new();
            while parser.text(0) != brackets[1] {
                items.push(item(parser)?);
                if !parser.eat(",") {
                    break;
                }
            }
            Ok(trimmed(items))
        })
    }

    /// Items between braces, one a line or with `separator` between them.
    pub(super) fn braces<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.nested(|parser| {
            parser.expect("{")?;
            let mut items = Vec::new();
            while !parser.eat("}") && !parser.at_end() {
                items.extend(parser.line(separator, &mut item));
            }
            Ok(trimmed(items))
        })
    }

    /// One item and its separator. On an error, notes it and skips to where the next item starts.
    pub(super) fn line<T>(
        &mut self,
        separator: &str,
        item: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Option<T> {
        let start = self.at;
        let parsed = item(self).and_then(|item| {
            match self.eat(separator) || self.at_break() || self.text(0) == "}" {
                true => Ok(item),
                false => Err(self.expected(&format!("`{separator}` or the end of the line"))),
            }
        });
        let error = match parsed {
            Ok(item) => return Some(item),
            Err(error) => error,
        };
        self.errors.push(error);
        if !self.errors.is_full() {
            let failed = std::mem::replace(&mut self.at, start);
            self.skip_item(failed);
        }
        None
    }

    /// Skips at least one token, then to the first line at or past `failed` that starts an item.
    fn skip_item(&mut self, failed: usize) {
        let mut open = 0_u32;
        loop {
            match self.text(0) {
                "{" => open += 1,
                "}" => open = open.saturating_sub(1),
                _ => {}
            }
            self.bump();
            let carries_on = matches!(self.text(0), "else" | "and" | "or" | "then" | "->" | "{");
            let next_item = self.at >= failed && self.peek().opens_line && !carries_on;
            if self.peek().kind == Kind::End || open == 0 && (next_item || self.text(0) == "}") {
                return;
            }
        }
    }
}
