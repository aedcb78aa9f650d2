//! Sets of values. Every operation errs toward the larger set.

use duelist_core::Value;

use crate::op::{Arith, Compare};

const MAX_RUNS: usize = 8;

/// A few runs of consecutive values, in order, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Values {
    runs: [(Value, Value); MAX_RUNS],
    count: usize,
}

impl Values {
    pub(super) const NONE: Values = Values { runs: [(0, 0); MAX_RUNS], count: 0 };
    pub(super) const ALL: Values = Values::between(Value::MIN, Value::MAX);

    pub(super) const fn between(low: Value, high: Value) -> Values {
        let mut values = Values::NONE;
        if low <= high {
            values.runs[0] = (low, high);
            values.count = 1;
        }
        values
    }

    pub(super) const fn only(value: Value) -> Values {
        Values::between(value, value)
    }

    /// The values that stand in this relation to `right`.
    pub(super) fn that_are(compare: Compare, right: Value) -> Values {
        match compare {
            Compare::Equal => Values::only(right),
            Compare::AtMost => Values::between(Value::MIN, right),
            Compare::AtLeast => Values::between(right, Value::MAX),
            Compare::Unequal => Values::only(right).others(),
            Compare::Greater => Values::that_are(Compare::AtMost, right).others(),
            Compare::Less => Values::that_are(Compare::AtLeast, right).others(),
        }
    }

    /// Runs must come in the order of their starts. Those that find no room widen the last.
    fn push(&mut self, (low, high): (Value, Value)) {
        let is_full = self.is_full();
        match self.runs[..self.count].last_mut() {
            _ if low > high => {}
            Some(last) if is_full || low <= last.1.saturating_add(1) => last.1 = last.1.max(high),
            _ => (self.runs[self.count], self.count) = ((low, high), self.count + 1),
        }
    }

    fn runs(&self) -> &[(Value, Value)] {
        &self.runs[..self.count]
    }

    /// Whether it may have been widened for lack of room.
    pub(super) fn is_full(self) -> bool {
        self.count == MAX_RUNS
    }

    pub(super) fn is_empty(self) -> bool {
        self.count == 0
    }

    pub(super) fn low(self) -> Value {
        self.runs[0].0
    }

    pub(super) fn high(self) -> Value {
        self.runs[self.count.saturating_sub(1)].1
    }

    /// Its one value, if it has just one.
    pub(super) fn single(self) -> Option<Value> {
        (self.count == 1 && self.low() == self.high()).then_some(self.low())
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Value> {
        self.runs.into_iter().take(self.count).flat_map(|(low, high)| low..=high)
    }

    pub(super) fn or(self, other: Values) -> Values {
        let mut runs = [self.runs(), other.runs()].concat();
        runs.sort_unstable();
        let mut either = Values::NONE;
        runs.into_iter().for_each(|run| either.push(run));
        either
    }

    pub(super) fn and(self, other: Values) -> Values {
        let mut both = Values::NONE;
        for own in self.runs() {
            other.runs().iter().for_each(|run| both.push((own.0.max(run.0), own.1.min(run.1))));
        }
        both
    }

    /// Every value that is not in it. It must not have been widened.
    pub(super) fn others(self) -> Values {
        let mut others = Values::NONE;
        let mut from = Some(Value::MIN);
        for &(low, high) in self.runs() {
            from.zip(low.checked_sub(1)).into_iter().for_each(|gap| others.push(gap));
            from = high.checked_add(1);
        }
        from.into_iter().for_each(|from| others.push((from, Value::MAX)));
        others
    }

    /// What `op` can make of one of these and one of `right`.
    pub(super) fn apply(self, op: Arith, right: Values) -> Values {
        let with = |left| [op.apply(left, right.low()), op.apply(left, right.high())];
        let corners = [with(self.low()), with(self.high())].concat();
        let low = corners.iter().copied().fold(Value::MAX, Value::min);
        let high = corners.iter().copied().fold(Value::MIN, Value::max);
        match op {
            _ if self.single().and(right.single()).is_some() => Values::only(low),
            Arith::Div | Arith::DivNumber | Arith::DivRounded if right.low() <= 0 => Values::ALL,
            Arith::Wrap if right.low() <= 0 => Values::ALL,
            Arith::Wrap => Values::between(0, right.high() - 1),
            Arith::Apart => Values::between(0, high),
            // The rest never turn back as one side grows, so their extremes are at the corners.
            _ => Values::between(low, high),
        }
    }
}
