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
pub use report::{Extreme, Extremes, FighterReport, Precision, Report, Stop};

use duelist_core::{Brain, Outlined, Seat, Site, World};
use duelist_lang::{Diagnostic, Diagnostics};

use crate::{
    Coverage, Fight, FightError, Matchup, Shard, Slice, Summary,
    coverage::{CoverageObserver, Usage},
    shard::{Work, foreign},
};
pub(crate) use tally::Tally;

/// How many fights are played before the precision is first looked at.
const FIRST_ROUND: u64 = 256;

/// See [`Matchup::sim`].
pub(crate) fn run<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    batch: &Batch<'_>,
) -> Result<Report, FightError> {
    let play = |tally: &mut Tally, (): &mut (), fight: &mut Fight<'_, W, B>| fight.finish(tally);
    play_rounds(matchup, batch, || (), play, |()| ())
}

/// See [`Matchup::sim_shard`].
pub(crate) fn run_slice<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    batch: &Batch<'_>,
    slice: Slice,
) -> Result<Shard, Diagnostics> {
    let play = |tally: &mut Tally, number| {
        count_fight(matchup, batch, number, tally, |fight, tally| fight.finish(tally))
    };
    let fights = slice.share(batch.fights);
    let mut total = Tally::new(matchup);
    let parts = batch.spread(fights.clone(), fights.end, || Tally::new(matchup), play)?;
    parts.iter().for_each(|part| total.merge(part));
    Ok(batch.shard(slice, Work::Sim(total.into()))?)
}

/// See [`Matchup::sim_from`].
pub(crate) fn merge_shards<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    batch: &Batch<'_>,
    shards: Vec<Shard>,
) -> Result<Report, Diagnostic> {
    let mut total = Tally::new(matchup);
    for work in batch.gather(shards)? {
        match work {
            Work::Sim(part) if part.is_like(&total) => total.merge(&part),
            _ => return Err(foreign()),
        }
    }
    Ok(Report::new(matchup, batch, &total, Stop::Fights))
}

/// Has `play` play the batch's fight number `number`, and counts it.
fn count_fight<W: World + Sync, B: Brain + Sync>(
    matchup: &Matchup<W, B>,
    batch: &Batch<'_>,
    number: u64,
    tally: &mut Tally,
    play: impl FnOnce(&mut Fight<'_, W, B>, &mut Tally) -> Result<Summary, FightError>,
) -> Result<(), FightError> {
    let seed = batch.seed_of(number);
    let mut fight = matchup.fight(seed);
    let summary = play(&mut fight, tally)?;
    tally.count(number, seed, summary);
    tally.mishaps.count(matchup, (number, seed), &fight.runtime.raised_errors);
    Ok(())
}

/// See [`Matchup::sim_with_coverage`].
pub(crate) fn run_with_coverage<W: World + Sync, B: Outlined + Sync>(
    matchup: &Matchup<W, B>,
    batch: &Batch<'_>,
) -> Result<(Report, Coverage), FightError> {
    let brain = &matchup.brains()[0];
    let moves = &matchup.role(Seat(0)).moves;
    let fresh = || Usage::new(moves.len());
    let play = |tally: &mut Tally, usage: &mut Usage, fight: &mut Fight<'_, W, B>| {
        let summary = fight.finish(&mut CoverageObserver(usage, tally));
        usage.end_fight();
        summary
    };
    let mut all = fresh();
    let report = play_rounds(matchup, batch, fresh, play, |part| all.merge(&part))?;
    let file = brain.place(Site(0)).map(|place| place.file).unwrap_or_default();
    Ok((report, all.coverage(&file, &brain.passages(), moves)))
}

/// Each thread keeps a `fresh` extra beside its tally, and hands it to `gather` after a round.
fn play_rounds<W: World + Sync, B: Brain + Sync, X: Send>(
    matchup: &Matchup<W, B>,
    batch: &Batch<'_>,
    fresh: impl Fn() -> X + Sync,
    play: impl Fn(&mut Tally, &mut X, &mut Fight<'_, W, B>) -> Result<Summary, FightError> + Sync,
    mut gather: impl FnMut(X),
) -> Result<Report, FightError> {
    let count = |(tally, extra): &mut (Tally, X), number| {
        count_fight(matchup, batch, number, tally, |fight, tally| play(tally, extra, fight))
    };
    let mut total = Tally::new(matchup);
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
        let planned = needed.unwrap_or(u64::MAX).max(total.fights + FIRST_ROUND).min(batch.fights);
        let trusted = needed.map_or(u64::MAX, |_| total.fights.saturating_mul(4).max(FIRST_ROUND));
        let round = total.fights..planned.min(trusted);
        for (part, extra) in
            batch.spread(round, planned, || (Tally::new(matchup), fresh()), count)?
        {
            total.merge(&part);
            gather(extra);
        }
    };
    Ok(Report::new(matchup, batch, &total, stop))
}
