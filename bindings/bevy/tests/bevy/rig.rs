//! An app that takes one fixed step on each update, and watches a folder in memory.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use bevy_app::prelude::*;
use bevy_asset::{
    io::{
        AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher,
        memory::{Dir, MemoryAssetReader},
    },
    prelude::*,
};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy, prelude::*};
use duelist::game::{Actions, Events, Game, Order, Senses};
use duelist_bevy::{Agent, DuelistPlugin, Notice, Ordered};

pub(crate) struct Hall;
impl Game for Hall {
    const WORLD: &str = "hall";
    type Senses = Sight;
    type Action = Action;
    type Event = Event;
}

#[derive(Component, Senses, Default)]
pub(crate) struct Sight {
    pub number: i32,
}

#[derive(Actions)]
pub(crate) enum Action {
    #[duelist(instant)]
    Say { it: i32 },
}

#[derive(Events)]
pub(crate) enum Event {
    Told(i32),
}

struct Watcher;
impl AssetWatcher for Watcher {}

type Announce = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

pub(crate) struct Rig {
    pub app: App,
    folder: Dir,
    announce: Arc<OnceLock<Announce>>,
}

impl Rig {
    pub(crate) fn new(plugin: impl Plugin, hz: f64) -> Rig {
        let (folder, announce) = (Dir::default(), Arc::<OnceLock<Announce>>::default());
        let (root, slot) = (folder.clone(), announce.clone());
        let source =
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }))
                .with_watcher(move |sender| {
                    slot.get_or_init(|| Box::new(move |event| sender.try_send(event).unwrap()));
                    Some(Box::new(Watcher))
                });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin))
            .insert_resource(Time::<Fixed>::from_hz(hz))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .update();
        Rig { app, folder, announce }
    }

    /// The hall, with `a.brain`.
    pub(crate) fn hall(brain: &str) -> Rig {
        let rig = Rig::new(DuelistPlugin::<Hall>::new(60), 60.0);
        rig.folder.insert_asset_text(Path::new("a.brain"), &format!("world hall\n{brain}"));
        rig
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        self.folder.insert_asset_text(Path::new(file), text);
        self.announce.get().unwrap()(AssetSourceEvent::ModifiedAsset(file.into()));
    }

    pub(crate) fn edit(&self, brain: &str) {
        self.write("a.brain", &format!("world hall\n{brain}"));
    }

    pub(crate) fn agent<G: Game>(&self, file: &'static str, seed: u64) -> Agent<G> {
        Agent::new(self.app.world().resource::<AssetServer>().load(file), seed)
    }

    pub(crate) fn add(&mut self, agent: Agent<Hall>) -> Entity {
        self.app.world_mut().spawn((agent, Sight::default())).id()
    }

    pub(crate) fn spawn(&mut self, seed: u64) -> Entity {
        self.add(self.agent("a.brain", seed))
    }

    pub(crate) fn get(&mut self, entity: Entity) -> Mut<'_, Agent<Hall>> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn drain<M: Message>(&mut self) -> Vec<M> {
        self.app.world_mut().get_resource_or_init::<Messages<M>>().drain().collect()
    }

    /// What was said on the last step.
    pub(crate) fn said(&mut self) -> Vec<i32> {
        let said = self.drain::<Ordered<Hall>>().into_iter().map(|ordered| match ordered.order {
            Order::Do(Action::Say { it }) => it,
            _ => unreachable!("the hall has no goals"),
        });
        said.collect()
    }

    pub(crate) fn step(&mut self) -> Vec<i32> {
        self.said();
        self.app.update();
        self.said()
    }

    /// Steps until there is a notice, and returns all of that step's.
    pub(crate) fn notices(&mut self) -> Vec<Notice> {
        for _ in 0..1000 {
            self.said();
            self.app.update();
            let notices = self.drain();
            if !notices.is_empty() {
                return notices;
            }
        }
        panic!("no notice came");
    }

    /// Steps until an agent takes up a brain, and returns what was said on that step.
    pub(crate) fn loaded(&mut self) -> Vec<i32> {
        let notices = self.notices();
        assert!(notices.iter().all(|it| matches!(it, Notice::Loaded { .. })), "{notices:?}");
        self.said()
    }

    /// Steps until a brain is rejected, and returns why.
    pub(crate) fn rejected(&mut self) -> String {
        match &self.notices()[..] {
            [Notice::Rejected { diagnostics, .. }] => diagnostics.to_string(),
            other => panic!("{other:?}"),
        }
    }
}
