//! A body that carries out orders by its world's [`BodyRules`](duelist_core::BodyRules), in a
//! situation that holds still. Every kind of brain is played against this one model.

mod countdown;
mod effects;
mod model;
mod moves;

use duelist_core::{ActionId, Course, Dice, Event, Progress, Site, Value, View};

use super::forks::Forks;
pub(super) use countdown::Countdown;
use effects::Hold;
pub(super) use model::Model;
use moves::Playing;

/// A goal, with all that its arguments mean to the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Task {
    pub action: ActionId,
    /// What is left of the time that the world gives it.
    pub time: Option<Countdown>,
    has_begun: bool,
    rests: bool,
    leads: bool,
    follows: bool,
    has_target: bool,
    reaches: bool,
}

impl Task {
    fn new(action: ActionId) -> Task {
        Task {
            action,
            time: None,
            has_begun: false,
            rests: false,
            leads: false,
            follows: false,
            has_target: false,
            reaches: false,
        }
    }
}

/// A body between two frames.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Body {
    pub senses: Vec<Value>,
    /// What it tells its brain on the next turn.
    pub events: Vec<Event>,
    pub started: bool,
    pub progress: Progress,
    task: Option<Task>,
    playing: Option<Playing>,
    effects: Vec<Hold>,
    /// The blows that are on their way: the frames until each lands, and the event that tells of it.
    blows: Vec<(u32, Event)>,
}

impl Body {
    /// A body that is free. Each effect that it holds has just been applied, as has one whose arrival
    /// is the `event`.
    pub(super) fn new(model: &Model<'_>, mut senses: Vec<Value>, event: Option<Event>) -> Body {
        let mut effects = vec![Hold::default(); model.effects.len()];
        for (effect, rules) in model.effects.iter().enumerate() {
            match event.filter(|event| event.value == effect as Value).map(|event| event.id) {
                Some(id) if id == rules.arrived => senses[rules.sense] = 1,
                Some(id) if id == rules.ended => senses[rules.sense] = 0,
                _ => {}
            }
            if senses[rules.sense] != 0 && model.is_followed[effect] {
                effects[effect] = Hold::applied(model, effect);
            }
        }
        Body {
            senses,
            events: Vec::from_iter(event),
            started: false,
            progress: Progress::Running,
            task: None,
            playing: None,
            effects,
            blows: Vec::new(),
        }
    }

    pub(super) fn is_committed(&self, model: &Model<'_>) -> bool {
        let commits =
            |task: Task| matches!(model.course(task.action), Course::Timed { commits: true, .. });
        self.playing.is_some() || self.task.is_some_and(commits)
    }

    pub(super) fn view(&self, model: &Model<'_>) -> View<'_> {
        View::new(&self.senses)
            .hearing(&self.events)
            .reporting(self.started, self.progress)
            .committed(self.is_committed(model))
    }

    /// Takes up a goal in place of any other.
    pub(super) fn start(&mut self, task: Task) {
        self.task = Some(task);
    }

    pub(super) fn cancel(&mut self) {
        self.task = None;
    }

    pub(super) fn do_at_once(
        &mut self,
        model: &Model<'_>,
        action: ActionId,
        moves: &mut Vec<ActionId>,
    ) {
        moves.extend(model.is_counted[action.index()].then_some(action));
        self.set_senses(model, action);
    }

    /// Plays the frame after a turn. Adds the move that begins on it, if one does, to `moves`.
    pub(super) fn play_frame(
        &mut self,
        model: &Model<'_>,
        forks: &mut Forks,
        moves: &mut Vec<ActionId>,
    ) {
        self.events.clear();
        self.started = false;
        self.progress = Progress::Running;
        self.begin_move_if_due(model, moves);
        if self.playing.is_some() {
            self.play_move(model);
        } else {
            self.pursue(model, forks, moves);
        }
        self.age_effects(model);
        self.land_blows();
        self.finish_move(model);
        if let Some(clock) = model.clock.filter(|&clock| self.senses[clock] < model.last_clock) {
            self.senses[clock] += 1;
        }
    }

    /// A frame of a body that is in no move.
    fn pursue(&mut self, model: &Model<'_>, forks: &mut Forks, moves: &mut Vec<ActionId>) {
        if self.task.is_none_or(|task| task.rests) {
            self.regain(model, model.stamina.map_or(0, |stamina| stamina.regained));
        }
        self.begin_task(model, moves);
        let Some(task) = &mut self.task else { return };
        let is_time_up = task.time.as_mut().is_some_and(|time| time.tick(forks));
        match *model.course(task.action) {
            Course::OnFoot { arrives: true, .. } => self.end_task(model, true),
            Course::Unknown if is_time_up => self.end_task(model, true),
            Course::Timed { fails, .. } if is_time_up => {
                let has_failed = forks.chance(Site(0), fails);
                self.end_task(model, !has_failed);
            }
            _ => {}
        }
    }

    fn begin_task(&mut self, model: &Model<'_>, moves: &mut Vec<ActionId>) {
        if let Some(task) = self.task.as_mut().filter(|task| !task.has_begun) {
            task.has_begun = true;
            self.started = true;
            moves.extend(model.is_counted[task.action.index()].then_some(task.action));
        }
    }

    fn end_task(&mut self, model: &Model<'_>, has_succeeded: bool) {
        self.progress = if has_succeeded { Progress::Succeeded } else { Progress::Failed };
        if let Some(task) = self.task.take().filter(|_| has_succeeded) {
            self.set_senses(model, task.action);
        }
    }

    fn set_senses(&mut self, model: &Model<'_>, action: ActionId) {
        for &(sense, value) in &model.actions[action.index()].sets {
            self.senses[sense] = value;
        }
    }

    fn regain(&mut self, model: &Model<'_>, amount: Value) {
        if let Some(stamina) = model.stamina.filter(|it| self.senses[it.sense] < it.most) {
            let own = &mut self.senses[stamina.sense];
            *own = own.saturating_add(amount).min(stamina.most);
        }
    }
}
