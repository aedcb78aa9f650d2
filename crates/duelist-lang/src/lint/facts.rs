//! What is known on the ways that lead to a point in a brain.
//!
//! A value that is not known has a symbol. A symbol never changes its meaning, so whatever a test
//! shows about it stays true; an assignment gives the variable another symbol.

use std::collections::HashMap;

use duelist_core::{ActionId, EventId, Value};

use super::values::Values;
use crate::{ir::VarId, op::Arith};

/// These keep the cost of a step constant. Passing one forgets something, which is always safe.
const MAX_WAYS: usize = 32;
const MAX_FACTS: usize = 64;
const MAX_WRITTEN: usize = 32;

/// These bound the memory of a whole walk, and only a huge brain passes them. Later symbols can be
/// anything and are never given out again, and later ways are put aside with nothing known.
const MAX_SYMBOLS: usize = 250_000;
const MAX_BYTES_ASIDE: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Known(Value),
    Symbol(u32),
}

/// One element of a variable.
pub(super) type Word = (VarId, u32);

/// What a symbol stands for, so that the same thing gets the same symbol again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Sense(u32),
    /// What a variable held when an era began.
    Variable(Word, u32),
    Parameter(u32),
    /// An element of the senses or of the constants, by its offset from the start of its array.
    SenseAt(u32, Term),
    ConstantAt(u32, Term),
    Carried(Option<EventId>),
    /// The number tells apart the times between which the goal queue may have changed.
    Doing(ActionId, u32),
    Result(Arith, Term, Term),
    /// -1, 0 or 1, as the first is below, at or above the second.
    Order(Term, Term),
    /// An angle, brought within half a turn of straight ahead.
    Bearing(Term),
    InSector(Term, Value, Term),
}

/// What is known on one way.
#[derive(Clone, PartialEq)]
pub(super) struct Way {
    /// The newest last.
    facts: Vec<(u32, Values)>,
    written: Vec<(Word, Term)>,
    /// A new era begins whenever any variable may have changed unseen.
    era: u32,
    /// Any senses and variables that fit the facts are sure to come this way.
    pub is_certain: bool,
}

/// Between them they cover every run that gets here. With none, no run does.
pub(super) type Ways = Vec<Way>;

#[derive(Default)]
pub(super) struct Symbols {
    /// What each can be before anything is tested, and whether it is free of all the others.
    bounds: Vec<(Values, bool)>,
    by_meaning: HashMap<Meaning, Term>,
    symbols: u32,
    eras: u32,
    /// The memory of the ways that wait while other branches are walked.
    pub bytes_aside: usize,
    /// One of the bounds on memory has been passed.
    pub has_overflowed: bool,
}

impl Symbols {
    pub(super) fn fresh(&mut self, values: Values) -> Term {
        self.add(values, false)
    }

    /// `values` must hold wherever the symbol is used.
    pub(super) fn meaning(&mut self, meaning: Meaning, values: Values) -> Term {
        if let Some(&known) = self.by_meaning.get(&meaning) {
            return known;
        }
        let term = self.add(values, matches!(meaning, Meaning::Sense(_) | Meaning::Variable(..)));
        if self.bounds.len() < MAX_SYMBOLS {
            self.by_meaning.insert(meaning, term);
        }
        term
    }

    fn add(&mut self, values: Values, is_free: bool) -> Term {
        if self.bounds.len() < MAX_SYMBOLS {
            self.bounds.push((values, is_free));
        } else {
            self.has_overflowed = true;
        }
        self.symbols += 1;
        Term::Symbol(self.symbols - 1)
    }

    fn bounds(&self, symbol: u32) -> (Values, bool) {
        self.bounds.get(symbol as usize).copied().unwrap_or((Values::ALL, false))
    }

    /// Counts `ways` into [`Symbols::bytes_aside`], or if that is full, forgets all about them.
    pub(super) fn put_aside(&mut self, ways: Ways) -> Ways {
        if self.bytes_aside < MAX_BYTES_ASIDE || ways.is_empty() {
            self.bytes_aside += ways.iter().map(Way::bytes).sum::<usize>();
            return ways;
        }
        self.has_overflowed = true;
        let mut blank = self.start();
        blank[0].is_certain = false;
        blank
    }

    /// The start of a block, where nothing is known.
    pub(super) fn start(&mut self) -> Ways {
        self.eras += 1;
        vec![Way { facts: Vec::new(), written: Vec::new(), era: self.eras, is_certain: true }]
    }

    pub(super) fn on(&self, way: &Way, term: Term) -> Values {
        match term {
            Term::Known(value) => Values::only(value),
            Term::Symbol(symbol) => way.fact(symbol).unwrap_or_else(|| self.bounds(symbol).0),
        }
    }

