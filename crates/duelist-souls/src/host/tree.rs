//! The goal tree, and how it is driven from frame to frame.

use std::collections::VecDeque;

use duelist_core::{Note, OutcomeId, Site};
use duelist_worlds::TICK_RATE;
use mlua::Value;

use super::{Key, Turn, errand::Errand, numbers::plain};
use crate::{
    catalogue::Native,
    lazy::Num,
    vm::{GoalId, Handle},
};

/// The frames between two updates of a goal, and after a decision that came to nothing.
const PERIOD: u32 = TICK_RATE / 10;

const MAX_DEPTH: u32 = 200;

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
    /// Goals that were dropped, and whose `Terminate` is still to be called.
    to_terminate: Vec<GoalId>,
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
    pub last_result: Option<Status>,
    pub timeout_succeeds: bool,
    pub failure_goes_on: bool,
    /// Writes that wait for it to be activated, or with `true` to succeed.
    pub deferred: Vec<(bool, Key, Num)>,
    /// An interrupt's slot, for when the target leaves this stretch of distances.
    pub range: Option<(f64, Num, Num)>,
    /// How many goals the trace had been told of before it.
    pub nth: Option<u32>,
    /// The frames between its updates, if it has any.
    pub period: Option<u32>,
    pub hears_interrupts: bool,
}

