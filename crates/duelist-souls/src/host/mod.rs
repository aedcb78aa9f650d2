//! The game's side of a script: its goal tree, its interrupts, and the answers to its calls.
//!
//! A [`Turn`] is one frame of one agent. `plan` drives the goals and calls into the script, and the
//! script calls back through `methods`. No method calls into the script in its turn.

mod arms;
mod changes;
mod combo;
mod cooldowns;
mod details;
mod draw;
mod errand;
mod fingerprint;
mod geometry;
mod goals;
mod inputs;
mod interrupts;
mod leaf;
mod methods;
mod numbers;
mod observers;
mod plan;
mod store;
mod telling;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{ActId, Dice, Fault, Harm, Note, Site, Study, Trace, View};
use mlua::{IntoLuaMulti, MultiValue, Value};

use crate::{
    assume::{Given, OnError},
    brain::Setup,
    lazy::Terms,
    vm::{
        Call, Failure, Host, Machine, NO_ID, TOO_DEEP, TOO_MUCH_MEMORY, TOO_MUCH_WORK, error_text,
        is_stack_overflow, script_line,
    },
};
use changes::Changes;
pub(crate) use combo::Combo;
pub(crate) use geometry::QUARTERS;
pub use geometry::Stature;
pub(crate) use inputs::{NUMBERS, TIMERS};
pub(crate) use interrupts::{Interrupts, RAISED};
pub(crate) use methods::Callee;
pub(crate) use store::{Key, Store};
pub(crate) use tree::Tree;

/// How many times a character has gone into battle. A fight is one battle.
const BATTLE_COUNT: f64 = 1.0;

/// What a script's character remembers outside Lua.
#[derive(Default)]
pub(crate) struct Character {
    pub tree: Tree,
    pub store: Store,
    pub interrupts: Interrupts,
    pub terms: Terms,
    /// The last statement that a traced script has come to.
    pub reached: Site,
    /// It is only asked what it would decide, so nothing is ordered unless it plays a `combo`.
    pub rehearsal: Option<Rehearsal>,
    pub combo: Option<Combo>,
    /// What a studied turn has changed.
    pub changes: Changes,
    /// The callback that is running is an `Activate`.
    pub is_activating: bool,
    /// A studied turn has put the arms of its draw to the dice.
    pub has_told_arms: bool,
    /// The dice have ended the turn there.
    pub is_cut_short: bool,
}

/// What `--at` has set, beside the senses and the store.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rehearsal {
    /// The free ground in each of [`QUARTERS`], in metres. Open unless it is set.
    pub space: [Option<f64>; 4],
    pub answers: Vec<(String, Given)>,
    /// Whether effects are held, whatever the senses say: those that the fighter's file does not
    /// declare, and one that has just arrived.
    pub own_effects: BTreeMap<u32, bool>,
    pub rival_effects: BTreeMap<u32, bool>,
    /// The question is what the interrupt handlers do.
    pub is_interrupt: bool,
    pub study: Study,
    /// The keys that a table does not range over.
    pub fixed: BTreeSet<String>,
}

/// A [`Trace`] of any type.
pub(crate) trait Listen {
    fn act(&mut self, site: Site, act: ActId);
    fn note(&mut self, note: Note<'_>);
}

impl<T: Trace> Listen for T {
    fn act(&mut self, site: Site, act: ActId) {
        Trace::act(self, site, act);
    }

    fn note(&mut self, note: Note<'_>) {
        if T::DETAILED {
            Trace::note(self, note);
        }
    }
}

pub(crate) struct Turn<'a> {
    pub setup: &'a Setup,
    pub machine: &'a Machine,
    pub own: &'a mut Character,
    pub view: &'a View<'a>,
    pub dice: &'a mut dyn Dice,
    pub trace: &'a mut dyn Listen,
    /// Somebody hears the notes, so they are worth putting into words.
    pub is_heard: bool,
    /// The first error, unless a later one does more harm.
    pub fault: Option<Fault>,
}

impl Host for Turn<'_> {
    fn answer(&mut self, method: usize, call: &Call<'_>) -> Result<Value, String> {
        let setup = self.setup;
        let callee = &setup.callees[method];
        if self.own.is_cut_short && callee.name != ".raise" {
            return Err("the turn is not followed past its draw".into());
        }
        callee.answer(self, call).map(Value::from)
    }
}

