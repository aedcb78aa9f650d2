//! What a variable may hold.

use std::{rc::Rc, slice};

use super::{call::ClosureId, interval::Interval, store::Cell, tables::TableId};
use crate::syntax::BinaryOp;

/// A set with more atoms than this is blurred.
const MAX_ATOMS: usize = 96;

/// One possibility.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Atom<'a> {
    Nil,
    Bool(bool),
    Number(Interval),
    Text(&'a str),
    Table(TableId),
    Closure(ClosureId),
    /// The object `ai`.
    Ai,
    /// Any `goal`.
    Goal,
    /// A method of one of those, read as a field.
    Method(&'a str),
    /// A global that no Lua in sight defines: a goal's id, a function of the host, or a slip.
    Named(&'a str),
    /// Whatever a roll or a sense gave, so that a test of one copy narrows them all. It is never
    /// one of several atoms.
    Reading(Cell),
    Unknown,
}

impl Atom<'_> {
    pub(super) fn is_vague(self) -> bool {
        matches!(self, Atom::Unknown | Atom::Named(_) | Atom::Method(_) | Atom::Reading(_))
    }

    fn covers(self, other: Self) -> bool {
        match (self, other) {
            (Atom::Number(own), Atom::Number(other)) => own.covers(other),
            _ => self == other,
        }
    }

    /// The parts of it that may pass a comparison. One that raises an error may go either way.
    fn passing(self, op: BinaryOp, other: Self) -> [Option<Self>; 2] {
        let passes = match (self, other) {
            (Atom::Number(own), Atom::Number(other)) => {
                return own.passing(op, other).map(|part| part.map(Atom::Number));
            }
            _ if self.is_vague() || other.is_vague() => true,
            (Atom::Goal, Atom::Goal) => true,
            _ if op == BinaryOp::Eq => self == other,
            _ if op == BinaryOp::Ne => self != other,
            _ => true,
        };
        [passes.then_some(self), None]
    }
}

/// A set of possibilities.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value<'a> {
    Never,
    One(Atom<'a>),
    Many(Rc<[Atom<'a>]>),
}

impl<'a> Value<'a> {
    pub(super) const NIL: Self = Value::One(Atom::Nil);
    pub(super) const UNKNOWN: Self = Value::One(Atom::Unknown);
    pub(super) const ANY_NUMBER: Self = Value::One(Atom::Number(Interval::ANY));

    pub(super) fn number(number: f64) -> Self {
        Atom::Number(Interval::point(number)).into()
    }

    pub(super) fn any_bool() -> Self {
        Value::Many([Atom::Bool(false), Atom::Bool(true)].into())
    }

    pub(super) fn atoms(&self) -> impl ExactSizeIterator<Item = Atom<'a>> + Clone {
        let atoms = match self {
            Value::Never => &[],
            Value::One(atom) => slice::from_ref(atom),
            Value::Many(atoms) => &**atoms,
        };
        atoms.iter().copied()
    }

    pub(super) fn is_never(&self) -> bool {
        matches!(self, Value::Never)
    }

    pub(super) fn has(&self, atom: Atom<'a>) -> bool {
        self.atoms().any(|own| own.covers(atom))
    }

    pub(super) fn covers(&self, other: &Self) -> bool {
        self.has(Atom::Unknown) || other.atoms().all(|atom| self.has(atom))
    }

    pub(super) fn as_number(&self) -> Option<f64> {
        match self {
            Value::One(Atom::Number(interval)) => interval.as_point(),
            _ => None,
        }
    }

    pub(super) fn as_table(&self) -> Option<TableId> {
        if let Value::One(Atom::Table(table)) = *self { Some(table) } else { None }
    }

    pub(super) fn as_text(&self) -> Option<&'a str> {
        if let Value::One(Atom::Text(text)) = *self { Some(text) } else { None }
    }

    /// The numbers that it may be, or be converted to.
    pub(super) fn intervals(&self) -> impl Iterator<Item = Interval> + Clone {
        self.atoms().filter_map(|atom| match atom {
            Atom::Number(interval) => Some(interval),
            Atom::Text(text) => text.trim().parse().ok().map(Interval::point),
            _ => atom.is_vague().then_some(Interval::ANY),
        })
    }

    pub(super) fn hull(&self) -> Option<Interval> {
        self.intervals().reduce(Interval::hull)
    }

    pub(super) fn may_be_positive(&self) -> bool {
        self.intervals().any(|interval| interval.high > 0.0)
    }

    pub(super) fn with(&self, other: &Self) -> Self {
        match (self, other) {
            (Value::Never, only) | (only, Value::Never) => only.clone(),
            _ if other.atoms().all(|atom| self.has(atom)) => self.clone(),
            _ => self.atoms().chain(other.atoms()).collect(),
        }
    }

    /// The part of it that a condition takes as `truth`.
    pub(super) fn being(&self, truth: bool) -> Self {
        let is_true = |atom| !matches!(atom, Atom::Nil | Atom::Bool(false));
        self.atoms().filter(|&atom| atom.is_vague() || is_true(atom) == truth).collect()
    }

    /// The part of it that may pass a comparison with `other`.
    pub(super) fn passing(&self, op: BinaryOp, other: &Self) -> Self {
        let parts = |own: Atom<'a>| other.atoms().flat_map(move |other| own.passing(op, other));
        self.atoms().flat_map(parts).flatten().collect()
    }

    pub(super) fn apply(&self, op: BinaryOp, other: &Self) -> Self {
        if self.atoms().len() * other.atoms().len() > MAX_ATOMS {
            let hulls = self.hull().zip(other.hull());
            return hulls.map_or(Value::ANY_NUMBER, |(a, b)| Atom::Number(a.apply(op, b)).into());
        }
        let results = |own: Interval| other.intervals().map(move |other| own.apply(op, other));
        let value: Value = self.intervals().flat_map(results).map(Atom::Number).collect();
        if value.is_never() { Value::ANY_NUMBER } else { value }
    }
}

impl<'a> From<Atom<'a>> for Value<'a> {
    fn from(atom: Atom<'a>) -> Self {
        Value::One(atom)
    }
}

