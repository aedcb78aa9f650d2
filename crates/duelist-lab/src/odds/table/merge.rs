//! Joins the rows of a table that have the same odds.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet, map::Entry};

use super::{Condition, Key, Row};
use crate::odds::Outcome;

/// A row, with a number that it shares with the rows that have its odds.
struct Numbered {
    row: Row,
    odds: usize,
}

/// Joins rows that have the same odds and differ in one key alone, until no two do.
pub(in crate::odds) fn merged(keys: &[Key], rows: Vec<Row>) -> Vec<Row> {
    merged_by_number(keys, numbered(rows))
}

/// The same, whatever their odds.
pub(super) fn merged_regions(keys: &[Key], rows: Vec<Row>) -> Vec<Row> {
    merged_by_number(keys, rows.into_iter().map(|row| Numbered { row, odds: 0 }).collect())
}

fn merged_by_number(keys: &[Key], mut rows: Vec<Numbered>) -> Vec<Row> {
    for numbered in &mut rows {
        drop_idle_conditions(keys, &mut numbered.row);
    }
    // What the world lays out goes first, so that a band of it stays in one piece.
    let mut order: Vec<_> = (0..keys.len()).collect();
    order.sort_by_key(|&key| std::cmp::Reverse((keys[key].layout, key)));
    let (phases, others): (Vec<_>, Vec<_>) = order.iter().partition(|&&key| keys[key].is_phase);
    let mut rows = merged_along_all(keys, rows, &others);
    // Of two brains only the differences are read, so there fewer rows are better.
    if rows.iter().all(|numbered| numbered.row.beside.is_none()) {
        number_by_phase(keys, &mut rows);
    }
    merged_along_all(keys, rows, &phases).into_iter().map(|numbered| numbered.row).collect()
}

fn merged_along_all(keys: &[Key], mut rows: Vec<Numbered>, order: &[usize]) -> Vec<Numbered> {
    loop {
        let before = rows.len();
        for &key in order {
            rows = merged_along(keys, rows, key);
        }
        if rows.len() == before {
            return rows;
        }
    }
}

/// Numbers the rows anew, so that two phases merge only if their whole tables are equal. A reader
/// then finds all of a phase in one place.
fn number_by_phase(keys: &[Key], rows: &mut [Numbered]) {
    let part = |row: &Row, is_phase: bool| {
        let conditions = row.when.iter().filter(|(key, _)| keys[*key].is_phase == is_phase);
        conditions.cloned().collect::<BTreeSet<_>>()
    };
    let mut tables = BTreeMap::<_, BTreeSet<_>>::new();
    for Numbered { row, odds } in rows.iter() {
        tables.entry(part(row, true)).or_default().insert((part(row, false), *odds));
    }
    let mut distinct = IndexSet::new();
    let tables: BTreeMap<_, _> =
        tables.into_iter().map(|(phase, table)| (phase, distinct.insert_full(table).0)).collect();
    let mut numbers = IndexSet::new();
    for Numbered { row, odds } in rows {
        *odds = numbers.insert_full((*odds, tables[&part(row, true)])).0;
    }
}

fn numbered(rows: Vec<Row>) -> Vec<Numbered> {
    /// An outcome that has a weight has its probability at one situation only.
    fn likeness(outcomes: &[Outcome]) -> Vec<(&str, Option<&str>, Option<&str>)> {
        let parts =
            outcomes.iter().map(|it| (&*it.name, it.exact.as_deref(), it.weight.as_deref()));
        let mut parts: Vec<_> = parts.collect();
        parts.sort_unstable();
        parts
    }
    let mut known = IndexSet::new();
    let numbers = rows.iter().map(|row| {
        let odds = (likeness(&row.outcomes), row.beside.as_deref().map(likeness), &row.any_cooling);
        known.insert_full(odds).0
    });
    let numbers: Vec<_> = numbers.collect();
    rows.into_iter().zip(numbers).map(|(row, odds)| Numbered { row, odds }).collect()
}

fn merged_along(keys: &[Key], rows: Vec<Numbered>, key: usize) -> Vec<Numbered> {
    let mut merged: Vec<Numbered> = Vec::with_capacity(rows.len());
    let mut positions = IndexMap::<(usize, Vec<Condition>), usize>::new();
    for numbered in rows {
        let when = &numbered.row.when;
        let Some((_, values)) = when.iter().find(|(own, _)| *own == key) else {
            merged.push(numbered);
            continue;
        };
        let mut others: Vec<_> = when.iter().filter(|(own, _)| *own != key).cloned().collect();
        others.sort_unstable();
        match positions.entry((numbered.odds, others)) {
            Entry::Vacant(entry) => {
                entry.insert(merged.len());
                merged.push(numbered);
            }
            Entry::Occupied(entry) => {
                let first = &mut merged[*entry.get()].row;
                for (_, known) in first.when.iter_mut().filter(|(own, _)| *own == key) {
                    *known = known.or(values);
                }
            }
        }
    }
    for position in positions.into_values() {
        drop_idle_conditions(keys, &mut merged[position].row);
    }
    merged
}

/// Leaves out the conditions that every value of their key meets.
fn drop_idle_conditions(keys: &[Key], row: &mut Row) {
    row.when.retain(|(key, values)| !keys[*key].domain.is_within(values));
}
