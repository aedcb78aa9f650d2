//! The flat, bounded goal queue that is part of each agent's state.

use crate::{ActionId, Frames, Goal, Lifetime, Order, Orders, Progress, Value};

/// A goal in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pending {
    /// What to order when its turn comes.
    pub goal: Goal,
    /// The time that it has left.
    pub life: Lifetime,
    /// The goals behind it go on even if it fails.
    pub optional: bool,
}

/// How the goal at the head of the queue ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The next goal is up.
    Succeeded,
    /// It failed, but was optional, so the next goal is up.
    Skipped,
    /// It failed, and took the rest of the queue with it.
    Failed,
}

/// The queue has no room for another goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goal queue is full")]
pub struct QueueFull;

/// The layout and rules of a goal queue. The goals themselves are plain words that the caller
/// keeps, so that an agent's whole state is one slice. All zeros is an empty queue.
///
/// The words are a count, then for each goal a header, its time left and its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalQueue {
    capacity: u32,
    args: u32,
}

const COUNT: usize = 0;
const HEADER: usize = 1;
const LIFE: usize = 2;

// A header is the action plus one, above these flags.
const ORDERED: Value = 1;
const OPTIONAL: Value = 2;
const LIFE_FOR: Value = 4;
const LIFE_WITHIN: Value = 8;
const FLAG_BITS: u32 = 4;

impl GoalQueue {
    /// The words of the smallest queue: one goal with no arguments.
    pub const MIN_WORDS: usize = LIFE + 1;

    /// A queue for `capacity` goals, at least one, of up to `args` arguments each.
    pub fn new(capacity: u32, args: u32) -> GoalQueue {
        GoalQueue { capacity: capacity.max(1), args }
    }

    /// The most goals that it holds.
    pub fn capacity(self) -> u32 {
        self.capacity
    }

    /// The most arguments that it keeps for a goal.
    pub fn args(self) -> u32 {
        self.args
    }

    /// How many words it needs.
    pub fn words(self) -> usize {
        HEADER + self.capacity as usize * self.stride()
    }

    #[inline]
    fn stride(self) -> usize {
        2 + self.args as usize
    }

    /// Whether no goal is running or waiting.
    #[inline]
    pub fn is_empty(self, words: &[Value]) -> bool {
        words[COUNT] == 0
    }

    /// The action at the head of the queue.
    #[inline]
    pub fn head(self, words: &[Value]) -> Option<ActionId> {
        ((words[HEADER] >> FLAG_BITS) as u32).checked_sub(1).map(ActionId)
    }

    /// Whether the world has been told to carry out the head.
    #[inline]
    pub fn is_running(self, words: &[Value]) -> bool {
        words[HEADER] & ORDERED != 0
    }

    /// The goals, head first.
    pub fn iter(self, words: &[Value]) -> impl Iterator<Item = Pending> {
        let goals = words[HEADER..].chunks_exact(self.stride()).take(words[COUNT] as usize);
        goals.map(|goal| Pending {
            goal: Goal::new(ActionId((goal[0] >> FLAG_BITS) as u32 - 1), &goal[2..]),
            life: match goal[0] & (LIFE_FOR | LIFE_WITHIN) {
                LIFE_FOR => Lifetime::For(Frames(goal[1] as u32)),
                LIFE_WITHIN => Lifetime::Within(Frames(goal[1] as u32)),
                _ => Lifetime::Unlimited,
            },
            optional: goal[0] & OPTIONAL != 0,
        })
    }

    /// Adds a goal at the back.
    #[inline]
    pub fn push(self, words: &mut [Value], pending: Pending) -> Result<(), QueueFull> {
        let count = words[COUNT] as usize;
        if count == self.capacity as usize {
            return Err(QueueFull);
        }
        let (mut flags, left) = match pending.life {
            Lifetime::Unlimited => (0, 0),
            Lifetime::For(frames) => (LIFE_FOR, frames.0),
            Lifetime::Within(frames) => (LIFE_WITHIN, frames.0),
        };
        flags |= if pending.optional { OPTIONAL } else { 0 };
        let goal = &mut words[HEADER + count * self.stride()..][..self.stride()];
        goal[0] = (pending.goal.action.0 as Value + 1) << FLAG_BITS | flags;
        goal[1] = left.min(Value::MAX as u32) as Value;
        goal[2..].iter_mut().zip(pending.goal.args).for_each(|(word, arg)| *word = arg);
        words[COUNT] += 1;
        Ok(())
    }

    /// Orders the head, unless it is running already. Returns the goal that it ordered.
    #[inline(always)]
    pub fn order_head(self, words: &mut [Value], orders: &mut Orders) -> Option<Goal> {
        let action = self.head(words).filter(|_| !self.is_running(words))?;
        words[HEADER] |= ORDERED;
        let goal = Goal::new(action, &words[LIFE + 1..][..self.args as usize]);
        orders.push(Order::Start(goal));
        Some(goal)
    }

    /// Ages the running goal and takes in the world's word on it. If it has run out of time, the
    /// world is told to stop.
    #[inline(always)]
    pub fn settle(
        self,
        words: &mut [Value],
        progress: Progress,
        elapsed: Frames,
        orders: &mut Orders,
    ) -> Option<Ending> {
        let header = words[HEADER];
        if !self.is_running(words) {
            return None;
        }
        let succeeded = match progress {
            Progress::Succeeded => true,
            Progress::Failed => false,
            Progress::Running if header & (LIFE_FOR | LIFE_WITHIN) == 0 => return None,
            Progress::Running => {
                words[LIFE] = words[LIFE].saturating_sub_unsigned(elapsed.0);
                if words[LIFE] > 0 {
                    return None;
                }
                orders.push(Order::Cancel);
                header & LIFE_FOR != 0
            }
        };
        if succeeded || header & OPTIONAL != 0 {
            self.drop_front(words, 1);
            Some(if succeeded { Ending::Succeeded } else { Ending::Skipped })
        } else {
            self.drop_front(words, words[COUNT]);
            Some(Ending::Failed)
        }
    }

    /// Drops every goal. If one is running, the world is told to stop.
    #[inline]
    pub fn clear(self, words: &mut [Value], orders: &mut Orders) {
        if self.is_running(words) {
            orders.push(Order::Cancel);
        }
        self.drop_front(words, words[COUNT]);
    }

    /// Unused words are kept at zero, so that equal queues have equal words.
    #[inline(always)]
    fn drop_front(self, words: &mut [Value], goals: Value) {
        if words[COUNT] == 1 && self.args == 0 {
            words[..Self::MIN_WORDS].fill(0);
        } else {
            self.shift(words, goals);
        }
    }

    #[cold]
    fn shift(self, words: &mut [Value], goals: Value) {
        let used = words[COUNT] as usize * self.stride();
        let dropped = goals as usize * self.stride();
        words[COUNT] -= goals;
        let used = &mut words[HEADER..][..used];
        used.copy_within(dropped.., 0);
        let kept = used.len() - dropped;
        used[kept..].fill(0);
    }
}
