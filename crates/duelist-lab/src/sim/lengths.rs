//! How long fights last, kept in a fixed amount of memory.

use duelist_core::Frames;
use serde::{Deserialize, Serialize};

const BUCKETS: usize = 1024;

/// The spread of a batch's fight lengths, in frames.
///
/// The percentiles come from a histogram, and are within a thousandth of the longest fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// The average.
    pub mean: f64,
    /// The shortest fight.
    pub min: Frames,
    /// One fight in ten is this short or shorter.
    pub p10: Frames,
    /// Half of the fights are this short or shorter.
    pub median: Frames,
    /// Nine fights in ten are this short or shorter.
    pub p90: Frames,
    /// The longest fight.
    pub max: Frames,
}

/// Buckets double in width as longer fights come. The final width depends only on the longest
/// fight, so histograms merge to the same result in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Histogram {
    counts: Box<[u64]>,
    /// A bucket is `1 << shift` frames wide.
    shift: u32,
}

impl Histogram {
    pub(super) fn new() -> Histogram {
        Histogram { counts: Box::new([0; BUCKETS]), shift: 0 }
    }

    pub(super) fn add(&mut self, length: Frames, fights: u64) {
        while (length.0 >> self.shift) as usize >= BUCKETS {
            for bucket in 1..BUCKETS {
                self.counts[bucket / 2] += std::mem::take(&mut self.counts[bucket]);
            }
            self.shift += 1;
        }
        self.counts[(length.0 >> self.shift) as usize] += fights;
    }

    pub(super) fn merge(&mut self, other: &Histogram) {
        // From the top, so that this one is at least as coarse before the rest are added.
        for (bucket, &count) in other.counts.iter().enumerate().rev().filter(|(_, n)| **n > 0) {
            self.add(Frames((bucket as u32) << other.shift), count);
        }
    }

    pub(super) fn lengths(&self, frames: u64, min: Frames, max: Frames) -> Lengths {
        let fights: u64 = self.counts.iter().sum();
        let percentile = |percent: u64| {
            let mut seen = 0;
            let bucket = self.counts.iter().position(|count| {
                seen += count;
                seen * 100 >= fights * percent
            });
            let middle = ((bucket.unwrap_or(0) as u32) << self.shift) + (1 << self.shift) / 2;
            Frames(middle).clamp(min, max)
        };
        let mean = frames as f64 / fights.max(1) as f64;
        Lengths { mean, min, p10: percentile(10), median: percentile(50), p90: percentile(90), max }
    }
}
