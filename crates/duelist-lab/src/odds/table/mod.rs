//! A decision table before it is put into words.
//!
//! The symbolic executor and the search among a script's situations both give their rows here, to
//! be merged, sorted and worded alike.

mod clause;
mod key;
mod merge;

use std::collections::BTreeMap;

use duelist_lang::symbolic::ValueSet;

pub use clause::{Bound, Clause, Stretch};
pub(super) use key::{Key, KeyKind, Scale};
pub(super) use merge::merged;

use super::{Cell, Dimension, Map, Outcome};

/// No more of a row's first clauses than this go into its heading, beside its phase.
const LEADING_CLAUSES: usize = 3;

/// With this many cooldowns or more, a row's label says only whether any is running.
const MANY_CLOCKS: usize = 2;

/// The values that one of the table's keys has, by the key's position.
pub(super) type Condition = (usize, ValueSet);

/// Rows that do not overlap, and what they range over.
#[derive(Default)]
pub(super) struct Table {
    /// In the order in which the brain first reads them.
    pub keys: Vec<Key>,
    pub rows: Vec<Row>,
}

/// Situations that have the same odds.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// All of these hold. They are in the order of reading, and no key comes twice.
    pub when: Vec<Condition>,
    /// Unless it is empty, one or more of these cooldowns is running too.
    pub any_cooling: Vec<Condition>,
    pub outcomes: Vec<Outcome>,
    /// In a table of two brains, the outcomes of the second.
    pub beside: Option<Vec<Outcome>>,
    /// The `KEY=VALUE` words of one of the situations.
    pub at: Vec<String>,
    /// Its maker's own number for that situation.
    pub example: usize,
}

impl Table {
    /// Merges the rows that have equal odds, and puts the common case first. Each cell comes with
    /// the number of its example.
    pub(super) fn take_cells(&mut self) -> Vec<(Cell, usize)> {
        let rows = merged(&self.keys, std::mem::take(&mut self.rows));
        self.cells(rows)
    }

    /// The same, but rows merge whatever their odds. A cell has the odds of its example.
    pub(super) fn take_regions(&mut self) -> Vec<(Cell, usize)> {
        let rows = merge::merged_regions(&self.keys, std::mem::take(&mut self.rows));
        self.cells(rows)
    }

    fn cells(&self, mut rows: Vec<Row>) -> Vec<(Cell, usize)> {
        rows.sort_by_cached_key(|row| row.rank(&self.keys));
        let with_example = |row: Row| {
            let example = row.example;
            (row.into_cell(&self.keys), example)
        };
        rows.into_iter().map(with_example).collect()
    }

    pub(super) fn into_map(mut self) -> Map {
        let cells: Vec<_> = self.take_cells().into_iter().map(|(cell, _)| cell).collect();
        let mut axes: Vec<_> = self.keys.iter().filter(|key| key.span.is_some()).collect();
        axes.sort_by_key(|key| key.layout);
        Map {
            whole: true,
            missing: Vec::new(),
            axes: axes.into_iter().filter_map(|key| dimension(key, &cells)).collect(),
            cells,
            moves: BTreeMap::new(),
            errors: Vec::new(),
        }
    }
}

impl Row {
    /// The conditions that head its group, and those that set it apart there.
    fn heading_and_rest(&self, keys: &[Key]) -> (Vec<&Condition>, Vec<&Condition>) {
        let (mut heading, mut rest): (Vec<_>, Vec<_>) =
            self.when.iter().partition(|(key, _)| keys[*key].is_phase);
        heading.sort();
        let leading = rest.iter().take_while(|(key, _)| keys[*key].may_head_a_group());
        let leading = leading.count().min(LEADING_CLAUSES);
        heading.extend(rest.drain(..leading));
        (heading, rest)
    }

    /// Sorts by group, and puts what is usual before what is not.
    fn rank(&self, keys: &[Key]) -> impl Ord + use<> {
        let is_unusual = |(key, values): &&Condition| !values.contains(keys[*key].usual);
        let (heading, mut rest) = self.heading_and_rest(keys);
        let heading = heading.iter().map(|it| (is_unusual(it), (*it).clone()));
        let heading: Vec<_> = heading.collect();

        rest.sort_by_key(|(key, _)| (keys[*key].layout, *key));
        let (spread, others): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|(key, _)| keys[*key].is_spread_out());
        let unusual: Vec<_> = others.into_iter().filter(is_unusual).cloned().collect();
        let spread: Vec<_> = spread.into_iter().cloned().collect();
        (heading, !self.any_cooling.is_empty(), unusual.len(), unusual, spread)
    }

    fn into_cell(self, keys: &[Key]) -> Cell {
        let clause = |(key, values): &Condition| Clause::of(&keys[*key], values);
        let is_ready = |(key, values): &&Condition| keys[*key].is_clock_run_out(values);
        let (heading, rest) = self.heading_and_rest(keys);
        let (ready, rest): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_ready);
        let has_running_clock = rest.iter().any(|(key, _)| keys[*key].is_clock());

        let heading = heading.into_iter().map(|it| Clause { is_in_group: true, ..clause(it) });
        let heading: Vec<_> = heading.collect();
        let rest: Vec<_> = rest.into_iter().map(clause).collect();
        let ready: Vec<_> = ready.into_iter().map(clause).collect();
        let any_cooling = Clause::any_cooling(keys, &self.any_cooling);

        let mut label = texts(&rest);
        if ready.len() < MANY_CLOCKS || has_running_clock || any_cooling.is_some() {
            label.extend(texts(&ready));
        } else {
            label.push("nothing cooling");
        }
        label.extend(any_cooling.as_ref().map(|_| "something cooling"));
        Cell {
            group: texts(&heading).join(", "),
            label: label.join(", "),
            when: [heading, rest, ready, Vec::from_iter(any_cooling)].concat(),
            at: self.at,
            outcomes: self.outcomes,
            beside: self.beside,
        }
    }
}

fn texts(clauses: &[Clause]) -> Vec<&str> {
    clauses.iter().map(|clause| clause.text.as_str()).collect()
}

fn dimension(key: &Key, cells: &[Cell]) -> Option<Dimension> {
    let scale = key.scale()?;
    let (low, high) = key.span?;
    let (least, greatest) = key.domain.ends()?;
    let limits = [scale.number(least), scale.number(greatest)];
    let clauses = cells.iter().flat_map(|cell| &cell.when).filter(|when| when.key == key.name);
    let stretches = clauses.flat_map(|when| &when.stretches);
    let ends = stretches.flat_map(|stretch| [stretch.from.value, stretch.to.value]);
    let mut edges: Vec<_> = ends.filter(|end| !limits.contains(end)).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    Some(Dimension {
        key: key.name.clone(),
        unit: scale.unit(),
        low: edges.iter().copied().fold(scale.number(low), f64::min),
        high: edges.iter().copied().fold(scale.number(high), f64::max),
        edges,
    })
}
