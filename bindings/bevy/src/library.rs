//! The brains of one game, each compiled once for all the agents that share it.

use std::{collections::BTreeMap, sync::Arc};

use bevy_asset::{AssetId, AssetServer, Assets, LoadState, UntypedAssetId};
use bevy_ecs::{prelude::*, system::SystemParam};
use duelist::{
    Diagnostics, Script, Settings, Table,
    game::{Brain, Game},
};

use crate::{
    BrainAsset, Notice,
    asset::{Source, TableAsset, diagnose},
};

/// How many sets of parameters are kept compiled for one asset. A game may roll a new set for each agent.
const VARIANTS: usize = 256;

/// Values by the names of their parameters, as a person would type them.
pub(crate) type Params = BTreeMap<String, String>;

pub(crate) type Compile<G> =
    Arc<dyn Fn(&Script, &Settings) -> Result<Brain<G>, Diagnostics> + Send + Sync>;

#[derive(Resource)]
pub(crate) struct Library<G: Game> {
    compile: Compile<G>,
    shelves: BTreeMap<AssetId<BrainAsset>, Shelf<G>>,
}

/// What is known of one asset.
struct Shelf<G> {
    newest: Option<Builds<G>>,
    /// The last before the newest that compiled.
    last_good: Option<Builds<G>>,
    /// Why its files do not load, as last reported.
    failure: Diagnostics,
}

/// A brain's file and tables, as they stood between two edits.
pub(crate) struct Edition {
    source: Arc<Source>,
    tables: Vec<Arc<Table>>,
}

struct Builds<G> {
    edition: Arc<Edition>,
    /// `None` for what does not compile, so that it is reported once.
    brains: BTreeMap<Arc<Params>, Option<Brain<G>>>,
    has_compiled: bool,
}

/// The assets are polled. Their messages come a frame late, and would be missed by a schedule that is paused.
#[derive(SystemParam)]
pub(crate) struct Files<'w> {
    server: Res<'w, AssetServer>,
    brains: Res<'w, Assets<BrainAsset>>,
    tables: Res<'w, Assets<TableAsset>>,
}

impl<G: Game> Library<G> {
    pub(crate) fn new(compile: Compile<G>) -> Library<G> {
        Library { compile, shelves: BTreeMap::new() }
    }

    /// Takes in every edit, and forgets the assets that are gone.
    pub(crate) fn refresh(&mut self, files: &Files, notices: &mut MessageWriter<Notice>) {
        self.shelves.retain(|&id, _| files.brains.contains(id) || files.server.is_managed(id));
        self.shelves.iter_mut().for_each(|(&id, shelf)| shelf.refresh(id, files, notices));
    }

    /// The newest edition of an asset, once it has loaded.
    pub(crate) fn edition(
        &mut self,
        id: AssetId<BrainAsset>,
        files: &Files,
        notices: &mut MessageWriter<Notice>,
    ) -> Option<&Arc<Edition>> {
        let shelf = self.shelves.entry(id).or_insert_with(|| {
            let mut shelf = Shelf { newest: None, last_good: None, failure: Default::default() };
            shelf.refresh(id, files, notices);
            shelf
        });
        shelf.newest.as_ref().map(|builds| &builds.edition)
    }

    /// The newest edition with these parameters, unless it does not compile.
    pub(crate) fn newest(
        &mut self,
        id: AssetId<BrainAsset>,
        params: &Arc<Params>,
        notices: &mut MessageWriter<Notice>,
    ) -> Option<Brain<G>> {
        let builds = self.shelves.get_mut(&id)?.newest.as_mut()?;
        builds.brain(params, &self.compile, |diagnostics| {
            notices.write(Notice::Rejected { brain: id, diagnostics });
        })
    }

    /// What an agent that is spawned during a broken edit starts with.
    pub(crate) fn last_good(
        &mut self,
        id: AssetId<BrainAsset>,
        params: &Arc<Params>,
    ) -> Option<Brain<G>> {
        self.shelves.get_mut(&id)?.last_good.as_mut()?.brain(params, &self.compile, drop)
    }
}

impl<G> Shelf<G> {
    fn refresh(
        &mut self,
        id: AssetId<BrainAsset>,
        files: &Files,
        notices: &mut MessageWriter<Notice>,
    ) {
        let failure = files.failure(id);
        if failure != self.failure && !failure.is_empty() {
            notices.write(Notice::Rejected { brain: id, diagnostics: failure.clone() });
        }
        self.failure = failure;

        let Some(asset) = files.brains.get(id) else { return };
        let is_known =
            self.newest.as_ref().is_some_and(|builds| files.hold(asset, &builds.edition));
        if !is_known && let Some(edition) = files.edition(asset) {
            let builds =
                Builds { edition: edition.into(), brains: BTreeMap::new(), has_compiled: false };
            let replaced = self.newest.replace(builds).filter(|builds| builds.has_compiled);
            self.last_good = replaced.or(self.last_good.take());
        }
    }
}

impl<G> Builds<G> {
    fn brain(
        &mut self,
        params: &Arc<Params>,
        compile: &Compile<G>,
        reject: impl FnOnce(Diagnostics),
    ) -> Option<Brain<G>> {
        if let Some(known) = self.brains.get(params) {
            return known.clone();
        }
        if self.brains.len() == VARIANTS {
            self.brains.clear();
        }
        let settings = self.edition.settings(params);
        let brain = compile(&self.edition.source.script, &settings).map_err(reject).ok();
        self.has_compiled |= brain.is_some();
        self.brains.insert(params.clone(), brain.clone());
        brain
    }
}

impl Edition {
    fn settings(&self, params: &Params) -> Settings {
        let Source { script, settings } = &*self.source;
        let settings =
            params.iter().fold(settings.clone(), |all, (key, value)| all.set(key, value));
        let tables = script.tables().zip(&self.tables);
        tables.fold(settings, |all, (wanted, table)| all.table(&wanted.name, Table::clone(table)))
    }
}

impl Files<'_> {
    /// `None` until all of its tables have loaded.
    fn edition(&self, asset: &BrainAsset) -> Option<Edition> {
        let tables = asset.tables.iter().map(|table| Some(self.tables.get(table)?.0.clone()));
        Some(Edition { source: asset.source.clone(), tables: tables.collect::<Option<_>>()? })
    }

    /// Whether nothing has been edited since `edition`.
    fn hold(&self, asset: &BrainAsset, edition: &Edition) -> bool {
        Arc::ptr_eq(&asset.source, &edition.source)
            && asset.tables.iter().zip(&edition.tables).all(|(handle, known)| {
                self.tables.get(handle).is_some_and(|table| Arc::ptr_eq(&table.0, known))
            })
    }

    /// Why the last load of a brain, or of any of its tables, failed.
    fn failure(&self, id: AssetId<BrainAsset>) -> Diagnostics {
        let error = |id: UntypedAssetId| match self.server.load_state(id) {
            LoadState::Failed(error) => Some(error),
            _ => None,
        };
        let mut found = error(id.into()).map(|error| diagnose(&error, None)).unwrap_or_default();
        if let Some(BrainAsset { source, tables }) = self.brains.get(id) {
            for (nth, table) in tables.iter().enumerate() {
                if let Some(error) = error(table.id().into()) {
                    found.extend(diagnose(&error, source.script.tables().nth(nth)));
                }
            }
        }
        found
    }
}
