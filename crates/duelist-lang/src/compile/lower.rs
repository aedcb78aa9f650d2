//! From one operation to the step that carries it out, by a short cut where there is one.

use duelist_core::{ActionId, Goal, Order, StateId, Value};

use super::link::{Made, Plan, Resolve, Spot, Then};
use crate::{
    op::{Arith, Choice, Compare, Fork, Op, Operand, Pc, Slot, Template},
    step::{Link, Step},
};

pub(super) struct Lowering<'a> {
    pub plan: Plan<'a>,
    pub at: Pc,
    pub then: Then,
    /// The state that the agent must be in.
    pub known: Option<StateId>,
    pub resolve: Resolve<'a>,
}

impl Lowering<'_> {
    pub(super) fn lower(mut self) -> Made {
        let op = &self.plan.code.ops[self.at.0 as usize];
        let before = self.known;
        self.known = self.plan.knowing(state_after(op, before));
        match self.passed_over(op, before) {
            Some(to) => Made::Same(self.to(to)),
            None if self.plan.is_detailed => Made::Step(self.plain(op)),
            None => Made::Step(self.short_cut(op, before).unwrap_or_else(|| self.plain(op))),
        }
    }

    /// Where the turn goes on, if there is nothing to do here.
    fn passed_over(&self, op: &Op, before: Option<StateId>) -> Option<Pc> {
        let next = Pc(self.at.0 + 1);
        match *op {
            Op::Jump(to) => Some(to),
            Op::Mark(_) if !self.plan.is_detailed => Some(next),
            Op::IfSlot(Slot::STATE, range, fork) => {
                Some(*fork.take(range.contains(before?.0 as Value)))
            }
            Op::Become(_) | Op::Set(Slot::STATE, _) if before.is_some() && before == self.known => {
                Some(next)
            }
            _ => None,
        }
    }

    fn plain(&mut self, op: &Op) -> Step {
        match *op {
            Op::IfSense(sense, range, fork) => Step::IfSense(sense, range, self.fork(fork)),
            Op::IfSlot(slot, range, fork) => Step::IfSlot(slot, range, self.fork(fork)),
            Op::If(compare, left, right, fork) => Step::If(compare, left, right, self.fork(fork)),
            Op::IfSector { angle, centre, width, fork } => {
                Step::IfSector { angle, centre, width, fork: self.fork(fork) }
            }
            Op::IfDoing(action, fork) => Step::IfDoing(action, self.fork(fork)),
            Op::Chance(odds, fork) => Step::Chance(odds, self.fork(fork)),
            Op::Pick(ref choice) => Step::Pick(self.choice(choice)),
            Op::Best(ref choice) => Step::Best(self.choice(choice)),
            Op::Set(to, value) => Step::Set(to, value, self.next()),
            Op::Arith(to, arith, left, right) => Step::Arith(to, arith, left, right, self.next()),
            Op::Load(to, ref element) => Step::Load(to, element.clone(), self.next()),
            Op::Store(ref element, value) => Step::Store(element.clone(), value, self.next()),
            Op::Roll(to, low, high) => Step::Roll(to, low, high, self.next()),
            Op::Watch { member, slot, mask, on } => {
                Step::Watch { member, slot, mask, on, next: self.next() }
            }
            Op::Queue(ref template) => Step::Queue(template.clone(), self.next()),
            Op::Do(ref template) => Step::Do(template.clone(), self.next()),
            Op::Replan => Step::Replan(self.next()),
            Op::Become(state) => Step::Become(state, self.next()),
            Op::Act(act) => Step::Act(act, self.next()),
            Op::Mark(mark) => Step::Mark(mark, self.next()),
            Op::Jump(_) | Op::End(_) => unreachable!("{op:?} is linked away"),
        }
    }

    fn short_cut(&mut self, op: &Op, before: Option<StateId>) -> Option<Step> {
        use Operand::{Const, Slot as Word};
        Some(match *op {
            Op::If(compare, Word(left), Word(right), fork) => {
                let (left, right, fork) = match compare {
                    Compare::Less => (left, right, fork),
                    Compare::Greater => (right, left, fork),
                    Compare::AtLeast => (left, right, fork.reversed()),
                    Compare::AtMost => (right, left, fork.reversed()),
                    Compare::Equal | Compare::Unequal => return None,
                };
                Step::IfLess(left, right, self.fork(fork))
            }
            Op::Chance(Const(odds), fork) => Step::FixedChance(odds, self.fork(fork)),
            Op::Set(to, Const(value)) => match self.fixed_pick(to) {
                Some((weights, pick, choice)) => {
                    Step::FixedPick(weights, self.plan.code.site(pick), self.choice(choice))
                }
                None => Step::FixedSet(to, value, self.next()),
            },
            Op::Arith(to, Arith::Add, Word(from), Const(by)) if to == from => {
                Step::Bump(to, by, self.next())
            }
            Op::Arith(to, Arith::Sub, Word(from), Const(by)) if to == from => {
                Step::Bump(to, by.checked_neg()?, self.next())
            }
            Op::Load(to, ref element) => {
                let [subscript] = element.indices[..] else { return None };
                let (space, base) = (element.space, element.base);
                Step::Lookup { to, space, base, subscript, next: self.next() }
            }
            Op::Do(ref template) => {
                let is_timed = |goal: &Goal| self.plan.layout.since[goal.action.index()].is_some();
                let goal = fixed_goal(template).filter(|goal| !is_timed(goal))?;
                Step::FixedDo(Order::Do(goal), self.next())
            }
            Op::Become(to) => {
                let [left, entered] =
                    [before?, to].map(|state| self.plan.code.states.get(state.index()));
                if left?.exit.or(entered?.enter).is_some() {
                    return None;
                }
                Step::Switch(to, self.next())
            }
            _ => return None,
        })
    }

    fn to(&mut self, at: Pc) -> Link {
        (self.resolve)(Spot::Op { at, then: self.then, known: self.known })
    }

    fn next(&mut self) -> Link {
        self.to(Pc(self.at.0 + 1))
    }

    fn fork(&mut self, Fork { yes, no }: Fork) -> Fork<Link> {
        Fork { yes: self.to(yes), no: self.to(no) }
    }

    fn choice(&mut self, choice: &Choice) -> Box<Choice<Link>> {
        let arms = choice.arms.iter().map(|&arm| self.to(arm)).collect();
        Box::new(Choice { weights: choice.weights, arms, none: self.to(choice.none) })
    }
}

