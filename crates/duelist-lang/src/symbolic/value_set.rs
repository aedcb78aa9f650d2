//! Sets of values.

use duelist_core::{Schema, Type, Value};
use smallvec::SmallVec;

/// A set of values, kept as runs of consecutive ones. Every operation is exact.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueSet {
    /// In rising order, with both ends included and a gap between each two.
    runs: SmallVec<[(Value, Value); 2]>,
}

/// A derived clone would copy the runs one by one, and searches clone sets all the time.
impl Clone for ValueSet {
    fn clone(&self) -> ValueSet {
        ValueSet { runs: SmallVec::from_slice(&self.runs) }
    }
}

impl ValueSet {
    /// No value.
    pub fn none() -> ValueSet {
        ValueSet::default()
    }

    /// Every value.
    pub fn all() -> ValueSet {
        ValueSet::between(Value::MIN, Value::MAX)
    }

    /// Every value that a word of this type can hold.
    pub fn of_type(schema: &Schema, ty: Type) -> ValueSet {
        match schema.bound(ty) {
            Some(count) => ValueSet::between(0, count.max(1) as Value - 1),
            None => ValueSet::all(),
        }
    }

    /// One value.
    pub fn only(value: Value) -> ValueSet {
        ValueSet::between(value, value)
    }

    /// From `low` to `high`, both included. It is empty if `high` is below `low`.
    pub fn between(low: Value, high: Value) -> ValueSet {
        let mut set = ValueSet::none();
        set.push(low, high);
        set
    }

    /// `low` and every value above it.
    pub fn at_least(low: Value) -> ValueSet {
        ValueSet::between(low, Value::MAX)
    }

    /// `high` and every value below it.
    pub fn at_most(high: Value) -> ValueSet {
        ValueSet::between(Value::MIN, high)
    }

    /// The values of these runs, which may come in any order and may overlap.
    pub fn of_runs(runs: impl IntoIterator<Item = (Value, Value)>) -> ValueSet {
        let mut runs: SmallVec<[_; 4]> = runs.into_iter().collect();
        runs.sort_unstable();
        let mut set = ValueSet::none();
        for (low, high) in runs {
            set.push(low, high);
        }
        set
    }

    /// Adds a run that starts no lower than any so far.
    fn push(&mut self, low: Value, high: Value) {
        match self.runs.last_mut() {
            _ if low > high => {}
            Some(last) if low <= last.1.saturating_add(1) => last.1 = last.1.max(high),
            _ => self.runs.push((low, high)),
        }
    }

    /// The first and the last value of each run, in rising order.
    pub fn runs(&self) -> &[(Value, Value)] {
        &self.runs
    }

    /// Every value, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.runs.iter().flat_map(|&(low, high)| low..=high)
    }

    /// Whether it has no value.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// How many values it has.
    pub fn count(&self) -> u64 {
        self.runs.iter().map(|&(low, high)| u64::from(high.abs_diff(low)) + 1).sum()
    }

    /// Its least and its greatest value, unless it is empty.
    pub fn ends(&self) -> Option<(Value, Value)> {
        Some((self.runs.first()?.0, self.runs.last()?.1))
    }

    /// Its one value, if it has just one.
    pub fn single(&self) -> Option<Value> {
        match self.runs[..] {
            [(low, high)] if low == high => Some(low),
            _ => None,
        }
    }

    /// The value that is nearest to `wanted`, unless it is empty.
    pub fn nearest(&self, wanted: Value) -> Option<Value> {
        let candidates = self.runs.iter().map(|&(low, high)| wanted.clamp(low, high));
        candidates.min_by_key(|value| value.abs_diff(wanted))
    }

    /// The value that has `position` others below it.
    pub fn nth(&self, mut position: u64) -> Option<Value> {
        for &(low, high) in &self.runs {
            let last = u64::from(high.abs_diff(low));
            if position <= last {
                return Some(low.wrapping_add_unsigned(position as u32));
            }
            position -= last + 1;
        }
        None
    }

    /// Whether it has `value`.
    pub fn contains(&self, value: Value) -> bool {
        self.runs.iter().any(|&(low, high)| low <= value && value <= high)
    }

    /// Whether `other` has every value that this has.
    pub fn is_within(&self, other: &ValueSet) -> bool {
        let is_covered =
            |&(low, high): &(Value, Value)| other.runs.iter().any(|it| it.0 <= low && high <= it.1);
        self.runs.iter().all(is_covered)
    }

    /// Whether the two have a value in common.
    pub fn meets(&self, other: &ValueSet) -> bool {
        let overlaps =
            |&(low, high): &(Value, Value)| other.runs.iter().any(|it| it.0 <= high && low <= it.1);
        self.runs.iter().any(overlaps)
    }

    /// The values of either.
    pub fn or(&self, other: &ValueSet) -> ValueSet {
        ValueSet::of_runs(self.runs.iter().chain(&other.runs).copied())
    }

    /// The values of both.
    pub fn and(&self, other: &ValueSet) -> ValueSet {
        let mut both = ValueSet::none();
        for own in &self.runs {
            for run in &other.runs {
                both.push(own.0.max(run.0), own.1.min(run.1));
            }
        }
        both
    }

    /// Its values that `other` lacks.
    pub fn without(&self, other: &ValueSet) -> ValueSet {
        self.and(&other.complement())
    }

    /// Every value that it lacks.
    pub fn complement(&self) -> ValueSet {
        let mut others = ValueSet::none();
        let mut next = Some(Value::MIN);
        for &(low, high) in &self.runs {
            if let (Some(from), Some(to)) = (next, low.checked_sub(1)) {
                others.push(from, to);
            }
            next = high.checked_add(1);
        }
        if let Some(from) = next {
            others.push(from, Value::MAX);
        }
        others
    }
}

impl FromIterator<Value> for ValueSet {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> ValueSet {
        ValueSet::of_runs(values.into_iter().map(|value| (value, value)))
    }
}
