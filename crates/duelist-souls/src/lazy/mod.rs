//! Numbers that are not settled until something depends on them.
//!
//! Trying all 100 faces of every roll explodes. So for exact odds a roll stays a range, arithmetic
//! on it builds a term, and a comparison asks the dice only which part of the range it is in. A
//! sense is followed in the same way, to learn how far it could move without changing any answer.

mod interval;

use std::hash::{Hash, Hasher};

use duelist_core::{Dice, Site, Value};

use interval::{Interval, only};
pub(crate) use interval::{Op, Relation};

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

#[derive(Clone, Copy)]
enum Term {
    /// One of `faces`, which are equally likely.
    Roll {
        site: Site,
        faces: (Value, Value),
    },
    /// Judged as if it could be anywhere in `tried`. By [`Hold`], the answers so far hold all
    /// through `alike`.
    Sense {
        offset: u32,
        value: Value,
        tried: (Value, Value),
        alike: [(Value, Value); 2],
    },
    Result {
        op: Op,
        operands: [Num; 2],
        size: u32,
    },
}

/// The terms of one decision.
#[derive(Default)]
pub(crate) struct Terms {
    all: Vec<Term>,
    /// Rolls that have been held against each other, with whether the first was the lower.
    pairs: Vec<([usize; 2], bool)>,
    /// The act has been drawn.
    pub is_in_act: bool,
}

/// Which answers a stretch of a sense must leave unchanged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hold {
    All,
    /// Not those of an act that hold the sense against a roll, as in approaching to a random
    /// distance. Their odds change with every millimetre, and the odds of the act do not.
    Loosely,
}

impl Terms {
    /// A whole number from `low` to `high`, which are less than [`Value::MAX`] apart.
    pub(crate) fn roll(&mut self, site: Site, low: Value, high: Value) -> Num {
        self.add(Term::Roll { site, faces: (low, high) })
    }

    /// The sense at `offset`, in the world's own scale.
    pub(crate) fn sense(&mut self, offset: u32, value: Value) -> Num {
        let alike = [(Value::MIN, Value::MAX); 2];
        self.add(Term::Sense { offset, value, tried: (value, value), alike })
    }

