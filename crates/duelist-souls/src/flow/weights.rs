//! Notes what a script writes to the numbered slots of tables, any of which may reach a draw.

use super::{
    draw::MAX_SLOTS,
    machine::Machine,
    menu::Cooldown,
    story::{Event, Weight},
    tables::{Key, TableId},
    value::{Atom, Value},
};
use crate::syntax::{Call, Expr, ExprKind, Span};

/// The statements that wrote to one table.
#[derive(Clone, Default)]
pub(super) struct Writes {
    /// Those that may have written a weight above 0.
    pub weights: Vec<(u16, Span)>,
    pub acts: Vec<(u16, Span)>,
    pub cooldowns: Vec<Cooldown>,
}

fn slot_of(key: &Value) -> Option<u16> {
    let Key::Index(index) = Key::of(key)? else { return None };
    index.try_into().ok()
}

impl<'a> Machine<'a> {
    /// Called before `table[key] = value`, where `from` gave the value.
    pub(super) fn note_write(
        &mut self,
        stmt: Span,
        (tables, key): (&Value<'a>, &Value<'a>),
        value: &Value<'a>,
        from: Option<&'a Expr>,
    ) {
        if !self.context.is_live || key.as_text().is_some() {
            return;
        }
        let (Some(table), Some(slot)) = (tables.as_table(), slot_of(key)) else {
            return self.note_blind_write(tables);
        };
        let value = self.store.plain(value).clone();
        let at = if self.in_script() { Some(stmt) } else { self.context.calls.last().copied() };
        let at = at.unwrap_or_default();
        if value.atoms().any(|atom| matches!(atom, Atom::Closure(_))) {
            return self.record.writes.entry(table).or_default().acts.push((slot, at));
        }
        let call = from.and_then(|from| Some((from.span, cooling_call(from)?)));
        let cooldown = call.map(|(span, call)| self.note_cooldown(table, slot, span, call));
        let weight = match call.map(|(_, call)| &call.args[4]) {
            Some(given) => self.weight_of(table, given),
            None => self.weight(table, &value, from),
        };
        let was_weighted = self.field(table, Key::Index(slot.into())).may_be_positive();
        let is_own_cooldown = cooldown.is_some() && weight == Weight::Of(slot);
        if value.may_be_positive() && !is_own_cooldown {
            self.record.writes.entry(table).or_default().weights.push((slot, at));
        }
        if value.may_be_positive() || was_weighted {
            self.store.tell(Event::Wrote { table, slot: Some(slot), weight, cooldown, at });
        }
    }

    pub(super) fn note_blind_write(&mut self, tables: &Value<'a>) {
        let (slot, weight, cooldown, at) = (None, Weight::Open, None, Span::default());
        for atom in tables.atoms() {
            if let Atom::Table(table) = atom {
                self.store.tell(Event::Wrote { table, slot, weight, cooldown, at });
            }
        }
    }

    /// Notes the numbers in a table constructor.
    pub(super) fn note_literal_weights(&mut self, table: TableId, at: Span) {
        let fields = self.table(table).fields.iter().filter(|_| self.in_script());
        let items = fields
            .take(MAX_SLOTS as usize)
            .map(|(key, &cell)| (key.value(), self.store.get(cell).clone()));
        for (key, value) in items.collect::<Vec<_>>() {
            self.note_write(at, (&Atom::Table(table).into(), &key), &value, None);
        }
    }

    /// Gives its position among the table's cooldowns.
    fn note_cooldown(&mut self, table: TableId, writes: u16, span: Span, call: &'a Call) -> usize {
        let [animation, seconds, cooling] = [2, 3, 5].map(|at| self.peek(call.args.get(at)));
        let cooldown = Cooldown {
            call: if self.in_script() { span } else { Span::default() },
            writes,
            reads: self.slot_read(table, &call.args[4]),
            animation: self.ids(&animation).only(),
            seconds: seconds.hull().map(|it| it.low).filter(|it| it.is_finite()),
            cooling: cooling.as_number(),
        };
        let cooldowns = &mut self.record.writes.entry(table).or_default().cooldowns;
        cooldowns.push(cooldown);
        cooldowns.len() - 1
    }

    fn weight_of(&mut self, table: TableId, expr: &'a Expr) -> Weight {
        let value = self.peek(Some(expr));
        self.weight(table, &value, Some(expr))
    }

    fn weight(&mut self, table: TableId, value: &Value<'a>, from: Option<&'a Expr>) -> Weight {
        match from.and_then(|from| self.slot_read(table, from)) {
            Some(slot) => Weight::Of(slot),
            None if !value.may_be_positive() => Weight::Fixed(0.0),
            None => value.as_number().map_or(Weight::Open, Weight::Fixed),
        }
    }

    /// The slot of `table` that `expr` reads, if that is all it does.
    fn slot_read(&mut self, table: TableId, expr: &'a Expr) -> Option<u16> {
        let ExprKind::Index(read, key) = &expr.bare().kind else { return None };
        (self.peek(Some(read)).as_table() == Some(table)).then(|| slot_of(&self.peek(Some(key))))?
    }

    /// Evaluates an expression a second time, if that can do no harm.
    fn peek(&mut self, expr: Option<&'a Expr>) -> Value<'a> {
        expr.filter(|expr| is_harmless(expr)).map_or(Value::UNKNOWN, |expr| self.plain(expr))
    }
}

fn cooling_call(expr: &Expr) -> Option<&Call> {
    let call = expr.bare().as_call()?;
    (&**call.callee.as_global()? == "SetCoolTime" && call.args.len() > 4).then_some(call)
}

fn is_harmless(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Name(_) => true,
        ExprKind::Field(it, _) | ExprKind::Unary(_, it) | ExprKind::Paren(it) => is_harmless(it),
        ExprKind::Index(table, key) => is_harmless(table) && is_harmless(key),
        ExprKind::Binary(it) => is_harmless(&it.left) && is_harmless(&it.right),
        ExprKind::Call(call) => {
            let is_roll = call.method.as_ref().is_some_and(|it| it.text.starts_with("GetRandam"));
            is_roll && is_harmless(&call.callee) && call.args.iter().all(is_harmless)
        }
        _ => false,
    }
}
