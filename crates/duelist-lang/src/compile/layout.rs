//! Where everything is in a mind.

use std::ops::Range;

use duelist_core::{GoalQueue, Type, Value};

use crate::{
    ir::{CheckedBrain, Role},
    op::Slot,
};

/// A mind is [`Slot::BEGUN`], [`Slot::STATE`], the goal queue, the variables in the order of their
/// [`Role`], and then scratch words that mean nothing between turns.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The first slot of each variable.
    pub variables: Vec<Slot>,
    pub has_timers: bool,
    pub countdowns: Run,
    pub stopwatches: Run,
    /// For each action, the stopwatch that it restarts.
    pub since: Vec<Option<Slot>>,
    /// For each event, whether a brain hears it.
    pub hearing: Vec<Hearing>,
    pub queue: GoalQueue,
    /// How many words last from turn to turn.
    pub kept: usize,
}

/// Words that lie together.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// The word of a run of one. For any other run it lies outside every mind.
    lone: usize,
    words: Range<usize>,
}

impl Run {
    fn new(words: Range<usize>) -> Run {
        Run { lone: if words.len() == 1 { words.start } else { usize::MAX }, words }
    }

    pub(crate) fn holds(&self, slot: Slot) -> bool {
        self.words.contains(&slot.index())
    }

    #[inline(always)]
    pub(crate) fn update(&self, words: &mut [Value], change: impl Fn(Value) -> Value) {
        if let Some(word) = words.get_mut(self.lone) {
            *word = change(*word);
        } else if !self.words.is_empty() {
            self.update_all(words, change);
        }
    }

    /// Kept apart, because the vectorised loop is long and takes many registers.
    #[inline(never)]
    fn update_all(&self, words: &mut [Value], change: impl Fn(Value) -> Value) {
        words[self.words.clone()].iter_mut().for_each(|word| *word = change(*word));
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Hearing {
    Always,
    /// It must be watched, and this brain watches nothing of its kind.
    Never,
    /// Only if the bit of the member that it carries is set, in the words from this one on.
    Watched {
        bits: Slot,
        members: Value,
    },
}

impl Layout {
    pub(super) fn new(brain: &CheckedBrain) -> Layout {
        let mut order: Vec<_> = brain.variables.iter().enumerate().collect();
        order.sort_by_key(|(_, variable)| variable.role);
        let mut variables = vec![Slot::STATE; order.len()];
        let mut since = vec![None; brain.schema.actions().len()];
        let goals = brain.goals.unwrap_or_else(|| super::queue::capacity(brain));
        let queue = GoalQueue::new(goals, brain.goal_args);
        let mut next = Slot::QUEUE.index() + queue.words();
        let mut countdowns = 0..0;
        let mut stopwatches = 0..0;
        for (at, variable) in order.into_iter().filter(|(_, v)| v.role != Role::State) {
            let words = next..next + variable.initial.len();
            let grow = |run: &mut Range<usize>| *run = words.start - run.len()..words.end;
            variables[at] = Slot(next as u32);
            match variable.role {
                Role::Countdown => grow(&mut countdowns),
                Role::Stopwatch | Role::Arm(_) => grow(&mut stopwatches),
                Role::Since(action) => {
                    grow(&mut stopwatches);
                    since[action.index()] = Some(variables[at]);
                }
                Role::State | Role::Plain | Role::Watch(_) => {}
            }
            next = words.end;
        }
        let hearing = brain.schema.events().iter().map(|event| match event.carries {
            Some(Type::Enum(of)) if event.watched => {
                let members = brain.schema.enums()[of.index()].members.len() as Value;
                let at = brain.variables.iter().position(|v| v.role == Role::Watch(of));
                at.map_or(Hearing::Never, |at| Hearing::Watched { bits: variables[at], members })
            }
            _ => Hearing::Always,
        });
        let hearing = hearing.collect();
        let has_timers = countdowns.len() + stopwatches.len() > 0;
        let [countdowns, stopwatches] = [countdowns, stopwatches].map(Run::new);
        Layout { variables, has_timers, countdowns, stopwatches, since, hearing, queue, kept: next }
    }

    /// The lasting words of a mind that has not had a turn.
    pub(super) fn first_words(&self, brain: &CheckedBrain) -> Vec<Value> {
        let mut words = vec![0; self.kept];
        for (variable, slot) in brain.variables.iter().zip(&self.variables) {
            words[slot.index()..][..variable.initial.len()].copy_from_slice(&variable.initial);
        }
        words
    }

    /// The word and the bit that say whether `member` is watched.
    #[inline]
    pub(crate) fn watch_bit(bits: Slot, member: Value) -> (Slot, Value) {
        (Slot(bits.0 + member as u32 / 32), 1 << (member as u32 % 32))
    }
}
