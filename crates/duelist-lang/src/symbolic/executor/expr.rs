//! Works out expressions.

use duelist_core::{Site, Value};

use super::{Executor, Register, VisitKind, record::Parameter};
use crate::{
    ir::{Cell, Detail, Expr, FunctionId, Home, Test},
    op::{Arith, Compare},
    symbolic::{Op, Term, ValueSet},
};

impl Executor<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Term {
        self.nested(|executor| executor.evaluate(expr)).unwrap_or(Term::FALSE)
    }

    fn evaluate(&mut self, expr: &Expr) -> Term {
        match expr {
            Expr::Const(value) => self.terms.constant(*value),
            Expr::Tuned(id, value) => self.parameter(Parameter::Single(*id), *value),
            Expr::Flawed(folded, written) => {
                self.call_function(*written, &[]);
                self.value(folded)
            }
            Expr::Local(local) => self.facts.peel(self.terms, self.locals[local.0 as usize]),
            Expr::Read(cell) => {
                let position = self.position(cell);
                self.element(cell.home, position)
            }
            Expr::Call(function, args) => self.call_function(*function, args),
            Expr::Arith(op, sides) => {
                let [left, right] = self.values(sides);
                self.terms.arith(*op, left, right)
            }
            Expr::Divide(op, site, sides) => {
                let [left, right] = self.values(sides);
                let is_by_zero = self.terms.is(right, 0);
                self.report_mistake(*site, is_by_zero);
                self.terms.arith(*op, left, right)
            }
            Expr::Random(site, mistake, ends) => self.roll(*site, *mistake, ends),
            Expr::Select(parts) => {
                let condition = self.value(&parts[0]);
                self.select(condition, |it| it.value(&parts[1]), |it| it.value(&parts[2]))
            }
            Expr::Not(inner) => {
                let inner = self.value(inner);
                self.terms.not(inner)
            }
            Expr::All(parts) => {
                let any_fails = self.any_is(false, parts);
                self.terms.not(any_fails)
            }
            Expr::Any(parts) => self.any_is(true, parts),
            Expr::Test(site, test) => {
                let condition = self.test(*site, test);
                self.note(|_| VisitKind::Test(*site, condition));
                self.facts.peel(self.terms, condition)
            }
        }
    }

    fn values(&mut self, [left, right]: &[Expr; 2]) -> [Term; 2] {
        [self.value(left), self.value(right)]
    }

    /// Works out only the sides that can be taken, each knowing that it is.
    pub(super) fn select(
        &mut self,
        condition: Term,
        yes: impl FnOnce(&mut Self) -> Term,
        no: impl FnOnce(&mut Self) -> Term,
    ) -> Term {
        match self.facts.truth(self.terms, condition) {
            Some(true) => yes(self),
            Some(false) => no(self),
            None => {
                let yes = self.supposing(condition, true, yes);
                let no = self.supposing(condition, false, no);
                self.terms.choose(condition, yes, no)
            }
        }
    }

    /// Whether any of `parts` has this truth. Those after the first that has are not worked out.
    fn any_is(&mut self, truth: bool, parts: &[Expr]) -> Term {
        self.supposing(Term::TRUE, true, |executor| {
            let mut hits = Vec::new();
            for part in parts {
                if executor.is_exhausted() {
                    break;
                }
                let part = executor.value(part);
                let hit = if truth { part } else { executor.terms.not(part) };
                if executor.facts.truth(executor.terms, hit) == Some(true) {
                    return Term::TRUE;
                }
                hits.push(hit);
                executor.suppose(hit, false);
            }
            executor.terms.any(&hits)
        })
    }

    fn test(&mut self, site: Site, test: &Test) -> Term {
        match test {
            Test::Compare(relation, left, right) => {
                let left = self.value(left);
                let right = self.value(right);
                self.terms.compare(*relation, left, right)
            }
            Test::Between { value, low, high } => {
                let [value, low, high] = [value, low, high].map(|part| self.value(part));
                if let (Some(low), Some(high)) = (self.terms.value(low), self.terms.value(high)) {
                    return self.terms.is_in(value, &ValueSet::between(low, high));
                }
                let is_high_enough = self.terms.compare(Compare::AtLeast, value, low);
                let is_low_enough = self.terms.compare(Compare::AtMost, value, high);
                self.terms.and(is_high_enough, is_low_enough)
            }
            Test::Sector { angle, centre, width } => {
                let angle = self.value(angle);
                let width = self.value(width);
                self.terms.is_in_sector(angle, *centre, width)
            }
            Test::Chance(odds) => {
                let odds = self.value(odds);
                self.throw(site, Op::Chance, &[odds])
            }
            Test::Doing(action) => {
                let head = self.get(Register::Head);
                self.terms.is(head, action.0 as Value)
            }
        }
    }

    fn roll(&mut self, site: Site, mistake: Site, ends: &[Expr; 2]) -> Term {
        let [low, high] = self.values(ends);
        let is_backward = self.terms.compare(Compare::Less, high, low);
        self.report_mistake(mistake, is_backward);
        if low == high {
            return low;
        }
        let roll = self.throw(site, Op::Roll, &[low, high]);
        if let Some(id) = self.terms.op(roll).die()
            && let Some(Detail::Measure { ty, .. }) = self.program.details.get(&site)
        {
            self.terms.roll_types.insert(id, *ty);
        }
        roll
    }

    pub(super) fn call_function(&mut self, function: FunctionId, args: &[Expr]) -> Term {
        let args: Vec<_> = args.iter().map(|arg| self.value(arg)).collect();
        let outer = std::mem::replace(&mut self.locals, args);
        let reads = self.reads;
        let value = self.value(&self.program.tree.functions[function.0 as usize]);
        let args = std::mem::replace(&mut self.locals, outer);
        // A call that reads only senses means the same anywhere, so its name can stand for it.
        if self.reads == reads
            && self.record.is_none()
            && let Some(signature) = self.program.tree.annotations.functions.get(&function)
        {
            self.terms.label(value, &self.program.schema, signature, &args);
        }
        value
    }

    /// How far into its array a cell is. An index that is out of range means the nearest end.
    pub(super) fn position(&mut self, cell: &Cell) -> Term {
        let mut position = Term::FALSE;
        for subscript in &cell.indices {
            let index = self.value(&subscript.index);
            let last = subscript.count as Value - 1;
            let is_outside = self.terms.is_in(index, &ValueSet::between(0, last).complement());
            self.report_mistake(subscript.site, is_outside);
            let index = self.clamp(index, last);
            let count = self.terms.constant(subscript.count as Value);
            let passed = self.terms.arith(Arith::Mul, position, count);
            position = self.terms.arith(Arith::Add, passed, index);
        }
        position
    }

    /// The nearest value from 0 to `last`.
    pub(super) fn clamp(&mut self, index: Term, last: Value) -> Term {
        if self.terms.values(index).is_within(&ValueSet::between(0, last)) {
            return index;
        }
        let last = self.terms.constant(last);
        let raised = self.terms.arith(Arith::Max, index, Term::FALSE);
        self.terms.arith(Arith::Min, raised, last)
    }

    pub(super) fn element(&mut self, home: Home, position: Term) -> Term {
        let positions: Vec<_> = self.facts.values(self.terms, position).iter().collect();
        self.steps += positions.len() as u64;
        self.element_among(home, position, &positions)
    }

    /// Halves keep the choice among many elements shallow.
    fn element_among(&mut self, home: Home, position: Term, positions: &[Value]) -> Term {
        let (lower, upper) = match positions {
            [] => return Term::FALSE,
            &[only] => return self.element_at(home, only as usize),
            _ => positions.split_at(positions.len() / 2),
        };
        let is_lower = self.terms.is_in(position, &ValueSet::at_most(upper[0] - 1));
        let lower = self.element_among(home, position, lower);
        let upper = self.element_among(home, position, upper);
        self.terms.choose(is_lower, lower, upper)
    }

    fn element_at(&mut self, home: Home, position: usize) -> Term {
        match home {
            Home::Variable(id) => self.read(self.cell_of(id) + position),
            Home::Sense(base) => self.facts.peel(self.terms, self.senses[base as usize + position]),
            Home::Constant(base) => {
                let offset = base as usize + position;
                let value = self.program.constants[offset];
                if self.program.tree.annotations.tuned_arrays.contains(&base) {
                    self.parameter(Parameter::Element(offset), value)
                } else {
                    self.terms.constant(value)
                }
            }
        }
    }
}
