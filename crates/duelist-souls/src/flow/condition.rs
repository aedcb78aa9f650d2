//! Splits the way at a condition, and narrows what was tested on each side.

use std::ops::Range;

use super::{
    interval::Interval,
    machine::Machine,
    store::{Cell, Mark, Path, Source},
    value::{Atom, Value},
};
use crate::syntax::{Binary, BinaryOp, Expr, ExprKind, Name, Span, UnaryOp};

/// Why a condition cannot go one way: a comparison of a roll, a distance or health, or `None` for any
/// other reason.
pub(crate) type Cause = Option<Foregone>;

/// A comparison that can have only one result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Foregone {
    pub span: Span,
    /// The reading in it.
    pub subject: Span,
    pub source: Source,
    /// What that can be by then.
    pub range: Interval,
    /// Only earlier tests of the same reading decide it.
    pub is_shadowed: bool,
    /// The other side is written as a number.
    pub is_literal: bool,
    /// The other side is just where an earlier test cut the range.
    pub is_tie: bool,
}

/// Health goes up to 1. A threshold just above that, or of 100 or more, is a switch.
const PERCENTAGES: Range<f64> = 2.0..100.0;

pub(super) type Side<'a> = Result<Path<'a>, Cause>;

/// The ways on from a condition, each from the state before it.
pub(super) struct Split<'a> {
    pub yes: Side<'a>,
    pub no: Side<'a>,
}

impl<'a> Split<'a> {
    /// The side for `truth`, then the other.
    pub(super) fn sides(self, truth: bool) -> (Side<'a>, Side<'a>) {
        if truth { (self.yes, self.no) } else { (self.no, self.yes) }
    }

    fn from_sides(truth: bool, that: Side<'a>, other: Side<'a>) -> Split<'a> {
        if truth { Split { yes: that, no: other } } else { Split { yes: other, no: that } }
    }

    fn truths(&self) -> Value<'a> {
        let sides = [(false, &self.no), (true, &self.yes)].into_iter();
        sides.filter(|(_, side)| side.is_ok()).map(|(truth, _)| Atom::Bool(truth)).collect()
    }
}

/// An evaluated expression, with the cell that a test of it tells about.
struct Operand<'a> {
    expr: &'a Expr,
    value: Value<'a>,
    cell: Option<Cell>,
}

