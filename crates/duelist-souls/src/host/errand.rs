//! One of the game's own goals, from its order to its end.

use duelist_core::{Goal, Lifetime, MILLI, Note, Order, Orders, Pending, Progress};
use duelist_worlds::ring::{Link, action, event, sense};

use super::{Key, Turn, fingerprint::Writer, leaf::Leaf, tree::Status};
use crate::{
    catalogue::{Deed, Native},
    lazy::Num,
    vm::GoalId,
};

/// How many frames a walk to something that the ring lacks is taken to last.
pub(super) const ERRAND_TO_NOWHERE: u32 = 15;

/// What the ring has been asked to do.
#[derive(Default)]
pub(super) struct Errand {
    /// The goal that the ring is working on, and its animation if it plays one.
    ordered: Option<(GoalId, Option<u32>)>,
    /// What to order at the end of this turn.
    next: Option<(GoalId, Goal)>,
    /// The goal that was run on this turn, if it wants the ring to go on.
    kept: Option<GoalId>,
    has_begun: bool,
    has_landed: bool,
    /// The degrees that a strafe has gone round its target.
    swept: f64,
    pub is_guarding: bool,
}

impl Errand {
    pub(super) fn is_attacking(&self) -> bool {
        self.has_begun && self.ordered.is_some_and(|(_, animation)| animation.is_some())
    }

    pub(super) fn has_landed(&self) -> bool {
        self.has_landed
    }

    /// Adds to the degrees that a strafe has gone round, and gives them all.
    pub(super) fn sweep(&mut self, degrees: f64) -> f64 {
        self.swept += degrees;
        self.swept
    }

    /// As it is between two turns.
    pub(super) fn write(&self, writer: &mut Writer<'_>) {
        writer.add((self.has_begun, self.has_landed, self.is_guarding, self.swept.to_bits()));
        writer.add(self.ordered.map(|(_, animation)| animation));
        if let Some((id, _)) = self.ordered {
            writer.goal_id(id);
        }
    }
}

