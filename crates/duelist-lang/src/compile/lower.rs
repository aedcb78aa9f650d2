//! From one operation to the step that carries it out, by a short cut where there is one.

use std::sync::Arc;

use duelist_core::{ActionId, Goal, GoalQueue, Order, Orders, Pending, StateId, Value};

use super::link::{Known, Made, Plan, Resolve, Spot, Then};
use crate::{
    op::{Arith, Choice, Compare, Fork, Op, Operand, Pc, RangeTest, Slot, Space, Template},
    step::{Link, Lookup, Roll, Rolls, Slow, Started, Step, Work},
};

pub(super) struct Lowering<'a> {
    pub plan: Plan<'a>,
    pub at: Pc,
    pub then: Then,
    /// What is true before the operation, until it is lowered, and then what is true after it.
    pub known: Known,
    pub resolve: Resolve<'a>,
}

impl Lowering<'_> {
    pub(super) fn lower(mut self) -> Made {
        let op = &self.plan.code.ops[self.at.0 as usize];
        let before = self.known;
        self.known = self.plan.keeping(self.known_after(op));
        if let Some(to) = self.passed_over(op, before) {
            return Made::Same(self.to(to));
        }
        match self.short_cut(op, before).unwrap_or_else(|| self.plain(op)) {
            Work::Step(Step::Switch(_, next)) if next.overwrites_state => Made::Same(next),
            work => Made::New(work),
        }
    }

    fn known_after(&self, op: &Op) -> Known {
        let known = self.known;
        match *op {
            Op::Become(to) if known.state == Some(to) => known,
            // The queue is cleared after `exit` and before `enter`, unless the state stays.
            Op::Become(to) => Known {
                state: Some(to),
                is_idle: (known.is_idle || known.state.is_some()) && self.hooks(to)[0].is_none(),
                is_silent: known.is_silent && self.is_quiet_change(known, to),
            },
            Op::Set(Slot::STATE, Operand::Const(to)) => {
                Known { state: Some(StateId(to as u32)), ..known }
            }
            Op::Set(Slot::STATE, _)
            | Op::Arith(Slot::STATE, ..)
            | Op::Load(Slot::STATE, _)
            | Op::Roll(Slot::STATE, ..) => Known { state: None, ..known },
            Op::Queue(_) => Known { is_idle: false, ..known },
            Op::Do(_) => Known { is_silent: false, ..known },
            Op::Replan => {
                Known { is_idle: true, is_silent: known.is_silent && known.is_idle, ..known }
            }
            _ => known,
        }
    }

    /// Whether a change of state has no goal to drop and no hook to run.
    fn is_quiet_change(&self, before: Known, to: StateId) -> bool {
        let has_no_exit = before.state.is_some_and(|from| self.hooks(from)[1].is_none());
        before.is_idle && has_no_exit && self.hooks(to)[0].is_none()
    }

    /// A state's `enter` and `exit`.
    fn hooks(&self, state: StateId) -> [Option<Pc>; 2] {
        self.plan.code.states.get(state.index()).map_or([None; 2], |own| [own.enter, own.exit])
    }

    /// Where the turn goes on, if there is nothing to do here.
    fn passed_over(&self, op: &Op, before: Known) -> Option<Pc> {
        let next = Pc(self.at.0 + 1);
        match *op {
            Op::Jump(to) => Some(to),
            Op::Mark(_) => Some(next),
            Op::IfSlot(Slot::STATE, range, fork) => {
                Some(*fork.take(range.contains(before.state?.0 as Value)))
            }
            Op::IfDoing(_, fork) if before.is_idle => Some(fork.no),
            Op::Replan if before.is_idle => Some(next),
            Op::Become(_) | Op::Set(Slot::STATE, _)
                if before.state.is_some() && before.state == self.known.state =>
            {
                Some(next)
            }
            _ => None,
        }
    }

    fn plain(&mut self, op: &Op) -> Work {
        Work::Step(match *op {
            Op::IfSense(sense, range, fork) => return Work::IfSense(sense, range, self.fork(fork)),
            Op::IfSlot(slot, range, fork) => Step::IfSlot(slot, range, self.fork(fork)),
            Op::If(compare, left, right, fork) => Step::If(compare, left, right, self.fork(fork)),
            Op::IfDoing(action, fork) => Step::IfDoing(action, self.fork(fork)),
            Op::Set(to, value) => Step::Set(to, value, self.next()),
            Op::Arith(to, arith, left, right) => Step::Arith(to, arith, left, right, self.next()),
            Op::Load(to, ref element) => Step::Load(to, element.clone(), self.next()),
            _ => self.slow(op).into(),
        })
    }

    fn slow(&mut self, op: &Op) -> Slow {
        match *op {
            Op::IfSector { angle, centre, width, fork } => {
                Slow::IfSector { angle, centre, width, fork: self.fork(fork) }
            }
            Op::Chance(odds, fork) => Slow::Chance(odds, self.fork(fork)),
            Op::Pick(ref choice) => Slow::Pick(self.choice(choice)),
            Op::Best(ref choice) => Slow::Best(self.choice(choice)),
            Op::Store(ref element, value) => Slow::Store(element.clone(), value, self.next()),
            Op::Roll(to, low, high, mistake) => Slow::Roll(to, low, high, mistake, self.next()),
            Op::Watch { slot, mask, on, .. } => Slow::Watch { slot, mask, on, next: self.next() },
            Op::Queue(ref template) => Slow::Queue(template.clone(), self.next()),
            Op::Do(ref template) => Slow::Do(template.clone(), self.next()),
            Op::Replan => Slow::Replan(self.next()),
            Op::Become(state) => Slow::Become(state, self.next()),
            Op::Mistake => Slow::Mistake(self.next()),
            Op::Act(act) => Slow::Act(act, self.next()),
            _ => unreachable!("{op:?} is a quick step, or is linked away"),
        }
    }

    fn short_cut(&mut self, op: &Op, before: Known) -> Option<Work> {
        use Operand::{Const, Slot as Word};
        let first_order_in = before.state.filter(|_| before.is_idle && before.is_silent);
        Some(Work::Step(match *op {
            Op::IfSense(sense, range, fork) => return self.one_test_for_two(sense, range, fork),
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
            Op::Chance(Const(odds), fork) => self.fixed_chance(odds, fork),
            Op::Set(to, Const(value)) => match self.fixed_pick(to) {
                Some((weights, pick, choice)) => {
                    Step::FixedPick(weights, self.plan.code.site(pick), self.choice(choice).into())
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
                let lookup = Lookup { to, base: element.base, subscript, next: self.next() };
                match element.space {
                    Space::Mind => Step::LookupSlot(lookup),
                    Space::Senses => Step::LookupSense(lookup),
                    Space::Constants => Step::LookupConstant(lookup),
                }
            }
            Op::Do(ref template) if before.is_silent => {
                let is_timed = |goal: &Goal| self.plan.layout.since[goal.action.index()].is_some();
                let goal = fixed_goal(template).filter(|goal| !is_timed(goal))?;
                match first_order_in {
                    Some(state) if self.goes_on_to(Spot::Rest) => {
                        Step::LastDo(Order::Do(goal), state)
                    }
                    _ => Step::FirstDo(Order::Do(goal), self.next()),
                }
            }
            Op::Queue(ref template) if self.goes_on_to(Spot::Finish) => {
                let (order, started) = last_goal(template, self.plan.layout.queue)?;
                Step::LastGoal(order, first_order_in?, started)
            }
            Op::Become(to) if self.is_quiet_change(before, to) => Step::Switch(to, self.next()),
            _ => return None,
        }))
    }

    /// For the likes of `x < a or x > b`: two tests of one sense that share a successor.
    fn one_test_for_two(&mut self, sense: u32, range: RangeTest, fork: Fork) -> Option<Work> {
        let first = self.fork(fork);
        both_ways(range, &first).find_map(|(range, shared, rest)| {
            let Work::IfSense(also, more, ref second) = rest.work else { return None };
            let (more, _, no) = both_ways(more, second).find(|way| Arc::ptr_eq(way.1, shared))?;
            let either = range.extended(more).or(more.extended(range)).filter(|_| also == sense)?;
            Some(Work::IfSense(sense, either, Fork { yes: shared.clone(), no: no.clone() }))
        })
    }

    /// Joins a chance to those that are rolled if it fails.
    fn fixed_chance(&mut self, odds: Value, fork: Fork) -> Step {
        let Fork { yes, no } = self.fork(fork);
        let roll = |site, odds, yes: &Link| Roll { site, odds, yes: yes.clone() };
        let first = roll(self.plan.code.site(self.at), odds, &yes);
        let (rest, none) = match &no.work {
            Work::Step(Step::FixedChance(odds, last)) => {
                (&[roll(no.site, *odds, &last.yes)][..], &last.no)
            }
            Work::Step(Step::FixedChances(rest)) if rest.each.len() < MAX_FIXED_ARMS => {
                (&*rest.each, &rest.none)
            }
            _ => return Step::FixedChance(odds, Fork { yes, no }),
        };
        Step::FixedChances(Rolls { each: [&[first], rest].concat().into(), none: none.clone() })
    }

    fn goes_on_to(&mut self, spot: Spot) -> bool {
        Arc::ptr_eq(&self.next(), &(self.resolve)(spot))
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

    fn choice(&mut self, choice: &Choice) -> Choice<Link> {
        let arms = choice.arms.iter().map(|&arm| self.to(arm)).collect();
        Choice { weights: choice.weights, arms, none: self.to(choice.none) }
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

/// Bounds the look ahead from each `Set`, and the copies made of a run of chances.
const MAX_FIXED_ARMS: usize = 32;

/// A test and its opposite: the values that pass, where they go, and where the others go.
fn both_ways(
    range: RangeTest,
    fork: &Fork<Link>,
) -> impl Iterator<Item = (RangeTest, &Link, &Link)> {
    let opposite = range.complement().map(|others| (others, &fork.no, &fork.yes));
    [(range, &fork.yes, &fork.no)].into_iter().chain(opposite)
}

/// Queues and orders a goal now, if it is all constants, and keeps the outcome.
fn last_goal(template: &Template, queue: GoalQueue) -> Option<(Order, Started)> {
    let time = template.life.map_or(Some(0), |(time, _)| time.constant())?;
    let goal = fixed_goal(template)?;
    let life = template.lifetime(|_| time)?;
    let mut words = vec![0; queue.words()];
    let mut orders = Orders::new();
    queue.push(&mut words, Pending { goal, life, optional: template.optional }).ok()?;
    queue.order_head(&mut words, &mut orders);
    let (&head, tail) = words.split_first_chunk()?;
    let written = tail.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    Some((*orders.first()?, Started { head, tail: tail[..written].into() }))
}

fn fixed_goal(template: &Template) -> Option<Goal> {
    let action = template.first.0 + template.offset.offset(template.offset.index.constant()?);
    let args = template.args.iter().map(|arg| arg.constant());
    Some(Goal::new(ActionId(action), &args.collect::<Option<Vec<_>>>()?))
}
