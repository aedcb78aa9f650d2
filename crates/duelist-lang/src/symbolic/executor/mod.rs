//! Runs a brain's turn on terms.
//!
//! It walks the checked tree, which still knows the brain's routines, arms and parameters. `turn`
//! follows `machine/turn.rs`, and the rest follows what `compile` makes of each construct. Tests on
//! generated brains hold the two together.

mod choice;
mod expr;
mod fork;
mod goals;
mod handlers;
mod piece;
mod record;
mod stmt;
mod turn;

use std::collections::BTreeMap;

use duelist_core::{ActionId, Fault, Site, Value};
use rustc_hash::FxHashMap;

use super::{DieId, Facts, Op, Term, Terms, term::Operands};
use crate::{Program, ir::Role};
pub use goals::OpenOrder;
pub use handlers::Wanted;
pub(crate) use piece::Piece;
pub(crate) use record::{OrderVisit, Record, Visit, VisitKind};

/// The most statements, expressions and joined values of one turn.
const MAX_STEPS: u64 = 3_000_000;

/// The deepest that statements, calls and changes of state may nest.
const MAX_DEPTH: u32 = 700;

/// The act, the outcome or the fault of a turn that has none.
pub const NONE: Value = -1;

/// The action of an empty queue, and of a `replan` among the instant actions.
pub const NO_ACTION: Value = -1;

/// A mind whose values are terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenMind {
    /// One for each of [`Program::words`]. A word that is left off the end can be anything each time
    /// that it is read.
    pub words: Vec<Term>,
    /// The action at the head of the goal queue, or [`NO_ACTION`].
    pub head: Term,
    /// How many goals the queue holds. The caller keeps the goals themselves.
    pub queued: Term,
}

/// What some steps of a turn come to. [`Case::items`](super::Case::items) reads the lists.
#[derive(Clone, Debug)]
pub struct OpenTurn {
    /// The mind afterwards.
    pub mind: OpenMind,
    /// Whether the queue was emptied, so that the goals from before the turn are gone.
    pub has_cleared: Term,
    /// The list of the [goals](OpenOrder) that the turn has queued and not dropped again.
    pub goals: Term,
    /// The list of its [instant actions](OpenOrder). Each emptying of the queue is among them too.
    pub instants: Term,
    /// The list of the acts that it began.
    pub acts: Term,
    /// The first of those, or [`NONE`].
    pub first_act: Term,
    /// The last `outcome` that it reached, or [`NONE`].
    pub outcome: Term,
    /// Whether a handler took an event, or a rule applied.
    pub is_handled: Term,
    /// The position in `faults` of the fault that ended it, or [`NONE`].
    pub fault: Term,
    /// The faults that may end it.
    pub faults: Vec<Fault>,
    /// The harmless mistakes that it may make: the site of each, and the condition for it.
    pub mistakes: Vec<(Site, Term)>,
    /// Where each die is thrown.
    pub dice: Vec<(DieId, Site)>,
    /// False if the brain was too large to follow, and nothing here can be trusted.
    pub is_complete: bool,
}

/// What a turn keeps beside the words of the mind.
#[derive(Clone, Copy)]
enum Register {
    Head,
    Queued,
    HasCleared,
    Goals,
    Instants,
    InstantCount,
    Acts,
    FirstAct,
    Outcome,
    IsHandled,
    Fault,
    /// The rest of the block is passed over, after `stop` or a fault.
    HasStopped,
    /// The rest of the routine is passed over, after those or `return`.
    HasLeft,
}

impl Register {
    const COUNT: usize = Register::HasLeft as usize + 1;
}

/// Takes the steps of one turn. The caller says which, and advances the timers and the queue itself.
pub struct Executor<'a> {
    program: &'a Program,
    terms: &'a mut Terms,
    senses: &'a [Term],
    /// The registers, and then the words of the mind.
    cells: Vec<Term>,
    /// Each cell that has been written, with what it held before.
    journal: Vec<(usize, Term)>,
    /// The position among the words of each variable's first.
    offsets: Vec<usize>,
    /// The cell that holds the state.
    state_cell: Option<usize>,
    /// The cell of `since` for each action that has one.
    since_cells: BTreeMap<ActionId, usize>,
    record: Option<&'a mut Record>,
    /// The condition for getting to the present statement, and what that says at a quick look.
    guard: Term,
    facts: Facts,
    locals: Vec<Term>,
    round: u64,
    /// How many dice of each kind and with each inputs have been thrown.
    thrown: FxHashMap<(Op, Operands), u32>,
    faults: Vec<Fault>,
    mistakes: Vec<(Site, Term)>,
    dice: Vec<(DieId, Site)>,
    /// How often a variable or the queue has been read.
    reads: u64,
    steps: u64,
    max_steps: u64,
    depth: u32,
    max_depth: u32,
}

