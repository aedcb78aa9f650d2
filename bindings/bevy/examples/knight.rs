//! The bundled knight's brain, unchanged, in a game of its own: a corridor with a scripted player.
//!
//! The game declares only the part of the ring that the knight uses.

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy, prelude::*};
use duelist::game::{Actions, Choice, Game, Metres, NoEvents, Order, Senses};
use duelist_bevy::{Agent, DuelistPlugin, DuelistSystems, Notice, Ordered};

const TICK_RATE: u32 = 30;
const STEP: f32 = 0.08;
const WALL: f32 = -4.0;
const FULL_STAMINA: i32 = 100;
/// By [`Move`], as in `knight.toml`.
const COST: [i32; 5] = [1, 2, 2, 3, 0];
const LENGTH: [u32; 5] = [24, 51, 66, 81, 120];

struct Ring;
impl Game for Ring {
    const WORLD: &str = "ring";
    type Senses = Sight;
    type Action = Action;
    type Event = NoEvents;
}

#[derive(Component, Senses, Default)]
struct Sight {
    distance: Metres,
    stamina: i32,
    at_wall: bool,
    rival: Stance,
    #[duelist(by = Move)]
    cost: [i32; 5],
}

#[derive(Senses, Clone, Copy, Default)]
struct Stance {
    attacking: bool,
    guarding: bool,
}

#[derive(Choice, Clone, Copy, Debug)]
enum Move {
    NormalSlash,
    HeavySlash,
    ComboSlash,
    ChargedSlash,
    RecoverStamina,
}

#[derive(Actions, Clone, Copy)]
enum Action {
    Approach {
        to: Metres,
    },
    Retreat {
        to: Metres,
    },
    Guard,
    Wait,
    GoHome,
    #[duelist(instant)]
    Refill,
    #[duelist(moves)]
    Perform(Move),
}

/// Places are metres along the corridor from the knight's post.
#[derive(Component, Default)]
struct Body {
    place: f32,
    stamina: i32,
    goal: Option<Action>,
    /// Ticks since the goal began.
    age: u32,
}

#[derive(Resource, Default)]
struct Player {
    tick: u32,
    place: f32,
    stance: Stance,
}

/// Each change of state, and each move.
#[derive(Resource, Default)]
struct Story(Vec<String>);

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let knight = Agent::<Ring>::new(assets.load("knight.brain"), 1);
    commands.spawn((knight, Sight::default(), Body::default()));
}

/// The player comes, stands, guards, attacks and runs away.
fn play(mut player: ResMut<Player>) {
    let second = player.tick / TICK_RATE;
    player.tick += 1;
    player.place = if (1..36).contains(&second) { 6.0 } else { 20.0 };
    player.stance =
        Stance { guarding: (16..30).contains(&second), attacking: (30..36).contains(&second) };
}

fn sense(player: Res<Player>, mut knights: Query<(&Body, &mut Sight)>) {
    for (body, mut sight) in &mut knights {
        *sight = Sight {
            distance: Metres(player.place - body.place),
            stamina: body.stamina,
            at_wall: body.place <= WALL,
            rival: player.stance,
            cost: COST,
        };
    }
}

fn obey(
    mut orders: MessageReader<Ordered<Ring>>,
    mut knights: Query<(&mut Agent<Ring>, &mut Body)>,
) -> Result {
    for ordered in orders.read() {
        let (mut agent, mut body) = knights.get_mut(ordered.entity)?;
        match ordered.order {
            Order::Start(goal) => {
                if let Action::Perform(it) = goal {
                    body.stamina -= COST[it as usize];
                }
                (body.goal, body.age) = (Some(goal), 0);
                agent.news().started();
            }
            Order::Cancel => body.goal = None,
            Order::Do(_refill) => body.stamina = FULL_STAMINA,
        }
    }
    Ok(())
}

fn act(player: Res<Player>, mut knights: Query<(&mut Agent<Ring>, &mut Body)>) {
    for (mut agent, mut body) in &mut knights {
        if body.pursue(player.place) {
            body.goal = None;
            agent.news().succeeded();
        }
        agent.news().set_committed(matches!(body.goal, Some(Action::Perform(_))));
    }
}

impl Body {
    /// One tick of its goal, and whether that ends it.
    fn pursue(&mut self, rival: f32) -> bool {
        self.age += 1;
        match self.goal {
            Some(Action::Approach { to }) => self.walk(rival - to.0),
            Some(Action::Retreat { to }) => self.walk(WALL.max(rival - to.0)),
            Some(Action::GoHome) => self.walk(0.0),
            Some(Action::Perform(it)) => {
                if let Move::RecoverStamina = it {
                    self.stamina = FULL_STAMINA;
                }
                self.age == LENGTH[it as usize]
            }
            Some(Action::Guard | Action::Wait | Action::Refill) | None => false,
        }
    }

    fn walk(&mut self, to: f32) -> bool {
        self.place = to.clamp(self.place - STEP, self.place + STEP);
        self.place == to
    }
}

fn narrate(
    knight: Single<(&Agent<Ring>, &Body)>,
    mut story: ResMut<Story>,
    mut last: Local<String>,
) {
    let (agent, body) = *knight;
    if let Some(state) = agent.running().and_then(|it| it.state())
        && state != *last
    {
        *last = state.into();
        story.0.push(state.into());
    }
    if let (Some(Action::Perform(it)), 1) = (body.goal, body.age) {
        story.0.push(format!("  {it:?}"));
    }
}

/// Assets load in their own time, so a fight that must repeat waits for them.
fn is_loaded(knight: Single<&Agent<Ring>>) -> bool {
    knight.running().is_some()
}

fn stop_if_rejected(mut notices: MessageReader<Notice>) -> Result {
    for notice in notices.read() {
        if let Notice::Rejected { diagnostics, .. } = notice {
            return Err(diagnostics.clone().into());
        }
    }
    Ok(())
}

pub(crate) fn fight() -> Vec<String> {
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/duelist/fighters").into();
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .add_plugins(AssetPlugin { file_path, ..Default::default() })
        .add_plugins(DuelistPlugin::<Ring>::new(TICK_RATE))
        .insert_resource(Time::<Fixed>::from_hz(TICK_RATE.into()))
        // With no window, there is no need to wait for the clock.
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(Player { place: 20.0, ..Default::default() })
        .init_resource::<Story>()
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (play.run_if(is_loaded), sense).chain().before(DuelistSystems))
        .add_systems(FixedUpdate, (obey, act, narrate).chain().after(DuelistSystems))
        .add_systems(Update, stop_if_rejected);
    while app.world().resource::<Player>().tick < 40 * TICK_RATE {
        app.update();
    }
    app.world().resource::<Story>().0.clone()
}

fn main() {
    println!("{}", fight().join("\n"));
}
