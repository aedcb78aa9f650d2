//! Wins, losses and a few measures, for jobs that compare many matchups.

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    ops::{AddAssign, Range},
};

use duelist_core::{Brain, Digest, Side, World};
use serde::{Deserialize, Serialize, ser::SerializeStruct};

use crate::{
    Batch, Estimate, FightError, FightHash, Matchup, Measure, Slice, Summary,
    measure::{Counter, Ratio},
    mishap::Mishaps,
    sim::Z,
    wilson_interval,
};

/// How some fights came out for the first fighter. Scores add up exactly, in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The fights that it won.
    pub wins: u64,
    /// The fights that nobody won.
    pub draws: u64,
    /// The fights that it lost.
    pub losses: u64,
    /// The sum of their lengths.
    pub frames: u64,
    /// Covers every fight. It is the hash of the [`Report`](crate::Report) of the same batch.
    pub hash: FightHash,
    /// The sum of their lengths' squares.
    pub(crate) squares: u128,
}

impl Score {
    /// The score of a batch's fight number `fight`.
    pub(crate) fn of(fight: u64, Summary { verdict, frames, hash }: Summary) -> Score {
        let [wins, draws, losses] =
            [Some(Side::Fighter), None, Some(Side::Rivals)].map(|it| (verdict.winner == it).into());
        let hash = FightHash(Digest::of([fight, hash.0]));
        let squares = u128::from(frames.0).pow(2);
        Score { wins, draws, losses, frames: frames.0.into(), hash, squares }
    }

    /// How many fights were played.
    pub fn fights(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Wins over fights.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.fights().max(1) as f64
    }

    /// The 95% Wilson interval of the win rate.
    pub fn ci95(&self) -> [f64; 2] {
        wilson_interval(self.wins, self.fights())
    }

    /// The mean length, in seconds.
    pub(crate) fn length(&self, tick_rate: u32) -> Estimate {
        let fights = self.fights().max(1) as f64;
        let mean = self.frames as f64 / fights;
        let variance = (self.squares as f64 / fights - mean * mean).max(0.0);
        let margin = Z * (variance / (fights - 1.0).max(1.0)).sqrt();
        let seconds = |frames: f64| frames.max(0.0) / f64::from(tick_rate);
        Estimate { value: seconds(mean), ci95: [mean - margin, mean + margin].map(seconds) }
    }

    /// The same fights, as the rivals count them.
    pub fn reversed(self) -> Score {
        Score { wins: self.losses, losses: self.wins, ..self }
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.frames += other.frames;
        self.squares += other.squares;
        self.hash.0 = self.hash.0.wrapping_add(other.hash.0);
    }
}

impl Serialize for Score {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct("Score", 8)?;
        fields.serialize_field("fights", &self.fights())?;
        fields.serialize_field("wins", &self.wins)?;
        fields.serialize_field("draws", &self.draws)?;
        fields.serialize_field("losses", &self.losses)?;
        fields.serialize_field("win_rate", &self.win_rate())?;
        fields.serialize_field("ci95", &self.ci95())?;
        fields.serialize_field("frames", &self.frames)?;
        fields.serialize_field("hash", &self.hash)?;
        fields.end()
    }
}

/// Every field of a [`Score`], so that a shard's scores can be added to.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Score")]
pub(crate) struct ScoreFields {
    wins: u64,
    draws: u64,
    losses: u64,
    frames: u64,
    hash: FightHash,
    squares: u128,
}

/// The score of some fights, with the sums that a batch's measures need.
#[derive(Clone, Default)]
pub(crate) struct Measured {
    pub score: Score,
    /// One for each of the batch's measures, or none if they need only the score.
    pub ratios: Vec<Ratio>,
}

impl Measured {
    pub(crate) fn fights(&self) -> u64 {
        self.score.fights()
    }

    pub(crate) fn merge(&mut self, other: &Measured) {
        self.score += other.score;
        self.ratios.resize(self.ratios.len().max(other.ratios.len()), Ratio::default());
        for (own, other) in self.ratios.iter_mut().zip(&other.ratios) {
            *own += *other;
        }
    }

    /// The figure of `measure`, which has this `place` among the batch's measures.
    pub(crate) fn estimate(&self, measure: &Measure, place: usize, tick_rate: u32) -> Estimate {
        let ratio = self.ratios.get(place).copied().unwrap_or_default();
        match measure {
            Measure::WinRate => Estimate { value: self.score.win_rate(), ci95: self.score.ci95() },
            Measure::Length => self.score.length(tick_rate),
            Measure::Share(_) | Measure::Time(_) => ratio.fraction(self.fights()),
            Measure::PerMinute(_) => ratio.rate(self.fights(), 60.0 * f64::from(tick_rate)),
        }
    }