impl<'a> Machine<'a> {
    /// Leaves the store as it was.
    pub(super) fn test(&mut self, expr: &'a Expr) -> Split<'a> {
        self.tested(expr).1
    }

    /// A comparison or a `not`, for its value.
    pub(super) fn truth(&mut self, expr: &'a Expr) -> Value<'a> {
        let (value, Split { yes, no }) = self.tested(expr);
        self.store.rejoin(self.store.mark(), yes.into_iter().chain(no).collect());
        if value.is_never() { Value::any_bool() } else { value }
    }

    /// As [`Machine::test`], with the condition's value.
    pub(super) fn tested(&mut self, expr: &'a Expr) -> (Value<'a>, Split<'a>) {
        self.depth += 1;
        let boolean = |split: Split<'a>| (split.truths(), split);
        let tested = match &expr.bare().kind {
            ExprKind::Unary(UnaryOp::Not, operand) => {
                let Split { yes, no } = self.test(operand);
                boolean(Split { yes: no, no: yes })
            }
            ExprKind::Binary(it) if it.op.is_comparison() => boolean(self.compare(it)),
            ExprKind::Binary(it) if matches!(it.op, BinaryOp::And | BinaryOp::Or) => self.logic(it),
            _ => self.each_outcome(expr.bare(), |this, mark, operand| {
                let [yes, no] = [true, false].map(|truth| {
                    this.narrowed(mark, [(operand.cell, operand.value.being(truth))]).ok_or(None)
                });
                Split { yes, no }
            }),
        };
        self.depth -= 1;
        tested
    }

    fn logic(&mut self, binary: &'a Binary) -> (Value<'a>, Split<'a>) {
        let goes_on = binary.op == BinaryOp::And;
        let mark = self.store.mark();
        let (left, split) = self.tested(&binary.left);
        let (onward, short) = split.sides(goes_on);
        let cut = if short.is_ok() { left.being(!goes_on) } else { Value::Never };
        let Ok(onward) = onward else { return (cut, Split::from_sides(goes_on, onward, short)) };
        self.store.follow(onward);
        let (right, split) = self.tested(&binary.right);
        let (through, late) = split.sides(goes_on);
        let [through, late] = [through, late].map(|side| side.map(|path| self.rebased(mark, path)));
        self.store.undo(mark);
        (cut.with(&right), Split::from_sides(goes_on, through, self.any_of(vec![short, late])))
    }

    /// `path` from the present state, as a path from `mark`.
    fn rebased(&mut self, mark: Mark, path: Path<'a>) -> Path<'a> {
        let here = self.store.mark();
        self.store.follow(path);
        let rebased = self.store.since(mark);
        self.store.undo(here);
        rebased
    }

    fn any_of(&mut self, sides: Vec<Side<'a>>) -> Side<'a> {
        let causes = sides.iter().filter_map(|side| *side.as_ref().err()?);
        let cause = causes.max_by_key(|cause| cause.is_shadowed);
        self.store.merge(sides.into_iter().flatten().collect()).ok_or(cause)
    }

    /// Judges each way out of a call apart, so that a result stays tied to what led to it.
    fn each_outcome(
        &mut self,
        expr: &'a Expr,
        judge: impl Fn(&mut Self, Mark, Operand<'a>) -> Split<'a>,
    ) -> (Value<'a>, Split<'a>) {
        let mark = self.store.mark();
        let outcomes = match expr.as_call() {
            Some(call) => {
                let exits = self.exits(call, expr.span).into_iter();
                exits.map(|exit| (Some(exit.path), exit.values.get(0))).collect()
            }
            None => vec![(None, self.value(expr))],
        };
        let mut all = Value::Never;
        let mut yes = vec![];
        let mut no = vec![];
        for (path, value) in outcomes {
            path.into_iter().for_each(|path| self.store.follow(path));
            let operand = self.operand(expr, value);
            all = all.with(&operand.value);
            let split = judge(self, mark, operand);
            self.store.undo(mark);
            yes.push(split.yes);
            no.push(split.no);
        }
        (all, Split { yes: self.any_of(yes), no: self.any_of(no) })
    }

    fn operand(&mut self, expr: &'a Expr, value: Value<'a>) -> Operand<'a> {
        let cell = match (&value, &expr.bare().kind) {
            (Value::One(Atom::Reading(cell)), _) => Some(*cell),
            (_, ExprKind::Name(Name::Local(local))) => Some(self.local(*local)),
            _ => None,
        };
        Operand { expr, value: self.store.plain(&value).clone(), cell }
    }

    /// The path from `mark` on which each cell has its value, unless a value is impossible.
    fn narrowed<const N: usize>(
        &mut self,
        mark: Mark,
        parts: [(Option<Cell>, Value<'a>); N],
    ) -> Option<Path<'a>> {
        if parts.iter().any(|(_, value)| value.is_never()) {
            return None;
        }
        let here = self.store.mark();
        for (cell, value) in parts {
            if let Some(cell) = cell.filter(|&cell| *self.store.get(cell) != value) {
                self.store.set(cell, value);
            }
        }
        let path = self.store.since(mark);
        self.store.undo(here);
        Some(path)
    }

    fn compare(&mut self, binary: &'a Binary) -> Split<'a> {
        let judge = |this: &mut Self, mark, mut left: Operand<'a>| {
            let right = this.value(&binary.right);
            let mut right = this.operand(&binary.right, right);
            // A call on the right may have assigned to the variable on the left.
            left.cell = left.cell.filter(|&cell| *this.store.get(cell) == left.value);
            this.store.steps += left.value.atoms().len() * right.value.atoms().len();
            for (own, other) in [(&left, &right), (&right, &left)] {
                this.note_arrival(binary, own, other);
                this.note_percentage(binary, own, other);
            }
            this.isolate(&mut left, &mut right);
            this.isolate(&mut right, &mut left);
            let [yes, no] =
                [binary.op, negated(binary.op)].map(|op| this.side(mark, op, &left, &right));
            Split { yes, no }
        };
        if matches!(binary.right.kind, ExprKind::Nil | ExprKind::Bool(_) | ExprKind::Number(_)) {
            return self.each_outcome(&binary.left, judge).1;
        }
        let mark = self.store.mark();
        let left = self.value(&binary.left);
        let left = self.operand(&binary.left, left);
        let split = judge(self, mark, left);
        self.store.undo(mark);
        split
    }

    /// Turns `roll + 10 <= 60` into `roll <= 50`, which tells about the roll.
    fn isolate(&mut self, own: &mut Operand<'a>, other: &mut Operand<'a>) -> Option<()> {
        let limit = other.value.as_number()?;
        let (subject, offset) = shifted(own.expr)?;
        // With fractions, rounding could open a gap between two tests that meet.
        let limit = (limit.fract() == 0.0 && offset.fract() == 0.0).then_some(limit - offset)?;
        let value = self.value(subject);
        let reading = self.operand(subject, value);
        if let Source::Roll(_) | Source::Distance = self.store.source(reading.cell?)? {
            *own = reading;
            other.value = Value::number(limit);
            other.cell = None;
        }
        Some(())
    }

    fn side(
        &mut self,
        mark: Mark,
        op: BinaryOp,
        left: &Operand<'a>,
        right: &Operand<'a>,
    ) -> Side<'a> {
        let views = [(left, op, right), (right, mirrored(op), left)];
        let parts = views.map(|(own, op, other)| (own.cell, own.value.passing(op, &other.value)));
        self.narrowed(mark, parts).ok_or_else(|| {
            let span = left.expr.span.to(right.expr.span);
            views.into_iter().find_map(|(own, op, other)| self.foregone(span, own, op, other))
        })
    }

    fn foregone(
        &mut self,
        span: Span,
        own: &Operand<'a>,
        op: BinaryOp,
        other: &Operand<'a>,
    ) -> Cause {
        let source = self.store.source(own.cell?).filter(|_| self.in_script())?;
        let at_first = match source {
            Source::Roll(range) => range,
            // A test that only the caller makes needless is a precaution, and no fault.
            Source::Distance | Source::Health => {
                self.store.before(own.cell?, self.frame.entry).hull()?
            }
            _ => return None,
        };
        let is_shadowed = !Value::from(Atom::Number(at_first)).passing(op, &other.value).is_never();
        let range =
            own.value.hull().filter(|_| is_shadowed || matches!(source, Source::Roll(_)))?;
        Some(Foregone {
            span,
            subject: own.expr.span,
            source,
            range,
            is_tie: other.value.as_number().is_some_and(|it| range.borders(it)),
            is_shadowed,
            is_literal: other.expr.fold(&|_| None).is_some(),
        })
    }

    fn note_percentage(&mut self, binary: &Binary, own: &Operand<'a>, other: &Operand<'a>) {
        if own.cell.and_then(|cell| self.store.source(cell)) == Some(Source::Health)
            && other.value.as_number().is_some_and(|it| PERCENTAGES.contains(&it))
            && self.in_script()
        {
            self.record.percentages.insert(binary.left.span.to(binary.right.span));
        }
    }

    /// Records a test of which effect has raised the interrupt.
    fn note_arrival(&mut self, binary: &Binary, own: &Operand<'a>, other: &Operand<'a>) {
        if own.cell.and_then(|cell| self.store.source(cell)) != Some(Source::Arrival) {
            return;
        }
        if !matches!(binary.op, BinaryOp::Eq | BinaryOp::Ne) {
            self.record.handles_any_effect = true;
            return;
        }
        self.within(binary.left.span.to(binary.right.span), |this| this.handle(&other.value));
    }
}

/// A local plus or minus a number.
fn shifted(expr: &Expr) -> Option<(&Expr, f64)> {
    let ExprKind::Binary(it) = &expr.bare().kind else { return None };
    let (subject, offset) = match (it.op, it.left.fold(&|_| None), it.right.fold(&|_| None)) {
        (BinaryOp::Add, None, Some(offset)) => (&it.left, offset),
        (BinaryOp::Add, Some(offset), None) => (&it.right, offset),
        (BinaryOp::Sub, None, Some(offset)) => (&it.left, -offset),
        _ => return None,
    };
    matches!(subject.kind, ExprKind::Name(Name::Local(_))).then_some((subject, offset))
}

fn negated(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Lt => BinaryOp::Ge,
        BinaryOp::Le => BinaryOp::Gt,
        BinaryOp::Gt => BinaryOp::Le,
        BinaryOp::Ge => BinaryOp::Lt,
        BinaryOp::Eq => BinaryOp::Ne,
        _ => BinaryOp::Eq,
    }
}

/// The operator with its sides swapped.
fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Lt => BinaryOp::Gt,
        BinaryOp::Le => BinaryOp::Ge,
        BinaryOp::Gt => BinaryOp::Lt,
        BinaryOp::Ge => BinaryOp::Le,
        symmetric => symmetric,
    }
}
