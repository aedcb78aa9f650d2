//! Merges the blocks of a decision table, and puts their bounds into words.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Quantity, Type, Value};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::{
    Dimension, Map, Odds, Outcome,
    map::{Key, Kind},
};

/// From one value to another, both included.
pub(super) type Interval = (Value, Value);

/// The situations that have one set of odds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// All of these hold. A key that is left out makes no difference here.
    pub when: Vec<Clause>,
    /// Likeliest first.
    pub outcomes: Vec<Outcome>,
    /// In a map of two brains, those of the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beside: Option<Vec<Outcome>>,
}

/// The values that one key has in a [`Cell`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clause {
    /// The state's variable or the sense.
    pub key: String,
    /// `distance > 3m and <= 5m`, `not has(enraged)`, `state is Attack or Break`.
    pub text: String,
    /// For a quantity, the stretches that it may be in. Empty for a state or a condition.
    pub stretches: Vec<Stretch>,
}

/// A stretch of a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// Its lower end.
    pub from: Bound,
    /// Its upper end.
    pub to: Bound,
}

/// One end of a [`Stretch`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bound {
    /// In the unit of its [`Dimension`].
    pub value: f64,
    /// Whether the value itself is inside.
    pub included: bool,
}

pub(super) struct Block {
    /// For each key, the spans that it covers, in order.
    spans: Vec<Vec<Interval>>,
    odds: Vec<Odds>,
    /// Which of the distinct tables it is part of, once that is known.
    table: Option<usize>,
}

impl Block {
    pub(super) fn new(spans: Vec<Interval>, odds: Vec<Odds>) -> Block {
        Block { spans: spans.into_iter().map(|span| vec![span]).collect(), odds, table: None }
    }

    fn fractions(&self) -> Vec<Vec<(String, Option<String>)>> {
        let of = |odds: &Odds| {
            odds.outcomes.iter().map(|each| (each.name.clone(), each.exact.clone())).collect()
        };
        self.odds.iter().map(of).collect()
    }
}

/// `order` lists every key, from the one that the brain asks about first.
pub(super) fn merge(keys: &[Key], order: &[usize], blocks: Vec<Block>) -> Map {
    // The last two quantities make a table, and two tables merge only if they are equal as a whole.
    // So every combination of the other keys that is shown has all of its situations beside it.
    let axes = order.iter().filter(|&&key| matches!(keys[key].kind, Kind::Axis(_))).count();
    let (outer, inner) = order.split_at(order.len() - axes.min(2));
    let mut blocks = merge_in_turn(blocks, inner.iter().rev());
    // Of a map of two brains only the differences are read, so there fewer cells are better.
    if blocks.iter().all(|block| block.odds.len() == 1) {
        number_tables(&mut blocks, outer, inner);
    }
    let mut blocks = merge_in_turn(blocks, outer.iter().rev());
    blocks.sort_by_cached_key(|block| {
        Vec::from_iter(order.iter().map(|&key| block.spans[key].clone()))
    });
    let cell = |block: Block| {
        let when = order.iter().map(|&key| (&keys[key], &block.spans[key]));
        let when = when.filter(|(key, spans)| **spans != [key.span]);
        let when = when.map(|(key, spans)| condition(key, spans)).collect();
        let mut outcomes = block.odds.into_iter().map(|odds| odds.outcomes);
        Cell { when, outcomes: outcomes.next().unwrap_or_default(), beside: outcomes.next() }
    };
    let cells: Vec<_> = blocks.into_iter().map(cell).collect();
    let axes = keys.iter().filter_map(|key| dimension(key, &cells)).collect();
    Map { axes, cells, moves: BTreeMap::new(), errors: Vec::new() }
}

fn number_tables(blocks: &mut [Block], outer: &[usize], inner: &[usize]) {
    let part = |block: &Block, keys: &[usize]| {
        Vec::from_iter(keys.iter().map(|&key| block.spans[key].clone()))
    };
    let mut tables = BTreeMap::<_, BTreeSet<_>>::new();
    for block in blocks.iter() {
        tables
            .entry(part(block, outer))
            .or_default()
            .insert((part(block, inner), block.fractions()));
    }
    let distinct: IndexSet<_> = tables.values().collect();
    let numbers: BTreeMap<_, _> =
        tables.iter().map(|(at, table)| (at, distinct.get_index_of(table))).collect();
    blocks.iter_mut().for_each(|block| block.table = numbers[&part(block, outer)]);
}

