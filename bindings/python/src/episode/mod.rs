//! A fight in which Python has the first rival's turns.
//!
//! A world hands out senses and takes orders in one call, in the middle of a frame. So the fight has
//! a thread of its own, which waits there, and the learner sees just what a brain in its seat would.

mod learner;

use std::{
    path::PathBuf,
    process,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, Sender, channel},
    },
};

use duelist::{
    Diagnostic, Duel, FightError,
    replay::{Take, save_replay},
    world::World,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    answer::answer,
    error::raise,
    game::Schema,
    request::Lineup,
    waiting::{spawn, wait_for},
};
use learner::{Action, Moment, SEAT, Sight};

/// A boss and a player, loaded once for many episodes.
#[pyclass(frozen, module = "duelist._native")]
pub(crate) struct Venue(Arc<Duel>);

#[pymethods]
impl Venue {
    #[new]
    fn new(py: Python<'_>, lineup: Lineup) -> PyResult<Venue> {
        wait_for(py, move |_| Ok(Venue(Arc::new(lineup.load(None)?))))
    }

    fn schema(&self) -> Schema {
        Schema(self.0.world().cast()[SEAT.index()].schema.clone())
    }

    fn cast(&self) -> String {
        let roles = self.0.world().cast().iter().map(|role| {
            json!({ "name": role.name, "moves": Vec::from_iter(role.moves.iter().map(|it| &it.name)) })
        });
        answer(json!({ "cast": Vec::from_iter(roles) }), self.0.provisos())
    }

    fn start(&self, py: Python<'_>, seed: u64) -> PyResult<Episode> {
        let ((actions, heard), (told, mut moments)) = (channel(), channel());
        let duel = self.0.clone();
        spawn(move || learner::play(&duel, seed, &heard, &told))?;
        let now = next(py, &mut moments)?;
        let (take, moments) = (Take::new(self.0.clone(), seed), Mutex::new(moments));
        Ok(Episode { actions, moments, now, take, process: process::id() })
    }
}

type Moments = Receiver<Result<Moment, FightError>>;

/// Dropping it hangs up on the fight's thread, which then ends.
#[pyclass(module = "duelist._native")]
pub(crate) struct Episode {
    actions: Sender<Action>,
    moments: Mutex<Moments>,
    now: Moment,
    take: Take,
    /// A forked process has no copy of the thread.
    process: u32,
}

#[pymethods]
impl Episode {
    fn sight(&self) -> Sight {
        self.now.sight.clone()
    }

    fn act(&mut self, py: Python<'_>, action: Action) -> PyResult<Sight> {
        if self.process != process::id() || self.actions.send(action).is_err() {
            return Err(over());
        }
        self.now = next(py, self.moments.get_mut().unwrap_or_else(PoisonError::into_inner))?;
        self.now.inputs.drain(..).for_each(|input| self.take.add(input));
        Ok(self.sight())
    }

    fn scene(&self) -> String {
        let figures = self.now.scene.figures.iter();
        let playing = Vec::from_iter(figures.map(|it| it.playing.map(|(id, _)| id)));
        json!([self.now.scene, playing]).to_string()
    }

    fn save_replay(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let take = self.take.clone();
        wait_for(py, move |_| Ok(save_replay(&path, &take.replay()?)?))
    }
}

fn next(py: Python<'_>, moments: &mut Moments) -> PyResult<Moment> {
    py.detach(move || moments.recv()).map_err(|_| over())?.map_err(raise)
}

fn over() -> PyErr {
    raise(Diagnostic::new("no episode is under way").help("call `reset`"))
}
