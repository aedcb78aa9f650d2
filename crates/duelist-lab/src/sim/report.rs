//! What a batch found.

use duelist_core::{Brain, Frames, World};
use indexmap::IndexMap;
use serde::Serialize;

use super::{
    Batch, Lengths,
    tally::{Record, Tally},
    wilson_interval,
};
use crate::{FightHash, Matchup, Mishap};

/// The totals of a batch. Counts are exact; a win rate is an estimate, and comes with its interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many fights were played.
    pub fights: u64,
    /// The batch's seed.
    pub seed: u64,
    /// Why no more were played.
    pub stopped: Stop,
    /// How near it came to the precision that was asked for, if any was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<Precision>,
    /// The sum of their lengths.
    pub frames: u64,
    /// Frames a second.
    pub tick_rate: u32,
    /// Covers every fight.
    pub hash: FightHash,
    /// The fights that nobody won.
    pub draws: u64,
    /// The fights that ran out of time, won or not.
    pub timeouts: u64,
    /// How long the fights were.
    pub lengths: Lengths,
    /// The first fighter, and then its rivals.
    pub fighters: Vec<FighterReport>,
    /// The fights worth a look. `None` if there were no fights.
    pub extremes: Option<Extremes>,
    /// What the brains raised and fought on after.
    pub errors: Vec<Mishap>,
}

/// How closely a batch knows its win rates. Each figure is half the width of a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Precision {
    /// What was asked for.
    pub wanted: f64,
    /// That of the widest interval.
    pub achieved: f64,
    /// Whether it is narrow enough.
    pub reached: bool,
}

/// Why a batch ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// It had played all of its fights.
    Fights,
    /// Its intervals were narrow enough.
    Precision,
    /// It was told to.
    Interrupted,
}

/// One fighter's totals over a batch.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FighterReport {
    /// The fighter's name.
    pub name: String,
    /// The fights that its side won.
    pub wins: u64,
    /// Wins over fights.
    pub win_rate: f64,
    /// The 95% Wilson interval of the win rate.
    pub ci95: [f64; 2],
    /// How often each move began.
    pub moves: IndexMap<String, u64>,
    /// How often each move dealt damage.
    pub hits: IndexMap<String, u64>,
    /// The damage that each move dealt.
    pub damage: IndexMap<String, u64>,
    /// The frames spent in each state.
    pub states: IndexMap<String, u64>,
    /// How often each act began.
    pub acts: IndexMap<String, u64>,
}

/// The outliers of a batch. Of equal fights, the earliest is named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Extremes {
    /// The shortest fight.
    pub shortest: Extreme,
    /// The longest fight.
    pub longest: Extreme,
    /// The fight with the highest margin.
    pub best: Extreme,
    /// The fight with the lowest margin.
    pub worst: Extreme,
}

/// One fight of a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Extreme {
    /// The seed that plays it on its own.
    pub seed: u64,
    /// How long it took.
    pub frames: Frames,
    /// Who won; `None` for a draw.
    pub winner: Option<String>,
    /// The damage that the first fighter dealt, less the damage that it took.
    pub margin: i64,
}

fn by_name<'a>(
    names: impl IntoIterator<Item = &'a String>,
    counts: &[u64],
) -> IndexMap<String, u64> {
    names.into_iter().cloned().zip(counts.iter().copied()).collect()
}

impl Report {
    pub(super) fn new<W: World, B: Brain>(
        matchup: &Matchup<W, B>,
        batch: &Batch<'_>,
        tally: &Tally,
        stopped: Stop,
    ) -> Report {
        let cast = matchup.world().cast().iter().zip(matchup.brains());
        let fighters = cast.zip(&tally.fighters).map(|((role, brain), own)| {
            let moves = || role.moves.iter().map(|member| &member.name);
            FighterReport {
                name: role.name.clone(),
                wins: own.wins,
                win_rate: own.wins as f64 / tally.fights.max(1) as f64,
                ci95: wilson_interval(own.wins, tally.fights),
                moves: by_name(moves(), &own.uses),
                hits: by_name(moves(), &own.hits),
                damage: by_name(moves(), &own.damage),
                states: by_name(brain.states(), &own.states),
                acts: by_name(brain.acts(), &own.acts),
            }
        });
        let extreme = |Record { seed, summary, margin, .. }: Record| {
            let winner = summary.verdict.winner.map(|side| matchup.side_name(side));
            Extreme { seed, frames: summary.frames, winner, margin }
        };
        let extremes = match tally.records.map(|record| record.map(extreme)) {
            [Some(shortest), Some(longest), Some(best), Some(worst)] => {
                Some(Extremes { shortest, longest, best, worst })
            }
            _ => None,
        };
        let lengths = extremes.as_ref().map_or(Lengths::default(), |found| {
            tally.lengths.lengths(tally.frames, found.shortest.frames, found.longest.frames)
        });
        let half_widths = tally.fighters.iter().map(|own| {
            let [low, high] = wilson_interval(own.wins, tally.fights);
            (high - low) / 2.0
        });
        let achieved = half_widths.fold(0.0, f64::max);
        let precision = batch.precision.map(|wanted| {
            let reached = tally.fights_for(wanted) <= tally.fights;
            Precision { wanted, achieved, reached }
        });
        Report {
            fights: tally.fights,
            seed: batch.seed,
            stopped,
            precision,
            frames: tally.frames,
            tick_rate: matchup.tick_rate(),
            hash: FightHash(tally.hash),
            draws: tally.draws,
            timeouts: tally.timeouts,
            lengths,
            fighters: fighters.collect(),
            extremes,
            errors: tally.mishaps.list(),
        }
    }
}
