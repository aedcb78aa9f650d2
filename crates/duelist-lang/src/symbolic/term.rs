//! Terms: values that depend on unknowns and dice.

use std::{cell::Cell, rc::Rc};

use duelist_core::{Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{ValueSet, solve::Solver};
use crate::op::Arith;

/// Terms are walked by recursion, so a deeper one is replaced by an unknown.
const MAX_DEPTH: u16 = 1000;

/// What a gate or a decision of the SAT solver costs, in the units of [`Terms::work`].
const WORK_OF_A_GATE: u64 = 10;

/// A value that may depend on unknowns and dice. It belongs to one [`Terms`], in which terms that
/// are built alike are equal. A condition is a term that is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

impl Term {
    /// The constant 0.
    pub const FALSE: Term = Term(0);
    /// The constant 1.
    pub const TRUE: Term = Term(1);
    /// The list with nothing in it.
    pub const EMPTY: Term = Term(2);
}

/// Tells one throw of the dice from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DieId(u32);

/// A set of values that a [`Terms`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(u32);

/// What a term does with its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A constant.
    Const(Value),
    /// The [`Unknown`] that was made after this many others.
    Unknown(u32),
    /// 1 with the odds of its operand, and otherwise 0.
    Chance(DieId),
    /// The position of one of its operands, drawn by their weights. Some weight is above 0.
    Pick(DieId),
    /// A value from its first operand to its second, evenly.
    Roll(DieId),
    /// Arithmetic on two operands, as the machine does it.
    Arith(Arith),
    /// An angle, brought into the half turn on each side of straight ahead.
    Bearing,
    /// -1, 0 or 1, as its first operand is below, at or above its second.
    Order,
    /// The position of the highest of its operands, and of equals the first.
    Highest,
    /// Whether its operand is in this [set](Terms::set).
    In(SetId),
    /// Its second operand if the first is true, and otherwise its third.
    If,
    /// The empty list.
    Empty,
    /// The list of its first operand, with the second at its end.
    Push,
    /// Several values that go into a list as one.
    Record,
}

impl Op {
    /// Which throw of the dice it is, if it is one.
    pub fn die(self) -> Option<DieId> {
        match self {
            Op::Chance(id) | Op::Pick(id) | Op::Roll(id) => Some(id),
            _ => None,
        }
    }

    /// Whether it is an unknown or a die: something that facts can narrow on its own.
    pub fn is_free(self) -> bool {
        matches!(self, Op::Unknown(_)) || self.die().is_some()
    }
}

/// Something that a question leaves open, such as a sense or a variable.
#[derive(Clone, Debug)]
pub struct Unknown {
    /// What to call it in words.
    pub name: String,
    /// How to write its values.
    pub ty: Type,
    /// Every value that it can have.
    pub domain: ValueSet,
    /// An example keeps as near to this as it can.
    pub usual: Value,
}

pub(super) type Operands = SmallVec<[Term; 4]>;

/// What is worked out about a term once, when it is made.
#[derive(Clone)]
pub(super) struct Node {
    pub op: Op,
    pub operands: Operands,
    /// It has no value outside these.
    pub values: ValueSet,
    pub depth: u16,
    pub has_dice: bool,
    pub has_unknowns: bool,
    /// Splitting a case can make it simpler: it has a condition inside, or a die that depends on
    /// another.
    pub is_splittable: bool,
    /// It is a constant, or an `if` whose every branch is.
    pub is_table: bool,
    /// How many calculations its `if`s choose among.
    pub forms: u32,
}