impl Turn<'_> {
    /// Starts the counter of an animation that has begun, whoever queued it.
    pub(super) fn hear_of_goal(&mut self) {
        let errand = &mut self.own.tree.errand;
        errand.has_landed |= self.view.events.iter().any(|it| it.id == event::LANDED);
        errand.has_begun |= self.view.started;
        if let Some((_, Some(animation))) = errand.ordered.filter(|_| self.view.started) {
            self.own.store.set(Key::Since(animation), Num::default());
        }
    }

    pub(super) fn give_orders(&mut self, orders: &mut Orders) {
        let tree = &mut self.own.tree;
        let next = tree.errand.next.take();
        let kept = tree.errand.kept.take();
        let mut is_live = |id: GoalId| tree.get(id).is_some_and(|goal| !goal.is_over);
        let next = next.filter(|&(id, _)| is_live(id));
        if next.is_none() && kept.is_some_and(is_live) {
            return;
        }
        if tree.errand.ordered.take().is_some() && self.view.progress == Progress::Running {
            orders.push(Order::Cancel);
        }
        tree.errand = Errand::default();
        let Some((id, order)) = next else { return };
        let animation = self.setup.moves.iter().find(|(_, action)| **action == order.action);
        let is_walk = order.action <= action::STRAFE;
        tree.errand.ordered = Some((id, animation.map(|(&animation, _)| animation)));
        tree.errand.is_guarding = order.action == action::GUARD || is_walk && order.args[2] != 0;
        orders.push(Order::Start(order));
        if let Some(nth) = tree[id].nth {
            self.trace.note(Note::OrderedNth { nth });
        }
    }

    pub(super) fn run_errand(
        &mut self,
        id: GoalId,
        native: &'static Native,
        is_new: bool,
    ) -> Status {
        if self.own.rehearsal.is_some() && self.own.combo.is_none() {
            return Status::Running;
        }
        let leaf = Leaf { id, native };
        if is_new {
            let is_approach = matches!(native.deed, Deed::Approach);
            self.own.tree[id].timeout_succeeds |= self.value(leaf, "timeout_ok") != 0.0
                || self.goes_nowhere(leaf)
                || is_approach && !self.setup.assumed.approach_timeout_fails;
        }
        let is_ordered = self.own.tree.errand.ordered.is_some_and(|(own, _)| own == id);
        if is_ordered && let Some(status) = self.outcome(leaf) {
            return status;
        }
        // In the game a goal begins where the one before it ends. Here the body may still be busy.
        let is_waiting = self.view.committed && !(is_ordered && self.own.tree.errand.has_begun);
        if let Some(status) = self.age(id, is_new || is_waiting) {
            return status;
        }
        // The ring ends a turn at an angle of its own. A turn that must go further is ordered again.
        if is_ordered && self.view.progress == Progress::Running {
            self.own.tree.errand.kept = Some(id);
        } else if self.is_held(leaf) {
            if is_new {
                self.remark_on_hold(leaf);
            }
        } else {
            match self.order_for(leaf) {
                Ok(order) => self.own.tree.errand.next = Some((id, order)),
                Err(status) => return status,
            }
        }
        Status::Running
    }

    /// How the goal that the ring is working on has ended, if it has.
    fn outcome(&mut self, leaf: Leaf) -> Option<Status> {
        let off_target = f64::from(self.view.senses[sense::ANGLE].abs()) / f64::from(MILLI);
        let is_done = match (self.view.progress, leaf.native.deed) {
            (Progress::Failed, _) => return Some(Status::Failed),
            (Progress::Succeeded, Deed::Attack(_)) => {
                let allowed = self.given_value(leaf, "angle").filter(|&angle| angle > 0.0);
                let passes = self.own.tree.errand.has_landed
                    || self.own.combo.as_ref().is_some_and(|combo| combo.staging.is_on_target)
                    || off_target <= allowed.unwrap_or(180.0);
                return Some(if passes { Status::Succeeded } else { Status::Failed });
            }
            _ if self.goes_nowhere(leaf) => self.own.tree[leaf.id].age >= ERRAND_TO_NOWHERE,
            // The angle holds still in a combo, so a turn is done when the body says so.
            (Progress::Succeeded, Deed::Turn) if self.own.combo.is_some() => true,
            (_, Deed::Turn) => off_target <= self.turn_angle(leaf),
            (Progress::Succeeded, _) => true,
            (_, Deed::Strafe) => self.sweep(leaf),
            _ => false,
        };
        is_done.then_some(Status::Succeeded)
    }

    /// Counts one frame of a strafe, and says whether it has gone far enough round.
    fn sweep(&mut self, leaf: Leaf) -> bool {
        let distance = f64::from(self.view.senses[sense::DISTANCE].max(1)) / f64::from(MILLI);
        let stride = f64::from(self.setup.stature.strafe_speed) * f64::from(!self.view.committed);
        let degrees = (stride / distance).to_degrees();
        if self.own.combo.is_some() {
            return self.sweep_in_combo(leaf, degrees);
        }
        let swept = self.own.tree.errand.sweep(degrees);
        let wanted = self.value(leaf, "angle").abs();
        wanted > 0.0 && swept >= wanted
    }

    fn is_held(&mut self, leaf: Leaf) -> bool {
        let (assumed, Deed::Attack(link)) = (&self.setup.assumed, leaf.native.deed) else {
            return false;
        };
        let is_follow_up = matches!(link, Link::Middle | Link::Finisher);
        assumed.hold_cooling && (assumed.hold_follow_ups || !is_follow_up) && {
            let animation = self.value(leaf, "anim") as u32;
            !self.has_cooled(animation)
        }
    }

    fn remark_on_hold(&mut self, leaf: Leaf) {
        let text = format!("{} is held while it cools", self.value(leaf, "anim"));
        self.trace.note(Note::Remark { site: self.own.tree[leaf.id].site, text: &text });
    }

    /// Tells the trace that a goal is queued, without the arguments that only the ring needs.
    pub(super) fn announce(&mut self, id: GoalId) {
        let Some(native) = self.own.tree[id].native else { return };
        let leaf = Leaf { id, native };
        let site = self.own.tree[id].site;
        let plays = matches!(native.deed, Deed::Attack(_) | Deed::Step | Deed::SafeStep);
        let animation = plays.then(|| self.animation(leaf)).flatten();
        let deed = if self.goes_nowhere(leaf) { Deed::Wait } else { native.deed };
        let action = self.setup.action(deed, animation);
        if let (None, Some(animation), Some(_)) = (action, animation, &self.own.rehearsal) {
            self.lack(animation);
        }
        // A goal that cannot be done as things stand may yet be, when its turn comes.
        let Some(action) = action.or(self.own.rehearsal.is_none().then_some(action::WAIT)) else {
            return;
        };
        let goal =
            Pending { goal: Goal::new(action, &[]), life: Lifetime::Unlimited, optional: false };
        self.trace.note(Note::Queued { site, goal });
        self.own.tree[id].nth = Some(self.own.tree.announced);
        self.own.tree.announced += 1;
        if self.own.rehearsal.is_some() && self.is_heard && self.is_held(leaf) {
            self.remark_on_hold(leaf);
        }
    }
}