impl Tree {
    pub(super) fn root(&self) -> GoalId {
        GoalId(self.first)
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

    /// The ring's goals under `id`, in the order in which they would run.
    pub(super) fn leaves(&self, id: GoalId) -> Vec<GoalId> {
        let (mut leaves, mut waiting) = (Vec::new(), vec![id]);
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

impl Turn<'_> {
    /// Runs the plan, and makes a new one if it is over.
    pub(super) fn pursue(&mut self) {
        if !self.own.tree.goals.is_empty() {
            self.run_plan();
        }
        let tree = &self.own.tree;
        let is_due = tree.is_spent || tree.goals.is_empty();
        if is_due && !self.view.committed && self.own.store.clock >= tree.rest_until {
            self.plant();
            self.own.tree.rest_until = self.own.store.clock + PERIOD;
            self.run_plan();
        }
    }

    /// Replaces the tree with a battle goal that is yet to be activated.
    pub(super) fn plant(&mut self) {
        let root = self.own.tree.root();
        self.clear(root, Site(0), false);
        self.terminate_dropped();
        self.own.store.forget_goals();
        if !self.setup.assumed.keep_observers && !self.own.tree.goals.is_empty() {
            self.own.interrupts.forget_observers();
        }
        let tree = &mut self.own.tree;
        tree.first += tree.goals.len() as u32;
        tree.goals.clear();
        tree.goals.push(Goal { is_active: true, life: (-1.0).into(), ..Goal::default() });
        (tree.must_replan, tree.has_acted) = (false, false);
        let battle =
            Goal { kind: tree.battle.unwrap_or(f64::NAN), life: (-1.0).into(), ..Goal::default() };
        tree.add(tree.root(), battle, false);
    }

    fn run_plan(&mut self) {
        let root = self.own.tree.root();
        while let Some(&head) =
            self.own.tree[root].children.front().filter(|_| !self.own.tree.is_spent)
        {
            let status = if self.own.tree.must_replan { Status::Failed } else { self.run(head) };
            let has_next = self.own.tree[root].children.len() > 1;
            match status {
                Status::Running if !self.own.tree.must_replan => break,
                Status::Succeeded if has_next => self.finish(root, head, status),
                _ => {
                    self.clear(head, Site(0), false);
                    (self.own.tree.is_spent, self.own.tree.must_replan) = (true, false);
                }
            }
        }
        self.own.tree.is_spent |= self.own.tree[root].children.is_empty();
        self.terminate_dropped();
    }

    /// One frame of a goal and of its running child. A failure goes all the way up.
    fn run(&mut self, id: GoalId) -> Status {
        let is_new = !self.own.tree[id].is_active;
        if is_new && !self.activate(id) {
            return Status::Succeeded;
        }
        if let Some(native) = self.own.tree[id].native {
            return self.run_errand(id, native, is_new);
        }
        if let Some(status) = self.age(id, is_new) {
            return status;
        }
        while let Some(&child) = self.own.tree[id].children.front() {
            if self.own.tree.must_replan || self.is_halted() {
                return Status::Running;
            }
            let status = self.run(child);
            if self.own.tree[child].is_over {
                continue;
            }
            match status {
                Status::Running => break,
                Status::Failed if !self.own.tree[child].failure_goes_on => return self.fail(child),
                _ => self.finish(id, child, status),
            }
            if self.own.tree[id].children.is_empty() {
                return Status::Succeeded;
            }
        }
        self.update(id)
    }

    /// `false` for a goal that nobody has written, which there is then nothing to do for.
    pub(super) fn activate(&mut self, id: GoalId) -> bool {
        self.own.tree[id].is_active = true;
        self.write_deferred(id, false);
        if self.own.tree[id].native.is_some() {
            return true;
        }
        let is_written = self.introduce(id);
        if is_written {
            self.call(id, "Activate", Value::Nil);
        }
        is_written
    }

    /// Learns what a goal that is written in Lua can be asked, and has it initialise itself.
    pub(super) fn introduce(&mut self, id: GoalId) -> bool {
        let about = self.request("describe", self.own.tree[id].kind).unwrap_or_default();
        let flag = |at| about.get(at).and_then(Value::as_boolean).unwrap_or(false);
        let seconds = about.get(3).and_then(plain);
        let period = seconds.map_or(PERIOD, |seconds| (seconds * f64::from(TICK_RATE)) as u32);
        let goal = &mut self.own.tree[id];
        (goal.period, goal.hears_interrupts) = (flag(1).then_some(period.max(1)), flag(2));
        if goal.depth > MAX_DEPTH {
            self.exceed("these goals nest past the limit of 200", None);
        } else if flag(0) {
            self.call(id, "Initialize", Value::Integer(0));
        }
        flag(0)
    }

    fn update(&mut self, id: GoalId) -> Status {
        let goal = &self.own.tree[id];
        let is_childless = goal.children.is_empty();
        let is_due = |period| goal.age > 0 && goal.age.is_multiple_of(period);
        match goal.period {
            Some(period) if is_due(period) || is_childless && goal.age == 0 => {}
            None if is_childless => return Status::Succeeded,
            _ => return Status::Running,
        }
        let vocabulary = &self.setup.vocabulary;
        match self.call(id, "Update", Value::Nil).map(|result| plain(&result).unwrap_or(0.0)) {
            Some(result) if vocabulary.is(result, "GOAL_RESULT_Success") => Status::Succeeded,
            Some(result) if vocabulary.is(result, "GOAL_RESULT_Failed") => Status::Failed,
            None if is_childless => Status::Succeeded,
            _ => Status::Running,
        }
    }

    /// Uses up some life, and says how the goal ends if that was the last.
    pub(super) fn age(&mut self, id: GoalId, is_waiting: bool) -> Option<Status> {
        if is_waiting {
            return None;
        }
        let life = self.settle(self.own.tree[id].life);
        let goal = &mut self.own.tree[id];
        goal.age += self.view.elapsed.0;
        let is_over = life >= 0.0 && f64::from(goal.age) >= (life * f64::from(TICK_RATE)).round();
        is_over.then_some(if goal.timeout_succeeds { Status::Succeeded } else { Status::Failed })
    }

    fn finish(&mut self, parent: GoalId, child: GoalId, status: Status) {
        if status == Status::Succeeded {
            self.write_deferred(child, true);
        }
        self.own.tree[child].nth = None;
        self.drop_goal(child, Site(0), false);
        let parent = &mut self.own.tree[parent];
        parent.children.retain(|&own| own != child);
        parent.last_result = Some(status);
        self.terminate_dropped();
    }

    /// Tells the trace which goal cost the others their turn.
    fn fail(&mut self, culprit: GoalId) -> Status {
        let (root, site) = (self.own.tree.root(), self.own.tree[culprit].site);
        self.own.tree[culprit].nth = None;
        for leaf in self.own.tree.leaves(root) {
            self.tell_of_drop(leaf, site, true);
        }
        self.own.tree.must_replan = true;
        Status::Failed
    }

    fn write_deferred(&mut self, id: GoalId, on_success: bool) {
        for (_, key, value) in self.own.tree[id].deferred.extract_if(.., |it| it.0 == on_success) {
            self.own.store.set(key, value);
        }
    }

    /// Drops every child of a goal, the running one too.
    pub(super) fn clear(&mut self, id: GoalId, site: Site, by_failure: bool) {
        let children = self.own.tree.get(id).map(|goal| std::mem::take(&mut goal.children));
        children.into_iter().flatten().for_each(|child| self.drop_goal(child, site, by_failure));
    }

    fn drop_goal(&mut self, id: GoalId, site: Site, by_failure: bool) {
        let mut doomed = vec![id];
        let mut at = 0;
        while let Some(&id) = doomed.get(at) {
            doomed.extend(std::mem::take(&mut self.own.tree[id].children));
            self.own.tree[id].is_over = true;
            self.tell_of_drop(id, site, by_failure);
            at += 1;
        }
        let tree = &mut self.own.tree;
        doomed.retain(|&id| tree[id].is_active && tree[id].native.is_none());
        tree.to_terminate.extend(doomed.into_iter().rev());
    }

    fn tell_of_drop(&mut self, id: GoalId, site: Site, by_failure: bool) {
        if let Some(nth) = self.own.tree[id].nth.take() {
            self.trace.note(Note::DroppedNth { site, nth, by_failure });
        }
    }

    pub(super) fn terminate_dropped(&mut self) {
        for id in std::mem::take(&mut self.own.tree.to_terminate) {
            self.call(id, "Terminate", Value::Nil);
        }
    }

    /// Calls one of a goal's callbacks, if it has it. `None` if that ended in an error.
    pub(super) fn call(&mut self, id: GoalId, callback: &str, extra: Value) -> Option<Value> {
        let (kind, handle) = (self.own.tree.get(id)?.kind, Value::from(Handle::Goal(id)));
        Some(self.request("call", (kind, callback, handle, extra))?.pop_front().unwrap_or_default())
    }

    /// A rehearsal tells of the plan as it stands in the end, whatever was cleared on the way.
    pub(super) fn announce_plan(&mut self) {
        let leaves = self.own.tree.leaves(self.own.tree.root());
        let is_interrupt = self.own.rehearsal.as_ref().is_some_and(|it| it.is_interrupt);
        if self.own.tree.must_replan && is_interrupt {
            return self.trace.note(Note::Cleared { site: Site(0) });
        }
        if leaves.is_empty() && !self.own.tree.has_acted && !is_interrupt && self.fault.is_none() {
            self.trace.note(Note::Outcome { site: Site(0), outcome: OutcomeId(0) });
        }
        leaves.into_iter().for_each(|leaf| self.announce(leaf));
    }
}
