//! The calls that run on one machine.

use std::{path::PathBuf, sync::atomic::Ordering::Relaxed};

use duelist::{
    Diagnostic, Seat,
    replay::{Replay, save_replay},
    world::World,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    answer::{answer, join},
    request::{Batch, Lineup, Pairs},
    waiting::wait_for,
};

#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    lineup: Lineup,
    seed: u64,
    path: Option<PathBuf>,
) -> PyResult<String> {
    wait_for(py, move |_| {
        let duel = lineup.load(None)?;
        let replay = Replay::new(duel.definitions().clone(), duel.run(seed)?);
        path.iter().try_for_each(|path| save_replay(path, &replay))?;
        Ok(answer(&replay.story, duel.provisos()))
    })
}

#[derive(FromPyObject)]
pub(crate) struct Question {
    at: Pairs,
    on: Option<String>,
    deep: bool,
    map: bool,
    sample: Option<u64>,
    seed: u64,
}

#[pyfunction]
pub(crate) fn odds(py: Python<'_>, lineup: Lineup, question: Question) -> PyResult<String> {
    wait_for(py, move |_| {
        let (duel, Question { at, on, deep, map, sample, seed }) =
            (lineup.build().open()?, question);
        let mut situation = duel.situation(Seat(0));
        situation = at.iter().try_fold(situation, |it, (key, value)| it.at(key, value))?;
        situation = on.iter().try_fold(situation, |it, event| it.on(event))?;
        situation = if deep { situation.deep() } else { situation };
        let map = map.then(|| situation.map()).transpose()?;
        let odds = match (&map, sample) {
            (Some(map), _) => json!(map),
            (None, Some(decisions)) => json!(situation.sample(decisions, seed)?),
            (None, None) => json!(situation.odds()?),
        };
        let fighter = json!({ "fighter": duel.world().cast()[0].name });
        Ok(answer(join(fighter, odds), duel.provisos_of_odds(&at, map.as_ref())))
    })
}

#[pyfunction]
pub(crate) fn check(py: Python<'_>, paths: Vec<String>, set: Pairs) -> PyResult<String> {
    wait_for(py, move |_| Ok(json!(duelist::check(&paths, &set)?).to_string()))
}

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    lineup: Lineup,
    rules: Vec<String>,
    batch: Batch,
    hunt: Option<Batch>,
    witness: Option<PathBuf>,
) -> PyResult<String> {
    wait_for(py, move |interrupt| {
        let duel = lineup.load(None)?;
        let rules = if rules.is_empty() { duel.own_rules()? } else { duel.rules(&rules)? };
        if rules.is_empty() {
            let name = &duel.world().cast()[0].name;
            let error = Diagnostic::new(format!("`{name}` has no rules to verify"));
            return Err(error.help("give one, as in `rules=[\"never idle for 3s\"]`").into());
        }
        let mut found = duel.verify(&rules, &batch.until(interrupt))?;
        if let Some(hunt) = hunt {
            duel.hunt(&rules, &mut found, &hunt.until(interrupt))?;
        }
        // Nobody hears of an interrupted call, so it must leave no file.
        let first = witness.filter(|_| !interrupt.load(Relaxed));
        let saved = first.map(|first| duel.save_witnesses(&found, &first)).transpose()?;
        let saved = Vec::from_iter(saved.iter().flatten().map(|path| path.to_string_lossy()));
        let why: Vec<_> = found.witnesses().map(|it| duel.explain(it)).collect::<Result<_, _>>()?;
        let more = json!({ "held": found.held(), "saved": saved, "why": why });
        Ok(answer(join(&found, more), duel.provisos()))
    })
}
