//! Everyone against everyone.

use std::{
    borrow::Borrow,
    cmp::Reverse,
    collections::BTreeMap,
    sync::atomic::{AtomicU16, Ordering::Relaxed},
};

use duelist_core::{Brain, Digest, World};
use duelist_lang::{Diagnostic, Diagnostics};

use super::placing::{Placing, rank};
use crate::{
    Batch, FightError, Matchup, Mishap, Score, Shard, Slice,
    mishap::Mishaps,
    shard::{Totals, Work},
};

/// What came of [`Batch::round_robin`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundRobin {
    entrants: usize,
    fights: u64,
    seed: u64,
    /// For each pairing, the wins of its earlier entrant and of its later one.
    wins: Vec<[u32; 2]>,
    total: Score,
    mishaps: Mishaps,
}

/// The most fights of each pairing in one lap. A lap counts their wins in 16 bits, since the largest
/// roster has fifty million pairings.
const LONGEST_LAP: u64 = u16::MAX as u64;

/// Pairings are numbered so that a new last entrant renumbers none.
fn pairing(earlier: usize, later: usize) -> usize {
    later * later.saturating_sub(1) / 2 + earlier
}

fn entrants_of(pairing_number: usize) -> [usize; 2] {
    let later = (8 * pairing_number + 1).isqrt().div_ceil(2);
    [pairing_number - pairing(0, later), later]
}

/// The pairing that is played `nth`. Entrants come in groups, and each group meets the entrants before
/// it one at a time, and then itself. So only one group need be loaded at once.
fn pairing_played(nth: usize, entrants: usize) -> usize {
    const GROUP: usize = 32;
    let first = entrants_of(nth)[1] / GROUP * GROUP;
    let size = GROUP.min(entrants - first);
    let of_group = nth - pairing(0, first);
    match of_group.checked_sub(first * size) {
        None => pairing(of_group / size, first + of_group % size),
        Some(within) => {
            let [earlier, later] = entrants_of(within);
            pairing(first + earlier, first + later)
        }
    }
}

/// Which of a pairing's two has the first seat in one of its fights. Who opens differs by pairing,
/// so that an odd number of fights favours nobody.
fn opener([earlier, later]: [usize; 2], fight: u64) -> usize {
    (earlier + later + 1 + (fight % 2) as usize) % 2
}

/// The number that one of a pairing's fights has in the batch.
fn number_of(pairing: usize, fight: u64) -> u64 {
    (Digest::of([pairing as u64]) >> 1) + fight
}

impl RoundRobin {
    /// The most fights that one pairing can have.
    pub const MAX_FIGHTS: u64 = u32::MAX as u64;

    fn unplayed(entrants: usize, seed: u64) -> RoundRobin {
        RoundRobin {
            entrants,
            fights: 0,
            seed,
            wins: vec![[0; 2]; pairing(0, entrants)],
            total: Score::default(),
            mishaps: Mishaps::default(),
        }
    }

    /// How many took part.
    pub fn entrants(&self) -> usize {
        self.entrants
    }

    /// How many fights each pairing had.
    pub fn fights_per_pairing(&self) -> u64 {
        self.fights
    }

    /// Every fight, as whoever had the first seat counts it.
    pub fn total(&self) -> Score {
        self.total
    }

    /// What the brains raised and fought on after, by entrant.
    pub fn errors(&self) -> Vec<Mishap> {
        self.mishaps.list()
    }

    /// How `entrant` did against `rival`, in both seats. It has no frames and no hash, and against
    /// itself no fights.
    pub fn between(&self, entrant: usize, rival: usize) -> Score {
        if entrant == rival {
            return Score::default();
        }
        let [wins, losses] = self.wins[pairing(entrant.min(rival), entrant.max(rival))];
        let wins = u64::from(wins);
        let losses = u64::from(losses);
        let score = Score { wins, losses, draws: self.fights - wins - losses, ..Score::default() };
        if entrant < rival { score } else { score.reversed() }
    }

