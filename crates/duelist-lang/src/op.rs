//! The operations that a brain compiles to.
//!
//! Every test names both of its successors, so code is a graph with few plain jumps. It has no
//! cycles, so every run ends.

use duelist_core::{
    ActId, ActionId, CERTAIN, EventId, Frames, Lifetime, MILLI, OutcomeId, Site, StateId, Value,
};

/// A position in [`Code::ops`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pc(pub u32);

impl Pc {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A word of a mind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot(pub u32);

impl Slot {
    /// The agent has had its first turn.
    pub(crate) const BEGUN: Slot = Slot(0);
    /// The state that it is in.
    pub(crate) const STATE: Slot = Slot(1);
    /// The first word of its goal queue, which is 0 if that is empty.
    pub(crate) const QUEUE: Slot = Slot(2);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Const(Value),
    Slot(Slot),
    Sense(u32),
}

impl Operand {
    pub(crate) fn constant(self) -> Option<Value> {
        if let Operand::Const(value) = self { Some(value) } else { None }
    }

    #[inline(always)]
    pub(crate) fn read(self, words: &[Value], senses: &[Value]) -> Value {
        match self {
            Operand::Const(value) => value,
            Operand::Slot(slot) => words[slot.index()],
            Operand::Sense(sense) => senses[sense as usize],
        }
    }
}

/// Where a test goes next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork<To = Pc> {
    pub yes: To,
    pub no: To,
}

impl<To> Fork<To> {
    #[inline(always)]
    pub(crate) fn take(&self, passed: bool) -> &To {
        if passed { &self.yes } else { &self.no }
    }

    pub(crate) fn reversed(self) -> Fork<To> {
        Fork { yes: self.no, no: self.yes }
    }
}

/// The operand of an instruction that tests whether a value is from `low` up to `low + span`,
/// wrapping round. Any comparison with a constant is one of these, `!=` included, and it takes a
/// subtraction and a compare.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RangeTest {
    pub low: Value,
    pub span: u32,
    /// What a trace is told that the value was compared with.
    pub pivot: Value,
}

impl RangeTest {
    pub(crate) fn new(low: Value, high: Value) -> RangeTest {
        RangeTest { low, span: high.wrapping_sub(low) as u32, pivot: low }
    }

    #[inline]
    pub(crate) fn contains(self, value: Value) -> bool {
        value.wrapping_sub(self.low) as u32 <= self.span
    }

    /// Every other value, if there is one.
    pub(crate) fn complement(self) -> Option<RangeTest> {
        let span = (u32::MAX - 1).checked_sub(self.span)?;
        Some(RangeTest { low: self.low.wrapping_sub_unsigned(span + 1), span, ..self })
    }

