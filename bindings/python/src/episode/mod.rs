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
    controls::LearnerAction,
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
pub(crate) struct Venue {
    duel: Arc<Duel>,
    choices: Arc<[LearnerAction]>,
}

#[pymethods]
impl Venue {
    #[new]
    fn new(py: Python<'_>, lineup: Lineup) -> PyResult<Venue> {
        wait_for(py, move |_| {
            let duel = lineup.load(None)?;
            Ok(Venue { choices: learner_actions(&duel)?.into(), duel: Arc::new(duel) })
        })
    }

    fn schema(&self) -> Schema {
        Schema(self.duel.world().cast()[SEAT.index()].schema.clone())
    }

    fn action_names(&self) -> Vec<String> {
        self.choices.iter().map(|choice| choice.name.clone()).collect()
    }

    fn cast(&self) -> String {
        let roles = self.duel.world().cast().iter().map(|role| {
            json!({ "name": role.name, "moves": Vec::from_iter(role.moves.iter().map(|it| &it.name)) })
        });
        answer(json!({ "cast": Vec::from_iter(roles) }), self.duel.provisos())
    }

    fn start(&self, py: Python<'_>, seed: u64) -> PyResult<Episode> {
        let (actions, heard) = channel();
        let (told, mut moments) = channel();
        let duel = self.duel.clone();
        spawn(move || learner::play(&duel, seed, &heard, &told))?;
        let now = next(py, &mut moments)?;
        Ok(Episode {
            choices: self.choices.clone(),
            actions,
            moments: Mutex::new(moments),
            now,
            take: Take::new(self.duel.clone(), seed),
            process: process::id(),
        })
    }
}

/// What the learner can choose from. It needs a seat, controls, and a picture for its rewards.
fn learner_actions(duel: &Duel) -> Result<Vec<LearnerAction>, Diagnostic> {
    let world = duel.world();
    let has_seat = SEAT.index() < world.cast().len();
    if has_seat
        && world.scene(&world.start()).is_some()
        && let Some(controls) = world.controls(SEAT)
        && !controls.learner_actions.is_empty()
    {
        return Ok(controls.learner_actions);
    }
    let boss = &world.cast()[0].name;
    Err(Diagnostic::new(format!(
        "a learner cannot fight `{boss}`: its world has no player to control"
    )))
}

type Moments = Receiver<Result<Moment, FightError>>;

/// Dropping it hangs up on the fight's thread, which then ends.
#[pyclass(module = "duelist._native")]
pub(crate) struct Episode {
    choices: Arc<[LearnerAction]>,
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

    /// Takes the action at this position of `Venue.action_names`, for so many turns.
    fn act(&mut self, py: Python<'_>, choice: usize, turns: u32) -> PyResult<Sight> {
        let Some(LearnerAction { first, later, under_way_in, .. }) = self.choices.get(choice)
        else {
            return Err(raise(Diagnostic::new(format!("there is no action {choice}"))));
        };
        let stance = self.now.scene.figures[SEAT.index()].stance;
        let next_orders = if *under_way_in == Some(stance) { later } else { first };
        let action = Action { next: next_orders.clone(), later: later.clone(), turns };
        if self.process != process::id() || self.actions.send(action).is_err() {
            return Err(over());
        }
        self.now = next(py, self.moments.get_mut().unwrap_or_else(PoisonError::into_inner))?;
        for input in self.now.inputs.drain(..) {
            self.take.add(input);
        }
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
