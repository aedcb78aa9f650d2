//! The interpreter's state.

use std::collections::{BTreeMap, HashMap};

use super::{
    Premise,
    call::{Closure, ClosureId, Exit},
    draw::Offer,
    goals::{Goal, Job},
    origin::Origin,
    record::Record,
    senses::Question,
    store::{Cell, Mark, Path, Store},
    tables::Table,
    value::{Value, Values},
};
use crate::{
    library::Scope,
    syntax::{Block, Chunk, LocalId, Span},
};

/// The most work that one analysis may do. The largest shipped script takes under half of it.
pub(super) const MAX_STEPS: usize = 4_000_000;

/// Follows every way through a script, with sets of values in place of values.
pub(super) struct Machine<'a> {
    pub script: &'a Chunk,
    pub scope: &'a Scope,
    pub premise: &'a Premise,
    pub store: Store<'a>,
    pub tables: Vec<Table<'a>>,
    pub closures: Vec<Closure<'a>>,
    pub goals: Vec<Goal<'a>>,
    /// What has been put off until the present callback is over.
    pub jobs: Vec<Job<'a>>,
    /// The readings of the present callback.
    pub answers: HashMap<Question<'a>, Value<'a>>,
    /// Those of them that the script can change by a call.
    pub stored_answers: HashMap<Question<'a>, Value<'a>>,
    /// Of the script's locals that may hold a weight.
    pub origins: BTreeMap<Cell, Origin<'a>>,
    pub frame: Frame<'a>,
    /// The closures that are running.
    pub active: Vec<ClosureId>,
    /// How many blocks and expressions are open, in all frames.
    pub depth: u32,
    pub context: Context<'a>,
    /// The tables that the script last handed to a helper that draws an act.
    pub offer: Option<Offer>,
    /// The menu of a draw that the present statement has made.
    pub drawn: Option<usize>,
    /// The first cell of the present callback.
    pub dawn: Cell,
    /// The script's branches that some way has passed by, with their bodies.
    pub skipped: Vec<(Span, &'a Block)>,
    pub record: Record,
}

/// One call of a function.
pub(super) struct Frame<'a> {
    pub chunk: &'a Chunk,
    /// In the order of the ids.
    pub bindings: Vec<(LocalId, Cell)>,
    /// Where the paths of `exits` begin.
    pub entry: Mark,
    pub exits: Vec<Exit<'a>>,
    /// For each loop that is open, where it began and the ways out of it.
    pub loops: Vec<(Mark, Vec<Path<'a>>)>,
}

/// On whose behalf the code runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Context<'a> {
    /// The function that the game called.
    pub root: Span,
    /// What kind of callback that is, such as `Interrupt`.
    pub callback: &'a str,
    /// The game can get here. If not, only the branches are of interest.
    pub is_live: bool,
    /// The position of a menu, and a slot of it.
    pub act: Option<(usize, u16)>,
    pub is_after_act: bool,
    /// The script's calls that are open, outermost first.
    pub calls: Vec<Span>,
    /// What the running goal was queued with.
    pub params: Values<'a>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(chunk: &'a Chunk, bindings: Vec<(LocalId, Cell)>, entry: Mark) -> Self {
        Frame { chunk, bindings, entry, exits: vec![], loops: vec![] }
    }
}

impl<'a> Machine<'a> {
    pub(super) fn new(script: &'a Chunk, scope: &'a Scope, premise: &'a Premise) -> Self {
        let mut store = Store::default();
        Machine {
            script,
            scope,
            premise,
            tables: vec![Table::new(&mut store)],
            frame: Frame::new(script, vec![], store.mark()),
            dawn: store.horizon(),
            store,
            closures: vec![],
            goals: vec![],
            jobs: vec![],
            answers: HashMap::new(),
            stored_answers: HashMap::new(),
            origins: BTreeMap::new(),
            active: vec![],
            depth: 0,
            context: Context::default(),
            offer: None,
            drawn: None,
            skipped: vec![],
            record: Record::default(),
        }
    }

    /// Counts a step, and says whether it is one too many.
    pub(super) fn is_spent(&mut self) -> bool {
        self.store.steps += 1;
        self.store.steps > MAX_STEPS
    }

    pub(super) fn is_script(&self, chunk: &Chunk) -> bool {
        std::ptr::eq(chunk, self.script)
    }

    /// Whether the running function is the script's own.
    pub(super) fn in_script(&self) -> bool {
        self.is_script(self.frame.chunk)
    }

    pub(super) fn declare(&mut self, local: LocalId, value: Value<'a>) -> Cell {
        let cell = self.store.fresh(value);
        let bindings = &mut self.frame.bindings;
        match bindings.binary_search_by_key(&local, |binding| binding.0) {
            Ok(at) => bindings[at].1 = cell,
            Err(at) => bindings.insert(at, (local, cell)),
        }
        cell
    }

    /// A local whose declaration was never reached can hold anything.
    pub(super) fn local(&mut self, local: LocalId) -> Cell {
        match self.frame.bindings.binary_search_by_key(&local, |binding| binding.0) {
            Ok(at) => self.frame.bindings[at].1,
            Err(_) => self.declare(local, Value::UNKNOWN),
        }
    }
}
