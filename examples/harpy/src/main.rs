//! A harpy with a few feathers to throw, against an archer. The game is played twice: straight
//! through, and rolling back eight frames on every frame, as netcode may. The hashes must agree.

use std::{collections::VecDeque, error::Error};

use duelist::game::{self, Actions, Agent, Brain, Events, Game, Metres, Order, Senses, Share};
use duelist::world::Digest;

const TICK_RATE: u32 = 60;
const ROLLBACK: usize = 8;

#[derive(Senses)]
struct Sight {
    #[duelist(range = Metres(0.0)..=Metres(12.0))]
    distance: Metres,
    #[duelist(default = Metres(6.0), range = Metres(0.0)..=Metres(12.0))]
    height: Metres,
    #[duelist(default = 5)]
    feathers: u8,
    #[duelist(default = Share(1.0))]
    hp: Share,
}

#[derive(Actions, Clone, Copy)]
enum Action {
    Fly {
        to: Metres,
    },
    Hover,
    Dive,
    Preen,
    #[duelist(instant)]
    Throw,
}

#[derive(Events)]
enum Event {
    Shot,
}

/// The whole game. To save a frame is to clone it.
#[derive(Clone)]
struct Sky {
    frame: u32,
    harpy: Agent<Sky>,
    goal: Option<(Action, u32)>,
    height: f32,
    feathers: u8,
    health: [i32; 2],
    hash: Digest,
}

impl Game for Sky {
    const WORLD: &str = "sky";
    type Senses = Sight;
    type Action = Action;
    type Event = Event;
}

impl Sky {
    fn step(&mut self) {
        // The archer paces to and fro, and his arrows reach 7m up.
        let distance = Metres((self.frame % 480).abs_diff(240) as f32 / 20.0);
        if self.frame % 90 == 89 && self.height < 7.0 {
            self.health[0] -= 3;
            self.harpy.news.hear(Event::Shot);
        }
        let (height, hp) = (Metres(self.height), Share(self.health[0] as f32 / 100.0));
        for order in self.harpy.think(&Sight { distance, height, feathers: self.feathers, hp }) {
            match order {
                Order::Start(action) => {
                    self.goal = Some((action, self.frame));
                    self.harpy.news.started();
                }
                Order::Cancel => self.goal = None,
                Order::Do(_throw) => {
                    (self.feathers, self.health[1]) = (self.feathers - 1, self.health[1] - 1)
                }
            }
            self.hash.add_pair(self.frame, order.action().map_or(u32::MAX, |it| it.id().0));
        }
        if self.goal.is_some_and(|(action, since)| self.carry_out(action, self.frame - since)) {
            self.goal = None;
            self.harpy.news.succeeded();
        }
        self.harpy.news.set_committed(matches!(self.goal, Some((Action::Dive, _))));
        self.hash.add_pair(self.height.to_bits(), self.health[1] as u32);
        self.frame += 1;
    }

    /// Plays one frame of a goal, and says whether that was its last.
    fn carry_out(&mut self, action: Action, age: u32) -> bool {
        let (to, speed) = match action {
            Action::Fly { to: Metres(to) } => (to, 0.1),
            Action::Dive => (0.0, 0.3),
            Action::Preen if age == TICK_RATE => {
                self.feathers = 5;
                return true;
            }
            _ => return false,
        };
        self.height = to.clamp(self.height - speed, self.height + speed);
        if matches!(action, Action::Dive) && self.height == to {
            self.health[1] -= 8;
        }
        self.height == to
    }

    fn is_over(&self) -> bool {
        self.health.iter().any(|&health| health <= 0)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().any(|arg| arg == "--schema") {
        print!("{}", game::schema::<Sky>(TICK_RATE));
        return Ok(());
    }
    let brain = Brain::<Sky>::load("harpy.brain", include_str!("../harpy.brain"), TICK_RATE)?;
    let (harpy, health, hash) = (brain.spawn(7), [100, 100], Digest::default());
    let mut straight = Sky { frame: 0, harpy, goal: None, height: 0.0, feathers: 5, health, hash };

    let (mut rolled, mut saved) = (straight.clone(), VecDeque::new());
    while !straight.is_over() {
        straight.step();

        saved.push_back(rolled.clone());
        rolled.step();
        if saved.len() == ROLLBACK {
            rolled = saved.pop_front().expect("eight frames are saved");
            (0..ROLLBACK).for_each(|_| rolled.step());
        }
        assert_eq!(rolled.hash, straight.hash, "they part at frame {}", straight.frame);
    }
    let winner = if straight.health[0] > 0 { "harpy" } else { "archer" };
    println!("The {winner} wins after {} frames.", straight.frame);
    println!("straight through: {:016x}", straight.hash.finish());
    println!("with rollback:    {:016x}", rolled.hash.finish());
    Ok(())
}
