//! The minds that can be reached, as far as some axes tell them apart. It grows as it is searched.

use std::{collections::BTreeSet, rc::Rc};

use duelist_core::StateId;
use rustc_hash::FxHashMap;

use super::{Answer, Minds, Question, Slice, StepId, steps::StepKind};
use crate::symbolic::{Facts, Term, Terms, ValueSet, each_case};

/// The work that one case of a step counts as, and one search for an example.
const WORK_OF_A_CASE: u64 = 40;

/// The work that making a term counts as.
const WORK_OF_A_TERM: u64 = 30;

/// Which steps can come next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    BeforeFirstTurn,
    /// Events go to this state's handlers, even if one of them has changed the state since.
    Listening(Option<StateId>),
    InChainOfRules,
}

impl Phase {
    fn allows(self, step: StepKind) -> bool {
        match (self, step) {
            (Phase::Listening(own), StepKind::Hear(listener)) => own == listener,
            (Phase::BeforeFirstTurn, StepKind::Begin)
            | (Phase::Listening(_), StepKind::Committed | StepKind::Free)
            | (Phase::InChainOfRules, StepKind::Resumed) => true,
            _ => false,
        }
    }
}

/// The minds that have these values.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::lint) struct Node {
    phase: Phase,
    /// One for each of the graph's axes.
    pub values: Vec<ValueSet>,
}

/// What a step can come to: whether it is cut short, and the values of the axes that it changes.
type Outcomes = Rc<BTreeSet<(bool, Vec<Option<ValueSet>>)>>;

pub(in crate::lint) struct Graph {
    pub axes: Vec<usize>,
    /// In the order in which they were found, so the nearest to the first turn come first.
    pub nodes: Vec<Node>,
    /// The node from which each was found, and the step, unless a sense moved.
    pub parents: Vec<Option<(usize, Option<StepId>)>>,
    /// Where each node leads. The last nodes may not have been followed yet.
    pub successors: Vec<Vec<usize>>,
    positions: FxHashMap<Node, usize>,
    /// An unknown for each stretch of each axis.
    stand_ins: FxHashMap<(usize, ValueSet), Term>,
    outcomes: FxHashMap<(Term, Vec<Option<Term>>), Outcomes>,
}

impl Graph {
    pub(in crate::lint) fn new(minds: &Minds<'_>, slice: &Slice) -> Graph {
        let mut graph = Graph {
            axes: slice.iter().copied().collect(),
            nodes: Vec::new(),
            parents: Vec::new(),
            successors: Vec::new(),
            positions: FxHashMap::default(),
            stand_ins: FxHashMap::default(),
            outcomes: FxHashMap::default(),
        };
        let values = slice.iter().map(|&axis| minds.axes[axis].first(&minds.space)).collect();
        graph.add(Node { phase: Phase::BeforeFirstTurn, values }, None);
        graph
    }

