//! Values that meet an aim, confirmed on seeds that had no part in choosing them.

use std::{borrow::Borrow, ops::Range};

use duelist_core::{Brain, World};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::Serialize;

use super::{
    Aim, Knob, Notches, Reading, Settings, blame,
    budget::Budget,
    check_keys,
    climb::Climber,
    play,
    search::{Halt, Search, turned},
    seek::Seeker,
    settings,
};
use crate::{Batch, Estimate, Matchup, Mishap, Slice, score::Measured};

/// How often a target is sought, each time more carefully, while fresh seeds disagree.
const ATTEMPTS: u64 = 3;

/// What is added to the search's seed for the first fresh one.
const FRESH: u64 = 1000;

/// A confirmation plays a multiple of this.
const LOT: u64 = 100;

/// Beside a target the present figure is only for comparison, and gets no more fights than this.
const COMPARISON: u64 = 2000;

/// How tuning came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Attainment {
    /// On fresh seeds, the whole 95% interval is within the tolerance of the target.
    Reached,
    /// The estimate is within it, but not its whole interval.
    Borderline,
    /// Nothing that was tried is within it.
    OutOfReach,
    /// An extreme was wanted, and this is the best that was found.
    Best,
    /// It was stopped. The values are the best so far, and no fresh seeds have confirmed them.
    Interrupted,
}

/// What tuning did with one key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// The key.
    pub key: String,
    /// Its present value, if that is known.
    pub from: Option<String>,
    /// The value that was found.
    pub to: String,
    /// Whether it must be set: it is new, or a name has changed that it may depend on.
    pub changed: bool,
}

/// The values that a search found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// What was looked for.
    pub aim: Aim,
    /// Whether it was found.
    pub outcome: Attainment,
    /// One for each knob.
    pub keys: Vec<Turn>,
    /// Their sum, if there is a budget.
    pub spent: Option<String>,
    /// The present values, on the fresh seeds.
    pub before: Option<Reading>,
    /// The values that were found, on the fresh seeds.
    pub after: Option<Reading>,
    /// The seed of the search.
    pub seed: u64,
    /// The seed of the batch that confirmed it.
    pub fresh_seed: Option<u64>,
    /// How many fights were played in all.
    pub fights: u64,
    /// How many combinations were passed over because they do not load.
    pub refused: usize,
    /// All that the search played, in the order of the values. The figures of those that it chose are
    /// biased toward the aim.
    pub tried: Vec<Reading>,
    /// What the brains raised and fought on after, in all of its fights.
    pub errors: Vec<Mishap>,
}

/// A setting with its score on a fresh seed.
struct Confirmation {
    notches: Notches,
    seed: u64,
    before: Measured,
    after: Measured,
}

impl Batch<'_> {
    /// Searches the knobs' values for some that meet `aim`, and confirms them on fresh seeds.
    ///
    /// `set_up` is given each key with a value, or nothing for the present values. The ends of each
    /// range must load. The aim decides how many fights are played, and the batch's number is unused.
    pub fn tune<W: World + Sync, B: Brain + Sync, M: Borrow<Matchup<W, B>>>(
        &self,
        knobs: &[Knob],
        aim: &Aim,
        set_up: impl Fn(&[(&str, &str)]) -> Result<M, Diagnostics>,
    ) -> Result<Tuning, Diagnostics> {
        check_keys(knobs).and_then(|()| aim.check())?;
        let tick_rate = set_up(&[])?.borrow().tick_rate();
        let budget =
            aim.budget.as_ref().map(|cap| Budget::new(knobs, cap, tick_rate)).transpose()?;
        let play_loaded = |batch: &Batch<'_>, fights: Range<u64>, all: &[Settings<'_>]| {
            let loaded: Vec<_> = all.iter().map(|settings| set_up(settings).ok()).collect();
            let pairs = all.iter().zip(&loaded);
            let (sound, matchups): (Vec<_>, Vec<&Matchup<W, B>>) =
                pairs.filter_map(|(own, it)| Some((own.clone(), it.as_ref()?.borrow()))).unzip();
            let scored = play::<W, B, _>(batch, fights, &sound, Slice::ALL, |at| Ok(matchups[at]))?;
            let mut scores = scored.scores.into_iter();
            let scores = loaded.iter().map(|it| it.as_ref().and_then(|_| scores.next()));
            Ok((scores.collect(), scored.mishaps))
        };
        let mut search =
            Search::new(self.measures(aim.counted()), knobs, aim, tick_rate, &play_loaded);
        for (which, knob) in knobs.iter().enumerate() {
            // The second value shows a step that the key cannot take.
            let is_telling = |&at: &usize| !knob.is_numeric() || at < 2 || at == knob.last();
            for at in [knob.home()].into_iter().chain((0..=knob.last()).filter(is_telling)) {
                let settings = settings(knobs, &turned(&search.home, which, at));
                set_up(&settings).map_err(|errors| blame(errors, &settings))?;
            }
        }
        let confirmation = match search.run(self.seed, budget.as_ref()) {
            Ok(confirmation) => Some(confirmation),
            Err(Halt::Interrupted) => None,
            Err(Halt::Failed(errors)) => return Err(errors),
        };
        Ok(search.tuning(self.seed, budget.as_ref(), confirmation))
    }
}

