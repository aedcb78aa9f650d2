//! The clocks that tell how long ago each attack began.

use super::{
    machine::Machine,
    record::{CounterRead, Ids, Registration},
    value::{Atom, Value, Values},
};
use crate::api::Method;

impl<'a> Machine<'a> {
    /// `GetAttackPassedTime(animation)`
    pub(super) fn counter(&mut self, method: Method, args: &Values<'a>) -> Value<'a> {
        let animation = self.watch(&args.get(0));
        if let Some(animation) = animation {
            self.note_counter(animation);
            if self.premise.stopped_counters.contains(&animation) {
                return Value::number(0.0);
            }
        }
        match self.half_interval(animation) {
            Some(passed) => Value::number(passed),
            None => self.recall(method, args),
        }
    }

    /// `GetRemainingAttackCoolTime(animation)`
    pub(super) fn cooling_left(&mut self, method: Method, args: &Values<'a>) -> Value<'a> {
        let animation = self.watch(&args.get(0));
        self.half_interval(animation).map_or_else(|| self.recall(method, args), Value::number)
    }

    /// `IsFinishAttackCoolTime(animation)`
    pub(super) fn has_cooled(&mut self, method: Method, args: &Values<'a>) -> Value<'a> {
        let animation = self.watch(&args.get(0));
        match self.half_interval(animation) {
            Some(_) => Atom::Bool(false).into(),
            None => self.recall(method, args),
        }
    }

    /// `IsCooling(ai, animation, seconds)`
    pub(super) fn is_cooling(&mut self, args: &Values<'a>) -> Value<'a> {
        let Some((supposed, _)) = self.premise.cooling else { return Value::any_bool() };
        let animation = self.ids(&args.get(1)).only();
        animation.map_or_else(Value::any_bool, |it| Atom::Bool(it == supposed).into())
    }

    /// `RegistAttackTimeInterval(animation, seconds)`
    pub(super) fn register_counter(&mut self, args: &Values<'a>) -> Value<'a> {
        self.stored_answers.clear();
        if self.context.is_live {
            let Ids { known, is_open } = self.ids(&args.get(0));
            let seconds = self.store.plain(&args.get(1)).hull().map_or(0.0, |it| it.low.max(0.0));
            let call = self.context.calls.last().copied().unwrap_or_default();
            let new = Registration { call, seconds };
            for animation in known {
                let shortest = self.record.registered.entry(animation).or_insert(new);
                if seconds < shortest.seconds {
                    *shortest = new;
                }
            }
            self.record.registers_any |= is_open;
        }
        Value::ANY_NUMBER
    }

    /// Notes that the script asks about an animation's clock, and says which if that is sure.
    fn watch(&mut self, animation: &Value<'a>) -> Option<u32> {
        let animation = self.ids(animation).only();
        if self.context.is_live {
            self.record.watched.extend(animation);
            self.record.watches_any |= animation.is_none();
        }
        animation
    }

    /// `None` unless this is the animation that is supposed to be cooling.
    fn half_interval(&self, animation: Option<u32>) -> Option<f64> {
        let (cooling, seconds) = self.premise.cooling?;
        (animation == Some(cooling)).then_some(seconds / 2.0)
    }

    fn note_counter(&mut self, animation: u32) {
        if let Some(&call) = self.context.calls.last().filter(|_| self.context.is_live) {
            self.record.counters.push(CounterRead { animation, call, root: self.context.root });
        }
    }
}
