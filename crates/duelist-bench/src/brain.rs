//! The two kinds of brain behind one type, so that a fighter's file can choose.

use std::sync::Arc;

use duelist_core::{
    ActId, ActionId, Brain, Condition, ConditionError, Dice, Event, Fault, Finding, Forgotten,
    Frames, Glimpse, Inspect, Judge, Lint, Memory, MemoryError, Orders, Outline, Outlined, Passage,
    Place, Remember, Routes, Schema, Scope, Site, StageError, StateId, Surroundings, Trace, Value,
    View,
};
use duelist_lang::{Mind, Parameter, Program, Script, Settings, Staging};
use duelist_souls::{LuaBrain, LuaMind, LuaStaging};

/// The brain of a fighter that was loaded from files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyBrain {
    /// From a `.brain` file.
    Program(Arc<Program>),
    /// From a FromSoftware battle script.
    Lua(LuaBrain),
}

/// What an agent of an [`AnyBrain`] remembers.
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AnyMind {
    Program(Mind),
    Lua(Box<LuaMind>),
}

/// What is staged for an [`AnyBrain`].
#[derive(Clone, Default)]
pub struct AnyStaging(Staging, LuaStaging);

/// Evaluates `$body` with whichever brain it is, and with its mind or its part of a staging.
macro_rules! in_either {
    (($any:expr, $of:expr), |$brain:ident, $mind:ident| $body:expr) => {
        match ($any, $of) {
            (AnyBrain::Program($brain), AnyMind::Program($mind)) => $body,
            (AnyBrain::Lua($brain), AnyMind::Lua($mind)) => $body,
            _ => panic!("a mind of the other kind of brain"),
        }
    };
    ($any:expr, |$brain:ident| $body:expr) => {
        match $any {
            AnyBrain::Program($brain) => $body,
            AnyBrain::Lua($brain) => $body,
        }
    };
    ($any:expr, $both:expr, |$brain:ident, $staging:ident| $body:expr) => {
        match ($any, $both) {
            (AnyBrain::Program($brain), AnyStaging($staging, _)) => $body,
            (AnyBrain::Lua($brain), AnyStaging(_, $staging)) => $body,
        }
    };
}

impl AnyBrain {
    /// The program, if it is one.
    pub fn program(&self) -> Option<&Program> {
        if let AnyBrain::Program(program) = self { Some(program) } else { None }
    }

    /// The Lua brain, if it is one.
    pub fn lua(&self) -> Option<&LuaBrain> {
        if let AnyBrain::Lua(lua) = self { Some(lua) } else { None }
    }

    /// What it can read and order.
    pub fn schema(&self) -> &Schema {
        in_either!(self, |brain| brain.schema())
    }

    /// The name of its file, and the text.
    pub fn source(&self) -> (&str, &str) {
        match self {
            AnyBrain::Program(program) => program.source(),
            AnyBrain::Lua(lua) => lua.script().source(),
        }
    }

    /// Sentences for the reader of any result: what the ring lacks for a script, or which of a
    /// program's settings are probably not meant.
    pub(crate) fn caveats(&self) -> Vec<String> {
        match self {
            AnyBrain::Program(program) => program.remarks().into(),
            AnyBrain::Lua(lua) => lua.shortfalls(),
        }
    }

    /// What can be set, with the values that it has.
    pub fn parameters(&self) -> &[Parameter] {
        in_either!(self, |brain| brain.parameters())
    }
}

impl AnyMind {
    /// The plain data of a program's agent, if that is what it is.
    pub fn plain(&self) -> Option<&Mind> {
        if let AnyMind::Program(mind) = self { Some(mind) } else { None }
    }
}

impl From<Program> for AnyBrain {
    fn from(program: Program) -> AnyBrain {
        AnyBrain::Program(Arc::new(program))
    }
}

impl Brain for AnyBrain {
    type Mind = AnyMind;

    fn new_mind(&self) -> AnyMind {
        match self {
            AnyBrain::Program(program) => AnyMind::Program(program.new_mind()),
            AnyBrain::Lua(lua) => AnyMind::Lua(Box::new(lua.new_mind())),
        }
    }

    #[inline(always)]
    fn think(
        &self,
        mind: &mut AnyMind,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        match (self, mind) {
            (AnyBrain::Program(it), AnyMind::Program(mind)) => {
                it.think(mind, view, dice, trace, orders)
            }
            (AnyBrain::Lua(it), AnyMind::Lua(mind)) => {
                // With a copy here, a program's view is never built in memory.
                std::hint::cold_path();
                it.think(mind, &{ *view }, dice, trace, orders)
            }
            _ => panic!("a mind of the other kind of brain"),
        }
    }

    #[inline]
    fn state(&self, mind: &AnyMind) -> Option<StateId> {
        self.program()?.state(mind.plain()?)
    }

    fn goal_time_left(&self, mind: &AnyMind) -> Option<Frames> {
        in_either!((self, mind), |brain, mind| brain.goal_time_left(mind))
    }

