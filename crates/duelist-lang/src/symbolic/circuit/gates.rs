//! Logic gates, as the clauses of a SAT solver.

use std::cell::Cell;

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

/// One wire of a circuit. `!` gives its opposite.
pub(super) type Bit = Lit;

/// Counts work, and stops the solver at the limit. The solver asks before each decision.
struct Budget {
    work: Cell<u64>,
    limit: u64,
}

impl Callbacks for Budget {
    fn stop(&self) -> bool {
        self.work.set(self.work.get() + 1);
        self.work.get() > self.limit
    }
}

pub(super) struct Gates {
    solver: Solver<Budget>,
    /// The wire that is always true.
    one: Bit,
    known: FxHashMap<[Bit; 3], Bit>,
}

impl Gates {
    pub(super) fn new(limit: u64) -> Gates {
        let mut solver = Solver::new(SolverOpts::default(), Budget { work: Cell::new(0), limit });
        let one = Lit::new(solver.new_var_default(), true);
        let mut gates = Gates { solver, one, known: FxHashMap::default() };
        gates.require(one);
        gates
    }

    pub(super) fn work(&self) -> u64 {
        self.solver.cb().work.get()
    }

    pub(super) fn truth(&self, truth: bool) -> Bit {
        if truth { self.one } else { !self.one }
    }

    /// A wire that the solver may set as it likes.
    pub(super) fn free_bit(&mut self) -> Bit {
        self.solver.cb().work.set(self.work() + 1);
        Lit::new(self.solver.new_var_default(), true)
    }

    pub(super) fn require(&mut self, bit: Bit) {
        self.solver.add_clause_reuse(&mut vec![bit]);
    }

    pub(super) fn solve(&mut self) -> lbool {
        self.solver.solve_limited(&[])
    }

    /// A wire's value in the solution.
    pub(super) fn read(&self, bit: Bit) -> bool {
        self.solver.value_lit(bit) == lbool::TRUE
    }

    pub(super) fn and(&mut self, first: Bit, second: Bit) -> Bit {
        self.choose_bit(first, second, !self.one)
    }

    pub(super) fn or(&mut self, first: Bit, second: Bit) -> Bit {
        self.choose_bit(first, self.one, second)
    }

    pub(super) fn xor(&mut self, first: Bit, second: Bit) -> Bit {
        self.choose_bit(first, !second, second)
    }

    /// `yes` if `condition` is true, and otherwise `no`. Every other gate is one of these.
    pub(super) fn choose_bit(&mut self, condition: Bit, yes: Bit, no: Bit) -> Bit {
        let one = self.one;
        if condition == one || yes == no {
            return yes;
        }
        if condition == !one {
            return no;
        }
        if [yes, no] == [one, !one] {
            return condition;
        }
        if [yes, no] == [!one, one] {
            return !condition;
        }
        if let Some(&known) = self.known.get(&[condition, yes, no]) {
            return known;
        }
        let out = self.free_bit();
        let clauses = [
            [!condition, !yes, out],
            [!condition, yes, !out],
            [condition, !no, out],
            [condition, no, !out],
            // These two follow from the others, and let the solver see the output sooner.
            [!yes, !no, out],
            [yes, no, !out],
        ];
        for clause in clauses {
            self.solver.add_clause_reuse(&mut clause.to_vec());
        }
        self.known.insert([condition, yes, no], out);
        out
    }
}
