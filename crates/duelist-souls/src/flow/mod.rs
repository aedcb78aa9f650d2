//! What a script can do, found without running it.
//!
//! An interpreter follows every way through each callback, and into each call, with sets of values
//! in place of values. It errs toward what can happen, so what it does not reach cannot run. Its
//! work is bounded; if that is not enough, the inventory falls back on the numbers in the text.

mod call;
mod condition;
mod counters;
mod draw;
mod expression;
mod goals;
mod interval;
mod loops;
mod machine;
mod menu;
mod origin;
mod record;
mod roots;
mod senses;
mod situations;
mod standard;
mod statement;
mod stock;
mod store;
mod story;
mod tables;
#[cfg(test)]
mod tests;
mod value;
mod weights;

use std::collections::BTreeSet;

use crate::{inventory::Inventory, library::Scope, syntax::Chunk};
pub(crate) use condition::Foregone;
use machine::{MAX_STEPS, Machine};
pub(crate) use menu::{Act, Blame, Cooldown, Entry, Menu, Share, Situation};
pub(crate) use record::{DeadBranch, Record, Registration};
pub(crate) use store::Source;

/// All that was found out about a script.
pub(crate) struct Analysis {
    pub inventory: Inventory,
    pub record: Record,
    /// Every way was followed. If not, nothing may be concluded from what the record lacks.
    pub is_whole: bool,
    steps: usize,
}

/// What to suppose in an analysis, to see what depends on it.
#[derive(Debug, Default)]
pub(crate) struct Premise {
    /// The animations whose counters read 0.
    pub stopped_counters: BTreeSet<u32>,
    /// The one attack that is cooling, with its interval, of which half has passed.
    pub cooling: Option<(u32, f64)>,
    /// An effect that the fighter does not have.
    pub absent_effect: Option<u32>,
    /// Effects that it has.
    pub held_effects: BTreeSet<u32>,
}

pub(crate) fn analyse(script: &Chunk, scope: &Scope) -> Analysis {
    suppose(script, scope, &Premise::default())
}

pub(crate) fn suppose(script: &Chunk, scope: &Scope, premise: &Premise) -> Analysis {
    let mut machine = Machine::new(script, scope, premise);
    let is_whole = machine.explore();
    let inventory = machine.take_stock(is_whole);
    Analysis { inventory, record: machine.record, is_whole, steps: machine.store.steps }
}

impl Analysis {
    /// How many more analyses of this script a lint can afford.
    pub(crate) fn affordable_repeats(&self) -> usize {
        MAX_STEPS / self.steps.max(1)
    }
}
