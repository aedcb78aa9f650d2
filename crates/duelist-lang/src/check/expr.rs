//! Checks expressions.

use duelist_core::{Index, MILLI, Quantity, Type};

use super::{Checker, Typed, names::Binding, ranges::Ends};
use crate::{
    ir::{Cell, Expr, Home, Mistake, Subscript, Test},
    op::{Arith, Compare},
    source::Span,
    syntax::{
        ast::{self, ExprKind, Name},
        bad_number,
    },
};

impl<'a> Checker<'a> {
    /// An expression of the type `want`.
    pub(super) fn typed(&mut self, expr: &'a ast::Expr, want: Type) -> Option<Expr> {
        let value = self.expr(expr, Some(want))?;
        self.coerce(value, want, expr)
    }

    pub(super) fn condition(&mut self, expr: &'a ast::Expr) -> Option<Expr> {
        self.typed(expr, Type::Bool).map(|checked| self.as_test(checked, expr))
    }

    pub(super) fn guard(&mut self, guard: Option<&'a ast::Expr>) -> Option<Expr> {
        guard.map_or(Some(Expr::TRUE), |guard| self.condition(guard))
    }

    /// Gives a plain true-or-false value a site, so that a trace can report it.
    pub(super) fn as_test(&mut self, checked: Expr, written: &ast::Expr) -> Expr {
        match checked {
            Expr::Const(_)
            | Expr::Tuned(..)
            | Expr::Flawed(..)
            | Expr::Local(_)
            | Expr::Read(_)
            | Expr::Select(_) => {
                self.test(written.span, Test::Compare(Compare::Unequal, checked, Expr::Const(0)))
            }
            _ => checked,
        }
    }

    pub(super) fn test(&mut self, span: Span, test: Test) -> Expr {
        Expr::Test(self.site(span), Box::new(test))
    }

    /// An expression of any type. `hint` says which enum a bare name or id should be looked for in.
    pub(super) fn expr(&mut self, expr: &'a ast::Expr, hint: Option<Type>) -> Option<Typed> {
        self.nested(expr.span, |checker| match &expr.kind {
            ExprKind::Bool(truth) => {
                Some(Typed { expr: Expr::Const((*truth).into()), ty: Type::Bool })
            }
            ExprKind::Number(number) => checker.number(*number, expr.span, hint),
            ExprKind::Name(name) => checker.name(name, hint),
            ExprKind::Call(call) => checker.call(call),
            ExprKind::Element(name, index) => {
                let binding = checker.binding(name)?;
                checker.value_of(binding, name, vec![index])
            }
            ExprKind::List(_) => {
                let help = "a list gives an array its values: `let band[3] = [1m, 2m, 4m]`";
                checker.fail(expr.span, "a list has no meaning here".into(), help)
            }
            ExprKind::Negate(inner) => {
                checker.count_parts(1, expr.span);
                let (ty, [inner]) = checker.numeric([inner])?;
                Some(Typed { expr: Expr::arith(Arith::Sub, Expr::Const(0), inner), ty })
            }
            ExprKind::Binary(op, sides) => {
                checker.count_parts(1, expr.span);
                checker.binary(*op, sides)
            }
            ExprKind::Select(parts) => checker.select(parts, hint),
            ExprKind::Random(written) => {
                let written = written.each_ref();
                let (ty, bounds) = checker.numeric(written)?;
                checker.check_range_of_roll(&Ends { ty, written, checked: bounds.each_ref() })?;
                let roll = checker.measured_site(expr.span, ty, false);
                let mistake = checker.mistake_site(expr.span, Mistake::BackwardRange);
                Some(Typed { expr: Expr::Random(roll, mistake, Box::new(bounds)), ty })
            }
            _ => checker.logic(expr).map(|expr| Typed { expr, ty: Type::Bool }),
        })
    }

    fn logic(&mut self, expr: &'a ast::Expr) -> Option<Expr> {
        let (test, ty, names_bound) = match &expr.kind {
            ExprKind::Not(inner) => return Some(Expr::Not(Box::new(self.condition(inner)?))),
            ExprKind::All(parts) => {
                return Some(Expr::All(self.each(parts, Self::condition)?.into()));
            }
            ExprKind::Any(parts) => {
                return Some(Expr::Any(self.each(parts, Self::condition)?.into()));
            }
            ExprKind::Chance(odds) => {
                (Test::Chance(self.typed(odds, Type::Percent)?), Type::Percent, false)
            }
            ExprKind::Compare(compare, sides) => {
                let is_order = !matches!(compare, Compare::Equal | Compare::Unequal);
                let (ty, [left, right]) = match is_order {
                    true => self.numeric(sides.each_ref())?,
                    false => self
                        .alike(sides.iter(), None)
                        .and_then(|(ty, both)| Some((ty, both.try_into().ok()?)))?,
                };
                let is_named = ty.is_numeric() && !matches!(sides[1].kind, ExprKind::Number(_));
                (Test::Compare(*compare, left, right), ty, is_named)
            }
            ExprKind::Between(parts) => {
                let (ty, [value, low, high]) = self.numeric(parts.each_ref())?;
                let written = [&parts[1], &parts[2]];
                self.check_range_of_test(&Ends { ty, written, checked: [&low, &high] });
                (Test::Between { value, low, high }, ty, false)
            }
            ExprKind::Sector(parts, centre) => {
                let [angle, width] = parts.each_ref().map(|part| self.typed(part, Type::Angle));
                let test = Test::Sector { angle: angle?, centre: centre * MILLI, width: width? };
                (test, Type::Angle, false)
            }
            _ => return None,
        };
        Some(Expr::Test(self.measured_site(expr.span, ty, names_bound), Box::new(test)))
    }