impl Turn<'_> {
    /// Runs the script from the top, and learns its battle goal.
    pub(crate) fn begin(&mut self) {
        let found = self.request("begin", self.setup.file_number);
        self.own.tree.battle = found.and_then(|results| numbers::plain(results.front()?));
    }

    /// The line on which the battle goal's `Activate` begins.
    pub(crate) fn line_of_activate(&mut self) -> Option<u32> {
        let found = self.request("callback", (self.own.tree.battle, "Activate"))?;
        script_line(found.front()?.as_function()?)
    }

    pub(crate) fn play(&mut self, orders: &mut duelist_core::Orders) {
        self.own.store.clock += self.view.elapsed.0;
        self.hear_of_goal();
        self.interrupt();
        if !self.own.rehearsal.as_ref().is_some_and(|it| it.is_interrupt) {
            self.pursue();
        }
        match self.own.rehearsal {
            Some(_) if self.own.combo.is_some() => self.close_combo_turn(orders),
            Some(_) => self.close_rehearsal(),
            None => self.give_orders(orders),
        }
    }

    fn close_rehearsal(&mut self) {
        if !self.own.is_cut_short {
            self.announce_plan();
            if self.study().tells_details {
                self.tell_details();
            }
        }
        self.tell_of_inputs();
        self.trace.note(Note::Worked { steps: self.machine.work() as u64 });
    }

    /// `None` if it ended in an error.
    fn request(&mut self, name: &str, args: impl IntoLuaMulti) -> Option<MultiValue> {
        if self.is_halted() {
            return None;
        }
        let machine = self.machine;
        let earlier = self.fault.take();
        let results = machine.request(self, name, args);
        let raised = std::mem::replace(&mut self.fault, earlier);
        match results {
            Ok(results) => return Some(results),
            Err(Failure::Raised) => self.suffer(raised.expect("an error passes through `.raise`")),
            Err(Failure::Limit(limit)) => self.exceed(&limit, raised),
        }
        None
    }

    /// Takes note of an error while the stack still shows where it is.
    fn raise(&mut self, call: &Call<'_>) {
        let mut message = error_text(call.arg(0));
        let place = self.setup.sites.place(self.site(call));
        if is_stack_overflow(&message) {
            self.machine.refuse(TOO_DEEP).ok();
        }
        message.extend(call.helper().map(|helper| format!(", in {helper}")));
        let help = match (message == NO_ID, &self.setup.script.scope.common) {
            (true, Some(_)) => {
                "assign it before this line, or see that `--common` is this game's own"
            }
            (true, None) => "assign it before this line",
            _ => "`duelist check` finds the names that are not defined",
        };
        self.fault = Some(Fault::new(message, help.into(), place).ending(Harm::Turn));
    }

    fn suffer(&mut self, fault: Fault) {
        let on_error = self.setup.assumed.on_error;
        self.own.tree.must_replan |= on_error == OnError::Replan;
        match fault.harm() {
            Harm::Turn if on_error == OnError::Stop => self.fault = Some(fault.ending(Harm::Fight)),
            Harm::Turn => _ = self.fault.get_or_insert(fault),
            _ => self.fault = Some(fault),
        }
    }

    /// `raised` is the error that the limit came out as, which knows its place.
    fn exceed(&mut self, limit: &str, raised: Option<Fault>) {
        let place = raised.and_then(|fault| fault.place().cloned());
        let place = place.or_else(|| self.setup.sites.place(Site(0)));
        let help = match limit {
            TOO_DEEP => "look for a function that calls itself without end",
            TOO_MUCH_MEMORY => "look for a table or a string that is huge, or grows without end",
            TOO_MUCH_WORK if self.dice.enumerates() => {
                "look for a loop that never ends; exact odds take more instructions than a fight \
                 does, so try `--sample` too"
            }
            _ if limit.contains("limit") => "look for a loop that never ends",
            _ => "take it out; the results would not be the game's with it",
        };
        self.fault = Some(Fault::new(limit.into(), help.into(), place).ending(Harm::Brain));
    }

    fn is_halted(&self) -> bool {
        self.own.is_cut_short || self.fault.as_ref().is_some_and(|fault| fault.harm() != Harm::Turn)
    }

    /// The line of the script that a call comes from.
    fn site(&self, call: &Call<'_>) -> Site {
        Site(call.lines().next().unwrap_or(0))
    }

    /// The same, if anybody will hear of it.
    fn noted_site(&self, call: &Call<'_>) -> Site {
        if self.is_heard { self.site(call) } else { Site(0) }
    }
}
