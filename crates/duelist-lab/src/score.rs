//! Wins and losses alone, for jobs that compare many matchups.

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    ops::{AddAssign, Range},
};

use duelist_core::{Brain, Digest, Side, World};
use serde::{Serialize, ser::SerializeStruct};

use crate::{
    Batch, FightError, FightHash, Matchup, Slice, Summary, mishap::Mishaps, wilson_interval,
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

/// What came of the same fights in each of several matchups.
#[derive(Default)]
pub(crate) struct Scored {
    /// By matchup.
    pub scores: Vec<Score>,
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
    ) -> Result<&M, E> {
        let kept = self.0.take().filter(|(own, _)| *own == which);
        let matchup = kept.map_or_else(set_up, |(_, matchup)| Ok(matchup))?;
        Ok(&self.0.insert((which, matchup)).1)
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
        Ok(self.scores_in(0..self.fights, count, Slice::ALL, set_up)?.scores)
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
        let play = |(held, scores, mishaps): &mut (Held<M>, BTreeMap<_, Score>, Mishaps),
                    number| {
            let which = (number / each) as usize;
            let in_batch = fights.start + number % each;
            let seed = self.seed_of(in_batch);
            let matchup: &Matchup<W, B> = held.get(which, || set_up(which))?.borrow();
            let mut fight = matchup.fight(seed);
            *scores.entry(which).or_default() += Score::of(in_batch, fight.finish(&mut ())?);
            mishaps.count(matchup, (number, seed), &fight.table.slips);
            Ok::<(), E>(())
        };
        let all = each.saturating_mul(count as u64);
        let mut total = Scored::default();
        for (_, scores, mishaps) in self.spread(slice.share(all), all, fresh, play)? {
            total.mishaps.merge(&mishaps);
            for (which, score) in scores {
                total.scores.resize(total.scores.len().max(which + 1), Score::default());
                total.scores[which] += score;
            }
        }
        Ok(total)
    }
}
