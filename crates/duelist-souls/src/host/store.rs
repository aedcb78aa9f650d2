//! A character's numbers, timers and attack counters.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use duelist_core::{Note, Site};
use duelist_worlds::TICK_RATE;

use super::{Turn, changes::Subject};
use crate::{
    lazy::{Num, Op},
    vm::{Call, GoalId},
};

/// A script has no use for more, and the host's memory is not counted in Lua's.
const MAX_KEYS: usize = 100_000;

/// Where a value is kept.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Key {
    Number(i32),
    Named(String),
    Timer(i32),
    /// The last use of an animation.
    Since(u32),
    /// The interval that an animation is registered with.
    Interval(u32),
    /// One of a goal's own numbers, or with `true` timers.
    OfGoal(u32, bool, i32),
}

/// As `--at` takes it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Number(slot) => write!(f, "number.{slot}"),
            Key::Named(name) => write!(f, "number.{name}"),
            Key::Timer(slot) => write!(f, "timer.{slot}"),
            Key::Since(animation) => write!(f, "since.{animation}"),
            Key::Interval(animation) => write!(f, "interval.{animation}"),
            Key::OfGoal(_, false, slot) => write!(f, "goal.number.{slot}"),
            Key::OfGoal(_, true, slot) => write!(f, "goal.timer.{slot}"),
        }
    }
}

impl Key {
    pub(super) fn number(of: Option<GoalId>, slot: f64) -> Key {
        of.map_or(Key::Number(slot as i32), |goal| Key::OfGoal(goal.0, false, slot as i32))
    }

    pub(super) fn timer(of: Option<GoalId>, slot: f64) -> Key {
        of.map_or(Key::Timer(slot as i32), |goal| Key::OfGoal(goal.0, true, slot as i32))
    }

    /// The helpers pass their arguments in dozens of numbers with one ending.
    pub(super) fn is_of_helpers(&self) -> bool {
        matches!(self, Key::Named(name) if name.ends_with("_AAA"))
    }

    pub(super) fn named(call: &Call<'_>) -> Key {
        let name = call.arg(1).as_string().map(|name| name.to_string_lossy());
        Key::Named(name.unwrap_or_default().chars().take(100).collect())
    }
}

/// A value, and the frame on which it was written.
type Written = (Num, u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    /// Frames since the fight began.
    pub clock: u32,
    values: BTreeMap<Key, Written>,
    /// In a rehearsal, what the decision has written itself, and so what `--at` cannot change.
    overwritten: BTreeSet<Key>,
    /// What `--at` has set.
    staged: BTreeSet<Key>,
    /// An `Initialize` is running, which belongs to the start of the battle and not to a decision.
    is_initializing: bool,
    /// In a combo, the keys that have been read since its first turn.
    reads: Option<Arc<Mutex<BTreeSet<Key>>>>,
}

impl Store {
    pub(super) fn set(&mut self, key: Key, value: Num) {
        self.values.insert(key, (value, self.clock));
    }

    /// Sets a value for `--at`.
    pub(crate) fn stage(&mut self, key: Key, value: Num) {
        self.staged.insert(key.clone());
        self.set(key, value);
    }

    /// Takes out what `--at` has set. That stands for a later moment of the battle, so `Initialize`
    /// neither sees it nor undoes it.
    pub(super) fn begin_initializing(&mut self) -> Vec<(Key, Written)> {
        self.is_initializing = true;
        self.staged.iter().filter_map(|key| self.values.remove_entry(key)).collect()
    }

    pub(super) fn end_initializing(&mut self, staged: Vec<(Key, Written)>) {
        self.is_initializing = false;
        self.values.extend(staged);
    }

    pub(super) fn begin_noting_reads(&mut self) {
        self.reads.get_or_insert_default();
    }

    pub(crate) fn keys_read(&self) -> Vec<String> {
        let Some(reads) = &self.reads else { return Vec::new() };
        reads.lock().unwrap_or_else(PoisonError::into_inner).iter().map(Key::to_string).collect()
    }