    /// The fights of two entrants in order: who had the first seat and who the second, and the seed
    /// that plays it again.
    pub fn fights(
        &self,
        entrant: usize,
        rival: usize,
    ) -> impl Iterator<Item = ([usize; 2], u64)> + use<> {
        let pair = [entrant.min(rival), entrant.max(rival)];
        let seeds = Batch::new(0).seed(self.seed);
        (0..self.between(entrant, rival).fights()).map(move |fight| {
            let first = opener(pair, fight);
            let number = number_of(pairing(pair[0], pair[1]), fight);
            ([pair[first], pair[1 - first]], seeds.seed_of(number))
        })
    }

    /// Everyone, by most wins and then by fewest losses.
    pub fn standings(&self) -> Vec<Placing> {
        let mut scores = vec![Score::default(); self.entrants];
        for [earlier, later] in (0..self.wins.len()).map(entrants_of) {
            let score = self.between(earlier, later);
            scores[earlier] += score;
            scores[later] += score.reversed();
        }
        rank(scores, |it| (Reverse(it.score.wins), it.score.losses))
    }
}

/// The pairing that one thread is playing, and the errors of all that it has played.
struct CurrentPairing<M> {
    /// How many pairings there are.
    pairings: usize,
    pairing: usize,
    /// With the earlier entrant in the first seat, and with the later.
    matchups: [Option<M>; 2],
    mishaps: Mishaps,
}

impl<M> CurrentPairing<M> {
    fn new(pairings: usize) -> CurrentPairing<M> {
        CurrentPairing { pairings, pairing: 0, matchups: [None, None], mishaps: Mishaps::default() }
    }

    /// Plays one of a pairing's fights.
    fn play<W: World, B: Brain, E: From<FightError>>(
        &mut self,
        batch: &Batch<'_>,
        (pairing, fight): (usize, u64),
        set_up: impl Fn([usize; 2]) -> Result<M, E>,
    ) -> Result<Totals, E>
    where
        M: Borrow<Matchup<W, B>>,
    {
        if self.pairing != pairing {
            self.pairing = pairing;
            self.matchups = [None, None];
        }
        let pair = entrants_of(pairing);
        let number = number_of(pairing, fight);
        let first = opener(pair, fight);
        let seats = [pair[first], pair[1 - first]];
        let matchup = match &mut self.matchups[first] {
            Some(matchup) => matchup,
            vacant => vacant.insert(set_up(seats)?),
        };
        let matchup: &Matchup<W, B> = (*matchup).borrow();
        let seed = batch.seed_of(number);
        let mut played = matchup.fight(seed);
        let score = Score::of(number, played.finish(&mut ())?);
        let in_job = fight.saturating_mul(self.pairings as u64).saturating_add(pairing as u64);
        self.mishaps.count_for_entrants(
            matchup,
            seats,
            (in_job, seed),
            &played.runtime.raised_errors,
        );
        let mut wins = [score.wins as u32, score.losses as u32];
        wins.rotate_left(first);
        Ok(Totals { score, wins, ratios: Vec::new() })
    }
}

