//! Matches braces before parsing. After a missing one nothing parses as it was meant, so it is
//! reported alone.

use super::token::Token;
use crate::{
    Diagnostic,
    source::{Source, Span},
};

pub(super) fn check(source: &Source, tokens: &[Token]) -> Result<(), Diagnostic> {
    // Each `{` that is open, with the indentation of its line.
    let mut open: Vec<(Span, usize)> = Vec::new();
    // The first `{` whose block, to judge by the indentation, has ended without its `}`.
    let mut suspect = None;
    let mut indent = 0;
    for token in tokens {
        let text = source.slice(token.span);
        if token.opens_line {
            indent = indentation(source, token.span);
            let is_left = |outer: usize| if text == "}" { indent < outer } else { indent <= outer };
            suspect = suspect.or(open.last().filter(|(_, outer)| is_left(*outer)).copied());
        }
        if text == "{" {
            open.push((token.span, indent));
        } else if text == "}" && open.pop().is_none() {
            let error = source.error(token.span, "this `}` closes nothing");
            return Err(error.help("remove it, or look above for a missing `{`"));
        }
        suspect = suspect.filter(|_| !open.is_empty());
    }
    suspect.or(open.pop()).map_or(Ok(()), |(span, _)| {
        Err(source.error(span, "this `{` is never closed").help("add a `}` where its block ends"))
    })
}

fn indentation(source: &Source, first: Span) -> usize {
    let before = source.text[..first.start as usize].bytes().rev();
    before.take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}
