//! What a case depends on: kept timers, which guard the step, and details that the model leaves out.

use std::collections::BTreeMap;

use duelist_core::{ActionId, Drift, Value};
use duelist_lang::symbolic::{Case, Term, ValueSet};

use super::{Example, Occasion, inputs::Source, read::Reader};
use crate::verify::prove::model::{Clock, Detail, Details};

/// Something that a case can narrow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    /// A kept timer, by its word.
    Timer(usize),
    Suspect(Detail),
}

/// The values that a case leaves one subject, out of those that it had.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Narrowed {
    pub values: ValueSet,
    pub out_of: ValueSet,
}

/// What must be so for one case to come about.
#[derive(Clone, Default)]
pub(super) struct Conditions {
    pub narrowed: BTreeMap<Subject, Narrowed>,
    /// The details that it depends on in ways that are not as simple.
    pub tied: Details,
}

impl Reader<'_> {
    pub(super) fn conditions(&self, case: &mut Case<'_>) -> Conditions {
        let mut conditions = Conditions::default();
        conditions.tied.extend(self.open_effect(case));
        let mut calculations = self.inputs.clone();
        for (term, values) in case.facts.iter() {
            match self.sources.get(&term) {
                Some(&source) => {
                    let out_of = case.terms.values(term).clone();
                    self.note(source, Narrowed { values: values.clone(), out_of }, &mut conditions);
                }
                None if case.terms.op(term).is_free() => {}
                None => calculations.push(term),
            }
        }
        for term in calculations {
            for free in case.terms.free_terms(term).iter() {
                let Some(&source) = self.sources.get(free) else { continue };
                conditions.tied.extend(self.suspect(source));
                if let Source::Sense(offset) = source {
                    conditions.tied.extend(self.unused_promise(offset));
                }
            }
        }
        conditions
    }

    fn note(&self, source: Source, narrowed: Narrowed, conditions: &mut Conditions) {
        let fighter = self.model.fighter;
        match source {
            Source::Word(word) if self.model.clock(Clock::Word(word)).is_some() => {
                conditions.narrowed.insert(Subject::Timer(word), narrowed);
                return;
            }
            Source::Sense(offset) if !narrowed.values.meets(&fighter.senses[offset].promised) => {
                conditions.tied.extend(self.unused_promise(offset));
            }
            Source::Head => {
                let others = narrowed.out_of.without(&narrowed.values);
                let tested = std::cmp::min_by_key(&narrowed.values, &others, |it| it.count());
                let goals = tested.iter().map(|action| Detail::Goal(ActionId(action as u32)));
                conditions.tied.extend(goals);
            }
            _ => {}
        }
        match (source, self.suspect(source)) {
            (Source::EarlierWord { .. }, suspect) => conditions.tied.extend(suspect),
            (_, Some(suspect)) => {
                conditions.narrowed.insert(Subject::Suspect(suspect), narrowed);
            }
            (_, None) => {}
        }
    }

    /// The detail that would say more of an unknown.
    fn suspect(&self, source: Source) -> Option<Detail> {
        let model = self.model;
        let detail = match source {
            Source::Word(word) | Source::EarlierWord { word, .. } => {
                match model.variables.iter().position(|&own| own == word) {
                    Some(position) => self.widenings[position].finer()?,
                    None => Detail::Word(word),
                }
            }
            Source::Sense(offset) => {
                let sense = &model.fighter.senses[offset];
                let ends_turn = matches!(self.run.query.occasion, Occasion::Decide { .. });
                match sense.effect {
                    Some(effect) => Detail::Effect(effect),
                    None if sense.drift != Drift::Any => Detail::Sense(offset),
                    None if ends_turn => return None,
                    None => Detail::Steady(offset),
                }
            }
            Source::Head | Source::EarlierHead { .. } | Source::Carried => return None,
        };
        (!model.has(detail)).then_some(detail)
    }

    fn unused_promise(&self, offset: usize) -> Option<Detail> {
        let is_unused =
            *self.model.sense_values(offset) != self.model.fighter.senses[offset].promised;
        is_unused.then_some(Detail::Sense(offset))
    }

    /// The effect that the step's event tells of, if the model leaves it out.
    fn open_effect(&self, case: &Case<'_>) -> Option<Detail> {
        let (heard, _) = self.run.event.filter(|(heard, _)| heard.value.is_none())?;
        let effect = usize::try_from(self.carried(case)?).ok()?;
        let rules = self.model.fighter.rules.effects.get(effect)?;
        [rules.arrived, rules.ended].contains(&heard.event).then_some(Detail::Effect(effect))
    }

    fn carried(&self, case: &Case<'_>) -> Option<Value> {
        let (_, carried) = self.run.event?;
        case.facts.of(case.terms, carried).nearest(1)
    }

    pub(super) fn example(&self, case: &Case<'_>) -> Example {
        let site_of = |term: Term| {
            let die = case.terms.op(term).die()?;
            self.run.turn.dice.iter().find(|thrown| thrown.0 == die).map(|thrown| thrown.1)
        };
        let mut example = Example { carried: self.carried(case), ..Example::default() };
        for (term, values) in case.facts.iter() {
            match self.sources.get(&term) {
                Some(&Source::Sense(offset)) => example.senses.push((offset, values.clone())),
                Some(&Source::Word(word)) => example.words.push((word, values.clone())),
                _ => {}
            }
            example.rolls.extend(site_of(term).map(|site| (site, values.clone())));
        }
        example
    }
}
