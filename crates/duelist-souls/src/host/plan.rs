//! Drives the goal tree from frame to frame.

use duelist_core::{ActId, Fault, Harm, Note, Site};
use duelist_worlds::TICK_RATE;
use mlua::Value;

use super::{BATTLE_COUNT, Turn, numbers::plain, tree::Status};
use crate::{
    lazy::Num,
    vm::{GoalId, Handle},
};

/// The frames between two updates of a goal, and after a decision that came to nothing.
const PERIOD: u32 = TICK_RATE / 10;

const MAX_DEPTH: u32 = 200;

impl Turn<'_> {
    /// Runs the plan, and makes a new one if it is over.
    pub(super) fn pursue(&mut self) {
        if !self.own.tree.is_bare() {
            self.run_plan();
        }
        let tree = &self.own.tree;
        let is_due = tree.is_spent || tree.is_bare();
        if is_due
            && !self.view.committed
            && self.own.store.clock >= tree.rest_until
            && self.may_decide()
        {
            self.plant();
            self.own.tree.rest_until = self.own.store.clock + PERIOD;
            self.run_plan();
            self.tell_of_idling();
        }
    }

    /// A decision that has drawn no act and queued nothing is told, unless the last was one too.
    fn tell_of_idling(&mut self) {
        let tree = &mut self.own.tree;
        let is_idle = !tree.has_acted && !tree.has_queued && self.fault.is_none();
        if !std::mem::replace(&mut tree.was_idle, is_idle) && is_idle {
            self.trace.act(Site(0), ActId(self.setup.acts.len() as u32));
        }
    }

    /// Replaces the tree with a battle goal that is yet to be activated.
    pub(super) fn plant(&mut self) {
        let root = self.own.tree.root();
        self.clear(root, Site(0), false);
        self.terminate_dropped();
        self.own.store.forget_goals();
        if !self.setup.assumed.keep_observers && !self.own.tree.is_bare() {
            self.own.interrupts.forget_observers();
        }
        self.own.tree.regrow();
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
                Status::Succeeded if has_next => self.finish(root, head),
                _ => {
                    self.clear(head, Site(0), false);
                    self.own.tree.is_spent = true;
                    self.own.tree.must_replan = false;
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
                _ => self.finish(id, child),
            }
            if self.own.tree[id].children.is_empty() {
                return Status::Succeeded;
            }
        }
        self.update(id)
    }

    /// `false` for a goal that nobody has written, which there is then nothing to do for.
    fn activate(&mut self, id: GoalId) -> bool {
        self.own.tree[id].is_active = true;
        self.write_deferred(id, false);
        if self.own.tree[id].native.is_some() {
            return true;
        }
        let is_written = self.introduce(id);
        if is_written {
            self.own.is_activating = true;
            self.call(id, "Activate", Value::Nil);
            self.own.is_activating = false;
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
        goal.period = flag(1).then_some(period.max(1));
        goal.hears_interrupts = flag(2);
        if goal.depth > MAX_DEPTH {
            self.exceed("these goals nest past the limit of 200", None);
        } else if flag(0) {
            self.initialize(id);
        } else if !about.is_empty() {
            let help = "define it, or give the file that does with `--common`".into();
            let place = self.setup.sites.place(goal.site);
            let fault = Fault::new("nothing registers this sub-goal".into(), help, place);
            self.suffer(fault.ending(Harm::Turn));
        }
        flag(0)
    }

    /// Runs a goal's `Initialize`, if this is the first goal with its id in the battle.
    fn initialize(&mut self, id: GoalId) {
        let kind = self.own.tree[id].kind;
        if self.own.tree.initialized.insert(kind.to_bits()) {
            let staged = self.own.store.begin_initializing();
            self.call(id, "Initialize", Value::Number(BATTLE_COUNT));
            self.own.store.end_initializing(staged);
        }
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
        let goal = &mut self.own.tree[id];
        goal.age += self.view.elapsed.0;
        let timeout = if goal.timeout_succeeds { Status::Succeeded } else { Status::Failed };
        let Num::Known(life) = goal.life else {
            return self.has_outlived_roll(id).then_some(timeout);
        };
        let is_over = life >= 0.0 && f64::from(goal.age) >= (life * f64::from(TICK_RATE)).round();
        is_over.then_some(timeout)
    }

    /// Ends a goal that has succeeded, or whose failure is to count as a success.
    fn finish(&mut self, parent: GoalId, child: GoalId) {
        self.write_deferred(child, true);
        self.own.tree[child].nth = None;
        self.drop_goal(child, Site(0), false);
        let parent = &mut self.own.tree[parent];
        parent.children.retain(|&own| own != child);
        parent.has_finished_child = true;
        self.terminate_dropped();
    }

    /// Tells the trace which goal cost the others their turn.
    fn fail(&mut self, culprit: GoalId) -> Status {
        let root = self.own.tree.root();
        let site = self.own.tree[culprit].site;
        self.own.tree[culprit].nth = None;
        for leaf in self.own.tree.leaves(root) {
            self.tell_of_drop(leaf, site, true);
        }
        self.own.tree.must_replan = true;
        Status::Failed
    }

    fn write_deferred(&mut self, id: GoalId, on_success: bool) {
        let due = self.own.tree[id].deferred.extract_if(.., |it| it.on_success == on_success);
        Vec::from_iter(due).into_iter().for_each(|it| self.keep(it.key, it.value, &[it.site]));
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
        let kind = self.own.tree.get(id)?.kind;
        let handle = Value::from(Handle::Goal(id));
        Some(self.request("call", (kind, callback, handle, extra))?.pop_front().unwrap_or_default())
    }

    /// A rehearsal tells of the plan as it stands in the end, whatever was cleared on the way.
    pub(super) fn announce_plan(&mut self) {
        let leaves = self.own.tree.leaves(self.own.tree.root());
        let is_interrupt = self.own.rehearsal.as_ref().is_some_and(|it| it.is_interrupt);
        if self.own.tree.must_replan && is_interrupt {
            return self.trace.note(Note::Cleared { site: Site(0) });
        }
        leaves.into_iter().for_each(|leaf| self.announce(leaf));
    }
}
