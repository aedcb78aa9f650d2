//! Puts regions, situations and distributions into the words of a table.

use duelist_core::{Type, Value};
use duelist_lang::symbolic::{Example, Op, Term, TooManyCases, ValueSet, Writer, show_value};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{
    distribution::Distribution,
    observe::Outcomes,
    space::{Input, Role, Side, Space},
    ways::{Condition, Region},
};
use crate::{
    odds::{
        Outcome,
        table::{self, Key, KeyKind, Scale},
    },
    probability::{Formula, FormulaWriter, Fraction},
};

/// The keys of a table, by the terms that they stand for.
#[derive(Default)]
pub(super) struct Keys(IndexMap<Term, Key>);

impl Keys {
    /// The conditions that describe a region.
    pub(super) fn describe(&mut self, space: &Space<'_>, region: &Region) -> Vec<table::Condition> {
        let known = |&subject: &Term| (subject, region.facts.of(&space.terms, subject).clone());
        region.shown.iter().map(|subject| self.condition(space, known(subject))).collect()
    }

    pub(super) fn condition(
        &mut self,
        space: &Space<'_>,
        condition: Condition,
    ) -> table::Condition {
        let (subject, values) = condition;
        let entry = self.0.entry(subject);
        let position = entry.index();
        entry.or_insert_with(|| space.key(subject));
        (position, values)
    }

    /// The keys, with the senses that the world lays out among them even if nothing reads those.
    pub(super) fn finish(mut self, space: &Space<'_>) -> Vec<Key> {
        for axis in &space.sides[0].setup.survey.axes {
            let sense = space.sides[0].sense_terms[axis.sense];
            if space.terms.as_unknown(sense).is_some() {
                self.0.entry(sense).or_insert_with(|| space.key(sense));
            }
        }
        self.0.into_values().collect()
    }

    /// A key that is no term of the turn, such as whether it is the first.
    pub(super) fn add(&mut self, space: &mut Space<'_>, name: &str) -> usize {
        let domain = ValueSet::between(0, 1);
        let unknown =
            duelist_lang::symbolic::Unknown { name: name.into(), ty: Type::Bool, domain, usual: 0 };
        let term = space.terms.unknown(unknown);
        self.0.insert_full(term, Key { is_phase: true, ..space.key(term) }).0
    }
}

