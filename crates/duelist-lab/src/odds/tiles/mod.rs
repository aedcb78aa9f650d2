//! The map and the comparison of brains that are no programs, found by running them.
//!
//! A run tells which values of each input would have given the same turn. Those make a tile, and
//! each test that bounds the tile leaves a region on its other side, which is searched in its turn.
//! So every row has really been run, and no value is passed over.

mod budget;
mod compare;
mod details;
mod frontier;
mod gaps;
mod keys;
mod mix;
mod pieces;
mod region;
mod report;
mod rows;
mod search;
mod walk;
mod weights;

use duelist_core::{Examine, Inspect};
use duelist_lang::Diagnostic;

use super::{Map, Situation, table::Table};
use budget::Budget;
pub(super) use compare::compare;
use frontier::Frontier;
use gaps::Gap;
use pieces::Pieces;
use region::Region;
pub(super) use report::Report;
use search::Search;
use walk::Follow;

/// The table of one brain, or of two side by side.
pub(super) fn map<W: Examine, B: Inspect>(
    situations: &[Situation<'_, W, B>],
) -> Result<Map, Diagnostic> {
    let budget = Budget::of_a_table();
    let mut search = Search::for_map(situations, &budget);
    let mut frontier = Frontier::new(Region::default());
    let follow = if situations[0].deep { Follow::EveryArm } else { Follow::Names };
    let mut pieces = Pieces::default();
    while let Some(tile) = search.next_tile(&mut frontier, &follow)? {
        pieces.add(tile.piece);
    }
    let pieces = pieces.merged(&search.keys);
    let rows = pieces.into_iter().flat_map(|piece| rows::of(&search.keys, piece)).collect();
    let mut missing: Vec<_> = frontier.gaps(&search.keys).iter().map(Gap::sentence).collect();
    missing.extend(search.blind_spots());
    let errors = situations.iter().flat_map(|own| own.mistakes.take()).collect();
    let moves = search.moves();
    let table = Table { keys: search.keys.table, rows };
    Ok(Map { whole: missing.is_empty(), missing, moves, errors, ..table.into_map() })
}
