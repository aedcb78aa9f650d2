//! What a graph of minds can follow, and which of its values it tells apart.

use std::collections::BTreeSet;

use duelist_core::{ActionId, Surroundings, Trend, Value};
use rustc_hash::FxHashMap;

use super::Steps;
use crate::{
    lint::space::Space,
    symbolic::{Case, Op, Term, Terms, ValueSet, VisitKind, WordKind},
};

/// A counter is followed value by value if all that it is set to or compared with lies this close.
const LONGEST_COUNT: u32 = 64;

/// A value that comes from senses or rolls is followed exactly if it has no more cases than this.
const FEW_VALUES: u64 = 8;

/// How many parts of a calculation are searched for what it is made from.
const SEARCHED_PARTS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lint) enum AxisKind {
    /// The word at this position: the state, or a `var`.
    Word(usize),
    /// A sense that moves only one way. If that `is_presumed`, its world has not said so.
    Sense { rises: bool, is_presumed: bool },
}

pub(in crate::lint) struct Axis {
    pub kind: AxisKind,
    pub unknown: Term,
    /// Some statement sets it to a constant.
    pub is_reset: bool,
    /// The values that are kept as they are.
    exact: ValueSet,
    /// Any other stands for its whole stretch. These are in rising order, and cover every value.
    stretches: Vec<ValueSet>,
}

impl Axis {
    fn new(terms: &Terms, kind: AxisKind, unknown: Term, edges: &BTreeSet<Value>) -> Axis {
        let mut left = terms.values(unknown).clone();
        let mut stretches = Vec::new();
        for &edge in edges {
            let above = ValueSet::at_least(edge);
            stretches.push(left.without(&above));
            left = left.and(&above);
        }
        stretches.push(left);
        stretches.retain(|stretch| !stretch.is_empty());
        Axis { kind, unknown, is_reset: false, exact: ValueSet::none(), stretches }
    }

    pub(in crate::lint) fn word(&self) -> Option<usize> {
        if let AxisKind::Word(word) = self.kind { Some(word) } else { None }
    }

    /// What it holds before the first turn. A sense can then move on to any other value.
    pub(super) fn first(&self, space: &Space<'_>) -> ValueSet {
        match self.kind {
            AxisKind::Word(word) => ValueSet::only(space.words[word].initial),
            AxisKind::Sense { rises: true, .. } => self.stretches[0].clone(),
            AxisKind::Sense { .. } => self.stretches[self.stretches.len() - 1].clone(),
        }
    }

    /// The stretch that a sense moves on to from this one.
    pub(super) fn drift(&self, values: &ValueSet) -> Option<ValueSet> {
        let AxisKind::Sense { rises, .. } = self.kind else { return None };
        let at = self.stretches.binary_search(values).ok()?;
        self.stretches.get(if rises { at + 1 } else { at.checked_sub(1)? }).cloned()
    }

    /// What a graph keeps of a term that is put into it.
    pub(super) fn settle(&self, case: &mut Case<'_>, term: Term) -> ValueSet {
        let term = case.resolve(term);
        let values = case.facts.values(case.terms, term);
        if values.count() <= FEW_VALUES || self.exact == *case.terms.values(self.unknown) {
            let value = case.value(term);
            let stretch = self.stretches.iter().find(|stretch| stretch.contains(value));
            let stretch = stretch.filter(|_| !self.exact.contains(value));
            return stretch.cloned().unwrap_or(ValueSet::only(value));
        }
        let mut stretches = self.stretches.iter().filter(|stretch| stretch.meets(&values));
        stretches.find(|stretch| case.is_in(term, stretch)).cloned().unwrap_or(values)
    }
}

/// Every axis that a brain has.
pub(in crate::lint) struct Axes {
    axes: Vec<Axis>,
    positions: FxHashMap<Term, usize>,
    has_state: bool,
    /// For each unknown, the values at which some test of it begins to come out differently.
    edges: FxHashMap<Term, BTreeSet<Value>>,
}

impl Axes {
    pub(super) fn of(space: &Space<'_>, steps: &Steps, around: &Surroundings) -> Axes {
        let mut axes = Axes {
            axes: Vec::new(),
            positions: FxHashMap::default(),
            has_state: space.state_word.is_some(),
            edges: edges(&space.terms, steps),
        };
        let mut constants = FxHashMap::<usize, BTreeSet<Value>>::default();
        let mut ordered = Vec::new();
        for (_, visit) in steps.visits() {
            match &visit.kind {
                &VisitKind::Assign { word, after, .. } => {
                    constants.entry(word).or_default().extend(constants_of(&space.terms, after));
                }
                VisitKind::Order(order) => ordered.extend(space.terms.values(order.action).runs()),
                _ => {}
            }
        }
        let variables =
            (0..space.words.len()).filter(|&it| space.words[it].kind == WordKind::Variable);
        for word in space.state_word.into_iter().chain(variables) {
            axes.add_word(space, word, constants.remove(&word).unwrap_or_default());
        }
        let ordered = ValueSet::of_runs(ordered);
        let is_ordered = |action: &ActionId| ordered.contains(action.0 as Value);
        for (&sense, trend) in space.senses.iter().zip(&around.trends) {
            match trend {
                Trend::Rises => axes.add_sense(&space.terms, sense, true, false),
                Trend::Falls { unless } if !unless.iter().any(is_ordered) => {
                    axes.add_sense(&space.terms, sense, false, false);
                }
                _ => {}
            }
        }
        axes
    }

