//! The game of `game.py`, written again as a [`World`]. Both give the same fights, hash for hash.

use duelist::{
    Diagnostics, Duel, Frames, Lineup, Matchup, Program, Script, Seat, Settings, WorldCommand,
    game::{self, Actions, Events, Game, Metres, News, Order, Senses, Share},
    world::{Dice, Digest, Entry, Finish, Kind, Role, Side, Site, Stage, Verdict, World},
};

const TICK_RATE: u32 = 20;
const TIME_LIMIT: u32 = 60 * TICK_RATE;
const TROLL_HEALTH: i32 = 100;
const SWORD_REACH: i32 = 150;
const TROLL: Seat = Seat(0);

/// What the troll knows.
#[derive(Senses)]
pub struct Sight {
    #[duelist(default = Metres(8.0), range = Metres(0.0)..=Metres(8.0))]
    distance: Metres,
    #[duelist(default = Share(1.0))]
    hp: Share,
    knight_dazed: bool,
}

/// What the troll can do.
#[derive(Actions, Clone, Copy)]
pub enum Action {
    /// Walks toward the knight.
    Approach {
        /// How near.
        to: Metres,
    },
    /// A quick blow.
    Swipe,
    /// A slow blow that throws the knight back.
    Slam,
    /// Dazes the knight.
    #[duelist(instant)]
    Roar,
}

/// What can happen to the troll.
#[derive(Events)]
pub enum Event {
    /// The knight has dealt this damage.
    Hurt(i32),
}

struct Attack {
    frames: u32,
    reach: i32,
    damage: i32,
    push: i32,
}

const SWIPE: Attack = Attack { frames: 14, reach: 200, damage: 7, push: 0 };
const SLAM: Attack = Attack { frames: 26, reach: 300, damage: 16, push: 250 };

/// The rules.
pub struct Bridge {
    cast: [Role; 1],
    knight_health: i32,
}

impl Game for Bridge {
    const WORLD: &str = "bridge";
    type Senses = Sight;
    type Action = Action;
    type Event = Event;
}

/// One fight. Lengths are whole centimetres.
#[derive(Clone, Default)]
pub struct Fight {
    dice: u64,
    knight_health: i32,
    troll_health: i32,
    frame: u32,
    gap: i32,
    dazed: u32,
    goal: Option<Action>,
    goal_age: u32,
    news: News<Bridge>,
    /// The damage that the troll hears of on its next turn.
    wound: Option<i32>,
}

impl Fight {
    fn roll(&mut self, sides: u64) -> i32 {
        self.dice = (self.dice * 1_103_515_245 + 12_345) % (1 << 31);
        ((self.dice >> 16) % sides) as i32
    }

    fn ask_troll(&mut self, stage: &mut impl Stage) {
        if let Some(damage) = self.wound.take() {
            let event = Event::Hurt(damage).into_event();
            stage.log(Entry::new(TROLL, Kind::Event, event.id.0).by(event.value, 0));
            self.news.hear(Event::Hurt(damage));
        }
        let sight = Sight {
            distance: Metres(self.gap as f32 / 100.0),
            hp: Share(self.troll_health as f32 / TROLL_HEALTH as f32),
            knight_dazed: self.dazed > 0,
        };
        for order in self.news.think_on(stage, TROLL, &sight) {
            match order {
                Order::Start(goal) => {
                    self.goal = Some(goal);
                    self.goal_age = 0;
                    self.news.started();
                }
                Order::Cancel => self.goal = None,
                Order::Do(_roar) => self.dazed = TICK_RATE / 2,
            }
        }
    }

    fn move_troll(&mut self, stage: &mut impl Stage) {
        let Some(goal) = self.goal else { return };
        self.goal_age += 1;
        let is_done = if let Action::Approach { to: Metres(to) } = goal {
            self.gap = (self.gap - 5).max(0);
            self.gap <= (to * 100.0).round() as i32
        } else {
            let attack = if matches!(goal, Action::Slam) { SLAM } else { SWIPE };
            let is_done = self.goal_age == attack.frames;
            if is_done {
                self.strike(goal, &attack, stage);
            }
            is_done
        };
        if is_done {
            self.goal = None;
            self.news.succeeded();
        }
    }

    fn strike(&mut self, action: Action, attack: &Attack, stage: &mut impl Stage) {
        let is_dodged = self.dazed == 0 && self.roll(4) == 0;
        if is_dodged || self.gap > attack.reach {
            return;
        }
        self.knight_health = (self.knight_health - attack.damage).max(0);
        self.gap += attack.push;
        let hit = Entry::new(TROLL, Kind::Hit, action.id().0);
        stage.log(hit.by(attack.damage, self.knight_health));
    }

    fn move_knight(&mut self) {
        if self.dazed > 0 {
            self.dazed -= 1;
        } else if self.gap > SWORD_REACH {
            self.gap -= 10;
        } else if self.roll(16) == 0 {
            let damage = 6 + self.roll(7);
            self.troll_health -= damage;
            self.wound = Some(damage);
        }
    }

    fn winner(&self) -> Option<Side> {
        if self.knight_health <= 0 {
            Some(Side::Fighter)
        } else if self.troll_health <= 0 {
            Some(Side::Rivals)
        } else {
            None
        }
    }
}

impl World for Bridge {
    type State = Fight;

    fn cast(&self) -> &[Role] {
        &self.cast
    }

    fn start(&self) -> Fight {
        let knight_health = self.knight_health;
        Fight { knight_health, troll_health: TROLL_HEALTH, gap: 800, ..Fight::default() }
    }

    fn clock(&self, fight: &Fight) -> Frames {
        Frames(fight.frame)
    }

    fn step(&self, fight: &mut Fight, stage: &mut impl Stage) -> Option<Verdict> {
        if fight.frame == 0 {
            // The bench draws the seed of a `start` message in this way.
            fight.dice = stage.dice().range(Site(0), 0, i32::MAX) as u64;
        }
        fight.ask_troll(stage);
        fight.move_troll(stage);
        if fight.knight_health > 0 {
            fight.move_knight();
        }
        fight.frame += 1;
        match fight.winner() {
            None if fight.frame < TIME_LIMIT => None,
            None => Some(Verdict { winner: None, finish: Finish::Time }),
            winner => Some(Verdict { winner, finish: Finish::Knockout }),
        }
    }

    /// The bench ends the hash of a game's fight with its length and its result.
    fn digest(&self, fight: &Fight, digest: &mut Digest) {
        let result = match fight.winner() {
            None => 0,
            Some(Side::Fighter) => 1,
            Some(Side::Rivals) => 2,
        };
        digest.add_pair(fight.frame, result);
    }

    fn accepts(&self, fight: &Fight) -> bool {
        fight.frame < TIME_LIMIT
    }
}

/// The troll in the Rust game.
pub fn in_rust(knight_health: i32) -> Result<Matchup<Bridge, Program>, Diagnostics> {
    let schema = game::schema::<Bridge>(TICK_RATE);
    let script = Script::parse("troll.brain", include_str!("../troll.brain"))?;
    let troll = script.compile(&schema, &Settings::new())?;
    let world = Bridge { cast: [Role::new("troll", TROLL, schema)], knight_health };
    Ok(Matchup::new(world, vec![troll]))
}

/// The troll in the Python game.
pub fn in_python(knight_health: i32) -> Result<Duel, Diagnostics> {
    let folder = env!("CARGO_MANIFEST_DIR");
    Lineup::new(&format!("{folder}/troll.brain"))
        .world_command(WorldCommand::new("python3", &[format!("{folder}/game.py")]))
        .set("world.knight_health", &knight_health.to_string())
        .load()
}
