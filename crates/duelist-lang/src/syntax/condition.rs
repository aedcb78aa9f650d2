//! Parses a condition that stands alone.

use super::{ast::Expr, parser::Parser, token};
use crate::{Diagnostics, source::Source};

/// Parses the condition that [`Source::with_condition`] was given.
pub(crate) fn parse_condition(source: &Source) -> Result<Expr, Diagnostics> {
    let (start, text) = source.condition().unwrap_or_default();
    let mut parser = Parser::new(source, token::scan_part(source, text, start)?);
    let condition = parser.condition()?;
    match parser.at_end() {
        true => Ok(condition),
        false => Err(parser.expected("`and`, `or` or the end of the condition").into()),
    }
}
