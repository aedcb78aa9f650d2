//! Adds one game to an app.

use std::{borrow::Borrow, sync::Arc};

use bevy_app::{App, FixedUpdate, Last, Plugin};
use bevy_asset::{AssetApp, AssetServer};
use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel},
    system::ScheduleSystem,
};
use bevy_time::{Fixed, Time};
use duelist::{
    Script, Settings,
    game::{Brain, Game, Untyped},
    schema::Schema,
};

use crate::{
    BrainAsset, Notice, Ordered, UntypedSenses,
    agent::follow_assets,
    asset::{BrainLoader, TableAsset, TableLoader},
    library::{Compile, Library},
    notice::log_notices,
    turn::take_turns,
};

/// Where the agents of every game take their turns. Write senses before it, and read
/// [`Ordered`] messages after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DuelistSystems;

/// Gives each [`Agent`](crate::Agent) of the game `G` a turn on every fixed step. Add one for each game.
///
/// # Panics
/// If it is added before Bevy's `AssetPlugin`.
pub struct DuelistPlugin<G: Game> {
    tick_rate: u32,
    schedule: InternedScheduleLabel,
    compile: Compile<G>,
    /// Hides which component holds the senses.
    systems: fn() -> ScheduleConfigs<ScheduleSystem>,
}

impl<G: Game<Action: Send + Sync>> DuelistPlugin<G> {
    /// For a game whose senses are a component, and which takes `tick_rate` steps a second.
    pub fn new(tick_rate: u32) -> DuelistPlugin<G>
    where
        G::Senses: Component + Sized,
    {
        let compile =
            move |script: &Script, settings: &Settings| Brain::compile(script, tick_rate, settings);
        DuelistPlugin::reading::<G::Senses>(tick_rate, Arc::new(compile))
    }

    /// Takes the turns in another schedule than `FixedUpdate`, such as a rollback library's.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> DuelistPlugin<G> {
        DuelistPlugin { schedule: schedule.intern(), ..self }
    }

    fn reading<S: Component + Borrow<G::Senses>>(
        tick_rate: u32,
        compile: Compile<G>,
    ) -> DuelistPlugin<G> {
        let systems = || (follow_assets::<G>, take_turns::<G, S>).chain();
        DuelistPlugin { tick_rate, schedule: FixedUpdate.intern(), compile, systems }
    }
}

impl DuelistPlugin<Untyped> {
    /// For a schema that is known only as the game runs. Its agents read [`UntypedSenses`].
    pub fn for_schema(schema: Schema) -> DuelistPlugin<Untyped> {
        let tick_rate = schema.tick_rate();
        let compile = move |script: &Script, settings: &Settings| {
            Brain::for_schema(script, &schema, settings)
        };
        DuelistPlugin::reading::<UntypedSenses>(tick_rate, Arc::new(compile))
    }
}

impl<G: Game<Action: Send + Sync>> Plugin for DuelistPlugin<G> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<SharedPlugin>() {
            app.add_plugins(SharedPlugin);
        }
        app.insert_resource(Library::new(self.compile.clone()))
            .add_message::<Ordered<G>>()
            .add_systems(self.schedule, (self.systems)().in_set(DuelistSystems));
        if self.schedule == FixedUpdate.intern() {
            let check = check_timestep.with_input(self.tick_rate);
            app.add_systems(FixedUpdate, check.run_if(run_once).in_set(DuelistSystems));
        }
    }
}

/// What all games have in common.
struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.world().contains_resource::<AssetServer>(),
            "add `DuelistPlugin` after `AssetPlugin`, which is one of the `DefaultPlugins`"
        );
        app.init_asset::<BrainAsset>()
            .init_asset::<TableAsset>()
            .register_asset_loader(BrainLoader)
            .register_asset_loader(TableLoader)
            .add_message::<Notice>()
            // Two games share nothing else, and rollback libraries refuse an ambiguous schedule.
            .allow_ambiguous_resource::<Messages<Notice>>()
            .add_systems(Last, log_notices);
    }
}

fn check_timestep(
    InMut(&mut tick_rate): InMut<u32>,
    time: If<Res<Time<Fixed>>>,
    mut notices: MessageWriter<Notice>,
) {
    let timestep = time.timestep();
    if timestep.as_secs_f64().recip().round() != f64::from(tick_rate) {
        notices.write(Notice::OutOfStep { tick_rate, timestep });
    }
}
