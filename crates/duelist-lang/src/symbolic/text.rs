//! Terms in words.

use duelist_core::{MILLI, Quantity, Schema, Type, Value};

use super::{Op, Term, Terms, ValueSet};
use crate::{op::Arith, tree::Signature};

/// A quantity as a brain would write it. A time is in seconds if it is whole tenths of one.
pub fn show_value(ty: Type, value: Value, tick_rate: u32) -> String {
    let tenths = i64::from(value) * 10;
    let tick_rate = i64::from(tick_rate);
    if ty == Type::Time && value != Value::MAX && tenths % tick_rate == 0 {
        return format!("{}s", (tenths / tick_rate) as f64 / 10.0);
    }
    Quantity::of(ty, value).map_or_else(|| value.to_string(), |quantity| quantity.to_string())
}

/// The most characters of one term. Terms share their parts, so one can be far longer than its brain.
const MAX_CHARACTERS: usize = 2000;

/// How tightly an expression binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

impl Terms {
    /// Has a call of a `let` stand for its value in words, if that has a condition inside.
    pub(super) fn label(&mut self, term: Term, schema: &Schema, of: &Signature, args: &[Term]) {
        let node = self.node(term);
        if !node.is_splittable || node.is_table || node.has_dice || !of.ty.is_numeric() {
            return;
        }
        let args = args.iter().zip(&of.params);
        let args = args.map(|(&arg, &ty)| Some(schema.show(ty, self.value(arg)?)));
        let name = match args.collect::<Option<Vec<_>>>() {
            None => return,
            Some(args) if args.is_empty() => of.name.clone(),
            Some(args) => format!("{}({})", of.name, args.join(", ")),
        };
        self.labels.entry(term).or_insert((name, of.ty));
    }
}

/// Writes terms as a brain would.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    /// The store of the terms.
    pub terms: &'a Terms,
    /// It names the members of enums.
    pub schema: &'a Schema,
}

impl Writer<'_> {
    /// A term in words. `ty` is its type, if the caller knows that.
    pub fn write(self, term: Term, ty: Option<Type>) -> String {
        self.at_least(Binding::If, term, ty)
    }

    /// The same, in brackets if it could not be one side of a comparison without.
    pub fn side(self, term: Term, ty: Option<Type>) -> String {
        self.at_least(Binding::Sum, term, ty)
    }

    /// The same, in brackets if it could not be a factor of a product without.
    pub fn factor(self, term: Term, ty: Option<Type>) -> String {
        self.at_least(Binding::Atom, term, ty)
    }

    /// That a term has one of `values`, in words.
    pub fn test(self, subject: Term, values: &ValueSet) -> String {
        let mut text = Text { writer: self, text: String::new() };
        text.test(Binding::If, subject, values);
        text.finish()
    }

    /// A term's type, as far as its parts show it.
    pub fn type_of(self, term: Term) -> Type {
        if self.is_truth(term) { Type::Bool } else { self.shared_type(&[term]) }
    }

    /// The type that some weights or sides of a comparison share. A truth counts as 0 or 1 there.
    pub fn shared_type(self, alike: &[Term]) -> Type {
        let sure = alike.iter().find_map(|&term| self.infer(term, false, &mut 64));
        let guess = || alike.iter().find_map(|&term| self.infer(term, true, &mut 64));
        sure.or_else(guess).unwrap_or(Type::Int)
    }

    /// A choice between 1 and 0 is built as its condition, so a truth can also stand for a number.
    fn is_truth(self, term: Term) -> bool {
        match self.terms.op(term) {
            Op::Chance(_) | Op::In(_) => true,
            Op::If => {
                self.terms.values(term).runs() == [(0, 1)]
                    && self.infer(term, true, &mut 64).is_none()
            }
            _ => self.terms.as_unknown(term).is_some_and(|unknown| unknown.ty == Type::Bool),
        }
    }

    fn at_least(self, binding: Binding, term: Term, ty: Option<Type>) -> String {
        let mut text = Text { writer: self, text: String::new() };
        text.term(binding, term, ty.unwrap_or_else(|| self.type_of(term)));
        text.finish()
    }

    /// A constant has no type of its own, so `n * 2000` may be a count or a length. With `guesses`,
    /// such a factor is taken for a plain one.
    fn infer(self, term: Term, guesses: bool, steps: &mut u32) -> Option<Type> {
        *steps = steps.checked_sub(1)?;
        let terms = self.terms;
        if let Some((_, ty)) = terms.labels.get(&term) {
            return Some(*ty);
        }
        let operands = terms.operands(term);
        let mut of = |at: usize| self.infer(operands[at], guesses, steps);
        match terms.op(term) {
            Op::Unknown(_) => terms.as_unknown(term).map(|it| it.ty).filter(|&ty| ty != Type::Bool),
            Op::Roll(id) => terms.roll_types.get(&id).copied(),
            Op::Bearing => Some(Type::Angle),
            Op::If => of(1).or_else(|| of(2)),
            Op::Arith(Arith::DivRounded) => Some(Type::Int),
            Op::Arith(Arith::Div) => of(0),
            Op::Arith(Arith::DivNumber) => match (of(0), of(1)) {
                (top, Some(Type::Number)) => top,
                (_, Some(_)) => Some(Type::Number),
                (top, None) => top.filter(|_| guesses),
            },
            Op::Arith(op) => match (scale_of(op), of(0), of(1)) {
                (None, left, right) => left.or(right),
                (scale, Some(ty), _) | (scale, _, Some(ty)) if Some(ty) != scale => Some(ty),
                (scale, Some(_), Some(_)) => scale,
                (_, left, right) => left.or(right).filter(|_| guesses),
            },
            _ => None,
        }
    }
}

