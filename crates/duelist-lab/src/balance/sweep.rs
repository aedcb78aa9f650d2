//! Every combination of some values, on the same seeds.

use std::borrow::Borrow;

use duelist_core::{Brain, World};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::Serialize;

use super::{Knob, Notches, Reading, blame, check_keys, play, settings};
use crate::{
    Batch, Matchup, Measure, Mishap, Shard, Slice, Stop,
    score::{Measured, Scored},
    shard::{Totals, Work},
};

const MAX_POINTS: usize = 10_000;

/// A grid of results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    /// The seed of the batch that each point played.
    pub seed: u64,
    /// How many fights that batch has.
    pub fights: u64,
    /// Why it ended.
    pub stopped: Stop,
    /// What was varied.
    pub keys: Vec<Knob>,
    /// What [`Batch::measures`] asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<Measure>,
    /// The last key changes fastest. An interrupted sweep has only the points that it finished.
    pub points: Vec<Reading>,
    /// What the brains raised and fought on after, at all of the points together.
    pub errors: Vec<Mishap>,
}

impl Sweep {
    /// The point that has, for each key, the value at this position.
    pub fn at(&self, positions: &[usize]) -> Option<&Reading> {
        let step = |sum: usize, (knob, &at): (&Knob, &usize)| {
            (at <= knob.last()).then(|| sum * knob.values().len() + at)
        };
        let number = self.keys.iter().zip(positions).try_fold(0, step)?;
        self.points.get(number).filter(|_| positions.len() == self.keys.len())
    }

    /// The keys whose values all gave the same wins, draws, lengths and measures.
    pub fn idle_keys(&self) -> Vec<&str> {
        let agree = |a: &Reading, b: &Reading| {
            let ends = |it: &Reading| (it.score.wins, it.score.draws, it.length);
            ends(a) == ends(b) && a.measures == b.measures
        };
        let grid = grid(&self.keys);
        let is_idle = |&which: &usize| {
            let is_same = |(notches, point): (&Notches, &Reading)| {
                let mut first = notches.clone();
                first[which] = 0;
                self.at(&first).is_some_and(|first| agree(first, point))
            };
            self.keys[which].last() > 0 && grid.iter().zip(&self.points).all(is_same)
        };
        let all = (0..self.keys.len()).filter(|_| self.points.len() == grid.len());
        all.filter(is_idle).map(|which| self.keys[which].key()).collect()
    }
}

fn grid(knobs: &[Knob]) -> Vec<Notches> {
    knobs.iter().fold(vec![Vec::new()], |grid, knob| {
        let extend = |start: Notches| (0..=knob.last()).map(move |at| [&start[..], &[at]].concat());
        grid.into_iter().flat_map(extend).collect()
    })
}

fn check_size(knobs: &[Knob]) -> Result<(), Diagnostic> {
    let sizes = || knobs.iter().map(|knob| knob.values().len());
    if sizes().fold(1, usize::saturating_mul) <= MAX_POINTS {
        return Ok(());
    }
    let shape = sizes().map(|size| size.to_string()).collect::<Vec<_>>().join(" by ");
    Err(Diagnostic::new(format!("a grid of {shape} is over the limit of {MAX_POINTS} points"))
        .help("take longer steps or fewer keys, or let `tune` search the ranges"))
}

impl Batch<'_> {
    /// Plays the whole batch with every combination of the knobs' values, of which there may be
    /// 10,000. `set_up` is given each key with a value, and every point must load before any fight.
    pub fn sweep<W: World, B: Brain, M: Borrow<Matchup<W, B>> + Send>(
        &self,
        knobs: &[Knob],
        set_up: impl Fn(&[(&str, &str)]) -> Result<M, Diagnostics> + Sync,
    ) -> Result<Sweep, Diagnostics> {
        check_keys(knobs).and_then(|()| check_size(knobs))?;
        let load = |notches: &Notches| {
            let settings = settings(knobs, notches);
            let loaded = set_up(&settings).map_err(|errors| blame(errors, &settings));
            loaded.map(|matchup| matchup.borrow().tick_rate())
        };
        let mut grid = grid(knobs);
        let all: Vec<_> = grid.iter().map(|notches| settings(knobs, notches)).collect();
        let tick_rate = load(&grid[0])?;
        // A value that is refused is most often at an end of its range, so those are tried first.
        let is_inner = |&(knob, &at): &(&Knob, &usize)| at != 0 && at != knob.last();
        grid.sort_by_cached_key(|notches| knobs.iter().zip(notches).filter(is_inner).count());
        let count = grid.len() as u64;
        let unseen = self.progress(&|_, _| ());
        unseen.spread(1..count, count, || (), |(), at| load(&grid[at as usize]).map(drop))?;

        let scored = play(self, 0..self.fights, &all, Slice::ALL, |at| set_up(&all[at]))?;
        Ok(self.sweep_of(knobs, scored, tick_rate))
    }

    /// Plays one slice of a [sweep](Batch::sweep), and loads only the points that it needs.
    pub fn sweep_shard<W: World, B: Brain, M: Borrow<Matchup<W, B>> + Send>(
        &self,
        knobs: &[Knob],
        slice: Slice,
        set_up: impl Fn(&[(&str, &str)]) -> Result<M, Diagnostics> + Sync,
    ) -> Result<Shard, Diagnostics> {
        check_keys(knobs).and_then(|()| check_size(knobs))?;
        let all = Vec::from_iter(grid(knobs).iter().map(|notches| settings(knobs, notches)));
        let Scored { scores, mishaps } =
            play(self, 0..self.fights, &all, slice, |at| set_up(&all[at]))?;
        let played = scores.into_iter().enumerate().filter(|(_, score)| score.fights() > 0);
        let totals = played
            .map(|(at, Measured { score, ratios })| (at, Totals { score, wins: [0; 2], ratios }));
        Ok(self.shard(slice, Work::Scores(totals.collect(), mishaps))?)
    }

    /// The result of [`Batch::sweep`] in a world of this tick rate, from a shard of each slice.
    pub fn sweep_from(
        &self,
        knobs: &[Knob],
        tick_rate: u32,
        shards: Vec<Shard>,
    ) -> Result<Sweep, Diagnostic> {
        check_keys(knobs).and_then(|()| check_size(knobs))?;
        let mut scores = vec![Measured::default(); grid(knobs).len()];
        let (parts, mishaps) = self.gather_scores(shards, scores.len())?;
        for (point, Totals { score, ratios, .. }) in parts {
            scores[point].merge(&Measured { score, ratios });
        }
        Ok(self.sweep_of(knobs, Scored { scores, mishaps }, tick_rate))
    }

    fn sweep_of(
        &self,
        knobs: &[Knob],
        Scored { scores, mishaps }: Scored,
        tick_rate: u32,
    ) -> Sweep {
        let grid = grid(knobs);
        let finished = grid.iter().zip(scores).filter(|(_, score)| score.fights() == self.fights);
        let points: Vec<_> = finished
            .map(|(at, score)| Reading::new(&settings(knobs, at), &score, self.measures, tick_rate))
            .collect();
        let is_cut_short = points.len() < grid.len() && self.is_interrupted();
        let stopped = if is_cut_short { Stop::Interrupted } else { Stop::Fights };
        Sweep {
            seed: self.seed,
            fights: self.fights,
            stopped,
            keys: knobs.into(),
            measures: self.measures.into(),
            points,
            errors: mishaps.list(),
        }
    }
}
