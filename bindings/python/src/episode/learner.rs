//! The fight's side of an episode.

use std::{
    mem,
    sync::mpsc::{Receiver, Sender},
};

use duelist::{
    Duel, FightError, Frames, Seat,
    fight::{Fight, Observer, Summary},
    game::Order,
    picture::Scene,
    replay::{Command, Input},
    schema::{Goal, Schema, Value},
    world::{Finish, Orders, Progress, Side, View, World},
};
use pyo3::prelude::*;

pub(super) const SEAT: Seat = Seat(1);

/// What the learner does for one step of an episode.
#[derive(Default)]
pub(super) struct Action {
    /// The orders of its next turn.
    pub next: Vec<Command>,
    /// The orders of each turn after that.
    pub later: Vec<Command>,
    /// How many turns it has left.
    pub turns: u32,
}

#[derive(Clone, Default, IntoPyObject)]
pub(super) struct Sight {
    frame: u32,
    senses: Vec<Value>,
    committed: bool,
    /// By seat: what is left, and the most.
    health: Vec<[i32; 2]>,
    outcome: Option<&'static str>,
    timeout: bool,
    hash: Option<String>,
}

pub(super) struct Moment {
    pub sight: Sight,
    pub scene: Scene,
    /// The orders since the last moment, for a replay.
    pub inputs: Vec<Input>,
}

struct Learner<'a> {
    actions: &'a Receiver<Action>,
    moments: &'a Sender<Result<Moment, FightError>>,
    schema: &'a Schema,
    scene: Scene,
    sight: Sight,
    action: Action,
    /// The goal that the world is carrying out.
    current_goal: Option<Goal>,
    inputs: Vec<Input>,
    has_had_turn: bool,
    is_abandoned: bool,
}

pub(super) fn play(
    duel: &Duel,
    seed: u64,
    actions: &Receiver<Action>,
    moments: &Sender<Result<Moment, FightError>>,
) {
    let scene = |fight: &Fight<'_, _, _>| {
        duel.world().scene(fight.state()).expect("a venue's world has a picture")
    };
    let mut fight = duel.fight(seed);
    let mut learner = Learner {
        actions,
        moments,
        schema: &duel.world().cast()[SEAT.index()].schema,
        scene: scene(&fight),
        sight: Sight::default(),
        action: Action::default(),
        current_goal: None,
        inputs: Vec::new(),
        has_had_turn: false,
        is_abandoned: false,
    };
    while !learner.is_abandoned {
        let stepped = fight.step(&mut learner);
        learner.scene = scene(&fight);
        if let Some(end) = stepped.transpose() {
            moments.send(end.map(|summary| learner.last_moment(summary))).ok();
            return;
        }
    }
}

impl Learner<'_> {
    fn moment(&mut self, frame: Frames) -> Moment {
        let sight = Sight {
            frame: frame.0,
            health: self.scene.figures.iter().map(|figure| figure.health).collect(),
            ..self.sight.clone()
        };
        Moment { sight, scene: self.scene.clone(), inputs: mem::take(&mut self.inputs) }
    }

    fn last_moment(&mut self, Summary { verdict, frames, hash, .. }: Summary) -> Moment {
        self.sight.outcome = Some(match verdict.winner {
            Some(Side::Rivals) => "win",
            Some(Side::Fighter) => "loss",
            None => "draw",
        });
        self.sight.timeout = verdict.finish == Finish::Time;
        self.sight.hash = Some(hash.to_string());
        self.moment(frames)
    }

    /// This turn's commands. Once the last action is used up, it waits for another.
    fn commands(&mut self, frame: Frames) -> Vec<Command> {
        if self.action.turns == 0 {
            self.moments.send(Ok(self.moment(frame))).ok();
            let heard = self.actions.recv();
            self.is_abandoned = heard.is_err();
            self.action = heard.unwrap_or_default();
        }
        self.action.turns = self.action.turns.saturating_sub(1);
        mem::replace(&mut self.action.next, self.action.later.clone())
    }

    /// `None` for the goal that is under way, which a second order would begin again.
    fn order(&mut self, Command { action, args, .. }: &Command) -> Option<Order> {
        let id = self.schema.action(action)?;
        let action = &self.schema.actions()[id.index()];
        let mut goal = Goal::new(id, args);
        for (arg, param) in goal.args.iter_mut().zip(&action.params).skip(args.len()) {
            *arg = param.default?;
        }
        match action.instant {
            true => Some(Order::Do(goal)),
            false => (self.current_goal.replace(goal) != Some(goal)).then_some(Order::Start(goal)),
        }
    }
}

impl Observer for Learner<'_> {
    fn stand_in(
        &mut self,
        frame: Frames,
        seat: Seat,
        view: &mut View<'_>,
        orders: &mut Orders,
    ) -> bool {
        if seat != SEAT {
            return false;
        }
        view.senses.clone_into(&mut self.sight.senses);
        self.sight.committed = view.committed;
        self.current_goal.take_if(|_| view.progress != Progress::Running);
        orders.clear();
        let mut commands = Vec::new();
        for command in self.commands(frame) {
            if let Some(order) = self.order(&command) {
                orders.push(order);
                commands.push(command);
            }
        }
        // In a replay the seat's brain has every turn until the first orders, even empty ones.
        if !mem::replace(&mut self.has_had_turn, true) || !commands.is_empty() {
            self.inputs.push(Input::Orders { frame, seat, cancel: false, commands });
        }
        true
    }
}