/// The type of the factor that scales the other, in a product.
fn scale_of(op: Arith) -> Option<Type> {
    match op {
        Arith::Mul => Some(Type::Int),
        Arith::MulNumber => Some(Type::Number),
        Arith::MulPercent => Some(Type::Percent),
        _ => None,
    }
}

struct Text<'a> {
    writer: Writer<'a>,
    text: String,
}

impl Text<'_> {
    fn finish(mut self) -> String {
        if self.text.len() > MAX_CHARACTERS {
            self.text.truncate(self.text.floor_char_boundary(MAX_CHARACTERS));
            self.text += "...";
        }
        self.text
    }

    fn bracketed(&mut self, is_needed: bool, write: impl FnOnce(&mut Self)) {
        self.text += if is_needed { "(" } else { "" };
        write(self);
        self.text += if is_needed { ")" } else { "" };
    }

    fn constant(&mut self, ty: Type, value: Value) {
        let schema = self.writer.schema;
        self.text += &match ty {
            Type::Bool | Type::Enum(_) => schema.show(ty, value),
            _ => show_value(ty, value, schema.tick_rate()),
        };
    }

    fn call(&mut self, name: &str, args: &[Term], separator: &str, ty: Type) {
        self.text += name;
        self.bracketed(true, |text| {
            for (at, &arg) in args.iter().enumerate() {
                text.text += if at > 0 { separator } else { "" };
                text.term(Binding::Or, arg, ty);
            }
        });
    }

    /// Writes a term, in brackets unless it binds at least as tightly as `least`.
    fn term(&mut self, least: Binding, term: Term, ty: Type) {
        let terms = self.writer.terms;
        let operands = terms.operands(term);
        if self.text.len() > MAX_CHARACTERS {
            return;
        }
        if let Some((label, _)) = terms.labels.get(&term) {
            return self.text += label;
        }
        if ty != Type::Bool && terms.op(term) != Op::If && self.writer.is_truth(term) {
            return self.choice(least, &[term, Term::TRUE, Term::FALSE], ty);
        }
        match terms.op(term) {
            Op::Const(value) => self.constant(ty, value),
            Op::Unknown(_) => self.text += terms.as_unknown(term).map_or("", |it| &it.name),
            Op::Chance(_) => self.call("chance", operands, "", Type::Percent),
            Op::Roll(_) => self.call("random", operands, "..", ty),
            Op::Pick(_) => self.call("pick", operands, ", ", self.writer.shared_type(operands)),
            Op::Highest => self.call("best", operands, ", ", self.writer.shared_type(operands)),
            Op::Order => self.call("order", operands, ", ", self.writer.shared_type(operands)),
            Op::Bearing => self.call("bearing", operands, "", Type::Angle),
            Op::Arith(op) => self.arithmetic(least, op, [operands[0], operands[1]], ty),
            Op::In(set) => self.test(least, operands[0], terms.set(set)),
            Op::If if ty == Type::Bool => self.condition(least, term, true),
            Op::If => self.choice(least, operands, ty),
            Op::Empty | Op::Push | Op::Record => {}
        }
    }

    fn choice(&mut self, least: Binding, parts: &[Term], ty: Type) {
        self.bracketed(least > Binding::If, |text| {
            text.text += "if ";
            text.condition(Binding::Or, parts[0], true);
            text.text += " then ";
            text.term(Binding::Or, parts[1], ty);
            text.text += " else ";
            text.term(Binding::If, parts[2], ty);
        });
    }

    /// Writes that a condition has this truth.
    fn condition(&mut self, least: Binding, condition: Term, truth: bool) {
        let terms = self.writer.terms;
        if self.text.len() > MAX_CHARACTERS {
            return;
        }
        let Some([first, yes, no]) = terms.as_if(condition) else {
            return match terms.op(condition) {
                Op::In(set) if truth => {
                    self.test(least, terms.operands(condition)[0], terms.set(set))
                }
                Op::In(set) => {
                    self.test(least, terms.operands(condition)[0], &terms.set(set).complement())
                }
                _ => self.test(least, condition, &ValueSet::only(truth.into())),
            };
        };
        let is_met = |branch| terms.value(branch).map(|value| (value != 0) == truth);
        let (binding, first_truth, second) = match (is_met(yes), is_met(no)) {
            (Some(first_truth), Some(_)) => return self.condition(least, first, first_truth),
            (Some(true), None) => (Binding::Or, true, no),
            (Some(false), None) => (Binding::And, false, no),
            (None, Some(true)) => (Binding::Or, false, yes),
            (None, Some(false)) => (Binding::And, true, yes),
            (None, None) => {
                self.text += if truth { "" } else { "not " };
                return self.choice(Binding::Atom, &[first, yes, no], Type::Bool);
            }
        };
        self.bracketed(least > binding, |text| {
            text.condition(binding, first, first_truth);
            text.text += if binding == Binding::Or { " or " } else { " and " };
            text.condition(binding, second, truth);
        });
    }

    fn test(&mut self, least: Binding, subject: Term, values: &ValueSet) {
        let terms = self.writer.terms;
        let possible = terms.values(subject);
        let values = values.and(possible);
        if let (Op::Order, sides @ &[left, right]) = (terms.op(subject), terms.operands(subject)) {
            let ty = self.writer.shared_type(sides);
            return self.bracketed(least > Binding::Comparison, |text| {
                text.term(Binding::Sum, left, ty);
                text.text += &format!(" {} ", relation(&values));
                text.term(Binding::Sum, right, ty);
            });
        }
        let ty = self.writer.type_of(subject);
        if ty == Type::Bool {
            return self.bracketed(least > Binding::Not && !values.contains(1), |text| {
                text.text += if values.contains(1) { "" } else { "not " };
                text.term(Binding::Atom, subject, ty);
            });
        }
        let comparisons = comparisons(ty, &values, possible, self.writer.schema.tick_rate());
        let binding = if comparisons.len() > 1 { Binding::Or } else { Binding::Comparison };
        self.bracketed(least > binding, |text| {
            for (at, (sign, value, end)) in comparisons.into_iter().enumerate() {
                text.text += if at > 0 { " or " } else { "" };
                text.term(Binding::Sum, subject, ty);
                text.text += &format!(" {sign} ");
                text.constant(ty, value);
                if let Some(end) = end {
                    text.text += "..";
                    text.constant(ty, end);
                }
            }
        });
    }

    fn arithmetic(&mut self, least: Binding, op: Arith, sides: [Term; 2], ty: Type) {
        let writer = self.writer;
        let [left, right] = sides;
        let known = |side| writer.infer(side, false, &mut 64);
        let constant = writer.terms.value(right);
        let (binding, sign, types) = match op {
            Arith::Min => return self.call("min", &sides, ", ", ty),
            Arith::Max => return self.call("max", &sides, ", ", ty),
            Arith::Apart if constant == Some(0) => return self.call("abs", &[left], "", ty),
            Arith::Apart => return self.call("abs", &sides, " - ", ty),
            Arith::DivRounded => return self.call("round", &[left], "", Type::Number),
            Arith::Wrap => return self.neighbour(left, ty),
            // This is how a whole number serves as a number.
            Arith::Mul
                if ty == Type::Number && constant == Some(MILLI) && known(left) != Some(ty) =>
            {
                return self.term(least, left, Type::Int);
            }
            Arith::Add => (Binding::Sum, " + ", [ty, ty]),
            Arith::Sub => (Binding::Sum, " - ", [ty, ty]),
            Arith::Div => (Binding::Product, " / ", [ty, Type::Int]),
            Arith::DivNumber if ty == Type::Number => {
                let alike = known(left).or(known(right)).unwrap_or(ty);
                (Binding::Product, " / ", [alike, alike])
            }
            Arith::DivNumber => (Binding::Product, " / ", [ty, Type::Number]),
            Arith::Mul | Arith::MulNumber | Arith::MulPercent => {
                let scale = scale_of(op).unwrap_or(ty);
                let is_left_scale = known(left) == Some(scale) || known(right) == Some(ty);
                (Binding::Product, " * ", if is_left_scale { [scale, ty] } else { [ty, scale] })
            }
        };
        self.bracketed(least > binding, |text| {
            text.term(binding, left, types[0]);
            text.text += sign;
            let tighter = if binding == Binding::Sum { Binding::Product } else { Binding::Atom };
            text.term(tighter, right, types[1]);
        });
    }

    /// `next` and `prev` are a step of 1 or -1 that wraps round.
    fn neighbour(&mut self, stepped: Term, ty: Type) {
        let terms = self.writer.terms;
        match (terms.op(stepped), terms.operands(stepped)) {
            (Op::Arith(Arith::Add), &[member, step]) => {
                self.call(if step == Term::TRUE { "next" } else { "prev" }, &[member], "", ty);
            }
            _ => self.call("wrap", &[stepped], "", Type::Int),
        }
    }
}

