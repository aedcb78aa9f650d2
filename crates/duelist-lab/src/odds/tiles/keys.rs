//! The keys that a search has come upon, and how each is staged.

use duelist_core::{CERTAIN, Examine, InputKind, Inspect, MILLI, Type, Value};
use duelist_lang::symbolic::ValueSet;
use rustc_hash::FxHashMap;

use super::region::{Point, Region};
use crate::odds::{
    Situation,
    table::{Key, KeyKind, Scale},
};

/// A comparison follows a length this far, in millimetres, even in a world that is smaller. A brain
/// may be meant for a larger one.
const FARTHEST: Value = 500 * MILLI;

#[derive(Default)]
pub(super) struct Keys {
    pub table: Vec<Key>,
    by_name: FxHashMap<String, usize>,
    /// For a key whose greatest value stands for no limit, the word for that.
    endless: FxHashMap<usize, &'static str>,
    /// The keys that must be staged even at their usual values, as a brain would read another.
    always_staged: Vec<usize>,
    /// The names of the keys that keep their usual values.
    pub held: Vec<String>,
    /// The words of what `--at` has set.
    pub given: Vec<String>,
    /// Lengths run past the edge of the world.
    pub goes_far: bool,
}

impl Keys {
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    fn add(&mut self, mut key: Key) -> usize {
        let usual = ValueSet::only(key.usual);
        key.domain = if self.held.contains(&key.name) { usual } else { key.domain.or(&usual) };
        self.by_name.insert(key.name.clone(), self.table.len());
        self.table.push(key);
        self.table.len() - 1
    }

    /// The key of a sense, unless `--at` has set it.
    pub(super) fn of_sense<W: Examine, B: Inspect>(
        &mut self,
        situation: &Situation<'_, W, B>,
        offset: usize,
    ) -> Option<usize> {
        let schema = situation.schema();
        let (name, ty) =
            schema.sense_at(offset).filter(|_| !situation.pinned.contains_key(&offset))?;
        if let Some(known) = self.find(&name) {
            return Some(known);
        }
        let (low, high) = match ty {
            Type::Bool => (0, 1),
            Type::Enum(_) => (0, schema.choices(ty).len() as Value - 1),
            _ => situation.range_at(offset).unwrap_or((Value::MIN, Value::MAX)),
        };
        let high = if self.goes_far && ty == Type::Length { high.max(FARTHEST) } else { high };
        let usual = situation.senses()[offset];
        let key = Key::new(name, KeyKind::of(schema, ty), ValueSet::between(low, high), usual);
        Some(self.add(Key { is_phase: ty == Type::Bool, ..key }))
    }

    /// The key of something that a brain stages itself. `usual` is what it reads if it is not staged.
    pub(super) fn of_own(&mut self, name: &str, kind: InputKind, usual: Option<Value>) -> usize {
        if let Some(known) = self.find(name) {
            return known;
        }
        let (table_kind, endless) = match kind {
            InputKind::Switch => (KeyKind::Switch, None),
            InputKind::Number => (KeyKind::Quantity(Scale::Thousandths("")), None),
            InputKind::Timer => (KeyKind::Quantity(Scale::Thousandths("s")), None),
            InputKind::Clock => (KeyKind::Clock(Scale::Thousandths("s")), Some("never")),
            InputKind::Room => (KeyKind::Quantity(Scale::Thousandths("m")), Some("unlimited")),
            _ => (KeyKind::Quantity(Scale::Typed(Type::Int, 1)), None),
        };
        let (low, high) = kind.range();
        let domain = ValueSet::between(low, high);
        let key = self.add(Key::new(name.into(), table_kind, domain, usual.unwrap_or_default()));
        self.endless.extend(endless.map(|word| (key, word)));
        key
    }

    /// The key of the state, whose first value is the one that a fight starts in.
    pub(super) fn of_states(&mut self, name: String, states: Vec<String>) -> usize {
        let domain = ValueSet::between(0, states.len() as Value - 1);
        self.add(Key { is_phase: true, ..Key::new(name, KeyKind::Choice(states), domain, 0) })
    }

    /// Has a key staged in every situation from now on.
    pub(super) fn always_stage(&mut self, key: usize) {
        if !self.always_staged.contains(&key) {
            self.always_staged.push(key);
        }
    }

    /// The situation of a region that is nearest to the usual one.
    pub(super) fn point_in(&self, region: &Region) -> Point {
        let unusual =
            region.when.iter().filter(|(key, values)| !values.contains(self.table[*key].usual));
        let mut point =
            Point(unusual.map(|(key, values)| (*key, self.example(*key, values))).collect());
        for &key in &self.always_staged {
            if point.staged(key).is_none() {
                point.0.push((key, self.table[key].usual));
            }
        }
        point
    }

    /// A round one of some values of a key, near to its usual one. For a clock it is an early one.
    pub(super) fn example(&self, key: usize, values: &ValueSet) -> Value {
        let key = &self.table[key];
        let (wanted, coarsest) = match key.kind {
            _ if values.contains(key.usual) => return key.usual,
            KeyKind::Clock(_) => (0, MILLI),
            KeyKind::Quantity(Scale::Typed(Type::Percent, _)) => (key.usual, CERTAIN / 10),
            KeyKind::Quantity(Scale::Typed(Type::Int | Type::Time, _)) => (key.usual, 1),
            KeyKind::Quantity(_) => (key.usual, MILLI),
            _ => (key.usual, 1),
        };
        let multiple_of = |step: Value| {
            let nearest = |&(low, high): &(Value, Value)| {
                let first = low.div_euclid(step) + Value::from(low.rem_euclid(step) != 0);
                let last = high.div_euclid(step);
                (first <= last).then(|| (wanted / step).clamp(first, last) * step)
            };
            values.runs().iter().rev().filter_map(nearest).min_by_key(|it| it.abs_diff(wanted))
        };
        let mut steps =
            std::iter::successors(Some(coarsest), |&step| (step > 1).then_some(step / 10));
        steps.find_map(multiple_of).unwrap_or(key.usual)
    }

    /// A value as `--at` takes it.
    pub(super) fn word(&self, key: usize, value: Value) -> String {
        if let Some(&word) = self.endless.get(&key).filter(|_| value == InputKind::ENDLESS) {
            return word.into();
        }
        match (&self.table[key].kind, self.table[key].scale()) {
            (_, Some(scale)) => scale.show(value),
            (KeyKind::Choice(names), _) => names.get(value as usize).cloned().unwrap_or_default(),
            _ => (value != 0).to_string(),
        }
    }

    /// A situation as the `KEY=VALUE` words that `--at` takes.
    pub(super) fn words(&self, point: &Point) -> Vec<String> {
        let word = |&(key, value): &(usize, Value)| {
            format!("{}={}", self.table[key].name, self.word(key, value))
        };
        self.given.iter().cloned().chain(point.0.iter().map(word)).collect()
    }
}