    /// The values of both, if `other` begins within this one or just after it, and does not lap it.
    pub(crate) fn extended(self, other: RangeTest) -> Option<RangeTest> {
        let start = other.low.wrapping_sub(self.low) as u32;
        let span = self.span.max(start.checked_add(other.span)?);
        (start.saturating_sub(1) <= self.span).then_some(RangeTest { span, ..self })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    IfSense(u32, RangeTest, Fork),
    IfSlot(Slot, RangeTest, Fork),
    If(Compare, Operand, Operand, Fork),
    IfSector {
        angle: Operand,
        centre: Value,
        width: Operand,
        fork: Fork,
    },
    IfDoing(ActionId, Fork),
    Chance(Operand, Fork),
    Pick(Box<Choice>),
    Best(Box<Choice>),
    Jump(Pc),
    /// Ends the block. For rules and handlers, the flag says whether one of them matched.
    End(bool),

    Set(Slot, Operand),
    Arith(Slot, Arith, Operand, Operand),
    Load(Slot, Box<Element>),
    Store(Box<Element>, Operand),
    /// With the site of its mistake.
    Roll(Slot, Operand, Operand, Site),
    /// Sets or clears `mask` in `slot`, for one member or for all.
    Watch {
        member: Option<Value>,
        slot: Slot,
        mask: Value,
        on: bool,
    },
    Queue(Box<Template>),
    Do(Box<Template>),
    Replan,
    Become(StateId),
    Act(ActId),
    /// Reports the mistake at its site, whose result was worked out when the brain was compiled.
    Mistake,

    /// Tells a trace something, and is left out of the code that runs without one.
    Mark(Mark),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Mark {
    Reached,
    Sensed(u32),
    Outcome(OutcomeId),
    /// A test whose result was known when the brain was compiled.
    Settled {
        pivot: Value,
        value: Value,
        passed: bool,
    },
    /// A handler's guard has passed.
    Handled,
    /// A rule's condition has held.
    Applied,
}

impl Op {
    pub(crate) fn asks_dice(&self) -> bool {
        matches!(self, Op::Chance(..) | Op::Pick(_) | Op::Roll(..))
    }

    /// About how much memory it keeps behind pointers.
    pub(crate) fn boxed_bytes(&self) -> usize {
        /// What an allocator adds to a box and to the list in it.
        const OVERHEAD: usize = 32;
        let bytes = match self {
            Op::Pick(choice) | Op::Best(choice) => size_of::<Choice>() + size_of_val(&*choice.arms),
            Op::Load(_, element) | Op::Store(element, _) => {
                size_of::<Element>() + size_of_val(&*element.indices)
            }
            Op::Queue(goal) | Op::Do(goal) => size_of::<Template>() + size_of_val(&*goal.args),
            _ => return 0,
        };
        bytes + OVERHEAD
    }

    /// Where it may go next. Empty for an operation that goes on to the one after it.
    pub(crate) fn targets_mut(&mut self) -> Vec<&mut Pc> {
        match self {
            Op::IfSense(.., fork)
            | Op::IfSlot(.., fork)
            | Op::If(.., fork)
            | Op::IfSector { fork, .. }
            | Op::IfDoing(_, fork)
            | Op::Chance(_, fork) => vec![&mut fork.yes, &mut fork.no],
            Op::Pick(choice) | Op::Best(choice) => {
                choice.arms.iter_mut().chain([&mut choice.none]).collect()
            }
            Op::Jump(to) => vec![to],
            _ => Vec::new(),
        }
    }
}

/// The arms of a `pick` or a `best`. Their weights or scores are in the slots from `weights` on.
#[derive(Clone, Debug)]
pub(crate) struct Choice<To = Pc> {
    pub weights: Slot,
    pub arms: Vec<To>,
    pub none: To,
}

impl<To> Choice<To> {
    /// The weight or score of each arm, among the words of a mind.
    #[inline(always)]
    pub(crate) fn weights<'w>(&self, words: &'w [Value]) -> &'w [Value] {
        &words[self.weights.index()..][..self.arms.len()]
    }

    /// The arm with the highest score, and of equals the first.
    #[inline]
    pub(crate) fn best(&self, words: &[Value]) -> Option<usize> {
        let scores = self.weights(words);
        let first_best = (0..scores.len()).min_by_key(|&arm| std::cmp::Reverse(scores[arm]));
        first_best.filter(|&arm| scores[arm] != NO_SCORE)
    }

    #[inline(always)]
    pub(crate) fn take(&self, chosen: Option<usize>) -> &To {
        chosen.and_then(|arm| self.arms.get(arm)).unwrap_or(&self.none)
    }
}

/// The score of an arm of a `best` whose guard failed.
pub(crate) const NO_SCORE: Value = Value::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Mind,
    Senses,
    Constants,
}

/// An element of an array whose indices are not known until it runs.
#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub space: Space,
    pub base: u32,
    pub indices: Box<[Subscript]>,
    /// Where an index out of range is reported. The store of a `+=` has none, as its load has told.
    pub site: Option<Site>,
}

/// An index outside `0..=last` means the nearest end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subscript {
    pub index: Operand,
    pub last: Value,
    pub stride: u32,
}

impl Subscript {
    #[inline]
    pub(crate) fn is_outside(self, index: Value) -> bool {
        index as u32 > self.last as u32
    }

    #[inline]
    pub(crate) fn offset(self, index: Value) -> u32 {
        index.min(self.last).max(0) as u32 * self.stride
    }
}

/// A goal or an instant action, with its arguments still to be read.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub first: ActionId,
    /// Picks among the moves, counting from `first`.
    pub offset: Subscript,
    pub args: Box<[Operand]>,
    /// Its lifetime, and whether running out is success.
    pub life: Option<(Operand, bool)>,
    pub optional: bool,
}

impl Template {
    /// `None` if the goal has no time at all, and so is not queued.
    #[inline]
    pub(crate) fn lifetime(&self, read: impl FnOnce(Operand) -> Value) -> Option<Lifetime> {
        Some(match self.life.map(|(time, succeeds)| (read(time), succeeds)) {
            None => Lifetime::Unlimited,
            Some((..=0, _)) => return None,
            Some((time, true)) => Lifetime::For(Frames(time as u32)),
            Some((time, false)) => Lifetime::Within(Frames(time as u32)),
        })
    }
}

