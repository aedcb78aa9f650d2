//! From text to a syntax tree.

pub(crate) mod ast;
mod balance;
mod condition;
mod expr;
mod item;
mod name;
mod parser;
mod schema;
mod stmt;
mod token;

use crate::{Diagnostics, source::Source};
pub(crate) use condition::parse_condition;
pub(crate) use name::{check_name, check_word};
pub use schema::parse_schema;
pub(crate) use token::bad_number;

pub(crate) fn parse(source: &Source) -> Result<ast::File, Diagnostics> {
    let tokens = token::scan(source)?;
    balance::check(source, &tokens)?;
    let mut parser = parser::Parser::new(source, tokens);
    let file = parser.file();
    parser.errors.or(file)
}
