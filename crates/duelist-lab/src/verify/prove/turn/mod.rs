//! What the brain can do in one step of a model, found by the symbolic executor.
//!
//! A turn is cut into steps: the `enter` blocks, each run of a handler, and the rest. So any number
//! of events can come on one turn. `inputs` opens what the model leaves out, `run` calls the executor,
//! `read` looks at no more of the result than the model keeps, and `gather` joins the cases that agree.

mod gather;
mod inputs;
mod read;
mod run;
mod slice;
mod suspects;
mod widen;

use std::rc::Rc;

use duelist_core::{ActionId, EventId, Site, Value};
use duelist_lang::symbolic::ValueSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    model::{Details, Model},
    search::GaveUp,
    state::{Hearing, Queued},
    zone::Readings,
};
use inputs::Unknowns;
use widen::Widening;

/// The store of terms is emptied when it has grown to this, since no outcome refers to it.
const MAX_TERMS: usize = 500_000;

/// All of a state that a step of the brain depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Query {
    pub occasion: Occasion,
    pub variables: Rc<[ValueSet]>,
    pub senses: Rc<[ValueSet]>,
    /// Whether each kept effect is held.
    pub effects: SmallVec<[bool; 16]>,
    pub head: Head,
    /// The length of the queue in a search for faults, and otherwise 0.
    pub queued: usize,
    pub has_negative_countdown: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Occasion {
    Enter,
    /// One more event, which is one of `inbox` or any that the model leaves open.
    Hear {
        hearing: Hearing,
        inbox: SmallVec<[(EventId, Value); 2]>,
    },
    /// The rules, the frames and the plan. `has_deed` says that the claim's deed has begun on this turn.
    Decide {
        is_committed: bool,
        has_deed: bool,
    },
}

/// The goal at the head of the queue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Head {
    Empty,
    Folded,
    Goal(ActionId),
}

/// One way that a step can go.
pub(super) struct Outcome {
    pub change: Change,
    /// For some of the kept timers: the word, and the readings of its clock that allow this.
    pub guard: Vec<(usize, Vec<Readings>)>,
    /// The details that this way depends on, and that the model leaves out.
    pub suspects: Details,
    pub example: Example,
}

/// What a step does, as far as the model can tell.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub heard: Option<Heard>,
    pub variables: Rc<[ValueSet]>,
    pub senses: Rc<[ValueSet]>,
    /// Each kept timer that is set: its word, and the least and the greatest value that it may get.
    pub timers: Vec<(usize, Value, Value)>,
    pub has_cleared: bool,
    pub goals: Vec<Queued>,
    /// `None` stands for acts that are not told apart.
    pub acts: Vec<Option<u32>>,
    /// The same for instant actions.
    pub instants: Vec<Option<ActionId>>,
    /// The claim's condition is false at the end of the turn.
    pub is_excused: bool,
    /// The body is sure to be able to pay for the move at the head of the queue.
    pub can_pay: bool,
    /// The fault that ends the turn, in words.
    pub fault: Option<String>,
}

/// An event, and what became of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Heard {
    pub event: EventId,
    /// What it carries, if it is from the inbox.
    pub value: Option<Value>,
    /// The handler that takes it, if any does.
    pub handler: Option<usize>,
    pub is_cue: bool,
}

/// One case in which a step goes a certain way.
#[derive(Clone, Default)]
pub(super) struct Example {
    /// The senses that it depends on, by their offsets.
    pub senses: Vec<(usize, ValueSet)>,
    /// The same for the words of the mind.
    pub words: Vec<(usize, ValueSet)>,
    /// What its event carries.
    pub carried: Option<Value>,
    pub rolls: Vec<(Site, ValueSet)>,
}

/// Answers the queries of one model, each of them once.
pub(super) struct Turns<'a> {
    model: &'a Model<'a>,
    unknowns: Unknowns,
    /// One for each of [`Model::variables`].
    widenings: Vec<Widening>,
    answers: FxHashMap<Query, Rc<[Outcome]>>,
    /// How many more cases may be looked at.
    pub cases_left: u64,
}

impl<'a> Turns<'a> {
    pub(super) fn new(model: &'a Model<'a>, cases_left: u64) -> Turns<'a> {
        Turns {
            model,
            unknowns: Unknowns::default(),
            widenings: model.variables.iter().map(|&word| Widening::new(model, word)).collect(),
            answers: FxHashMap::default(),
            cases_left,
        }
    }

    /// Every way that the step can go. A handler that changes nothing is left out.
    pub(super) fn outcomes(&mut self, query: Query) -> Result<Rc<[Outcome]>, GaveUp> {
        if let Some(known) = self.answers.get(&query) {
            return Ok(known.clone());
        }
        if self.unknowns.terms.count() > MAX_TERMS {
            self.unknowns = Unknowns::default();
        }
        let outcomes: Rc<[Outcome]> = self.work_out(&query)?.into();
        self.answers.insert(query, outcomes.clone());
        Ok(outcomes)
    }
}