/// The store of all the terms of one question.
pub struct Terms {
    nodes: Vec<Node>,
    known: FxHashMap<(Op, Operands), Term>,
    sets: Vec<ValueSet>,
    set_ids: FxHashMap<ValueSet, SetId>,
    unknowns: Vec<Unknown>,
    dice: FxHashMap<(u64, Op, Operands, u32), DieId>,
    free_terms: FxHashMap<Term, Rc<[Term]>>,
    has_overflowed: bool,
    pub(super) max_depth: u16,
    /// What [`Terms::is_in`] has made so far.
    pub(super) tests: FxHashMap<(Term, SetId), Term>,
    /// The names that the brain has for some terms, with their types.
    pub(super) labels: FxHashMap<Term, (String, Type)>,
    /// The type of each roll.
    pub(super) roll_types: FxHashMap<DieId, Type>,
    pub(super) solver: Solver,
    /// How many terms have been worked out for examples.
    pub(super) evaluations: Cell<u64>,
}

impl Default for Terms {
    fn default() -> Terms {
        let mut terms = Terms {
            nodes: Vec::new(),
            known: FxHashMap::default(),
            sets: Vec::new(),
            set_ids: FxHashMap::default(),
            unknowns: Vec::new(),
            dice: FxHashMap::default(),
            free_terms: FxHashMap::default(),
            has_overflowed: false,
            max_depth: MAX_DEPTH,
            tests: FxHashMap::default(),
            labels: FxHashMap::default(),
            roll_types: FxHashMap::default(),
            solver: Solver::default(),
            evaluations: Cell::new(0),
        };
        terms.constant(0);
        terms.constant(1);
        terms.make(Op::Empty, &[]);
        terms
    }
}

impl Terms {
    /// What a term does.
    pub fn op(&self, term: Term) -> Op {
        self.node(term).op
    }

    /// What it does that with.
    pub fn operands(&self, term: Term) -> &[Term] {
        &self.node(term).operands
    }

    /// The set of an [`Op::In`].
    pub fn set(&self, id: SetId) -> &ValueSet {
        &self.sets[id.0 as usize]
    }

    /// Every value that a term can have, and perhaps some more.
    pub fn values(&self, term: Term) -> &ValueSet {
        &self.node(term).values
    }

    /// A term's value, if it is a constant.
    pub fn value(&self, term: Term) -> Option<Value> {
        if let Op::Const(value) = self.op(term) { Some(value) } else { None }
    }

    /// Whether a term depends on any dice.
    pub fn has_dice(&self, term: Term) -> bool {
        self.node(term).has_dice
    }

    /// Whether a term depends on any unknown.
    pub fn has_unknowns(&self, term: Term) -> bool {
        self.node(term).has_unknowns
    }

    /// Whether [`Case::resolve`](super::Case::resolve) has anything to decide in a term.
    pub fn is_splittable(&self, term: Term) -> bool {
        self.node(term).is_splittable
    }

    /// How many terms have been made, which is a measure of work and of memory.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The work that searches and examples have done so far. A unit is about one term worked out.
    pub fn work(&self) -> u64 {
        self.evaluations.get() + WORK_OF_A_GATE * self.solver.work
    }

    /// Whether some term grew too deep, and an unknown stands in for it. What is impossible is then
    /// still impossible, but nothing else is exact.
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// A new unknown. One that has a single value is that constant.
    pub fn unknown(&mut self, unknown: Unknown) -> Term {
        self.unknowns.push(unknown);
        self.make(Op::Unknown(self.unknowns.len() as u32 - 1), &[])
    }

    /// What a term stands for, if it is an unknown.
    pub fn as_unknown(&self, term: Term) -> Option<&Unknown> {
        if let Op::Unknown(at) = self.op(term) { Some(&self.unknowns[at as usize]) } else { None }
    }

    /// The unknowns and the dice that a term depends on, in the order in which it comes to them.
    pub fn free_terms(&mut self, term: Term) -> Rc<[Term]> {
        if let Some(known) = self.free_terms.get(&term) {
            return known.clone();
        }
        let parts = self.parts([term]).into_iter();
        let found: Rc<[Term]> = parts.filter(|&part| self.op(part).is_free()).collect();
        self.free_terms.insert(term, found.clone());
        found
    }