impl Space<'_> {
    pub(super) fn writer(&self) -> Writer<'_> {
        Writer { terms: &self.terms, schema: &self.schema }
    }

    fn key(&self, subject: Term) -> Key {
        let writer = self.writer();
        let domain = self.terms.values(subject).clone();
        let usual = Example::default().value(&self.terms, subject);
        let operands = self.terms.operands(subject);
        let sides = || {
            let ty = Some(writer.shared_type(operands));
            operands.iter().map(|&operand| writer.side(operand, ty)).collect::<Vec<_>>()
        };
        let ty = writer.type_of(subject);
        let role = self.roles.get(&subject).copied();
        let kind = match self.terms.op(subject) {
            Op::Order => KeyKind::Order(sides().try_into().unwrap_or_default()),
            Op::Highest => KeyKind::Highest(sides()),
            _ if role == Some(Role::Clock) => {
                KeyKind::Clock(Scale::Typed(ty, self.schema.tick_rate()))
            }
            _ => KeyKind::of(&self.schema, ty),
        };
        let mut key = Key::new(writer.side(subject, Some(ty)), kind, domain, usual);
        key.is_phase = role == Some(Role::State);
        if role.is_some() && ty.is_numeric() {
            let axes = &self.sides[0].setup.survey.axes;
            key.layout = axes.iter().position(|axis| role == Some(Role::Sense(Some(axis.sense))));
            key.span = Some(match (key.layout, key.domain.ends()) {
                (Some(axis), _) => (axes[axis].low, axes[axis].high),
                (None, Some((low, high))) if low > -Value::MAX && high < Value::MAX => (low, high),
                _ => self.schema.usual_range(ty),
            });
        }
        key
    }

    /// For each brain, the `--at` words of an example. They set the unknowns in `read`, unless those
    /// have their value anyway. `extra` are words about the kind of turn.
    pub(super) fn at_words(
        &self,
        example: &Example,
        read: impl IntoIterator<Item = Term>,
        extra: &[String],
    ) -> Vec<Vec<String>> {
        let read: FxHashSet<_> = self.terms.parts(read).into_iter().collect();
        let mut needed = FxHashSet::default();
        for side in &self.sides {
            let inputs = side.inputs.iter().filter(|input| read.contains(&input.unknown));
            needed.extend(self.needed(side, &inputs.collect::<Vec<_>>(), example));
        }
        let doing = example.value(&self.terms, self.doing);
        let doing = self
            .terms
            .as_unknown(self.doing)
            .filter(|_| doing != 0)
            .map(|unknown| format!("doing={}", self.schema.show(unknown.ty, doing)));
        let words = |side: &Side<'_>| {
            let inputs = side.inputs.iter().filter(|input| needed.contains(&input.unknown));
            let (states, others): (Vec<_>, Vec<_>) =
                inputs.partition(|input| self.roles.get(&input.unknown) == Some(&Role::State));
            let set = states.into_iter().chain(others).map(|input| self.word(side, input, example));
            let given = side.setup.settings.iter().chain(extra).chain(&doing).cloned();
            given.chain(set).collect()
        };
        self.sides.iter().map(words).collect()
    }

    /// The unknowns among `inputs` that would have another value if `--at` did not set them.
    fn needed(&self, side: &Side<'_>, inputs: &[&Input], example: &Example) -> Vec<Term> {
        let value = |input: &Input| example.value(&self.terms, input.term);
        let mut senses = side.setup.senses.clone();
        for input in inputs {
            if let Some(sense) = input.sense {
                senses[sense] = value(input);
            }
        }
        (side.setup.derive)(&mut senses);
        let is_needed = |input: &&&Input| {
            let is_moved = input.sense.is_some_and(|sense| senses[sense] != value(input));
            is_moved || input.default != Some(value(input))
        };
        inputs.iter().filter(is_needed).map(|input| input.unknown).collect()
    }

    fn word(&self, side: &Side<'_>, input: &Input, example: &Example) -> String {
        let schema = side.setup.program.schema();
        format!("{}={}", input.name, show(schema, input.ty, example.value(&self.terms, input.term)))
    }

    /// The outcomes of a distribution, the likeliest first. Odds that vary are written as weights,
    /// and have the probability that they have in `example`.
    pub(super) fn outcomes(
        &mut self,
        outcomes: &mut Outcomes,
        distribution: &Distribution,
        settle: &dyn Fn(&mut Space<'_>, Term) -> Term,
        example: &Example,
    ) -> Result<Vec<Outcome>, TooManyCases> {
        let mut named = IndexMap::<String, Formula>::new();
        for (&outcome, formula) in &distribution.0 {
            let observed = &outcomes.all[outcome];
            let usual: IndexMap<_, _> =
                observed.usual_values().map(|it| (it, settle(self, it))).collect();
            let sum = named.entry(observed.write(self.writer(), |term| usual[&term])).or_default();
            formula.products().iter().for_each(|product| sum.add(product.clone()));
        }
        let varies = named.values().any(|formula| formula.constant().is_none());
        let mut weights = vec![None; named.len()];
        if varies {
            let formulas: Vec<_> = named.values().collect();
            let mut writer = FormulaWriter::new(self.writer(), &self.probabilities, &formulas);
            weights = formulas.iter().map(|formula| Some(writer.write(formula))).collect();
        }
        let values = self.probabilities.values_at(&mut self.terms, named.values(), example)?;
        let outcomes = named.into_keys().zip(values).zip(weights);
        let outcomes = outcomes.map(|((name, value), weight): ((String, Fraction), _)| Outcome {
            name,
            probability: value.to_f64(),
            exact: (!varies).then(|| value.to_string()),
            weight,
            ..Outcome::default()
        });
        let mut outcomes: Vec<_> = outcomes.collect();
        outcomes.sort_by(|a, b| {
            b.probability.total_cmp(&a.probability).then_with(|| a.name.cmp(&b.name))
        });
        Ok(outcomes)
    }
}

/// A value as `--at` and `--on` take it.
pub(super) fn show(schema: &duelist_core::Schema, ty: Type, value: Value) -> String {
    if ty.is_numeric() { show_value(ty, value, schema.tick_rate()) } else { schema.show(ty, value) }
}
