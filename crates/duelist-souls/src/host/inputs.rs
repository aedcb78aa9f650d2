//! What a script reads, as inputs that a table can range over.

use duelist_core::{CERTAIN, Input, InputKind, MILLI, Note, Study, Value};
use duelist_worlds::ring::sense;

use super::{Key, Turn};
use crate::{
    api,
    lazy::{Num, Op},
    vm::GoalId,
};

/// What `--at` can set a script's numbers and timers to.
pub(crate) const NUMBERS: i32 = 64;
pub(crate) const TIMERS: i32 = 16;

const THOUSAND: f64 = MILLI as f64;

/// The whole number of `1 / scale`s that gives `number` back, if there is one.
fn in_units(number: f64, scale: f64, rounding: impl Fn(f64) -> f64) -> Option<Value> {
    let units = (number * scale).round().clamp(-f64::from(Value::MAX), Value::MAX.into());
    (rounding(units / scale) == number).then_some(units as Value)
}

impl Turn<'_> {
    pub(super) fn study(&self) -> Study {
        self.own.rehearsal.as_ref().map(|it| it.study).unwrap_or_default()
    }

    /// The key, if a table is being made and `--at` has left it open.
    pub(super) fn open_key(&self, key: impl FnOnce() -> String) -> Option<String> {
        let rehearsal = self.own.rehearsal.as_ref().filter(|it| it.study.tells_inputs)?;
        Some(key()).filter(|key| !rehearsal.fixed.contains(key))
    }

    /// A sense in the world's scale.
    pub(super) fn quantity(&mut self, offset: usize) -> Num {
        let value = self.sense(offset);
        if !self.study().tells_inputs {
            return f64::from(value).into();
        }
        let schema = &self.setup.schema;
        self.own.terms.unknown(Input::Sense(offset as u32), Some(value), || {
            let (scale, range) = match offset {
                sense::HP | sense::RIVAL_HP => (CERTAIN, (0, CERTAIN)),
                sense::ANGLE | sense::RIVAL_ANGLE => (MILLI, (-180 * MILLI, 180 * MILLI)),
                sense::ENEMIES => (1, (0, Value::MAX)),
                sense::RIVAL_GUARDING | sense::HAS.. => (1, (0, 1)),
                _ => (MILLI, (0, Value::MAX)),
            };
            let name = schema.sense_at(offset).map(|(name, _)| name);
            (name.unwrap_or_default(), scale.into(), range)
        })
    }

    /// A sense that is true or false.
    pub(super) fn condition(&mut self, offset: usize) -> bool {
        let sensed = self.quantity(offset);
        self.settle(sensed) != 0.0
    }

    /// An input of the script's own, in the units of its kind.
    fn input(&mut self, key: String, kind: InputKind, staged: Option<Value>) -> Num {
        let is_whole = matches!(kind, InputKind::Switch | InputKind::Whole);
        let scale = if is_whole { 1.0 } else { THOUSAND };
        self.own.terms.unknown(Input::Own(key.clone(), kind), staged, || (key, scale, kind.range()))
    }

    /// Something that is true or false, and no sense.
    pub(super) fn switch(&mut self, key: impl FnOnce() -> String, staged: bool) -> bool {
        let Some(key) = self.open_key(key) else { return staged };
        let input = self.input(key, InputKind::Switch, Some(staged.into()));
        self.settle(input) != 0.0
    }

    /// The number that an assumption gives. Only a comparison ranges over it.
    pub(super) fn answer_input(&mut self, key: &str, staged: f64) -> Num {
        let Some(key) = self.open_answer(key) else { return staged.into() };
        if key.contains("ID") || key.contains("Id") {
            return self.input(key, InputKind::Whole, in_units(staged, 1.0, |it| it));
        }
        let input = self.input(key, InputKind::Number, in_units(staged, THOUSAND, |it| it));
        self.apply(input, Op::Div, THOUSAND)
    }

    /// The key of an assumed answer, if a comparison ranges over it.
    pub(super) fn open_answer(&self, key: &str) -> Option<String> {
        let rehearsal = self.own.rehearsal.as_ref().filter(|it| it.study.is_comparison)?;
        let is_set = self.setup.script.settings.iter().any(|it| it.key == key);
        let is_staged = rehearsal.answers.iter().any(|(own, _)| own == key);
        self.open_key(|| key.into()).filter(|_| is_staged || !is_set)
    }

    /// The free ground in a quarter, in metres.
    pub(super) fn room_input(&mut self, key: impl FnOnce() -> String, staged: f64) -> Num {
        let Some(key) = self.open_key(key) else { return staged.into() };
        let staged = (staged * THOUSAND).round().min(InputKind::ENDLESS.into());
        let input = self.input(key, InputKind::Room, Some(staged as Value));
        self.apply(input, Op::Div, THOUSAND)
    }

    /// The milliseconds since an animation began, if a table ranges over them.
    pub(super) fn clock_input(&mut self, animation: u32) -> Option<Num> {
        let key = Key::Since(animation);
        let name = self.open_key(|| key.to_string())?;
        if self.own.store.is_initializing() {
            return None;
        }
        let seconds = self.own.store.known(&key).map(|(seconds, _)| seconds);
        let staged = seconds.map_or(InputKind::ENDLESS, |it| (it * THOUSAND).round() as Value);
        Some(self.input(name, InputKind::Clock, Some(staged)))
    }

    /// A number or a timer as it was before the turn, if a table ranges over it.
    pub(super) fn stored_input(&mut self, key: &Key, staged: Num) -> Option<Num> {
        let name = self.open_key(|| key.to_string())?;
        let (kind, can_be_set) = match key {
            Key::Number(slot) => (InputKind::Number, (0..NUMBERS).contains(slot)),
            Key::Timer(slot) => (InputKind::Timer, (0..TIMERS).contains(slot)),
            Key::Named(name) => {
                let is_word = name.chars().all(|it| it.is_alphanumeric() || it == '_');
                (InputKind::Number, is_word && name.starts_with(char::is_alphabetic))
            }
            _ => return None,
        };
        if !can_be_set {
            self.tell_unfollowed(&format!("reads `{name}`"));
            return None;
        }
        let staged = match (staged, kind) {
            (Num::Lazy(_), _) => None,
            (Num::Known(left), InputKind::Timer) => in_units(left.max(0.0), THOUSAND, |it| it),
            (Num::Known(number), _) => in_units(number, THOUSAND, |it| f64::from(it as f32)),
        };
        let input = self.input(name, kind, staged);
        let number = self.apply(input, Op::Div, THOUSAND);
        Some(if kind == InputKind::Timer { number } else { self.apply(number, Op::Store, 0.0) })
    }

    /// Tells a study that the turn depends on something that `--at` cannot set. What an act can do
    /// in every situation is asked of its first use, so there this has no bearing.
    pub(super) fn tell_unfollowed(&mut self, text: &str) {
        let study = self.study();
        if study.tells_inputs && !study.tries_every_situation {
            self.trace.note(Note::Unfollowed { text });
        }
    }

    /// The same for what a table takes to be as at the start of a battle, and a comparison cannot.
    pub(super) fn tell_comparison(&mut self, text: impl FnOnce() -> String) {
        if self.study().is_comparison {
            self.tell_unfollowed(&text());
        }
    }

    /// Tells a comparison of a method that looks at the goals or the observers of a fight under way.
    pub(super) fn tell_if_unstaged(&mut self, op: api::Op, name: &str, receiver: Option<GoalId>) {
        use api::Op;
        let is_interrupt = self.own.rehearsal.as_ref().is_some_and(|it| it.is_interrupt);
        let is_unstaged = match op {
            Op::IsAttacking | Op::HasLanded | Op::InObservedArea => true,
            Op::IsGoalRunning | Op::SubGoalCount | Op::Life | Op::LastResult => is_interrupt,
            Op::NthAreaCrossed | Op::AreasCrossed | Op::HasLeftRange => is_interrupt,
            Op::Number | Op::Timer | Op::IsTimerOver => is_interrupt && receiver.is_some(),
            _ => false,
        };
        if is_unstaged {
            self.tell_comparison(|| format!("asks `{name}` about the fight so far"));
        }
    }

    /// Tells a study what the turn has tested, and what that cost.
    pub(super) fn tell_of_inputs(&mut self) {
        for (input, value, test) in self.own.terms.tests() {
            let alike = test.alike.runs();
            self.trace.note(Note::Alike { input, value, alike, is_exact: test.is_exact });
        }
        for key in std::mem::take(&mut self.own.terms.out_of_range) {
            self.tell_unfollowed(&format!("holds `{key}` against a number past two million"));
        }
        if self.own.terms.has_split_a_roll_set_aside {
            self.tell_unfollowed("tests the length of a cooldown that it has rolled for its draw");
        }
        if self.own.terms.is_lost {
            self.trace.note(Note::Unfollowed { text: "needs the exact value of an input" });
        }
    }
}
