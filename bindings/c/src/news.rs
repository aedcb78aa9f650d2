//! What a game tells an agent between two turns.

use duelist::{
    Frames,
    schema::{Event, EventId},
};

use crate::{
    agent::{tell, with_agent},
    call::{Status, call},
    registry::AgentHandle,
    schema::nth,
};

/// The goal that was ordered last has begun. Its cooldown starts only with this.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_started(agent: AgentHandle) -> Status {
    tell(agent, |agent| agent.news.started())
}

/// The goal has ended well, so the next in the queue is up.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_succeeded(agent: AgentHandle) -> Status {
    tell(agent, |agent| agent.news.succeeded())
}

/// The goal has ended badly, or cannot be done.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_failed(agent: AgentHandle) -> Status {
    tell(agent, |agent| agent.news.failed())
}

/// Whether the body is in something that it cannot break off. While it is, rules and plans wait. This
/// holds until it is set again.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_set_committed(agent: AgentHandle, committed: bool) -> Status {
    tell(agent, |agent| agent.news.set_committed(committed))
}

/// The agent's next turn comes this many frames after its last, in place of one.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_set_elapsed(agent: AgentHandle, frames: u32) -> Status {
    tell(agent, |agent| agent.news.set_elapsed(Frames(frames)))
}

/// Something happened to the agent. `value` is what the event carries, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_agent_hear(agent: AgentHandle, event: u32, value: i32) -> Status {
    call(|| {
        with_agent(agent, |agent| {
            let schema = agent.brain().schema();
            let name = &nth("event", schema.events(), event)?.name;
            let event = Event { id: EventId(event), value };
            if !schema.allows(event) {
                let reason = format!("the event `{name}` cannot carry {value}");
                return Err(Status::BadArgument.because(reason));
            }
            agent.news.hear(event);
            Ok(())
        })
    })
}
