//! The parser's place in the text, and its count of nesting.

use std::mem;

use duelist_lang::MAX_NESTING;

use super::{Label, Parsed, Slip, Span, lexer::Lexer, names::Names, token::Token};

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub lexer: Lexer<'a>,
    pub names: Names<'a>,
    /// The next token.
    pub token: Token,
    pub span: Span,
    /// The token before it.
    pub last: Span,
    /// Whether `break` is allowed.
    pub in_loop: bool,
    depth: u32,
    /// The depth of the deepest node in what is being parsed.
    deepest: u32,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Parsed<Parser<'a>> {
        let mut lexer = Lexer::new(text);
        let names = Names::new();
        let last = Span::default();
        let (token, span) = lexer.next()?;
        Ok(Parser { text, lexer, names, token, span, last, in_loop: false, depth: 0, deepest: 0 })
    }

    pub(super) fn slice(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// Passes the next token, and gives its span.
    pub(super) fn advance(&mut self) -> Parsed<Span> {
        self.last = self.span;
        (self.token, self.span) = self.lexer.next()?;
        Ok(self.last)
    }

    pub(super) fn eat(&mut self, token: Token) -> Parsed<bool> {
        if self.token == token { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub(super) fn expect(&mut self, token: Token) -> Parsed<Span> {
        if self.token == token { self.advance() } else { self.expected(token.describe()) }
    }

    /// Expects the token that ends what `opener` began.
    pub(super) fn close(&mut self, token: Token, opener: Span) -> Parsed<Span> {
        if self.token == token {
            return self.advance();
        }
        let line = self.text[..opener.start as usize].matches('\n').count() + 1;
        let closer = token.describe();
        let opener = self.slice(opener);
        self.expected(&format!("{closer} to close the `{opener}` on line {line}"))
    }

    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
        let span = if self.token == Token::Eof { self.last } else { self.span };
        Slip::at(span, format!("expected {what}, found {}", self.token.describe()))
    }

    pub(super) fn label(&mut self) -> Parsed<Label> {
        let span = self.expect(Token::Name)?;
        Ok(Label { span, text: self.names.word(self.slice(span)) })
    }

    /// One or more, with commas between them.
    pub(super) fn list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Token::Comma)? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Parses something one level further down.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let outer = mem::replace(&mut self.deepest, self.depth);
        self.check_depth()?;
        let parsed = parse(self)?;
        self.depth -= 1;
        self.deepest = self.deepest.max(outer);
        Ok(parsed)
    }

    /// Counts the level that a chain such as `a + b + c` adds above all that it has so far.
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.deepest += 1;
        self.check_depth()
    }

    fn check_depth(&self) -> Parsed<()> {
        if self.deepest <= MAX_NESTING {
            return Ok(());
        }
        let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
        let help = "blocks, brackets, operators and calls all count; flatten some of them";
        Slip::advised(self.span, message, help)
    }
}
