//! What a search has played, and how it compares settings.
//!
//! All settings play the same seeds. Each starts with a few fights, and goes one level deeper, to
//! twice as many, only while it may matter.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use duelist_core::{Dice, SeededDice, Site};
use duelist_lang::Diagnostics;

use super::{Aim, Knob, Notches, Settings, settings};
use crate::{Batch, Estimate, mishap::Mishaps, score::Measured};

/// No setting plays more fights than this, however wide its interval stays.
const MAX_FIGHTS: u64 = 1 << 27;

/// Keeps a setting from counting as sharp on fewer than about a hundred fights.
const MIN_SPREAD: f64 = 15.0;

/// Plays some fights with each of the settings.
pub(super) type Play<'a> =
    dyn Fn(&Batch<'_>, Range<u64>, &[Settings<'_>]) -> Result<Scores, Diagnostics> + 'a;

/// A score for each of the settings that loads, and the errors of all their fights.
pub(super) type Scores = (Vec<Option<Measured>>, Mishaps);

/// Why a search ends early.
pub(super) enum Halt {
    Interrupted,
    Failed(Diagnostics),
}

/// The state of one run of `tune`: the settings that have been played, with their results.
pub(super) struct Search<'a> {
    pub knobs: &'a [Knob],
    pub aim: &'a Aim,
    pub home: Notches,
    pub tick_rate: u32,
    /// The widest margin that is good enough to choose by, as a share of the tolerance.
    pub sharpness: f64,
    pub played: u64,
    /// About how many fights are still to come.
    pub ahead: u64,
    /// The score so far at each depth.
    pub results: BTreeMap<Notches, Vec<Measured>>,
    pub refused: BTreeSet<Notches>,
    /// Those of every fight so far.
    pub mishaps: Mishaps,
    /// How far one fight's figure may stray, at 95%, in multiples of the tolerance.
    spread: f64,
    batch: Batch<'a>,
    play: &'a Play<'a>,
    dice: SeededDice,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        batch: Batch<'a>,
        knobs: &'a [Knob],
        aim: &'a Aim,
        tick_rate: u32,
        play: &'a Play<'a>,
    ) -> Search<'a> {
        Search {
            knobs,
            aim,
            home: knobs.iter().map(Knob::home).collect(),
            tick_rate,
            sharpness: 0.77,
            played: 0,
            ahead: 0,
            results: BTreeMap::new(),
            refused: BTreeSet::new(),
            mishaps: Mishaps::default(),
            spread: 0.98 / aim.within,
            batch,
            play,
            dice: SeededDice::new(batch.seed, 0),
        }
    }

    /// Plays `fights` of the batch with this seed, and keeps only their number and their errors.
    pub(super) fn play(
        &mut self,
        seed: u64,
        fights: Range<u64>,
        all: &[Settings<'_>],
    ) -> Result<Vec<Option<Measured>>, Halt> {
        let count = (fights.end - fights.start) * all.len() as u64;
        // An estimate that is used up was too low, and is never left at nothing.
        self.ahead = self.ahead.saturating_sub(count).max(self.ahead.min(self.usual_fights()));
        let before = self.played;
        let expected = self.played + count + self.ahead;
        let outer = self.batch.progress;
        let report = |done, _| outer.into_iter().for_each(|outer| outer(before + done, expected));
        let scores = (self.play)(&self.batch.seed(seed).progress(&report), fights, all);
        let (scores, mishaps) = scores.map_err(Halt::Failed)?;
        self.mishaps.merge_after(self.played, &mishaps);
        self.played += scores.iter().flatten().map(Measured::fights).sum::<u64>();
        if self.batch.is_interrupted() { Err(Halt::Interrupted) } else { Ok(scores) }
    }

    /// Brings each of `field` that loads to at least `depth`.
    pub(super) fn deepen(&mut self, field: &[Notches], depth: usize) -> Result<(), Halt> {
        for level in 0..=depth {
            let is_due = |it: &&Notches| self.levels(it) == level && !self.refused.contains(*it);
            let due: BTreeSet<_> = field.iter().filter(is_due).collect();
            if due.is_empty() {
                continue;
            }
            let all: Vec<_> = due.iter().map(|notches| settings(self.knobs, notches)).collect();
            let end = self.first_fights() << level;
            let fights = if level == 0 { 0..end } else { end / 2..end };
            for (notches, score) in due.into_iter().zip(self.play(self.batch.seed, fights, &all)?) {
                let Some(mut score) = score else {
                    self.results.remove(notches);
                    self.refused.insert(notches.clone());
                    continue;
                };
                let scores = self.results.entry(notches.clone()).or_default();
                if let Some(earlier) = scores.last() {
                    score.merge(earlier);
                }
                scores.push(score);
            }
            self.learn_spread();
        }
        Ok(())
    }

    /// How many levels it has played, which is also the depth that it would play next.
    pub(super) fn levels(&self, notches: &Notches) -> usize {
        self.results.get(notches).map_or(0, Vec::len)
    }

    pub(super) fn estimate(&self, score: &Measured) -> Estimate {
        score.estimate(&self.aim.measure, 0, self.tick_rate)
    }

    pub(super) fn latest(&self, notches: &Notches) -> Option<&Measured> {
        self.results.get(notches)?.last()
    }

    /// The longest record of any setting whose fights came out as this one's have, so far.
    pub(super) fn longest_alike(&self, notches: &Notches) -> Option<&Measured> {
        let own = self.latest(notches)?.signature();
        let depth = self.levels(notches) - 1;
        let alike =
            self.results.values().filter(|it| it.get(depth).map(Measured::signature) == Some(own));
        alike.max_by_key(|scores| scores.len())?.last()
    }

    /// Whether its interval is narrow enough to choose by, so that it needs no more fights.
    pub(super) fn is_sharp(&self, score: &Measured) -> bool {
        let estimate = self.estimate(score);
        // A few fights that all end alike have a narrow interval, and say little of rare ends.
        let is_narrow = estimate.margin() <= self.sharpness * self.aim.tolerance(estimate.value)
            || score.has_no_uses(&self.aim.measure);
        is_narrow && score.fights() >= self.usual_fights() / 4 || score.fights() >= MAX_FIGHTS
    }

    /// How many fights a setting starts with: fewer if the tolerance is wide.
    fn first_fights(&self) -> u64 {
        // A fight has one winner, but many uses to count.
        let most = if self.aim.measure.subject().is_some() { 32 } else { 128 };
        ((0.5 / self.aim.within).powi(2) as u64).next_power_of_two().clamp(16, most)
    }

    /// Sets the spread of a count to the widest that any setting has shown. That of a win rate or a
    /// length stays that of an even match.
    fn learn_spread(&mut self) {
        if self.aim.measure.subject().is_none() {
            return;
        }
        let spread = |measured: &Measured| {
            let estimate = self.estimate(measured);
            let margin = estimate.margin() / self.aim.tolerance(estimate.value);
            margin * (measured.fights() as f64).sqrt()
        };
        let latest = self.results.values().filter_map(|scores| scores.last());
        let telling = latest.filter(|measured| !measured.has_no_uses(&self.aim.measure));
        self.spread = telling.map(spread).fold(MIN_SPREAD, f64::max);
    }

    /// About how many fights make a setting sharp.
    pub(super) fn usual_fights(&self) -> u64 {
        (self.spread / self.sharpness).powi(2) as u64
    }

    /// The size of the change from the present values: each key's as a share of its range, summed.
    pub(super) fn distance(&self, notches: &Notches) -> f64 {
        let change = |((knob, &at), &home): ((&Knob, &usize), &usize)| match &knob.numbers[..] {
            [low, .., high] => {
                (knob.numbers[at] - knob.numbers[home]).abs() as f64 / (high - low) as f64
            }
            _ => f64::from(at != home),
        };
        self.knobs.iter().zip(notches).zip(&self.home).map(change).sum()
    }

    /// Plays `field` to `depth`, and returns it best first. Of those whose fights came out
    /// alike, only the one that changes least is kept.
    pub(super) fn rank(
        &mut self,
        mut field: Vec<Notches>,
        depth: usize,
    ) -> Result<Vec<Notches>, Halt> {
        self.deepen(&field, depth)?;
        field.retain(|notches| self.results.contains_key(notches));
        let merit = |it: &Notches| {
            (self.aim.loss(self.estimate(&self.results[it][depth])), self.distance(it))
        };
        field.sort_by(|a, b| merit(a).partial_cmp(&merit(b)).expect("figures are finite"));
        let mut seen = BTreeSet::new();
        field.retain(|notches| seen.insert(self.results[notches][depth].signature()));
        Ok(field)
    }

    /// The best of `field` and `holder`, by successive halving: the better half plays twice as many
    /// fights, until the best is plain or sharp. The holder always stays in, and must load.
    pub(super) fn race(
        &mut self,
        holder: &Notches,
        mut field: Vec<Notches>,
    ) -> Result<Notches, Halt> {
        for depth in 0.. {
            field.push(holder.clone());
            field = self.rank(field, depth)?;
            let Some(leader) = field.first().cloned() else { break };
            let at_depth = |notches: &Notches| self.estimate(&self.results[notches][depth]);
            let worst = self.aim.loss(at_depth(&leader)) + at_depth(&leader).margin();
            field.truncate(field.len().div_ceil(2).max(2));
            field.retain(|it| self.aim.loss(at_depth(it)) - at_depth(it).margin() <= worst);
            if field.len() == 1 && depth > 0 || self.is_sharp(&self.results[&leader][depth]) {
                return Ok(leader);
            }
        }
        Ok(holder.clone())
    }

    /// What is surest to be good, for a search that was cut short.
    pub(super) fn best_so_far(&self) -> Option<&Notches> {
        let at_worst = |scores: &[Measured]| {
            let estimate = self.estimate(&scores[scores.len() - 1]);
            self.aim.loss(estimate) + estimate.margin()
        };
        self.results.iter().min_by(|a, b| at_worst(a.1).total_cmp(&at_worst(b.1))).map(|it| it.0)
    }

    /// Settings that differ from `centre` in one key, and cut each range into about `parts`.
    pub(super) fn spokes(&self, centre: &Notches, parts: usize) -> Vec<Notches> {
        let spoke = |(which, knob): (usize, &Knob)| {
            let last = knob.last();
            let slack = knob.last() / parts / 4;
            let inner = (1..parts).map(|part| part * last / parts);
            let stops: Vec<_> = match knob.is_numeric() && last > 2 * parts {
                true => inner
                    .map(|at| knob.roundest(at - slack..=at + slack))
                    .chain([0, last])
                    .collect(),
                false => (0..=last).collect(),
            };
            stops.into_iter().map(move |at| turned(centre, which, at))
        };
        self.knobs.iter().enumerate().flat_map(spoke).collect()
    }

    /// Settings from all over the ranges, their ends included.
    pub(super) fn scatter(&mut self, count: usize) -> Vec<Notches> {
        let mut draw = |knob: &Knob| {
            let last = knob.last() as i32;
            let beyond = if knob.is_numeric() { last / 4 } else { 0 };
            self.dice.range(Site(0), -beyond, last + beyond).clamp(0, last) as usize
        };
        (0..count).map(|_| self.knobs.iter().map(&mut draw).collect()).collect()
    }
}

/// `notches` with one knob turned.
pub(super) fn turned(notches: &[usize], which: usize, to: usize) -> Notches {
    let mut turned = notches.to_vec();
    turned[which] = to;
    turned
}
