//! Instant actions, and the goal queue.

use duelist_core::{Brain, Orders, Site, Value};

use super::{Executor, NO_ACTION, Register, VisitKind};
use crate::{
    ir::{Goal, Life},
    machine::fault,
    op::Arith,
    symbolic::{Op, Term, Terms, ValueSet},
};

/// A goal or an instant action whose values are terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpenOrder {
    /// The action's id, or [`NO_ACTION`] for an emptying of the queue.
    pub action: Term,
    /// One for each of the action's parameters.
    pub args: Vec<Term>,
    /// Its lifetime in frames, if it has one.
    pub life: Option<Term>,
    /// Running out of that time is success.
    pub life_succeeds: bool,
    /// The goals behind it go on even if it fails.
    pub optional: bool,
}

impl OpenOrder {
    /// Reads an item of a turn's list of goals or of instant actions.
    pub fn of(terms: &Terms, item: Term) -> OpenOrder {
        let (fields, args) = terms.operands(item).split_at(4);
        OpenOrder {
            action: fields[0],
            life: Some(fields[1]).filter(|&life| life != Term::FALSE),
            life_succeeds: fields[2] == Term::TRUE,
            optional: fields[3] == Term::TRUE,
            args: args.to_vec(),
        }
    }

    /// The action of such an item.
    pub fn action_of(terms: &Terms, item: Term) -> Term {
        terms.operands(item)[0]
    }

    fn plain(action: Term, args: Vec<Term>) -> OpenOrder {
        OpenOrder { action, args, life: None, life_succeeds: false, optional: false }
    }

    fn into_item(self, terms: &mut Terms) -> Term {
        let flag = |is_set| if is_set { Term::TRUE } else { Term::FALSE };
        let life = self.life.unwrap_or(Term::FALSE);
        let fields = [self.action, life, flag(self.life_succeeds), flag(self.optional)];
        terms.make(Op::Record, &[&fields, &self.args[..]].concat())
    }
}

impl Executor<'_> {
    pub(super) fn queue(&mut self, site: Site, goal: &Goal, life: Option<&Life>, optional: bool) {
        let order = OpenOrder {
            optional,
            life_succeeds: life.is_some_and(|life| life.succeeds),
            ..self.order(goal)
        };
        let order = OpenOrder { life: life.map(|life| self.value(&life.time)), ..order };
        // A goal with no time at all is not queued.
        let has_time = self.terms.is_in(order.life.unwrap_or(Term::TRUE), &ValueSet::at_least(1));
        self.when(has_time, |executor| {
            if executor.record.is_some() {
                executor.note_order(site, goal, order.action, false);
                return executor.offer_head(order.action);
            }
            let capacity = executor.program.layout.queue.capacity();
            let queued = executor.get(Register::Queued);
            let is_full = executor.terms.is_in(queued, &ValueSet::at_least(capacity as Value));
            let mut fork = executor.fork();
            executor.branch(&mut fork, is_full, |executor| {
                executor.fail(fault::queue_full(capacity, executor.program.place(site)));
            });
            executor.branch(&mut fork, Term::TRUE, |executor| executor.add_goal(order));
            executor.join(fork);
        });
    }

    /// Makes `action` the head of the queue, if that is empty.
    fn offer_head(&mut self, action: Term) {
        let head = self.get(Register::Head);
        let was_empty = self.terms.is(head, NO_ACTION);
        let head = self.terms.choose(was_empty, action, head);
        let head = self.facts.peel(self.terms, head);
        self.set(Register::Head, head);
    }

    fn add_goal(&mut self, order: OpenOrder) {
        self.offer_head(order.action);
        self.count_up(Register::Queued);
        let item = order.into_item(self.terms);
        self.append(Register::Goals, item);
    }

    pub(super) fn do_at_once(&mut self, site: Site, goal: &Goal) {
        let order = self.order(goal);
        if self.record.is_some() {
            self.note_order(site, goal, order.action, true);
            return self.restart(goal);
        }
        let item = order.into_item(self.terms);
        let done = self.get(Register::InstantCount);
        let is_full = self.terms.is_in(done, &ValueSet::at_least(Orders::MAX_INSTANT as Value));
        let mut fork = self.fork();
        self.branch(&mut fork, is_full, |executor| {
            executor.fail(fault::too_many_actions(executor.program.place(site)));
        });
        self.branch(&mut fork, Term::TRUE, |executor| {
            executor.count_up(Register::InstantCount);
            executor.append(Register::Instants, item);
            executor.restart(goal);
        });
        self.join(fork);
    }

    /// An instant action starts as it is done, which sets its stopwatch back.
    fn restart(&mut self, goal: &Goal) {
        if let Some(&cell) = self.since_cells.get(&goal.first) {
            self.write(cell, Term::FALSE);
        }
    }

    pub(super) fn replan(&mut self) {
        self.note(|_| VisitKind::Cleared);
        let no_action = self.terms.constant(NO_ACTION);
        self.set(Register::Head, no_action);
        self.set(Register::Queued, Term::FALSE);
        self.set(Register::Goals, Term::EMPTY);
        self.set(Register::HasCleared, Term::TRUE);
        let item = OpenOrder::plain(no_action, Vec::new()).into_item(self.terms);
        self.append(Register::Instants, item);
    }

    /// Forgets the instant actions so far.
    pub fn forget_instants(&mut self) {
        self.set(Register::Instants, Term::EMPTY);
    }

    fn order(&mut self, goal: &Goal) -> OpenOrder {
        let mut action = self.terms.constant(goal.first.0 as Value);
        if let Some(held) = &goal.offset {
            let held = self.value(held);
            action = self.terms.arith(Arith::Add, action, held);
        }
        OpenOrder::plain(action, goal.args.iter().map(|arg| self.value(arg)).collect())
    }

    fn count_up(&mut self, register: Register) {
        let count = self.get(register);
        let count = self.terms.arith(Arith::Add, count, Term::TRUE);
        self.set(register, count);
    }
}
