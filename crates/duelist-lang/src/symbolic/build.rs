//! Builds terms, in their simplest form.

use duelist_core::{Domain, Value};

use super::{Op, Term, Terms, ValueSet};
use crate::op::{Arith, Compare};

/// A `best` with no more arms than this can be written as comparisons.
const COMPARED_ARMS: usize = 32;

/// With more scores than this that vary, a `best` stays one question.
const COMPARED_SCORES: usize = 2;

impl Terms {
    /// A constant.
    pub fn constant(&mut self, value: Value) -> Term {
        self.make(Op::Const(value), &[])
    }

    /// The opposite of a condition.
    pub fn not(&mut self, condition: Term) -> Term {
        self.choose(condition, Term::FALSE, Term::TRUE)
    }

    /// Whether both conditions hold.
    pub fn and(&mut self, first: Term, second: Term) -> Term {
        self.choose(first, second, Term::FALSE)
    }

    /// Whether either condition holds.
    pub fn or(&mut self, first: Term, second: Term) -> Term {
        self.choose(first, Term::TRUE, second)
    }

    /// Whether any of the conditions holds. They are asked in their order.
    pub fn any(&mut self, conditions: &[Term]) -> Term {
        match conditions {
            [] => Term::FALSE,
            [only] => *only,
            _ => {
                // Halves keep a long list shallow.
                let (first, second) = conditions.split_at(conditions.len() / 2);
                let first = self.any(first);
                let second = self.any(second);
                self.or(first, second)
            }
        }
    }

    /// `yes` if `condition` holds, and otherwise `no`.
    pub fn choose(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        if let Some(truth) = self.value(condition) {
            return if truth != 0 { yes } else { no };
        }
        if let Some([inner, Term::FALSE, Term::TRUE]) = self.as_if(condition) {
            return self.choose(inner, no, yes);
        }
        let given = |branch: Term, truth: Term| match self.as_if(branch) {
            _ if branch == condition => truth,
            Some([same, yes, _]) if same == condition && truth == Term::TRUE => yes,
            Some([same, _, no]) if same == condition => no,
            _ => branch,
        };
        match (given(yes, Term::TRUE), given(no, Term::FALSE)) {
            (yes, no) if yes == no => yes,
            (Term::TRUE, Term::FALSE) => condition,
            // A sum that grows under one condition after another stays a sum, and so stays short.
            (yes, no) if let Some(added) = self.added_to(no, yes) => {
                let added = self.choose(condition, added, Term::FALSE);
                self.arith(Arith::Add, no, added)
            }
            (yes, no) => self.make(Op::If, &[condition, yes, no]),
        }
    }

    /// What `sum` adds to `base`, if it is that and `base` has conditions inside already.
    fn added_to(&self, base: Term, sum: Term) -> Option<Term> {
        let is_long = self.node(base).is_splittable && !self.values(base).contains(Value::MIN);
        match (self.op(sum), self.operands(sum)) {
            (Op::Arith(Arith::Add), &[first, added]) if first == base && is_long => Some(added),
            _ => None,
        }
    }

    /// The condition and the two branches of a term, if it is an `if`.
    pub fn as_if(&self, term: Term) -> Option<[Term; 3]> {
        if self.op(term) == Op::If { self.operands(term).try_into().ok() } else { None }
    }

