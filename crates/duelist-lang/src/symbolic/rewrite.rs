//! Builds a term again, with some of its parts replaced.

use rustc_hash::FxHashMap;

use super::{Op, Term, Terms};

impl Terms {
    /// The same operation on other operands.
    pub fn rebuild(&mut self, term: Term, operands: &[Term]) -> Term {
        match self.op(term) {
            _ if self.operands(term) == operands => term,
            Op::If => self.choose(operands[0], operands[1], operands[2]),
            Op::In(set) => self.is_in(operands[0], &self.set(set).clone()),
            Op::Arith(op) => self.arith(op, operands[0], operands[1]),
            Op::Order => self.order(operands[0], operands[1]),
            Op::Highest => self.highest(operands),
            op => self.make(op, operands),
        }
    }

    /// A list of orders, with nothing of each but its action.
    pub fn actions_alone(&mut self, list: Term) -> Term {
        let mut parts = self.parts([list]);
        parts.retain(|&part| self.op(part) == Op::Record);
        let mut actions = parts.into_iter().map(|item| (item, self.operands(item)[0])).collect();
        self.substitute(list, &mut actions)
    }

    /// The same terms, with their dice numbered in the order in which they come. Terms that differ
    /// only in which throws they are of become equal.
    pub fn renumber_dice(&mut self, terms: &[Term]) -> Vec<Term> {
        let mut renumbered = FxHashMap::default();
        let mut dice = self.parts(terms.iter().copied());
        dice.retain(|&part| self.op(part).die().is_some());
        for (nth, die) in (0..).zip(dice) {
            let kind = match self.op(die) {
                Op::Chance(_) => Op::Chance,
                Op::Pick(_) => Op::Pick,
                _ => Op::Roll,
            };
            let inputs = self.node(die).operands.clone();
            let id = self.die(u64::MAX, kind, &inputs, nth);
            if let Some(&ty) = self.op(die).die().and_then(|old| self.roll_types.get(&old)) {
                self.roll_types.insert(id, ty);
            }
            renumbered.insert(die, self.make(kind(id), &inputs));
        }
        terms.iter().map(|&term| self.substitute(term, &mut renumbered)).collect()
    }

    /// The term with some of its parts replaced. `replaced` also keeps what has been rebuilt.
    pub fn substitute(&mut self, term: Term, replaced: &mut FxHashMap<Term, Term>) -> Term {
        if let Some(&known) = replaced.get(&term) {
            return known;
        }
        // The branch that is not taken need not be rebuilt.
        if let Some([condition, yes, no]) = self.as_if(term) {
            let condition = self.substitute(condition, replaced);
            if let Some(truth) = self.value(condition) {
                let taken = self.substitute(if truth != 0 { yes } else { no }, replaced);
                replaced.insert(term, taken);
                return taken;
            }
        }
        let mut operands = self.node(term).operands.clone();
        for operand in &mut operands {
            *operand = self.substitute(*operand, replaced);
        }
        let rebuilt = self.rebuild(term, &operands);
        replaced.insert(term, rebuilt);
        rebuilt
    }
}
