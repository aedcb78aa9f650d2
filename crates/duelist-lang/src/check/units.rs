//! Which types go together, and what arithmetic makes of their units.

use duelist_core::{MILLI, Type};

use super::{Checker, Typed};
use crate::{
    ir::{Expr, Mistake},
    op::Arith,
    syntax::ast::{self, BinOp, ExprKind},
};

/// `value` as a `want`, if it can be one: a whole number is a number, and 0 is anything numeric.
fn convert(value: Typed, want: Type) -> Result<Expr, Type> {
    match (value.ty, want) {
        (found, want) if found == want => Ok(value.expr),
        (Type::Int, Type::Number) => Ok(Expr::arith(Arith::Mul, value.expr, Expr::Const(MILLI))),
        _ if is_zero(&value) && want.is_numeric() => Ok(value.expr),
        (found, _) => Err(found),
    }
}

fn is_zero(value: &Typed) -> bool {
    let expr = if let Expr::Flawed(folded, _) = &value.expr { folded } else { &value.expr };
    value.ty == Type::Int && matches!(expr, Expr::Const(0) | Expr::Tuned(_, 0))
}

fn unsigned(expr: &ast::Expr) -> &ast::Expr {
    if let ExprKind::Negate(inner) = &expr.kind { inner } else { expr }
}

fn is_literal(expr: &ast::Expr) -> bool {
    matches!(unsigned(expr).kind, ExprKind::Number(_))
}

impl<'a> Checker<'a> {
    pub(super) fn describe(&self, ty: Type) -> String {
        match ty {
            Type::Bool => "a condition".into(),
            Type::Int => "a whole number".into(),
            Type::Number => "a number".into(),
            Type::Percent => "a percentage".into(),
            Type::Length => "a length".into(),
            Type::Angle => "an angle".into(),
            Type::Time => "a time".into(),
            Type::Enum(id) => format!("a member of `{}`", self.schema().enums()[id.index()].name),
        }
    }

    pub(super) fn coerce(&mut self, value: Typed, want: Type, at: &ast::Expr) -> Option<Expr> {
        self.count_parts(usize::from((value.ty, want) == (Type::Int, Type::Number)), at.span);
        let found = match convert(value, want) {
            Ok(expr) => return Some(expr),
            Err(found) => found,
        };
        self.fail_with(|checker| {
            let wanted = checker.describe(want);
            let given = checker.describe(found);
            let error = checker
                .source
                .error(at.span, format!("expected {wanted}, found {given}"))
                .coded("type");
            let text = checker.source.slice(at.span);
            let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
            let number = if is_literal(at) && !text.starts_with('(') { digits } else { "2" };
            let help = match (want, found) {
                (Type::Length, _) => format!("a length is written `{number}m` or `{number}cm`"),
                (Type::Angle, _) => format!("an angle is written `{number}deg`"),
                (Type::Time, _) => {
                    format!("a time is written `{number}s`, or `{number}f` in frames")
                }
                (Type::Percent, Type::Int) if is_literal(at) => {
                    format!("a percentage is written `{number}%`")
                }
                (Type::Percent, _) => {
                    "a percentage is written `30%`; `x * 100%` makes one of a number".into()
                }
                (Type::Int, Type::Number) => "`round(x)` gives the nearest whole number".into(),
                (Type::Int | Type::Number, Type::Percent) => {
                    "a percentage goes with a share, such as `hp`, and not with a count".into()
                }
                (Type::Int | Type::Number, _) if found.is_numeric() => {
                    "leave the unit out, or divide it away, as in `distance / 1m`".into()
                }
                (Type::Bool, _) => format!("compare it with something: `{text} == ...`"),
                (Type::Enum(of), _) => {
                    return error
                        .label(format!("this is {given}"))
                        .suggest(text, checker.members(of));
                }
                _ => return error.label(format!("this is {given}")),
            };
            error.label(format!("this is {given}")).help(help)
        })
    }

