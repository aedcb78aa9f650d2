//! Writes one term in the brain's own language.

use duelist_core::{MILLI, Type, Value};

use super::{Writer, relation, roundness, scale_of, show_value};
use crate::{
    op::Arith,
    symbolic::{Op, Term, ValueSet},
};

/// The most characters of one term. Terms share their parts, so one can be far longer than its brain.
const MAX_CHARACTERS: usize = 2000;

/// How tightly an expression binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

/// A term that is being written.
pub(super) struct Text<'a> {
    pub writer: Writer<'a>,
    pub text: String,
}

impl Text<'_> {
    pub(super) fn finish(mut self) -> String {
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
    pub(super) fn term(&mut self, least: Binding, term: Term, ty: Type) {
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

    pub(super) fn test(&mut self, least: Binding, subject: Term, values: &ValueSet) {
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
