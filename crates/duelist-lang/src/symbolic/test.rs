//! Builds tests of terms, and solves those of one unknown.

use duelist_core::Value;
use rustc_hash::FxHashMap;

use super::{
    Op, Term, Terms, ValueSet,
    image::{HALF_TURN, preimage},
};
use crate::op::{Arith, Compare};

/// A calculation of one unknown is solved for it if it has no more parts than this.
const SOLVED_PARTS: usize = 24;

impl Terms {
    /// Whether `left` stands in this relation to `right`.
    pub fn compare(&mut self, relation: Compare, left: Term, right: Term) -> Term {
        // A truth is asked about on its own, which is plainer than its order with another value.
        for (side, truth) in [left, right].into_iter().enumerate() {
            if self.values(truth).runs() == [(0, 1)] {
                let [yes, no] = [Term::TRUE, Term::FALSE].map(|value| match side {
                    0 => self.compare(relation, value, right),
                    _ => self.compare(relation, left, value),
                });
                return self.choose(truth, yes, no);
            }
        }
        let order = self.order(left, right);
        let orders = (-1..=1).filter(|&order| relation.holds(order, 0));
        self.is_in(order, &orders.collect())
    }

    pub(super) fn order(&mut self, left: Term, right: Term) -> Term {
        if left == right {
            return Term::FALSE;
        }
        // Facts about `a < b` must also answer `b > a`.
        match self.find(Op::Order, &[right, left]) {
            Some(turned_round) => self.arith(Arith::Sub, Term::FALSE, turned_round),
            None => self.make(Op::Order, &[left, right]),
        }
    }

    /// Whether a term has this value.
    pub fn is(&mut self, term: Term, value: Value) -> Term {
        self.is_in(term, &ValueSet::only(value))
    }

    /// Whether a term has one of these values. A test of a calculation becomes a test of what it is
    /// made from, where that can be done exactly.
    pub fn is_in(&mut self, term: Term, set: &ValueSet) -> Term {
        let values = self.values(term);
        if values.is_within(set) {
            return Term::TRUE;
        }
        if !values.meets(set) {
            return Term::FALSE;
        }
        let set = set.and(values);
        let id = self.set_id(&set);
        if let Some(&known) = self.tests.get(&(term, id)) {
            return known;
        }
        let test = self.solved_test(term, &set).unwrap_or_else(|| self.plain_test(term, &set));
        self.tests.insert((term, id), test);
        test
    }

    fn solved_test(&mut self, term: Term, set: &ValueSet) -> Option<Term> {
        if let Some([condition, yes, no]) = self.as_if(term) {
            if !self.node(yes).is_table && !self.node(no).is_table {
                return None;
            }
            let yes = self.is_in(yes, set);
            let no = self.is_in(no, set);
            return Some(self.choose(condition, yes, no));
        }
        let inner = self.only_input(term)?;
        let mut parts = self.parts_above(term, inner)?;
        parts.sort_unstable();
        let solved = preimage(self.values(inner), set, |stretch| {
            // A term is made after its operands, so this order has them first.
            let mut images = FxHashMap::from_iter([(inner, stretch.clone())]);
            for &part in &parts {
                let operands = self.operands(part).iter();
                let operands = operands.map(|it| images.get(it).unwrap_or(self.values(*it)));
                let image = self.image(self.op(part), &operands.collect::<Vec<_>>());
                images.insert(part, image);
            }
            images.remove(&term).unwrap_or_default()
        })?;
        Some(self.is_in(inner, &solved))
    }

    /// The one term that a calculation depends on, if there is just one.
    fn only_input(&mut self, term: Term) -> Option<Term> {
        if !matches!(self.op(term), Op::Arith(_) | Op::Bearing | Op::Order) {
            return None;
        }
        let mut varying = self.operands(term).iter().filter(|&&it| self.value(it).is_none());
        match (varying.next(), varying.next()) {
            (Some(&only), None) => Some(only),
            _ if self.node(term).depth as usize > SOLVED_PARTS => None,
            _ => match *self.free_terms(term) {
                [only] => Some(only),
                _ => None,
            },
        }
    }

    /// The terms from `top` down to `bottom`, without that one and the constants, if they are few.
    fn parts_above(&self, top: Term, bottom: Term) -> Option<Vec<Term>> {
        let mut parts = Vec::new();
        let mut waiting = vec![top];
        while let Some(part) = waiting.pop() {
            if part != bottom && self.value(part).is_none() && !parts.contains(&part) {
                parts.push(part);
                waiting.extend(self.operands(part));
            }
            if parts.len() > SOLVED_PARTS {
                return None;
            }
        }
        Some(parts)
    }

    /// A test and its opposite are one term and its negation.
    fn plain_test(&mut self, term: Term, set: &ValueSet) -> Term {
        let values = self.values(term);
        if values.runs() == [(0, 1)] {
            return if set.contains(1) { term } else { self.not(term) };
        }
        let others = values.without(set);
        if others < *set {
            let opposite = self.plain_test(term, &others);
            return self.not(opposite);
        }
        let id = self.set_id(set);
        self.make(Op::In(id), &[term])
    }

    /// Whether `angle` is within half of `width` of `centre`, the edges included.
    pub(super) fn is_in_sector(&mut self, angle: Term, centre: Value, width: Term) -> Term {
        if let Some([condition, yes, no]) = self.between_constants(width) {
            let yes = self.is_in_sector(angle, centre, yes);
            let no = self.is_in_sector(angle, centre, no);
            return self.choose(condition, yes, no);
        }
        let bearing = self.make(Op::Bearing, &[angle]);
        if let Some(width) = self.value(width) {
            let half = width.div_euclid(2).min(HALF_TURN);
            let centres = [-2, 0, 2].map(|half_turns| centre + half_turns * HALF_TURN);
            let sector = ValueSet::of_runs(centres.map(|centre| (centre - half, centre + half)));
            return self.is_in(bearing, &sector);
        }
        let centre = self.constant(centre);
        let turned = self.arith(Arith::Sub, bearing, centre);
        let turned = self.make(Op::Bearing, &[turned]);
        let off_centre = self.arith(Arith::Apart, turned, Term::FALSE);
        let two = self.constant(2);
        let needed = self.arith(Arith::Mul, off_centre, two);
        self.compare(Compare::AtMost, needed, width)
    }
}
