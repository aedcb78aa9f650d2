//! The code that has been written so far, with its labels and scratch words.

use duelist_core::Site;
use rustc_hash::FxHashMap;

use super::{Layout, assemble::Draft};
use crate::{
    Diagnostic, MAX_NESTING,
    ir::{CheckedBrain, RoutineId},
    op::{Mark, Op, Operand, Pc, Slot},
    source::{Source, Span},
};

/// How much larger than its source a brain may grow as its calls are expanded, in steps.
const GROWTH: usize = 1_000_000;

/// The most memory that a brain's code may take. No brain of 8 MiB comes to this without calls.
const MAX_CODE_BYTES: usize = 384 << 20;

pub(super) type Emitted<T> = Result<T, Diagnostic>;

/// Everything that the code of an expanded routine depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Expansion {
    pub routine: RoutineId,
    pub args: Vec<Operand>,
    pub next: Pc,
    pub free: Slot,
}

impl Expansion {
    /// About how much memory it takes in a hash map, which keeps room to spare.
    pub(super) fn bytes(&self) -> usize {
        3 * size_of::<Expansion>() + size_of_val(&*self.args)
    }
}

/// Until the code is assembled, a [`Pc`] is a label.
pub(super) struct Emitter<'a> {
    source: &'a Source,
    pub brain: &'a CheckedBrain,
    pub layout: &'a Layout,
    draft: Draft,
    /// The site of the operations that are being written.
    pub site: Site,
    /// What each local of the routine that is being expanded stands for.
    pub locals: Vec<Operand>,
    /// Where `return` goes.
    pub after_routine: Pc,
    pub expansions: FxHashMap<Expansion, Pc>,
    /// The memory that those take, with the ones of the statements round this one.
    pub expansion_bytes: usize,
    /// The first scratch word that is not in use, and the most words that a mind has needed.
    pub free: Slot,
    words: u32,
    depth: u32,
    steps_left: usize,
}

impl<'a> Emitter<'a> {
    pub(super) const DONE: Pc = Pc(0);
    pub(super) const UNMATCHED: Pc = Pc(1);

    pub(super) fn new(
        source: &'a Source,
        brain: &'a CheckedBrain,
        layout: &'a Layout,
    ) -> Emitter<'a> {
        let mut draft = Draft::default();
        for matched in [true, false] {
            let label = draft.label();
            draft.place(label);
            draft.push(Op::End(matched), Site(0));
        }
        Emitter {
            source,
            brain,
            layout,
            draft,
            site: Site(0),
            locals: Vec::new(),
            after_routine: Emitter::DONE,
            expansions: FxHashMap::default(),
            expansion_bytes: 0,
            free: Slot(layout.kept as u32),
            words: layout.kept as u32,
            depth: 0,
            steps_left: GROWTH + 4 * source.len(),
        }
    }

    /// The code, and how many words a mind needs to run it.
    pub(super) fn finish(self) -> (Draft, u32) {
        (self.draft, self.words)
    }

    pub(super) fn label(&mut self) -> Pc {
        self.draft.label()
    }

    /// Makes `label` stand for the next operation that is written.
    pub(super) fn place(&mut self, label: Pc) {
        self.draft.place(label);
    }

    pub(super) fn here(&mut self) -> Pc {
        let label = self.label();
        self.place(label);
        label
    }

    pub(super) fn emit(&mut self, op: Op) -> Emitted<()> {
        self.emit_at(self.site, op)
    }

    pub(super) fn emit_at(&mut self, site: Site, op: Op) -> Emitted<()> {
        self.draft.push(op, site);
        if self.draft.bytes() + self.expansion_bytes > MAX_CODE_BYTES {
            return Err(self.too_large("384 MiB of compiled code"));
        }
        self.step()
    }

    /// Begins a statement, a rule or a handler.
    pub(super) fn reach(&mut self, site: Site) -> Emitted<()> {
        self.site = site;
        self.emit(Op::Mark(Mark::Reached))
    }

    pub(super) fn jump(&mut self, to: Pc) -> Emitted<()> {
        self.emit(Op::Jump(to))
    }

    /// A word that is free until the enclosing [`Emitter::scoped`] ends.
    pub(super) fn scratch(&mut self) -> Slot {
        let slot = self.free;
        self.free.0 += 1;
        self.words = self.words.max(self.free.0);
        slot
    }

    /// Keeps later code off every scratch word that has been used so far.
    pub(super) fn keep_scratch(&mut self) {
        self.free = Slot(self.words);
    }

    /// Runs `emit` one level deeper, and then frees its locals and scratch words.
    pub(super) fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> Emitted<T>) -> Emitted<T> {
        let free = self.free;
        let locals = self.locals.len();
        let emitted = self.nested(emit);
        self.free = free;
        self.locals.truncate(locals);
        emitted
    }

    pub(super) fn nested<T>(&mut self, emit: impl FnOnce(&mut Self) -> Emitted<T>) -> Emitted<T> {
        if self.depth > 3 * MAX_NESTING {
            return Err(self.source.too_deep(self.span()).coded("invalid"));
        }
        self.step()?;
        self.depth += 1;
        let emitted = emit(self);
        self.depth -= 1;
        emitted
    }

    fn step(&mut self) -> Emitted<()> {
        let left = self.steps_left.checked_sub(1);
        self.steps_left = left.ok_or_else(|| self.too_large("a million operations"))?;
        Ok(())
    }

    fn too_large(&self, limit: &str) -> Diagnostic {
        let message = format!("this brain grows past the limit of {limit}");
        let help = "each call is expanded in place, so routines that call others twice multiply";
        self.source.error(self.span(), message).help(help).coded("invalid")
    }

    fn span(&self) -> Span {
        self.brain.sites.get(self.site.index()).copied().unwrap_or_default()
    }
}