    /// Arithmetic, as the machine does it.
    pub fn arith(&mut self, op: Arith, left: Term, right: Term) -> Term {
        // The least value of all is the only one that arithmetic does not give back as it is.
        let is_kept = |term| !self.values(term).contains(Value::MIN);
        match (op, self.value(left), self.value(right)) {
            (Arith::Add | Arith::Sub, _, Some(0)) | (Arith::Mul | Arith::Div, _, Some(1))
                if is_kept(left) =>
            {
                return left;
            }
            (Arith::Add, Some(0), _) | (Arith::Mul, Some(1), _) if is_kept(right) => return right,
            (Arith::Sub | Arith::Apart, ..) if left == right => return Term::FALSE,
            _ => {}
        }
        // Arithmetic on one of two constants is one of two other constants.
        if let Some([condition, yes, no]) = self.between_constants(left)
            && self.value(right).is_some()
        {
            let yes = self.arith(op, yes, right);
            let no = self.arith(op, no, right);
            return self.choose(condition, yes, no);
        }
        if let Some([condition, yes, no]) = self.between_constants(right)
            && self.value(left).is_some()
        {
            let yes = self.arith(op, left, yes);
            let no = self.arith(op, left, no);
            return self.choose(condition, yes, no);
        }
        let commutes = matches!(op, Arith::Add | Arith::Mul | Arith::Min | Arith::Max);
        let turned_round = self.find(Op::Arith(op), &[right, left]).filter(|_| commutes);
        turned_round.unwrap_or_else(|| self.make(Op::Arith(op), &[left, right]))
    }

    pub(super) fn between_constants(&self, term: Term) -> Option<[Term; 3]> {
        let is_constant = |&branch: &Term| self.value(branch).is_some();
        self.as_if(term).filter(|parts| parts[1..].iter().all(is_constant))
    }

    /// The position of the highest score, and of equals the first.
    pub(super) fn highest(&mut self, scores: &[Term]) -> Term {
        let varying = scores.iter().filter(|&&score| !self.node(score).is_table).count();
        if varying > COMPARED_SCORES || scores.len() > COMPARED_ARMS {
            return self.make(Op::Highest, scores);
        }
        // The arm that can score most is asked about first, which keeps the cases few.
        let mut arms: Vec<_> = (0..scores.len()).collect();
        let most = |arm: usize| self.values(scores[arm]).ends().unwrap_or_default().1;
        arms.sort_by_key(|&arm| (most(arm), std::cmp::Reverse(arm)));
        let mut winner = self.constant(arms.first().map_or(0, |&arm| arm as Value));
        for (rank, &arm) in arms.iter().enumerate().skip(1) {
            // It is asked only once the arms that are ranked above it have lost.
            let mut wins = Term::TRUE;
            for &other in &arms[..rank] {
                let relation = if other < arm { Compare::Greater } else { Compare::AtLeast };
                let beats = self.compare(relation, scores[arm], scores[other]);
                wins = self.and(beats, wins);
            }
            let arm = self.constant(arm as Value);
            winner = self.choose(wins, arm, winner);
        }
        winner
    }

    /// The value at a position of a table. The position must be inside it.
    pub fn look_up(&mut self, position: Term, table: &[Value]) -> Term {
        let edges: Vec<_> = (1..table.len() as Value).collect();
        self.steps(position, &edges, table)
    }

    /// `values[n]`, where `n` of the `edges` are at or below `source`.
    fn steps(&mut self, source: Term, edges: &[Value], values: &[Value]) -> Term {
        let middle = edges.len() / 2;
        let Some(&edge) = edges.get(middle) else { return self.constant(values[0]) };
        let is_above = self.is_in(source, &ValueSet::at_least(edge));
        let below = self.steps(source, &edges[..middle], &values[..=middle]);
        let above = self.steps(source, &edges[middle + 1..], &values[middle + 1..]);
        self.choose(is_above, above, below)
    }

    /// A sense that follows from `source` as `domain` says.
    pub fn derive(&mut self, domain: &Domain, source: Term) -> Term {
        match domain {
            Domain::Steps { edges, values, .. } => self.steps(source, edges, values),
            Domain::ShareOf { whole, .. } => {
                let doubled = self.constant(whole.saturating_mul(2));
                let halves = self.arith(Arith::MulPercent, doubled, source);
                let halves = self.arith(Arith::Add, halves, Term::TRUE);
                let two = self.constant(2);
                self.arith(Arith::Div, halves, two)
            }
            _ => source,
        }
    }

    /// The list with `item` at its end.
    pub fn push(&mut self, list: Term, item: Term) -> Term {
        self.make(Op::Push, &[list, item])
    }
}
