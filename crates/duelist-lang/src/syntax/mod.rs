//! From text to a syntax tree.

pub(crate) mod ast;
mod expr;
mod item;
mod parser;
mod stmt;
mod token;

use crate::{Diagnostics, source::Source};

pub(crate) fn parse(source: &Source) -> Result<ast::File, Diagnostics> {
    let mut parser = parser::Parser::new(source, token::scan(source)?);
    let file = parser.file();
    parser.errors.or(file)
}
