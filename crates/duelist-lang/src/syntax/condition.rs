//! Parses a condition that stands alone.

use super::{ast::Expr, parser::Parser, token};
use crate::{Diagnostics, source::Source};

/// The condition on the line that follows the first `skip` bytes of `source`.
pub(crate) fn parse_condition(source: &Source, skip: usize) -> Result<Expr, Diagnostics> {
    let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
    let text: String = source.text[..skip].bytes().map(blank).collect();
    let source = Source { file: source.file.clone(), text: (text + &source.text[skip..]).into() };
    let mut parser = Parser::new(&source, token::scan(&source)?);
    let condition = parser.condition()?;
    match parser.at_end() {
        true => Ok(condition),
        false => Err(parser.expected("`and`, `or` or the end of the condition").into()),
    }
}
