//! Runs a piece of a brain on its own, and the parts of a turn that `check` takes one at a time.

use duelist_core::{EventId, Sign, Site, StateId};

use super::{Executor, OpenMind, Register};
use crate::{
    ir::{Expr, Stmt},
    symbolic::Term,
};

/// What it costs to learn one link of a chain of conditions.
const STEPS_OF_A_LINK: u64 = 8;

/// Some statements, with the rule or the handler whose body they are.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    /// The site of the rule or the handler, and its condition.
    pub condition: Option<(Site, &'a Expr)>,
    /// The state that the rule leads to.
    pub target: Option<StateId>,
    pub body: &'a [Stmt],
}

impl Executor<'_> {
    /// Runs a piece where `given` holds, and gives the value of its condition.
    pub(crate) fn run_piece(&mut self, piece: Piece<'_>, given: Term, locals: Vec<Term>) -> Term {
        self.steps += STEPS_OF_A_LINK * self.facts.assume_each(self.terms, given) as u64;
        self.guard = given;
        self.replace_origins(Vec::new());
        self.locals = locals.clone();
        let holds = piece.condition.map_or(Term::TRUE, |(_, condition)| self.value(condition));
        self.when(holds, |executor| {
            if let Some((site, _)) = piece.condition {
                executor.note_sign(Sign::Taken(site));
                if let Some(target) = piece.target {
                    executor.change_state(site, target, true);
                }
            }
            executor.outer_block(piece.body, locals);
        });
        holds
    }

    /// What an expression would come to now. Nothing in it is recorded.
    pub(crate) fn unrecorded_value(&mut self, expr: &Expr) -> Term {
        let recorded = self.record.as_ref().map_or(0, |record| record.visits.len());
        let value = self.value(expr);
        if let Some(record) = &mut self.record {
            record.visits.truncate(recorded);
        }
        value
    }

    /// Whether each top-level rule holds now.
    pub(crate) fn top_rules(&mut self) -> Vec<Term> {
        let rules = self.program.tree.always.rules.iter();
        rules.map(|rule| self.unrecorded_value(&rule.condition)).collect()
    }

    /// Offers an event to the handlers of a turn that began in `state`, or to the top-level ones.
    pub(crate) fn hear_in(&mut self, state: Option<StateId>, event: EventId, value: Term) {
        let own = state.map(|state| &self.program.tree.states[state.index()]);
        self.offer_each(own, &[(event, value)]);
    }

    /// Asks the rules of one state after another, without the top-level ones.
    pub(crate) fn follow_own_rules(&mut self) {
        self.if_running(|executor| executor.ask_own_rules(&mut Vec::new(), Site(0)));
    }

    /// The mind as it is now, and the condition that a fault has ended the turn.
    pub(crate) fn so_far(&self) -> (OpenMind, Term) {
        let mind = OpenMind {
            words: self.cells[Register::COUNT..].to_vec(),
            head: self.cells[Register::Head as usize],
            queued: self.cells[Register::Queued as usize],
        };
        (mind, self.cells[Register::HasStopped as usize])
    }

    /// The work so far, with that of setting the run up.
    pub(crate) fn work(&self) -> u64 {
        let setting_up = (self.cells.len() + self.offsets.len() + self.locals.len()) as u64 / 16;
        self.steps.min(self.max_steps) + setting_up + 1
    }
}
