//! The running totals of a batch. They are integers, so they merge exactly and in any order.

use std::cmp::Reverse;

use duelist_core::{Brain, Digest, Entry, Finish, Frames, Kind, Side, World};
use serde::{Deserialize, Serialize};

use super::{interval, lengths::Histogram};
use crate::{Matchup, Observer, Summary, mishap::Mishaps};

#[derive(Serialize, Deserialize)]
pub(crate) struct Tally {
    pub fights: u64,
    pub frames: u64,
    pub hash: u64,
    pub draws: u64,
    pub timeouts: u64,
    pub(super) lengths: Histogram,
    pub(super) fighters: Vec<FighterTally>,
    pub mishaps: Mishaps,
    /// The highest scoring fight so far by each of [`scores`].
    pub(super) records: [Option<Record>; 4],
    /// In the fight being played: the damage that the first side has dealt, less what it has taken.
    margin: i64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FighterTally {
    side: Side,
    pub wins: u64,
    /// By move.
    pub uses: Vec<u64>,
    pub hits: Vec<u64>,
    pub damage: Vec<u64>,
    /// Frames, by state.
    pub states: Vec<u64>,
    pub acts: Vec<u64>,
    /// In the fight being played: the state that it is in, and since when.
    current: Option<(usize, Frames)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Record {
    /// Of two equal scores, the earlier fight keeps the record.
    rank: (i64, Reverse<u64>),
    pub seed: u64,
    pub summary: Summary,
    pub margin: i64,
}

/// What makes a fight the shortest, the longest, the first side's best and its worst.
fn scores(frames: Frames, margin: i64) -> [i64; 4] {
    [-i64::from(frames.0), frames.0.into(), margin, -margin]
}

impl Tally {
    pub(crate) fn new<W: World, B: Brain>(matchup: &Matchup<W, B>) -> Tally {
        let cast = matchup.world().cast().iter().zip(matchup.brains());
        let fighters = cast.map(|(role, brain)| FighterTally {
            side: role.side,
            wins: 0,
            uses: vec![0; role.moves.len()],
            hits: vec![0; role.moves.len()],
            damage: vec![0; role.moves.len()],
            states: vec![0; brain.states().len()],
            acts: vec![0; brain.acts().len()],
            current: None,
        });
        Tally {
            fights: 0,
            frames: 0,
            hash: 0,
            draws: 0,
            timeouts: 0,
            lengths: Histogram::new(),
            fighters: fighters.collect(),
            mishaps: Mishaps::default(),
            records: [None; 4],
            margin: 0,
        }
    }

    /// Counts the batch's fight number `fight`, which it has just observed.
    pub(super) fn count(&mut self, fight: u64, seed: u64, summary: Summary) {
        let Summary { verdict, frames, hash } = summary;
        self.fights += 1;
        self.frames += u64::from(frames.0);
        self.hash = self.hash.wrapping_add(Digest::of([fight, hash.0]));
        self.draws += u64::from(verdict.winner.is_none());
        self.timeouts += u64::from(verdict.finish == Finish::Time);
        self.lengths.add(frames, 1);
        for fighter in &mut self.fighters {
            fighter.wins += u64::from(verdict.winner == Some(fighter.side));
            fighter.leave_state(frames);
        }
        let margin = std::mem::take(&mut self.margin);
        let record = |score| Some(Record { rank: (score, Reverse(fight)), seed, summary, margin });
        self.challenge(scores(frames, margin).map(record));
    }

    fn challenge(&mut self, challengers: [Option<Record>; 4]) {
        for (held, challenger) in self.records.iter_mut().zip(challengers) {
            *held = held.iter().copied().chain(challenger).max_by_key(|record| record.rank);
        }
    }

    pub(crate) fn first_fighter(&mut self) -> &mut FighterTally {
        &mut self.fighters[0]
    }

    /// Whether the two count the same things.
    pub(super) fn is_like(&self, other: &Tally) -> bool {
        let shape = |it: &FighterTally| [it.uses.len(), it.states.len(), it.acts.len()];
        self.fighters.iter().map(shape).eq(other.fighters.iter().map(shape))
    }

    pub(super) fn merge(&mut self, other: &Tally) {
        self.fights += other.fights;
        self.frames += other.frames;
        self.hash = self.hash.wrapping_add(other.hash);
        self.draws += other.draws;
        self.timeouts += other.timeouts;
        self.lengths.merge(&other.lengths);
        self.mishaps.merge(&other.mishaps);
        self.challenge(other.records);
        for (own, other) in self.fighters.iter_mut().zip(&other.fighters) {
            own.wins += other.wins;
            let sums =
                [&mut own.uses, &mut own.hits, &mut own.damage, &mut own.states, &mut own.acts];
            let parts = [&other.uses, &other.hits, &other.damage, &other.states, &other.acts];
            let counts = sums.into_iter().flatten().zip(parts.into_iter().flatten());
            counts.for_each(|(sum, part)| *sum += part);
        }
    }

    /// About how many fights in all pin every win rate down to `half_width` either way.
    pub(super) fn fights_for(&self, half_width: f64) -> u64 {
        let needed = |f: &FighterTally| interval::trials_needed(f.wins, self.fights, half_width);
        self.fighters.iter().map(needed).max().unwrap_or(0)
    }
}

impl FighterTally {
    /// Returns whether it was in a state.
    pub(crate) fn leave_state(&mut self, frame: Frames) -> bool {
        let Some((state, since)) = self.current.take() else { return false };
        self.states[state] += u64::from(frame.0.saturating_sub(since.0));
        true
    }
}

impl Observer for Tally {
    const LOG_ONLY: bool = true;

    #[inline]
    fn entry(&mut self, frame: Frames, entry: Entry) {
        let fighter = &mut self.fighters[entry.seat.index()];
        let subject = entry.subject as usize;
        match entry.kind {
            Kind::Move => fighter.uses[subject] += 1,
            Kind::Act => fighter.acts[subject] += 1,
            Kind::Hit | Kind::Critical => {
                let damage = i64::from(entry.amount.max(0));
                fighter.hits[subject] += 1;
                fighter.damage[subject] += damage as u64;
                self.margin += if fighter.side == Side::Fighter { damage } else { -damage };
            }
            Kind::State => {
                // The frames before a fighter's first turn count toward its first state.
                let since = if fighter.leave_state(frame) { frame } else { Frames(0) };
                fighter.current = Some((subject, since));
            }
            _ => {}
        }
    }
}
