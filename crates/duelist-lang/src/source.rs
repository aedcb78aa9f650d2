//! A brain's text, and positions in it.

use std::sync::Arc;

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

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub file: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    pub(crate) fn new(file: &str, text: &str) -> Result<Source, Diagnostic> {
        if text.len() > MAX_SOURCE_BYTES {
            let message = format!("`{file}` is larger than the limit of 8 MiB for a source file");
            return Err(Diagnostic::new(message));
        }
        Ok(Source { file: file.into(), text: text.trim_start_matches('\u{feff}').into() })
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        Place::find(&self.file, &self.text, span.start as usize..span.end as usize)
    }

    pub(crate) fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place(span))
    }

    pub(crate) fn too_deep(&self, span: Span) -> Diagnostic {
        self.error(span, format!("this is nested deeper than the limit of {MAX_NESTING} levels"))
            .help("blocks, brackets, operators and calls all count; flatten some of them")
    }
}
