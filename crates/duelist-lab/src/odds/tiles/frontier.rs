//! The regions that a search has still to cover.

use std::collections::VecDeque;

use duelist_lang::{Diagnostic, symbolic::ValueSet};

use super::{
    gaps::{Cause, Gap, Gaps},
    keys::Keys,
    region::{Point, Region},
};

/// A key whose every value has odds of its own gets a row for each, if it has no more than this.
const FEW_VALUES: u64 = 64;

/// The most bands that are cut from one key, one after another.
const MAX_BANDS: u32 = 200;

/// The values of a key that give a test the answer that it had.
pub(super) struct Bound {
    pub key: usize,
    pub alike: ValueSet,
    /// The turn is likely to be another at every other value.
    pub is_exact: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Least,
    Greatest,
}

#[derive(Clone, Default)]
struct Open {
    region: Region,
    /// The key that it was cut along, and how many times in a row that has been done.
    cuts: Option<(usize, u32)>,
    /// The odds change with every value of this key somewhere in the region. They may not near its
    /// ends, so the search works inward from this one.
    inward: Option<(usize, End)>,
}

pub(super) struct Frontier {
    /// The first is the one in hand.
    open: VecDeque<Open>,
    gaps: Gaps,
}

impl Frontier {
    pub(super) fn new(region: Region) -> Frontier {
        Frontier { open: [Open { region, ..Open::default() }].into(), gaps: Gaps::default() }
    }

    /// Moves on to another region, and keeps the gaps so far.
    pub(super) fn restart(&mut self, region: Region) {
        self.open = Frontier::new(region).open;
    }

    /// Drops the regions that are still open.
    pub(super) fn close(&mut self) {
        self.open.clear();
    }

    /// The situation to run in the region in hand.
    pub(super) fn next_point(&self, keys: &Keys) -> Option<Point> {
        let Open { region, inward, .. } = self.open.front()?;
        let point = keys.point_in(region);
        let Some((key, end)) = *inward else { return Some(point) };
        let (least, greatest) = region.values(keys, key).ends()?;
        Some(point.with(key, if end == End::Least { least } else { greatest }))
    }

    /// Leaves out the region in hand, where the brain has broken a limit.
    pub(super) fn give_up(&mut self, error: &Diagnostic) {
        if let Some(open) = self.open.pop_front() {
            self.gaps.add(Cause::Failed(error.message().into()), &open.region);
        }
    }

    /// Cuts the tile within `bounds` from the region in hand, and leaves the rest open. `None` if
    /// the tile is not worth a row.
    pub(super) fn carve<'a>(
        &mut self,
        keys: &Keys,
        bounds: Vec<Bound>,
        unfollowed: impl Iterator<Item = &'a String>,
    ) -> Option<Region> {
        let open = self.open.pop_front()?;
        if let Some((key, end)) = open.inward
            && bounds.iter().any(|bound| bound.key == key && bound.is_exact)
            && open.region.values(keys, key).count() > FEW_VALUES
        {
            match end {
                End::Least => {
                    self.open.push_back(Open { inward: Some((key, End::Greatest)), ..open })
                }
                End::Greatest => self.gaps.add(Cause::Varies(key), &open.region),
            }
            return None;
        }
        let mut tile = open.region;
        for Bound { key, alike, is_exact } in bounds {
            let values = tile.values(keys, key);
            if values.is_within(&alike) || !values.meets(&alike) {
                continue;
            }
            let rest = values.without(&alike);
            let kept = values.and(&alike);
            let cuts = open.cuts.filter(|&(last, _)| last == key).map_or(1, |(_, cuts)| cuts + 1);
            let varies = is_exact && rest.count() > FEW_VALUES;
            let inward = if varies { Some((key, End::Least)) } else { open.inward };
            let region = tile.with(key, rest);
            if cuts > MAX_BANDS {
                self.gaps.add(Cause::Varies(key), &region);
            } else {
                self.open.push_back(Open { region, cuts: Some((key, cuts)), inward });
            }
            tile.set(key, kept);
        }
        unfollowed.for_each(|text| self.gaps.add(Cause::Unfollowed(text.clone()), &tile));
        Some(tile)
    }

    /// What has not been covered.
    pub(super) fn gaps(&self, keys: &Keys) -> Vec<Gap> {
        let unvisited: Vec<_> = self.open.iter().map(|open| &open.region).collect();
        let mut gaps = self.gaps.in_words(keys);
        gaps.extend(Gap::of_unvisited(keys, &unvisited));
        gaps
    }
}