    fn states(&self) -> &[String] {
        in_either!(self, |brain| brain.states())
    }

    fn acts(&self) -> &[String] {
        in_either!(self, |brain| brain.acts())
    }

    fn outcomes(&self) -> &[String] {
        in_either!(self, |brain| brain.outcomes())
    }

    fn place(&self, site: Site) -> Option<Place> {
        in_either!(self, |brain| brain.place(site))
    }
}

impl Inspect for AnyBrain {
    type Staging = AnyStaging;

    fn staging_keys(&self) -> Vec<String> {
        in_either!(self, |brain| brain.staging_keys())
    }

    fn stage(&self, staging: &mut AnyStaging, key: &str, value: &str) -> Result<(), StageError> {
        in_either!(self, staging, |brain, staging| brain.stage(staging, key, value))
    }

    fn stage_watch(&self, staging: &mut AnyStaging, event: Event) {
        in_either!(self, staging, |brain, staging| brain.stage_watch(staging, event));
    }

    fn own_events(&self) -> Vec<String> {
        in_either!(self, |brain| brain.own_events())
    }

    fn stage_own_event(&self, staging: &mut AnyStaging, event: usize) {
        in_either!(self, staging, |brain, staging| brain.stage_own_event(staging, event));
    }

    fn staged_mind(
        &self,
        AnyStaging(of_program, of_lua): &AnyStaging,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
    ) -> Result<AnyMind, Fault> {
        Ok(match self {
            AnyBrain::Program(it) => {
                AnyMind::Program(it.staged_mind(of_program, view, dice, trace)?)
            }
            AnyBrain::Lua(it) => AnyMind::Lua(Box::new(it.staged_mind(of_lua, view, dice, trace)?)),
        })
    }

    fn decides(&self, site: Site) -> bool {
        in_either!(self, |brain| brain.decides(site))
    }

    fn may_drop(&self, site: Site) -> bool {
        in_either!(self, |brain| brain.may_drop(site))
    }

    fn is_opaque(&self) -> bool {
        in_either!(self, |brain| brain.is_opaque())
    }

    fn scope(&self, site: Site) -> Option<Scope> {
        in_either!(self, |brain| brain.scope(site))
    }

    fn show(&self, site: Site, value: Value, pivot: Option<Value>) -> Option<String> {
        in_either!(self, |brain| brain.show(site, value, pivot))
    }

    fn arms(&self, site: Site) -> Vec<Site> {
        in_either!(self, |brain| brain.arms(site))
    }

    fn routes(&self, action: ActionId) -> Routes {
        in_either!(self, |brain| brain.routes(action))
    }

    fn routes_to_act(&self, act: ActId) -> Option<Routes> {
        in_either!(self, |brain| brain.routes_to_act(act))
    }

    fn glimpse(&self, mind: &AnyMind) -> Glimpse {
        in_either!((self, mind), |brain, mind| brain.glimpse(mind))
    }

    fn cooling(&self, mind: &AnyMind) -> Vec<String> {
        in_either!((self, mind), |brain, mind| brain.cooling(mind))
    }
}

impl Lint for AnyBrain {
    fn findings(&self, surroundings: &Surroundings) -> Vec<Finding> {
        in_either!(self, |brain| brain.findings(surroundings))
    }
}

impl Outlined for AnyBrain {
    fn outline(&self) -> Outline {
        in_either!(self, |brain| brain.outline())
    }

    fn passages(&self) -> Vec<Passage> {
        in_either!(self, |brain| brain.passages())
    }
}

impl Judge for AnyBrain {
    fn condition(&self, text: &str) -> Result<Condition<AnyMind>, ConditionError> {
        if let Some(program) = self.program() {
            let holds = program.condition(text)?;
            return Ok(Box::new(move |mind, senses| {
                mind.plain().is_some_and(|mind| holds(mind, senses))
            }));
        }
        // Of a script's fighter, a condition can ask all that an empty brain could.
        let empty = Script::parse("", "world ring")
            .and_then(|it| it.compile(self.schema(), &Settings::new()));
        let empty = empty.expect("an empty brain compiles");
        let (holds, mind) = (empty.condition(text)?, empty.new_mind());
        Ok(Box::new(move |_, senses| holds(&mind, senses)))
    }

    fn parameter(&self, name: &str) -> Option<&str> {
        self.program()?.parameter(name)
    }
}

impl Remember for AnyBrain {
    fn save(&self, mind: &AnyMind) -> Memory {
        match (self, mind) {
            (AnyBrain::Program(program), AnyMind::Program(mind)) => program.save(mind),
            _ => Memory::new(),
        }
    }

    fn can_save(&self) -> bool {
        self.program().is_some()
    }

    fn restore(&self, memory: &Memory) -> Result<(AnyMind, Vec<Forgotten>), MemoryError> {
        let (mind, forgotten) = self.program().ok_or(MemoryError::Unsupported)?.restore(memory)?;
        Ok((AnyMind::Program(mind), forgotten))
    }
}
