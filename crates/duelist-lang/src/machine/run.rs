//! Runs one block: the operations that reach beyond the mind's own words.

use duelist_core::{
    ActionId, Brain, Dice, Fault, Frames, Goal, Lifetime, Note, Order, Orders, Pending, Point,
    Trace, Value,
};

use super::{
    Turn,
    calculate::{Reading, calculate},
    fault,
};
use crate::{
    compile::Layout,
    op::{Choice, Mark, NO_SCORE, Op, Operand, Pc, Template},
};

impl<D: Dice, T: Trace> Turn<'_, D, T> {
    /// Runs from `at` to an end, and returns whether a rule or a handler matched.
    #[inline]
    pub(super) fn run(&mut self, mut at: Pc) -> Result<bool, Fault> {
        loop {
            let reading = Reading { words: self.words, senses: self.view.senses };
            at = calculate(self.program, self.code, at, reading, self.dice, self.trace);
            match self.code.ops[at.0 as usize] {
                Op::End(matched) => return Ok(matched),
                ref op => at = self.perform(at, op)?,
            }
        }
    }

    /// Carries out an operation that [`calculate`] has stopped at.
    #[inline(never)]
    fn perform(&mut self, at: Pc, op: &Op) -> Result<Pc, Fault> {
        let site = self.site(at);
        match *op {
            Op::Do(ref template) => self.order(at, template)?,
            Op::Queue(ref template) => self.queue(at, template)?,
            Op::Pick(ref choice) => return Ok(self.pick(at, choice)),
            Op::Best(ref choice) => return Ok(self.best(at, choice)),
            Op::Roll(to, low, high) => {
                let (low, high) = (self.read(low), self.read(high));
                let value = self.dice.range(site, low, high);
                self.words[to.index()] = value;
                self.note(|_| Note::Roll { site, low, high, value });
            }
            Op::Watch { slot, mask, member, on } => {
                let word = &mut self.words[slot.index()];
                *word = if on { *word | mask } else { *word & !mask };
                self.note(|_| Note::Watched { site, member, on });
            }
            Op::Mark(Mark::Reached) => self.note(|_| Note::Reached { site }),
            Op::Mark(Mark::Sensed(offset)) => self.note(|_| Note::Sensed { offset }),
            Op::Mark(Mark::Applied) => self.note(|_| Note::Applied { site }),
            Op::Replan => self.replan(at),
            Op::Become(state) => self.change_state(state, at)?,
            Op::Act(act) => self.trace.act(site, act),
            Op::Mark(Mark::Outcome(outcome)) => self.note(|_| Note::Outcome { site, outcome }),
            Op::Mark(Mark::Settled { value, pivot, passed }) => {
                self.note(|_| Note::Test { site, point: Point(at.0), value, pivot, passed });
            }
            Op::Mark(Mark::Handled) => {
                self.event
                    .into_iter()
                    .for_each(|event| self.note(|_| Note::Handled { site, event }));
            }
            _ => unreachable!("{op:?} is calculated"),
        }
        Ok(Pc(at.0 + 1))
    }

    #[inline(always)]
    fn read(&self, operand: Operand) -> Value {
        operand.read(self.words, self.view.senses)
    }

    fn pick(&mut self, at: Pc, choice: &Choice) -> Pc {
        let site = self.site(at);
        let weights = &self.words[choice.weights.index()..][..choice.arms.len()];
        let chosen = self.dice.pick(site, weights);
        if T::DETAILED {
            self.trace.note(Note::Pick { site, point: Point(at.0), weights, chosen });
        }
        chosen.and_then(|arm| choice.arms.get(arm)).map_or(choice.none, |&arm| arm)
    }

    /// The arm with the highest score, and of equals the first.
    fn best(&mut self, at: Pc, choice: &Choice) -> Pc {
        let (site, scores) =
            (self.site(at), &self.words[choice.weights.index()..][..choice.arms.len()]);
        let first_best = (0..scores.len()).min_by_key(|&arm| std::cmp::Reverse(scores[arm]));
        let chosen = first_best.filter(|&arm| scores[arm] != NO_SCORE);
        if T::DETAILED {
            self.trace.note(Note::Best { site, point: Point(at.0), scores, chosen });
        }
        chosen.map_or(choice.none, |arm| choice.arms[arm])
    }

    #[inline(always)]
    fn goal(&self, template: &Template) -> Goal {
        let offset = template.offset.offset(self.read(template.offset.index));
        let mut goal = Goal::new(ActionId(template.first.0 + offset), &[]);
        goal.args.iter_mut().zip(&template.args).for_each(|(arg, &from)| *arg = self.read(from));
        goal
    }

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