impl<'a> Executor<'a> {
    /// A turn that is about to begin, with a term for each word of the senses.
    pub fn new(
        program: &'a Program,
        terms: &'a mut Terms,
        senses: &'a [Term],
        mind: &OpenMind,
    ) -> Executor<'a> {
        let offsets = program.word_offsets();
        let state = program.variables.iter().position(|variable| variable.role == Role::State);
        let words = program.variables.iter().zip(&offsets);
        let since_cells = words.filter_map(|(variable, offset)| match variable.role {
            Role::Since(action) => Some((action, Register::COUNT + offset)),
            _ => None,
        });
        let mut executor = Executor {
            since_cells: since_cells.collect(),
            record: None,
            program,
            terms,
            senses,
            cells: [&[Term::FALSE; Register::COUNT], &mind.words[..]].concat(),
            journal: Vec::new(),
            state_cell: state.map(|variable| Register::COUNT + offsets[variable]),
            offsets,
            guard: Term::TRUE,
            facts: Facts::default(),
            locals: Vec::new(),
            round: 0,
            thrown: FxHashMap::default(),
            faults: Vec::new(),
            mistakes: Vec::new(),
            dice: Vec::new(),
            reads: 0,
            steps: 0,
            max_steps: MAX_STEPS,
            depth: 0,
            max_depth: MAX_DEPTH,
        };
        executor.set(Register::Head, mind.head);
        executor.set(Register::Queued, mind.queued);
        executor.set(Register::Goals, Term::EMPTY);
        executor.set(Register::Instants, Term::EMPTY);
        executor.set_constant(Register::Fault, NONE);
        executor.forget_names();
        executor
    }

    /// Gives the turn dice that no turn of another round has. Two turns need different rounds if
    /// terms from both will be looked at together.
    pub fn in_round(self, round: u64) -> Executor<'a> {
        Executor { round, ..self }
    }

    /// Leaves out the ways through the brain that a quick look at `facts` rules out.
    pub fn given(self, facts: &Facts) -> Executor<'a> {
        Executor { facts: facts.clone(), ..self }
    }

    /// Changes a word of the mind between two steps.
    pub fn set_word(&mut self, word: usize, value: Term) {
        self.write(Register::COUNT + word, value);
    }

    /// Forgets the acts and the outcome so far, and that anything was handled.
    pub fn forget_names(&mut self) {
        self.set(Register::Acts, Term::EMPTY);
        self.set_constant(Register::FirstAct, NONE);
        self.set_constant(Register::Outcome, NONE);
        self.set(Register::IsHandled, Term::FALSE);
    }

    /// What the steps have come to.
    pub fn finish(self) -> OpenTurn {
        let register = |register: Register| self.cells[register as usize];
        OpenTurn {
            mind: OpenMind {
                words: self.cells[Register::COUNT..].to_vec(),
                head: register(Register::Head),
                queued: register(Register::Queued),
            },
            has_cleared: register(Register::HasCleared),
            goals: register(Register::Goals),
            instants: register(Register::Instants),
            acts: register(Register::Acts),
            first_act: register(Register::FirstAct),
            outcome: register(Register::Outcome),
            is_handled: register(Register::IsHandled),
            fault: register(Register::Fault),
            is_complete: !self.is_exhausted() && !self.terms.has_overflowed(),
            faults: self.faults,
            mistakes: self.mistakes,
            dice: self.dice,
        }
    }

    /// A cell's value on the ways that get here.
    fn read(&mut self, cell: usize) -> Term {
        self.reads += 1;
        match self.cells.get(cell) {
            Some(&value) => self.facts.peel(self.terms, value),
            None => self.untracked(cell),
        }
    }

    fn write(&mut self, cell: usize, value: Term) {
        if self.cells.get(cell).is_some_and(|&held| held != value) {
            self.journal.push((cell, std::mem::replace(&mut self.cells[cell], value)));
        }
    }

    fn get(&mut self, register: Register) -> Term {
        self.read(register as usize)
    }

    fn set(&mut self, register: Register, value: Term) {
        self.write(register as usize, value);
    }

    fn set_constant(&mut self, register: Register, value: Value) {
        let value = self.terms.constant(value);
        self.set(register, value);
    }

    /// Adds an item to the list in a register.
    fn append(&mut self, register: Register, item: Term) {
        if self.record.is_some() {
            return;
        }
        let list = self.get(register);
        let list = self.terms.push(list, item);
        self.set(register, list);
    }

    fn throw(&mut self, site: Site, kind: fn(DieId) -> Op, inputs: &[Term]) -> Term {
        let first = self.terms.die(self.round, kind, inputs, 0);
        let count = self.thrown.entry((kind(first), inputs.into())).or_default();
        let id = self.terms.die(self.round, kind, inputs, *count);
        *count += 1;
        self.dice.push((id, site));
        self.terms.make(kind(id), inputs)
    }

    /// Notes a harmless mistake that is made here if `condition` holds.
    fn report_mistake(&mut self, site: Site, condition: Term) {
        let condition = self.facts.peel(self.terms, condition);
        if condition != Term::FALSE && self.record.is_none() {
            let condition = self.terms.and(self.guard, condition);
            self.mistakes.push((site, condition));
        }
    }

    /// Ends the turn with a fault.
    fn fail(&mut self, fault: Fault) {
        let known = self.faults.iter().position(|known| *known == fault);
        let position = known.unwrap_or_else(|| {
            self.faults.push(fault);
            self.faults.len() - 1
        });
        self.set_constant(Register::Fault, position as Value);
        self.set(Register::HasStopped, Term::TRUE);
        self.set(Register::HasLeft, Term::TRUE);
    }

    /// Whether the budget has run out, so that nothing of the run can be trusted.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.steps > self.max_steps
    }

    /// Takes a step one level deeper, unless the budget has run out.
    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.steps += if self.depth < self.max_depth { 1 } else { self.max_steps + 1 };
        if self.is_exhausted() {
            return None;
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        Some(result)
    }
}
