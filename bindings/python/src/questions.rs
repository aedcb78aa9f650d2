//! The questions that run on one machine. Each takes its request as JSON, and answers in JSON.

use std::path::PathBuf;

use duelist::{
    Diagnostics,
    exploit::RivalFiles,
    question::{
        CheckRequest, CombosRequest, Control, DiffRequest, ExploitRequest, GraphRequest,
        OddsRequest, Question, ReplayFiles, RunRequest, SavedFight, TuneRequest, VerifyAnswer,
        VerifyReplaysRequest, VerifyRequest, Versions, WhyRequest,
    },
    replay::save_replay,
};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::{
    error::{from_json, to_json},
    request::{Lineup, Pairs},
    waiting::wait_for_answer,
};

fn ask<Q: Question + DeserializeOwned>(
    request: &str,
    subject: &Q::Subject,
    control: &Control<'_>,
) -> Result<Q::Answer, Diagnostics> {
    from_json::<Q>("a request", request)?.ask(subject, control)
}

#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    lineup: Lineup,
    request: String,
    replay: Option<PathBuf>,
) -> PyResult<String> {
    wait_for_answer(py, None, move |control| {
        let answer = ask::<RunRequest>(&request, &lineup.load(None)?, control)?;
        if let Some(path) = replay {
            save_replay(&path, &answer.replay)?;
        }
        to_json(&answer)
    })
}

#[pyfunction]
pub(crate) fn odds(py: Python<'_>, lineup: Lineup, request: String) -> PyResult<String> {
    wait_for_answer(py, None, move |control| {
        to_json(&ask::<OddsRequest>(&request, &lineup.build()?.load()?, control)?)
    })
}

#[pyfunction]
pub(crate) fn combos(py: Python<'_>, lineup: Lineup, request: String) -> PyResult<String> {
    wait_for_answer(py, None, move |control| {
        to_json(&ask::<CombosRequest>(&request, &lineup.build()?.load()?, control)?)
    })
}

#[pyfunction]
pub(crate) fn graph(py: Python<'_>, lineup: Lineup, request: String) -> PyResult<String> {
    wait_for_answer(py, None, move |control| {
        to_json(&ask::<GraphRequest>(&request, &lineup.build()?.load()?, control)?)
    })
}

#[pyfunction]
pub(crate) fn check(py: Python<'_>, request: String) -> PyResult<String> {
    wait_for_answer(py, None, move |control| to_json(&ask::<CheckRequest>(&request, &(), control)?))
}

#[pyfunction]
pub(crate) fn why(
    py: Python<'_>,
    replay: PathBuf,
    scripts: Vec<PathBuf>,
    request: String,
) -> PyResult<String> {
    wait_for_answer(py, None, move |control| {
        to_json(&ask::<WhyRequest>(&request, &SavedFight::open(&replay, &scripts)?, control)?)
    })
}

#[pyfunction]
pub(crate) fn diff(
    py: Python<'_>,
    lineup: Lineup,
    b: Option<String>,
    set_b: Pairs,
    request: String,
    threads: Option<usize>,
) -> PyResult<String> {
    wait_for_answer(py, threads, move |control| {
        let versions = Versions::open(&lineup.build()?, b.as_deref(), &set_b)?;
        to_json(&ask::<DiffRequest>(&request, &versions, control)?)
    })
}

#[pyfunction]
pub(crate) fn tune(
    py: Python<'_>,
    lineup: Lineup,
    request: String,
    threads: Option<usize>,
) -> PyResult<String> {
    wait_for_answer(py, threads, move |control| {
        to_json(&ask::<TuneRequest>(&request, &lineup.load(None)?, control)?)
    })
}

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    lineup: Lineup,
    request: String,
    witness: Option<PathBuf>,
    threads: Option<usize>,
) -> PyResult<String> {
    wait_for_answer(py, threads, move |control| {
        let answer = ask::<VerifyRequest>(&request, &lineup.load(None)?, control)?;
        with_witnesses(answer, witness, control)
    })
}

#[pyfunction]
pub(crate) fn names_replays(name: &str) -> bool {
    ReplayFiles::are_named_by(name)
}

#[pyfunction]
pub(crate) fn verify_replays(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    scripts: Vec<PathBuf>,
    request: String,
    witness: Option<PathBuf>,
) -> PyResult<String> {
    wait_for_answer(py, None, move |control| {
        let files = ReplayFiles::find(&paths, &scripts)?;
        with_witnesses(ask::<VerifyReplaysRequest>(&request, &files, control)?, witness, control)
    })
}

fn with_witnesses(
    mut answer: VerifyAnswer,
    first: Option<PathBuf>,
    control: &Control<'_>,
) -> Result<String, Diagnostics> {
    // Nobody hears of an interrupted call, so it must leave no file.
    if let Some(first) = first.filter(|_| !control.is_interrupted()) {
        answer.save_witnesses(&first)?;
    }
    to_json(&answer)
}

#[pyfunction]
pub(crate) fn exploit(
    py: Python<'_>,
    lineup: Lineup,
    request: String,
    out: Option<PathBuf>,
    force: bool,
    threads: Option<usize>,
) -> PyResult<String> {
    wait_for_answer(py, threads, move |control| {
        let duel = lineup.load(None)?;
        let files = out.map(|out| RivalFiles::at(&duel, &out, force)).transpose()?;
        let mut answer = ask::<ExploitRequest>(&request, &duel, control)?;
        if let Some(files) = files {
            answer.save(&files)?;
        }
        to_json(&answer)
    })
}
