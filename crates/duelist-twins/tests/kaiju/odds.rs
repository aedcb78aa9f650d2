//! Exact odds, found by walking every branch of one turn.

use std::collections::BTreeMap;

use duelist_core::{CERTAIN, Dice, Site, Value};

pub(crate) type Odds = num_rational::Ratio<i128>;

/// Answers from a list, then with 0, and notes what was asked.
pub(crate) struct Path {
    answers: Vec<usize>,
    /// The odds of each answer to each question. A chance is answered 0 for no and 1 for yes.
    odds: Vec<Vec<Odds>>,
    pub(crate) asked: Vec<String>,
}

impl Path {
    pub(crate) fn new(answers: &[usize]) -> Path {
        Path { answers: answers.into(), odds: Vec::new(), asked: Vec::new() }
    }

    fn branch(&mut self, weights: &[Value]) -> usize {
        let total = i128::from(weights.iter().sum::<Value>());
        self.odds.push(weights.iter().map(|&weight| Odds::new(weight.into(), total)).collect());
        self.answers.resize(self.answers.len().max(self.odds.len()), 0);
        self.answers[self.odds.len() - 1]
    }
}

impl Dice for Path {
    fn chance(&mut self, _: Site, odds: Value) -> bool {
        self.asked.push(format!("{}%", odds / 10_000));
        self.branch(&[CERTAIN - odds, odds]) == 1
    }

    fn pick(&mut self, _: Site, weights: &[Value]) -> Option<usize> {
        self.asked.push(format!("{weights:?}"));
        let (open, weights): (Vec<_>, Vec<_>) =
            weights.iter().copied().enumerate().filter(|&(_, weight)| weight > 0).unzip();
        (!open.is_empty()).then(|| open[self.branch(&weights)])
    }

    /// A kaiju only stores what it draws, so the turn does not branch on it.
    fn range(&mut self, _: Site, low: Value, high: Value) -> Value {
        self.asked.push(format!("{low}..={high}"));
        high
    }
}

/// The odds of each result of `turn`.
pub(crate) fn enumerate<T: Ord>(mut turn: impl FnMut(&mut Path) -> T) -> BTreeMap<T, Odds> {
    let (mut found, mut path) = (BTreeMap::new(), Path::new(&[]));
    loop {
        let result = turn(&mut path);
        let mut steps = path.answers.iter().zip(&path.odds);
        let odds: Odds = steps.clone().map(|(&answer, odds)| odds[answer]).product();
        *found.entry(result).or_default() += odds;
        let Some(fork) = steps.rposition(|(answer, odds)| answer + 1 < odds.len()) else {
            return found;
        };
        path = Path::new(&[&path.answers[..fork], &[path.answers[fork] + 1]].concat());
    }
}
