//! Builds terms, in their simplest form.

use duelist_core::{Domain, Value};
use rustc_hash::FxHashMap;

use super::{
    Op, Term, Terms, ValueSet,
    image::{HALF_TURN, preimage},
};
use crate::op::{Arith, Compare};

/// A calculation of one unknown is solved for it if it has no more parts than this.
const SOLVED_PARTS: usize = 24;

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

    fn between_constants(&self, term: Term) -> Option<[Term; 3]> {
        let is_constant = |&branch: &Term| self.value(branch).is_some();
        self.as_if(term).filter(|parts| parts[1..].iter().all(is_constant))
    }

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

    fn order(&mut self, left: Term, right: Term) -> Term {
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
