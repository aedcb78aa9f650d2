//! Boxes of situations.

use duelist_core::Value;
use duelist_lang::symbolic::ValueSet;

use super::keys::Keys;
use crate::odds::table::{Clause, Condition};

/// The situations that meet some conditions.
#[derive(Clone, Default)]
pub(super) struct Region {
    /// In the order in which the brain came to them. No key comes twice.
    pub when: Vec<Condition>,
}

/// One situation: the keys that are staged in it, with their values. The others are as usual.
#[derive(Clone, Default)]
pub(super) struct Point(pub Vec<(usize, Value)>);

impl Region {
    /// The values that a key has here.
    pub(super) fn values<'a>(&'a self, keys: &'a Keys, key: usize) -> &'a ValueSet {
        let own = self.when.iter().find(|(own, _)| *own == key);
        own.map_or(&keys.table[key].domain, |(_, values)| values)
    }

    pub(super) fn set(&mut self, key: usize, values: ValueSet) {
        match self.when.iter_mut().find(|(own, _)| *own == key) {
            Some((_, known)) => *known = values,
            None => self.when.push((key, values)),
        }
    }

    pub(super) fn with(&self, key: usize, values: ValueSet) -> Region {
        let mut region = self.clone();
        region.set(key, values);
        region
    }

    /// The conditions that set it apart from the usual situation, in words.
    pub(super) fn in_words(&self, keys: &Keys) -> String {
        let unusual =
            self.when.iter().filter(|(key, values)| !values.contains(keys.table[*key].usual));
        let clauses = unusual.map(|(key, values)| Clause::of(&keys.table[*key], values).text);
        clauses.collect::<Vec<_>>().join(", ")
    }
}

impl Point {
    pub(super) fn staged(&self, key: usize) -> Option<Value> {
        self.0.iter().find(|(own, _)| *own == key).map(|&(_, value)| value)
    }

    pub(super) fn value(&self, keys: &Keys, key: usize) -> Value {
        self.staged(key).unwrap_or(keys.table[key].usual)
    }

    pub(super) fn with(&self, key: usize, value: Value) -> Point {
        let mut point = self.clone();
        match point.0.iter_mut().find(|(own, _)| *own == key) {
            Some((_, known)) => *known = value,
            None => point.0.push((key, value)),
        }
        point
    }
}
