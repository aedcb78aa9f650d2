//! Numbers that are not settled until something depends on them.
//!
//! Trying all 100 faces of every roll explodes. So for exact odds a roll stays a range, arithmetic
//! on it builds a term, and a comparison asks the dice only which part of the range it is in. For a
//! table, each input is followed in the same way, to learn how far it could move without changing
//! any answer.

mod cooled;
mod formula;
mod interval;
mod rolls;
mod unknown;

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
};

use duelist_core::{Dice, Site, Value};

pub(crate) use cooled::Cooled;
pub(crate) use formula::Formulas;
use interval::{Interval, only};
pub(crate) use interval::{Op, Relation};
use unknown::{Test, Unknown};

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
    /// By its position among the unknowns.
    Unknown(usize),
    Result {
        op: Op,
        operands: [Num; 2],
        size: u32,
    },
    Cooled {
        cooled: Cooled,
        size: u32,
    },
}

/// The terms of one decision.
#[derive(Default)]
pub(crate) struct Terms {
    all: Vec<Term>,
    /// Rolls that have been held against each other, with whether the first was the lower.
    pairs: Vec<([usize; 2], bool)>,
    unknowns: Vec<Unknown>,
    tests: Vec<Test>,
    tries_every_situation: bool,
    /// The rolls that a draw has told as formulas.
    rolls_set_aside: Vec<Num>,
    /// One of those has been tested since, as if the draw had said nothing about it.
    pub has_split_a_roll_set_aside: bool,
    /// Every situation was to be tried, and a number had too many values for that.
    pub is_lost: bool,
    /// The unknowns that were held against a number beyond their range.
    pub out_of_range: BTreeSet<String>,
}

#[derive(Clone, Copy)]
struct Question {
    operands: [Num; 2],
    relation: Relation,
}

/// What some numbers are made from.
#[derive(Default)]
struct Sources {
    /// By their positions among the terms.
    rolls: Vec<usize>,
    /// By their positions among the unknowns. The clock of a [`Cooled`] is not one.
    unknowns: Vec<usize>,
}

impl Terms {
    /// A whole number from `low` to `high`, which are less than [`Value::MAX`] apart.
    pub(crate) fn roll(&mut self, site: Site, low: Value, high: Value) -> Num {
        self.add(Term::Roll { site, faces: (low, high) })
    }

    pub(crate) fn apply(&mut self, op: Op, a: Num, b: Num, dice: &mut dyn Dice) -> Num {
        if let (Num::Known(a), Num::Known(b)) = (a, b) {
            return Num::Known(op.on(a, b));
        }
        if matches!(op, Op::Add | Op::Sub) && b == Num::default() {
            return a;
        }
        if let Some(result) = self.apply_to_sides(op, [a, b], dice) {
            return result;
        }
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
        let mut question = Question { operands: [a, b], relation };
        for at in 0..2 {
            while let Some(cooled) = self.as_cooled(question.operands[at])
                && self.judge(question).is_none()
            {
                question.operands[at] = self.side_of(cooled, dice);
            }
        }
        let sources = self.sources(question.operands);
        if self.tries_every_situation && !sources.unknowns.is_empty() {
            return self.any_answer(question, dice);
        }
        // Where an input cuts a float roll, it cuts it elsewhere at its next value.
        let is_exact = self.has_float_roll(&sources.rolls) && self.judge(question).is_none();
        let answer = self.split_rolls(&sources.rolls, dice, |terms| terms.judge(question));
        self.narrow(&sources.unknowns, question, answer, |_| is_exact);
        answer
    }

    /// Hashes what is known of the order of any of `rolls` and its twin.
    pub(crate) fn hash_orders(&self, rolls: &[Num], hasher: &mut impl Hasher) {
        let position = |at| rolls.iter().position(|&roll| roll == Num::Lazy(TermId(at as u32)));
        let orders = self.pairs.iter().map(|&(pair, is_lower)| (pair.map(position), is_lower));
        orders.filter(|(pair, _)| *pair != [None; 2]).for_each(|order| order.hash(hasher));
    }

