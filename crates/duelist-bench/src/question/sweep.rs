//! How do the results depend on some values?

use std::sync::{Mutex, PoisonError};

use duelist_core::Seat;
use duelist_lab::{Batch, Grain, Knob, Shard, Slice, Stop, Sweep};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question, Sharded, Status, Varying};
use crate::{Duel, Parcel, Provisos};

/// Plays every combination of some values on the same seeds, as `duelist sweep` does.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SweepRequest {
    /// The keys and their values.
    pub vary: Varying,
    /// What to report, such as `share.throw` or `per_minute.throw`.
    pub measures: Vec<String>,
    /// How many fights each point plays.
    pub fights: u64,
    /// The seed of the batch.
    pub seed: u64,
}

/// A grid of results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SweepAnswer {
    /// The figures.
    #[serde(flatten)]
    pub sweep: Sweep,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
}

impl Default for SweepRequest {
    fn default() -> SweepRequest {
        SweepRequest {
            vary: Varying::default(),
            measures: Vec::new(),
            fights: 1000,
            seed: Batch::DEFAULT_SEED,
        }
    }
}

impl SweepRequest {
    fn knobs(&self, duel: &Duel) -> Result<Vec<Knob>, Diagnostics> {
        let knobs = self.vary.knobs(duel, Grain::Coarse)?;
        for knob in &knobs {
            check_is_not_set(duel, knob.key())?;
        }
        Ok(knobs)
    }
}

impl Question for SweepRequest {
    type Subject = Duel;
    type Answer = SweepAnswer;

    fn ask(&self, duel: &Duel, control: &Control<'_>) -> Result<SweepAnswer, Diagnostics> {
        let measures = duel.sweep_measures(&self.measures)?;
        let batch = control.batch(self.fights, self.seed)?.measures(&measures);
        let sweep = batch.sweep(&self.knobs(duel)?, |point| duel.varied(point))?;
        Ok(SweepAnswer { sweep, provisos: duel.provisos() })
    }
}

impl Sharded for SweepRequest {
    fn total_fights(&self, duel: &Duel) -> Result<u64, Diagnostics> {
        let knobs = self.knobs(duel)?;
        let sizes = knobs.iter().map(|knob| knob.values().len() as u64);
        Ok(sizes.fold(self.fights, u64::saturating_mul))
    }

    /// A value can name a file, so every point is loaded. That also refuses a bad value before any
    /// worker sees it.
    fn parcel(&self, duel: &Duel, control: &Control<'_>) -> Result<Parcel, Diagnostics> {
        let measures = duel.sweep_measures(&self.measures)?;
        let no_fights = control.apply(Batch::new(0)).measures(&measures);
        let parcel = Mutex::new(duel.parcel());
        no_fights.sweep(&self.knobs(duel)?, |point| {
            let varied = duel.varied(point)?;
            parcel.lock().unwrap_or_else(PoisonError::into_inner).merge(varied.parcel());
            Ok(varied)
        })?;
        Ok(parcel.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn shard(
        &self,
        duel: &Duel,
        slice: Slice,
        control: &Control<'_>,
    ) -> Result<Shard, Diagnostics> {
        let measures = duel.sweep_measures(&self.measures)?;
        let batch = control.batch(self.fights, self.seed)?.measures(&measures);
        batch.sweep_shard(&self.knobs(duel)?, slice, |point| duel.varied(point))
    }

    fn merge(&self, duel: &Duel, shards: Vec<Shard>) -> Result<SweepAnswer, Diagnostics> {
        let measures = duel.sweep_measures(&self.measures)?;
        let batch = Control::default().batch(self.fights, self.seed)?.measures(&measures);
        let sweep = batch.sweep_from(&self.knobs(duel)?, duel.tick_rate(), shards)?;
        Ok(SweepAnswer { sweep, provisos: duel.provisos() })
    }
}

impl Answer for SweepAnswer {
    fn status(&self) -> Status {
        if self.sweep.stopped == Stop::Interrupted { Status::Interrupted } else { Status::Passed }
    }
}

/// Refuses to vary a key that the fighters were also given a value for.
fn check_is_not_set(duel: &Duel, knob: &str) -> Result<(), Diagnostic> {
    let (seat, key) = crate::knobs::owner(knob);
    let entrant = duel.definitions().fighters.get(seat.index());
    if !entrant.is_some_and(|entrant| entrant.settings.iter().any(|(set, _)| set == key)) {
        return Ok(());
    }
    let option = if seat == Seat(0) { "--set" } else { "--set-rival" };
    Err(Diagnostic::new(format!("`{knob}` is both set and varied"))
        .help(format!("leave out its `{option}`, which no fight would use")))
}
