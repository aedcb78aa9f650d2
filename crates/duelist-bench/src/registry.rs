//! The worlds, kinds of brain and bundled fighters that this process knows.
//!
//! There is one registry for the whole process, as an engine has one table of classes. A snapshot is
//! read by `serde` with no context, and must still find its world by name.

use std::{
    collections::BTreeMap,
    sync::{LazyLock, PoisonError, RwLock},
};

use crate::{
    BrainKind, WorldKind,
    brain::ProgramKind,
    file::has_extension,
    world::{Section, WorldEntry},
};

/// What fighter files can name.
#[derive(Clone, Default)]
pub struct Registry {
    worlds: Vec<&'static WorldEntry>,
    schema_world: Option<&'static WorldEntry>,
    brain_kinds: Vec<&'static dyn BrainKind>,
    bundle: Bundle,
}

/// The fighters that need no file on the disk.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    /// The text of each file, by its name. A fighter is a `.toml` file.
    pub files: BTreeMap<&'static str, &'static str>,
    /// The fighters that stand in for a game's characters, with mostly assumed numbers. A user's own
    /// fighter of the same name is taken before them.
    pub placeholders: &'static [&'static str],
    /// Those that are taken where none is named.
    pub defaults: DefaultFighters,
}

/// The bundled fighters that are taken where none is named.
#[derive(Clone, Copy, Debug, Default)]
pub struct DefaultFighters {
    /// The fighter of a roster's rows.
    pub entrant: &'static str,
    /// The one that a new fighter is a copy of.
    pub template: &'static str,
    /// The one that the studio opens with.
    pub showcase: &'static str,
}

/// The bundled fighters that are taken where none is named.
pub fn default_fighters() -> DefaultFighters {
    Registry::current().bundle().defaults
}

/// Fills the registry before its first use. The crate `duelist` submits one with `inventory`, since
/// this crate cannot name the worlds and brains that are built on it.
pub struct Defaults(pub fn(&mut Registry));

inventory::collect!(Defaults);

static CURRENT: LazyLock<RwLock<&'static Registry>> = LazyLock::new(|| {
    let mut registry = Registry::default();
    registry.add_brain_kind(&ProgramKind);
    for Defaults(fill) in inventory::iter::<Defaults> {
        fill(&mut registry);
    }
    RwLock::new(Box::leak(Box::new(registry)))
});

/// Lets fighter files name the world `W`, from now on and on every thread. It takes the place of any
/// world of the same name.
pub fn register_world<W: WorldKind>() {
    Registry::update(Registry::add_world::<W>);
}

/// Lets fighter files name brains of this kind, from now on and on every thread. It takes the place of
/// any kind with the same extension.
pub fn register_brain_kind(kind: &'static dyn BrainKind) {
    Registry::update(|registry| registry.add_brain_kind(kind));
}

impl Registry {
    /// Adds the world of the brains that say `world NAME`.
    pub fn add_world<W: WorldKind>(&mut self) {
        let entry = &*Box::leak(Box::new(WorldEntry::of::<W>()));
        match self.worlds.iter_mut().find(|known| known.name == entry.name) {
            Some(known) => *known = entry,
            None => self.worlds.push(entry),
        }
    }

    /// Sets the world of the brains that bring a schema file, whatever name that gives.
    pub fn set_schema_world<W: WorldKind>(&mut self) {
        self.schema_world = Some(Box::leak(Box::new(WorldEntry::of::<W>())));
    }

    /// Adds a kind of brain.
    pub fn add_brain_kind(&mut self, kind: &'static dyn BrainKind) {
        self.brain_kinds.retain(|known| known.extension() != kind.extension());
        self.brain_kinds.push(kind);
    }

    /// Sets the bundled fighters.
    pub fn set_bundle(&mut self, bundle: Bundle) {
        self.bundle = bundle;
    }

    pub(crate) fn current() -> &'static Registry {
        *CURRENT.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// The old registry is never freed, as loaded fighters may point into it. It is a few lists, and a
    /// program registers a few things.
    fn update(change: impl FnOnce(&mut Registry)) {
        let mut current = CURRENT.write().unwrap_or_else(PoisonError::into_inner);
        let mut changed = Registry::clone(*current);
        change(&mut changed);
        *current = Box::leak(Box::new(changed));
    }

    /// The worlds that a brain can name without a schema file.
    pub(crate) fn worlds(&self) -> &[&'static WorldEntry] {
        &self.worlds
    }

    pub(crate) fn world(&self, name: &str) -> Option<&'static WorldEntry> {
        self.worlds.iter().copied().find(|world| world.name == name)
    }

    pub(crate) fn schema_world(&self) -> Option<&'static WorldEntry> {
        self.schema_world
    }

    /// Every world, in the order by which a binary snapshot numbers them.
    pub(crate) fn all_worlds(&self) -> impl Iterator<Item = &'static WorldEntry> {
        self.worlds.iter().copied().chain(self.schema_world)
    }

    /// The sections of a fighter's file that some world reads. A name may come twice.
    pub(crate) fn sections(&self) -> impl Iterator<Item = &'static Section> {
        self.all_worlds().flat_map(|world| &world.sections)
    }

    pub(crate) fn brain_kinds(&self) -> &[&'static dyn BrainKind] {
        &self.brain_kinds
    }

    /// The kind of brain that a file is, going by its extension.
    pub(crate) fn brain_kind_of(&self, path: &str) -> Option<&'static dyn BrainKind> {
        self.brain_kinds.iter().copied().find(|kind| has_extension(path, kind.extension()))
    }

    /// The kind of brain that this key or section of a fighter's file belongs to, if it is not for all.
    pub(crate) fn brain_kind_with_key(&self, key: &str) -> Option<&'static dyn BrainKind> {
        self.brain_kinds.iter().copied().find(|kind| kind.own_keys().any(|own| own == key))
    }

    /// `` `.brain` ``, `` `.lua` `` and so on, for a message.
    pub(crate) fn brain_extensions(&self) -> Vec<String> {
        self.brain_kinds.iter().map(|kind| format!("`.{}`", kind.extension())).collect()
    }

    pub(crate) fn bundle(&self) -> &Bundle {
        &self.bundle
    }
}