    /// The value itself.
    pub(crate) fn settle(&mut self, num: Num, dice: &mut dyn Dice) -> f64 {
        let num = self.without_cooldowns(num, dice);
        let Sources { rolls, unknowns } = self.sources([num, Num::default()]);
        if self.tries_every_situation && !unknowns.is_empty() {
            return self.any_value(num, &unknowns, dice);
        }
        let value = self.split_rolls(&rolls, dice, |terms| only(terms.interval(num)));
        if value.is_nan() {
            unknowns.into_iter().for_each(|unknown| self.pin(unknown));
        } else {
            let question = Question { operands: [num, value.into()], relation: Relation::Equal };
            self.narrow(&unknowns, question, true, |alike| alike.single().is_some());
        }
        value
    }

    /// The least and the greatest that it can still be, which settles nothing.
    pub(crate) fn interval(&self, num: Num) -> Interval {
        match num {
            Num::Known(number) => (number, number),
            Num::Lazy(id) => match self.all[id.0 as usize] {
                Term::Roll { faces: (low, high), .. } => (low.into(), high.into()),
                Term::Unknown(at) => self.unknowns[at].tried,
                Term::Result { op, operands: [a, b], .. } => {
                    op.over(self.interval(a), self.interval(b))
                }
                Term::Cooled { cooled, .. } => {
                    interval::either(self.interval(cooled.cooling), self.interval(cooled.ready))
                }
            },
        }
    }

    /// Whether a calculation has inputs in it, and neither a roll nor a clock.
    pub(crate) fn follows_inputs_alone(&self, num: Num) -> bool {
        let Sources { rolls, unknowns } = self.sources([num, Num::default()]);
        let has_clock = unknowns.iter().any(|&at| self.unknowns[at].is_clock());
        rolls.is_empty() && !unknowns.is_empty() && !has_clock
    }

    /// The key of an unknown.
    pub(crate) fn name_of(&self, unknown: Num) -> &str {
        match self.term(unknown) {
            Some(Term::Unknown(at)) => &self.unknowns[at].name,
            _ => "",
        }
    }

    /// Numbers with one hash are the same calculation on the same inputs, and on rolls with the same
    /// faces left. `rolls` are those that have been hashed so far.
    pub(crate) fn hash(&self, num: Num, rolls: &mut Vec<Num>, hasher: &mut impl Hasher) {
        let term = self.term(num);
        term.as_ref().map(std::mem::discriminant).hash(hasher);
        match term {
            None => self.interval(num).0.to_bits().hash(hasher),
            Some(Term::Roll { faces, .. }) => {
                (faces, rolls.iter().position(|&roll| roll == num)).hash(hasher);
                rolls.push(num);
            }
            Some(Term::Unknown(at)) => self.unknowns[at].name.hash(hasher),
            Some(Term::Result { op, operands, .. }) => {
                op.hash(hasher);
                operands.into_iter().for_each(|operand| self.hash(operand, rolls, hasher));
            }
            Some(Term::Cooled { cooled: Cooled { clock, seconds, cooling, ready }, .. }) => {
                [clock, seconds, cooling, ready]
                    .into_iter()
                    .for_each(|it| self.hash(it, rolls, hasher));
            }
        }
    }

    /// `None` if the answer depends on where the rolls and the unknowns are in their ranges.
    fn judge(&self, Question { operands: [a, b], relation }: Question) -> Option<bool> {
        relation.between(self.interval(a), self.interval(b))
    }

    fn add(&mut self, term: Term) -> Num {
        self.all.push(term);
        Num::Lazy(TermId(self.all.len() as u32 - 1))
    }

    fn size(&self, num: Num) -> u32 {
        match self.term(num) {
            None => 0,
            Some(Term::Result { size, .. } | Term::Cooled { size, .. }) => size,
            Some(_) => 1,
        }
    }

    fn sources(&self, numbers: [Num; 2]) -> Sources {
        let mut sources = Sources::default();
        numbers.into_iter().for_each(|num| self.add_sources(num, &mut sources));
        sources
    }

    fn add_sources(&self, num: Num, found: &mut Sources) {
        let Num::Lazy(TermId(at)) = num else { return };
        let parts = match self.all[at as usize] {
            Term::Roll { .. } => return found.rolls.push(at as usize),
            Term::Unknown(unknown) if found.unknowns.contains(&unknown) => return,
            Term::Unknown(unknown) => return found.unknowns.push(unknown),
            Term::Result { operands, .. } => operands,
            Term::Cooled { cooled, .. } => [cooled.cooling, cooled.ready],
        };
        parts.into_iter().for_each(|part| self.add_sources(part, found));
    }
}