    /// Each key with its value, and the frames since that was written.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Key, Num, u32)> {
        self.values.iter().map(|(key, &(value, written))| (key, value, self.clock - written))
    }

    pub(super) fn forget_goals(&mut self) {
        self.values.split_off(&Key::OfGoal(0, false, i32::MIN));
    }

    /// The character's own numbers and timers, by the keys that `--at` takes.
    pub(crate) fn shown(&self) -> Vec<(String, String)> {
        let shown = self.values.keys().filter_map(|key| {
            let value = match (key, self.known(key)?) {
                (Key::Number(_), (number, _)) => number.to_string(),
                (Key::Named(_), (number, _)) if !key.is_of_helpers() => number.to_string(),
                (Key::Timer(_), (set, passed)) => format!("{:.1}s", (set - passed).max(0.0)),
                (Key::Since(_), (before, passed)) => format!("{:.1}s", before + passed),
                _ => return None,
            };
            Some((key.to_string(), value))
        });
        shown.collect()
    }

    /// The animations that were used within the intervals that they are registered with.
    pub(crate) fn cooling(&self) -> impl Iterator<Item = u32> {
        self.values.range(Key::Since(0)..=Key::Since(u32::MAX)).filter_map(|(key, _)| {
            let &Key::Since(animation) = key else { return None };
            let (before, passed) = self.known(key)?;
            let (interval, _) = self.known(&Key::Interval(animation))?;
            (before + passed <= interval).then_some(animation)
        })
    }

    pub(super) fn is_initializing(&self) -> bool {
        self.is_initializing
    }

    /// As it was written, or else 0.
    pub(super) fn value(&self, key: &Key) -> Num {
        self.get(key).map_or(Num::default(), |(value, _)| value)
    }

    pub(super) fn known(&self, key: &Key) -> Option<(f64, f64)> {
        let (Num::Known(value), passed) = self.peek(key)? else { return None };
        Some((value, passed))
    }

    /// With the seconds since it was written.
    pub(super) fn get(&self, key: &Key) -> Option<(Num, f64)> {
        if let Some(reads) = &self.reads {
            reads.lock().unwrap_or_else(PoisonError::into_inner).insert(key.clone());
        }
        self.peek(key)
    }

    /// The same, for a reader that is not the script.
    fn peek(&self, key: &Key) -> Option<(Num, f64)> {
        let &(value, written) = self.values.get(key)?;
        Some((value, f64::from(self.clock - written) / f64::from(TICK_RATE)))
    }
}

impl Turn<'_> {
    pub(super) fn write(&mut self, key: Key, call: &Call<'_>) {
        let value = self.stored(call.arg(2));
        self.take_interrupt();
        // The helpers set dozens of named numbers on every decision, which explain nothing.
        let is_told = self.is_heard && self.own.rehearsal.is_none();
        let is_told = is_told && !(matches!(key, Key::Named(_)) && call.helper().is_some());
        let mut by: Vec<_> =
            call.lines().take(if is_told { usize::MAX } else { 0 }).map(Site).collect();
        by.reverse();
        self.keep(key, value, &by);
    }

    /// `by` is the statement that writes, after those that led to it.
    pub(super) fn keep(&mut self, key: Key, value: Num, by: &[Site]) {
        if self.own.rehearsal.is_some() {
            if self.own.store.is_initializing {
                self.change(Subject::Initial(key.clone()), || vec![value.into()]);
            } else {
                self.change(Subject::Stored(key.clone()), || vec![value.into()]);
                self.own.store.overwritten.insert(key.clone());
            }
        } else if self.is_heard && !by.is_empty() {
            self.trace.note(Note::Stored { key: &key.to_string(), by });
        }
        self.own.store.set(key, value);
    }

    /// Ends the call if the store is past its limit.
    pub(super) fn check_store(&self) -> Result<(), String> {
        if self.own.store.values.len() <= MAX_KEYS {
            return Ok(());
        }
        self.machine.refuse(&format!("this sets numbers and timers past the limit of {MAX_KEYS}"))
    }

    pub(super) fn number(&mut self, key: Key) -> Num {
        let value = self.own.store.value(&key);
        if self.is_beyond_staging(&key) {
            return value;
        }
        self.recall(|| key.to_string(), value);
        self.stored_input(&key, value).unwrap_or(value)
    }

    /// The seconds that are left, and no less than 0.
    pub(super) fn timer(&mut self, key: Key) -> Num {
        let (set, passed) = self.own.store.get(&key).unwrap_or_default();
        let can_be_staged = !self.is_beyond_staging(&key);
        if can_be_staged && let Some(input) = self.stored_input(&key, set) {
            return input;
        }
        let left = self.apply(set, Op::Sub, passed);
        let left = if self.at_most(left, 0.0) { Num::default() } else { left };
        if can_be_staged {
            self.recall(|| key.to_string(), left);
        }
        left
    }

    fn is_beyond_staging(&self, key: &Key) -> bool {
        let store = &self.own.store;
        store.overwritten.contains(key)
            || store.is_initializing && self.own.rehearsal.is_some()
            || matches!(key, Key::OfGoal(..))
    }
}
