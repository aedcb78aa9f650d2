//! From a checked brain to a [`Program`].
//!
//! Routines and functions are expanded where they are called, so their constant arguments fold
//! away and the machine needs no call stack. Calls that would expand to the same code share it.

mod assemble;
mod emitter;
mod expr;
mod layout;
mod link;
mod lower;
mod queue;
mod stmt;

use std::sync::Arc;

use crate::{
    Diagnostic, Program,
    ir::{Behaviour, Block, CheckedBrain, Handler, Rule},
    op::{self, Blocks, Fork, Mark, Op, Operand, Pc},
    source::Source,
    tree::Tree,
};
use emitter::{Emitted, Emitter};
pub(crate) use layout::{Hearing, Layout};

pub(crate) fn compile(source: &Source, brain: CheckedBrain) -> Result<Program, Diagnostic> {
    let layout = Layout::new(&brain);
    let mut emitter = Emitter::new(source, &brain, &layout);
    let behaviours: Vec<_> = brain.states.iter().chain([&brain.always]).collect();
    let mut blocks = vec![Blocks::default(); behaviours.len()];
    for (blocks, behaviour) in blocks.iter_mut().zip(&behaviours) {
        blocks.enter = emitter.entry(&behaviour.enter)?;
        blocks.exit = emitter.entry(&behaviour.exit)?;
    }
    if let Some(always) = blocks.last_mut().filter(|_| !brain.flawed_constants.is_empty()) {
        let enter = always.enter.replace(emitter.here());
        brain.flawed_constants.iter().try_for_each(|&written| emitter.report_mistakes(written))?;
        emitter.jump(enter.unwrap_or(Emitter::DONE))?;
    }
    // `become` runs those blocks in the middle of any other, so they cannot share scratch words.
    emitter.keep_scratch();
    for (blocks, behaviour) in blocks.iter_mut().zip(&behaviours) {
        emitter.behaviour(behaviour, blocks)?;
    }
    let (draft, words) = emitter.finish();
    let mut first_words = layout.first_words(&brain);
    first_words.resize(words as usize, 0);
    let code = draft.assemble(blocks);
    let [lean, stepwise] = link::link(&code, &layout, brain.state_names.len());
    Ok(Program {
        code,
        lean,
        stepwise,
        first_words: first_words.into(),
        layout,
        source: source.clone(),
        compiled_with: None,
        waits: Default::default(),
        schema: brain.schema,
        parameters: brain.parameters,
        remarks: brain.remarks,
        variables: brain.variables,
        arm_clocks: brain.arm_clocks,
        constants: brain.constants,
        states: brain.state_names,
        acts: brain.acts,
        outcomes: brain.outcomes,
        sites: brain.sites,
        details: brain.details,
        scopes: brain.scopes,
        tree: Arc::new(Tree {
            functions: brain.functions,
            routines: brain.routines,
            flawed_constants: brain.flawed_constants,
            cooldowns: brain.cooldowns,
            always: brain.always,
            states: brain.states,
            annotations: brain.annotations,
        }),
    })
}

impl Emitter<'_> {
    fn behaviour(&mut self, behaviour: &Behaviour, blocks: &mut Blocks) -> Emitted<()> {
        blocks.frame = self.entry(&behaviour.frame)?;
        blocks.plan = self.entry(&behaviour.plan)?;
        if !behaviour.rules.is_empty() {
            blocks.rules = Some(self.here());
            behaviour.rules.iter().try_for_each(|rule| self.rule(rule))?;
            self.jump(Emitter::UNMATCHED)?;
        }
        for handler in &behaviour.handlers {
            blocks.handlers.push(self.scoped(|emitter| emitter.handler(handler))?);
        }
        Ok(())
    }

    fn entry(&mut self, block: &Option<Block>) -> Emitted<Option<Pc>> {
        let Some(block) = block else { return Ok(None) };
        let entry = self.here();
        self.block(block, Emitter::DONE).map(|()| Some(entry))
    }

    /// Falls through if the rule does not apply.
    fn rule(&mut self, rule: &Rule) -> Emitted<()> {
        let fork = Fork { yes: self.label(), no: self.label() };
        self.reach(rule.site)?;
        self.branch(&rule.condition, fork)?;
        self.place(fork.yes);
        self.emit_at(rule.site, Op::Mark(Mark::Applied))?;
        if let Some(target) = rule.target {
            self.emit_at(rule.site, Op::Become(target))?;
        }
        self.block(&rule.body, Emitter::DONE)?;
        self.place(fork.no);
        Ok(())
    }

    fn handler(&mut self, handler: &Handler) -> Emitted<op::Handler> {
        let entry = self.here();
        let site = handler.site;
        let binds = handler.binds.then(|| self.scratch());
        self.locals.extend(binds.map(Operand::Slot));
        let fork = Fork { yes: self.label(), no: Emitter::UNMATCHED };
        self.reach(site)?;
        self.branch(&handler.guard, fork)?;
        self.place(fork.yes);
        self.emit_at(site, Op::Mark(Mark::Handled))?;
        self.block(&handler.body, Emitter::DONE)?;
        Ok(op::Handler { event: handler.event, value: handler.value, binds, entry })
    }
}
