//! What can be declared as a name.

use super::token;
use crate::Diagnostic;

/// Words that start a statement or belong to an expression, and so cannot be declared as names.
/// The other keywords, such as `state` and `cooldown`, are special only in their own place.
pub(super) const RESERVED: [&str; 28] = [
    "and", "become", "best", "chance", "do", "else", "false", "for", "if", "in", "let", "not",
    "nothing", "or", "outcome", "pick", "queue", "random", "replan", "return", "stay", "stop",
    "then", "true", "try", "unwatch", "watch", "within",
];

/// Refuses text that is not one word of the language. A word may have dots.
pub(crate) fn check_word(text: &str) -> Result<(), Diagnostic> {
    if token::is_word(text) {
        return Ok(());
    }
    Err(Diagnostic::new(format!("`{text}` is not a name"))
        .help("a name is letters, digits and `_`, and does not start with a digit"))
}

/// Refuses text that cannot be declared as a name.
pub(crate) fn check_name(text: &str) -> Result<(), Diagnostic> {
    check_word(text)?;
    let (flaw, mended) = if RESERVED.contains(&text) {
        ("is a reserved word", format!("my_{text}"))
    } else if text.contains('.') {
        ("has a dot", text.replace('.', "_"))
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(format!("`{text}` {flaw}, so it cannot be declared"))
        .help(format!("choose another name, such as `{mended}`")))
}