impl Search<'_> {
    fn run(&mut self, seed: u64, budget: Option<&Budget<'_>>) -> Result<Confirmation, Halt> {
        let fresh = |attempt| seed.wrapping_add(FRESH + attempt);
        let Some(target) = self.aim.target else {
            let best = Climber { search: self, budget }.climb()?;
            return self.confirm(best, fresh(0));
        };
        let found = Seeker { search: self, target }.seek()?;
        let mut confirmation = self.confirm(found, fresh(0))?;
        for attempt in 1..ATTEMPTS {
            let promised =
                self.latest(&confirmation.notches).map(|it| self.aim.loss(self.estimate(it)));
            let was_promising =
                promised.is_some_and(|miss| miss <= 0.75 * self.aim.tolerance(target));
            if self.judge(self.estimate(&confirmation.after)) == Attainment::Reached
                || !was_promising && attempt == 1
            {
                break;
            }
            self.sharpness *= 0.7;
            let found = Seeker { search: self, target }.seek()?;
            if found != confirmation.notches {
                confirmation = self.confirm(found, fresh(attempt))?;
            }
        }
        Ok(confirmation)
    }

    fn confirm(&mut self, notches: Notches, seed: u64) -> Result<Confirmation, Halt> {
        let own = settings(self.knobs, &notches);
        let mut after = Measured::default();
        let mut fights = self.usual_fights().div_ceil(4 * LOT) * LOT;
        self.ahead = 3 * self.usual_fights();
        while fights > after.fights() {
            after.merge(&self.play_one(seed, after.fights()..fights, &own)?);
            if after.has_no_uses(&self.aim.measure) {
                break;
            }
            let more = self.shortfall(self.estimate(&after));
            fights = ((fights as f64 * more).ceil() as u64).next_multiple_of(LOT);
        }
        let fights = if self.aim.target.is_some() { fights.min(COMPARISON) } else { fights };
        self.ahead = 0;
        let is_same = self.turns(&notches).iter().all(|turn| !turn.changed);
        let before =
            if is_same { after.clone() } else { self.play_one(seed, 0..fights, &Vec::new())? };
        Ok(Confirmation { notches, seed, before, after })
    }

    /// By what factor a confirmation's fights should grow. Its margin must be half the tolerance, and
    /// goes on down to a quarter while that leaves it in doubt.
    fn shortfall(&self, estimate: Estimate) -> f64 {
        let margin = estimate.margin() / self.aim.tolerance(estimate.value);
        match self.judge(estimate) {
            _ if margin > 0.5 => (margin / 0.5).powi(2).min(16.0),
            Attainment::Borderline if margin > 0.25 => 1.5,
            _ => 1.0,
        }
    }

    fn play_one(
        &mut self,
        seed: u64,
        fights: Range<u64>,
        own: &Settings<'_>,
    ) -> Result<Measured, Halt> {
        let score = self.play(seed, fights, std::slice::from_ref(own))?.remove(0);
        let error = || Diagnostic::new("the fighters do not load with the values that were found");
        score.ok_or_else(|| Halt::Failed(blame(error().into(), own)))
    }

    fn judge(&self, Estimate { value, ci95 }: Estimate) -> Attainment {
        match self.aim.band().map(|[low, high]| low..=high) {
            None => Attainment::Best,
            Some(band) if ci95.iter().all(|end| band.contains(end)) => Attainment::Reached,
            Some(band) if band.contains(&value) => Attainment::Borderline,
            Some(_) => Attainment::OutOfReach,
        }
    }

    fn turns(&self, notches: &Notches) -> Vec<Turn> {
        let is_new = |(knob, &at): (&Knob, &usize)| knob.present_at() != Some(at);
        let each = || self.knobs.iter().zip(notches);
        let has_new_name = each().any(|it| !it.0.is_numeric() && is_new(it));
        let turn = |(knob, at): (&Knob, &usize)| Turn {
            key: knob.key().into(),
            from: knob.present().map(String::from),
            to: knob.values()[*at].clone(),
            changed: has_new_name || is_new((knob, at)),
        };
        each().map(turn).collect()
    }

    fn tuning(
        &self,
        seed: u64,
        budget: Option<&Budget<'_>>,
        confirmation: Option<Confirmation>,
    ) -> Tuning {
        let confirmation = confirmation.as_ref();
        let found = confirmation.map(|it| &it.notches).or(self.best_so_far()).unwrap_or(&self.home);
        let reading = |notches: &[usize], score: &Measured| {
            Reading::new(&settings(self.knobs, notches), score, self.aim.counted(), self.tick_rate)
        };
        Tuning {
            aim: self.aim.clone(),
            outcome: confirmation
                .map_or(Attainment::Interrupted, |it| self.judge(self.estimate(&it.after))),
            keys: self.turns(found),
            spent: budget.map(|budget| budget.spent(found)),
            before: confirmation.map(|it| reading(&[], &it.before)),
            after: confirmation.map(|it| reading(found, &it.after)),
            seed,
            fresh_seed: confirmation.map(|it| it.seed),
            fights: self.played,
            refused: self.refused.len(),
            tried: self
                .results
                .iter()
                .map(|(own, scores)| reading(own, &scores[scores.len() - 1]))
                .collect(),
            errors: self.mishaps.list(),
        }
    }
}
