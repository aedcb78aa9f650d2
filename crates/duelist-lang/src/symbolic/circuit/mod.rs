//! Hands facts to a SAT solver, as a circuit that calculates each term bit by bit.

mod gates;
mod numbers;

use batsat::lbool;
use duelist_core::{CERTAIN, MILLI, Value};
use rustc_hash::FxHashMap;

use super::{Example, Op, Search, Term, Terms, ValueSet, image::HALF_TURN};
use crate::op::Arith;
use gates::{Bit, Gates};
use numbers::Number;

/// Whether each term can have one of its values, all at once. It also gives the work that was done.
pub(super) fn solve(terms: &Terms, facts: &[(Term, ValueSet)], budget: u64) -> (Search, u64) {
    let mut circuit =
        Circuit { terms, gates: Gates::new(budget), numbers: FxHashMap::default(), inputs: vec![] };
    let mut parts = terms.parts(facts.iter().map(|(subject, _)| *subject));
    // A term is made after its operands, so this order has them first.
    parts.sort_unstable();
    for part in parts {
        if circuit.gates.work() >= budget {
            return (Search::Undecided, circuit.gates.work());
        }
        let number = circuit.calculate(part).fitted_to(terms.values(part));
        circuit.numbers.insert(part, number);
    }
    for (subject, values) in facts {
        let holds = circuit.gates.is_in(&circuit.numbers[subject], values);
        circuit.gates.require(holds);
    }
    let verdict = circuit.gates.solve();
    let answer = if verdict == lbool::TRUE {
        let mut example = Example::default();
        for (free, number) in &circuit.inputs {
            example.set(*free, circuit.gates.read_number(number));
        }
        Search::Found(example)
    } else if verdict == lbool::FALSE {
        Search::Impossible
    } else {
        Search::Undecided
    };
    (answer, circuit.gates.work())
}

struct Circuit<'a> {
    terms: &'a Terms,
    gates: Gates,
    numbers: FxHashMap<Term, Number>,
    /// What the solver chooses for each unknown and each die.
    inputs: Vec<(Term, Number)>,
}

impl Circuit<'_> {
    /// It follows [`Example::value`] step for step.
    fn calculate(&mut self, term: Term) -> Number {
        let operands = self.terms.operands(term).iter();
        let operands: Vec<_> = operands.map(|operand| self.numbers[operand].clone()).collect();
        let zero = self.gates.constant(0);
        match self.terms.op(term) {
            Op::Const(value) => self.gates.constant(value.into()),
            Op::Unknown(_) => self.input(term),
            Op::Chance(_) => {
                let wanted = self.input(term).lowest_bit();
                let is_sure = self.gates.is_in(&operands[0], &ValueSet::at_least(CERTAIN));
                let is_possible = self.gates.less(&zero, &operands[0]);
                let passes = self.gates.choose_bit(wanted, is_possible, is_sure);
                self.gates.number_of(passes)
            }
            Op::Pick(_) => self.pick(term, &operands),
            Op::Roll(_) => {
                let wanted = self.input(term);
                let capped = self.gates.min(&wanted, &operands[1]);
                self.gates.max(&capped, &operands[0])
            }
            Op::Arith(op) => {
                let exact = self.arithmetic(op, &operands[0], &operands[1]);
                self.gates.saturate(&exact)
            }
            Op::Bearing => {
                let half_turn = self.gates.constant(HALF_TURN.into());
                let whole_turn = self.gates.constant((2 * HALF_TURN).into());
                let shifted = self.gates.add(&operands[0], &half_turn);
                let wrapped = self.gates.remainder(&shifted, &whole_turn);
                self.gates.subtract(&wrapped, &half_turn)
            }
            Op::Order => {
                let is_below = self.gates.less(&operands[0], &operands[1]);
                let is_above = self.gates.less(&operands[1], &operands[0]);
                let differs = self.gates.or(is_below, is_above);
                Number::of_bits(vec![differs, is_below])
            }
            Op::Highest => self.highest(&operands),
            Op::In(set) => {
                let holds = self.gates.is_in(&operands[0], self.terms.set(set));
                self.gates.number_of(holds)
            }
            Op::If => self.gates.choose(operands[0].lowest_bit(), &operands[1], &operands[2]),
            Op::Empty | Op::Push | Op::Record => zero,
        }
    }

    fn input(&mut self, free: Term) -> Number {
        let number = self.gates.any_of(self.terms.values(free));
        self.inputs.push((free, number.clone()));
        number
    }

    /// The arm that is drawn has weight, unless none has.
    fn pick(&mut self, die: Term, weights: &[Number]) -> Number {
        let arm = self.input(die);
        let mut has_weight: Bit = self.gates.truth(false);
        let mut any_has_weight = has_weight;
        for (position, weight) in (0..).zip(weights) {
            let is_live = self.gates.is_in(weight, &ValueSet::at_least(1));
            let is_drawn = self.gates.is_in(&arm, &ValueSet::only(position));
            has_weight = self.gates.choose_bit(is_drawn, is_live, has_weight);
            any_has_weight = self.gates.or(any_has_weight, is_live);
        }
        let is_allowed = self.gates.or(has_weight, !any_has_weight);
        self.gates.require(is_allowed);
        arm
    }

    fn highest(&mut self, scores: &[Number]) -> Number {
        let mut winner = self.gates.constant(0);
        let mut best = scores[0].clone();
        for (position, score) in (0..).zip(scores).skip(1) {
            let is_better = self.gates.less(&best, score);
            let position = self.gates.constant(position);
            winner = self.gates.choose(is_better, &position, &winner);
            best = self.gates.choose(is_better, score, &best);
        }
        winner
    }

    /// The result before it is stopped at the largest value.
    fn arithmetic(&mut self, op: Arith, left: &Number, right: &Number) -> Number {
        let gates = &mut self.gates;
        let scale = |gates: &Gates, value: Value| gates.constant(value.into());
        match op {
            Arith::Add => gates.add(left, right),
            Arith::Sub => gates.subtract(left, right),
            Arith::Mul => gates.multiply(left, right),
            Arith::Div => gates.divide(left, right),
            Arith::MulNumber => {
                let product = gates.multiply(left, right);
                gates.divide(&product, &scale(gates, MILLI))
            }
            Arith::MulPercent => {
                let product = gates.multiply(left, right);
                gates.divide(&product, &scale(gates, CERTAIN))
            }
            Arith::DivNumber => {
                let scaled = gates.multiply(left, &scale(gates, MILLI));
                gates.divide(&scaled, right)
            }
            Arith::DivRounded => {
                let half = gates.divide(right, &scale(gates, 2));
                let away_from_zero = gates.negate_if(left.sign(), &half);
                let nudged = gates.add(left, &away_from_zero);
                gates.divide(&nudged, right)
            }
            Arith::Apart => {
                let difference = gates.subtract(left, right);
                gates.negate_if(difference.sign(), &difference)
            }
            Arith::Min => gates.min(left, right),
            Arith::Max => gates.max(left, right),
            Arith::Wrap => gates.remainder(left, right),
        }
    }
}
