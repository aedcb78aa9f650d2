//! The states of mind that a brain can reach.
//!
//! Each step of a turn is run once, on any mind. A [`Graph`] then follows a few [axes](Axis) from the
//! first turn on: the state, some variables, and the senses that move only one way. All else is left
//! unknown on every step, so a graph has every mind that a fight can reach without a fault, and
//! perhaps some more. Following more axes leaves fewer of those, and costs more.

mod axis;
mod graph;
mod steps;

use std::collections::{BTreeSet, HashMap};

use duelist_core::Surroundings;

use super::{scan::Seen, space::Space};
use crate::{
    Program,
    symbolic::{Term, WordKind},
};
pub(super) use axis::{Axes, AxisKind};
pub(super) use graph::{Graph, Node};
pub(super) use steps::{StepId, Steps};

/// The work that one search may do, and all the searches for one kind of finding. A part of a term
/// that is looked at counts as one.
const WORK_OF_A_SEARCH: u64 = 400_000;
const WORK_OF_A_FINDING: u64 = 1_500_000;

/// The axes that a graph follows, by their positions. The state's is the first, if there is one.
pub(super) type Slice = BTreeSet<usize>;

/// Asks whether something can happen on some step.
#[derive(Default)]
pub(super) struct Question {
    /// Each way in which it can: the step, and the condition.
    ways: Vec<(StepId, Term)>,
    /// What is asked, apart from how a step gets to the place. Its axes are tried first.
    subjects: Vec<Term>,
}

impl Question {
    /// Adds the case that `step` gets to a place where `guard` holds, and finds `subject` true.
    pub(super) fn add(&mut self, space: &mut Space<'_>, step: StepId, guard: Term, subject: Term) {
        let condition = space.terms.and(guard, subject);
        if condition != Term::FALSE {
            self.ways.push((step, condition));
            self.subjects.push(subject);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ways.is_empty()
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = Term> {
        self.ways.iter().map(|&(_, condition)| condition)
    }
}

/// What a graph says to a [`Question`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    /// It cannot happen.
    Never,
    /// It can, as far as the graph's axes show.
    Possible,
    /// The budget ran out first.
    Unknown,
}

pub(super) struct Minds<'a> {
    pub space: Space<'a>,
    pub steps: Steps,
    pub axes: Axes,
    graphs: HashMap<Slice, Graph>,
    work_left: u64,
}

impl<'a> Minds<'a> {
    /// `seen` is what the scan for faults has found.
    pub(super) fn new(program: &'a Program, around: &Surroundings, seen: &Seen) -> Minds<'a> {
        let mut space = Space::new(program, Some(around), |at, word| match word.kind {
            WordKind::Since(_) | WordKind::ArmClock(_) => true,
            WordKind::Countdown | WordKind::Stopwatch => {
                word.initial >= 0 && !seen.negative_words.contains(&at)
            }
            _ => false,
        });
        let steps = if seen.is_rough { None } else { Steps::run(&mut space, seen) };
        let steps = steps.unwrap_or_default();
        let axes = Axes::of(&space, &steps, around);
        Minds { space, steps, axes, graphs: HashMap::new(), work_left: WORK_OF_A_FINDING }
    }

    /// Whether the brain is small enough for its turns to be followed.
    pub(super) fn are_known(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Whether, beyond that, no calculation was so long that an unknown stands in for it.
    pub(super) fn are_exact(&self) -> bool {
        self.are_known() && !self.space.terms.has_overflowed()
    }

    /// Gives the next kind of finding a budget of its own.
    pub(super) fn renew_budget(&mut self) {
        self.work_left = WORK_OF_A_FINDING;
    }

    /// Whether it is sure that no reachable mind lets the thing happen.
    pub(super) fn rules_out(&mut self, question: &Question) -> bool {
        self.refine(question) == Answer::Never
    }

    /// Whether the thing can happen, with all the variables followed that the budget allows.
    pub(super) fn finds(&mut self, question: &Question) -> bool {
        self.refine(question) == Answer::Possible
    }

    /// Follows more and more axes, until the answer is never, or none is left that can matter.
    fn refine(&mut self, question: &Question) -> Answer {
        if !self.are_known() || self.work_left == 0 {
            return Answer::Unknown;
        }
        let subjects = self.slice_of(question.subjects.iter().copied());
        let conditions = self.slice_of(question.conditions());
        let slices = [
            subjects.clone(),
            self.widened(&subjects),
            conditions.clone(),
            self.closed(conditions),
        ];
        let mut answer = Answer::Unknown;
        let mut too_large = Vec::<&Slice>::new();
        for (at, slice) in slices.iter().enumerate() {
            if slices[..at].contains(slice) || too_large.iter().any(|it| it.is_subset(slice)) {
                continue;
            }
            match self.answer(slice, question) {
                Answer::Never => return Answer::Never,
                Answer::Possible => answer = Answer::Possible,
                Answer::Unknown => too_large.push(slice),
            }
        }
        answer
    }

    /// What the graph of these axes says.
    pub(super) fn answer(&mut self, slice: &Slice, question: &Question) -> Answer {
        if question.is_empty() {
            return Answer::Never;
        }
        let mut graph = self.graphs.remove(slice).unwrap_or_else(|| Graph::new(self, slice));
        let answer = self.within_budget(WORK_OF_A_SEARCH, |minds, work| {
            graph.search(minds, work, |graph, minds, node, work| {
                graph.may_happen(minds, node, question, work)
            })
        });
        self.graphs.insert(slice.clone(), graph);
        answer
    }

    /// Gives `search` as much of the budget as is left, up to `most`, and takes back what it leaves.
    pub(super) fn within_budget<T>(
        &mut self,
        most: u64,
        search: impl FnOnce(&mut Self, &mut u64) -> T,
    ) -> T {
        let mut work = most.min(self.work_left);
        self.work_left -= work;
        let found = search(self, &mut work);
        self.work_left += work;
        found
    }

    /// The state, and the axes that these terms read.
    pub(super) fn slice_of(&mut self, terms: impl IntoIterator<Item = Term>) -> Slice {
        let parts = self.space.terms.parts(terms);
        self.work_left = self.work_left.saturating_sub(parts.len() as u64 / 4);
        let read = parts.into_iter().filter_map(|part| self.axes.position(part));
        read.chain(self.axes.state()).collect()
    }

    /// With the axes that the changes of its variables read.
    pub(super) fn widened(&mut self, slice: &Slice) -> Slice {
        let variables = slice.iter().filter(|&&axis| Some(axis) != self.axes.state());
        let changes = self.changes_of(variables.copied());
        &self.slice_of(changes) | slice
    }

    /// With every axis that any of its own depends on.
    pub(super) fn closed(&mut self, mut slice: Slice) -> Slice {
        let mut added = slice.clone();
        while !added.is_empty() && self.work_left > 0 {
            let changes = self.changes_of(added.into_iter());
            added = &self.slice_of(changes) - &slice;
            slice.extend(&added);
        }
        slice
    }

    /// What each step makes of each of these axes.
    fn changes_of(&self, axes: impl Iterator<Item = usize>) -> Vec<Term> {
        let words = axes.filter_map(|axis| self.axes[axis].word());
        words.flat_map(|word| self.steps.iter().map(move |(_, step)| step.words[word])).collect()
    }
}
