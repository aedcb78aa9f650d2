//! One thing that a turn can come to.

use std::rc::Rc;

use duelist_core::Type;
use duelist_lang::symbolic::{Case, Term, Terms, Writer};

use crate::probability::{DiceFact, take_sharing_dice};

/// One thing that a turn can come to: text, with gaps for values that may depend on unknowns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Observed {
    pub pieces: Vec<Piece>,
    /// One for each gap. Their dice are numbered in order, so that equal outcomes are equal.
    pub values: Vec<Term>,
    /// What is known about those dice.
    pub given: Vec<DiceFact>,
}

/// Some text, and perhaps a gap after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    text: String,
    gap: Option<Gap>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gap {
    pub ty: Type,
    /// The names of its values, if it is a member of an enum.
    pub members: Rc<[String]>,
    /// With this value the piece says nothing new, and is left out.
    pub usual: Option<Term>,
}

impl Observed {
    pub(super) fn say(&mut self, text: String) {
        self.pieces.push(Piece { text, gap: None });
    }

    pub(super) fn fill(&mut self, text: String, gap: Gap, value: Term) {
        self.pieces.push(Piece { text, gap: Some(gap) });
        self.values.push(value);
    }

    /// Takes in what the case knows about the dice in its values.
    pub(super) fn note_dice(&mut self, case: &mut Case<'_>) {
        for value in &mut self.values {
            if case.terms.has_dice(*value) {
                *value = case.facts.simplify(case.terms, *value);
            }
        }
        if self.values.iter().any(|&value| case.terms.has_dice(value)) {
            let known = case.facts.iter().filter(|(subject, _)| case.terms.has_dice(*subject));
            let mut known = known.map(|(subject, values)| (subject, values.clone())).collect();
            self.given = take_sharing_dice(case.terms, &self.values, &mut known);
            *self = self.changed(case.terms, |_, term| term);
        }
    }

    /// Its values, and then the subjects of what is given.
    pub(super) fn terms(&self) -> Vec<Term> {
        self.values.iter().chain(self.given.iter().map(|(subject, _)| subject)).copied().collect()
    }

    /// The same outcome, with each of its terms changed.
    pub(super) fn changed(
        &self,
        terms: &mut Terms,
        mut change: impl FnMut(&mut Terms, Term) -> Term,
    ) -> Observed {
        let changed: Vec<_> = self.terms().into_iter().map(|term| change(terms, term)).collect();
        let mut values = terms.renumber_dice(&changed);
        let subjects = values.split_off(self.values.len());
        let given = subjects.into_iter().zip(&self.given).filter_map(|(subject, (_, known))| {
            let possible = terms.values(subject);
            (!possible.is_within(known)).then(|| (subject, known.and(possible)))
        });
        Observed { pieces: self.pieces.clone(), given: given.collect(), values }
    }

    /// In words. `settle` gives what a term is in the situations that it is shown for.
    pub(super) fn write(&self, writer: Writer<'_>, settle: impl Fn(Term) -> Term) -> String {
        let mut text = String::new();
        let mut values = self.values.iter();
        for Piece { text: piece, gap } in &self.pieces {
            let Some((gap, &value)) = gap.as_ref().and_then(|gap| Some((gap, values.next()?)))
            else {
                text += piece;
                continue;
            };
            if gap.usual.is_some_and(|usual| usual == value || settle(usual) == value) {
                continue;
            }
            let member = writer.terms.value(value).and_then(|at| gap.members.get(at as usize));
            let ty = Some(gap.ty).filter(|ty| !matches!(ty, Type::Enum(_)));
            text += piece;
            text += &member.cloned().unwrap_or_else(|| writer.side(value, ty));
        }
        for (subject, values) in &self.given {
            text += &format!("; given {}", writer.test(*subject, values));
        }
        match text.trim_start_matches("; ") {
            "" => "no change".into(),
            text => text.into(),
        }
    }

    /// The terms that [`Observed::write`] may ask `settle` about.
    pub(super) fn usual_values(&self) -> impl Iterator<Item = Term> {
        self.pieces.iter().filter_map(|piece| piece.gap.as_ref()?.usual)
    }
}
