//! The host's things as Lua holds them: a number and a tag in a light userdata, which costs no
//! allocation and which a script cannot forge.

use mlua::{LightUserData, Value};

use crate::lazy::TermId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handle {
    Ai,
    Goal(GoalId),
    Lazy(TermId),
}

/// Counts every goal of a fight, so that a stale handle finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GoalId(pub u32);

impl Handle {
    pub(crate) fn of(value: &Value) -> Option<Handle> {
        let Value::LightUserData(LightUserData(address)) = value else { return None };
        let number = (address.addr() >> 2) as u32;
        Some(match address.addr() & 3 {
            1 => Handle::Ai,
            2 => Handle::Goal(GoalId(number)),
            _ => Handle::Lazy(TermId(number)),
        })
    }
}

impl From<Handle> for Value {
    fn from(handle: Handle) -> Value {
        let (number, tag) = match handle {
            Handle::Ai => (0, 1),
            Handle::Goal(GoalId(number)) => (number, 2),
            Handle::Lazy(TermId(number)) => (number, 3),
        };
        let address = std::ptr::without_provenance_mut((number as usize) << 2 | tag);
        Value::LightUserData(LightUserData(address))
    }
}
