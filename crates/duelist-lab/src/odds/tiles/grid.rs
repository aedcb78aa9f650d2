//! Finds a brain's thresholds without being told them.
//!
//! Between two thresholds every test comes out the same. So wherever two probes have different
//! traces there is a threshold between them, and halving finds it exactly.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use duelist_core::{Digest, Examine, Inspect, Value};
use duelist_lang::Diagnostic;

use super::{Interval, Key, Kind, tile::Tile};
use crate::odds::{
    Situation,
    decision::{Decision, Dependencies},
    paths::Walked,
};

/// An axis with more thresholds than this is taken to have no table.
const MAX_EDGES: usize = 100;

/// Each axis is probed at this many evenly spaced points too, for tests such as `abs(x) < 1m`,
/// which come out the same at both ends.
const SPREAD: i64 = 24;

/// What stops the search for one context's thresholds.
pub(super) enum Halt {
    /// The brain read this switch, which the context leaves open.
    Read(usize),
    Failed(Diagnostic),
}

/// Every way of taking one item from each list.
pub(super) fn product<T: Copy>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![Vec::new()], |starts, list| {
        starts
            .iter()
            .flat_map(|start| list.iter().map(|&item| [&start[..], &[item]].concat()))
            .collect()
    })
}

/// Signatures, by the values of the senses that were read.
type Signatures = HashMap<Vec<Value>, u64>;

/// The thresholds of one context.
pub(super) struct Grid<'a, 'm, W, B: Inspect> {
    pub(super) keys: &'a [Key],
    pub(super) spans: &'a [Interval],
    pub(super) walked: &'a Walked,
    pub(super) context: Vec<Situation<'m, W, B>>,
    /// For each key, the first value of each band but the lowest.
    edges: Vec<BTreeSet<Value>>,
    /// For each brain, the signatures found so far: by the senses read, and then by their values.
    /// A brain cannot tell two points apart that agree on everything that it reads.
    seen: Vec<BTreeMap<Vec<u32>, Signatures>>,
    /// For each brain, the tiles found so far. Only brains that report their bounds have any.
    pub(super) tiles: Vec<Vec<Tile>>,
}

