//! A brain's text, and positions in it.

use std::{ops::Range, sync::Arc};

use duelist_core::Place;

use crate::Diagnostic;

/// The largest source file that is read.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

/// How deeply blocks, expressions and calls may nest.
pub const MAX_NESTING: u32 = 200;

/// A stretch of a [`Source`], in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// What errors call a condition, in place of a file's name.
const CONDITION: &str = "<condition>";

/// A brain's text. Its positions count from 0, and those of a condition go on from its end.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub file: Arc<str>,
    pub text: Arc<str>,
    condition: Option<Arc<str>>,
}

impl Source {
    pub(crate) fn new(file: &str, text: &str) -> Result<Source, Diagnostic> {
        if text.len() > MAX_SOURCE_BYTES {
            let message = format!("`{file}` is larger than the limit of 8 MiB for a source file");
            return Err(Diagnostic::new(message));
        }
        Ok(Source {
            file: file.into(),
            text: text.trim_start_matches('\u{feff}').into(),
            condition: None,
        })
    }

    /// The same brain, with a condition from outside it to check against its declarations.
    pub(crate) fn with_condition(&self, text: &str) -> Result<Source, Diagnostic> {
        if text.len() > MAX_SOURCE_BYTES {
            return Err(Diagnostic::new("this condition is larger than the limit of 8 MiB"));
        }
        // A condition is one line, so a place's columns are its offsets.
        Ok(Source { condition: Some(text.replace(['\n', '\r'], " ").into()), ..self.clone() })
    }

    /// The position of the condition's first byte, and its text.
    pub(crate) fn condition(&self) -> Option<(usize, &str)> {
        Some((self.text.len() + 1, self.condition.as_deref()?))
    }

    /// Whether `place` is in a condition, and not in its brain.
    pub(crate) fn is_in_condition(place: &Place) -> bool {
        place.file == CONDITION
    }

    /// The bytes of the brain and of any condition.
    pub(crate) fn len(&self) -> usize {
        self.text.len() + self.condition.as_deref().map_or(0, str::len)
    }

    /// The name and the text of the part that `span` is in, and its range there.
    fn locate(&self, span: Span) -> (&str, &str, Range<usize>) {
        let range = span.start as usize..span.end as usize;
        match self.condition() {
            Some((start, text)) if range.start >= start => {
                (CONDITION, text, range.start - start..range.end - start)
            }
            _ => (&self.file, &self.text, range),
        }
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        let (_, text, range) = self.locate(span);
        &text[range]
    }

    /// What a parser calls the end of the text that it is reading.
    pub(crate) fn end_name(&self) -> &'static str {
        if self.condition.is_some() { "the end of the condition" } else { "the end of the file" }
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        let (file, text, range) = self.locate(span);
        Place::find(file, text, range)
    }

    pub(crate) fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place(span))
    }

    pub(crate) fn too_deep(&self, span: Span) -> Diagnostic {
        self.error(span, format!("this is nested deeper than the limit of {MAX_NESTING} levels"))
            .help("blocks, brackets, operators and calls all count; flatten some of them")
    }
}