    /// `constants` are those that it is set to.
    fn add_word(&mut self, space: &Space<'_>, at: usize, mut constants: BTreeSet<Value>) {
        let word = &space.words[at];
        let unknown = space.mind.words[at];
        let is_reset = !constants.is_empty();
        constants.insert(word.initial);
        let mut edges = self.edges.get(&unknown).cloned().unwrap_or_default();
        let named = || edges.iter().chain(&constants).copied();
        let low = named().fold(word.initial, Value::min);
        let high = named().fold(word.initial, Value::max);
        let exact = if !word.ty.is_numeric() {
            space.terms.values(unknown).clone()
        } else if low.abs_diff(high) <= LONGEST_COUNT {
            ValueSet::between(low, high)
        } else {
            constants.into_iter().collect()
        };
        edges.extend([low, high.saturating_add(1)]);
        let axis = Axis::new(&space.terms, AxisKind::Word(at), unknown, &edges);
        self.add(Axis { is_reset, exact, ..axis });
    }

    /// It is left out if no test tells its values apart.
    pub(in crate::lint) fn add_sense(
        &mut self,
        terms: &Terms,
        sense: Term,
        rises: bool,
        is_presumed: bool,
    ) {
        let is_condition = terms.values(sense).count() == 2;
        let of_condition = is_condition.then(|| terms.values(sense).iter().collect());
        let edges = of_condition.or_else(|| self.edges.get(&sense).cloned());
        let is_new = terms.op(sense).is_free() && !self.positions.contains_key(&sense);
        if let Some(edges) = edges.filter(|_| is_new) {
            self.add(Axis::new(terms, AxisKind::Sense { rises, is_presumed }, sense, &edges));
        }
    }

    fn add(&mut self, axis: Axis) {
        // A state that has one member is a constant, and no term reads it.
        self.positions.entry(axis.unknown).or_insert(self.axes.len());
        self.axes.push(axis);
    }

    /// The position of the state's axis.
    pub(in crate::lint) fn state(&self) -> Option<usize> {
        self.has_state.then_some(0)
    }

    /// The position of the axis that an unknown stands for.
    pub(super) fn position(&self, unknown: Term) -> Option<usize> {
        self.positions.get(&unknown).copied()
    }
}

impl std::ops::Index<usize> for Axes {
    type Output = Axis;

    fn index(&self, position: usize) -> &Axis {
        &self.axes[position]
    }
}

/// The constants among the branches of a term.
fn constants_of(terms: &Terms, term: Term) -> Vec<Value> {
    let mut found = Vec::new();
    let mut waiting = vec![term];
    for _ in 0..SEARCHED_PARTS {
        let Some(part) = waiting.pop() else { break };
        found.extend(terms.value(part));
        waiting.extend(terms.as_if(part).iter().flat_map(|parts| &parts[1..]));
    }
    found
}

/// The edges of a test of a sum or the like count for each unknown in it.
fn edges(terms: &Terms, steps: &Steps) -> FxHashMap<Term, BTreeSet<Value>> {
    let mut roots = steps.top_rules.clone();
    roots.extend(steps.own_rules.iter().map(|&(.., holds)| holds));
    for (_, visit) in steps.visits() {
        roots.push(visit.guard);
        match &visit.kind {
            VisitKind::Test(_, result) => roots.push(*result),
            VisitKind::Pick(_, arms) => roots.extend(arms.iter().map(|&(contends, _)| contends)),
            _ => {}
        }
    }
    let mut edges = FxHashMap::<Term, BTreeSet<Value>>::default();
    for test in terms.parts(roots) {
        let Op::In(set) = terms.op(test) else { continue };
        let subject = terms.operands(test)[0];
        let (least, most) = terms.values(subject).ends().unwrap_or_default();
        let runs = terms.set(set).runs().iter();
        let ends = runs.flat_map(|&(low, high)| {
            [(low > least).then_some(low), (high < most).then(|| high + 1)]
        });
        let ends: Vec<_> = ends.flatten().collect();
        let mut waiting = vec![subject];
        for _ in 0..SEARCHED_PARTS {
            let Some(part) = waiting.pop() else { break };
            match terms.op(part) {
                Op::Unknown(_) => edges.entry(part).or_default().extend(&ends),
                Op::Arith(_) => waiting.extend(terms.operands(part)),
                Op::If => waiting.extend(&terms.operands(part)[1..]),
                _ => {}
            }
        }
    }
    edges
}