impl<'a, 'm, W: Examine, B: Inspect> Grid<'a, 'm, W, B> {
    pub(super) fn new(
        keys: &'a [Key],
        context: &[Situation<'m, W, B>],
        spans: &'a [Interval],
        walked: &'a Walked,
    ) -> Self {
        let edges = vec![BTreeSet::new(); keys.len()];
        Grid {
            keys,
            spans,
            walked,
            context: context.to_vec(),
            edges,
            tiles: vec![Vec::new(); context.len()],
            seen: vec![BTreeMap::new(); context.len()],
        }
    }

    pub(super) fn is_axis(&self, key: usize) -> bool {
        matches!(self.keys[key].kind, Kind::Axis(_))
    }

    pub(super) fn bands(&self) -> Vec<Vec<Interval>> {
        let bands = self.spans.iter().zip(&self.edges).map(|(&(low, high), edges)| {
            let starts = [low].into_iter().chain(edges.iter().copied());
            starts.zip(edges.iter().map(|edge| edge - 1).chain([high])).collect()
        });
        bands.collect()
    }

    /// Both ends of every band of each axis, and the lowest value of every other key.
    fn corners(&self) -> Vec<Vec<Value>> {
        let ends = |(key, bands): (usize, Vec<Interval>)| match self.is_axis(key) {
            true => bands.into_iter().flat_map(|(low, high)| [low, high]).collect(),
            false => vec![bands[0].0],
        };
        self.bands().into_iter().enumerate().map(ends).collect()
    }

    /// Walks each axis from every corner of the others, and lays tiles, until neither finds a new
    /// threshold.
    pub(super) fn find_edges(&mut self) -> Result<(), Halt> {
        let needs_probes = self.context.iter().any(|own| !own.brain().reports_bounds());
        loop {
            let known = self.edges.clone();
            self.lay_tiles()?;
            for axis in (0..self.keys.len())
                .rev()
                .filter(|&key| needs_probes && self.is_axis(key))
                .collect::<Vec<_>>()
            {
                let mut corners = self.corners();
                corners[axis].truncate(1);
                for point in product(&corners) {
                    self.walk(axis, point)?;
                }
            }
            if self.edges == known {
                return Ok(());
            }
        }
    }

    fn walk(&mut self, axis: usize, mut point: Vec<Value>) -> Result<(), Halt> {
        let low = i64::from(self.spans[axis].0);
        let high = i64::from(self.spans[axis].1);
        // One line in each band of the other axes is enough to probe evenly: that of its low corner.
        let starts_band = |(key, value): (usize, &Value)| {
            *value == self.spans[key].0 || self.edges[key].contains(value)
        };
        let points = if point.iter().enumerate().all(starts_band) { SPREAD } else { 0 };
        let spread = (0..points).map(|at| (low + (high - low) * at / SPREAD) as Value);
        let stops: Vec<_> = spread
            .chain(self.corners().swap_remove(axis))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        let mut stretches: Vec<_> = stops.windows(2).map(|pair| (pair[0], pair[1])).collect();
        while let Some((from, to)) = stretches.pop() {
            let mut probe = |value| {
                point[axis] = value;
                self.probe(&point)
            };
            if probe(from)? == probe(to)? {
                continue;
            }
            let middle = from.midpoint(to).clamp(from + 1, to);
            if middle < to {
                stretches.extend([(from, middle), (middle, to)]);
            } else {
                self.add_edge(axis, to)?;
            }
        }
        Ok(())
    }

    /// Has a band of `axis` begin at `value`.
    pub(super) fn add_edge(&mut self, axis: usize, value: Value) -> Result<(), Halt> {
        if self.edges[axis].insert(value) && self.edges[axis].len() > MAX_EDGES {
            let name = &self.keys[axis].name;
            let error = Diagnostic::new(format!(
                "the odds change too often along `{name}` to make a table"
            ));
            return Err(Halt::Failed(error.help(format!("fix it with `--at {name}=...`"))));
        }
        Ok(())
    }

    pub(super) fn move_to(&mut self, point: &[Value]) {
        for (key, &value) in self.keys.iter().zip(point) {
            for (own, offset) in self.context.iter_mut().zip(&key.offsets) {
                own.pinned.extend(offset.map(|offset| (offset, value)));
            }
        }
    }

    /// The signature of every path of each brain that reports no bounds, at `point`.
    fn probe(&mut self, point: &[Value]) -> Result<u64, Halt> {
        self.move_to(point);
        let mut signature = Digest::default();
        for column in 0..self.context.len() {
            if !self.context[column].brain().reports_bounds() {
                signature.add(self.signature(column)?);
            }
        }
        Ok(signature.finish())
    }

    fn signature(&mut self, column: usize) -> Result<u64, Halt> {
        let own = &self.context[column];
        let senses = self.context[column].senses();
        let values = |read: &[u32]| Vec::from_iter(read.iter().map(|&at| senses[at as usize]));
        if let Some(&known) =
            self.seen[column].iter().find_map(|(read, seen)| seen.get(&values(read)))
        {
            return Ok(known);
        }
        let mut signature = Digest::default();
        let mut read = Dependencies::default();
        let visit = |decision: &Decision, _: &[_]| {
            signature.add(decision.signature.finish());
            read.add(&decision.read);
        };
        own.each_path(&senses, self.walked, visit).map_err(Halt::Failed)?;
        self.halt_at_open_switch(column, &read)?;
        let mut read = read.senses;
        read.sort_unstable();
        let values = values(&read);
        self.seen[column].entry(read).or_default().insert(values, signature.finish());
        Ok(signature.finish())
    }

    pub(super) fn halt_at_open_switch(
        &self,
        column: usize,
        read: &Dependencies,
    ) -> Result<(), Halt> {
        let is_open = |&key: &usize| !self.is_axis(key) && self.spans[key].0 != self.spans[key].1;
        let switch_at = |&offset: &u32| {
            let reads =
                |key: &usize| self.keys[*key].offsets.get(column) == Some(&Some(offset as usize));
            (0..self.keys.len()).filter(is_open).find(reads)
        };
        read.senses.iter().find_map(switch_at).map_or(Ok(()), |switch| Err(Halt::Read(switch)))
    }
}
