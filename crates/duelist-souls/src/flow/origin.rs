//! Where a weight comes from: a slot, a call of `SetCoolTime`, or a local that holds either.

use super::{
    machine::Machine, menu::Cooldown, store::Cell, tables::TableId, value::Value, weights::slot_of,
};
use crate::api::{Kind, Method};
use crate::syntax::{Call, Expr, ExprKind, LocalId, Name, Span};

#[derive(Clone)]
pub(super) struct Origin<'a> {
    /// The slot that was read, if that is all that was done.
    pub slot: Option<(TableId, u16)>,
    /// The weight before its cooldown.
    pub weight: Value<'a>,
    /// Its slots are not filled in yet.
    pub cooldown: Option<Cooldown>,
}

impl Origin<'_> {
    pub(super) fn slot_in(&self, table: TableId) -> Option<u16> {
        self.slot.filter(|slot| slot.0 == table).map(|slot| slot.1)
    }
}

impl<'a> Machine<'a> {
    /// Called when a local has been declared as `cell`, with what `from` gave.
    pub(super) fn note_local(&mut self, local: LocalId, cell: Cell, from: &'a Expr) {
        let is_fixed = self.in_script() && !self.script.local(local).reassigned;
        if is_fixed && let Some(origin) = self.origin(from) {
            self.origins.insert(cell, origin);
        }
    }

    /// Of an expression that has just been evaluated.
    pub(super) fn origin(&mut self, expr: &'a Expr) -> Option<Origin<'a>> {
        match &expr.bare().kind {
            ExprKind::Name(Name::Local(local)) => {
                let cell = self.local(*local);
                self.origins.get(&cell).cloned()
            }
            ExprKind::Index(table, key) => {
                let slot = (self.peek(table).as_table()?, slot_of(&self.peek(key))?);
                Some(Origin { slot: Some(slot), weight: self.peek(expr), cooldown: None })
            }
            ExprKind::Call(call) if is_cooling_call(call) => {
                let given = self.origin(&call.args[4]).filter(|it| it.cooldown.is_none());
                let slot = given.and_then(|it| it.slot);
                let weight = self.peek(&call.args[4]);
                Some(Origin { slot, weight, cooldown: Some(self.cooldown(expr.span, call)) })
            }
            _ => None,
        }
    }

    fn cooldown(&mut self, span: Span, call: &'a Call) -> Cooldown {
        let [animation, seconds] = [2, 3].map(|at| self.peek(&call.args[at]));
        let cooling = match (call.args.get(5), &call.args[4].kind) {
            (Some(given), _) => self.peek(given),
            (None, ExprKind::Call(_) | ExprKind::Varargs) => Value::UNKNOWN,
            (None, _) => Value::NIL,
        };
        Cooldown {
            call: if self.in_script() { span } else { Span::default() },
            writes: 0,
            reads: None,
            animation: self.ids(&animation).only(),
            seconds: seconds.hull().map(|it| it.low).filter(|it| it.is_finite()),
            cooling: cooling.as_number(),
            cools_to_nil: cooling == Value::NIL,
        }
    }

    /// Evaluates an expression a second time, if that can do no harm.
    fn peek(&mut self, expr: &'a Expr) -> Value<'a> {
        if is_harmless(expr) { self.plain(expr) } else { Value::UNKNOWN }
    }
}

fn is_cooling_call(call: &Call) -> bool {
    call.callee.as_global().is_some_and(|it| &**it == "SetCoolTime") && call.args.len() > 4
}

fn is_harmless(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Name(_) => true,
        ExprKind::Field(it, _) | ExprKind::Unary(_, it) | ExprKind::Paren(it) => is_harmless(it),
        ExprKind::Index(table, key) => is_harmless(table) && is_harmless(key),
        ExprKind::Binary(it) => is_harmless(&it.left) && is_harmless(&it.right),
        ExprKind::Call(call) => {
            let is_roll = Method::called_by(call).is_some_and(|it| it.kind == Kind::Roll);
            is_roll && is_harmless(&call.callee) && call.args.iter().all(is_harmless)
        }
        _ => false,
    }
}