    /// Looks for a node that passes `test`, finding more nodes as it needs them.
    pub(in crate::lint) fn search(
        &mut self,
        minds: &mut Minds<'_>,
        work: &mut u64,
        mut test: impl FnMut(&mut Graph, &mut Minds<'_>, usize, &mut u64) -> bool,
    ) -> Answer {
        for node in 0.. {
            while node == self.nodes.len() {
                if self.successors.len() == self.nodes.len() {
                    return Answer::Never;
                }
                if self.follow_next(minds, work).is_none() {
                    return Answer::Unknown;
                }
            }
            if *work == 0 {
                break;
            }
            spend(work, 1);
            if test(self, minds, node, work) {
                return Answer::Possible;
            }
        }
        Answer::Unknown
    }

    /// Whether the thing may happen on a step from this node.
    pub(in crate::lint) fn may_happen(
        &mut self,
        minds: &mut Minds<'_>,
        node: usize,
        question: &Question,
        work: &mut u64,
    ) -> bool {
        let phase = self.nodes[node].phase;
        let mut replaced = self.replacements(minds, node);
        let before = work_done(&minds.space.terms);
        let mut ways = question.ways.iter();
        let found = ways.any(|&(step, condition)| {
            if !phase.allows(minds.steps[step].kind) {
                return false;
            }
            let condition = minds.space.terms.substitute(condition, &mut replaced);
            spend(work, if condition == Term::FALSE { 1 } else { WORK_OF_A_CASE });
            minds.space.may_hold(condition)
        });
        spend(work, replaced.len() as u64 + work_done(&minds.space.terms) - before);
        found
    }

    /// Whether a turn can end with this node.
    pub(in crate::lint) fn is_between_turns(&self, minds: &Minds<'_>, node: usize) -> bool {
        let Node { phase, values } = &self.nodes[node];
        *phase == listening(minds, values)
    }

    fn add(&mut self, node: Node, parent: Option<(usize, Option<StepId>)>) -> usize {
        *self.positions.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.parents.push(parent);
            self.nodes.len() - 1
        })
    }

    /// What stands for each axis at a node.
    fn replacements(&mut self, minds: &mut Minds<'_>, node: usize) -> FxHashMap<Term, Term> {
        let terms = &mut minds.space.terms;
        let mut replaced = FxHashMap::default();
        for (&axis, values) in self.axes.iter().zip(&self.nodes[node].values) {
            let stand_in = self.stand_ins.entry((axis, values.clone()));
            let stand_in = *stand_in.or_insert_with(|| terms.nameless(values.clone()));
            replaced.insert(minds.axes[axis].unknown, stand_in);
        }
        replaced
    }

    /// Finds where the first node leads that has not been followed. `None` if the work runs out.
    fn follow_next(&mut self, minds: &mut Minds<'_>, work: &mut u64) -> Option<()> {
        let from = self.successors.len();
        let node = self.nodes[from].clone();
        let mut successors = Vec::new();
        let mut replaced = self.replacements(minds, from);
        let steps = minds.steps.iter().filter(|(_, step)| node.phase.allows(step.kind));
        for (step, kind) in Vec::from_iter(steps.map(|(id, step)| (id, step.kind))) {
            for (is_cut_short, changes) in self.outcomes(minds, step, &mut replaced, work)?.iter() {
                let values = changes.iter().zip(&node.values);
                let values: Vec<_> =
                    values.map(|(new, old)| new.as_ref().unwrap_or(old).clone()).collect();
                let phase = match kind {
                    _ if *is_cut_short => Phase::InChainOfRules,
                    StepKind::Hear(_) => node.phase,
                    _ => listening(minds, &values),
                };
                spend(work, 1 + values.len() as u64);
                successors.push(self.add(Node { phase, values }, Some((from, Some(step)))));
            }
        }
        for at in 0..self.axes.len() {
            if let Some(values) = minds.axes[self.axes[at]].drift(&node.values[at]) {
                let mut moved = node.clone();
                moved.values[at] = values;
                spend(work, self.axes.len() as u64);
                successors.push(self.add(moved, Some((from, None))));
            }
        }
        spend(work, replaced.len() as u64);
        self.successors.push(successors);
        Some(())
    }

    fn outcomes(
        &mut self,
        minds: &mut Minds<'_>,
        step: StepId,
        replaced: &mut FxHashMap<Term, Term>,
        work: &mut u64,
    ) -> Option<Outcomes> {
        if *work == 0 {
            return None;
        }
        let step = &minds.steps[step];
        let terms = &mut minds.space.terms;
        let before = work_done(terms);
        let is_cut_short = terms.substitute(step.is_cut_short, replaced);
        let changes = self.axes.iter().map(|&axis| {
            let axis = &minds.axes[axis];
            let after = terms.substitute(step.words[axis.word()?], replaced);
            (after != replaced[&axis.unknown]).then_some(after)
        });
        let key = (is_cut_short, changes.collect::<Vec<_>>());
        spend(work, 1 + self.axes.len() as u64 + work_done(terms) - before);
        if let Some(known) = self.outcomes.get(&key) {
            return Some(known.clone());
        }
        let mut outcomes = BTreeSet::new();
        let work_of_a_case = WORK_OF_A_CASE + self.axes.len() as u64;
        let mut cases = *work / work_of_a_case;
        let limit = work_done(terms) + *work;
        let split = each_case(terms, &mut Facts::default(), &mut cases, |case| {
            let is_cut_short = case.holds(is_cut_short);
            let changes = self.axes.iter().zip(&key.1);
            let values = changes.map(|(&axis, &after)| Some(minds.axes[axis].settle(case, after?)));
            let outcome = (is_cut_short, values.collect());
            if !outcomes.contains(&outcome) && case.can_be_drawn() {
                outcomes.insert(outcome);
            }
        });
        *work = (cases * work_of_a_case).min(limit.saturating_sub(work_done(terms)));
        if split.is_err() || *work == 0 {
            return None;
        }
        Some(self.outcomes.entry(key).or_insert(Rc::new(outcomes)).clone())
    }
}

/// The work that has gone into searches, and into making terms.
fn work_done(terms: &Terms) -> u64 {
    terms.work() + WORK_OF_A_TERM * terms.count() as u64
}

fn spend(work: &mut u64, amount: u64) {
    *work = work.saturating_sub(amount);
}

/// The phase in which a turn begins for a mind with these values.
fn listening(minds: &Minds<'_>, values: &[ValueSet]) -> Phase {
    let states = &minds.space.program.tree.states;
    let state = minds.axes.state().and_then(|axis| values[axis].single());
    let has_handlers =
        |state: &StateId| states.get(state.index()).is_some_and(|it| !it.handlers.is_empty());
    Phase::Listening(state.map(|state| StateId(state as u32)).filter(has_handlers))
}