    fn select(&mut self, parts: &'a [ast::Expr; 3], hint: Option<Type>) -> Option<Typed> {
        let tunings = self.tunings;
        let condition = self.condition(&parts[0]);
        let is_tuned = self.tunings != tunings;
        let (ty, sides) = self.alike(&parts[1..], hint)?;
        let [yes, no] = sides.try_into().ok()?;
        let condition = condition?;
        // Settled once here, and not again at every call that expands it.
        let condition = match condition.constant(&self.brain.constants) {
            None => condition,
            Some(truth) => {
                let settled =
                    if is_tuned { Expr::Tuned(self.tuning(), truth) } else { Expr::Const(truth) };
                match condition.is_flawed(&self.brain.constants) {
                    true => Expr::Flawed(settled.into(), self.add_function(condition)),
                    false => settled,
                }
            }
        };
        Some(Typed { expr: Expr::Select(Box::new([condition, yes, no])), ty })
    }

    fn number(&mut self, number: Quantity, span: Span, hint: Option<Type>) -> Option<Typed> {
        if let (Some(ty @ Type::Enum(of)), Type::Int) = (hint, number.ty()) {
            let member = self.member(of, &Name { text: number.to_string().into(), span })?;
            return Some(Typed { expr: Expr::Const(member), ty });
        }
        match number.to_value(number.ty(), self.schema().tick_rate()) {
            Ok(value) => Some(Typed { expr: Expr::Const(value), ty: number.ty() }),
            Err(error) => {
                self.fail_with(|checker| bad_number(error).at(checker.source.place(span)))
            }
        }
    }

    pub(super) fn name(&mut self, name: &'a Name, hint: Option<Type>) -> Option<Typed> {
        if let Some(local) = self.local(&name.text) {
            return local;
        }
        if let Some(ty @ Type::Enum(of)) = hint {
            let is_member = self.enums.member(of, &name.text).is_some();
            if is_member || !self.has_value(&name.text) && !name.text.contains('.') {
                return Some(Typed { expr: Expr::Const(self.member(of, name)?), ty });
            }
        }
        let binding = self.binding(name)?;
        self.value_of(binding, name, Vec::new())
    }

    /// Reads a binding with these indices.
    pub(super) fn value_of(
        &mut self,
        binding: Binding,
        name: &Name,
        given: Vec<&'a ast::Expr>,
    ) -> Option<Typed> {
        match binding {
            Binding::Cell { ty, home, indices, .. } => {
                let tuned = &self.brain.annotations.tuned_arrays;
                self.tunings +=
                    u32::from(matches!(home, Home::Constant(at) if tuned.contains(&at)));
                Some(Typed { expr: Expr::Read(self.cell(home, &indices, name, given)?), ty })
            }
            Binding::Function { params, .. } if !given.is_empty() && !params.is_empty() => {
                let message = format!("`{}` is a function, not an array", name.text);
                self.fail(name.span, message, format!("write `{}(...)`", name.text))
            }
            _ if !given.is_empty() => self.wrong_indices(name, &[]),
            Binding::Const(ty, value) => Some(Typed { expr: Expr::Const(value), ty }),
            Binding::Flawed(folded, written) => {
                let Typed { expr, ty } = self.value_of(*folded, name, given)?;
                Some(Typed { expr: Expr::Flawed(expr.into(), written), ty })
            }
            Binding::Tuned(ty, value, id) => {
                self.tunings += 1;
                Some(Typed { expr: Expr::Tuned(id, value), ty })
            }
            Binding::Function { ty, id, params } => {
                Some(Typed { expr: Expr::Call(id, self.args(name, &[], &params)?.into()), ty })
            }
        }
    }

    pub(super) fn cell(
        &mut self,
        home: Home,
        indices: &[Index],
        name: &Name,
        given: Vec<&'a ast::Expr>,
    ) -> Option<Cell> {
        if given.len() != indices.len() {
            return self.wrong_indices(name, indices);
        }
        let indices = self.each(given.into_iter().zip(indices), |checker, (given, &index)| {
            let expr = checker.typed(given, index.ty())?;
            let count = checker.schema().extent(index);
            let at = expr.constant(&checker.brain.constants).unwrap_or(0);
            if !(0..count as i32).contains(&at) {
                let message = format!("`{}` has no element {at}", name.text);
                return checker.fail(
                    given.span,
                    message,
                    format!("it has {count}, counted from 0"),
                );
            }
            let site = checker.mistake_site(name.span, Mistake::IndexOutOfRange);
            Some(Subscript { index: expr, count, site })
        })?;
        Some(Cell { home, indices: indices.into() })
    }

    fn wrong_indices<T>(&mut self, name: &Name, indices: &[Index]) -> Option<T> {
        let text = &name.text;
        if indices.is_empty() {
            return self.fail(
                name.span,
                format!("`{text}` is one value, and takes no index"),
                format!("write `{text}`"),
            );
        }
        let wanted: Vec<_> = indices.iter().map(|index| self.describe(index.ty())).collect();
        let help = match self.declared.contains_key(text.as_str()) {
            true => format!("write `{text}[...]`"),
            false => format!("write `{text}(...)`"),
        };
        self.fail(name.span, format!("`{text}` is looked up by {}", wanted.join(" and ")), help)
    }
}