    /// Each of `roots` and each term inside one, once, and every term before its operands.
    pub fn parts(&self, roots: impl IntoIterator<Item = Term>) -> Vec<Term> {
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        let mut waiting = Vec::from_iter(roots);
        waiting.reverse();
        while let Some(part) = waiting.pop() {
            if seen.insert(part) {
                found.push(part);
                waiting.extend(self.operands(part).iter().rev());
            }
        }
        found
    }

    pub(super) fn node(&self, term: Term) -> &Node {
        &self.nodes[term.0 as usize]
    }

    pub(super) fn set_id(&mut self, set: &ValueSet) -> SetId {
        if let Some(&id) = self.set_ids.get(set) {
            return id;
        }
        let id = SetId(self.sets.len() as u32);
        self.sets.push(set.clone());
        self.set_ids.insert(set.clone(), id);
        id
    }

    /// The die that is thrown after `nth` others like it in one `round`. Two brains that throw alike
    /// get the same dice, so that their terms can be equal.
    pub(super) fn die(
        &mut self,
        round: u64,
        kind: fn(DieId) -> Op,
        inputs: &[Term],
        nth: u32,
    ) -> DieId {
        let next = DieId(self.dice.len() as u32);
        *self.dice.entry((round, kind(DieId(0)), Operands::from_slice(inputs), nth)).or_insert(next)
    }

    pub(super) fn find(&self, op: Op, operands: &[Term]) -> Option<Term> {
        self.known.get(&(op, Operands::from_slice(operands))).copied()
    }

    /// The term as it is given, or a constant if it can have only one value.
    pub(super) fn make(&mut self, op: Op, operands: &[Term]) -> Term {
        if let Some(known) = self.find(op, operands) {
            return known;
        }
        let node = self.describe(op, operands);
        let term = match node.values.single() {
            Some(value) if op != Op::Const(value) => self.constant(value),
            _ if node.depth > self.max_depth => self.stand_in(node.values),
            _ => {
                self.nodes.push(node);
                Term(self.nodes.len() as u32 - 1)
            }
        };
        self.known.insert((op, Operands::from_slice(operands)), term);
        term
    }

    fn stand_in(&mut self, domain: ValueSet) -> Term {
        self.has_overflowed = true;
        self.unknown(Unknown { name: "a long calculation".into(), ty: Type::Int, domain, usual: 0 })
    }

    fn describe(&self, op: Op, operands: &[Term]) -> Node {
        let parts = || operands.iter().map(|&operand| self.node(operand));
        let takes_dice = parts().any(|part| part.has_dice);
        let values = match op {
            Op::Unknown(at) => self.unknowns[at as usize].domain.clone(),
            _ => self.image(op, &parts().map(|part| &part.values).collect::<SmallVec<[_; 4]>>()),
        };
        Node {
            op,
            operands: Operands::from_slice(operands),
            values,
            depth: parts().map(|part| part.depth + 1).max().unwrap_or(0),
            has_dice: takes_dice || op.die().is_some(),
            has_unknowns: matches!(op, Op::Unknown(_)) || parts().any(|part| part.has_unknowns),
            is_splittable: match op {
                Op::If | Op::In(_) => true,
                // Conditions in weights and scores stay where they are, or cases would multiply.
                Op::Chance(_) | Op::Pick(_) | Op::Roll(_) => takes_dice,
                Op::Highest => takes_dice && parts().any(|part| part.is_splittable),
                _ => parts().any(|part| part.is_splittable),
            },
            forms: match op {
                Op::If => parts().skip(1).fold(0, |sum, part| sum.saturating_add(part.forms)),
                Op::Arith(_) | Op::Order => {
                    parts().fold(1, |all, part| all.saturating_mul(part.forms))
                }
                _ => 1,
            },
            is_table: match op {
                Op::Const(_) => true,
                Op::If => parts().skip(1).all(|part| part.is_table),
                _ => false,
            },
        }
    }
}
