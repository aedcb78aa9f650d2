//! The steps that are too long or too rare for the hot loop.

use duelist_core::{Dice, Fault, Note, Trace};

use super::Turn;
use crate::{
    op::{Choice, Mark, NO_SCORE, Slot, in_sector},
    step::{Link, Node, Slow},
};

impl<D: Dice, T: Trace> Turn<'_, D, T> {
    /// Takes the step of `node`, and gives the node after it.
    #[inline(never)]
    pub(super) fn take_slow<'n>(&mut self, node: &Node, step: &'n Slow) -> Result<&'n Node, Fault> {
        let Node { site, point, .. } = *node;
        Ok(match *step {
            Slow::IfSector { angle, centre, width, ref fork } => {
                let angle = self.read(angle);
                self.test(node, [angle, centre], in_sector(angle, centre, self.read(width)), fork)
            }
            Slow::Chance(odds, ref fork) => {
                let odds = self.read(odds);
                let passed = self.dice.chance(site, odds);
                self.note(Note::Chance { site, point, odds, passed });
                fork.take(passed)
            }
            Slow::Pick(ref choice) => choice.take(self.pick(node, choice)),
            Slow::Best(ref choice) => choice.take(self.best(node, choice)),
            Slow::Store(ref element, value, ref next) => {
                self.set(Slot(self.offset(element)), self.read(value), next)
            }
            Slow::Roll(to, low, high, ref next) => {
                let (low, high) = (self.read(low), self.read(high));
                let value = self.dice.range(site, low, high);
                self.note(Note::Roll { site, low, high, value });
                self.set(to, value, next)
            }
            Slow::Watch { slot, mask, member, on, ref next } => {
                self.note(Note::Watched { site, member, on });
                self.set(slot, if on { self[slot] | mask } else { self[slot] & !mask }, next)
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
            Slow::Mark(mark, ref next) => {
                self.mark(node, mark);
                next
            }
        })
    }

    fn pick(&mut self, &Node { site, point, .. }: &Node, choice: &Choice<Link>) -> Option<usize> {
        let weights = &self.words[choice.weights.index()..][..choice.arms.len()];
        let chosen = self.dice.pick(site, weights);
        if T::DETAILED {
            self.trace.note(Note::Pick { site, point, weights, chosen });
        }
        chosen
    }

    /// The arm with the highest score, and of equals the first.
    fn best(&mut self, &Node { site, point, .. }: &Node, choice: &Choice<Link>) -> Option<usize> {
        let scores = &self.words[choice.weights.index()..][..choice.arms.len()];
        let first_best = (0..scores.len()).min_by_key(|&arm| std::cmp::Reverse(scores[arm]));
        let chosen = first_best.filter(|&arm| scores[arm] != NO_SCORE);
        if T::DETAILED {
            self.trace.note(Note::Best { site, point, scores, chosen });
        }
        chosen
    }

    fn mark(&mut self, &Node { site, point, .. }: &Node, mark: Mark) {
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
