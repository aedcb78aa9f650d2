//! Finds the thresholds of a brain that says how far each of its answers holds.
//!
//! One answer is a tile. Once the edges of every tile are edges of the grid, each block of the grid
//! lies within the tile of its lowest corner.

use duelist_core::{Examine, Inspect, Value};
use duelist_lang::Diagnostic;

use super::{
    Interval,
    grid::{Grid, Halt, product},
};
use crate::odds::Odds;

/// Situations that are all the same to a brain.
#[derive(Clone)]
pub(super) struct Tile {
    /// One for each key.
    spans: Vec<Interval>,
    odds: Odds,
}

impl Tile {
    fn covers(&self, point: &[Value]) -> bool {
        self.spans.iter().zip(point).all(|((low, high), value)| (low..=high).contains(&value))
    }
}

impl<W: Examine, B: Inspect> Grid<'_, '_, W, B> {
    /// Covers the lowest corner of every block.
    pub(super) fn lay_tiles(&mut self) -> Result<(), Halt> {
        for column in 0..self.context.len() {
            if !self.context[column].brain().reports_bounds() {
                continue;
            }
            let starts = |bands: Vec<Interval>| bands.into_iter().map(|band| band.0).collect();
            for point in product(&Vec::from_iter(self.bands().into_iter().map(starts))) {
                if self.tile_at(column, &point).is_none() {
                    self.lay_tile(column, &point)?;
                }
            }
        }
        Ok(())
    }

    /// The odds of each brain at `point`.
    pub(super) fn odds_at(&mut self, point: &[Value]) -> Result<Vec<Odds>, Diagnostic> {
        self.move_to(point);
        let of = |column: usize| match self.tile_at(column, point) {
            Some(tile) => Ok(tile.odds.clone()),
            None => Ok(self.context[column].odds_after(self.walked)?.0),
        };
        (0..self.context.len()).map(of).collect()
    }

    fn tile_at(&self, column: usize, point: &[Value]) -> Option<&Tile> {
        self.tiles[column].iter().find(|tile| tile.covers(point))
    }

    fn lay_tile(&mut self, column: usize, point: &[Value]) -> Result<(), Halt> {
        self.move_to(point);
        let (odds, read) = self.context[column].odds_after(self.walked).map_err(Halt::Failed)?;
        self.halt_at_open_switch(column, &read)?;
        // Where every way through an act has the same name, its own odds do not matter.
        let own = &self.context[column];
        let loosely = !(own.deep || own.handlers_only || read.has_fault);
        let mut spans = self.spans.to_vec();
        for (key, span) in spans.iter_mut().enumerate() {
            let offset = self.keys[key].offsets.get(column).copied().flatten();
            let Some(&(low, high)) = offset.and_then(|at| read.bounds.get(&(at, loosely))) else {
                continue;
            };
            if low > span.0 {
                span.0 = low;
                self.add_edge(key, low)?;
            }
            if high < span.1 {
                span.1 = high;
                self.add_edge(key, high + 1)?;
            }
        }
        self.tiles[column].push(Tile { spans, odds: Odds { read: Vec::new(), ..odds } });
        Ok(())
    }
}
