//! The methods of `ai` and `goal`.

use super::{
    interval::Interval,
    machine::Machine,
    record::Ids,
    store::Source,
    story::Event,
    value::{Atom, Value, Values},
};
use crate::{
    api::{self, Gives, Kind, Method, Op, Receiver},
    inventory::{EffectUse, What},
};

/// A method with its arguments. Within a callback it always gets the same answer.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Question<'a>(&'static str, Vec<Argument<'a>>);

#[derive(PartialEq, Eq, Hash)]
enum Argument<'a> {
    /// Those of a number.
    Bits(u64),
    Text(&'a str),
}

/// Whose effects a script means by `TARGET_SELF`.
const SELF: f64 = -1.0;

const HANDLED: EffectUse = EffectUse { own: true, rival: false, observed: false };

/// Whatever a method can return.
fn any_result<'a>(method: Method) -> Value<'a> {
    match method.gives {
        Gives::Number => Value::ANY_NUMBER,
        Gives::Flag => Value::any_bool(),
        Gives::Goal => Atom::Goal.into(),
        Gives::Nothing => Value::NIL,
    }
}

impl<'a> Machine<'a> {
    pub(super) fn method(
        &mut self,
        name: &str,
        receiver: &Value<'a>,
        args: &Values<'a>,
    ) -> Values<'a> {
        let Some(method) = Method::named(name) else {
            if !api::only_reads(name) {
                self.stored_answers.clear();
            }
            return Value::UNKNOWN.into();
        };
        Values::from(match method.op {
            Op::AddSubGoal | Op::AddSubGoalInFront | Op::AddTopGoal => self.queue(args),
            Op::Param => self.param(&args.get(0)),
            Op::TimeSinceAttack => self.counter(method, args),
            Op::CoolingLeft => self.cooling_left(method, args),
            Op::HasCooled => self.has_cooled(method, args),
            Op::RegisterInterval => self.register_counter(args),
            Op::HasEffect => self.has_effect(method, args),
            Op::ObserveEffect => self.observe(args),
            Op::HasEffectBegun | Op::HasEffectEnded => {
                self.handle(&args.get(0));
                self.ask(method, args, Source::Other)
            }
            Op::Replan => {
                self.store.tell(Event::Queued);
                Value::NIL
            }
            _ => self.by_kind(method, receiver, args),
        })
    }

    /// A method of which the analysis needs to know no more than the table of the API says.
    fn by_kind(&mut self, method: Method, receiver: &Value<'a>, args: &Values<'a>) -> Value<'a> {
        let may_be_goal = method.receiver != Receiver::Ai && *receiver != Atom::Ai.into();
        match method.kind {
            Kind::Roll => self.roll(args, method.op == Op::RollInt),
            Kind::Sense => self.ask(method, args, Source::Other),
            Kind::Distance => self.ask(method, args, Source::Distance),
            Kind::Health => self.ask(method, args, Source::Health),
            Kind::Arrival => self.ask(method, args, Source::Arrival),
            // Each goal has numbers and timers of its own, and goals are not told apart here.
            Kind::Memory if may_be_goal => self.store.reading(any_result(method), Source::Memory),
            Kind::Memory => self.recall(method, args),
            Kind::Plan => any_result(method),
            Kind::Write => {
                self.entry().into_iter().for_each(|entry| entry.sets_memory = true);
                self.stored_answers.clear();
                any_result(method)
            }
            // What is assumed for a goal's setter gives the goal back.
            Kind::Command if method.op == Op::Assumed && may_be_goal => Value::UNKNOWN,
            Kind::Command => any_result(method),
        }
    }

    pub(super) fn roll(&mut self, args: &Values<'a>, whole: bool) -> Value<'a> {
        let [low, high] = [0, 1].map(|at| self.store.plain(&args.get(at)).hull());
        let Some((low, high)) = low.zip(high) else { return Value::ANY_NUMBER };
        let both = low.hull(high);
        let range =
            if whole { Interval::new(both.low.floor(), both.high.ceil(), true) } else { None };
        let range = range.unwrap_or(Interval { whole: false, ..both });
        self.store.reading(Atom::Number(range).into(), Source::Roll(range))
    }

    /// `None` unless each argument is one known number or string.
    fn question(&self, method: Method, args: &Values<'a>) -> Option<Question<'a>> {
        let argument = |arg: &Value<'a>| match arg {
            Value::One(Atom::Text(text)) => Some(Argument::Text(text)),
            Value::One(Atom::Reading(_)) => None,
            _ => Some(Argument::Bits(arg.as_number()?.to_bits())),
        };
        let arguments = args.known.iter().map(argument).collect::<Option<_>>()?;
        (!args.is_open).then_some(Question(method.name, arguments))
    }

    fn ask(&mut self, method: Method, args: &Values<'a>, source: Source) -> Value<'a> {
        let Some(question) = self.question(method, args) else { return any_result(method) };
        let fresh = || self.store.reading(any_result(method), source);
        self.answers.entry(question).or_insert_with(fresh).clone()
    }

    /// As [`Machine::ask`], of something that the script can set.
    pub(super) fn recall(&mut self, method: Method, args: &Values<'a>) -> Value<'a> {
        let Some(question) = self.question(method, args) else { return any_result(method) };
        let fresh = || self.store.reading(any_result(method), Source::Memory);
        self.stored_answers.entry(question).or_insert_with(fresh).clone()
    }

    fn has_effect(&mut self, method: Method, args: &Values<'a>) -> Value<'a> {
        let ids = self.ids(&args.get(1));
        let usage = self.bearer(&args.get(0));
        self.note_effects(&ids, usage);
        if self.context.is_live && self.context.callback.starts_with("Interrupt") {
            self.record.tested_in_interrupts.extend(&ids.known);
            self.record.handles_any_effect |= ids.is_open;
        }
        if !usage.rival && ids.only().is_some() && ids.only() == self.premise.absent_effect {
            return Atom::Bool(false).into();
        }
        if !usage.rival && ids.only().is_some_and(|id| self.premise.held_effects.contains(&id)) {
            return Atom::Bool(true).into();
        }
        let source = if usage.own { Source::Memory } else { Source::Other };
        self.ask(method, args, source)
    }

    fn bearer(&self, target: &Value<'a>) -> EffectUse {
        let target = self.store.plain(target);
        let own = target.intervals().any(|it| it.covers(Interval::point(SELF)));
        EffectUse { own, rival: target.as_number() != Some(SELF), observed: false }
    }

    fn observe(&mut self, args: &Values<'a>) -> Value<'a> {
        let ids = self.ids(&args.get(1));
        self.note_effects(&ids, EffectUse { observed: true, ..self.bearer(&args.get(0)) });
        self.record.observes_any_effect |= ids.is_open && self.context.is_live;
        ids.known.into_iter().for_each(|effect| self.note_deed(What::Observes(effect)));
        Value::NIL
    }

    /// The script asks whether the interrupt is for this effect.
    pub(super) fn handle(&mut self, effect: &Value<'a>) {
        let ids = self.ids(effect);
        self.note_effects(&Ids { known: ids.known.clone(), is_open: false }, HANDLED);
        self.record.handles_any_effect |= ids.is_open && self.context.is_live;
        ids.known.into_iter().for_each(|effect| self.note_deed(What::Handles(effect)));
    }
}
