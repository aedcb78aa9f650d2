//! Duelist, through the API that a game uses.

use std::hint::black_box;

use duelist::{
    Program, Script, Settings,
    brain::{Brain, Mind},
    game::Order,
    schema::{Schema, Type},
    world::{Orders, Progress, SeededDice, View},
};

use crate::{
    knight::Knight,
    world::{Action, Senses},
};

/// Each action is a goal, which the world reports as done on the next tick.
pub(super) type Queued = Duelist<true>;
/// Each action is done on the spot, so that there is no queue, as in the other builds.
pub(super) type Instant = Duelist<false>;

pub(super) struct Duelist<const QUEUES: bool> {
    program: Program,
}

impl<const QUEUES: bool> Knight for Duelist<QUEUES> {
    type Mind = Mind;

    const LOADS: bool = true;

    fn load() -> Self {
        let mut schema = Schema::new("yard", 60);
        schema.add_sense("distance", Type::Length, &[]);
        schema.add_sense("stamina", Type::Int, &[]);
        schema.add_sense("rival.attacking", Type::Bool, &[]);
        schema.add_sense("rival.guarding", Type::Bool, &[]);
        let add = if QUEUES { Schema::add_goal } else { Schema::add_instant };
        for action in Action::ALL {
            add(&mut schema, &format!("{action:?}").to_lowercase(), &[]);
        }
        let source = black_box(include_str!("../../brains/knight.brain"));
        let source = if QUEUES { source.into() } else { source.replace("queue ", "do ") };
        let program = Script::parse("knight.brain", &source)
            .and_then(|script| script.compile(&schema, &Settings::new()))
            .unwrap_or_else(|errors| panic!("{errors}"));
        Duelist { program }
    }

    fn new_mind(&self) -> Mind {
        self.program.new_mind()
    }

    #[inline(always)]
    fn decide(&mut self, mind: &mut Mind, senses: &Senses, dice: &mut SeededDice) -> Action {
        let (mut view, mut orders) = (View::new(&senses.0), Orders::new());
        if QUEUES {
            (view.started, view.progress) = (true, Progress::Succeeded);
        }
        self.program.think(mind, &view, dice, &mut (), &mut orders).expect("no faults");
        match &orders[..] {
            [Order::Start(goal)] if QUEUES => Action::ALL[goal.action.index()],
            [Order::Do(goal)] if !QUEUES => Action::ALL[goal.action.index()],
            orders => panic!("a decision is one action, not {orders:?}"),
        }
    }
}
