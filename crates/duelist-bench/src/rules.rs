//! Reads rules, pointing their errors at wherever they were written, and keeps their witnesses.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use duelist_core::{Place, Seat};
use duelist_lab::{Explanation, Remedy, Replay, Rule, RuleError, Verification, Witness};
use duelist_lang::{Diagnostic, Diagnostics};

use super::{AnyMind, Duel, all, game_process::confirm_witness, save_replay};

impl Duel {
    /// Reads rules about the first fighter that a person has typed.
    pub fn rules(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Rule<AnyMind>>, Diagnostics> {
        all(texts
            .iter()
            .map(AsRef::as_ref)
            .map(|text| self.read_rule(text, |span| typed_at(text, span))))
    }

    /// Refuses a typed rule that cannot be read for the fighter in `seat`.
    pub(crate) fn check_typed_rule(&self, seat: Seat, text: &str) -> Result<(), Diagnostic> {
        let checked = self.check_rule(seat, text);
        checked.map_err(|error| diagnose(error, text, |span| typed_at(text, span)))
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
        self.rule(text).map_err(|error| diagnose(error, text, place).into())
    }

    /// The causes of the first fighter's decision that broke a rule.
    pub fn explain(&self, witness: &Witness) -> Result<Explanation, Diagnostic> {
        let saved = self.world_command().map(|_| confirm_witness(self, witness)).transpose()?;
        let duel = saved.as_ref().map_or(self, |(_, duel)| duel);
        let recording = duel.fight_forced(witness.story.seed, &witness.inputs).record(Seat(0));
        recording?.why(witness.breach.frame)
    }

    /// A witness as a replay that remembers its breach. For a fight in a game it is an error if the
    /// game does not play the witness the same way again.
    pub fn witness_replay(&self, witness: &Witness) -> Result<Replay, Diagnostic> {
        match self.world_command() {
            Some(_) => Ok(confirm_witness(self, witness)?.0),
            None => Ok(witness.replay(self.definitions())),
        }
    }

    /// Saves a replay for each broken rule, and returns the paths. After `w.replay` as the `first` come
    /// `w-2.replay`, `w-3.replay` and so on.
    pub fn save_witnesses(
        &self,
        found: &Verification,
        first: &Path,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let saved = found.witnesses().zip(1..).map(|(witness, number)| {
            let path = witness_path(first, number);
            save_replay(&path, &self.witness_replay(witness)?).map(|()| path)
        });
        saved.collect()
    }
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
