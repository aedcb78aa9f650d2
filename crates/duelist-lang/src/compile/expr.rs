//! Compiles expressions, folding whatever is already known.

use duelist_core::{Site, Value};

use super::emitter::{Emitted, Emitter};
use crate::{
    ir::{self, Cell, Expr, FunctionId, Home, Test},
    op::{
        Arith, Compare, Element, Fork, Mark, Op, Operand, RangeTest, Slot, Space, Subscript,
        in_sector,
    },
};

/// Where a cell turned out to be.
pub(super) enum Location {
    Fixed(Operand),
    Indexed(Element),
}

impl Emitter<'_> {
    /// The expression's value. It may be in a scratch word, which the caller's scope frees.
    pub(super) fn value(&mut self, expr: &Expr) -> Emitted<Operand> {
        self.nested(|emitter| match expr {
            Expr::Const(value) | Expr::Tuned(_, value) => Ok(Operand::Const(*value)),
            Expr::Flawed(folded, written) => {
                emitter.report_mistakes(*written)?;
                emitter.value(folded)
            }
            Expr::Local(local) => Ok(emitter.locals[local.0 as usize]),
            Expr::Read(cell) => emitter.locate(cell).and_then(|found| emitter.read(&found)),
            Expr::Call(function, args) => emitter.expand(*function, args, Self::value),
            Expr::Arith(op, sides) => {
                emitter.combine(sides, |emitter, left, right| emitter.arith(*op, left, right, None))
            }
            Expr::Divide(op, site, sides) => emitter.divide(*op, *site, sides, None),
            Expr::Random(site, mistake, bounds) => emitter.combine(bounds, |emitter, low, high| {
                let to = emitter.scratch();
                emitter.emit_at(*site, Op::Roll(to, low, high, *mistake))?;
                Ok(Operand::Slot(to))
            }),
            Expr::Select(parts) => emitter.select(&parts[0], &parts[1], &parts[2]),
            Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Test(..) => {
                emitter.select(expr, &Expr::TRUE, &Expr::Const(0))
            }
        })
    }

    /// Puts the expression's value in `to`.
    pub(super) fn value_into(&mut self, to: Slot, expr: &Expr) -> Emitted<()> {
        self.scoped(|emitter| {
            let value = match expr {
                Expr::Arith(op, sides) => emitter.combine(sides, |emitter, left, right| {
                    emitter.arith(*op, left, right, Some(to))
                })?,
                Expr::Divide(op, site, sides) => emitter.divide(*op, *site, sides, Some(to))?,
                _ => emitter.value(expr)?,
            };
            if value == Operand::Slot(to) { Ok(()) } else { emitter.emit(Op::Set(to, value)) }
        })
    }

    /// Hands two values to one operation, whose result may reuse their scratch words.
    fn combine(
        &mut self,
        [left, right]: &[Expr; 2],
        operate: impl FnOnce(&mut Self, Operand, Operand) -> Emitted<Operand>,
    ) -> Emitted<Operand> {
        let (left, right) =
            self.scoped(|emitter| Ok((emitter.value(left)?, emitter.value(right)?)))?;
        operate(self, left, right)
    }

    pub(super) fn arith(
        &mut self,
        op: Arith,
        left: Operand,
        right: Operand,
        to: Option<Slot>,
    ) -> Emitted<Operand> {
        if let (Operand::Const(left), Operand::Const(right)) = (left, right) {
            return Ok(Operand::Const(op.apply(left, right)));
        }
        let to = to.unwrap_or_else(|| self.scratch());
        self.emit(Op::Arith(to, op, left, right)).map(|()| Operand::Slot(to))
    }

    fn divide(
        &mut self,
        op: Arith,
        site: Site,
        sides: &[Expr; 2],
        to: Option<Slot>,
    ) -> Emitted<Operand> {
        self.combine(sides, |emitter, left, right| {
            let statement = std::mem::replace(&mut emitter.site, site);
            if let (Operand::Const(_), Operand::Const(0)) = (left, right) {
                emitter.emit(Op::Mistake)?;
            }
            let quotient = emitter.arith(op, left, right, to);
            emitter.site = statement;
            quotient
        })
    }

    /// Works out a constant as it was `written`, only for the mistakes that it makes.
    pub(super) fn report_mistakes(&mut self, written: FunctionId) -> Emitted<()> {
        self.scoped(|emitter| emitter.expand(written, &[], Self::value).map(drop))
    }

    fn select(&mut self, condition: &Expr, yes: &Expr, no: &Expr) -> Emitted<Operand> {
        if let Expr::Flawed(settled, written) = condition {
            self.report_mistakes(*written)?;
            return self.select(settled, yes, no);
        }
        if let Expr::Const(truth) | Expr::Tuned(_, truth) = *condition {
            return self.value(if truth != 0 { yes } else { no });
        }
        let to = self.scratch();
        let done = self.label();
        let fork = Fork { yes: self.label(), no: self.label() };
        self.branch(condition, fork)?;
        for (label, side) in [(fork.yes, yes), (fork.no, no)] {
            self.place(label);
            self.value_into(to, side)?;
            self.jump(done)?;
        }
        self.place(done);
        Ok(Operand::Slot(to))
    }

    fn expand<T>(
        &mut self,
        function: FunctionId,
        args: &[Expr],
        emit: impl FnOnce(&mut Self, &Expr) -> Emitted<T>,
    ) -> Emitted<T> {
        let args = args.iter().map(|arg| self.value(arg)).collect::<Emitted<_>>()?;
        let outer = std::mem::replace(&mut self.locals, args);
        let emitted = emit(self, &self.brain.functions[function.0 as usize]);
        self.locals = outer;
        emitted
    }

    pub(super) fn locate(&mut self, cell: &Cell) -> Emitted<Location> {
        let (space, mut base) = match cell.home {
            Home::Variable(id) => (Space::Mind, self.layout.variables[id.0 as usize].0),
            Home::Sense(offset) => (Space::Senses, offset),
            Home::Constant(offset) => (Space::Constants, offset),
        };
        let mut stride: u32 = cell.indices.iter().map(|each| each.count).product();
        let mut indices = Vec::new();
        for ir::Subscript { index, count, site } in &cell.indices {
            stride /= count;
            let subscript =
                Subscript { index: self.value(index)?, last: *count as Value - 1, stride };
            match subscript.index {
                Operand::Const(index) => {
                    if subscript.is_outside(index) {
                        self.emit_at(*site, Op::Mistake)?;
                    }
                    base += subscript.offset(index);
                }
                _ => indices.push(subscript),
            }
        }
        Ok(Location::Fixed(match space {
            _ if !indices.is_empty() => {
                let indices = indices.as_slice().into();
                let site = Some(cell.indices[0].site);
                return Ok(Location::Indexed(Element { space, base, indices, site }));
            }
            Space::Mind => Operand::Slot(Slot(base)),
            Space::Senses => {
                self.emit(Op::Mark(Mark::Sensed(base))).map(|()| Operand::Sense(base))?
            }
            Space::Constants => Operand::Const(self.brain.constants[base as usize]),
        }))
    }

    pub(super) fn read(&mut self, location: &Location) -> Emitted<Operand> {
        match location {
            Location::Fixed(operand) => Ok(*operand),
            Location::Indexed(element) => {
                let to = self.scratch();
                let site = element.site.unwrap_or(self.site);
                self.emit_at(site, Op::Load(to, Box::new(element.clone())))?;
                Ok(Operand::Slot(to))
            }
        }
    }

    /// Goes to one side of `fork` or the other, and never falls through.
    pub(super) fn branch(&mut self, condition: &Expr, fork: Fork) -> Emitted<()> {
        self.scoped(|emitter| match condition {
            Expr::Const(truth) => emitter.jump(*fork.take(*truth != 0)),
            Expr::Not(inner) => emitter.branch(inner, fork.reversed()),
            Expr::All(parts) | Expr::Any(parts) => {
                let all = matches!(condition, Expr::All(_));
                for part in parts {
                    let on = emitter.label();
                    let fork = if all { Fork { yes: on, ..fork } } else { Fork { no: on, ..fork } };
                    emitter.branch(part, fork)?;
                    emitter.place(on);
                }
                emitter.jump(*fork.take(all))
            }
            Expr::Call(function, args) => {
                emitter.expand(*function, args, |e, body| e.branch(body, fork))
            }
            Expr::Test(site, test) => emitter.test(*site, test, fork),
            _ => {
                let value = emitter.value(condition)?;
                emitter.compare(emitter.site, Compare::Unequal, [value, Operand::Const(0)], fork)
            }
        })
    }

    fn test(&mut self, site: Site, test: &Test, fork: Fork) -> Emitted<()> {
        let op = match test {
            Test::Compare(compare, left, right) => {
                let left = self.value(left)?;
                return self.compare_with(site, *compare, left, right, fork);
            }
            Test::Between { value, low, high } => {
                let value = self.value(value)?;
                let low = self.value(low)?;
                let high = self.value(high)?;
                if let (Operand::Const(low), Operand::Const(high)) = (low, high)
                    && low <= high
                {
                    return self.within(site, value, RangeTest::new(low, high), fork);
                }
                let above = self.label();
                self.compare(site, Compare::AtLeast, [value, low], Fork { yes: above, ..fork })?;
                self.place(above);
                return self.compare(site, Compare::AtMost, [value, high], fork);
            }
            Test::Sector { angle, centre, width } => match (self.value(angle)?, self.value(width)?)
            {
                (Operand::Const(angle), Operand::Const(width)) => {
                    return self.settled(
                        site,
                        [angle, *centre],
                        in_sector(angle, *centre, width),
                        fork,
                    );
                }
                (angle, width) => Op::IfSector { angle, centre: *centre, width, fork },
            },
            Test::Chance(odds) => Op::Chance(self.value(odds)?, fork),
            Test::Doing(action) => Op::IfDoing(*action, fork),
        };
        self.emit_at(site, op)
    }

    /// A threshold that is one of two constants becomes two tests, each against a constant.
    pub(super) fn compare_with(
        &mut self,
        site: Site,
        compare: Compare,
        left: Operand,
        right: &Expr,
        fork: Fork,
    ) -> Emitted<()> {
        let fixed = |expr: &Expr| matches!(expr, Expr::Const(_) | Expr::Tuned(..));
        if let Expr::Select(parts) = right
            && let [condition, yes, no] = &**parts
            && !fixed(condition)
            && fixed(yes)
            && fixed(no)
        {
            let sides = Fork { yes: self.label(), no: self.label() };
            self.branch(condition, sides)?;
            return [(sides.yes, yes), (sides.no, no)].into_iter().try_for_each(|(label, side)| {
                self.place(label);
                self.compare_with(site, compare, left, side, fork)
            });
        }
        let right = self.value(right)?;
        self.compare(site, compare, [left, right], fork)
    }

    pub(super) fn compare(
        &mut self,
        site: Site,
        compare: Compare,
        [left, right]: [Operand; 2],
        fork: Fork,
    ) -> Emitted<()> {
        if let Operand::Const(right) = right
            && let Some(range) = compare.range_test(right)
        {
            return self.within(site, left, range, fork);
        }
        self.emit_at(site, Op::If(compare, left, right, fork))
    }

    fn within(&mut self, site: Site, value: Operand, range: RangeTest, fork: Fork) -> Emitted<()> {
        match value {
            Operand::Const(value) => {
                self.settled(site, [value, range.pivot], range.contains(value), fork)
            }
            Operand::Slot(slot) => self.emit_at(site, Op::IfSlot(slot, range, fork)),
            Operand::Sense(sense) => self.emit_at(site, Op::IfSense(sense, range, fork)),
        }
    }

    fn settled(
        &mut self,
        site: Site,
        [value, pivot]: [Value; 2],
        passed: bool,
        fork: Fork,
    ) -> Emitted<()> {
        self.emit_at(site, Op::Mark(Mark::Settled { value, pivot, passed }))?;
        self.jump(*fork.take(passed))
    }
}