/// How one value stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Compare {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Compare {
    pub(crate) fn from_symbol(symbol: &str) -> Option<Compare> {
        Some(match symbol {
            "==" => Compare::Equal,
            "!=" => Compare::Unequal,
            "<" => Compare::Less,
            "<=" => Compare::AtMost,
            ">" => Compare::Greater,
            ">=" => Compare::AtLeast,
            _ => return None,
        })
    }

    #[inline]
    pub(crate) fn holds(self, left: Value, right: Value) -> bool {
        match self {
            Compare::Equal => left == right,
            Compare::Unequal => left != right,
            Compare::Less => left < right,
            Compare::AtMost => left <= right,
            Compare::Greater => left > right,
            Compare::AtLeast => left >= right,
        }
    }

    /// The values that stand in this relation to `right`, if any do.
    pub(crate) fn range_test(self, right: Value) -> Option<RangeTest> {
        let test = match self {
            Compare::Equal => RangeTest::new(right, right),
            Compare::Unequal => RangeTest::new(right.wrapping_add(1), right.wrapping_sub(1)),
            Compare::Less => RangeTest::new(Value::MIN, right.checked_sub(1)?),
            Compare::AtMost => RangeTest::new(Value::MIN, right),
            Compare::Greater => RangeTest::new(right.checked_add(1)?, Value::MAX),
            Compare::AtLeast => RangeTest::new(right, Value::MAX),
        };
        Some(RangeTest { pivot: right, ..test })
    }
}

/// Whether `angle` is within half of `width` of `centre`, the edges included.
#[inline]
pub(crate) fn in_sector(angle: Value, centre: Value, width: Value) -> bool {
    const HALF_TURN: i64 = 180 * MILLI as i64;
    let off = (i64::from(angle) - i64::from(centre) + HALF_TURN).rem_euclid(2 * HALF_TURN);
    2 * (off - HALF_TURN).abs() <= i64::from(width)
}

/// Arithmetic is total: results stop at the largest value, and dividing by zero gives zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Arith {
    Add,
    Sub,
    Mul,
    Div,
    /// Times a number in thousandths.
    MulNumber,
    /// Times a percentage in millionths.
    MulPercent,
    /// Over a number in thousandths; or the ratio of two like values, as a number.
    DivNumber,
    /// Over a whole number, to the nearest.
    DivRounded,
    /// The distance between the two.
    Apart,
    Min,
    Max,
    /// The remainder, never negative.
    Wrap,
}

impl Arith {
    #[inline]
    pub(crate) fn divides_by_zero(self, right: Value) -> bool {
        right == 0 && matches!(self, Arith::Div | Arith::DivNumber)
    }

    #[inline]
    pub(crate) fn apply(self, left: Value, right: Value) -> Value {
        let left = i64::from(left);
        let right = i64::from(right);
        let exact = match self {
            Arith::Add => left + right,
            Arith::Sub => left - right,
            Arith::Mul => left * right,
            Arith::Div => left.checked_div(right).unwrap_or(0),
            Arith::MulNumber => left * right / i64::from(MILLI),
            Arith::MulPercent => left * right / i64::from(CERTAIN),
            Arith::DivNumber => (left * i64::from(MILLI)).checked_div(right).unwrap_or(0),
            Arith::DivRounded => (left + left.signum() * right / 2).checked_div(right).unwrap_or(0),
            Arith::Apart => (left - right).abs(),
            Arith::Min => left.min(right),
            Arith::Max => left.max(right),
            Arith::Wrap => left.checked_rem_euclid(right).unwrap_or(0),
        };
        exact.clamp((-Value::MAX).into(), Value::MAX.into()) as Value
    }
}

/// A whole compiled brain.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    /// The site of each operation.
    pub sites: Vec<Site>,
    pub always: Blocks,
    pub states: Vec<Blocks>,
}

impl Code {
    pub(crate) fn site(&self, at: Pc) -> Site {
        self.sites[at.0 as usize]
    }
}

/// Where the blocks of one state, or of the whole brain, begin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks {
    pub rules: Option<Pc>,
    pub handlers: Vec<Handler>,
    pub enter: Option<Pc>,
    pub exit: Option<Pc>,
    pub frame: Option<Pc>,
    pub plan: Option<Pc>,
}

impl Blocks {
    pub(crate) fn entries(&self) -> impl Iterator<Item = Pc> {
        let blocks = [self.rules, self.frame, self.plan, self.enter, self.exit];
        blocks.into_iter().flatten().chain(self.handlers.iter().map(|handler| handler.entry))
    }

    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = &mut Pc> {
        let Blocks { rules, handlers, enter, exit, frame, plan } = self;
        let handlers = handlers.iter_mut().map(|handler| &mut handler.entry);
        [rules, frame, plan, enter, exit].into_iter().flatten().chain(handlers)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Handler<To = Pc> {
    pub event: Option<EventId>,
    pub value: Option<Value>,
    /// Where the block expects the event's value.
    pub binds: Option<Slot>,
    pub entry: To,
}
