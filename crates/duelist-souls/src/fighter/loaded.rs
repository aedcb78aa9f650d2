//! What the bench asks of a compiled script, beyond its turns.

use duelist_bench::{AnyBrain, Arena, Assumption, BrainSource, GameRules, LoadedBrain};
use duelist_core::{
    Brain, Condition, ConditionError, Forgotten, Judge, Memory, MemoryError, Remember, Role,
    Schema, Seat,
};
use duelist_lab::Map;
use duelist_lang::{Diagnostic, Diagnostics, Parameter, Script, Settings};

use crate::{LuaBrain, LuaMind};

/// Finds the Lua script behind an [`AnyBrain`].
pub trait AsLua {
    /// The Lua brain, if it is one.
    fn lua(&self) -> Option<&LuaBrain>;
}

impl AsLua for AnyBrain {
    fn lua(&self) -> Option<&LuaBrain> {
        self.downcast_ref()
    }
}

impl LoadedBrain for LuaBrain {
    const LANGUAGE: &'static str = "lua";
    const IS_SLOW: bool = true;

    fn schema(&self) -> &Schema {
        LuaBrain::schema(self)
    }

    fn source(&self) -> (&str, &str) {
        self.script().source()
    }

    fn parameters(&self) -> &[Parameter] {
        LuaBrain::parameters(self)
    }

    /// What the script asks for that the ring lacks, and that cannot be set.
    fn caveats(&self) -> Vec<String> {
        self.script().shortfalls()
    }

    fn caveats_of_odds(
        &self,
        role: &Role,
        at: &[(String, String)],
        map: Option<&Map>,
    ) -> Vec<String> {
        unknown_ids(role, at).chain(map.and_then(farthest_distance)).collect()
    }

    fn game_rules(&self) -> Option<GameRules> {
        Some(super::game_rules(self.script()))
    }

    fn assumptions(&self) -> &[Assumption] {
        LuaBrain::assumptions(self)
    }

    fn rejections(&self) -> Vec<Diagnostic> {
        self.script().rejections().into_iter().map(Diagnostic::from).collect()
    }

    fn refit(&self, arena: &Arena, seat: Seat) -> Result<Option<AnyBrain>, Diagnostics> {
        BrainSource::compile(self.script(), arena, seat, &Settings::new()).map(Some)
    }
}

impl Judge for LuaBrain {
    /// Of a script's fighter, a condition can ask all that an empty `.brain` could.
    fn condition(&self, text: &str) -> Result<Condition<LuaMind>, ConditionError> {
        let schema = LuaBrain::schema(self);
        let empty = Script::parse("", &format!("world {}", schema.world()))
            .and_then(|script| script.compile(schema, &Settings::new()))
            .expect("an empty brain compiles");
        let holds = empty.condition(text)?;
        let mind = empty.new_mind();
        Ok(Box::new(move |_, senses| holds(&mind, senses)))
    }
}

/// A Lua state is no plain data, so a script has no snapshots.
impl Remember for LuaBrain {
    fn save(&self, _: &LuaMind) -> Memory {
        Memory::new()
    }

    fn can_save(&self) -> bool {
        false
    }

    fn restore(&self, _: &Memory) -> Result<(LuaMind, Vec<Forgotten>), MemoryError> {
        Err(MemoryError::Unsupported)
    }
}

/// A script takes any id, so one that it never uses is not refused.
fn unknown_ids(role: &Role, at: &[(String, String)]) -> impl Iterator<Item = String> {
    let unknown = at.iter().filter(|(key, id)| match key.as_str() {
        "effect" => !role.effects.iter().any(|it| it.is(id.trim())),
        "cooling" => !role.moves.iter().any(|it| it.is(id.trim())),
        _ => false,
    });
    unknown.map(|(key, id)| {
        format!("The script was not seen to use {id}, so {key}={id} may be a slip.")
    })
}

/// A script's thresholds can lie outside the arena.
fn farthest_distance(map: &Map) -> Option<String> {
    let high = &map.axes.iter().find(|axis| axis.key == "distance")?.high;
    Some(format!(
        "The distance runs to {high}m, across the arena. A wider `arena.radius` goes further."
    ))
}