    /// Whether `measure`, the batch's only one, is a share of nothing. More fights like these would
    /// leave its interval as wide as it is.
    pub(crate) fn has_no_uses(&self, measure: &Measure) -> bool {
        measure.subject().is_some() && self.ratios.iter().all(Ratio::is_empty)
    }

    /// Is equal for fights that ended alike, took as long and gave the same counts. Their hashes may
    /// differ: a point of health changes every hash, and no fight until it takes one more blow.
    pub(crate) fn signature(&self) -> (u64, u64, u64, u128, &[Ratio]) {
        let Score { wins, draws, frames, squares, .. } = self.score;
        (wins, draws, frames, squares, &self.ratios)
    }
}

/// What came of the same fights in each of several matchups.
#[derive(Default)]
pub(crate) struct Scored {
    /// By matchup.
    pub scores: Vec<Measured>,
    /// The fights are numbered through the job, one matchup after another.
    pub mishaps: Mishaps,
}

/// The one of many matchups that a thread is playing.
pub(crate) struct Held<M>(Option<(usize, M)>);

impl<M> Held<M> {
    pub(crate) const NOTHING: Held<M> = Held(None);

    pub(crate) fn get<E>(
        &mut self,
        which: usize,
        set_up: impl FnOnce() -> Result<M, E>,
    ) -> Result<&mut M, E> {
        let kept = self.0.take().filter(|(own, _)| *own == which);
        let matchup = kept.map_or_else(set_up, |(_, matchup)| Ok(matchup))?;
        Ok(&mut self.0.insert((which, matchup)).1)
    }
}

impl Batch<'_> {
    /// Plays the whole batch, on the same seeds, in each of `count` matchups. A thread holds only
    /// the one that it is playing, so `set_up` may be asked for a matchup more than once.
    ///
    /// An interrupted job returns the scores of the first few, of which the last may lack fights.
    pub fn scores<W: World, B: Brain, M, E>(
        &self,
        count: usize,
        set_up: impl Fn(usize) -> Result<M, E> + Sync,
    ) -> Result<Vec<Score>, E>
    where
        M: Borrow<Matchup<W, B>> + Send,
        E: From<FightError> + Send,
    {
        let scored = self.measures(&[]).scores_in(0..self.fights, count, Slice::ALL, set_up)?;
        Ok(scored.scores.iter().map(|measured| measured.score).collect())
    }

    /// The same for some of the batch's fights, so that a score can be added to later, and for one
    /// slice of that job.
    pub(crate) fn scores_in<W: World, B: Brain, M, E>(
        &self,
        fights: Range<u64>,
        count: usize,
        slice: Slice,
        set_up: impl Fn(usize) -> Result<M, E> + Sync,
    ) -> Result<Scored, E>
    where
        M: Borrow<Matchup<W, B>> + Send,
        E: From<FightError> + Send,
    {
        let each = fights.end - fights.start;
        let fresh = || (Held::NOTHING, BTreeMap::new(), Mishaps::default());
        let load = |which| {
            let matchup = set_up(which)?;
            let counter = Counter::new::<W, B>(matchup.borrow(), self.measures);
            Ok::<_, E>((matchup, counter))
        };
        let play = |(held, scores, mishaps): &mut (Held<_>, BTreeMap<_, Measured>, Mishaps),
                    number| {
            let which = (number / each) as usize;
            let in_batch = fights.start + number % each;
            let seed = self.seed_of(in_batch);
            let (matchup, counter) = held.get(which, || load(which))?;
            let matchup: &Matchup<W, B> = M::borrow(matchup);
            let measured = scores.entry(which).or_default();
            let mut fight = matchup.fight(seed);
            let summary = match counter {
                None => fight.finish(&mut ())?,
                Some(counter) => {
                    measured.ratios.resize(self.measures.len(), Ratio::default());
                    counter.play(&mut fight, self.measures, &mut measured.ratios)?
                }
            };
            measured.score += Score::of(in_batch, summary);
            mishaps.count(matchup, (number, seed), &fight.runtime.raised_errors);
            Ok::<(), E>(())
        };
        let all = each.saturating_mul(count as u64);
        let mut total = Scored::default();
        for (_, scores, mishaps) in self.spread(slice.share(all), all, fresh, play)? {
            total.mishaps.merge(&mishaps);
            for (which, score) in scores {
                total.scores.resize(total.scores.len().max(which + 1), Measured::default());
                total.scores[which].merge(&score);
            }
        }
        Ok(total)
    }
}
