//! A sandboxed Lua state with a script and its library in it.
//!
//! A state is slow to make and quick to reset, so each brain keeps a [`Pool`] of them.

mod call;
mod collisions;
mod handle;
mod heap;
mod memory;
mod meter;
mod natives;
mod pattern;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use mlua::{
    Function, HookTriggers, IntoLuaMulti, LightUserData, Lua, LuaOptions, MultiValue, StdLib,
    Table, Value, VmState, chunk::ChunkMode, debug::Debug,
};

pub(crate) use call::{Call, error_text, script_line};
pub(crate) use handle::{GoalId, Handle};
use meter::{Meter, STRIDE};
pub(crate) use meter::{TOO_MUCH_MEMORY, TOO_MUCH_WORK, numeral_length};
pub(crate) use natives::is_stack_overflow;

/// What a script may not touch. Reading one of these ends the command.
pub(crate) const FORBIDDEN: [&str; 17] = [
    "os",
    "io",
    "debug",
    "package",
    "require",
    "module",
    "dofile",
    "loadfile",
    "loadlib",
    "load",
    "loadstring",
    "coroutine",
    "getfenv",
    "setfenv",
    "collectgarbage",
    "gcinfo",
    "newproxy",
];

pub(crate) const NO_ID: &str = "this goal's id is nil, so the game would leave it standing still";

pub(crate) const TOO_DEEP: &str = "these calls go on past the limit of Lua's stack";

/// What a call to the host counts as, in instructions, where it works on lazy numbers.
const COST_OF_LAZY_CALL: usize = 40;

// The names by which the script's own frames are told from those of helpers.
const SCRIPT: &str = "=script";
const HELPER: &str = "=helper";

/// How a script's text has been prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// As it was written, apart from its parameters and what Lua 5.1 runs differently from 5.0.
    Plain,
    /// Lazy numbers can flow through it, for exact odds.
    Lazy,
    /// It tells of each statement and test, for `why` and coverage.
    Traced,
}

/// Everything that goes into a state.
pub(crate) struct Program<'a> {
    pub mode: Mode,
    pub script: String,
    pub library: Vec<String>,
    pub constants: Vec<(&'a str, f64)>,
    /// By the number that the host is called with. Those that start with a dot are no methods.
    pub methods: Vec<&'a str>,
    pub common: CommonFiles,
    /// The greatest [`numeral_length`] of the strings in the script's text.
    pub longest_numeral: usize,
}

/// The user's own common files, which are compiled only when they are needed.
#[derive(Default)]
pub(crate) struct CommonFiles {
    /// The file that defines each global, and the one that registers each goal.
    pub definers: BTreeMap<String, usize>,
    pub registrars: Vec<(f64, usize)>,
    pub text: Option<Box<dyn Fn(usize) -> String + Send + Sync>>,
}

/// Whoever answers a script's calls.
pub(crate) trait Host {
    /// An error is raised in the script.
    fn answer(&mut self, method: usize, call: &Call<'_>) -> Result<Value, String>;
}

/// Why a request came to no end.
pub(crate) enum Failure {
    /// An error was raised, and the host has been told through `.raise`.
    Raised,
    /// A limit was broken.
    Limit(String),
}

pub(crate) struct Machine {
    lua: Lua,
    enter: Function,
    meter: Arc<Meter>,
    mode: Mode,
    longest_numeral: usize,
}

impl Machine {
    /// The error is why Lua will not compile the script, after the line that it names.
    pub(crate) fn new(program: Program<'_>) -> Result<Machine, Refusal> {
        Machine::build(program).map_err(refusal)
    }

    fn build(program: Program<'_>) -> mlua::Result<Machine> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let meter = Arc::<Meter>::default();
        let Program { mode, longest_numeral, .. } = program;
        let setup = lua.create_table()?;
        natives::add(&lua, &setup, &meter)?;
        add_program(&lua, &setup, program)?;
        add_sandbox(&lua, &setup)?;
        let enter = compile(&lua, "=host", include_str!("runtime.lua"))?.call(&setup)?;

        meter.heap.manage(&lua, setup.get("metatables")?)?;
        meter.begin_fight(longest_numeral);
        Ok(Machine { lua, enter, meter, mode, longest_numeral })
    }

    /// Makes the state ready for another fight, and says whether it is.
    fn reset(&self) -> bool {
        self.lua.remove_global_hook();
        self.meter.begin_fight(self.longest_numeral);
        self.meter.heap.is_reusable(&self.lua)
            && self.enter.call::<bool>((Value::Nil, "reset")).unwrap_or(false)
    }

    /// Counts work that the host does for the script, in instructions.
    pub(crate) fn charge(&self, instructions: usize) -> Result<(), String> {
        self.meter.charge(&self.lua, instructions).map_err(|error| error.to_string())
    }

    /// The work since the fight began, in instructions.
    pub(crate) fn work(&self) -> usize {
        self.meter.total()
    }

    /// Ends the request in progress for good. The result is the error to raise.
    pub(crate) fn refuse(&self, reason: &str) -> Result<(), String> {
        self.meter.refuse(reason).map_err(|_| reason.into())
    }

