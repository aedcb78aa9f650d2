//! Numbers that are not settled until something depends on them.
//!
//! Trying all 100 faces of every roll explodes. So for exact odds a roll stays a range, arithmetic
//! on it builds a term, and a comparison asks the dice only which part of the range it is in. A
//! sense is followed in the same way, to learn how far it could move without changing any answer.
//!
//! A term is judged on intervals, with the very operations that Lua would use. Rounding never
//! reverses an order, so what holds at the ends of an interval holds all through it.

use duelist_core::{Dice, Site, Value};

/// A larger term is settled instead of grown, which bounds the cost of judging one.
const MAX_SIZE: u32 = 32;

/// A roll with more faces than this is not split one face at a time.
const MAX_SINGLED_OUT: i64 = 100_000;

/// A Lua number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Num {
    Known(f64),
    Lazy(TermId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TermId(pub u32);

impl From<f64> for Num {
    fn from(number: f64) -> Num {
        Num::Known(number)
    }
}

impl Default for Num {
    fn default() -> Num {
        Num::Known(0.0)
    }
}

/// The last three take one operand, and ignore the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Floor,
    Ceil,
    /// Rounds as the game does when it stores a number.
    Store,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
}

#[derive(Clone, Copy)]
enum Term {
    /// One of `faces`, which are equally likely.
    Roll {
        site: Site,
        faces: (Value, Value),
    },
    /// Judged as if it could be anywhere in `tried`. Every answer so far holds all through `alike`.
    Sense {
        offset: u32,
        value: Value,
        tried: (Value, Value),
        alike: (Value, Value),
    },
    Result {
        op: Op,
        operands: [Num; 2],
        size: u32,
    },
}

/// The least and the greatest that a number can be.
type Interval = (f64, f64);

const ANYTHING: Interval = (f64::NEG_INFINITY, f64::INFINITY);

fn only((low, high): Interval) -> Option<f64> {
    (low == high || low.is_nan()).then_some(low)
}

impl Op {
    fn on(self, a: f64, b: f64) -> f64 {
        match self {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Div => a / b,
            Op::Floor => a.floor(),
            Op::Ceil => a.ceil(),
            Op::Store => f64::from(a as f32),
        }
    }

    fn over(self, a: Interval, b: Interval) -> Interval {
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
    fn between(self, a: Interval, b: Interval) -> Option<bool> {
        let (always, never) = match self {
            Relation::Less => (a.1 < b.0, a.0 >= b.1),
            Relation::AtMost => (a.1 <= b.0, a.0 > b.1),
            Relation::Equal => (a.0 == b.1 && a.1 == b.0, a.1 < b.0 || b.1 < a.0),
        };
        (always || never || a.0.is_nan() || b.0.is_nan()).then_some(always)
    }
}

/// The terms of one decision.
#[derive(Default)]
pub(crate) struct Terms(Vec<Term>);

impl Terms {
    /// A whole number from `low` to `high`, which are less than [`Value::MAX`] apart.
    pub(crate) fn roll(&mut self, site: Site, low: Value, high: Value) -> Num {
        self.add(Term::Roll { site, faces: (low, high) })
    }

    /// The sense at `offset`, in the world's own scale.
    pub(crate) fn sense(&mut self, offset: u32, value: Value) -> Num {
        let alike = (Value::MIN, Value::MAX);
        self.add(Term::Sense { offset, value, tried: (value, value), alike })
    }

    /// For each reading of a sense, the stretch over which every answer would have been the same.
    pub(crate) fn bounds(&self) -> impl Iterator<Item = (u32, Value, Value)> {
        self.0.iter().filter_map(|term| match *term {
            Term::Sense { offset, alike, .. } => Some((offset, alike.0, alike.1)),
            _ => None,
        })
    }

    pub(crate) fn apply(&mut self, op: Op, a: Num, b: Num, dice: &mut dyn Dice) -> Num {
        match self.size(a) + self.size(b) {
            size @ 1..MAX_SIZE => self.add(Term::Result { op, operands: [a, b], size: size + 1 }),
            _ => Num::Known(op.on(self.settle(a, dice), self.settle(b, dice))),
        }
    }

    pub(crate) fn holds(
        &mut self,
        a: Num,
        relation: Relation,
        b: Num,
        dice: &mut dyn Dice,
    ) -> bool {
        self.answer([a, b], dice, |terms| relation.between(terms.interval(a), terms.interval(b)))
    }

    /// The value itself.
    pub(crate) fn settle(&mut self, num: Num, dice: &mut dyn Dice) -> f64 {
        self.answer([num, Num::default()], dice, |terms| only(terms.interval(num)))
    }

