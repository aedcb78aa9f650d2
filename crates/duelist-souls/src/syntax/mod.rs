//! From the bytes of a Lua file to a tree with exact spans and resolved names.
//!
//! The grammar is that of Lua 5.1, with the nested `[[ ]]` of 5.0. Nothing in a tree is deeper
//! than [`MAX_NESTING`](duelist_lang::MAX_NESTING), so it is safe to recurse on one.

mod chunk;
mod decode;
mod expression;
mod lexer;
mod names;
mod parser;
mod statement;
#[cfg(test)]
mod tests;
mod token;
mod tree;
mod walk;

pub(crate) use chunk::Chunk;
pub(crate) use decode::{Text, decode};
pub(crate) use tree::*;
pub(crate) use walk::Node;

/// The first thing that is wrong with a text.
#[derive(Debug)]
struct Slip {
    span: Span,
    message: String,
    help: Option<&'static str>,
}

type Parsed<T> = Result<T, Box<Slip>>;

impl Slip {
    fn at<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
        Err(Box::new(Slip { span, message: message.into(), help: None }))
    }

    fn advised<T>(span: Span, message: String, help: &'static str) -> Parsed<T> {
        Err(Box::new(Slip { span, message, help: Some(help) }))
    }
}
