//! Follows every way through a block, and into its calls, to find what it can order.
//!
//! Every branch is taken to be possible. Of values, only constants are followed, which is enough
//! to know a move that is passed to a routine.

use std::collections::BTreeSet;

use duelist_core::{ActionId, Index, Schema, Value};

use crate::{
    MAX_NESTING,
    ir::{Arm, Block, CheckedBrain, Expr, Goal, RoutineId, StmtKind},
};

/// A value with more possibilities than this is taken to be unknown.
const MAX_POSSIBILITIES: usize = 16;

pub(super) fn is_move(schema: &Schema, action: ActionId) -> bool {
    schema.moves().is_some_and(|(of, first)| {
        (first.0..first.0 + schema.extent(Index::Enum(of))).contains(&action.0)
    })
}

/// Hears what a walk comes across.
pub(super) trait Listener {
    /// The block can order `action`. Says whether that is one of the steps that are looked for.
    fn order(&mut self, action: ActionId) -> bool;

    fn enter_arm(&mut self, _arm: &Arm) {}

    fn leave_arm(&mut self) {}
}

impl<F: FnMut(ActionId) -> bool> Listener for F {
    fn order(&mut self, action: ActionId) -> bool {
        self(action)
    }
}

/// What a block does about the steps that are looked for.
#[derive(Default)]
pub(super) struct Found {
    /// Those that it can order.
    pub steps: BTreeSet<ActionId>,
    /// Those that can be the first of them to start.
    pub openers: BTreeSet<ActionId>,
    /// On some way through, none of them need start.
    pub can_skip: bool,
    /// It may order more: it queues a move from a variable, or was too large to follow.
    pub is_partial: bool,
}

/// Walks blocks of one brain.
pub(super) struct Search<'a> {
    pub brain: &'a CheckedBrain,
    /// For each routine, which of its parameters are moves.
    pub move_params: &'a [Box<[bool]>],
    /// How many more statements may be followed, in all walks together.
    pub budget: usize,
}

impl Search<'_> {
    /// Walks a block that has `outer_locals` in scope, of which nothing is known.
    pub(super) fn walk(
        &mut self,
        block: &Block,
        outer_locals: usize,
        listener: &mut dyn Listener,
    ) -> Found {
        let mut walk = Walk {
            search: self,
            listener,
            found: Found::default(),
            locals: Locals { unknown: outer_locals, known: Vec::new() },
            is_open: true,
            has_returned_open: false,
            moves_seen: 0,
            depth: 0,
        };
        walk.block(block);
        walk.found.can_skip |= walk.is_open || walk.has_returned_open;
        walk.found
    }
}

/// The values that something can have, if they are known.
type Possible = Option<Vec<Value>>;

struct Locals {
    /// How many come before those in `known`.
    unknown: usize,
    known: Vec<Possible>,
}

struct Walk<'w, 'a> {
    search: &'w mut Search<'a>,
    listener: &'w mut dyn Listener,
    found: Found,
    locals: Locals,
    /// Some way gets here without a step that is sure to start before whatever is ordered next.
    is_open: bool,
    /// Such a way has left the routine by `return`.
    has_returned_open: bool,
    moves_seen: usize,
    depth: u32,
}

impl Walk<'_, '_> {
    fn block(&mut self, block: &Block) {
        let locals = self.locals.known.len();
        self.depth += 1;
        for stmt in block {
            if self.search.budget == 0 || self.depth > 3 * MAX_NESTING {
                self.found.is_partial = true;
                break;
            }
            self.search.budget -= 1;
            self.stmt(&stmt.kind);
        }
        self.depth -= 1;
        self.locals.known.truncate(locals);
    }

    fn stmt(&mut self, stmt: &StmtKind) {
        match stmt {
            StmtKind::Let(value) => self.locals.known.push(self.possible(value)),
            StmtKind::If(branches, otherwise) => {
                let was_open = std::mem::take(&mut self.is_open);
                let bodies = branches.iter().map(|(_, body)| body).chain([otherwise]);
                bodies.for_each(|body| self.branch(body, was_open));
            }
            StmtKind::Pick(arms) | StmtKind::Best(arms) => self.choice(arms),
            StmtKind::Queue { goal, life, optional } => {
                // A goal with no time is not queued, and the goals behind a `try` outlive it.
                let has_time = life.as_ref().is_none_or(|life| self.is_positive(&life.time));
                self.goal(goal, has_time && !optional);
            }
            StmtKind::Do(goal) => self.goal(goal, true),
            StmtKind::Call(routine, args) => self.call(*routine, args),
            // The goals so far are dropped.
            StmtKind::Replan | StmtKind::Become(_) => self.is_open = true,
            StmtKind::Return => self.has_returned_open |= std::mem::take(&mut self.is_open),
            StmtKind::Stop => self.found.can_skip |= std::mem::take(&mut self.is_open),
            StmtKind::Assign(..)
            | StmtKind::Act(_)
            | StmtKind::Watch { .. }
            | StmtKind::Outcome(_)
            | StmtKind::Nothing => {}
        }
    }

