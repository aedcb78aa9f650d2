//! The interpreter: runs one block.

use duelist_core::{
    ActionId, Brain, Dice, Fault, Frames, Goal, Lifetime, Note, Order, Orders, Pending, Trace,
    Value,
};

use super::{Turn, fault};
use crate::{
    compile::Layout,
    op::{Choice, Element, Fork, Mark, NO_SCORE, Op, Operand, Pc, Space, Template, in_sector},
};

impl<D: Dice, T: Trace> Turn<'_, D, T> {
    /// Runs from `at` to an end, and returns whether a rule or a handler matched.
    pub(super) fn run(&mut self, mut at: Pc) -> Result<bool, Fault> {
        let ops = self.code.ops.as_slice();
        loop {
            let next = Pc(at.0 + 1);
            at = match ops[at.0 as usize] {
                Op::End(matched) => return Ok(matched),
                Op::Jump(to) => to,
                Op::IfSense(sense, range, fork) => {
                    let value = self.view.senses[sense as usize];
                    self.tested(at, value, range.contains(value), fork)
                }
                Op::IfSlot(slot, range, fork) => {
                    let value = self.words[slot.index()];
                    self.tested(at, value, range.contains(value), fork)
                }
                Op::If(compare, left, right, fork) => {
                    let value = self.read(left);
                    self.tested(at, value, compare.holds(value, self.read(right)), fork)
                }
                Op::IfSector { angle, centre, width, fork } => {
                    let angle = self.read(angle);
                    self.tested(at, angle, in_sector(angle, centre, self.read(width)), fork)
                }
                Op::IfDoing(action, fork) => {
                    let Layout { queue, queue_at, .. } = self.program.layout;
                    let doing = queue.head(&self.words[queue_at..]) == Some(action);
                    self.tested(at, doing.into(), doing, fork)
                }
                Op::Chance(odds, fork) => {
                    let (site, odds) = (self.site(at), self.read(odds));
                    let passed = self.dice.chance(site, odds);
                    self.note(|_| Note::Chance { site, odds, passed });
                    fork.take(passed)
                }
                Op::Pick(ref choice) => self.pick(at, choice),
                Op::Best(ref choice) => self.best(choice),
                Op::Set(to, value) => {
                    self.words[to.index()] = self.read(value);
                    next
                }
                Op::Arith(to, op, left, right) => {
                    self.words[to.index()] = op.apply(self.read(left), self.read(right));
                    next
                }
                Op::Load(to, ref element) => {
                    self.words[to.index()] = self.load(element);
                    next
                }
                Op::Do(ref template) => self.order(at, template).map(|()| next)?,
                Op::Queue(ref template) => self.queue(at, template).map(|()| next)?,
                ref rare => self.perform(at, rare).map(|()| next)?,
            };
        }
    }

    /// The operations that most turns never reach, kept out of the loop to keep it tight.
    #[inline(never)]
    fn perform(&mut self, at: Pc, op: &Op) -> Result<(), Fault> {
        let site = self.site(at);
        match *op {
            Op::Store(ref element, value) => self.words[self.offset(element)] = self.read(value),
            Op::Roll(to, low, high) => {
                let (low, high) = (self.read(low), self.read(high));
                let value = self.dice.range(site, low, high);
                self.words[to.index()] = value;
                self.note(|_| Note::Roll { site, low, high, value });
            }
            Op::Watch { slot, mask, on: true } => self.words[slot.index()] |= mask,
            Op::Watch { slot, mask, on: false } => self.words[slot.index()] &= !mask,
            Op::Replan => self.replan(at),
            Op::Become(state) => self.change_state(state, at)?,
            Op::Act(act) => self.trace.act(site, act),
            Op::Mark(Mark::Outcome(outcome)) => self.note(|_| Note::Outcome { site, outcome }),
            Op::Mark(Mark::Settled { value, passed }) => {
                self.note(|_| Note::Test { site, value, passed });
            }
            Op::Mark(Mark::Handled) => {
                self.event
                    .into_iter()
                    .for_each(|event| self.note(|_| Note::Handled { site, event }));
            }
            _ => unreachable!("`run` carries out {op:?} itself"),
        }
        Ok(())
    }

    #[inline]
    fn read(&self, operand: Operand) -> Value {
        match operand {
            Operand::Const(value) => value,
            Operand::Slot(slot) => self.words[slot.index()],
            Operand::Sense(sense) => self.view.senses[sense as usize],
        }
    }

    #[inline]
    fn tested(&mut self, at: Pc, value: Value, passed: bool, fork: Fork) -> Pc {
        self.note(|turn| Note::Test { site: turn.site(at), value, passed });
        fork.take(passed)
    }

    #[inline]
    fn offset(&self, element: &Element) -> usize {
        let offsets = element.indices.iter().map(|each| each.offset(self.read(each.index)));
        (element.base + offsets.sum::<u32>()) as usize
    }

    #[inline(never)]
    fn load(&self, element: &Element) -> Value {
        let from = match element.space {
            Space::Mind => &*self.words,
            Space::Senses => self.view.senses,
            Space::Constants => &self.program.constants,
        };
        from[self.offset(element)]
    }

    #[inline(never)]
    fn pick(&mut self, at: Pc, choice: &Choice) -> Pc {
        let site = self.site(at);
        let weights = &self.words[choice.weights.index()..][..choice.arms.len()];
        let chosen = self.dice.pick(site, weights);
        if T::DETAILED {
            self.trace.note(Note::Pick { site, weights, chosen });
        }
        chosen.and_then(|arm| choice.arms.get(arm)).map_or(choice.none, |&arm| arm)
    }

    /// The arm with the highest score, and of equals the first.
    #[inline(never)]
    fn best(&self, choice: &Choice) -> Pc {
        let scored = self.words[choice.weights.index()..].iter().zip(&choice.arms);
        let first_best = scored.min_by_key(|(score, _)| std::cmp::Reverse(**score));
        first_best.filter(|(score, _)| **score != NO_SCORE).map_or(choice.none, |(_, &arm)| arm)
    }

    #[inline]
    fn goal(&self, template: &Template) -> Goal {
        let offset = template.offset.offset(self.read(template.offset.index));
        let mut goal = Goal::new(ActionId(template.first.0 + offset), &[]);
        goal.args.iter_mut().zip(&template.args).for_each(|(arg, &from)| *arg = self.read(from));
        goal
    }

    #[inline(never)]
    fn queue(&mut self, at: Pc, template: &Template) -> Result<(), Fault> {
        let life = match template.life.map(|(time, succeeds)| (self.read(time), succeeds)) {
            None => Lifetime::Unlimited,
            Some((..=0, _)) => return Ok(()),
            Some((time, true)) => Lifetime::For(Frames(time as u32)),
            Some((time, false)) => Lifetime::Within(Frames(time as u32)),
        };
        let goal = Pending { goal: self.goal(template), life, optional: template.optional };
        let Layout { queue, queue_at, .. } = self.program.layout;
        if queue.push(&mut self.words[queue_at..], goal).is_err() {
            return Err(fault::queue_full(queue.capacity(), self.program.place(self.site(at))));
        }
        self.note(|turn| Note::Queued { site: turn.site(at), goal });
        Ok(())
    }

    #[inline(never)]
    fn order(&mut self, at: Pc, template: &Template) -> Result<(), Fault> {
        let instant = || self.orders.iter().filter(|order| matches!(order, Order::Do(_))).count();
        if self.orders.len() >= Orders::MAX_INSTANT && instant() >= Orders::MAX_INSTANT {
            return Err(fault::too_many_actions(self.program.place(self.site(at))));
        }
        let goal = self.goal(template);
        self.orders.push(Order::Do(goal));
        if let Some(since) = self.program.layout.since[goal.action.index()] {
            self.words[since.index()] = 0;
        }
        self.note(|turn| Note::Did { site: turn.site(at), goal });
        Ok(())
    }
}