impl<'a> FromIterator<Atom<'a>> for Value<'a> {
    fn from_iter<I: IntoIterator<Item = Atom<'a>>>(atoms: I) -> Self {
        let mut atoms = atoms.into_iter();
        let Some(first) = atoms.next() else { return Value::Never };
        let Some(second) = atoms.next() else { return Value::One(first) };
        let mut set = vec![first];
        [second].into_iter().chain(atoms).for_each(|atom| insert(&mut set, atom));
        if let [only] = set[..] { Value::One(only) } else { Value::Many(set.into()) }
    }
}

fn insert<'a>(set: &mut Vec<Atom<'a>>, mut atom: Atom<'a>) {
    if set.iter().any(|own| own.covers(atom)) {
        return;
    }
    let is_full = set.len() >= MAX_ATOMS;
    if let Atom::Number(new) = &mut atom {
        set.retain(|own| {
            let Atom::Number(own) = *own else { return true };
            let fused = if is_full { Some(own.hull(*new)) } else { own.fuse(*new) };
            fused.inspect(|fused| *new = *fused).is_none()
        });
    }
    if set.len() < MAX_ATOMS {
        set.push(atom);
    } else if !set.contains(&Atom::Unknown) {
        set.push(Atom::Unknown);
    }
}

/// Arguments or results.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Values<'a> {
    pub known: Vec<Value<'a>>,
    /// Anything may follow them, and not just nil.
    pub is_open: bool,
}

impl<'a> Values<'a> {
    pub(super) const UNKNOWN: Self = Values { known: vec![], is_open: true };

    pub(super) fn get(&self, at: usize) -> Value<'a> {
        let rest = if self.is_open { Value::UNKNOWN } else { Value::NIL };
        self.known.get(at).cloned().unwrap_or(rest)
    }

    /// Without the first `count`.
    pub(super) fn after(&self, count: usize) -> Self {
        Values { known: self.known.iter().skip(count).cloned().collect(), is_open: self.is_open }
    }
}

impl<'a> From<Value<'a>> for Values<'a> {
    fn from(value: Value<'a>) -> Self {
        Values { known: vec![value], is_open: false }
    }
}
