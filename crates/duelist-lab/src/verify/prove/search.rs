//! Walks every state of one model, nearest first, until it finds a step that breaks the claim.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    model::Details,
    state::State,
    step::{Choices, Happening, Step, Stepper, Stop},
    zone::Zone,
};
use crate::Batch;

/// Progress is reported, and Ctrl-C heeded, once in so many states.
const REPORT_EVERY: u64 = 256;

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GaveUp {
    OutOfBudget,
    /// One turn of the brain is more than the executor follows.
    TooLarge,
    Interrupted,
}

/// The states that the searches for one claim may visit.
pub(super) struct Budget<'a> {
    pub spent: u64,
    pub limit: u64,
    pub batch: &'a Batch<'a>,
    /// What the progress report counts before this claim's states, and in all.
    pub earlier: u64,
    pub expected: u64,
}

impl Budget<'_> {
    fn spend_state(&mut self) -> Result<(), GaveUp> {
        if self.spent >= self.limit {
            return Err(GaveUp::OutOfBudget);
        }
        if self.spent.is_multiple_of(REPORT_EVERY) {
            if self.batch.is_interrupted() {
                return Err(GaveUp::Interrupted);
            }
            if let Some(report) = self.batch.progress {
                report(self.earlier.saturating_add(self.spent), self.expected);
            }
        }
        self.spent += 1;
        Ok(())
    }
}

/// What happens in each step of a way to break the claim.
pub(super) type Path = Vec<Vec<Happening>>;

/// What the search of one model comes to.
pub(super) enum Searched {
    Holds,
    Breaks(Path),
    /// Handlers pile up goals in this model, and might not with these details.
    Crowded(Details),
}

/// A state, with some readings of the clocks.
struct Node {
    /// Its position in [`Search::states`].
    state: usize,
    zone: Zone,
    /// How many steps lead to it.
    depth: usize,
    /// The node before it, and which way through that one's step led here.
    parent: Option<(usize, usize)>,
    /// A later node has the same state, and all of its readings.
    is_covered: bool,
}

pub(super) struct Search<'s, 'a> {
    stepper: &'s mut Stepper<'a>,
    /// Each state that has been reached, with those of its nodes that are not covered.
    states: IndexMap<State, Vec<usize>, FxBuildHasher>,
    nodes: Vec<Node>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub(super) fn new(stepper: &'s mut Stepper<'a>) -> Search<'s, 'a> {
        let model = stepper.model;
        let states = IndexMap::from_iter([(model.first_state(), vec![0])]);
        let zone = model.first_zone();
        for (clock, horizon) in stepper.horizons.iter_mut().enumerate() {
            horizon.note_setting(zone.readings(clock));
        }
        let nodes = vec![Node { state: 0, zone, depth: 0, parent: None, is_covered: false }];
        Search { stepper, states, nodes }
    }

    /// Looks for a way to break the claim in at most `length` steps.
    pub(super) fn run(
        mut self,
        length: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Searched, GaveUp> {
        let mut node = 0;
        while self.nodes.get(node).is_some_and(|node| node.depth < length) {
            if !self.nodes[node].is_covered {
                budget.spend_state()?;
                if let Some(found) = self.expand(node)? {
                    return Ok(found);
                }
            }
            node += 1;
        }
        Ok(Searched::Holds)
    }

    /// Adds the nodes that one step leads to, unless some way through it ends the search.
    fn expand(&mut self, node: usize) -> Result<Option<Searched>, GaveUp> {
        self.stepper.choices = Choices::default();
        let mut way = 0;
        loop {
            let mut step = self.step_from(node);
            match step.take() {
                Ok(()) => {
                    let Step { state, zone, .. } = step;
                    self.add(state, zone, (node, way));
                }
                Err(Stop::DeadEnd) => {}
                Err(Stop::Broken) => return Ok(Some(Searched::Breaks(self.path_to(node, way)))),
                Err(Stop::Crowded(details)) => return Ok(Some(Searched::Crowded(details))),
                Err(Stop::GaveUp(reason)) => return Err(reason),
            }
            if !self.stepper.choices.advance() {
                return Ok(None);
            }
            way += 1;
        }
    }

    fn step_from(&mut self, node: usize) -> Step<'_, 'a> {
        let Node { state, zone, .. } = &self.nodes[node];
        let (state, _) = self.states.get_index(*state).expect("a node's state is kept");
        Step::new(self.stepper, state.clone(), zone.clone())
    }

    fn add(&mut self, state: State, mut zone: Zone, parent: (usize, usize)) {
        let entry = self.states.entry(state);
        let state = entry.index();
        let siblings = entry.or_default();
        let nodes = &mut self.nodes;
        if siblings.iter().any(|&sibling| nodes[sibling].zone.includes(&zone)) {
            return;
        }
        zone.extrapolate(&self.stepper.horizons);
        siblings.retain(|&sibling| {
            nodes[sibling].is_covered = zone.includes(&nodes[sibling].zone);
            !nodes[sibling].is_covered
        });
        siblings.push(nodes.len());
        let depth = nodes[parent.0].depth + 1;
        nodes.push(Node { state, zone, depth, parent: Some(parent), is_covered: false });
    }

    fn path_to(&mut self, node: usize, way: usize) -> Path {
        let steps = std::iter::successors(Some((node, way)), |&(node, _)| self.nodes[node].parent);
        let steps: Vec<_> = steps.collect();
        steps.into_iter().rev().map(|(node, way)| self.retell(node, way)).collect()
    }

    /// Takes a step again, this time with a record of what happens.
    fn retell(&mut self, node: usize, way: usize) -> Vec<Happening> {
        self.stepper.choices = Choices::default();
        let mut happenings = Vec::new();
        for _ in 0..=way {
            let mut step = self.step_from(node);
            step.happenings = Some(Vec::new());
            // How the step ends is known from the first time.
            step.take().ok();
            happenings = step.happenings.unwrap_or_default();
            self.stepper.choices.advance();
        }
        happenings
    }
}
