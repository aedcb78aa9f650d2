//! The inputs of a decision, and how far each could move without changing an answer.

use std::collections::VecDeque;

use duelist_core::{Dice, Input, InputKind, Site, Value};
use duelist_lang::symbolic::ValueSet;

use super::{Interval, Num, Question, Relation, Term, Terms, interval::only};

/// The most stretches that are judged in the search for distant values that answer alike.
const MAX_STRETCHES: usize = 200;

/// The most values that one unknown is settled to when every situation is tried.
const MAX_CASES: usize = 12;

/// Far beyond the values that a number's key can be given.
const BEYOND: f64 = 1e30;

pub(super) struct Unknown {
    pub input: Input,
    /// What its key is called in a formula.
    pub name: String,
    /// How many of its values make one of what the script reads.
    pub scale: f64,
    term: Num,
    range: (Value, Value),
    /// `None` if no value of the key gives what the script would have read.
    staged: Option<Value>,
    value: Value,
    /// Terms are judged as if it could be anywhere in here.
    pub tried: Interval,
    /// The values that give every answer so far.
    pub alike: ValueSet,
}

/// A test of an unknown, with the values that would have passed or failed it too.
pub(crate) struct Test {
    unknown: usize,
    pub alike: ValueSet,
    /// The answer is likely to be another at every other value.
    pub is_exact: bool,
}

impl Unknown {
    fn kind(&self) -> Option<InputKind> {
        match self.input {
            Input::Own(_, kind) => Some(kind),
            Input::Sense(_) => None,
        }
    }

    pub(super) fn is_clock(&self) -> bool {
        self.kind() == Some(InputKind::Clock)
    }

    fn try_between(&mut self, low: Value, high: Value) {
        let has_no_limit = matches!(self.kind(), Some(InputKind::Clock | InputKind::Room));
        let number = |value| match value {
            InputKind::ENDLESS if has_no_limit => f64::INFINITY,
            _ => f64::from(value),
        };
        self.tried = (number(low), number(high));
    }

    fn try_all(&mut self) {
        let (low, high) = self.alike.ends().unwrap_or(self.range);
        self.try_between(low, high);
    }

    fn rest(&mut self) {
        self.try_between(self.value, self.value);
    }

    /// The stretches outside its range that a script's number can still be in.
    fn outskirts(&self) -> impl Iterator<Item = Interval> + use<> {
        let is_number = matches!(self.kind(), Some(InputKind::Number | InputKind::Whole));
        let (low, high) = self.range;
        let below = self.alike.contains(low).then_some((-BEYOND, f64::from(low)));
        let above = self.alike.contains(high).then_some((f64::from(high), BEYOND));
        below.into_iter().chain(above).filter(move |_| is_number)
    }
}

impl Terms {
    /// The unknown for `input`, in the scale of its key. `describe` gives its name, its scale and
    /// its range.
    pub(crate) fn unknown(
        &mut self,
        input: Input,
        staged: Option<Value>,
        describe: impl FnOnce() -> (String, f64, (Value, Value)),
    ) -> Num {
        if let Some(known) = self.unknowns.iter().find(|it| it.input == input) {
            return known.term;
        }
        let (name, scale, (low, high)) = describe();
        let value = staged.unwrap_or_default();
        let range = (low.min(value), high.max(value));
        let term = self.add(Term::Unknown(self.unknowns.len()));
        let alike = ValueSet::between(range.0, range.1);
        let tried = Interval::default();
        let mut unknown = Unknown { input, name, scale, term, range, staged, value, tried, alike };
        unknown.rest();
        self.unknowns.push(unknown);
        term
    }

    /// The tests so far, in order, each with its input and the value that this had.
    pub(crate) fn tests(&self) -> impl Iterator<Item = (&Input, Option<Value>, &Test)> {
        self.tests.iter().map(|test| {
            let unknown = &self.unknowns[test.unknown];
            (&unknown.input, unknown.staged, test)
        })
    }

    /// Lists every unknown among the tests, without narrowing it.
    pub(crate) fn mention_every_unknown(&mut self) {
        for (unknown, Unknown { alike, .. }) in self.unknowns.iter().enumerate() {
            self.tests.push(Test { unknown, alike: alike.clone(), is_exact: false });
        }
    }

    /// From here on the dice choose the answers of tests, as if nothing were known of any unknown.
    pub(crate) fn try_every_situation(&mut self) {
        self.tries_every_situation = true;
        for unknown in &mut self.unknowns {
            unknown.alike = ValueSet::between(unknown.range.0, unknown.range.1);
        }
    }

    /// Records which values of `unknowns` give `question` this `answer`. Of several unknowns only
    /// one can move, as a table's rows are boxes.
    pub(super) fn narrow(
        &mut self,
        unknowns: &[usize],
        question: Question,
        answer: bool,
        is_exact: impl FnOnce(&ValueSet) -> bool,
    ) {
        let Some(&moving) = unknowns.iter().min_by_key(|&&at| self.unknowns[at].kind().is_some())
        else {
            return;
        };
        if self.judge_everywhere(unknowns, question) != Some(answer) {
            for &fixed in unknowns.iter().filter(|&&at| at != moving) {
                self.pin(fixed);
            }
            let alike = self.values_that_give(moving, question, answer);
            let is_exact = is_exact(&alike);
            self.record(Test { unknown: moving, alike, is_exact });
        }
        for &at in unknowns {
            self.check_outskirts(at, question);
        }
    }

