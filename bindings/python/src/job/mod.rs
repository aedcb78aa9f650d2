//! The calls that can be played whole, or in shards on many machines.

mod league;

use std::sync::{Arc, Mutex, PoisonError};

use duelist::{
    Diagnostic, Diagnostics, Duel,
    balance::{Grain, Knob},
    cluster::{Parcel, Shard, Slice},
};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    answer::{answer, join},
    error::from_json,
    request::{Batch, Knockout, Lineup, Signup},
    waiting::wait_for,
};
use league::League;

/// Fighters that are loaded, from the disk or from a parcel, and what to play with them.
#[pyclass(frozen, module = "duelist._native")]
pub(crate) struct Job(Arc<Work>);

enum Work {
    Sim { duel: Duel, coverage: bool },
    Sweep(Duel, Vec<Knob>),
    Tournament(League),
}

impl Job {
    fn load(
        py: Python<'_>,
        parcel: Option<String>,
        load: impl FnOnce(Option<&Parcel>) -> Result<Work, Diagnostics> + Send + 'static,
    ) -> PyResult<Job> {
        wait_for(py, move |_| {
            let parcel = parcel.map(|text| from_json("a parcel", &text)).transpose()?;
            Ok(Job(Arc::new(load(parcel.as_ref())?)))
        })
    }

    fn work(
        &self,
        py: Python<'_>,
        batch: Batch,
        work: impl FnOnce(&Work, &duelist::Batch<'_>) -> Result<String, Diagnostics> + Send + 'static,
    ) -> PyResult<String> {
        let own = self.0.clone();
        wait_for(py, move |interrupt| work(&own, &batch.until(interrupt)))
    }
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn sim(
        py: Python<'_>,
        lineup: Lineup,
        coverage: bool,
        parcel: Option<String>,
    ) -> PyResult<Job> {
        Job::load(py, parcel, move |parcel| Ok(Work::Sim { duel: lineup.load(parcel)?, coverage }))
    }

    #[staticmethod]
    fn sweep(
        py: Python<'_>,
        lineup: Lineup,
        vary: Vec<String>,
        parcel: Option<String>,
    ) -> PyResult<Job> {
        Job::load(py, parcel, move |parcel| {
            let duel = lineup.load(parcel)?;
            let knobs = vary.iter().map(|text| duel.knob(text, Grain::Coarse));
            let knobs = knobs.collect::<Result<_, _>>()?;
            Ok(Work::Sweep(duel, knobs))
        })
    }

    #[staticmethod]
    fn tournament(
        py: Python<'_>,
        signup: Signup,
        knockout: Knockout,
        parcel: Option<String>,
    ) -> PyResult<Job> {
        Job::load(py, parcel, move |parcel| {
            Ok(Work::Tournament(League { roster: signup.load(parcel)?, knockout }))
        })
    }

    /// How many matchups each play the batch.
    fn matchups(&self) -> usize {
        match &*self.0 {
            Work::Sim { .. } => 1,
            Work::Sweep(_, knobs) => {
                knobs.iter().map(|knob| knob.values().len()).fold(1, usize::saturating_mul)
            }
            Work::Tournament(league) => league.entrants() * (league.entrants() - 1) / 2,
        }
    }

    fn play(&self, py: Python<'_>, batch: Batch) -> PyResult<String> {
        let Batch { fights, seed, .. } = batch;
        self.work(py, batch, move |work, batch| match work {
            Work::Sim { duel, coverage: false } => Ok(answer(duel.sim(batch)?, duel.provisos())),
            Work::Sim { duel, coverage: true } => {
                let (report, coverage) = duel.sim_with_coverage(batch)?;
                Ok(answer(join(report, json!({ "coverage": coverage })), duel.provisos()))
            }
            Work::Sweep(duel, knobs) => {
                Ok(answer(batch.sweep(knobs, |point| duel.varied(point))?, duel.provisos()))
            }
            Work::Tournament(league) => league.play(batch, fights, seed),
        })
    }

    fn parcel(&self, py: Python<'_>, batch: Batch) -> PyResult<String> {
        let mut no_fights = batch;
        no_fights.fights = 0;
        self.work(py, no_fights, |work, no_fights| {
            let parcel = match work {
                Work::Sim { duel, .. } => duel.parcel(),
                Work::Sweep(duel, knobs) => parcel_of_sweep(duel, knobs, no_fights)?,
                Work::Tournament(league) => league.roster.parcel(),
            };
            Ok(json!(parcel).to_string())
        })
    }

    fn shard(&self, py: Python<'_>, batch: Batch, nth: u32, of: u32) -> PyResult<String> {
        self.work(py, batch, move |work, batch| {
            let slice = Slice::new(nth, of).ok_or_else(|| Diagnostic::new("no such shard"))?;
            let shard = match work {
                Work::Sim { duel, .. } => duel.sim_shard(batch, slice),
                Work::Sweep(duel, knobs) => batch.sweep_shard(knobs, slice, |it| duel.varied(it)),
                Work::Tournament(league) => {
                    batch
                        .round_robin_shard(league.entrants(), slice, |it| league.roster.matchup(it))
                }
            };
            // Not by way of a JSON value, which has no room for a shard's 128-bit sums.
            Ok(serde_json::to_string(&shard?)
                .map_err(|cause| Diagnostic::new(cause.to_string()))?)
        })
    }

    fn merge(&self, py: Python<'_>, batch: Batch, shards: Vec<String>) -> PyResult<String> {
        let Batch { fights, seed, .. } = batch;
        self.work(py, batch, move |work, batch| {
            let shards = shards.iter().map(|text| from_json("a shard", text));
            let shards: Vec<Shard> = shards.collect::<Result<_, _>>()?;
            match work {
                Work::Sim { duel, .. } => {
                    Ok(answer(duel.sim_from(batch, shards)?, duel.provisos()))
                }
                Work::Sweep(duel, knobs) => {
                    let sweep = batch.sweep_from(knobs, duel.tick_rate(), shards)?;
                    Ok(answer(sweep, duel.provisos()))
                }
                Work::Tournament(league) => league.report(
                    Some(batch.round_robin_from(league.entrants(), shards)?),
                    fights,
                    seed,
                ),
            }
        })
    }
}

/// A value can name a file, so every point is loaded. That also refuses a bad one before any task
/// is sent.
fn parcel_of_sweep(
    duel: &Duel,
    knobs: &[Knob],
    no_fights: &duelist::Batch<'_>,
) -> Result<Parcel, Diagnostics> {
    let all = Mutex::new(duel.parcel());
    no_fights.sweep(knobs, |point| {
        let varied = duel.varied(point)?;
        all.lock().unwrap_or_else(PoisonError::into_inner).merge(varied.parcel());
        Ok(varied)
    })?;
    Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
}
