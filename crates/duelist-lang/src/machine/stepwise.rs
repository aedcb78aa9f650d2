//! Takes a block's operations one at a time, as they were compiled.
//!
//! A detailed trace needs this, because it hears of every statement and test. A brain that is too
//! large to be linked for speed runs this way too.

use duelist_core::{Dice, Fault, Note, Point, Site, Trace, Value};

use super::Turn;
use crate::op::{Fork, Mark, Op, Pc, Slot, Space, in_sector};

impl<D: Dice, T: Trace> Turn<'_, D, T> {
    /// Runs from `at` to the end of its block, and gives the flag of that [`Op::End`].
    #[inline(never)]
    pub(super) fn run_stepwise(&mut self, mut at: Pc) -> Result<bool, Fault> {
        let code = &self.program.code;
        loop {
            let site = code.site(at);
            let point = Point(at.0);
            at = match code.ops[at.index()] {
                Op::End(matched) => return Ok(matched),
                Op::Jump(to) => to,
                Op::IfSense(sense, range, fork) => {
                    let value = self.senses[sense as usize];
                    self.test(at, [value, range.pivot], range.contains(value), fork)
                }
                Op::IfSlot(slot, range, fork) => {
                    let value = self[slot];
                    self.test(at, [value, range.pivot], range.contains(value), fork)
                }
                Op::If(compare, left, right, fork) => {
                    let value = self.read(left);
                    let pivot = self.read(right);
                    self.test(at, [value, pivot], compare.holds(value, pivot), fork)
                }
                Op::IfSector { angle, centre, width, fork } => {
                    let angle = self.read(angle);
                    self.test(at, [angle, centre], in_sector(angle, centre, self.read(width)), fork)
                }
                Op::IfDoing(action, fork) => {
                    let doing = self.is_doing(action);
                    self.test(at, [doing.into(), 0], doing, fork)
                }
                Op::Chance(odds, fork) => {
                    let odds = self.read(odds);
                    let passed = self.dice.chance(site, odds);
                    self.note(Note::Chance { site, point, odds, passed });
                    *fork.take(passed)
                }
                Op::Pick(ref choice) => {
                    let weights = choice.weights(self.words);
                    let chosen = self.dice.pick(site, weights);
                    if T::DETAILED {
                        self.trace.note(Note::Pick { site, point, weights, chosen });
                    }
                    *choice.take(chosen)
                }
                Op::Best(ref choice) => {
                    let scores = choice.weights(self.words);
                    let chosen = choice.best(self.words);
                    if T::DETAILED {
                        self.trace.note(Note::Best { site, point, scores, chosen });
                    }
                    *choice.take(chosen)
                }
                ref op => {
                    self.carry_out(op, site, point)?;
                    Pc(at.0 + 1)
                }
            };
        }
    }

    fn test(&mut self, at: Pc, [value, pivot]: [Value; 2], passed: bool, fork: Fork) -> Pc {
        let site = self.program.code.site(at);
        self.note(Note::Test { site, point: Point(at.0), value, pivot, passed });
        *fork.take(passed)
    }

    /// Carries out an operation that goes on to the one after it.
    fn carry_out(&mut self, op: &Op, site: Site, point: Point) -> Result<(), Fault> {
        match *op {
            Op::Set(to, value) => self[to] = self.read(value),
            Op::Arith(to, arith, left, right) => {
                self[to] = self.calculate(site, arith, left, right);
            }
            Op::Load(to, ref element) => {
                let offset = self.offset(element);
                if element.space == Space::Senses {
                    self.note(Note::Sensed { offset });
                }
                self[to] = self.word(element.space, offset);
            }
            Op::Store(ref element, value) => {
                let to = Slot(self.offset(element));
                self[to] = self.read(value);
            }
            Op::Roll(to, low, high, mistake) => {
                self[to] = self.roll_between(site, low, high, mistake)
            }
            Op::Watch { slot, mask, member, on } => {
                self.note(Note::Watched { site, member, on });
                self.watch(slot, mask, on);
            }
            Op::Queue(ref template) => self.queue(site, template)?,
            Op::Do(ref template) => self.order(site, template)?,
            Op::Replan => self.replan(site),
            Op::Become(to) => self.change_state(to, site)?,
            Op::Act(act) => self.trace.act(site, act),
            Op::Mistake => self.report_mistake(site),
            Op::Mark(mark) => self.mark(mark, site, point),
            _ => unreachable!("{op:?} names its own successors"),
        }
        Ok(())
    }

    fn mark(&mut self, mark: Mark, site: Site, point: Point) {
        self.note(match (mark, self.event) {
            (Mark::Reached, _) => Note::Reached { site },
            (Mark::Sensed(offset), _) => Note::Sensed { offset },
            (Mark::Applied, _) => Note::Applied { site },
            (Mark::Outcome(outcome), _) => Note::Outcome { site, outcome },
            (Mark::Settled { value, pivot, passed }, _) => {
                Note::Test { site, point, value, pivot, passed }
            }
            (Mark::Handled, Some(&event)) => Note::Handled { site, event },
            (Mark::Handled, None) => return,
        });
    }
}