    /// Records that the turn holds only for the value that the unknown has.
    pub(super) fn pin(&mut self, unknown: usize) {
        let alike = ValueSet::only(self.unknowns[unknown].value);
        self.record(Test { unknown, alike, is_exact: true });
    }

    fn record(&mut self, test: Test) {
        let unknown = &mut self.unknowns[test.unknown];
        if unknown.alike != test.alike {
            unknown.alike = test.alike.clone();
            self.tests.push(test);
        }
    }

    /// Takes note of a threshold that lies outside the values that a key can be given.
    fn check_outskirts(&mut self, at: usize, question: Question) {
        for stretch in self.unknowns[at].outskirts() {
            self.unknowns[at].tried = stretch;
            if self.judge(question).is_none() {
                self.out_of_range.insert(self.unknowns[at].name.clone());
            }
        }
        self.unknowns[at].rest();
    }

    /// The answer, if it is the same wherever the unknowns can still be.
    fn judge_everywhere(&mut self, unknowns: &[usize], question: Question) -> Option<bool> {
        unknowns.iter().for_each(|&at| self.unknowns[at].try_all());
        let answer = self.judge(question);
        unknowns.iter().for_each(|&at| self.unknowns[at].rest());
        answer
    }

    /// The unknown's own value, and others that give `answer`. It errs toward too few.
    fn values_that_give(&mut self, at: usize, question: Question, answer: bool) -> ValueSet {
        let value = self.unknowns[at].value;
        let (least, greatest) = self.unknowns[at].alike.ends().unwrap_or((value, value));
        let [low, high] = [least, greatest].map(|far| self.reach(at, far, question, answer));
        let mut found = vec![(low, high)];
        let others = self.unknowns[at].alike.without(&ValueSet::between(low, high));
        let mut open = VecDeque::from(others.runs().to_vec());
        for _ in 0..MAX_STRETCHES {
            let Some((low, high)) = open.pop_front() else { break };
            self.unknowns[at].try_between(low, high);
            match self.judge(question) {
                Some(given) if given == answer => found.push((low, high)),
                None if low < high => {
                    let middle = low.saturating_add_unsigned(high.abs_diff(low) / 2);
                    open.extend([(low, middle), (middle + 1, high)]);
                }
                _ => {}
            }
        }
        self.unknowns[at].rest();
        ValueSet::of_runs(found).and(&self.unknowns[at].alike)
    }

    /// The farthest value toward `far` up to which the unknown gives `answer` all the way.
    fn reach(&mut self, at: usize, far: Value, question: Question, answer: bool) -> Value {
        let value = self.unknowns[at].value;
        let mut reaches = |end: Value| {
            self.unknowns[at].try_between(value.min(end), value.max(end));
            self.judge(question) == Some(answer)
        };
        if reaches(far) {
            return far;
        }
        let mut good = value;
        let mut bad = far;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if reaches(middle) { good = middle } else { bad = middle }
        }
        good
    }

    /// One of the answers that `question` has in some situation. It errs toward too many.
    pub(super) fn any_answer(&mut self, question: Question, dice: &mut dyn Dice) -> bool {
        let sources = self.sources(question.operands);
        if let Some(answer) = self.judge_everywhere(&sources.unknowns, question) {
            return answer;
        }
        let mut toss = || dice.pick(Site(0), &[1, 1]) == Some(0);
        let &[at] = &sources.unknowns[..] else { return toss() };
        let Some(staged_answer) = self.judge(question) else { return toss() };
        let staged_alike = self.values_that_give(at, question, staged_answer);
        let others = self.unknowns[at].alike.without(&staged_alike);
        let Some((other, _)) = others.ends() else { return staged_answer };
        let answer = toss();
        if answer != staged_answer {
            self.restrict(at, others, other);
            return answer;
        }
        // The values that are shown to give the other answer are the only ones that can be ruled out.
        let value = self.unknowns[at].value;
        let opposed = self.values_that_give(at, question, !answer).without(&ValueSet::only(value));
        self.restrict(at, self.unknowns[at].alike.without(&opposed), value);
        answer
    }

    /// One of the values that `num` has in some situation. Past a few, the turn is not followed.
    pub(super) fn any_value(&mut self, num: Num, unknowns: &[usize], dice: &mut dyn Dice) -> f64 {
        let mut value = 0.0;
        for _ in 0..MAX_CASES {
            let (&[at], Some(staged)) = (unknowns, only(self.interval(num))) else { break };
            value = staged;
            let question = Question { operands: [num, value.into()], relation: Relation::Equal };
            let alike = self.values_that_give(at, question, true);
            let others = self.unknowns[at].alike.without(&alike);
            match others.ends() {
                Some((other, _)) if dice.pick(Site(0), &[1, 1]) == Some(1) => {
                    self.restrict(at, others, other);
                }
                _ => {
                    self.unknowns[at].alike = alike;
                    return value;
                }
            }
        }
        self.is_lost = true;
        value
    }

    fn restrict(&mut self, at: usize, alike: ValueSet, value: Value) {
        let unknown = &mut self.unknowns[at];
        unknown.alike = alike;
        unknown.value = value;
        unknown.rest();
    }
}
