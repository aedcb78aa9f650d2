//! The questions that can be answered whole, or in shards on many machines.

use std::sync::Arc;

use duelist::{
    Diagnostic, Diagnostics,
    cluster::{Parcel, Slice},
    question::{Control, Sharded, SimRequest, SweepRequest, TournamentRequest},
};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::{
    error::{from_json, raise, to_json},
    request::{Lineup, Signup},
    waiting::{wait_for, wait_for_answer},
};

/// A request, with its fighters loaded from the disk or from a parcel.
#[pyclass(frozen, module = "duelist._native")]
pub(crate) struct Job(Arc<dyn Work>);

/// [`Sharded`] for any request and its subject, with parcels, shards and answers as JSON.
trait Work: Send + Sync {
    fn total_fights(&self) -> Result<u64, Diagnostics>;
    fn ask(&self, control: &Control<'_>) -> Result<String, Diagnostics>;
    fn parcel(&self, control: &Control<'_>) -> Result<String, Diagnostics>;
    fn shard(&self, slice: Slice, control: &Control<'_>) -> Result<String, Diagnostics>;
    fn merge(&self, shards: &[String]) -> Result<String, Diagnostics>;
}

struct Loaded<Q: Sharded> {
    request: Q,
    subject: Q::Subject,
}

impl<Q: Sharded<Subject: Send + Sync> + Send + Sync> Work for Loaded<Q> {
    fn total_fights(&self) -> Result<u64, Diagnostics> {
        self.request.total_fights(&self.subject)
    }

    fn ask(&self, control: &Control<'_>) -> Result<String, Diagnostics> {
        to_json(&self.request.ask(&self.subject, control)?)
    }

    fn parcel(&self, control: &Control<'_>) -> Result<String, Diagnostics> {
        to_json(&self.request.parcel(&self.subject, control)?)
    }

    fn shard(&self, slice: Slice, control: &Control<'_>) -> Result<String, Diagnostics> {
        to_json(&self.request.shard(&self.subject, slice, control)?)
    }

    fn merge(&self, shards: &[String]) -> Result<String, Diagnostics> {
        let shards = shards.iter().map(|text| from_json("a shard", text));
        to_json(&self.request.merge(&self.subject, shards.collect::<Result<_, _>>()?)?)
    }
}

impl Job {
    fn load<Q: Sharded<Subject: Send + Sync> + DeserializeOwned + Send + Sync + 'static>(
        py: Python<'_>,
        request: &str,
        parcel: Option<String>,
        load: impl FnOnce(Option<&Parcel>) -> Result<Q::Subject, Diagnostics> + Send + 'static,
    ) -> PyResult<Job> {
        let request: Q = from_json("a request", request).map_err(raise)?;
        wait_for(py, move |_| {
            let parcel = parcel.map(|text| from_json("a parcel", &text)).transpose()?;
            Ok(Job(Arc::new(Loaded { request, subject: load(parcel.as_ref())? })))
        })
    }
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn sim(py: Python<'_>, lineup: Lineup, request: &str, parcel: Option<String>) -> PyResult<Job> {
        Job::load::<SimRequest>(py, request, parcel, move |parcel| lineup.load(parcel))
    }

    #[staticmethod]
    fn sweep(
        py: Python<'_>,
        lineup: Lineup,
        request: &str,
        parcel: Option<String>,
    ) -> PyResult<Job> {
        Job::load::<SweepRequest>(py, request, parcel, move |parcel| lineup.load(parcel))
    }

    #[staticmethod]
    fn tournament(
        py: Python<'_>,
        signup: Signup,
        request: &str,
        parcel: Option<String>,
    ) -> PyResult<Job> {
        let load = move |parcel: Option<&Parcel>| signup.load(parcel).map(Arc::new);
        Job::load::<TournamentRequest>(py, request, parcel, load)
    }

    fn total_fights(&self, py: Python<'_>) -> PyResult<u64> {
        let work = self.0.clone();
        wait_for(py, move |_| work.total_fights())
    }

    fn ask(&self, py: Python<'_>, threads: Option<usize>) -> PyResult<String> {
        let work = self.0.clone();
        wait_for_answer(py, threads, move |control| work.ask(control))
    }

    fn parcel(&self, py: Python<'_>, threads: Option<usize>) -> PyResult<String> {
        let work = self.0.clone();
        wait_for_answer(py, threads, move |control| work.parcel(control))
    }

    fn shard(&self, py: Python<'_>, nth: u32, of: u32, threads: usize) -> PyResult<String> {
        let work = self.0.clone();
        let slice = Slice::new(nth, of).ok_or_else(|| raise(Diagnostic::new("no such shard")))?;
        wait_for_answer(py, Some(threads), move |control| work.shard(slice, control))
    }

    fn merge(&self, py: Python<'_>, shards: Vec<String>) -> PyResult<String> {
        let work = self.0.clone();
        wait_for(py, move |_| work.merge(&shards))
    }
}
