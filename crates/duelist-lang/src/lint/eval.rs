//! Works out what an expression can be, and which ways a condition can go.

use duelist_core::{CERTAIN, MILLI, Type, Value};

use super::{
    facts::{Meaning, Term, Way, Ways},
    values::Values,
    walk::{Local, Parameters, Walker},
};
use crate::{
    ir::{Cell, Expr, FunctionId, Home, Test, VarId},
    op::{Arith, Compare, in_sector},
};

const HALF_TURN: Value = 180 * MILLI;
const TRUTHS: Values = Values::between(0, 1);

impl<'a> Walker<'a> {
    /// The expression's value. `ways` may be divided further, but covers the same runs.
    pub(super) fn value(&mut self, expr: &Expr, ways: &mut Ways) -> Term {
        self.nested(|walker| match expr {
            _ if ways.is_empty() => Term::Known(0),
            Expr::Tuned(id, _) if walker.parameters == Parameters::Open => {
                walker.symbols.meaning(Meaning::Parameter(*id), Values::ALL)
            }
            Expr::Const(value) | Expr::Tuned(_, value) => Term::Known(*value),
            Expr::Flawed(folded, _) => walker.value(folded, ways),
            Expr::Local(local) => walker.locals[local.0 as usize].term,
            Expr::Read(cell) => walker.read(cell, ways),
            Expr::Call(function, args) => match walker.enter(*function, args, ways) {
                Some((body, locals)) => walker.with_locals(locals, |w| w.value(body, ways)),
                None => walker.symbols.fresh(Values::ALL),
            },
            Expr::Arith(op, sides) | Expr::Divide(op, _, sides) => {
                let [left, right] = sides.each_ref().map(|side| walker.value(side, ways));
                walker.arith(*op, left, right, ways)
            }
            Expr::Random(_, _, bounds) => {
                let bounds = bounds.each_ref().map(|bound| walker.value(bound, ways));
                let [low, high] = bounds.map(|bound| walker.symbols.on_any(ways, bound));
                walker.symbols.fresh(Values::between(low.low(), high.high().max(low.high())))
            }
            Expr::Select(parts) => walker.select(&parts[0], [&parts[1], &parts[2]], ways),
            Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Test(..) => {
                walker.select(expr, [&Expr::TRUE, &Expr::Const(0)], ways)
            }
        })
    }

    /// A function's body and its arguments, unless there is no time left to look inside.
    fn enter(
        &mut self,
        function: FunctionId,
        args: &[Expr],
        ways: &mut Ways,
    ) -> Option<(&'a Expr, Vec<Local>)> {
        let body =
            self.may_expand().then_some(&self.program.tree.functions[function.0 as usize])?;
        Some((body, args.iter().map(|arg| self.value(arg, ways).into()).collect()))
    }

    fn select(&mut self, condition: &Expr, sides: [&Expr; 2], ways: &mut Ways) -> Term {
        let (mut yes, mut no) = self.branch(condition, std::mem::take(ways));
        let values = [self.value(sides[0], &mut yes), self.value(sides[1], &mut no)];
        let term;
        (term, *ways) = self.either([(values[0], yes), (values[1], no)]);
        term
    }

    /// One term for a value that is worked out differently on different ways, and all those ways.
    pub(super) fn either<const N: usize>(&mut self, cases: [(Term, Ways); N]) -> (Term, Ways) {
        let mut cases: Vec<_> = cases.into_iter().filter(|(_, ways)| !ways.is_empty()).collect();
        if cases.len() == 1 {
            return cases.remove(0);
        }
        let values = cases.iter().map(|(term, ways)| self.symbols.on_any(ways, *term));
        let common = self.symbols.fresh(values.fold(Values::NONE, Values::or));
        let mut all = vec![];
        for (term, mut ways) in cases {
            ways.iter_mut().for_each(|way| self.symbols.equate(way, common, term));
            self.symbols.join(&mut all, ways);
        }
        (common, all)
    }

    pub(super) fn arith(&mut self, op: Arith, left: Term, right: Term, ways: &mut Ways) -> Term {
        if let (Term::Known(left), Term::Known(right)) = (left, right) {
            return Term::Known(op.apply(left, right));
        }
        let result = self.symbols.meaning(Meaning::Result(op, left, right), Values::ALL);
        let symbols = &self.symbols;
        ways.retain_mut(|way| {
            let values = symbols.on(way, left).apply(op, symbols.on(way, right));
            symbols.narrow(way, result, values)
        });
        result
    }

