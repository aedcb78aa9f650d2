//! An agent's life: spawning, copying, saving, reloading and being looked at.

use std::{ffi::c_char, mem::MaybeUninit};

use duelist::{
    decode_text,
    game::{Agent, Forgotten, Snapshot},
};

use crate::{
    call::{Result, Status, answer, call},
    input, output,
    registry::{self, AgentHandle, BrainHandle, Object},
    step::Stepped,
};

/// An agent that has not had a turn. The same seed and turns give the same orders on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_spawn(
    brain: BrainHandle,
    seed: u64,
    out: Option<&mut MaybeUninit<AgentHandle>>,
) -> Status {
    answer(out, || {
        let agent = registry::read().brain(brain)?.spawn(seed);
        Ok(add(agent))
    })
}

/// A new agent that is an exact copy, with the same dice, news and recording.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_clone(
    agent: AgentHandle,
    out: Option<&mut MaybeUninit<AgentHandle>>,
) -> Status {
    answer(out, || with_agent(agent, |agent| Ok(agent.clone())).map(add))
}

/// Makes `to` an exact copy of `from`, for rollback. Between agents of one brain it allocates nothing.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_copy(to: AgentHandle, from: AgentHandle) -> Status {
    call(|| {
        let registry = registry::read();
        // Locks are taken in one order, so that copies in opposite directions cannot deadlock.
        let mut low = registry.agent(to.min(from))?;
        if to != from {
            let mut high = registry.agent(to.max(from))?;
            let (to, from) = if to < from { (&mut low, &high) } else { (&mut high, &low) };
            to.agent.clone_from(&from.agent);
        }
        Ok(())
    })
}

/// The agent as a text of JSON, for a saved game. It can be restored by every later release, and
/// into an edited brain.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_snapshot(
    agent: AgentHandle,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    answer(out, || with_agent(agent, |agent| json(serde_json::to_string(&agent.snapshot()))))
}

/// Makes the agent what it was in a snapshot. `forgotten` is optional, and gets a text with a line for
/// each thing that the agent's brain has no place for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_agent_restore(
    agent: AgentHandle,
    bytes: *const c_char,
    size: usize,
    forgotten: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    list_forgotten(forgotten, || {
        // SAFETY: the header's rule on pointers.
        let bytes = unsafe { input::array("bytes", bytes.cast(), size) }?;
        let snapshot: Snapshot = serde_json::from_str(&decode_text("snapshot", bytes)?)
            .map_err(|error| Status::Invalid.because(format!("this is no snapshot: {error}")))?;
        with_agent(agent, |agent| {
            agent.restore(&snapshot).map_err(|error| Status::Invalid.because(error))
        })
    })
}

/// Goes on with an edited brain for an equal schema. The state, variables, cooldowns and goals are
/// carried over by name. `forgotten` is as for duelist_agent_restore().
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_reload(
    agent: AgentHandle,
    brain: BrainHandle,
    forgotten: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    list_forgotten(forgotten, || {
        let brain = registry::read().brain(brain)?;
        with_agent(agent, |agent| Ok(agent.reload(&brain)?))
    })
}

/// The name of the agent's state, or "" if its brain has no states.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_state(
    agent: AgentHandle,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    answer(out, || with_agent(agent, |agent| Ok(output::name(agent.state().unwrap_or("")))))
}

/// The agent's mind in words, for a debug overlay, as a text of JSON:
/// {"goals": ["fly(6m)"], "variables": [["dives", "2"]], "watching": []}
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_glimpse(
    agent: AgentHandle,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    answer(out, || with_agent(agent, |agent| json(serde_json::to_string(&agent.glimpse()))))
}

pub(crate) fn with_agent<T>(
    handle: AgentHandle,
    work: impl FnOnce(&mut Agent) -> Result<T>,
) -> Result<T> {
    work(&mut registry::read().agent(handle)?.agent)
}

/// Runs the body of a function that tells an agent something, which cannot go wrong.
pub(crate) fn tell(handle: AgentHandle, change: impl FnOnce(&mut Agent)) -> Status {
    call(|| registry::read().agent(handle).map(|mut it| change(&mut it.agent)))
}

fn add(agent: Agent) -> AgentHandle {
    registry::add(Object::Agent(Stepped::new(agent).into()))
}

fn json(written: serde_json::Result<String>) -> Result<*const c_char> {
    written.map(output::text).map_err(|error| Status::Internal.because(error))
}

fn list_forgotten(
    out: Option<&mut MaybeUninit<*const c_char>>,
    body: impl FnOnce() -> Result<Vec<Forgotten>>,
) -> Status {
    let lines = |all: Vec<Forgotten>| all.iter().map(|it| format!("{it}\n")).collect();
    match out {
        Some(_) => answer(out, || body().map(lines).map(output::text)),
        None => call(|| body().map(drop)),
    }
}
