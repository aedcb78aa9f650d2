//! The state of a fight in any world.
//!
//! It is saved as `serde` saves an enum, with the world's name as the variant: `{ "ring": {...} }`.

use std::{any::Any, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, EnumAccess, VariantAccess, Visitor},
};

use super::{Playable, WorldEntry};
use crate::Registry;

const ENUM_NAME: &str = "ArenaState";

/// The state of a fight in an [`Arena`](super::Arena).
#[derive(Debug)]
pub struct ArenaState {
    world: &'static str,
    state: Box<dyn DynState>,
}

trait DynState: Any + fmt::Debug + erased_serde::Serialize + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn DynState>;
    fn equals(&self, other: &dyn Any) -> bool;
}

erased_serde::serialize_trait_object!(DynState);

impl<S: Any + Clone + fmt::Debug + PartialEq + Serialize + Send + Sync> DynState for S {
    fn boxed_clone(&self) -> Box<dyn DynState> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl ArenaState {
    pub(super) fn of<W: Playable>(state: W::State) -> ArenaState {
        ArenaState { world: W::NAME, state: Box::new(state) }
    }

    /// The world's own state, if the world is a `W`.
    #[inline]
    pub fn downcast_ref<W: Playable>(&self) -> Option<&W::State> {
        (&*self.state as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(super) fn downcast_mut<W: Playable>(&mut self) -> Option<&mut W::State> {
        (&mut *self.state as &mut dyn Any).downcast_mut()
    }
}

impl Clone for ArenaState {
    fn clone(&self) -> ArenaState {
        ArenaState { world: self.world, state: self.state.boxed_clone() }
    }
}

impl PartialEq for ArenaState {
    fn eq(&self, other: &ArenaState) -> bool {
        self.world == other.world && self.state.equals(&*other.state)
    }
}

impl Serialize for ArenaState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = Registry::current().all_worlds().position(|world| world.name == self.world);
        let unknown = || format!("a fight in `{}` has no snapshots", self.world);
        let number = number.ok_or_else(|| serde::ser::Error::custom(unknown()))?;
        serializer.serialize_newtype_variant(ENUM_NAME, number as u32, self.world, &self.state)
    }
}

impl<'de> Deserialize<'de> for ArenaState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ArenaState, D::Error> {
        deserializer.deserialize_enum(ENUM_NAME, &[], AnyWorld)
    }
}

/// Reads the name of a world, and then that world's state.
struct AnyWorld;

impl<'de> Visitor<'de> for AnyWorld {
    type Value = ArenaState;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the state of a world, under its name")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, saved: A) -> Result<ArenaState, A::Error> {
        let (world, state) = saved.variant_seed(WorldName)?;
        state.newtype_variant_seed(StateOf(world))
    }
}

/// Reads which world it is: by name from text formats, and by number from binary ones.
struct WorldName;

impl<'de> DeserializeSeed<'de> for WorldName {
    type Value = &'static WorldEntry;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for WorldName {
    type Value = &'static WorldEntry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a world")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let world = Registry::current().all_worlds().find(|world| world.name == name);
        world.ok_or_else(|| E::custom(format!("no world called `{name}` is registered")))
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        let world =
            usize::try_from(number).ok().and_then(|at| Registry::current().all_worlds().nth(at));
        world.ok_or_else(|| E::custom(format!("no world number {number} is registered")))
    }
}

struct StateOf(&'static WorldEntry);

impl<'de> DeserializeSeed<'de> for StateOf {
    type Value = ArenaState;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<ArenaState, D::Error> {
        let mut saved = <dyn erased_serde::Deserializer>::erase(deserializer);
        (self.0.read_state)(&mut saved).map_err(de::Error::custom)
    }
}