    /// How far into its array a cell is.
    pub(super) fn offset(&mut self, cell: &Cell, ways: &mut Ways) -> Term {
        let offset = cell.indices.iter().fold(Term::Known(0), |offset, subscript| {
            let index = self.value(&subscript.index, ways);
            let count = subscript.count as Value;
            let index = self.arith(Arith::Min, index, Term::Known(count - 1), ways);
            let index = self.arith(Arith::Max, index, Term::Known(0), ways);
            let rows = self.arith(Arith::Mul, offset, Term::Known(count), ways);
            self.arith(Arith::Add, rows, index, ways)
        });
        self.symbols.on_any(ways, offset).single().map_or(offset, Term::Known)
    }

    fn read(&mut self, cell: &Cell, ways: &mut Ways) -> Term {
        let program = self.program;
        let is_open = |base| {
            self.parameters == Parameters::Open
                && program.tree.annotations.tuned_arrays.contains(base)
        };
        let is_open = matches!(&cell.home, Home::Constant(base) if is_open(base));
        match (cell.home, self.offset(cell, ways)) {
            (Home::Variable(id), Term::Known(at)) => self.variable(id, at as u32, ways),
            (Home::Variable(_), _) => self.symbols.fresh(Values::ALL),
            (Home::Sense(base), Term::Known(at)) if self.silent.contains(&(base + at as u32)) => {
                Term::Known(0)
            }
            (Home::Sense(base), at) => {
                let senses = program.schema.senses();
                let ty = senses[senses.partition_point(|sense| sense.offset <= base) - 1].ty;
                let meaning = match at {
                    Term::Known(at) => Meaning::Sense(base + at as u32),
                    Term::Symbol(_) => Meaning::SenseAt(base, at),
                };
                self.symbols.meaning(meaning, self.values_of(ty))
            }
            (Home::Constant(base), at) if is_open => {
                self.symbols.meaning(Meaning::ConstantAt(base, at), Values::ALL)
            }
            (Home::Constant(base), Term::Known(at)) => {
                Term::Known(program.constants[base as usize + at as usize])
            }
            (Home::Constant(base), at) => {
                let count = cell.indices.iter().map(|each| each.count as usize).product();
                let elements = program.constants[base as usize..].iter().take(count);
                let values = elements.fold(Values::NONE, |all, &each| all.or(Values::only(each)));
                self.symbols.meaning(Meaning::ConstantAt(base, at), values)
            }
        }
    }

    pub(super) fn variable(&mut self, id: VarId, at: u32, ways: &mut Ways) -> Term {
        let values = self.values_of(self.program.variables[id.0 as usize].ty);
        match self.restless.contains(&id) {
            true => self.symbols.fresh(values),
            false => self.symbols.read(ways, (id, at), values),
        }
    }

    fn values_of(&self, ty: Type) -> Values {
        match ty {
            Type::Bool => TRUTHS,
            Type::Enum(of) => {
                let members = self.program.schema.enums()[of.index()].members.len();
                Values::between(0, members.max(1) as Value - 1)
            }
            _ => Values::ALL,
        }
    }

    /// The ways on which the condition holds, and those on which it fails.
    pub(super) fn branch(&mut self, condition: &Expr, mut ways: Ways) -> (Ways, Ways) {
        self.nested(|walker| match condition {
            _ if ways.is_empty() => (Ways::new(), Ways::new()),
            Expr::Not(inner) => swap(walker.branch(inner, ways)),
            Expr::All(parts) => walker.all(parts, ways, |sides| sides),
            Expr::Any(parts) => swap(walker.all(parts, ways, swap)),
            Expr::Test(_, test) => walker.test(test, ways),
            Expr::Call(function, args) => match walker.enter(*function, args, &mut ways) {
                Some((body, locals)) => walker.with_locals(locals, |w| w.branch(body, ways)),
                None => walker.toss(ways),
            },
            _ => {
                let value = walker.value(condition, &mut ways);
                swap(walker.symbols.split(ways, value, Values::only(0)))
            }
        })
    }

    /// The ways that get past every part, and the others. `sides` says which side gets past.
    fn all(
        &mut self,
        parts: &[Expr],
        mut ways: Ways,
        sides: fn((Ways, Ways)) -> (Ways, Ways),
    ) -> (Ways, Ways) {
        let mut stopped = Ways::new();
        for part in parts {
            let (on, off) = sides(self.branch(part, ways));
            self.symbols.join(&mut stopped, off);
            ways = on;
        }
        (ways, stopped)
    }

