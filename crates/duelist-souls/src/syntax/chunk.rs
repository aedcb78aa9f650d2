//! A parsed file.

use duelist_core::Place;
use duelist_lang::{Diagnostic, Diagnostics};

use super::{
    Block, Function, FunctionId, Local, LocalId, Parsed, Slip, Span, Text, decode, parser::Parser,
};

/// A Lua file with its tree.
#[derive(Debug)]
pub(crate) struct Chunk {
    pub path: String,
    pub text: String,
    pub had_bom: bool,
    /// Each from its `--`.
    pub comments: Vec<Span>,
    /// Each `[[ ]]` of a string or a comment that has another inside it, which Lua 5.1 rejects.
    pub nested_brackets: Vec<Span>,
    functions: Vec<Function>,
    locals: Vec<Local>,
    line_starts: Vec<u32>,
}

impl Chunk {
    /// Decodes and parses a file.
    pub(crate) fn read(path: &str, bytes: &[u8]) -> Result<Chunk, Diagnostics> {
        Chunk::parse(path, decode(path, bytes)?)
    }

    /// Stops at the first error, as Lua does.
    pub(crate) fn parse(path: &str, text: impl Into<Text>) -> Result<Chunk, Diagnostics> {
        let Text { text, had_bom } = text.into();
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let mut chunk = Chunk {
            path: path.into(),
            line_starts: [0].into_iter().chain(breaks).collect(),
            text,
            had_bom,
            comments: vec![],
            nested_brackets: vec![],
            functions: vec![],
            locals: vec![],
        };
        chunk.grow_tree().map_err(|slip| chunk.diagnose(*slip))?;
        Ok(chunk)
    }

    fn grow_tree(&mut self) -> Parsed<()> {
        let mut parser = Parser::new(&self.text)?;
        let body = parser.file()?;
        let main = parser.names.function(FunctionId::MAIN);
        main.span = body.span;
        main.body = body;
        self.functions = parser.names.functions;
        self.locals = parser.names.locals;
        self.comments = parser.lexer.comments;
        self.nested_brackets = parser.lexer.nested_brackets;
        Ok(())
    }

    fn diagnose(&self, Slip { span, message, help }: Slip) -> Diagnostic {
        let diagnostic = Diagnostic::new(message).at(self.place(span)).coded("syntax");
        match help {
            Some(help) => diagnostic.help(help),
            None => diagnostic,
        }
    }

    /// The statements at the level of the file.
    pub(crate) fn body(&self) -> &Block {
        &self.function(FunctionId::MAIN).body
    }

    pub(crate) fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    /// [`FunctionId::MAIN`] is the first.
    pub(crate) fn functions(&self) -> impl ExactSizeIterator<Item = (FunctionId, &Function)> {
        self.functions.iter().enumerate().map(|(at, it)| (FunctionId(at as u32), it))
    }

    pub(crate) fn local(&self, id: LocalId) -> &Local {
        &self.locals[id.0 as usize]
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The line on which `span` begins, counted from 1.
    pub(crate) fn line(&self, span: Span) -> u32 {
        self.line_starts.partition_point(|&start| start <= span.start) as u32
    }

    /// The lines that `span` is on.
    pub(crate) fn lines(&self, span: Span) -> std::ops::RangeInclusive<u32> {
        self.line(span)..=self.line(Span { start: span.end.saturating_sub(1), ..span })
    }

    /// A line without the blanks around it. Empty if there is no such line.
    pub(crate) fn line_span(&self, line: u32) -> Span {
        let whole = self.whole_line(line);
        let text = self.slice(whole);
        let start = whole.end - text.trim_start().len() as u32;
        Span { start, end: start + text.trim().len() as u32 }
    }

    fn whole_line(&self, line: u32) -> Span {
        let start_of = |index: u32| self.line_starts.get(index as usize).copied();
        let Some(start) = line.checked_sub(1).and_then(start_of) else { return Span::default() };
        Span { start, end: start_of(line).map_or(self.text.len() as u32, |next| next - 1) }
    }

    /// Where `span` begins. It is cut off at the end of the line.
    pub(crate) fn place(&self, span: Span) -> Place {
        let line = self.line(span);
        let whole = self.whole_line(line);
        let text = self.slice(whole);
        let within =
            |at: u32| text.floor_char_boundary((at.max(span.start) - whole.start) as usize);
        let span = within(span.start)..within(span.end);
        Place { file: self.path.clone(), line, text: text.into(), span }
    }
}
