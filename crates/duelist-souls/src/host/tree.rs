//! The goal tree.

use std::collections::{BTreeSet, VecDeque};

use duelist_core::{Frames, Site};
use duelist_worlds::TICK_RATE;

use super::{Key, errand::Errand};
use crate::{catalogue::Native, lazy::Num, vm::GoalId};

/// The most goals that one decision and its interrupts may add.
pub(super) const MAX_GOALS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running,
    Succeeded,
    Failed,
}

#[derive(Default)]
pub(crate) struct Tree {
    /// The id of the goal that every decision starts from.
    pub battle: Option<f64>,
    /// The bits of the id of each goal whose `Initialize` has had its turn.
    pub(super) initialized: BTreeSet<u64>,
    /// Every goal since the last decision. The first is the root.
    goals: Vec<Goal>,
    /// The id of the first.
    first: u32,
    /// The goals are to be dropped as soon as the script has returned.
    pub(super) must_replan: bool,
    /// The plan is over. It stays in place, to hear interrupts, until the body is free.
    pub(super) is_spent: bool,
    /// No decision is made before this frame.
    pub(super) rest_until: u32,
    /// An act has been drawn since the last decision began.
    pub(super) has_acted: bool,
    /// One of the ring's goals has been queued since then.
    pub(super) has_queued: bool,
    /// The last decision did neither.
    pub(super) was_idle: bool,
    /// Goals that were dropped, and whose `Terminate` is still to be called.
    pub(super) to_terminate: Vec<GoalId>,
    /// How many goals the trace has been told of.
    pub(super) announced: u32,
    pub(super) errand: Errand,
}

#[derive(Default)]
pub(crate) struct Goal {
    pub kind: f64,
    /// The ring carries it out. Otherwise it is written in Lua.
    pub native: Option<&'static Native>,
    /// In seconds. Less than 0 is unlimited.
    pub life: Num,
    /// `None` was nil.
    pub args: Vec<Option<Num>>,
    pub site: Site,
    pub depth: u32,
    /// Only the first runs.
    pub children: VecDeque<GoalId>,
    pub is_active: bool,
    pub is_over: bool,
    /// The frames of its life that it has used.
    pub age: u32,
    pub has_finished_child: bool,
    pub timeout_succeeds: bool,
    pub failure_goes_on: bool,
    pub deferred: Vec<Deferred>,
    /// An interrupt's slot, for when the target leaves this stretch of distances.
    pub range: Option<(f64, Num, Num)>,
    /// How many goals the trace had been told of before it.
    pub nth: Option<u32>,
    /// The frames between its updates, if it has any.
    pub period: Option<u32>,
    pub hears_interrupts: bool,
}

/// A write that waits for its goal to be activated, or else to succeed.
pub(crate) struct Deferred {
    pub on_success: bool,
    pub key: Key,
    pub value: Num,
    pub site: Site,
}

impl Tree {
    pub(super) fn root(&self) -> GoalId {
        GoalId(self.first)
    }

    /// No decision has been made yet.
    pub(super) fn is_bare(&self) -> bool {
        self.goals.is_empty()
    }

    /// Nothing has been done to the battle goal since it was planted.
    pub(super) fn is_new(&self) -> bool {
        matches!(&self.goals[..], [root, _] if root.children.len() == 1) && !self.must_replan
    }

    /// Begins again, with a battle goal that is yet to be activated.
    pub(super) fn regrow(&mut self) {
        let endless = || Goal { life: (-1.0).into(), ..Goal::default() };
        self.first += self.goals.len() as u32;
        self.goals.clear();
        self.goals.push(Goal { is_active: true, ..endless() });
        self.must_replan = false;
        self.has_acted = false;
        self.has_queued = false;
        self.add(self.root(), Goal { kind: self.battle.unwrap_or(f64::NAN), ..endless() }, false);
    }

    /// `None` for a goal of an earlier decision, whose handle a script has kept.
    pub(super) fn get(&mut self, id: GoalId) -> Option<&mut Goal> {
        self.goals.get_mut(id.0.checked_sub(self.first)? as usize)
    }

    pub(super) fn add(&mut self, parent: GoalId, goal: Goal, at_front: bool) -> Option<GoalId> {
        let id = GoalId(self.first + self.goals.len() as u32);
        let parent = self.get(parent)?;
        if at_front {
            parent.children.push_front(id)
        } else {
            parent.children.push_back(id)
        }
        let depth = parent.depth + 1;
        self.has_queued |= goal.native.is_some();
        self.goals.push(Goal { depth, ..goal });
        self.is_spent = false;
        Some(id)
    }

    pub(super) fn is_full(&self) -> bool {
        self.goals.len() > MAX_GOALS
    }

    /// The goals that are running, from the outermost, without the root.
    pub(super) fn running(&self) -> impl Iterator<Item = GoalId> {
        let head =
            |&id: &GoalId| self[id].children.front().copied().filter(|&it| self[it].is_active);
        std::iter::successors(self.goals.first().map(|_| self.root()), head).skip(1)
    }

    /// The time until the life of a running goal ends, if any of them has a limit.
    pub(crate) fn time_left(&self) -> Option<Frames> {
        let left = self.running().filter_map(|id| match self[id].life {
            Num::Known(seconds) if seconds >= 0.0 => {
                let life = (seconds * f64::from(TICK_RATE)).round() as u32;
                Some(Frames(life.saturating_sub(self[id].age)))
            }
            _ => None,
        });
        left.min()
    }

    /// The ring's goals that are still to be done, each with its animation if it has one.
    pub(crate) fn waiting(&self) -> Vec<String> {
        let leaves = if self.is_bare() { Vec::new() } else { self.leaves(self.root()) };
        let goals = leaves.into_iter().map(|id| &self[id]).filter(|goal| !goal.is_over);
        let shown = goals.filter_map(|goal| {
            let native = goal.native?;
            Some(match native.position("anim").and_then(|at| *goal.args.get(at)?) {
                Some(Num::Known(animation)) => format!("{}({animation})", native.name),
                _ => native.name.into(),
            })
        });
        shown.collect()
    }

    /// The ring's goals under `id`, in the order in which they would run.
    pub(super) fn leaves(&self, id: GoalId) -> Vec<GoalId> {
        let mut leaves = Vec::new();
        let mut waiting = vec![id];
        while let Some(id) = waiting.pop() {
            leaves.extend(self[id].native.map(|_| id));
            waiting.extend(self[id].children.iter().rev());
        }
        leaves
    }
}

impl std::ops::Index<GoalId> for Tree {
    type Output = Goal;

    fn index(&self, id: GoalId) -> &Goal {
        &self.goals[(id.0 - self.first) as usize]
    }
}

impl std::ops::IndexMut<GoalId> for Tree {
    fn index_mut(&mut self, id: GoalId) -> &mut Goal {
        &mut self.goals[(id.0 - self.first) as usize]
    }
}