    fn choice(&mut self, arms: &[Arm]) {
        let was_open = self.is_open;
        let is_always_in_the_running = |arm: &Arm| {
            arm.cooldown.is_none() && self.is_positive(&arm.guard) && self.is_positive(&arm.weight)
        };
        self.is_open = was_open && !arms.iter().any(is_always_in_the_running);
        for arm in arms {
            self.listener.enter_arm(arm);
            self.branch(&arm.body, was_open);
            self.listener.leave_arm();
        }
    }

    /// Walks one of several branches, and joins its way out to those of the ones before it.
    fn branch(&mut self, body: &Block, starts_open: bool) {
        let others_end_open = std::mem::replace(&mut self.is_open, starts_open);
        self.search.budget = self.search.budget.saturating_sub(1);
        self.block(body);
        self.is_open |= others_end_open;
    }

    fn call(&mut self, routine: RoutineId, args: &[Expr]) {
        let Search { brain, move_params, .. } = *self.search;
        let known: Vec<_> = args.iter().map(|arg| self.possible(arg)).collect();
        self.search.budget = self.search.budget.saturating_sub(args.len());
        let mut params = known.iter().zip(&move_params[routine.0 as usize]);
        let passed = params.find_map(|(arg, &is_move)| arg.clone().filter(|_| is_move));

        let locals = std::mem::replace(&mut self.locals, Locals { unknown: 0, known });
        let has_returned_open = std::mem::take(&mut self.has_returned_open);
        let was_open = self.is_open;
        let was_partial = self.found.is_partial;
        let moves_before = self.moves_seen;
        self.block(&brain.routines[routine.0 as usize]);
        self.is_open |= std::mem::replace(&mut self.has_returned_open, has_returned_open);
        self.locals = locals;

        // A routine that takes a move, and is seen to queue none, may keep it in a variable for later.
        if let Some((members, (_, first))) = passed.zip(brain.schema.moves())
            && self.moves_seen == moves_before
        {
            self.is_open = was_open;
            self.found.is_partial = was_partial;
            self.order(first, &members, false);
        }
    }

    fn goal(&mut self, goal: &Goal, is_sure: bool) {
        match goal.offset.as_ref().map_or(Some(vec![0]), |held| self.possible(held)) {
            Some(offsets) => self.order(goal.first, &offsets, is_sure),
            None => self.found.is_partial = true,
        }
    }

    /// One of the actions at these offsets from `first` is ordered. If it `is_sure`, nothing that is
    /// ordered later starts unless it does.
    fn order(&mut self, first: ActionId, offsets: &[Value], is_sure: bool) {
        let mut are_all_steps = true;
        for action in offsets.iter().map(|&offset| ActionId(first.0 + offset as u32)) {
            if is_move(&self.search.brain.schema, action) {
                self.moves_seen += 1;
            }
            if self.listener.order(action) {
                self.found.steps.insert(action);
                self.found.openers.extend(self.is_open.then_some(action));
            } else {
                are_all_steps = false;
            }
        }
        self.is_open &= !(is_sure && are_all_steps);
    }

    fn is_positive(&self, expr: &Expr) -> bool {
        self.possible(expr).is_some_and(|values| values.iter().all(|&value| value > 0))
    }

    fn possible(&self, expr: &Expr) -> Possible {
        match expr {
            _ if let Some(value) = expr.constant(&self.search.brain.constants) => Some(vec![value]),
            Expr::Local(local) => {
                let at = (local.0 as usize).checked_sub(self.locals.unknown)?;
                self.locals.known[at].clone()
            }
            Expr::Select(parts) => {
                let either = [self.possible(&parts[1])?, self.possible(&parts[2])?].concat();
                (either.len() <= MAX_POSSIBILITIES).then_some(either)
            }
            _ => None,
        }
    }
}
