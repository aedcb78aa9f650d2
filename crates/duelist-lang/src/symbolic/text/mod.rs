//! Terms in words.

mod expression;

use duelist_core::{Quantity, Schema, Type, Value};

use super::{Op, Term, Terms, ValueSet};
use crate::{op::Arith, tree::Signature};
use expression::{Binding, Text};

/// A quantity as a brain would write it. A time is in seconds if it is whole tenths of one.
pub fn show_value(ty: Type, value: Value, tick_rate: u32) -> String {
    let tenths = i64::from(value) * 10;
    let tick_rate = i64::from(tick_rate);
    if ty == Type::Time && value != Value::MAX && tenths % tick_rate == 0 {
        return format!("{}s", (tenths / tick_rate) as f64 / 10.0);
    }
    Quantity::of(ty, value).map_or_else(|| value.to_string(), |quantity| quantity.to_string())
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
