//! What `tests/*.c` cannot see from outside: allocations, panics and the right version.

use std::{ffi::CStr, mem::MaybeUninit};

use duelist::{Script, Settings, game::Brain, schema::parse_schema};

use crate::{
    agent::{duelist_agent_copy, duelist_agent_spawn, duelist_agent_state, tell},
    call::{Status, call, duelist_error, duelist_version},
    news::{duelist_agent_hear, duelist_agent_succeeded},
    registry::{self, BrainHandle, Object, duelist_free},
    stack,
    step::{duelist_step, duelist_stepper_new},
};

fn made<T>(make: impl FnOnce(Option<&mut MaybeUninit<T>>) -> Status) -> T {
    let mut out = MaybeUninit::uninit();
    assert_eq!(make(Some(&mut out)), Status::Ok);
    // SAFETY: a call that goes well writes its result.
    unsafe { out.assume_init() }
}

fn brain() -> BrainHandle {
    let schema = "world cave; tick_rate 60; sense hp: int; goal bite; instant hiss; event hurt";
    let script = "world cave\nstate Angry { plan { queue bite } }\non hurt { do hiss }";
    let schema = parse_schema("", schema).unwrap();
    let script = Script::parse("", script).unwrap();
    registry::add(Object::Brain(Brain::for_schema(&script, &schema, &Settings::new()).unwrap()))
}

fn error() -> String {
    // SAFETY: it is a string until the next call fails.
    unsafe { CStr::from_ptr(duelist_error()) }.to_str().unwrap().into()
}

#[test]
fn a_frame_with_rollback_allocates_nothing() {
    let brain = brain();
    let stepper = made(|out| duelist_stepper_new(out));
    let [spare, agents @ ..] = [0; 101].map(|_| made(|out| duelist_agent_spawn(brain, 1, out)));
    let frame = || {
        for agent in agents {
            assert_eq!(duelist_agent_hear(agent, 0, 0), Status::Ok);
            assert_eq!(duelist_agent_succeeded(agent), Status::Ok);
            assert_eq!(duelist_agent_copy(spare, agent), Status::Ok);
            made(|out| duelist_agent_state(agent, out));
        }
        let senses = [0; 100];
        // SAFETY: each array has 100 elements.
        made(|out| unsafe { duelist_step(stepper, agents.as_ptr(), 100, senses.as_ptr(), 1, out) })
    };
    frame();
    let counted = allocation_counter::measure(|| assert_eq!(frame().order_count, 200));
    assert_eq!(counted.count_total, 0);
}

/// To valgrind, whatever the registry failed to drop would still be reachable.
#[test]
fn freeing_gives_the_memory_back() {
    let agent = made(|out| duelist_agent_spawn(brain(), 1, out));
    let counted = allocation_counter::measure(|| assert_eq!(duelist_free(agent), Status::Ok));
    assert!(counted.bytes_current < 0);
}

#[test]
fn a_panic_is_an_error_and_spoils_no_later_call() {
    let agent = made(|out| duelist_agent_spawn(brain(), 1, out));
    assert_eq!(tell(agent, |_| panic!("under a lock")), Status::Internal);
    assert_eq!(error(), "a bug in Duelist: under a lock");
    assert_eq!(duelist_agent_succeeded(agent), Status::Ok);

    assert_eq!(call(|| stack::with_room(move || panic!("on thread {agent}"))), Status::Internal);
    assert_eq!(error(), format!("a bug in Duelist: on thread {agent}"));
}

#[test]
fn the_version_is_the_crates() {
    // SAFETY: it is a static string.
    let version = unsafe { CStr::from_ptr(duelist_version()) };
    assert_eq!(version.to_str(), Ok(env!("CARGO_PKG_VERSION")));
}
