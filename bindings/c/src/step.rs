//! One call that gives many agents a turn.

use std::{
    ffi::{CString, c_char},
    mem::MaybeUninit,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use duelist::{Diagnostic, game, schema::Goal};

use crate::{
    call::{Error, Result, Status, answer, caught},
    input, output,
    registry::{self, AgentHandle, Object, StepperHandle},
};

/// What an order asks for.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum OrderKind {
    /// Carry out this goal in place of any other, and report on it.
    Start = 0,
    /// Give up the goal that was started last. No report on it is wanted.
    Cancel = 1,
    /// Do this instant action now.
    Do = 2,
}

/// Something for the game to do.
#[repr(C)]
pub struct Order {
    /// The agent's position in the array that was stepped.
    pub agent: u32,
    /// What it asks for.
    pub kind: OrderKind,
    /// The action's id. A cancel has 0.
    pub action: u32,
    /// The arguments, in the order of the action's parameters. The rest are 0.
    pub args: [i32; 6],
}

/// What went wrong for one agent. The others have had their turns.
#[repr(C)]
pub struct Fault {
    /// The agent's position in the array that was stepped.
    pub agent: u32,
    /// DUELIST_STATUS_FAULT if a sense was refused, so that there was no turn, or if the brain cut its
    /// turn short; the orders so far stand, and the agent can go on. DUELIST_STATUS_BAD_HANDLE if this
    /// is no agent. DUELIST_STATUS_BAD_ARGUMENT if it came earlier in the array too.
    pub status: Status,
    /// The cause, with its line in the brain if it has one.
    pub message: *const c_char,
}

/// What a step came to. The stepper owns all of it, until it steps again or is freed.
#[repr(C)]
#[derive(Default)]
pub struct Step {
    /// By agent, and for each in the sequence in which to carry them out.
    pub orders: *const Order,
    /// How many orders there are.
    pub order_count: usize,
    /// By agent.
    pub faults: *const Fault,
    /// How many faults there are.
    pub fault_count: usize,
}

/// An agent, with the number of the last step that it was in.
pub(crate) struct Stepped {
    pub agent: game::Agent,
    step: u64,
}

#[derive(Default)]
pub(crate) struct Stepper {
    orders: Vec<Order>,
    faults: Vec<Fault>,
    messages: Vec<CString>,
}

// SAFETY: the only pointers are those of `faults`, which lead into `messages` and so move with it.
unsafe impl Send for Stepper {}

/// Makes a stepper. Keep one for each thread that steps agents.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_stepper_new(out: Option<&mut MaybeUninit<StepperHandle>>) -> Status {
    answer(out, || Ok(registry::add(Object::Stepper(Mutex::default()))))
}

/// Gives each of `count` agents one turn. They may have different brains and schemas.
///
/// `senses` has `count * stride` values, and those of `agents[i]` begin at `senses[i * stride]`. So
/// `stride` is at least the greatest duelist_schema_sense_count() among them.
///
/// If the call fails, no agent has had a turn. What goes wrong for one agent does not fail the call,
/// and is in `out->faults`. The stepper grows to hold every order, and then allocates nothing more,
/// except for a fault or an agent that is being recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn duelist_step(
    stepper: StepperHandle,
    agents: *const AgentHandle,
    count: usize,
    senses: *const i32,
    stride: usize,
    out: Option<&mut MaybeUninit<Step>>,
) -> Status {
    static STEPS: AtomicU64 = AtomicU64::new(1);
    answer(out, || {
        // SAFETY: the header's rule on pointers.
        let (agents, senses) = unsafe {
            let values = count.saturating_mul(stride);
            (input::array("agents", agents, count)?, input::array("senses", senses, values)?)
        };
        let registry = registry::read();
        let mut stepper = registry.stepper(stepper)?;
        let step = STEPS.fetch_add(1, Ordering::Relaxed);
        stepper.clear();
        for (position, &handle) in (0..=u32::MAX).zip(agents) {
            let row = &senses[position as usize * stride..][..stride];
            let turn = caught(|| stepper.turn(position, registry.agent(handle)?.join(step)?, row));
            turn.unwrap_or_else(|error| stepper.fault(position, error));
        }
        Ok(stepper.outcome())
    })
}

impl Stepped {
    pub(crate) fn new(agent: game::Agent) -> Stepped {
        Stepped { agent, step: 0 }
    }

    /// A second turn would come before the game had seen the orders of the first.
    fn join(&mut self, step: u64) -> Result<&mut game::Agent> {
        if std::mem::replace(&mut self.step, step) == step {
            let reason = "the agent is in this step more than once, and had only its first turn";
            return Err(Status::BadArgument.because(reason));
        }
        Ok(&mut self.agent)
    }
}

impl Stepper {
    fn clear(&mut self) {
        self.orders.clear();
        self.faults.clear();
        self.messages.clear();
    }

    fn turn(&mut self, position: u32, agent: &mut game::Agent, row: &[i32]) -> Result<()> {
        // A row that is too short is the agent's to refuse.
        let senses = row.get(..agent.brain().schema().sense_words()).unwrap_or(row);
        let mut decision = agent.think(senses);
        self.orders.extend(decision.by_ref().map(|order| Order::new(position, order)));
        let fault = decision.fault().cloned().map(Diagnostic::from);
        fault.map_or(Ok(()), |fault| Err(Status::Fault.because(fault)))
    }

    #[cold]
    fn fault(&mut self, agent: u32, Error { status, message }: Error) {
        let message = self.messages.push_mut(output::c_string(message)).as_ptr();
        self.faults.push(Fault { agent, status, message });
    }

    fn outcome(&self) -> Step {
        Step {
            orders: self.orders.as_ptr(),
            order_count: self.orders.len(),
            faults: self.faults.as_ptr(),
            fault_count: self.faults.len(),
        }
    }
}

impl Order {
    fn new(agent: u32, order: game::Order) -> Order {
        let of = |kind, Goal { action, args }| Order { agent, kind, action: action.0, args };
        match order {
            game::Order::Start(goal) => of(OrderKind::Start, goal),
            game::Order::Do(goal) => of(OrderKind::Do, goal),
            game::Order::Cancel => {
                Order { agent, kind: OrderKind::Cancel, action: 0, args: [0; _] }
            }
        }
    }
}
