//! What a fighter's brain is written in.

use duelist_core::{Place, Seat, World};
use duelist_lang::{Diagnostics, Script, Settings, TableUse};
use duelist_souls::LuaScript;

use super::{AnyBrain, Arena};

pub(crate) enum Source {
    Brain(Box<Script>),
    Lua(LuaScript),
}

impl Source {
    /// The world that it is for, and where it says so.
    pub(crate) fn world(&self) -> (&str, Option<Place>) {
        match self {
            Source::Brain(script) => (script.world().0, Some(script.world().1)),
            Source::Lua(_) => ("ring", None),
        }
    }

    pub(crate) fn parameters(&self) -> Vec<String> {
        match self {
            Source::Brain(script) => script.parameters().map(String::from).collect(),
            Source::Lua(script) => script.parameters().into_iter().map(|it| it.name).collect(),
        }
    }

    pub(crate) fn assumptions(&self) -> Vec<String> {
        if let Source::Lua(script) = self { script.assumption_keys() } else { Vec::new() }
    }

    pub(crate) fn tables(&self) -> Vec<TableUse> {
        if let Source::Brain(script) = self { script.tables().collect() } else { Vec::new() }
    }

    /// A Lua script has taken its settings already.
    pub(crate) fn compile(
        &self,
        arena: &Arena,
        seat: Seat,
        settings: &Settings,
    ) -> Result<AnyBrain, Diagnostics> {
        let role = &arena.cast()[seat.index()];
        match self {
            Source::Brain(script) => script.compile(&role.schema, settings).map(AnyBrain::from),
            Source::Lua(script) => {
                let stature = arena.stature(seat).expect("a script's world is the ring");
                script.compile(role, stature).map(AnyBrain::Lua)
            }
        }
    }
}
