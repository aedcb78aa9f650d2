//! Reads rules, pointing their errors at wherever they were written, and names their witnesses' files.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use duelist_core::{Place, Seat};
use duelist_lab::{Remedy, Rule, RuleError};
use duelist_lang::{Diagnostic, Diagnostics};

use super::{AnyMind, Duel, all};

/// Reads rules about the first fighter that a person has typed.
pub(crate) fn typed(
    duel: &Duel,
    texts: &[impl AsRef<str>],
) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
    all(texts.iter().map(AsRef::as_ref).map(|text| {
        duel.rule(text).map_err(|error| diagnose(error, text, |span| typed_at(text, span)).into())
    }))
}

/// Reads the `rules` of the first fighter's file.
pub(crate) fn written(duel: &Duel) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
    all(duel.written_rules.iter().map(|(text, spot)| {
        let place = |span| spot.place().map(|whole| narrowed(whole, text, span));
        duel.rule(text).map_err(|error| diagnose(error, text, place).into())
    }))
}

/// Refuses a typed rule that cannot be read for the fighter in `seat`.
pub(crate) fn check_typed(duel: &Duel, seat: Seat, text: &str) -> Result<(), Diagnostic> {
    let checked = duel.check_rule(seat, text);
    checked.map_err(|error| diagnose(error, text, |span| typed_at(text, span)))
}

/// Where the witness of this `number`, counted from 1, is saved.
pub fn witness_path(first: &Path, number: usize) -> PathBuf {
    if number == 1 {
        return first.into();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    name.extend(first.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
    first.with_file_name(name)
}

fn typed_at(rule: &str, span: Range<usize>) -> Option<Place> {
    Some(Place::find("command line", &rule.replace(['\n', '\r'], " "), span))
}

fn diagnose(
    RuleError { message, span, remedy, .. }: RuleError,
    rule: &str,
    place: impl FnOnce(Range<usize>) -> Option<Place>,
) -> Diagnostic {
    let word = rule.get(span.clone()).unwrap_or("").trim_matches(['"', '\'']);
    advised(Diagnostic::new(message).at(place(span)), word, remedy)
}

fn advised(error: Diagnostic, word: &str, remedy: Remedy) -> Diagnostic {
    match remedy {
        Remedy::Advice(advice) => advice.into_iter().fold(error, Diagnostic::help),
        Remedy::Name(known) => {
            error.help("`duelist list FIGHTER` shows its moves and states").suggest(word, known)
        }
        Remedy::Keyword(known) => {
            let error = error.note(format!("a rule is one of:\n{}", RuleError::FORMS.join("\n")));
            if word.is_empty() { error } else { error.suggest(word, known) }
        }
        _ => error,
    }
}

/// Where `span` of a rule is in its string. With escapes or line breaks, the whole string must do.
fn narrowed(string: Place, rule: &str, span: Range<usize>) -> Place {
    match string.text[string.span.clone()].find(rule).map(|at| string.span.start + at) {
        Some(start) => Place { span: start + span.start..start + span.end, ..string },
        None => string,
    }
}