fn merge_in_turn<'a>(
    mut blocks: Vec<Block>,
    keys: impl Iterator<Item = &'a usize> + Clone,
) -> Vec<Block> {
    loop {
        let before = blocks.len();
        blocks = keys.clone().copied().fold(blocks, merge_along);
        if blocks.len() == before {
            return blocks;
        }
    }
}

/// Joins the blocks that have the same odds and differ in this key alone.
fn merge_along(blocks: Vec<Block>, key: usize) -> Vec<Block> {
    let mut merged = IndexMap::<_, Block>::new();
    for mut block in blocks {
        let own = std::mem::take(&mut block.spans[key]);
        let likeness = (block.spans.clone(), block.table, block.fractions());
        merged.entry(likeness).or_insert(block).spans[key].extend(own);
    }
    for spans in merged.values_mut().map(|block| &mut block.spans[key]) {
        spans.sort_unstable();
        spans.dedup_by(|next, last| {
            let touches = next.0 - 1 == last.1;
            last.1 = if touches { next.1 } else { last.1 };
            touches
        });
    }
    merged.into_values().collect()
}

fn dimension(key: &Key, cells: &[Cell]) -> Option<Dimension> {
    let Kind::Axis(ty) = key.kind else { return None };
    let low = number(ty, key.span.0);
    let high = number(ty, key.span.1);
    let own = cells.iter().flat_map(|cell| &cell.when).filter(|when| when.key == key.name);
    let ends =
        own.flat_map(|when| &when.stretches).flat_map(|each| [each.from.value, each.to.value]);
    let mut edges: Vec<_> = ends.filter(|&end| end != low && end != high).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    let unit = Quantity::of(ty, 0)?.unit.map(|unit| unit.to_string()).unwrap_or_default();
    Some(Dimension { key: key.name.clone(), unit, low, high, edges })
}

fn number(ty: Type, value: Value) -> f64 {
    Quantity::of(ty, value).map_or(value.into(), Quantity::number)
}

fn condition(key: &Key, spans: &[Interval]) -> Clause {
    let name = &key.name;
    let mut stretches = Vec::new();
    let text = match &key.kind {
        Kind::Switch if spans == [(1, 1)] => name.clone(),
        Kind::Switch => format!("not {name}"),
        Kind::State | Kind::Axis(Type::Enum(_)) => {
            let own = spans.iter().flat_map(|&(first, last)| first as usize..=last as usize);
            let own = own.filter_map(|at| key.choices.get(at)).map(String::as_str);
            format!("{name} is {}", own.collect::<Vec<_>>().join(" or "))
        }
        &Kind::Axis(ty) => {
            let described = spans.iter().map(|&span| stretch(ty, span, key.span));
            let texts: Vec<_>;
            (stretches, texts) = described.unzip();
            format!("{name} {}", texts.join(" or "))
        }
    };
    Clause { key: name.clone(), text, stretches }
}

/// A threshold lies between two values, and is written as the rounder of them: `> 3m`, not `>= 3.001m`.
fn stretch(ty: Type, (low, high): Interval, whole: Interval) -> (Stretch, String) {
    let roundness =
        |value: Value| (1..10).take_while(|&zeros| value % 10_i32.pow(zeros) == 0).count();
    let end = |inside: Value, outside: Value, is_limit: bool, signs: [&str; 2]| {
        // Of two that are equally round, the higher is written: `< 18` and `>= 18`.
        let included = is_limit || (roundness(inside), inside) > (roundness(outside), outside);
        let (value, sign) = if included { (inside, signs[0]) } else { (outside, signs[1]) };
        let text =
            Quantity::of(ty, value).filter(|_| !is_limit).map(|value| format!("{sign} {value}"));
        (Bound { value: number(ty, value), included }, text)
    };
    let (from, above) = end(low, low.saturating_sub(1), low == whole.0, [">=", ">"]);
    let (to, below) = end(high, high.saturating_add(1), high == whole.1, ["<=", "<"]);
    let text = match Quantity::of(ty, low) {
        Some(only) if low == high => format!("== {only}"),
        _ => above.into_iter().chain(below).collect::<Vec<_>>().join(" and "),
    };
    (Stretch { from, to }, text)
}
