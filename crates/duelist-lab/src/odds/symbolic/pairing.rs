//! Finds what stands for the same thing in two versions of a brain.
//!
//! Things pair by name. What is left over pairs in order, if both have as much left, so that a
//! rename changes nothing. A wrong guess cannot make two brains the same: they are shown to be that
//! only if paired words always keep equal values.

use std::mem::discriminant;

use duelist_core::{Schema, Type, Value};
use duelist_lang::symbolic::{Term, Terms, ValueSet, Word, WordKind};
use rustc_hash::FxHashMap;

/// For each of `second`, the position of its partner in `first`.
pub(super) fn pair_words(first: &[Word], second: &[Word]) -> Vec<Option<usize>> {
    let key = |word: &Word| match &word.kind {
        WordKind::ArmClock(key) => key.clone(),
        _ => word.name.clone(),
    };
    let fits = |a: usize, b: usize| {
        discriminant(&first[a].kind) == discriminant(&second[b].kind)
            && are_alike(first[a].ty, second[b].ty)
    };
    let mut partners = pair_by_name(first.iter().map(key), second.iter().map(key), fits);
    let kinds = [WordKind::State, WordKind::Variable, WordKind::Countdown, WordKind::Stopwatch];
    for kind in kinds.iter().chain([&WordKind::ArmClock(String::new())]) {
        let is_of_kind = |word: &Word| discriminant(&word.kind) == discriminant(kind);
        let firsts = (0..first.len()).filter(|&at| is_of_kind(&first[at]));
        let seconds = (0..second.len()).filter(|&at| is_of_kind(&second[at]));
        pair_leftovers(&mut partners, firsts, seconds, fits);
    }
    partners
}

/// Whether values of two types can stand for each other.
pub(super) fn are_alike(first: Type, second: Type) -> bool {
    first == second || matches!((first, second), (Type::Enum(_), Type::Enum(_)))
}

pub(super) fn pair_by_name(
    first: impl Iterator<Item = String>,
    second: impl Iterator<Item = String>,
    fits: impl Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    let positions: FxHashMap<_, _> = first.zip(0..).collect();
    let partner = |(name, at)| positions.get(&name).copied().filter(|&partner| fits(partner, at));
    second.zip(0..).map(partner).collect()
}

fn pair_leftovers(
    partners: &mut [Option<usize>],
    first: impl Iterator<Item = usize>,
    second: impl Iterator<Item = usize>,
    fits: impl Fn(usize, usize) -> bool,
) {
    let taken: rustc_hash::FxHashSet<_> = partners.iter().flatten().copied().collect();
    let first: Vec<_> = first.filter(|at| !taken.contains(at)).collect();
    let second: Vec<_> = second.filter(|&at| partners[at].is_none()).collect();
    if first.len() == second.len() && first.iter().zip(&second).all(|(&a, &b)| fits(a, b)) {
        for (a, b) in first.into_iter().zip(second) {
            partners[b] = Some(a);
        }
    }
}

/// The members of an enum in two brains. They are counted as in the first, with those that only the
/// second has at the end.
pub(super) struct Members {
    pub names: Vec<String>,
    /// The shared number of each member of the second.
    of_second: Vec<Value>,
    in_first: Value,
}

impl Members {
    /// `None` unless both types are enums.
    pub(super) fn of(first: (&Schema, Type), second: (&Schema, Type)) -> Option<Members> {
        let (Type::Enum(_), Type::Enum(_)) = (first.1, second.1) else { return None };
        let mut names = first.0.choices(first.1);
        let others = second.0.choices(second.1);
        let in_first = names.len() as Value;
        let mut partners = pair_by_name(names.iter().cloned(), others.iter().cloned(), |_, _| true);
        pair_leftovers(&mut partners, 0..names.len(), 0..others.len(), |_, _| true);
        let mut number = |(partner, name): (Option<usize>, String)| {
            partner.unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            }) as Value
        };
        let of_second = partners.into_iter().zip(others).map(&mut number).collect();
        Some(Members { names, of_second, in_first })
    }

    /// The members that both have. Any other is reached only after the two have parted.
    pub(super) fn common(&self) -> ValueSet {
        self.of_second.iter().copied().filter(|&shared| shared < self.in_first).collect()
    }

    /// A member by its shared number, as the second brain counts it.
    pub(super) fn for_second(&self, terms: &mut Terms, member: Term) -> Term {
        translate(terms, member, self.of_second.iter().copied().zip(0..))
    }

    /// The reverse.
    pub(super) fn shared(&self, terms: &mut Terms, member: Term) -> Term {
        translate(terms, member, (0..).zip(self.of_second.iter().copied()))
    }
}

fn translate(terms: &mut Terms, member: Term, pairs: impl Iterator<Item = (Value, Value)>) -> Term {
    let pairs: Vec<_> = pairs.filter(|(from, _)| terms.values(member).contains(*from)).collect();
    if pairs.iter().all(|(from, to)| from == to) {
        return member;
    }
    let mut translated = terms.constant(pairs[0].1);
    for &(from, to) in &pairs[1..] {
        let is_it = terms.is(member, from);
        let to = terms.constant(to);
        translated = terms.choose(is_it, to, translated);
    }
    translated
}
