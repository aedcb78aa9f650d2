//! What a studied turn has changed in a script's memory.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use mlua::Value;

use super::{Key, Turn, numbers::operand};
use crate::{
    code::hash_of,
    lazy::Num,
    vm::{Call, Handle},
};

/// A turn that changes more is not followed further.
const MAX_CHANGES: usize = 5_000;

/// Something that a turn can change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Subject {
    /// A number or a timer, in `Initialize`.
    Initial(Key),
    Stored(Key),
    /// A global of Lua's, or a local that outlasts the call.
    Variable(String),
    /// Every observer, which `Replaning` drops.
    Observers,
    /// The observer of an effect, by its target's number and its id.
    Effect(i32, u32),
    Area(i32),
    /// The goals that were queued before the turn.
    Queue,
    /// A call to a method that does nothing in the ring, after this many others.
    Call(usize, String),
    /// A call to a method whose answer is assumed.
    Question(String),
    /// What a handler returns.
    Result,
}

/// A value that a script has written or passed.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operand {
    Num(Num),
    Text(String),
}

pub(super) struct Change {
    pub values: Vec<Operand>,
    /// What a number or a timer was before the turn.
    pub before: Option<Num>,
    pub is_repeated: bool,
}

#[derive(Default)]
pub(crate) struct Changes {
    /// The last change to each subject.
    pub(super) last: BTreeMap<Subject, Change>,
    calls: usize,
    /// The turn has changed something in Lua that is not among these.
    pub(super) is_incomplete: bool,
}

impl From<Num> for Operand {
    fn from(num: Num) -> Operand {
        Operand::Num(num)
    }
}

impl From<&str> for Operand {
    fn from(text: &str) -> Operand {
        Operand::Text(text.into())
    }
}

impl Operand {
    /// `None` for a table or a function.
    fn of(value: &Value) -> Option<Operand> {
        if let Some(num) = operand(value) {
            return Some(num.into());
        }
        Some(match value {
            Value::Nil => "nil".into(),
            Value::Boolean(truth) => Operand::Text(truth.to_string()),
            Value::String(text) => Operand::Text(format!("{:?}", text.to_string_lossy())),
            _ if Handle::of(value)? == Handle::Ai => "the AI".into(),
            _ => "a goal".into(),
        })
    }

    /// The arguments of a call, from the one at `first`.
    pub(super) fn arguments(call: &Call<'_>, first: usize) -> Vec<Operand> {
        let each = (first..call.len()).map(|at| call.arg(at));
        each.map(|value| Operand::of(value).unwrap_or(value.type_name().into())).collect()
    }
}

impl Subject {
    fn is_observer(&self) -> bool {
        matches!(self, Subject::Effect(..) | Subject::Area(_))
    }

    /// Whether the rest of the turn can find out about it.
    fn can_be_read(&self, asks_about_intervals: bool) -> bool {
        match self {
            Subject::Effect(..) | Subject::Call(..) | Subject::Question(_) => false,
            Subject::Stored(Key::Interval(_)) => asks_about_intervals,
            _ => true,
        }
    }
}

impl Turn<'_> {
    pub(super) fn keeps_changes(&self) -> bool {
        let study = self.study();
        study.tells_details || study.tells_inputs
    }

    /// Takes note of a change, if the turn is studied.
    pub(super) fn change(&mut self, subject: Subject, values: impl FnOnce() -> Vec<Operand>) {
        if !self.keeps_changes() {
            return;
        }
        if self.own.changes.last.len() >= MAX_CHANGES {
            return self.change_unseen("changes thousands of things");
        }
        let last = &mut self.own.changes.last;
        if subject == Subject::Observers {
            last.retain(|subject, _| !subject.is_observer());
        }
        if let Some(earlier) = last.get_mut(&subject) {
            earlier.values = values();
            earlier.is_repeated = true;
            return;
        }
        let before = match &subject {
            Subject::Stored(key @ (Key::Number(_) | Key::Named(_) | Key::Timer(_))) => {
                Some(self.own.store.value(key))
            }
            _ => None,
        };
        last.insert(subject, Change { values: values(), before, is_repeated: false });
    }

    /// A call to a method that the ring does not carry out.
    pub(super) fn note_call(&mut self, name: &str, call: &Call<'_>, has_answer: bool) {
        if !self.keeps_changes() {
            return;
        }
        let mut arguments = Operand::arguments(call, 1);
        if !has_answer {
            if let Some(Handle::Goal(goal)) = Handle::of(call.arg(0)) {
                let nth = goal.0.saturating_sub(self.own.tree.root().0);
                arguments.insert(0, Operand::Text(format!("goal {nth}")));
            }
            self.own.changes.calls += 1;
            return self.change(Subject::Call(self.own.changes.calls, name.into()), || arguments);
        }
        if self.study().is_comparison && !arguments.is_empty() {
            let subject = Subject::Question(name.into());
            if self.own.changes.last.get(&subject).is_some_and(|it| it.values != arguments) {
                self.tell_unfollowed(&format!(
                    "asks `{name}` about several things, with one answer"
                ));
            }
            self.change(subject, || arguments);
        }
    }

    /// `__wrote(name, value)`
    pub(super) fn wrote_variable(&mut self, call: &Call<'_>) {
        if self.own.tree.is_bare() || !self.keeps_changes() {
            return;
        }
        let name = call.arg(0).as_string().map(|name| name.to_string_lossy()).unwrap_or_default();
        let value = Operand::of(call.arg(1)).unwrap_or_else(|| {
            let kind = call.arg(1).type_name();
            self.change_unseen(&format!("keeps a {kind} in the Lua variable `{name}`"));
            Operand::Text(format!("a {kind}"))
        });
        self.change(Subject::Variable(name), || vec![value]);
    }

    /// `__wrote_table()`
    pub(super) fn wrote_table(&mut self, _: &Call<'_>) {
        if !self.own.tree.is_bare() {
            self.change_unseen("changes a Lua table that may outlast the turn");
        }
    }

    /// `__read(name)`
    pub(super) fn read_variable(&mut self, call: &Call<'_>) {
        if self.own.tree.is_bare() || !self.study().tells_inputs {
            return;
        }
        let name = call.arg(0).as_string().map(|name| name.to_string_lossy()).unwrap_or_default();
        if !self.own.changes.last.contains_key(&Subject::Variable(name.clone())) {
            self.tell_unfollowed(&format!(
                "reads the Lua variable `{name}`, which a turn can change"
            ));
        }
    }

    fn change_unseen(&mut self, text: &str) {
        self.own.changes.is_incomplete = true;
        self.tell_comparison(|| text.into());
    }

    /// The hash of the changes that the rest of the turn can read, and that of all of them.
    pub(super) fn digests_of_changes(&self) -> (u64, u64) {
        let mut readable = DefaultHasher::new();
        let mut others = DefaultHasher::new();
        let mut rolls = Vec::new();
        let asks_about_intervals = self.setup.asks_about_intervals;
        for (subject, change) in &self.own.changes.last {
            let hasher =
                if subject.can_be_read(asks_about_intervals) { &mut readable } else { &mut others };
            (subject, change.values.len()).hash(hasher);
            for value in &change.values {
                match value {
                    Operand::Num(num) => self.own.terms.hash(*num, &mut rolls, hasher),
                    Operand::Text(text) => text.hash(hasher),
                }
            }
        }
        (readable.finish(), hash_of((readable.finish(), others.finish())))
    }
}
