//! The hot loop.

use duelist_core::{Dice, Fault, Note, Trace, Value};

use super::Turn;
use crate::{
    op::{Arith, Choice, Element, Fork, Mark, NO_SCORE, Operand, Slot, Space, in_sector},
    step::{Exit, Link, Node, Step},
};

impl<'a, D: Dice, T: Trace> Turn<'a, D, T> {
    /// Follows the steps from `node` to an end. Whatever is rare or long is done by a copy of the
    /// turn in another function, so that this one stays in registers.
    #[inline(always)]
    pub(super) fn run(&mut self, mut node: &'a Node) -> Result<Exit, Fault> {
        loop {
            // A run of the commonest steps is spared the dispatch.
            while let Step::IfSense(sense, range, ref fork) = node.step {
                let value = self.senses[sense as usize];
                node = self.test(node, [value, range.pivot], range.contains(value), fork);
            }
            node = match node.step {
                Step::IfSense(..) => continue,
                Step::IfSlot(slot, range, ref fork) => {
                    let value = self[slot];
                    self.test(node, [value, range.pivot], range.contains(value), fork)
                }
                Step::IfLess(left, right, ref fork) => fork.take(self[left] < self[right]),
                Step::Unless(slot, value, ref fork) => fork.take(self[slot] != value),
                Step::If(compare, left, right, ref fork) => {
                    let (value, pivot) = (self.read(left), self.read(right));
                    self.test(node, [value, pivot], compare.holds(value, pivot), fork)
                }
                Step::IfSector { angle, centre, width, ref fork } => {
                    let angle = self.read(angle);
                    self.test(
                        node,
                        [angle, centre],
                        in_sector(angle, centre, self.read(width)),
                        fork,
                    )
                }
                Step::IfDoing(action, ref fork) => {
                    let doing = self.program.layout.queue.head(self.goals()) == Some(action);
                    self.test(node, [doing.into(), 0], doing, fork)
                }
                Step::FixedChance(..) => roll_run(node, self.dice),
                Step::Chance(odds, ref fork) => {
                    let odds = self.read(odds);
                    let passed = self.dice.chance(node.site, odds);
                    self.note(Note::Chance { site: node.site, point: node.point, odds, passed });
                    fork.take(passed)
                }
                Step::FixedPick(ref weights, site, ref choice) => {
                    choice.take(self.dice.pick(site, weights))
                }
                Step::Pick(ref choice) => self.copy().pick(node, choice),
                Step::Best(ref choice) => self.copy().best(node, choice),
                Step::FixedSet(to, value, ref next) => self.set(to, value, next),
                Step::Set(to, value, ref next) => self.set(to, self.read(value), next),
                Step::Bump(to, by, ref next) => self.set(to, Arith::Add.apply(self[to], by), next),
                Step::Arith(to, arith, left, right, ref next) => {
                    self.set(to, arith.apply(self.read(left), self.read(right)), next)
                }
                Step::Lookup { to, space, base, subscript, ref next } => {
                    let offset = base + subscript.offset(self.read(subscript.index));
                    self.set(to, self.space(space)[offset as usize], next)
                }
                Step::Load(to, ref element, ref next) => {
                    let offset = self.offset(element);
                    if element.space == Space::Senses {
                        self.note(Note::Sensed { offset });
                    }
                    self.set(to, self.space(element.space)[offset as usize], next)
                }
                Step::Store(ref element, value, ref next) => {
                    self.set(Slot(self.offset(element)), self.read(value), next)
                }
                Step::Roll(to, low, high, ref next) => {
                    let (low, high) = (self.read(low), self.read(high));
                    let value = self.dice.range(node.site, low, high);
                    self.note(Note::Roll { site: node.site, low, high, value });
                    self.set(to, value, next)
                }
                Step::Watch { slot, mask, member, on, ref next } => {
                    self.note(Note::Watched { site: node.site, member, on });
                    self.set(slot, if on { self[slot] | mask } else { self[slot] & !mask }, next)
                }
                Step::FixedDo(ref order, ref next) => {
                    self.give(order, node)?;
                    next
                }
                Step::Do(ref template, ref next) => {
                    self.copy().order(node, template).map(|()| next)?
                }
                Step::Queue(ref template, ref next) => {
                    self.copy().queue(node.site, template).map(|()| next)?
                }
                Step::Replan(ref next) => {
                    self.replan(node.site);
                    next
                }
                Step::Switch(to, ref next) => {
                    self.replan(node.site);
                    self.last_change = node.site;
                    self.set(Slot::STATE, to.0 as Value, next)
                }
                Step::Become(to, ref next) => {
                    if to != self.state() {
                        self.last_change = node.site;
                        self.copy().change_state(to, node.site)?;
                    }
                    next
                }
                Step::Act(act, ref next) => {
                    self.trace.act(node.site, act);
                    next
                }
                Step::Mark(mark, ref next) => {
                    self.mark(node, mark);
                    next
                }
                Step::Resume(phase) => self.web().row(self.state()).from(phase),
                Step::End(exit) => return Ok(exit),
            };
        }
    }

    #[inline(always)]
    fn test(
        &mut self,
        node: &Node,
        [value, pivot]: [Value; 2],
        passed: bool,
        fork: &'a Fork<Link>,
    ) -> &'a Node {
        self.note(Note::Test { site: node.site, point: node.point, value, pivot, passed });
        fork.take(passed)
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, value: Value, next: &'a Node) -> &'a Node {
        self[slot] = value;
        next
    }

    #[inline(always)]
    pub(super) fn read(&self, operand: Operand) -> Value {
        operand.read(self.words, self.senses)
    }

    #[inline(always)]
    fn space(&self, space: Space) -> &[Value] {
        match space {
            Space::Mind => self.words,
            Space::Senses => self.senses,
            Space::Constants => &self.program.constants,
        }
    }

    #[inline(always)]
    fn offset(&self, element: &Element) -> u32 {
        element
            .indices
            .iter()
            .fold(element.base, |sum, each| sum + each.offset(self.read(each.index)))
    }

    #[inline(never)]
    fn pick<'n>(self, &Node { site, point, .. }: &Node, choice: &'n Choice<Link>) -> &'n Node {
        let weights = &self.words[choice.weights.index()..][..choice.arms.len()];
        let chosen = self.dice.pick(site, weights);
        if T::DETAILED {
            self.trace.note(Note::Pick { site, point, weights, chosen });
        }
        choice.take(chosen)
    }

    /// The arm with the highest score, and of equals the first.
    #[inline(never)]
    fn best<'n>(self, &Node { site, point, .. }: &Node, choice: &'n Choice<Link>) -> &'n Node {
        let scores = &self.words[choice.weights.index()..][..choice.arms.len()];
        let first_best = (0..scores.len()).min_by_key(|&arm| std::cmp::Reverse(scores[arm]));
        let chosen = first_best.filter(|&arm| scores[arm] != NO_SCORE);
        if T::DETAILED {
            self.trace.note(Note::Best { site, point, scores, chosen });
        }
        choice.take(chosen)
    }

    #[inline(always)]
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

/// Rolls one fixed chance after another. In a function of its own, the dice stay in registers.
#[inline(never)]
fn roll_run<'n>(mut node: &'n Node, dice: &mut impl Dice) -> &'n Node {
    while let Step::FixedChance(odds, ref fork) = node.step {
        if dice.chance(node.site, odds) {
            return &fork.yes;
        }
        node = &fork.no;
    }
    node
}