    /// For each reading of a sense, the stretch over which the answers would have been the same.
    pub(crate) fn bounds(&self, hold: Hold) -> impl Iterator<Item = (u32, (Value, Value))> {
        self.all.iter().filter_map(move |term| match *term {
            Term::Sense { offset, alike, .. } => Some((offset, alike[hold as usize])),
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
        if let Some(is_lower) = self.order_of_twins(a, b, dice) {
            return is_lower && relation != Relation::Equal;
        }
        self.answer([a, b], dice, |terms| relation.between(terms.interval(a), terms.interval(b)))
    }

    /// Of two float rolls with the same ends, each is the lower half of the time, and a tie is not
    /// counted. No cut of their ranges could say so.
    fn order_of_twins(&mut self, a: Num, b: Num, dice: &mut dyn Dice) -> Option<bool> {
        let [first, second] = self.twins(a, b)?;
        let known =
            self.pairs.iter().find(|(pair, _)| pair.contains(&first) || pair.contains(&second));
        if let Some(&(pair, was_lower)) = known {
            return (pair.contains(&first) && pair.contains(&second))
                .then_some(was_lower == (pair[0] == first));
        }
        let is_lower = dice.pick(Site(0), &[1, 1]) == Some(0);
        self.pairs.push(([first, second], is_lower));
        Some(is_lower)
    }

    /// The two wide rolls that `a` and `b` are, if both have been through the same rising steps.
    fn twins(&self, a: Num, b: Num) -> Option<[usize; 2]> {
        let (Num::Lazy(TermId(a)), Num::Lazy(TermId(b))) = (a, b) else { return None };
        match (self.all[a as usize], self.all[b as usize]) {
            (Term::Roll { faces, .. }, Term::Roll { faces: other, .. }) => {
                let is_wide = i64::from(faces.1 - faces.0) > MAX_SINGLED_OUT;
                (a != b && faces == other && is_wide).then_some([a as usize, b as usize])
            }
            (
                Term::Result { op, operands: [a, Num::Known(by)], .. },
                Term::Result { op: other, operands: [b, same], .. },
            ) => {
                let rises = matches!(op, Op::Add | Op::Sub | Op::Store)
                    || matches!(op, Op::Mul | Op::Div) && by > 0.0;
                self.twins(a, b).filter(|_| rises && op == other && same == Num::Known(by))
            }
            _ => None,
        }
    }

    /// Hashes what is known of the order of any of `rolls` and its twin.
    pub(crate) fn hash_orders(&self, rolls: &[Num], hasher: &mut impl Hasher) {
        let position = |at| rolls.iter().position(|&roll| roll == Num::Lazy(TermId(at as u32)));
        let orders = self.pairs.iter().map(|&(pair, is_lower)| (pair.map(position), is_lower));
        orders.filter(|(pair, _)| *pair != [None; 2]).for_each(|order| order.hash(hasher));
    }

    /// The value itself.
    pub(crate) fn settle(&mut self, num: Num, dice: &mut dyn Dice) -> f64 {
        self.answer([num, Num::default()], dice, |terms| only(terms.interval(num)))
    }

    /// The least and the greatest that it can still be, which settles nothing.
    pub(crate) fn interval(&self, num: Num) -> Interval {
        match num {
            Num::Known(number) => (number, number),
            Num::Lazy(id) => match self.all[id.0 as usize] {
                Term::Roll { faces: (low, high), .. } | Term::Sense { tried: (low, high), .. } => {
                    (low.into(), high.into())
                }
                Term::Result { op, operands: [a, b], .. } => {
                    op.over(self.interval(a), self.interval(b))
                }
            },
        }
    }

    /// Numbers with one hash are the same calculation on rolls with the same faces left. `rolls` are
    /// those that have been hashed so far.
    pub(crate) fn hash(&self, num: Num, rolls: &mut Vec<Num>, hasher: &mut impl Hasher) {
        let term = match num {
            Num::Known(_) => None,
            Num::Lazy(TermId(at)) => Some(self.all[at as usize]),
        };
        term.as_ref().map(std::mem::discriminant).hash(hasher);
        match term {
            None | Some(Term::Sense { .. }) => self.interval(num).0.to_bits().hash(hasher),
            Some(Term::Roll { faces, .. }) => {
                (faces, rolls.iter().position(|&roll| roll == num)).hash(hasher);
                rolls.push(num);
            }
            Some(Term::Result { op, operands, .. }) => {
                std::mem::discriminant(&op).hash(hasher);
                operands.into_iter().for_each(|operand| self.hash(operand, rolls, hasher));
            }
        }
    }

    fn add(&mut self, term: Term) -> Num {
        self.all.push(term);
        Num::Lazy(TermId(self.all.len() as u32 - 1))
    }

    fn size(&self, num: Num) -> u32 {
        match num {
            Num::Known(_) => 0,
            Num::Lazy(id) => match self.all[id.0 as usize] {
                Term::Result { size, .. } => size,
                _ => 1,
            },
        }
    }

    /// The rolls and senses that `num` is made from.
    fn sources(&self, num: Num, found: &mut Vec<usize>) {
        let Num::Lazy(TermId(at)) = num else { return };
        match self.all[at as usize] {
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
                self.narrow_senses(&sources, Hold::All, &is_answered);
                let has_roll = sources.iter().any(|&at| matches!(self.all[at], Term::Roll { .. }));
                if !(self.is_in_act && has_roll) {
                    self.narrow_senses(&sources, Hold::Loosely, &is_answered);
                }
                return answer;
            }
            let open = sources.iter().filter_map(|&at| match self.all[at] {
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
        // A roll that has been held against its twin no longer has even faces. Asking for every one
        // of them goes past the limit on paths, which is the honest answer.
        let is_paired = self.pairs.iter().any(|(pair, _)| pair.contains(&at));
        if is_paired || cut == low && i64::from(high - low) > MAX_SINGLED_OUT {
            let face = dice.range(site, low, high);
            return (face, face);
        }
        match dice.pick(site, &[cut - low + 1, high - cut]) {
            Some(0) => (low, cut),
            _ => (cut + 1, high),
        }
    }

    /// Shrinks each sense's `alike` until the answer holds all through it.
    fn narrow_senses(
        &mut self,
        sources: &[usize],
        hold: Hold,
        is_answered: &dyn Fn(&Terms) -> bool,
    ) {
        for &at in sources {
            let Term::Sense { value, alike, .. } = self.all[at] else { continue };
            let alike = alike[hold as usize];
            let high = self.stretch(at, value, alike.1, |end| (value, end), is_answered);
            let low = self.stretch(at, value, alike.0, |end| (end, high), is_answered);
            if let Term::Sense { tried, alike, .. } = &mut self.all[at] {
                *tried = (low, high);
                alike[hold as usize] = (low, high);
            }
        }
        for &at in sources {
            if let Term::Sense { value, tried, .. } = &mut self.all[at] {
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
        let mut good = near;
        let mut bad = far;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if reaches(middle) { good = middle } else { bad = middle }
        }
        good
    }

    fn range(&mut self, at: usize) -> &mut (Value, Value) {
        match &mut self.all[at] {
            Term::Roll { faces: range, .. } | Term::Sense { tried: range, .. } => range,
            Term::Result { .. } => unreachable!("a result is no source"),
        }
    }
}
