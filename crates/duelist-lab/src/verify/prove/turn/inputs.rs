//! The terms that a step of the brain starts from.

use duelist_core::{Domain, Type, Value};
use duelist_lang::symbolic::{NO_ACTION, OpenMind, Term, Terms, Unknown, ValueSet, WordKind};
use rustc_hash::FxHashMap;

use super::{Head, Query};
use crate::verify::prove::model::{Clock, Model};

/// What an unknown stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Word(usize),
    /// A word as it was when an earlier handler was asked.
    EarlierWord {
        word: usize,
        handler: usize,
    },
    Sense(usize),
    /// The action of a folded goal at the head of the queue.
    Head,
    /// The action that was there when an earlier handler was asked.
    EarlierHead {
        handler: usize,
    },
    /// What an event carries.
    Carried,
}

#[derive(Default)]
pub(super) struct Unknowns {
    pub terms: Terms,
    pub sources: FxHashMap<Term, Source>,
    made: FxHashMap<(Source, ValueSet), Term>,
}

impl Unknowns {
    /// A term with any of these values. Asking again gives the same term, so that work is shared.
    pub(super) fn open(&mut self, source: Source, values: &ValueSet) -> Term {
        if let Some(value) = values.single() {
            return self.terms.constant(value);
        }
        *self.made.entry((source, values.clone())).or_insert_with(|| {
            let domain = values.clone();
            let unknown = Unknown { name: String::new(), ty: Type::Int, domain, usual: 0 };
            let term = self.terms.unknown(unknown);
            self.sources.insert(term, source);
            term
        })
    }

    pub(super) fn senses(&mut self, model: &Model<'_>, query: &Query) -> Vec<Term> {
        let senses = &model.fighter.senses;
        let mut terms = Vec::with_capacity(senses.len());
        for (offset, sense) in senses.iter().enumerate() {
            let effect = sense.effect.and_then(|effect| model.effect(effect));
            let remembered = model.senses.iter().position(|&own| own == offset);
            terms.push(match (effect, remembered) {
                _ if sense.domain == Domain::Fixed => self.terms.constant(sense.first),
                (Some(effect), _) => self.terms.constant(query.effects[effect].into()),
                (_, Some(position)) => self.open(Source::Sense(offset), &query.senses[position]),
                _ => self.open(Source::Sense(offset), model.sense_values(offset)),
            });
        }
        for (offset, sense) in senses.iter().enumerate() {
            let source = sense.domain.source();
            if let Some(source) = source.filter(|&it| senses[it].domain.source().is_none()) {
                terms[offset] = self.terms.derive(&sense.domain, terms[source]);
            }
        }
        terms
    }

    pub(super) fn mind(&mut self, model: &Model<'_>, query: &Query) -> OpenMind {
        let words = (0..model.fighter.words.len()).map(|word| {
            let values = match model.variables.iter().position(|&own| own == word) {
                Some(position) => query.variables[position].clone(),
                None if is_at_least_zero(model, query, word) => ValueSet::at_least(0),
                None => any_value(model, word),
            };
            self.open(Source::Word(word), &values)
        });
        let words = words.collect();
        let head = match query.head {
            Head::Empty => self.terms.constant(NO_ACTION),
            Head::Folded => self.open(Source::Head, &model.folded_goals),
            Head::Goal(action) => self.terms.constant(action.0 as Value),
        };
        OpenMind { words, head, queued: self.terms.constant(query.queued as Value) }
    }

    /// The mind that an earlier handler saw. Other handlers may since have changed what the model
    /// leaves out, and unless `is_unchanged` they may have changed the rest too.
    pub(super) fn earlier_mind(
        &mut self,
        model: &Model<'_>,
        now: &OpenMind,
        handler: usize,
        is_unchanged: bool,
    ) -> OpenMind {
        let mut mind = now.clone();
        for (word, term) in mind.words.iter_mut().enumerate() {
            let is_kept =
                model.variables.contains(&word) || model.clock(Clock::Word(word)).is_some();
            if !(is_kept && is_unchanged) {
                *term = self.open(Source::EarlierWord { word, handler }, &any_value(model, word));
            }
        }
        if !is_unchanged {
            let last = model.fighter.rules.actions.len() as Value - 1;
            let heads = ValueSet::between(NO_ACTION, last);
            mind.head = self.open(Source::EarlierHead { handler }, &heads);
        }
        mind
    }
}

/// A countdown is below 0 only from the handler that sets it so until the next turn.
fn is_at_least_zero(model: &Model<'_>, query: &Query, word: usize) -> bool {
    model.fighter.words[word].kind == WordKind::Countdown
        && model.clock(Clock::Word(word)).is_some()
        && !query.has_negative_countdown
}

fn any_value(model: &Model<'_>, word: usize) -> ValueSet {
    let word = &model.fighter.words[word];
    match word.kind {
        WordKind::Since(_) | WordKind::ArmClock(_) => ValueSet::at_least(0),
        _ => model.fighter.values_of(word.ty),
    }
}
