//! Arithmetic on intervals, with the very operations that Lua would use. Rounding never reverses an
//! order, so what holds at the ends of an interval holds all through it.

/// The last three take one operand, and ignore the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Min,
    Max,
    Floor,
    Ceil,
    /// Rounds as the game does when it stores a number.
    Store,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    /// The first operand is in one of these intervals, and the second is ignored.
    Among([Interval; 3]),
}

/// The least and the greatest that a number can be.
pub(super) type Interval = (f64, f64);

const ANYTHING: Interval = (f64::NEG_INFINITY, f64::INFINITY);

pub(super) fn only((low, high): Interval) -> Option<f64> {
    (low == high || low.is_nan()).then_some(low)
}

/// An interval that holds both.
pub(super) fn either(a: Interval, b: Interval) -> Interval {
    if a.0.is_nan() || b.0.is_nan() { ANYTHING } else { (a.0.min(b.0), a.1.max(b.1)) }
}

impl Op {
    pub(super) fn on(self, a: f64, b: f64) -> f64 {
        match self {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Div => a / b,
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Floor => a.floor(),
            Op::Ceil => a.ceil(),
            Op::Store => f64::from(a as f32),
        }
    }

    pub(super) fn over(self, a: Interval, b: Interval) -> Interval {
        if let (Some(a), Some(b)) = (only(a), only(b)) {
            return (self.on(a, b), self.on(a, b));
        }
        let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| self.on(a, b));
        if corners.iter().any(|it| it.is_nan()) || self == Op::Div && b.0 <= 0.0 && b.1 >= 0.0 {
            return ANYTHING;
        }
        let extreme = |pick: fn(f64, f64) -> f64| corners.into_iter().fold(corners[0], pick);
        (extreme(f64::min), extreme(f64::max))
    }
}

impl Relation {
    /// `None` if it holds for some of the values only.
    pub(super) fn between(self, a: Interval, b: Interval) -> Option<bool> {
        let (always, never) = match self {
            Relation::Less => (a.1 < b.0, a.0 >= b.1),
            Relation::AtMost => (a.1 <= b.0, a.0 > b.1),
            Relation::Equal => (a.0 == b.1 && a.1 == b.0, a.1 < b.0 || b.1 < a.0),
            Relation::Among(all) => (
                all.iter().any(|it| it.0 <= a.0 && a.1 <= it.1),
                all.iter().all(|it| !(it.0 <= a.1 && a.0 <= it.1 && it.0 <= it.1)),
            ),
        };
        (always || never || a.0.is_nan() || b.0.is_nan()).then_some(always)
    }
}