impl Batch<'_> {
    /// Plays the batch's number of fights, up to [`RoundRobin::MAX_FIGHTS`], between every two of
    /// `entrants`. The two take the first seat in turn.
    ///
    /// Every fight has a seed of its own, so that an entrant's fights are independent and the
    /// interval of their sum holds. An interrupted job gives the result of a smaller batch.
    pub fn round_robin<W: World, B: Brain, M, E>(
        &self,
        entrants: usize,
        set_up: impl Fn([usize; 2]) -> Result<M, E> + Sync,
    ) -> Result<RoundRobin, E>
    where
        M: Borrow<Matchup<W, B>> + Send,
        E: From<FightError> + Send,
    {
        let wanted = self.fights.min(RoundRobin::MAX_FIGHTS);
        let mut result = RoundRobin::unplayed(entrants, self.seed);
        // Short laps lose little to an interruption, and long ones spend little on setting up.
        while result.fights < wanted && !self.is_interrupted() {
            let done = result.fights;
            let length = (3 * done).clamp(2, (done / 8).clamp(256, LONGEST_LAP)).min(wanted - done);
            self.lap(&mut result, length, wanted, &set_up)?;
        }
        Ok(result)
    }

    /// Plays one slice of a [round robin](Batch::round_robin).
    pub fn round_robin_shard<W: World, B: Brain, M: Borrow<Matchup<W, B>> + Send>(
        &self,
        entrants: usize,
        slice: Slice,
        set_up: impl Fn([usize; 2]) -> Result<M, Diagnostics> + Sync,
    ) -> Result<Shard, Diagnostics> {
        let each = self.fights.min(RoundRobin::MAX_FIGHTS);
        let play = |(current, all): &mut (CurrentPairing<M>, BTreeMap<usize, Totals>), nth: u64| {
            let pairing = pairing_played((nth / each) as usize, entrants);
            let own = current.play(self, (pairing, nth % each), &set_up)?;
            let sum = all.entry(pairing).or_default();
            sum.score += own.score;
            sum.wins = [0, 1].map(|side| sum.wins[side] + own.wins[side]);
            Ok::<(), Diagnostics>(())
        };
        let pairings = pairing(0, entrants);
        let fights = slice.share(each.saturating_mul(pairings as u64));
        let fresh = || (CurrentPairing::new(pairings), BTreeMap::new());
        let mut totals = Vec::new();
        let mut mishaps = Mishaps::default();
        for (current, part) in self.spread(fights.clone(), fights.end, fresh, play)? {
            totals.extend(part);
            mishaps.merge(&current.mishaps);
        }
        Ok(self.shard(slice, Work::Scores(totals, mishaps))?)
    }

    /// The result of [`Batch::round_robin`], from a shard of each slice.
    pub fn round_robin_from(
        &self,
        entrants: usize,
        shards: Vec<Shard>,
    ) -> Result<RoundRobin, Diagnostic> {
        let mut result = RoundRobin::unplayed(entrants, self.seed);
        let (totals, mishaps) = self.gather_scores(shards, result.wins.len())?;
        for (pairing, own) in totals {
            result.wins[pairing] = [0, 1].map(|side| result.wins[pairing][side] + own.wins[side]);
            result.total += own.score;
        }
        Ok(RoundRobin { fights: self.fights, mishaps, ..result })
    }

    /// Plays `length` more fights of every pairing, which count only if they are all played.
    fn lap<W: World, B: Brain, M, E>(
        &self,
        result: &mut RoundRobin,
        length: u64,
        wanted: u64,
        set_up: &(impl Fn([usize; 2]) -> Result<M, E> + Sync),
    ) -> Result<(), E>
    where
        M: Borrow<Matchup<W, B>> + Send,
        E: From<FightError> + Send,
    {
        let done = result.fights;
        let pairings = result.wins.len();
        let [start, end, expected] =
            [done, done + length, wanted].map(|each| each.saturating_mul(pairings as u64));
        let won: Vec<[AtomicU16; 2]> = (0..pairings).map(|_| Default::default()).collect();
        let play = |(current, total): &mut (CurrentPairing<M>, Score), nth: u64| {
            let pairing = pairing_played(((nth - start) / length) as usize, result.entrants);
            let fight = done + (nth - start) % length;
            let Totals { score, wins, .. } = current.play(self, (pairing, fight), set_up)?;
            for (all, own) in won[pairing].iter().zip(wins) {
                all.fetch_add(own as u16, Relaxed);
            }
            *total += score;
            Ok::<(), E>(())
        };
        let fresh = || (CurrentPairing::new(pairings), Score::default());
        let parts = self.spread(start..end, expected, fresh, play)?;
        let mut total = result.total;
        parts.iter().for_each(|(_, part)| total += *part);
        if total.fights() == end {
            for (wins, more) in result.wins.iter_mut().flatten().zip(won.into_iter().flatten()) {
                *wins += u32::from(more.into_inner());
            }
            parts.iter().for_each(|(current, _)| result.mishaps.merge(&current.mishaps));
            result.fights = done + length;
            result.total = total;
        }
        Ok(())
    }
}