    /// A condition about which nothing is known.
    fn toss(&mut self, ways: Ways) -> (Ways, Ways) {
        let doubt = |mut way: Way| {
            way.is_certain = false;
            way
        };
        let ways: Ways = ways.into_iter().map(doubt).collect();
        (ways.clone(), ways)
    }

    fn test(&mut self, test: &Test, mut ways: Ways) -> (Ways, Ways) {
        match test {
            Test::Compare(compare, left, right) => {
                let [left, right] = [left, right].map(|side| self.value(side, &mut ways));
                self.compare(*compare, left, right, ways)
            }
            Test::Between { value, low, high } => {
                let [value, low, high] = [value, low, high].map(|part| self.value(part, &mut ways));
                let (above, mut outside) = self.compare(Compare::AtLeast, value, low, ways);
                let (inside, beyond) = self.compare(Compare::AtMost, value, high, above);
                self.symbols.join(&mut outside, beyond);
                (inside, outside)
            }
            Test::Sector { angle, centre, width } => {
                let [angle, width] = [angle, width].map(|part| self.value(part, &mut ways));
                let (term, values) = self.sector(angle, *centre, width);
                self.symbols.split(ways, term, values)
            }
            Test::Chance(odds) => {
                let odds = self.value(odds, &mut ways);
                let roll = self.symbols.fresh(Values::between(0, CERTAIN - 1));
                self.compare(Compare::Less, roll, odds, ways)
            }
            Test::Doing(action) => {
                let doing = self.symbols.meaning(Meaning::Doing(*action, self.queueings), TRUTHS);
                self.symbols.split(ways, doing, Values::only(1))
            }
        }
    }

    /// A term, and the values that it has when the angle is in the sector.
    fn sector(&mut self, angle: Term, centre: Value, width: Term) -> (Term, Values) {
        match (angle, width) {
            (Term::Known(angle), Term::Known(width)) => {
                (Term::Known(in_sector(angle, centre, width).into()), Values::only(1))
            }
            (_, Term::Known(width)) => {
                let half = width.div_euclid(2).min(HALF_TURN);
                let centres = [-2, 0, 2].map(|halves| centre + halves * HALF_TURN);
                let runs = centres.map(|centre| Values::between(centre - half, centre + half));
                let circle = Values::between(-HALF_TURN, HALF_TURN - 1);
                let bearing = self.symbols.meaning(Meaning::Bearing(angle), circle);
                (bearing, runs.into_iter().fold(Values::NONE, Values::or))
            }
            _ => {
                let inside = self.symbols.meaning(Meaning::InSector(angle, centre, width), TRUTHS);
                (inside, Values::only(1))
            }
        }
    }

    pub(super) fn compare(
        &mut self,
        compare: Compare,
        left: Term,
        right: Term,
        ways: Ways,
    ) -> (Ways, Ways) {
        match (left, right) {
            (_, Term::Known(right)) => {
                self.symbols.split(ways, left, Values::that_are(compare, right))
            }
            _ if left == right => self.compare(compare, Term::Known(0), Term::Known(0), ways),
            _ if left < right => self.compare(mirror(compare), right, left, ways),
            _ => {
                let order =
                    self.symbols.meaning(Meaning::Order(left, right), Values::between(-1, 1));
                let mut sides = self.symbols.split(ways, order, Values::that_are(compare, 0));
                for ways in [&mut sides.0, &mut sides.1] {
                    ways.retain_mut(|way| {
                        let signs = self.symbols.on(way, order);
                        self.bound(way, left, right, [signs.low(), signs.high()])
                            && self.bound(way, right, left, [-signs.high(), -signs.low()])
                    });
                }
                sides
            }
        }
    }

    /// Narrows `term`, given the least and the greatest sign of its difference from `other`.
    fn bound(&self, way: &mut Way, term: Term, other: Term, [least, most]: [Value; 2]) -> bool {
        let other = self.symbols.on(way, other);
        let low = if least < 0 { Value::MIN } else { other.low().saturating_add(least) };
        let high = if most > 0 { Value::MAX } else { other.high().saturating_add(most) };
        self.symbols.narrow(way, term, Values::between(low, high))
    }
}

fn swap((yes, no): (Ways, Ways)) -> (Ways, Ways) {
    (no, yes)
}

/// The same relation, with its sides exchanged.
fn mirror(compare: Compare) -> Compare {
    match compare {
        Compare::Less => Compare::Greater,
        Compare::AtMost => Compare::AtLeast,
        Compare::Greater => Compare::Less,
        Compare::AtLeast => Compare::AtMost,
        Compare::Equal | Compare::Unequal => compare,
    }
}
