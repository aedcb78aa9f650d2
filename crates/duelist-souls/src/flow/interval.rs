//! Ranges of numbers.

use std::fmt;

use crate::syntax::BinaryOp;

/// The numbers from `low` through `high`. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
    /// It holds only the integers among them.
    pub whole: bool,
}

impl Interval {
    pub(super) const ANY: Interval =
        Interval { low: f64::NEG_INFINITY, high: f64::INFINITY, whole: false };

    pub(super) fn new(low: f64, high: f64, whole: bool) -> Option<Interval> {
        let (low, high) = if whole { (low.ceil(), high.floor()) } else { (low, high) };
        (low <= high).then(|| Interval {
            low,
            high,
            whole: whole || low == high && low == low.trunc(),
        })
    }

    pub(super) fn point(number: f64) -> Interval {
        Interval::new(number, number, false).unwrap_or(Interval::ANY)
    }

    pub(super) fn as_point(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    /// Each of its numbers, if there are no more than `most`.
    pub(super) fn members(self, most: u32) -> Option<impl Iterator<Item = f64>> {
        let more = if self.low == self.high { 0.0 } else { self.high - self.low };
        let is_countable = (self.whole || more == 0.0) && more < f64::from(most);
        is_countable.then(|| (0..=more as u32).map(move |step| self.low + f64::from(step)))
    }

    pub(super) fn covers(self, other: Interval) -> bool {
        self.low <= other.low && other.high <= self.high && (other.whole || !self.whole)
    }

    /// Whether `number` is one of its ends, or the next number beyond.
    pub(super) fn borders(self, number: f64) -> bool {
        let [below, above] = match self.whole {
            true => [self.low - 1.0, self.high + 1.0],
            false => [self.low.next_down(), self.high.next_up()],
        };
        [below, self.low, self.high, above].contains(&number)
    }

    pub(super) fn hull(self, other: Interval) -> Interval {
        let low = self.low.min(other.low);
        let high = self.high.max(other.high);
        Interval { low, high, whole: self.whole && other.whole }
    }

    /// The two as one, if that adds no number.
    pub(super) fn fuse(self, other: Interval) -> Option<Interval> {
        let hull = self.hull(other);
        let is_solid = |it: Interval| !it.whole || it.low == it.high;
        let gap_low = self.high.min(other.high);
        let gap_high = self.low.max(other.low);
        let touch = match hull.whole {
            true => gap_high <= gap_low + 1.0,
            false => is_solid(self) && is_solid(other) && gap_high <= gap_low.next_up(),
        };
        (touch || self.covers(other) || other.covers(self)).then_some(hull)
    }

    /// The parts of it that pass a comparison with some number of `other`.
    pub(super) fn passing(self, op: BinaryOp, other: Interval) -> [Option<Interval>; 2] {
        let within = |low: f64, high: f64, whole: bool| {
            Interval::new(self.low.max(low), self.high.min(high), self.whole || whole)
        };
        let below = |limit| within(f64::NEG_INFINITY, limit, false);
        let above = |limit| within(limit, f64::INFINITY, false);
        match (op, other.as_point()) {
            (BinaryOp::Lt, _) => [below(other.high.next_down()), None],
            (BinaryOp::Le, _) => [below(other.high), None],
            (BinaryOp::Gt, _) => [above(other.low.next_up()), None],
            (BinaryOp::Ge, _) => [above(other.low), None],
            (BinaryOp::Eq, _) => [within(other.low, other.high, other.whole), None],
            (BinaryOp::Ne, Some(point)) => [below(point.next_down()), above(point.next_up())],
            _ => [Some(self), None],
        }
    }

    /// At least every result of an arithmetic operator.
    pub(super) fn apply(self, op: BinaryOp, other: Interval) -> Interval {
        let at = |left, right| op.apply(left, right).map_or(Interval::ANY, Interval::point);
        if let (Some(left), Some(right)) = (self.as_point(), other.as_point()) {
            return at(left, right);
        }
        let keeps_whole = matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul);
        let is_monotone =
            keeps_whole || op == BinaryOp::Div && (other.low > 0.0 || other.high < 0.0);
        if !is_monotone {
            return Interval::ANY;
        }
        let edge = |left| at(left, other.low).hull(at(left, other.high));
        let whole = keeps_whole && self.whole && other.whole;
        Interval { whole, ..edge(self.low).hull(edge(self.high)) }
    }
}

/// `61 to 100`, `at least 3 and under 5`
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Interval { low, high, whole } = *self;
        if low == high {
            return write!(f, "{low}");
        } else if whole {
            return write!(f, "{low} to {high}");
        }
        // A strict bound is kept as its neighbour, which takes many more digits to write.
        let end = |bound: f64, beyond: f64, within: &str, strictly: &str| {
            let own = bound.to_string();
            let next = beyond.to_string();
            let is_strict = next.len() < own.len();
            bound.is_finite().then(|| {
                if is_strict { format!("{strictly} {next}") } else { format!("{within} {own}") }
            })
        };
        let ends = [
            end(low, low.next_down(), "at least", "over"),
            end(high, high.next_up(), "at most", "under"),
        ];
        f.write_str(&Vec::from_iter(ends.into_iter().flatten()).join(" and "))
    }
}
