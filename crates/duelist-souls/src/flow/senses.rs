//! The methods of `ai` and `goal`.

use super::{
    interval::Interval,
    machine::Machine,
    record::Ids,
    store::Source,
    story::Event,
    value::{Atom, Value, Values},
};
use crate::inventory::{EffectUse, What};

/// A method with the bits of its arguments. Within a callback it always gets the same answer.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Question<'a>(&'a str, Vec<u64>);

/// Whose effects a script means by `TARGET_SELF`.
const SELF: f64 = -1.0;

const HANDLED: EffectUse = EffectUse { own: true, rival: false, observed: false };

impl<'a> Machine<'a> {
    pub(super) fn method(&mut self, name: &'a str, args: &Values<'a>) -> Values<'a> {
        let (flag, number) = (Value::any_bool, || Value::ANY_NUMBER);
        Values::from(match name {
            "AddSubGoal" | "AddSubGoal_Front" | "AddTopGoal" => self.queue(args),
            "GetParam" => self.param(&args.get(0)),
            "GetRandam_Int" => self.roll(args, true),
            "GetRandam_Float" => self.roll(args, false),
            "GetDist" => self.ask(name, args, Source::Distance, number),
            "GetHpRate" => self.ask(name, args, Source::Health, number),
            "GetSp" | "GetSpRate" | "GetDistY" | "GetDistYSigned" | "GetToTargetAngle"
            | "GetTeamOrder" | "GetExcelParam" | "GetEventRequest" => {
                self.ask(name, args, Source::Other, number)
            }
            "IsInterupt"
            | "IsInsideTarget"
            | "IsInsideTargetEx"
            | "IsInsideTargetCustom"
            | "IsTargetGuard"
            | "IsRiding"
            | "HasSpecialEffectAttribute" => self.ask(name, args, Source::Other, flag),
            "GetNumber" | "GetTimer" => self.recall(name, args, number),
            "IsFinishTimer" => self.recall(name, args, flag),
            "GetAttackPassedTime" => self.counter(name, args),
            "GetRemainingAttackCoolTime" => self.cooling_left(&args.get(0)),
            "IsFinishAttackCoolTime" => self.has_cooled(&args.get(0)),
            "HasSpecialEffectId" => self.has_effect(name, args),
            "AddObserveSpecialEffectAttribute" => self.observe(args),
            "GetSpecialEffectActivateInterruptId" | "GetSpecialEffectInactivateInterruptId" => {
                self.handle(&args.get(0));
                self.ask(name, args, Source::Other, flag)
            }
            "GetSpecialEffectActivateInterruptType" | "GetSpecialEffectInactivateInterruptType" => {
                self.ask(name, args, Source::Arrival, number)
            }
            "RegistAttackTimeInterval" => self.register_counter(args),
            "Replaning" | "Replanning" => {
                self.store.tell(Event::Queued);
                Value::NIL
            }
            _ if name.starts_with("Get") || name.starts_with("Is") => Value::UNKNOWN,
            _ => {
                let sets_memory = name.ends_with("SetTimer") || name.ends_with("SetNumber");
                self.entry().into_iter().for_each(|entry| entry.sets_memory |= sets_memory);
                self.stored_answers.clear();
                Value::UNKNOWN
            }
        })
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

    fn question(&self, name: &'a str, args: &Values<'a>) -> Option<Question<'a>> {
        let bits = args.known.iter().map(|arg| self.store.plain(arg).as_number().map(f64::to_bits));
        let is_fixed = |arg: &Value| !matches!(arg, Value::One(Atom::Reading(_)));
        let bits = bits.collect::<Option<_>>()?;
        (!args.is_open && args.known.iter().all(is_fixed)).then_some(Question(name, bits))
    }

    fn ask(
        &mut self,
        name: &'a str,
        args: &Values<'a>,
        source: Source,
        range: fn() -> Value<'a>,
    ) -> Value<'a> {
        let Some(question) = self.question(name, args) else { return range() };
        self.answers.entry(question).or_insert_with(|| self.store.reading(range(), source)).clone()
    }

    /// As [`Machine::ask`], of something that the script can set.
    pub(super) fn recall(
        &mut self,
        name: &'a str,
        args: &Values<'a>,
        range: fn() -> Value<'a>,
    ) -> Value<'a> {
        let Some(question) = self.question(name, args) else { return range() };
        let fresh = || self.store.reading(range(), Source::Memory);
        self.stored_answers.entry(question).or_insert_with(fresh).clone()
    }

    fn has_effect(&mut self, name: &'a str, args: &Values<'a>) -> Value<'a> {
        let (ids, usage) = (self.ids(&args.get(1)), self.bearer(&args.get(0)));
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
        self.ask(name, args, source, Value::any_bool)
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