    pub(super) fn on_any(&self, ways: &[Way], term: Term) -> Values {
        ways.iter().fold(Values::NONE, |all, way| all.or(self.on(way, term)))
    }

    /// Notes that `term` is among `values`. False if it cannot be.
    pub(super) fn narrow(&self, way: &mut Way, term: Term, values: Values) -> bool {
        let before = self.on(way, term);
        let after = before.and(values);
        if let Term::Symbol(symbol) = term
            && after != before
        {
            way.facts.retain(|fact| fact.0 != symbol);
            way.facts.push((symbol, after));
            way.is_certain &= !after.is_full() && way.facts.len() <= MAX_FACTS;
            way.facts.drain(..way.facts.len().saturating_sub(MAX_FACTS));
        }
        !after.is_empty()
    }

    /// The ways on which `term` is among `values`, and those on which it is not.
    pub(super) fn split(&self, ways: Ways, term: Term, values: Values) -> (Ways, Ways) {
        let is_free = matches!(term, Term::Symbol(symbol) if self.bounds(symbol).1);
        let mut among = Ways::new();
        let mut outside = Ways::new();
        let others = values.others();
        for mut way in ways {
            let can_be = self.on(&way, term);
            if can_be.and(values).is_empty() {
                outside.push(way);
            } else if can_be.and(others).is_empty() {
                among.push(way);
            } else {
                way.is_certain &= is_free;
                let mut other = way.clone();
                self.narrow(&mut way, term, values);
                self.narrow(&mut other, term, others);
                among.push(way);
                outside.push(other);
            }
        }
        (among, outside)
    }

    /// Adds `more` to `ways`.
    pub(super) fn join(&mut self, ways: &mut Ways, more: Ways) {
        for way in more {
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
        self.limit(ways, MAX_WAYS);
    }

    /// If there are more ways than `most`, keeps only what holds on all of them.
    pub(super) fn limit(&mut self, ways: &mut Ways, most: usize) {
        if ways.len() > most {
            *ways = Vec::from_iter(ways.drain(..).reduce(|one, other| self.merge(one, &other)));
        }
    }

    fn merge(&mut self, mut way: Way, other: &Way) -> Way {
        way.is_certain = false;
        way.facts.retain_mut(|(symbol, values)| {
            other.fact(*symbol).map(|theirs| *values = values.or(theirs)).is_some()
        });
        let all = way.written.iter().chain(&other.written).map(|&(word, _)| word);
        let disputed: Vec<_> = all.filter(|&word| way.held(word) != other.held(word)).collect();
        for word in disputed {
            let unknown = self.fresh(Values::ALL);
            self.write(&mut way, word, unknown);
        }
        if way.era != other.era {
            self.forget_variables(std::slice::from_mut(&mut way));
        }
        way
    }

    pub(super) fn forget_variables(&mut self, ways: &mut [Way]) {
        self.eras += 1;
        for way in ways {
            way.written.clear();
            way.era = self.eras;
        }
    }

    pub(super) fn write(&mut self, way: &mut Way, word: Word, term: Term) {
        way.written.retain(|written| written.0 != word);
        if way.written.len() == MAX_WRITTEN {
            self.forget_variables(std::slice::from_mut(way));
        }
        way.written.push((word, term));
    }

    /// What `word` holds. Its type allows `values`.
    pub(super) fn read(&mut self, ways: &mut Ways, word: Word, values: Values) -> Term {
        let held = ways.iter().map(|way| {
            way.held(word).unwrap_or_else(|| self.meaning(Meaning::Variable(word, way.era), values))
        });
        let held: Vec<_> = held.collect();
        if let Some(&first) = held.first().filter(|&first| held.iter().all(|term| term == first)) {
            return first;
        }
        let common = self.fresh(values);
        for (way, term) in ways.iter_mut().zip(held) {
            self.equate(way, common, term);
            self.write(way, word, common);
        }
        common
    }

    /// Gives a fresh symbol the values that `term` has on this way.
    pub(super) fn equate(&self, way: &mut Way, fresh: Term, term: Term) {
        self.narrow(way, fresh, self.on(way, term));
    }
}

impl Way {
    /// About how much memory it takes, with the room that its lists keep to spare.
    fn bytes(&self) -> usize {
        4 * size_of::<Way>() + 2 * (size_of_val(&*self.facts) + size_of_val(&*self.written))
    }

    fn fact(&self, symbol: u32) -> Option<Values> {
        self.facts.iter().find(|fact| fact.0 == symbol).map(|fact| fact.1)
    }

    fn held(&self, word: Word) -> Option<Term> {
        self.written.iter().find(|written| written.0 == word).map(|written| written.1)
    }
}
