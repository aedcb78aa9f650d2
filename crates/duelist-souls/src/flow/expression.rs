//! Evaluates expressions.

use super::{
    machine::Machine,
    store::Source,
    tables::{Key, TableId},
    value::{Atom, Value, Values},
};
use crate::syntax::{Binary, BinaryOp, Entry, Expr, ExprKind, Name, Span, UnaryOp};

impl<'a> Machine<'a> {
    pub(super) fn value(&mut self, expr: &'a Expr) -> Value<'a> {
        if self.is_spent() {
            return Value::UNKNOWN;
        }
        self.depth += 1;
        let value = self.evaluate(expr);
        self.depth -= 1;
        value
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Value<'a> {
        match &expr.kind {
            ExprKind::Nil => Value::NIL,
            ExprKind::Bool(truth) => Atom::Bool(*truth).into(),
            ExprKind::Number(number) => Value::number(*number),
            ExprKind::String(text) => Atom::Text(text).into(),
            ExprKind::Varargs => Value::UNKNOWN,
            ExprKind::Name(Name::Global(name)) => self.global(name),
            ExprKind::Name(Name::Local(local)) => {
                let cell = self.local(*local);
                self.store.get(cell).clone()
            }
            ExprKind::Field(..) | ExprKind::Index(..) => {
                self.subscript(expr).map_or(Value::UNKNOWN, |(table, key)| self.index(&table, &key))
            }
            ExprKind::Call(call) => self.call(call, expr.span).get(0),
            ExprKind::Function(function) => self.closure(*function),
            ExprKind::Table(entries) => self.construct(entries, expr.span),
            ExprKind::Paren(inner) => self.value(inner),
            ExprKind::Unary(UnaryOp::Not, _) => self.truth(expr),
            ExprKind::Unary(UnaryOp::Neg, operand) => {
                Value::number(0.0).apply(BinaryOp::Sub, &self.plain(operand))
            }
            ExprKind::Unary(UnaryOp::Len, operand) => {
                let table = self.value(operand);
                self.length(&table)
            }
            ExprKind::Binary(binary) if binary.op.is_comparison() => self.truth(expr),
            ExprKind::Binary(binary) => self.operate(binary),
        }
    }

    /// The value, with a reading replaced by what it can be.
    pub(super) fn plain(&mut self, expr: &'a Expr) -> Value<'a> {
        let value = self.value(expr);
        self.store.plain(&value).clone()
    }

    /// The table and the key of `a.b` or `a[b]`.
    pub(super) fn subscript(&mut self, expr: &'a Expr) -> Option<(Value<'a>, Value<'a>)> {
        match &expr.kind {
            ExprKind::Field(table, name) => {
                Some((self.value(table), Atom::Text(&name.text).into()))
            }
            ExprKind::Index(table, key) => Some((self.value(table), self.plain(key))),
            _ => None,
        }
    }

    /// The last of them may give any number of values.
    pub(super) fn values(&mut self, exprs: &'a [Expr]) -> Values<'a> {
        let Some((last, first)) = exprs.split_last() else { return Values::default() };
        let mut known = Vec::with_capacity(exprs.len() + 1);
        known.extend(first.iter().map(|expr| self.value(expr)));
        let rest = match &last.kind {
            ExprKind::Call(call) => self.call(call, last.span),
            ExprKind::Varargs => Values::UNKNOWN,
            _ => {
                known.push(self.value(last));
                Values::default()
            }
        };
        known.extend(rest.known);
        Values { known, is_open: rest.is_open }
    }

    fn operate(&mut self, binary: &'a Binary) -> Value<'a> {
        if let BinaryOp::And | BinaryOp::Or = binary.op {
            return self.choose(binary);
        }
        let (left, is_roll) = self.term(&binary.left);
        let (right, is_other_roll) = self.term(&binary.right);
        self.store.steps += left.atoms().len() * right.atoms().len();
        if binary.op == BinaryOp::Concat {
            return Value::UNKNOWN;
        } else if binary.op == BinaryOp::Add {
            self.note_base(&left, &right);
            self.note_base(&right, &left);
        }
        let shifts_roll = matches!(binary.op, BinaryOp::Add | BinaryOp::Sub)
            && (is_roll && right.as_number().is_some()
                || is_other_roll && left.as_number().is_some());
        match left.apply(binary.op, &right) {
            Value::One(sum @ Atom::Number(range)) if shifts_roll => {
                self.store.reading(sum.into(), Source::Roll(range))
            }
            result => result,
        }
    }

    /// As [`Machine::plain`], and whether it is a new roll, of which there is no other copy.
    fn term(&mut self, expr: &'a Expr) -> (Value<'a>, bool) {
        let value = self.value(expr);
        let is_roll = matches!(value, Value::One(Atom::Reading(cell))
            if matches!(self.store.source(cell), Some(Source::Roll(_))));
        let is_new = expr
            .as_call()
            .is_some_and(|it| it.method.is_some() || matches!(it.callee.kind, ExprKind::Field(..)));
        (self.store.plain(&value).clone(), is_roll && is_new)
    }

    /// `and` or `or` for its value, as in `near and 3000 or 3001`.
    fn choose(&mut self, binary: &'a Binary) -> Value<'a> {
        let goes_on = binary.op == BinaryOp::And;
        let mark = self.store.mark();
        let (left, split) = self.tested(&binary.left);
        let (onward, short) = split.sides(goes_on);
        let mut value = if short.is_ok() { left.being(!goes_on) } else { Value::Never };
        let mut paths = Vec::from_iter(short.ok());
        if let Ok(path) = onward {
            self.store.follow(path);
            let right = self.plain(&binary.right);
            value = value.with(&right);
            paths.push(self.store.since(mark));
        }
        self.store.rejoin(mark, paths);
        if value.is_never() { Value::UNKNOWN } else { value }
    }

    fn construct(&mut self, entries: &'a [Entry], span: Span) -> Value<'a> {
        let table = self.new_table();
        let mut count = 0;
        for (at, entry) in entries.iter().enumerate() {
            if self.is_spent() {
                return Value::UNKNOWN;
            }
            let (key, value) = match entry {
                Entry::Named(name, value) => (Atom::Text(&name.text).into(), self.value(value)),
                Entry::Keyed(key, value) => (self.plain(key), self.value(value)),
                Entry::Positional(expr) if at + 1 == entries.len() => {
                    let last = self.values(std::slice::from_ref(expr));
                    self.fill(table, count, last);
                    break;
                }
                Entry::Positional(value) => {
                    count += 1;
                    (Key::Index(count).value(), self.value(value))
                }
            };
            match Key::of(&key) {
                Some(key) => drop(self.add_field(table, key, value)),
                None => self.put(&Atom::Table(table).into(), &key, value),
            }
        }
        self.note_literal_weights(table, span);
        Atom::Table(table).into()
    }

    /// Gives a new table `values` as the items after its first `count`.
    pub(super) fn fill(&mut self, table: TableId, count: i64, values: Values<'a>) {
        for (index, value) in (count + 1..).zip(values.known) {
            self.add_field(table, Key::Index(index), value);
        }
        if values.is_open {
            self.admit(self.table(table).rest, &Value::UNKNOWN);
        }
    }
}