    /// The least and the greatest that it can still be, which settles nothing.
    pub(crate) fn interval(&self, num: Num) -> Interval {
        match num {
            Num::Known(number) => (number, number),
            Num::Lazy(id) => match self.0[id.0 as usize] {
                Term::Roll { faces: (low, high), .. } | Term::Sense { tried: (low, high), .. } => {
                    (low.into(), high.into())
                }
                Term::Result { op, operands: [a, b], .. } => {
                    op.over(self.interval(a), self.interval(b))
                }
            },
        }
    }

    fn add(&mut self, term: Term) -> Num {
        self.0.push(term);
        Num::Lazy(TermId(self.0.len() as u32 - 1))
    }

    fn size(&self, num: Num) -> u32 {
        match num {
            Num::Known(_) => 0,
            Num::Lazy(id) => match self.0[id.0 as usize] {
                Term::Result { size, .. } => size,
                _ => 1,
            },
        }
    }

    /// The rolls and senses that `num` is made from.
    fn sources(&self, num: Num, found: &mut Vec<usize>) {
        let Num::Lazy(TermId(at)) = num else { return };
        match self.0[at as usize] {
            Term::Result { operands, .. } => {
                operands.iter().for_each(|&it| self.sources(it, found))
            }
            _ => found.push(at as usize),
        }
    }

    /// Splits rolls until `question` has an answer, which it must have once each has one face.
    fn answer<T>(
        &mut self,
        about: [Num; 2],
        dice: &mut dyn Dice,
        question: impl Fn(&Terms) -> Option<T>,
    ) -> T {
        let mut sources = Vec::new();
        about.into_iter().for_each(|num| self.sources(num, &mut sources));
        let is_answered = |terms: &Terms| question(terms).is_some();
        loop {
            if let Some(answer) = question(self) {
                self.narrow_senses(&sources, &is_answered);
                return answer;
            }
            let open = sources.iter().filter_map(|&at| match self.0[at] {
                Term::Roll { site, faces } if faces.0 < faces.1 => Some((at, site, faces)),
                _ => None,
            });
            let narrowest = open.min_by_key(|&(_, _, (low, high))| high - low);
            let (at, site, faces) = narrowest.expect("single values answer every question");
            *self.range(at) = self.split(at, site, faces, dice, &is_answered);
        }
    }

    /// Parts the lowest faces that have one answer from the rest, and has the dice choose.
    fn split(
        &mut self,
        at: usize,
        site: Site,
        (low, high): (Value, Value),
        dice: &mut dyn Dice,
        is_answered: &dyn Fn(&Terms) -> bool,
    ) -> (Value, Value) {
        let cut = self.stretch(at, low, high, |end| (low, end), is_answered);
        if cut == low && i64::from(high - low) > MAX_SINGLED_OUT {
            let face = dice.range(site, low, high);
            return (face, face);
        }
        match dice.pick(site, &[cut - low + 1, high - cut]) {
            Some(0) => (low, cut),
            _ => (cut + 1, high),
        }
    }

    /// Shrinks each sense's `alike` until the answer holds all through it.
    fn narrow_senses(&mut self, sources: &[usize], is_answered: &dyn Fn(&Terms) -> bool) {
        for &at in sources {
            let Term::Sense { value, alike, .. } = self.0[at] else { continue };
            let high = self.stretch(at, value, alike.1, |end| (value, end), is_answered);
            let low = self.stretch(at, value, alike.0, |end| (end, high), is_answered);
            if let Term::Sense { tried, alike, .. } = &mut self.0[at] {
                (*tried, *alike) = ((low, high), (low, high));
            }
        }
        for &at in sources {
            if let Term::Sense { value, tried, .. } = &mut self.0[at] {
                *tried = (*value, *value);
            }
        }
    }

    /// The farthest end, from `near` up to `far`, at which the range of the term at `at` still
    /// gives an answer. `near` if there is none.
    fn stretch(
        &mut self,
        at: usize,
        near: Value,
        far: Value,
        range_to: impl Fn(Value) -> (Value, Value),
        is_answered: &dyn Fn(&Terms) -> bool,
    ) -> Value {
        let mut reaches = |end: Value| {
            *self.range(at) = range_to(end);
            is_answered(self)
        };
        if reaches(far) {
            return far;
        }
        let (mut good, mut bad) = (near, far);
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if reaches(middle) { good = middle } else { bad = middle }
        }
        good
    }

    fn range(&mut self, at: usize) -> &mut (Value, Value) {
        match &mut self.0[at] {
            Term::Roll { faces: range, .. } | Term::Sense { tried: range, .. } => range,
            Term::Result { .. } => unreachable!("a result is no source"),
        }
    }
}
