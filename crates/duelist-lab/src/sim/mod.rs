//! Many fights, on many threads, with one answer.

mod batch;
mod interval;
mod lengths;
mod report;
mod tally;

pub use batch::Batch;
pub(crate) use interval::Z;
pub use interval::wilson_interval;
pub use lengths::Lengths;
pub use report::{Extreme, Extremes, FighterReport, Report, Stop};

use duelist_core::{Brain, World};

use crate::{FightError, Matchup};
use tally::Tally;

/// How many fights are played before the precision is first looked at.
const FIRST_ROUND: u64 = 256;

impl<W: World + Sync, B: Brain + Sync> Matchup<W, B> {
    /// Plays a batch of fights. The report is the same on any number of threads.
    ///
    /// If a brain has a fault, the error is that of the earliest fight that shows it.
    pub fn sim(&self, batch: &Batch<'_>) -> Result<Report, FightError> {
        let mut total = Tally::new(self);
        let stop = loop {
            let needed = batch.precision.map(|precision| total.fights_for(precision));
            if needed.is_some_and(|needed| needed <= total.fights) {
                break Stop::Precision;
            } else if total.fights >= batch.fights {
                break Stop::Fights;
            } else if batch.is_interrupted() {
                break Stop::Interrupted;
            }
            // Rounds depend only on the results so far, so every run stops at the same fight.
            let planned =
                needed.unwrap_or(u64::MAX).max(total.fights + FIRST_ROUND).min(batch.fights);
            let trusted =
                needed.map_or(u64::MAX, |_| total.fights.saturating_mul(4).max(FIRST_ROUND));
            let round = total.fights..planned.min(trusted);
            let play = |tally: &mut Tally, fight| tally.play(self, fight, batch.seed_of(fight));
            for part in batch.spread(round, planned, || Tally::new(self), play)? {
                total.merge(&part);
            }
        };
        Ok(Report::new(self, batch, &total, stop))
    }
}