    /// Checks expressions that must share a type, and finds that type.
    pub(super) fn alike(
        &mut self,
        exprs: impl IntoIterator<Item = &'a ast::Expr>,
        hint: Option<Type>,
    ) -> Option<(Type, Vec<Expr>)> {
        let exprs: Vec<_> = exprs.into_iter().collect();
        // A bare number or an enum's member takes its meaning from the others, so it goes last.
        let lead = exprs.iter().position(|expr| match &unsigned(expr).kind {
            ExprKind::Number(number) => number.unit.is_some(),
            ExprKind::Name(name) => self.has_value(&name.text),
            _ => true,
        });
        let lead = lead.unwrap_or(0);
        let mut leader = Some(self.expr(exprs.get(lead)?, hint)?);
        let mut ty = leader.as_ref()?.ty;
        let values =
            self.each(exprs.iter().enumerate(), |checker, (at, expr)| match at == lead {
                true => leader.take(),
                false => checker.expr(expr, Some(ty)),
            })?;
        if ty == Type::Int {
            let all_zero = values.iter().all(|value| value.ty != Type::Int || is_zero(value));
            let wider = |other: &Type| *other == Type::Number || all_zero && *other != Type::Int;
            ty = values.iter().map(|value| value.ty).find(wider).unwrap_or(ty);
        }
        let coerced = self.each(values.into_iter().zip(exprs), |c, (v, at)| c.coerce(v, ty, at));
        Some((ty, coerced?))
    }

    /// Like [`Checker::alike`], for values that can be added and ordered.
    pub(super) fn numeric<const N: usize>(
        &mut self,
        exprs: [&'a ast::Expr; N],
    ) -> Option<(Type, [Expr; N])> {
        let (ty, values) = self.alike(exprs, None)?;
        if !ty.is_numeric() {
            let message = format!("expected a quantity, found {}", self.describe(ty));
            return self.mismatch(
                exprs[0].span,
                message,
                "it cannot be added or ordered; only `==` and `!=` work on it",
            );
        }
        Some((ty, values.try_into().ok()?))
    }

    pub(super) fn binary(&mut self, op: BinOp, [left, right]: &'a [ast::Expr; 2]) -> Option<Typed> {
        use Type::{Int, Number, Percent};
        if let BinOp::Add | BinOp::Sub = op {
            let (ty, [left, right]) = self.numeric([left, right])?;
            return Some(Typed { expr: Expr::arith(additive(op), left, right), ty });
        }
        let span = left.span.to(right.span);
        let a = self.expr(left, None);
        let b = self.expr(right, None);
        let mut a = a?;
        let b = b?;
        if (op, a.ty, b.ty) == (BinOp::Div, Int, Number) {
            a = Typed { expr: self.coerce(a, Number, left)?, ty: Number };
        }
        let rule = match (op, a.ty, b.ty) {
            _ if !a.ty.is_numeric() || !b.ty.is_numeric() => None,
            (BinOp::Mul, Int, ty) | (BinOp::Mul, ty, Int) => Some((Arith::Mul, ty)),
            (BinOp::Mul, Number, ty) | (BinOp::Mul, ty, Number) => Some((Arith::MulNumber, ty)),
            (BinOp::Mul, Percent, ty) | (BinOp::Mul, ty, Percent) => Some((Arith::MulPercent, ty)),
            (BinOp::Div, ty, Int) => Some((Arith::Div, ty)),
            (BinOp::Div, ty, Number) => Some((Arith::DivNumber, ty)),
            (BinOp::Div, top, bottom) if top == bottom => Some((Arith::DivNumber, Number)),
            _ => None,
        };
        let Some((arith, ty)) = rule else {
            let verb = if op == BinOp::Mul { "multiply" } else { "divide" };
            let message =
                format!("cannot {verb} {} by {}", self.describe(a.ty), self.describe(b.ty));
            return self.mismatch(span, message, "scale by a plain number, or divide like by like");
        };
        if op == BinOp::Div {
            let site = self.mistake_site(right.span, Mistake::DivisionByZero);
            return Some(Typed { expr: Expr::Divide(arith, site, Box::new([a.expr, b.expr])), ty });
        }
        Some(Typed { expr: Expr::arith(arith, a.expr, b.expr), ty })
    }
}

pub(super) fn additive(op: BinOp) -> Arith {
    if op == BinOp::Add { Arith::Add } else { Arith::Sub }
}
