//! Terms in words.

use super::{Num, Op, Term, Terms};

/// How tightly the outermost operator of a formula binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Sum,
    Product,
    Atom,
}

/// Writes terms. A roll that it has written before is told apart from a new one.
pub(crate) struct Formulas<'a> {
    terms: &'a Terms,
    rolls: Vec<Num>,
}

/// A number that the game has stored is written as the shortest decimal that is stored alike.
fn numeral(number: f64) -> String {
    let stored = number as f32;
    if f64::from(stored) == number { stored.to_string() } else { number.to_string() }
}

impl Terms {
    pub(crate) fn formulas(&self) -> Formulas<'_> {
        Formulas { terms: self, rolls: Vec::new() }
    }
}

impl Formulas<'_> {
    pub(crate) fn of(&mut self, num: Num) -> String {
        self.write(num).0
    }

    fn operand(&mut self, num: Num, least: Binding) -> String {
        let (text, binding) = self.write(num);
        if binding < least { format!("({text})") } else { text }
    }

    fn write(&mut self, num: Num) -> (String, Binding) {
        let Some(term) = self.terms.term(num) else {
            return (numeral(self.terms.interval(num).0), Binding::Atom);
        };
        let sources = self.terms.sources([num, Num::default()]);
        if sources.unknowns.is_empty() && self.terms.as_cooled(num).is_none() {
            let (low, high) = self.terms.interval(num);
            if low == high {
                return (numeral(low), Binding::Atom);
            }
            if let Some(roll) = self.terms.even_roll(num) {
                return (self.roll(roll, low, high), Binding::Atom);
            }
        }
        match term {
            Term::Unknown(at) => match &self.terms.unknowns[at] {
                unknown if unknown.scale == 1.0 => (unknown.name.clone(), Binding::Atom),
                unknown => (format!("{} * {}", unknown.name, unknown.scale), Binding::Product),
            },
            Term::Result { op, operands, .. } => self.result(op, operands),
            Term::Cooled { cooled, .. } => {
                let clock = self.terms.name_of(cooled.clock);
                let seconds = self.of(cooled.seconds);
                let cooling = self.operand(cooled.cooling, Binding::Sum);
                let ready = self.of(cooled.ready);
                (format!("if {clock} <= {seconds} then {cooling} else {ready}"), Binding::Choice)
            }
            Term::Roll { .. } => unreachable!("a roll is even"),
        }
    }

    fn result(&mut self, op: Op, [a, b]: [Num; 2]) -> (String, Binding) {
        if let (Op::Div, Some(Term::Unknown(at))) = (op, self.terms.term(a))
            && b == Num::Known(self.terms.unknowns[at].scale)
        {
            return (self.terms.unknowns[at].name.clone(), Binding::Atom);
        }
        let (sign, binding, right) = match op {
            Op::Store => return self.write(a),
            Op::Floor => return (format!("floor({})", self.of(a)), Binding::Atom),
            Op::Ceil => return (format!("ceil({})", self.of(a)), Binding::Atom),
            Op::Min => return (format!("min({}, {})", self.of(a), self.of(b)), Binding::Atom),
            Op::Max => return (format!("max({}, {})", self.of(a), self.of(b)), Binding::Atom),
            Op::Add => ('+', Binding::Sum, Binding::Sum),
            Op::Sub => ('-', Binding::Sum, Binding::Product),
            Op::Mul => ('*', Binding::Product, Binding::Atom),
            Op::Div => ('/', Binding::Product, Binding::Atom),
        };
        (format!("{} {sign} {}", self.operand(a, binding), self.operand(b, right)), binding)
    }

    fn roll(&mut self, roll: Num, low: f64, high: f64) -> String {
        // A float roll's faces are the middles of tiny parts, so its ends are just inside round ones.
        let rounded = |end: f64| (end * 1e5).round() / 1e5 + 0.0;
        let kind = if self.terms.is_float(roll) { "float" } else { "int" };
        let text = format!("{kind}({}, {})", rounded(low), rounded(high));
        match self.rolls.iter().position(|&known| known == roll) {
            Some(earlier) => format!("{text} by roll {}", earlier + 1),
            None => {
                self.rolls.push(roll);
                text
            }
        }
    }
}
