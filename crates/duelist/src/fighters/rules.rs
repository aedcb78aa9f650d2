//! Reads rules, and points their errors at wherever they were written.

use std::ops::Range;

use duelist_core::Place;
use duelist_lab::{Remedy, Rule, RuleError};
use duelist_lang::{Diagnostic, Diagnostics};

use super::{AnyMind, Duel, all};

impl Duel {
    /// Reads rules about the first fighter that a person has typed.
    pub fn rules(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
        all(texts.iter().map(AsRef::as_ref).map(|text| {
            self.read_rule(text, |span| {
                Some(Place::find("command line", &text.replace(['\n', '\r'], " "), span))
            })
        }))
    }

    /// Reads the `rules` of the first fighter's file.
    pub fn own_rules(&self) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
        all(self.written_rules.iter().map(|(text, spot)| {
            self.read_rule(text, |span| spot.place().map(|whole| narrowed(whole, text, span)))
        }))
    }

    fn read_rule(
        &self,
        text: &str,
        place: impl FnOnce(Range<usize>) -> Option<Place>,
    ) -> Result<Rule<AnyMind>, Diagnostics> {
        self.rule(text).map_err(|RuleError { message, span, remedy, .. }| {
            let word = text.get(span.clone()).unwrap_or("").trim_matches(['"', '\'']);
            advised(Diagnostic::new(message).at(place(span)), word, remedy).into()
        })
    }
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
    }
}

/// Where `span` of a rule is in its string. With escapes or line breaks, the whole string must do.
fn narrowed(string: Place, rule: &str, span: Range<usize>) -> Place {
    match string.text[string.span.clone()].find(rule).map(|at| string.span.start + at) {
        Some(start) => Place { span: start + span.start..start + span.end, ..string },
        None => string,
    }
}
