//! Everything that C has a handle to. A handle is a slot and its generation, so none is ever followed.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use duelist::{Settings, game::Brain, schema::Schema};
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::{
    call::{Error, Result, Status, call},
    step::{Stepped, Stepper},
};

/// A handle of any kind. No live one is 0.
pub type Handle = u64;
/// What the brains of one world can read, order and hear.
pub type SchemaHandle = Handle;
/// Parameter values and tables to load a brain with.
pub type SettingsHandle = Handle;
/// A checked and compiled `.brain` file, which any number of agents share.
pub type BrainHandle = Handle;
/// A brain's memory of one character, with its own dice.
pub type AgentHandle = Handle;
/// Holds the orders and faults of its last step.
pub type StepperHandle = Handle;

pub(crate) enum Object {
    Schema(Arc<Schema>),
    Settings(Mutex<Settings>),
    Brain(Brain),
    Agent(Mutex<Stepped>),
    Stepper(Mutex<Stepper>),
}

type Objects = SlotMap<DefaultKey, Object>;

static OBJECTS: LazyLock<RwLock<Objects>> = LazyLock::new(RwLock::default);

/// A look at the registry. Nothing is made or freed while one is held, so a thread must drop it
/// before it calls [`add`] or takes another.
pub(crate) struct Registry(RwLockReadGuard<'static, Objects>);

pub(crate) fn read() -> Registry {
    Registry(OBJECTS.read().unwrap_or_else(PoisonError::into_inner))
}

pub(crate) fn add(object: Object) -> Handle {
    OBJECTS.write().unwrap_or_else(PoisonError::into_inner).insert(object).data().as_ffi()
}

/// A panic has been reported by the call that it ended, and need not fail every later one.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `from_ffi` rounds a generation up to a live one, which would let a small number pass for a handle.
fn key(handle: Handle) -> Option<DefaultKey> {
    Some(KeyData::from_ffi(handle)).filter(|key| key.as_ffi() == handle).map(DefaultKey::from)
}

#[cold]
fn refusal(wanted: &str, handle: Handle, found: Option<&Object>) -> Error {
    let found = match found {
        None if handle == 0 => "is null",
        None => "has been freed, or never was one",
        Some(Object::Schema(_)) => "is that of a schema",
        Some(Object::Settings(_)) => "is that of settings",
        Some(Object::Brain(_)) => "is that of a brain",
        Some(Object::Agent(_)) => "is that of an agent",
        Some(Object::Stepper(_)) => "is that of a stepper",
    };
    Status::BadHandle.because(format!("expected {wanted}, and the handle {handle:#x} {found}"))
}

macro_rules! lookups {
    ($($name:ident: $kind:ident as $wanted:literal, $view:expr => $ty:ty;)*) => {$(
        pub(crate) fn $name(&self, handle: Handle) -> Result<$ty> {
            match key(handle).and_then(|key| self.0.get(key)) {
                Some(Object::$kind(object)) => Ok($view(object)),
                found => Err(refusal($wanted, handle, found)),
            }
        }
    )*};
}

impl Registry {
    lookups! {
        schema: Schema as "a schema", Arc::clone => Arc<Schema>;
        settings: Settings as "settings", lock => MutexGuard<'_, Settings>;
        brain: Brain as "a brain", Brain::clone => Brain;
        agent: Agent as "an agent", lock => MutexGuard<'_, Stepped>;
        stepper: Stepper as "a stepper", lock => MutexGuard<'_, Stepper>;
    }
}

/// Frees a handle of any kind. What was made from it lives on: an agent keeps its brain, and a brain
/// its schema.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_free(handle: Handle) -> Status {
    call(|| {
        let remove = |key| OBJECTS.write().unwrap_or_else(PoisonError::into_inner).remove(key);
        let object = key(handle).and_then(remove);
        object.map(drop).ok_or_else(|| refusal("something to free", handle, None))
    })
}
