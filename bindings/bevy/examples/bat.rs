//! A bat flies at the player, and bites.

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use duelist::game::{Actions, Game, Metres, NoEvents, Order, Senses};
use duelist_bevy::{Agent, DuelistPlugin, DuelistSystems, Ordered};

#[derive(Component, Senses)]
struct Sight {
    distance: Metres,
}

#[derive(Actions, Debug)]
enum Action {
    Fly,
    Bite,
}

struct Cave;
impl Game for Cave {
    const WORLD: &str = "cave";
    type Senses = Sight;
    type Action = Action;
    type Event = NoEvents;
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let bat = Agent::<Cave>::new(assets.load("bat.brain"), 7); // the seed of its own dice
    commands.spawn((bat, Sight { distance: Metres(4.5) }));
}

fn obey(
    mut orders: MessageReader<Ordered<Cave>>,
    mut bats: Query<(&mut Agent<Cave>, &mut Sight)>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    for Ordered { entity, order, .. } in orders.read() {
        let (mut bat, mut sight) = bats.get_mut(*entity)?;
        let Order::Start(action) = order else { continue };
        println!("{action:?} at {} m", sight.distance.0);
        match action {
            Action::Fly => sight.distance.0 -= 1.0,
            Action::Bite => _ = exit.write(AppExit::Success),
        }
        bat.news().started();
        bat.news().succeeded();
    }
    Ok(())
}

pub(crate) fn main() {
    App::new()
        // With the whole of Bevy, these are among the `DefaultPlugins`.
        .add_plugins((TaskPoolPlugin::default(), bevy_time::TimePlugin, AssetPlugin::default()))
        .add_plugins((bevy_app::ScheduleRunnerPlugin::default(), DuelistPlugin::<Cave>::new(60)))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, obey.after(DuelistSystems))
        .run();
}
