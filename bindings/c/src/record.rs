//! Recording agents to a replay.

use std::{ffi::c_char, mem::MaybeUninit};

use duelist::{Frames, game::Cast};

use crate::{
    agent::{tell, with_agent},
    call::{Status, answer},
    input, output,
    registry::AgentHandle,
    stack,
};

/// Begins to record what the agent is told, and drops any earlier recording. Its next turn has the
/// number `frame` in the replay. A recording follows reloads and restores, and is copied with the agent.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_record(agent: AgentHandle, frame: u32) -> Status {
    tell(agent, |agent| agent.record(Frames(frame)))
}

/// Records no more turns, and keeps those so far.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_stop_recording(agent: AgentHandle) -> Status {
    tell(agent, |agent| agent.stop_recording())
}

/// The text of a `.replay` file, which `duelist why` and the studio read, of `count` recorded agents.
/// `agents[i]` is called `names[i]` in it. Like duelist_brain_load(), it works on a short-lived thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_replay(
    agents: *const AgentHandle,
    names: *const *const c_char,
    count: usize,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    answer(out, || {
        // SAFETY: the header's rule on pointers.
        let (agents, names) = unsafe {
            (input::array("agents", agents, count)?, input::array("names", names, count)?)
        };
        let mut cast = Cast::default();
        for (&agent, &name) in agents.iter().zip(names) {
            // SAFETY: the header's rule on pointers.
            let name = unsafe { input::string("names[i]", name) }?;
            // A clone shares the recording, and holds up no other thread while that is read.
            cast = cast.with(name, &with_agent(agent, |agent| Ok(agent.clone()))?)?;
        }
        stack::with_room(move || Ok(cast.replay()?.to_json())).map(output::text)
    })
}
