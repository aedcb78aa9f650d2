//! A game that uses every kind of declaration.

use duelist::game::{
    Actions, Agent, Brain, Choice, Degrees, Events, Frames, Game, Metres, Order, Senses, Share,
};

#[derive(Choice, Clone, Copy, Debug, PartialEq)]
pub(super) enum Attack {
    #[duelist(id = 3000)]
    Sting,
    AcidSpray,
}

#[derive(Choice, Clone, Copy, Debug, Default, PartialEq)]
#[duelist(rename = "Sky")]
pub(super) enum Weather {
    #[default]
    Clear,
    Rain,
}

#[derive(Senses, Clone, Copy, Default)]
pub(super) struct Drone {
    pub hp: Share,
    pub legs: [bool; 2],
}

#[derive(Senses, Clone, Copy, Default)]
pub(super) struct Sight {
    #[duelist(default = Metres(5.0), range = Metres(0.0)..=Metres(20.0))]
    pub distance: Metres,
    pub weather: Weather,
    #[duelist(by = Attack, default = 2)]
    pub cost: [u8; 2],
    pub drones: [Drone; 2],
    #[duelist(rename = "angle")]
    pub bearing: Degrees,
}

#[derive(Actions, Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Stalk {
        to: Metres,
        #[duelist(default)]
        run: bool,
    },
    #[duelist(moves)]
    Play {
        which: Attack,
        #[duelist(default = Frames(9))]
        aim: Frames,
    },
    #[duelist(instant)]
    Buzz(f32),
    #[duelist(rename = "halt")]
    Stop,
}

#[derive(Events)]
pub(super) enum Event {
    Smoked,
    Hurt(i32),
    #[duelist(watched)]
    Landed(Attack),
}

pub(super) struct Hive;

impl Game for Hive {
    const WORLD: &str = "hive";
    type Senses = Sight;
    type Action = Action;
    type Event = Event;
}

pub(super) const QUEEN: &str = "world hive
param reach = 2m
var stings = 0

state Hunt {
    when stings >= 3 -> Rest
    plan {
        if distance > reach { queue stalk(reach) within 1s; return }
        watch sting
        pick { 3: queue sting, 2: queue acid_spray cooldown 2s }
    }
}

state Rest {
    enter { stings = 0; queue halt for random(5f..20f) }
    when not doing(halt) -> Hunt
}

on landed(sting) { stings += 1 }
on hurt(amount) if chance 50% { do buzz(amount / 2.0) }
";

pub(super) fn brain(text: &str) -> Brain<Hive> {
    Brain::load("queen.brain", text, 20).unwrap_or_else(|errors| panic!("{errors}"))
}

pub(super) fn at(distance: f32) -> Sight {
    Sight { distance: Metres(distance), ..Sight::default() }
}

/// Plays one frame of a world that depends on nothing but the frame's number and the orders.
pub(super) fn play(agent: &mut Agent<Hive>, frame: u32) -> Vec<Order<Action>> {
    let orders = Vec::from_iter(agent.think(&at((frame % 60).abs_diff(40) as f32 / 8.0)));
    if orders.iter().any(|order| matches!(order, Order::Start(_))) {
        agent.news.started();
    } else if frame.is_multiple_of(4) {
        agent.news.hear(Event::Landed(Attack::Sting));
        agent.news.succeeded();
    }
    if frame % 7 == 3 {
        agent.news.hear(Event::Hurt(frame as i32));
    }
    agent.news.set_committed(frame % 9 == 1);
    orders
}