impl<'a> Lowering<'a> {
    /// The pick whose weights are set from here on, if all of them are constants.
    fn fixed_pick(&self, first: Slot) -> Option<(Box<[Value]>, Pc, &'a Choice)> {
        let mut weights = Vec::new();
        for (at, op) in (self.at.0..).zip(&self.plan.code.ops[self.at.0 as usize..]) {
            match *op {
                Op::Set(to, Operand::Const(weight))
                    if to.index() == first.index() + weights.len()
                        && weights.len() < MAX_FIXED_ARMS =>
                {
                    weights.push(weight);
                }
                Op::Pick(ref choice)
                    if choice.weights == first && choice.arms.len() == weights.len() =>
                {
                    return Some((weights.into(), Pc(at), choice));
                }
                _ => break,
            }
        }
        None
    }
}

/// Bounds the look ahead from each `Set`.
const MAX_FIXED_ARMS: usize = 32;

fn state_after(op: &Op, before: Option<StateId>) -> Option<StateId> {
    match *op {
        Op::Become(state) => Some(state),
        Op::Set(Slot::STATE, Operand::Const(state)) => Some(StateId(state as u32)),
        Op::Set(Slot::STATE, _)
        | Op::Arith(Slot::STATE, ..)
        | Op::Load(Slot::STATE, _)
        | Op::Roll(Slot::STATE, ..) => None,
        _ => before,
    }
}

fn fixed_goal(template: &Template) -> Option<Goal> {
    let fixed =
        |operand: &Operand| if let Operand::Const(value) = *operand { Some(value) } else { None };
    let action = template.first.0 + template.offset.offset(fixed(&template.offset.index)?);
    Some(Goal::new(ActionId(action), &template.args.iter().map(fixed).collect::<Option<Vec<_>>>()?))
}