    /// Runs one of the `requests` of `runtime.lua`.
    pub(crate) fn request(
        &self,
        host: &mut dyn Host,
        name: &str,
        args: impl IntoLuaMulti,
    ) -> Result<MultiValue, Failure> {
        self.meter.begin_call();
        let ended = self.lua.scope(|scope| {
            // Setting the hook starts its stride afresh, wherever the last request left it.
            let meter = self.meter.clone();
            let triggers = HookTriggers::new().every_nth_instruction(STRIDE);
            let tick = move |lua: &Lua, _: &Debug<'_>| meter.tick(lua).map(|()| VmState::Continue);
            self.lua.set_global_hook(triggers, tick)?;

            let turn = scope.create_function_mut(|lua, (method, args): (usize, MultiValue)| {
                let call = Call { lua, args };
                let cost =
                    call.cost() + if self.mode == Mode::Lazy { COST_OF_LAZY_CALL } else { 0 };
                // `.raise` must be heard even past a limit.
                if cost > 0 && self.meter.broken().is_none() {
                    self.meter.charge(lua, cost)?;
                }
                host.answer(method, &call).map_err(mlua::Error::runtime)
            })?;
            self.enter.call::<(bool, MultiValue)>((turn, name, args))
        });
        match (self.meter.broken(), ended) {
            (Some(limit), _) => Err(Failure::Limit(limit)),
            (None, Ok((true, results))) => Ok(results),
            // Running out of memory is the one error that goes past the handler with its text.
            (None, Ok((false, results))) if results.iter().all(Value::is_nil) => {
                Err(Failure::Raised)
            }
            (None, _) => Err(Failure::Limit(TOO_MUCH_MEMORY.into())),
        }
    }
}

pub(crate) const SPLIT_IT: &str = "this is one of Lua's own limits; split the function";

/// A line of the script, or 0, and what Lua has against it.
pub(crate) type Refusal = (u32, String);

/// Whether Lua compiles a script. It has limits that the grammar does not, such as 200 locals.
pub(crate) fn try_compiling(script: &str) -> Result<(), Refusal> {
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::new());
    lua.and_then(|lua| compile(&lua, SCRIPT, script).map(drop)).map_err(refusal)
}

fn refusal(error: mlua::Error) -> Refusal {
    let mlua::Error::SyntaxError { message, .. } = error else { return (0, error.to_string()) };
    let placed = message.strip_prefix("script:").and_then(|rest| rest.split_once(": "));
    placed
        .and_then(|(line, cause)| Some((line.parse().ok()?, cause.into())))
        .unwrap_or((0, message))
}

fn compile(lua: &Lua, name: &str, text: &str) -> mlua::Result<Function> {
    lua.load(text).set_name(name).set_mode(ChunkMode::Text).into_function()
}

/// Builds the globals that a script starts with, and leaves them in `setup`.
fn add_sandbox(lua: &Lua, setup: &Table) -> mlua::Result<()> {
    let globals: Table = compile(lua, "=host", include_str!("sandbox.lua"))?.call(setup)?;
    let checks = compile(lua, "=host", include_str!("arguments.lua"))?;
    let checks: Table = checks.call((setup, &globals))?;
    for part in [include_str!("strings.lua"), include_str!("tables.lua"), include_str!("order.lua")]
    {
        compile(lua, "=host", part)?.call::<()>((setup, &globals, &checks))?;
    }
    setup.set("globals", globals)
}

fn add_program(lua: &Lua, setup: &Table, program: Program<'_>) -> mlua::Result<()> {
    let Program { mode, script, library, constants, methods, common, .. } = program;
    let own_hooks = match mode {
        Mode::Plain => None,
        Mode::Lazy => Some(include_str!("lazy.lua")),
        Mode::Traced => Some(include_str!("traced.lua")),
    };
    let hooks = [include_str!("plain.lua")].into_iter().chain(own_hooks);
    let hooks = hooks.map(|text| compile(lua, "=host", text)?.call::<Function>(()));
    setup.set("hooks", hooks.collect::<mlua::Result<Vec<_>>>()?)?;
    let library = library.iter().map(|text| compile(lua, HELPER, text));
    setup.set("library", library.collect::<mlua::Result<Vec<_>>>()?)?;
    setup.set("script", compile(lua, SCRIPT, &script)?)?;
    setup.set("constants", lua.create_table_from(constants)?)?;
    setup.set("methods", lua.create_table_from(methods.into_iter().zip(0..))?)?;
    setup.set("forbidden", lua.create_table_from(FORBIDDEN.map(|name| (name, true)))?)?;
    setup.set("no_id", NO_ID)?;
    setup.set("ai", Value::from(Handle::Ai))?;

    let handles = lua.create_table()?;
    lua.set_type_metatable::<LightUserData>(Some(handles.clone()));
    setup.set("handles", handles)?;

    let CommonFiles { definers, registrars, text } = common;
    let load = move |lua: &Lua, file: usize| {
        compile(lua, HELPER, &text.as_ref().map(|text| text(file)).unwrap_or_default())
    };
    setup.set("definers", definers)?;
    setup.set("registrars", lua.create_table_from(registrars)?)?;
    setup.set("common", lua.create_function(load)?)
}

/// States that no mind is using.
#[derive(Default)]
pub(crate) struct Pool(Mutex<Vec<Machine>>);

impl Pool {
    pub(crate) fn take(&self, mode: Mode) -> Option<Machine> {
        let mut idle = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = idle.iter().rposition(|machine| machine.mode == mode)?;
        Some(idle.remove(at))
    }

    /// A state that has grown large is dropped.
    pub(crate) fn give_back(&self, machine: Machine) {
        if machine.reset() {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push(machine);
        }
    }
}
