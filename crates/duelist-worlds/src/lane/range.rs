//! The four ranges that techs are used from.

use std::ops;

use duelist_core::{MILLI, Value};
use schemars::JsonSchema;
use serde::Deserialize;

/// Where each range begins, and where the last one ends.
const EDGES: [Value; 5] = [100 * MILLI, 180 * MILLI, 300 * MILLI, 460 * MILLI, 660 * MILLI];

/// The monsters never stand closer than this.
pub(super) const MIN_GAP: Value = EDGES[0];

/// A stretch of gaps. Each tech belongs to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Range {
    /// From 100 up to 180.
    Melee,
    /// From 180 up to 300.
    Close,
    /// From 300 up to 460.
    Mid,
    /// From 460 up to 660.
    Long,
}

impl Range {
    /// Nearest first, as in the schema's `Range` enum.
    pub const ALL: [Range; 4] = [Range::Melee, Range::Close, Range::Mid, Range::Long];

    /// The range of a gap in thousandths; `None` when it is out of range.
    #[inline]
    pub fn at(gap: Value) -> Option<Range> {
        let (range, is_in) = Range::nearest(gap);
        is_in.then_some(range)
    }

    /// The range nearest to a gap, and whether the gap is short of its far end.
    #[inline]
    pub(super) fn nearest(gap: Value) -> (Range, bool) {
        let range = match gap {
            _ if gap < EDGES[1] => Range::Melee,
            _ if gap < EDGES[2] => Range::Close,
            _ if gap < EDGES[3] => Range::Mid,
            _ => Range::Long,
        };
        (range, gap < EDGES[4])
    }

    /// The gaps that it covers, in thousandths.
    #[inline]
    pub const fn gaps(self) -> ops::Range<Value> {
        EDGES[self.index()]..EDGES[self.index() + 1]
    }

    /// Its position in [`Range::ALL`], which is also its value as a sense.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The name that fighter files and brains use.
    pub const fn name(self) -> &'static str {
        ["melee", "close", "mid", "long"][self.index()]
    }
}
