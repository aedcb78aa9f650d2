//! The steps that are too long or too rare for the hot loop.

use duelist_core::{Dice, Fault, Note, Site, Trace, Value};

use super::Turn;
use crate::{
    op::{Operand, Slot, in_sector},
    step::{Node, Slow},
};

impl<D: Dice, T: Trace> Turn<'_, D, T> {
    /// Takes the step of `node`, and gives the node after it.
    #[inline(never)]
    pub(super) fn take_slow<'n>(&mut self, node: &Node, step: &'n Slow) -> Result<&'n Node, Fault> {
        let site = node.site;
        Ok(match *step {
            Slow::IfSector { angle, centre, width, ref fork } => {
                fork.take(in_sector(self.read(angle), centre, self.read(width)))
            }
            Slow::Chance(odds, ref fork) => fork.take(self.dice.chance(site, self.read(odds))),
            Slow::Pick(ref choice) => choice.take(self.dice.pick(site, choice.weights(self.words))),
            Slow::Best(ref choice) => choice.take(choice.best(self.words)),
            Slow::Store(ref element, value, ref next) => {
                let to = Slot(self.offset(element));
                self.set(to, self.read(value), next)
            }
            Slow::Roll(to, low, high, mistake, ref next) => {
                let value = self.roll_between(site, low, high, mistake);
                self.set(to, value, next)
            }
            Slow::Watch { slot, mask, on, ref next } => {
                self.watch(slot, mask, on);
                next
            }
            Slow::Do(ref template, ref next) => self.order(site, template).map(|()| next)?,
            Slow::Queue(ref template, ref next) => self.queue(site, template).map(|()| next)?,
            Slow::Replan(ref next) => {
                self.replan(site);
                next
            }
            Slow::Become(to, ref next) => self.change_state(to, site).map(|()| next)?,
            Slow::Act(act, ref next) => {
                self.trace.act(site, act);
                next
            }
            Slow::Mistake(ref next) => {
                self.report_mistake(site);
                next
            }
            Slow::Block(entry, ref fork) => fork.take(self.run_stepwise(entry)?),
        })
    }

    #[inline(always)]
    pub(super) fn roll_between(
        &mut self,
        site: Site,
        low: Operand,
        high: Operand,
        mistake: Site,
    ) -> Value {
        let low = self.read(low);
        let high = self.read(high);
        if high < low {
            self.report_mistake(mistake);
        }
        let value = self.dice.range(site, low, high);
        self.note(Note::Roll { site, low, high, value });
        value
    }

    #[inline(always)]
    pub(super) fn watch(&mut self, slot: Slot, mask: Value, on: bool) {
        self[slot] = if on { self[slot] | mask } else { self[slot] & !mask };
    }
}
