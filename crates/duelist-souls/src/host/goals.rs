//! The methods of a goal.

use duelist_core::Note;

use super::{
    Key, Turn,
    changes::Subject,
    numbers::parameter,
    tree::{Deferred, Goal, MAX_GOALS},
};
use crate::{
    lazy::{Num, Op},
    vm::{Call, GoalId},
};

/// The game keeps no more arguments for a goal.
const MAX_ARGS: usize = 16;

impl Turn<'_> {
    /// `AddSubGoal(id, life, ...)`
    pub(super) fn add_goal(
        &mut self,
        parent: GoalId,
        call: &Call<'_>,
        at_front: bool,
    ) -> Result<Option<GoalId>, String> {
        if call.arg(1).is_nil() {
            return Err("the id of this sub-goal is nil".into());
        }
        if self.own.tree.is_full() {
            self.machine.refuse(&format!("this adds goals past the limit of {MAX_GOALS}"))?;
        }
        let kind = self.settled(call, 1);
        let life = self.stored(call.arg(2));
        let given = (3..call.len()).take(MAX_ARGS).map(|at| call.arg(at));
        let args = given.map(|arg| (!arg.is_nil()).then(|| self.stored(arg))).collect();
        let native = self.setup.vocabulary.native(kind);
        let site = if native.is_some() { self.noted_site(call) } else { self.site(call) };
        let goal = Goal { kind, native, life, args, site, ..Goal::default() };
        self.take_interrupt();
        let added = self.own.tree.add(parent, goal, at_front);
        if let Some(id) = added.filter(|_| self.is_heard && self.own.rehearsal.is_none()) {
            self.announce(id);
        }
        Ok(added)
    }

    pub(super) fn clear_goals(&mut self, id: GoalId, call: &Call<'_>) {
        self.take_interrupt();
        let site = self.noted_site(call);
        if self.own.rehearsal.as_ref().is_some_and(|it| it.is_interrupt) {
            self.trace.note(Note::Remark { site, text: "clears the queue first" });
            let whose = if id == self.own.tree.root() { "all cleared" } else { "cleared" };
            self.change(Subject::Queue, || vec![whose.into()]);
        }
        self.clear(id, site, false);
    }

    /// `Replaning()`
    pub(super) fn replan(&mut self, call: &Call<'_>) {
        self.take_interrupt();
        let site = self.noted_site(call);
        let battle = self.own.tree.running().next();
        battle.into_iter().for_each(|battle| self.clear(battle, site, false));
        self.own.tree.must_replan = true;
        self.own.interrupts.forget_observers();
        self.change(Subject::Observers, || vec!["dropped by a replan".into()]);
        self.trace.note(Note::Watched { site, member: None, on: false });
    }

    /// Changes a goal, and gives it back so that calls can be chained.
    fn amend(&mut self, id: GoalId, change: impl FnOnce(&mut Goal)) -> GoalId {
        self.own.tree.get(id).map(change);
        id
    }

    pub(super) fn read_goal(&mut self, id: GoalId, read: impl FnOnce(&Goal) -> Option<Num>) -> Num {
        self.own.tree.get(id).and_then(|goal| read(goal)).unwrap_or_default()
    }

    pub(super) fn param(&mut self, id: GoalId, call: &Call<'_>) -> Num {
        let at = self.settled(call, 1);
        self.read_goal(id, |goal| *goal.args.get(at as usize).filter(|_| at >= 0.0)?)
    }

    pub(super) fn life_left(&mut self, id: GoalId) -> Num {
        let life = self.read_goal(id, |goal| Some(goal.life));
        let age = self.own.tree.get(id).map_or(0, |goal| goal.age);
        match age > 0 && self.at_most(0.0, life) {
            true => {
                self.apply(life, Op::Sub, f64::from(age) / f64::from(duelist_worlds::TICK_RATE))
            }
            false => life,
        }
    }

    /// A goal never sees a child's failure, which either ends the plan or counts as a success.
    pub(super) fn last_result(&mut self, id: GoalId) -> Option<f64> {
        self.setup.vocabulary.number(match self.own.tree.get(id)?.has_finished_child {
            true => "GOAL_RESULT_Success",
            false => "GOAL_RESULT_Continue",
        })
    }

    /// `TimingSetNumber(slot, value, when)` and its like.
    pub(super) fn defer(
        &mut self,
        id: GoalId,
        call: &Call<'_>,
        key: fn(Option<GoalId>, f64) -> Key,
    ) -> GoalId {
        let key = key(None, self.settled(call, 1));
        let value = self.stored(call.arg(2));
        let when = self.settled(call, 3);
        let on_success = self.setup.vocabulary.is(when, "AI_TIMING_SET__UPDATE_SUCCESS");
        let deferred = Deferred { on_success, key, value, site: self.noted_site(call) };
        self.amend(id, |goal| {
            goal.deferred.truncate(MAX_ARGS);
            goal.deferred.push(deferred);
        })
    }

    pub(super) fn set_life_end(&mut self, id: GoalId, call: &Call<'_>) -> GoalId {
        let succeeds = self.settled(call, 1) != 0.0;
        self.amend(id, |goal| goal.timeout_succeeds = succeeds)
    }

    pub(super) fn set_failed_end(&mut self, id: GoalId, call: &Call<'_>) -> GoalId {
        let option = self.settled(call, 1);
        let next = "AI_GOAL_FAILED_END_OPT__PARENT_NEXT_SUB_GOAL";
        let goes_on = self.setup.vocabulary.is(option, next);
        self.amend(id, |goal| goal.failure_goes_on = goes_on)
    }

    pub(super) fn set_range(&mut self, id: GoalId, call: &Call<'_>) -> GoalId {
        let range = (self.settled(call, 1), parameter(call.arg(2)), parameter(call.arg(3)));
        self.amend(id, |goal| goal.range = Some(range))
    }

    pub(super) fn is_running(&mut self, kind: f64) -> bool {
        let tree = &self.own.tree;
        tree.running().any(|id| tree[id].kind == kind)
    }
}
