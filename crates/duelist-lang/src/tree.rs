//! The checked brain that a [`Program`] keeps, for the questions that its code cannot answer: the
//! code has folded the parameters away, and no longer knows who called what.

use std::collections::{HashMap, HashSet};

use duelist_core::{Event, Site, StateId, Type};

use crate::{
    Program,
    ir::{Behaviour, Block, Cooldown, Expr, FunctionId, Handler},
    op::{Mark, Op},
    source::Span,
};

#[derive(Debug)]
pub(crate) struct Tree {
    pub functions: Vec<Expr>,
    pub routines: Vec<Block>,
    /// The first values, and the like, that divide by zero.
    pub flawed_constants: Vec<FunctionId>,
    pub cooldowns: Vec<Cooldown>,
    pub always: Behaviour,
    pub states: Vec<Behaviour>,
    pub annotations: Annotations,
}

/// What the checker notes down for findings and outlines.
#[derive(Debug, Default)]
pub(crate) struct Annotations {
    /// The conditions of each `if`.
    pub conditions: HashMap<Site, Vec<Span>>,
    /// The name of each routine, and whether it is an act.
    pub routines: Vec<(Span, bool)>,
    /// The top-level `let`s that are not constants.
    pub functions: HashMap<FunctionId, Signature>,
    /// The name of each state, or of the one variable that holds the state.
    pub states: Vec<Span>,
    /// The offsets of the constant arrays that depend on a parameter.
    pub tuned_arrays: HashSet<u32>,
}

/// What it takes to write a call of a `let`.
#[derive(Debug)]
pub(crate) struct Signature {
    pub name: String,
    pub params: Vec<Type>,
    pub ty: Type,
}

impl Tree {
    /// What applies in every state, and then each state's own.
    pub(crate) fn behaviours(&self) -> impl Iterator<Item = (Option<StateId>, &Behaviour)> {
        [(None, &self.always)]
            .into_iter()
            .chain((0..).map(|at| Some(StateId(at))).zip(&self.states))
    }
}

impl Behaviour {
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &Block> {
        [&self.enter, &self.exit, &self.frame, &self.plan].into_iter().flatten()
    }

    /// Its blocks, with the bodies of its rules and handlers.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Block> {
        let rules = self.rules.iter().map(|rule| &rule.body);
        rules.chain(self.handlers.iter().map(|handler| &handler.body)).chain(self.blocks())
    }
}

impl Program {
    /// Whether an `enter` block runs on an agent's first turn.
    pub fn enters_at_first(&self) -> bool {
        let first_state = self.tree.states.first();
        self.tree.always.enter.is_some() || first_state.is_some_and(|state| state.enter.is_some())
    }

    /// Whether some handler is written for this event, whatever its guard.
    pub fn may_handle(&self, event: Event) -> bool {
        self.tree.behaviours().flat_map(|(_, own)| &own.handlers).any(|handler| {
            handler.event.is_none_or(|id| id == event.id)
                && handler.value.is_none_or(|value| value == event.value)
        })
    }

    /// For the whole brain and then for each state, what each of its handlers is written for.
    pub fn handler_order(&self) -> Vec<Vec<String>> {
        let pattern = |handler: &Handler| match (handler.event, handler.value) {
            (Some(id), Some(value)) => self.schema.show_event(Event { id, value }),
            (Some(id), None) => self.schema.events()[id.index()].name.clone(),
            (None, _) => String::new(),
        };
        self.tree.behaviours().map(|(_, own)| own.handlers.iter().map(pattern).collect()).collect()
    }

    /// Whether it reads the sense at this offset by name, and not as an element of an array.
    pub fn reads_sense(&self, offset: usize) -> bool {
        let is_it =
            |op: &Op| matches!(op, Op::Mark(Mark::Sensed(read)) if *read as usize == offset);
        self.code.ops.iter().any(is_it)
    }

    /// Whether the two were compiled from one text, with one schema and equal parameters.
    pub fn is_same_code_as(&self, other: &Program) -> bool {
        self.source.text == other.source.text
            && self.schema == other.schema
            && self.parameters == other.parameters
    }

    pub(crate) fn span(&self, site: Site) -> Span {
        self.sites[site.index()]
    }

    /// The position in `scopes` of the one that `span` is in.
    pub(crate) fn scope_around(&self, span: Span) -> usize {
        self.scopes.partition_point(|(scope, _)| scope.end <= span.start)
    }
}

/// Finds the line of a position without counting from the top each time.
pub(crate) struct Lines(Vec<u32>);

impl Lines {
    pub(crate) fn of(text: &str) -> Lines {
        Lines(text.match_indices('\n').map(|(at, _)| at as u32).collect())
    }

    /// Counted from 1.
    pub(crate) fn at(&self, position: u32) -> u32 {
        self.0.partition_point(|&line_break| line_break < position) as u32 + 1
    }
}
