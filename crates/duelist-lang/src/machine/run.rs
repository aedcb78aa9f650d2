//! The hot loop.

use duelist_core::{Dice, Fault, Order, Site, StateId, Trace, Value};

use super::Turn;
use crate::{
    op::{Arith, Choice, Element, Operand, Slot, Space},
    step::{Exit, Link, Lookup, Node, Rolls, Step, Work},
};

impl<'a, D: Dice, T: Trace> Turn<'a, D, T> {
    /// Follows the steps from `node` to an end. The main run of a turn, which is not `APART`, hands
    /// its slow steps to a copy of the turn, so that this one stays in registers.
    #[inline(always)]
    pub(super) fn run<const APART: bool>(&mut self, mut node: &'a Node) -> Result<Exit, Fault> {
        loop {
            // Two tests a lap save a jump.
            while let Some(next) = self.test_sense(node) {
                node = next;
                let Some(next) = self.test_sense(node) else { break };
                node = next;
            }
            let Work::Step(ref step) = node.work else { continue };
            node = match *step {
                Step::IfSlot(slot, range, ref fork) => fork.take(range.contains(self[slot])),
                Step::IfLess(left, right, ref fork) => fork.take(self[left] < self[right]),
                Step::Unless(slot, value, ref fork) => fork.take(self[slot] != value),
                Step::If(compare, left, right, ref fork) => {
                    fork.take(compare.holds(self.read(left), self.read(right)))
                }
                Step::IfDoing(action, ref fork) => fork.take(self.is_doing(action)),
                Step::FixedChance(odds, ref fork) => fork.take(self.dice.chance(node.site, odds)),
                Step::FixedChances(ref rolls) => roll(rolls, self.dice),
                Step::FixedPick(ref weights, site, ref choice) => {
                    draw(choice, site, weights, self.dice)
                }
                Step::FixedSet(to, value, ref next) => self.set(to, value, next),
                Step::Set(to, value, ref next) => self.set(to, self.read(value), next),
                Step::Bump(to, by, ref next) => self.set(to, bumped(self[to], by), next),
                Step::Arith(to, arith, left, right, ref next) => {
                    let value = self.calculate(node.site, arith, left, right);
                    self.set(to, value, next)
                }
                Step::LookupSlot(ref it) => {
                    let at = self.find(node, it);
                    self.set(it.to, self.words[at], &it.next)
                }
                Step::LookupSense(ref it) => {
                    let at = self.find(node, it);
                    self.set(it.to, self.senses[at], &it.next)
                }
                Step::LookupConstant(ref it) => {
                    let at = self.find(node, it);
                    self.set(it.to, self.program.constants[at], &it.next)
                }
                Step::Load(to, ref element, ref next) => {
                    let offset = self.offset(element);
                    self.set(to, self.word(element.space, offset), next)
                }
                Step::Switch(to, ref next) => self.set(Slot::STATE, to.0 as Value, next),
                Step::FirstDo(ref order, ref next) => {
                    self.give_first(order);
                    next
                }
                Step::Resume(phase) => self.linked().row(self.state()).from(phase),
                Step::Slow(ref slow) if APART => self.take_slow(node, slow)?,
                Step::Slow(ref slow) => {
                    std::hint::cold_path();
                    self.copy().take_slow(node, slow)?
                }
                Step::LastDo(ref order, state) => return Ok(self.finish(order, state)),
                Step::LastGoal(ref order, state, ref started) => {
                    self.start(started);
                    return Ok(self.finish(order, state));
                }
                Step::Rest => return Ok(Exit::Settled),
                Step::End(exit) => return Ok(exit),
            };
        }
    }

    /// `None` if the node is not a test of a sense.
    #[inline(always)]
    fn test_sense(&self, node: &'a Node) -> Option<&'a Node> {
        let Work::IfSense(sense, range, ref fork) = node.work else { return None };
        Some(fork.take(range.contains(self.senses[sense as usize])))
    }

    #[inline(always)]
    fn finish(&mut self, order: &Order, state: StateId) -> Exit {
        self[Slot::STATE] = state.0 as Value;
        self.give_first(order);
        Exit::Settled
    }

    /// There are no orders to clear, but clearing them spares every check of their number.
    #[inline(always)]
    fn give_first(&mut self, order: &Order) {
        self.orders.clear();
        self.orders.push(*order);
    }

    #[inline(always)]
    pub(super) fn calculate(
        &mut self,
        site: Site,
        arith: Arith,
        left: Operand,
        right: Operand,
    ) -> Value {
        let left = self.read(left);
        let right = self.read(right);
        if arith.divides_by_zero(right) {
            self.report_mistake(site);
        }
        arith.apply(left, right)
    }

    #[inline(always)]
    fn find(&mut self, node: &Node, Lookup { base, subscript, .. }: &Lookup) -> usize {
        let index = self.read(subscript.index);
        if subscript.is_outside(index) {
            self.report_mistake(node.site);
        }
        (base + subscript.offset(index)) as usize
    }

    #[inline(always)]
    pub(super) fn set<'n>(&mut self, slot: Slot, value: Value, next: &'n Node) -> &'n Node {
        self[slot] = value;
        next
    }

    #[inline(always)]
    pub(super) fn read(&self, operand: Operand) -> Value {
        operand.read(self.words, self.senses)
    }

    #[inline(always)]
    pub(super) fn word(&self, space: Space, offset: u32) -> Value {
        match space {
            Space::Mind => self.words[offset as usize],
            Space::Senses => self.senses[offset as usize],
            Space::Constants => self.program.constants[offset as usize],
        }
    }

    #[inline(always)]
    pub(super) fn offset(&mut self, element: &Element) -> u32 {
        let mut offset = element.base;
        for subscript in &element.indices {
            let index = self.read(subscript.index);
            if let Some(site) = element.site.filter(|_| subscript.is_outside(index)) {
                self.report_mistake(site);
            }
            offset += subscript.offset(index);
        }
        offset
    }
}

#[inline(always)]
fn bumped(value: Value, by: Value) -> Value {
    value.checked_add(by).filter(|&sum| sum != Value::MIN).unwrap_or_else(|| {
        std::hint::cold_path();
        Arith::Add.apply(value, by)
    })
}

#[inline(never)]
fn draw<'n>(
    choice: &'n Choice<Link>,
    site: Site,
    weights: &[Value],
    dice: &mut impl Dice,
) -> &'n Node {
    choice.take(dice.pick(site, weights))
}

/// In a function of its own, the dice stay in registers.
#[inline(never)]
fn roll<'n>(rolls: &'n Rolls, dice: &mut impl Dice) -> &'n Node {
    for roll in &rolls.each {
        if dice.chance(roll.site, roll.odds) {
            return &roll.yes;
        }
    }
    &rolls.none
}
