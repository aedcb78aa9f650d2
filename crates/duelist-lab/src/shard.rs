//! One job, split among machines. The merged result is exactly that of the whole job.

use std::ops::Range;

use duelist_lang::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::{
    Batch, Measure, Score, measure::Ratio, mishap::Mishaps, score::ScoreFields, sim::Tally,
};

/// One of the equal parts of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    nth: u32,
    of: u32,
}

impl Slice {
    /// The whole job.
    pub(crate) const ALL: Slice = Slice { nth: 0, of: 1 };

    /// The part number `nth`, counted from 0. `None` unless there is one among `of` parts.
    pub fn new(nth: u32, of: u32) -> Option<Slice> {
        (nth < of).then_some(Slice { nth, of })
    }

    /// Its share of `all` things.
    pub(crate) fn share(self, all: u64) -> Range<u64> {
        let edge =
            |nth: u32| (u128::from(all) * u128::from(nth) / u128::from(self.of.max(1))) as u64;
        edge(self.nth)..edge(self.nth.saturating_add(1))
    }
}

/// What came of one [`Slice`] of a job. Any `serde` format carries it to the machine that merges it,
/// which must run the same release: it is no file format.
#[derive(Serialize, Deserialize)]
pub struct Shard {
    slice: Slice,
    job: Job,
    work: Work,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Job {
    release: String,
    seed: u64,
    fights: u64,
    measures: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Work {
    Sim(Box<Tally>),
    /// By point of a sweep, or by pairing of a round robin.
    Scores(Vec<(usize, Totals)>, Mishaps),
}

/// A [`Score`], with all that it takes to add to it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    #[serde(with = "ScoreFields")]
    pub score: Score,
    /// In a round robin, the wins of the earlier entrant and of the later.
    pub wins: [u32; 2],
    /// In a sweep, the sums for its measures.
    pub ratios: Vec<Ratio>,
}

impl Batch<'_> {
    fn job(&self) -> Job {
        Job {
            release: env!("CARGO_PKG_VERSION").into(),
            seed: self.seed,
            fights: self.fights,
            measures: self.measures.iter().map(Measure::to_string).collect(),
        }
    }

    /// An interrupted slice lacks fights, so it makes no shard.
    pub(crate) fn shard(&self, slice: Slice, work: Work) -> Result<Shard, Diagnostic> {
        if self.is_interrupted() {
            return Err(Diagnostic::new("the shard was interrupted"));
        }
        Ok(Shard { slice, job: self.job(), work })
    }

    /// The work of shards that are together the whole of this batch, each once.
    pub(crate) fn gather(&self, mut shards: Vec<Shard>) -> Result<Vec<Work>, Diagnostic> {
        shards.sort_by_key(|shard| shard.slice.nth);
        let of = shards.len() as u32;
        if of == 0 || (0..).zip(&shards).any(|(nth, shard)| shard.slice != Slice { nth, of }) {
            return Err(Diagnostic::new("a shard is missing, or is there twice"));
        } else if shards.iter().any(|shard| shard.job != self.job()) {
            return Err(foreign());
        }
        Ok(shards.into_iter().map(|shard| shard.work).collect())
    }

    /// The same for a job of `count` scores.
    pub(crate) fn gather_scores(
        &self,
        shards: Vec<Shard>,
        count: usize,
    ) -> Result<(Vec<(usize, Totals)>, Mishaps), Diagnostic> {
        let mut all = Vec::new();
        let mut mishaps = Mishaps::default();
        for work in self.gather(shards)? {
            let Work::Scores(scores, raised) = work else { return Err(foreign()) };
            all.extend(scores);
            mishaps.merge(&raised);
        }
        let played: u64 = all.iter().map(|(_, totals)| totals.score.fights()).sum();
        let fits = all.iter().all(|(at, _)| *at < count)
            && played == self.fights.saturating_mul(count as u64);
        fits.then_some((all, mishaps)).ok_or_else(foreign)
    }
}

pub(crate) fn foreign() -> Diagnostic {
    Diagnostic::new("a shard is of another job, or from another release of Duelist")
}