/// The sign for some of the three orders: below, at and above.
pub fn relation(orders: &ValueSet) -> &'static str {
    match [-1, 0, 1].map(|order| orders.contains(order)) {
        [true, false, false] => "<",
        [true, true, false] => "<=",
        [false, true, false] => "==",
        [false, true, true] => ">=",
        [false, false, true] => ">",
        _ => "!=",
    }
}

/// The higher, the likelier that a person wrote the value.
pub fn roundness(ty: Type, value: Value, tick_rate: u32) -> usize {
    if ty == Type::Time {
        let is_whole = |parts: &i64| i64::from(value) * parts % i64::from(tick_rate) == 0;
        return [1, 2, 10].into_iter().filter(is_whole).count();
    }
    (1..10).take_while(|&zeros| value % 10_i32.pow(zeros) == 0).count()
}

/// The comparisons of which one holds for each of `values`: a sign, a value, and for `in` its end.
fn comparisons(
    ty: Type,
    values: &ValueSet,
    possible: &ValueSet,
    tick_rate: u32,
) -> Vec<(&'static str, Value, Option<Value>)> {
    if let Some(left_out) = possible.without(values).single().filter(|_| values.count() > 1) {
        return vec![("!=", left_out, None)];
    }
    if !ty.is_numeric() {
        return values.iter().map(|member| ("==", member, None)).collect();
    }
    let (least, greatest) = possible.ends().unwrap_or_default();
    let is_rounder = |one, other| roundness(ty, one, tick_rate) > roundness(ty, other, tick_rate);
    let comparison = |&(low, high): &(Value, Value)| match () {
        _ if low == high => ("==", low, None),
        _ if low == least && is_rounder(high.saturating_add(1), high) => ("<", high + 1, None),
        _ if low == least => ("<=", high, None),
        _ if high == greatest && is_rounder(low - 1, low) => (">", low - 1, None),
        _ if high == greatest => (">=", low, None),
        _ => ("in", low, Some(high)),
    };
    values.runs().iter().map(comparison).collect()
}
