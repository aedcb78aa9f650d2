//! A rehearsal that plays on after its first turn, for `duelist combos`.
//!
//! The body that it orders takes no notice of how far or which way a walk goes. So such arguments
//! are only compared, and a roll among them is never settled.

use std::sync::Arc;

use duelist_core::{ComboProgress, ComboStaging, Goal, Orders};
use duelist_worlds::{TICK_RATE, ring::action};

use super::{Turn, leaf::Leaf, tree::Status};
use crate::{
    catalogue::Deed,
    lazy::{Num, Op, Relation},
    upvalues::Upvalues,
    vm::GoalId,
    vocabulary::Target,
};

/// The combo that a character is playing.
#[derive(Clone, Debug)]
pub(crate) struct Combo {
    pub staging: Arc<ComboStaging>,
    pub upvalues: Arc<Upvalues>,
    pub progress: ComboProgress,
    pub(super) decisions_left: u32,
}

impl Combo {
    pub(crate) fn new(staging: &ComboStaging, upvalues: Upvalues) -> Combo {
        Combo {
            staging: Arc::new(staging.clone()),
            upvalues: Arc::new(upvalues),
            progress: ComboProgress::default(),
            decisions_left: staging.later_decisions,
        }
    }
}

impl Turn<'_> {
    /// Ends a turn of a combo. Only the first is staged, and what it reads is the same on every way.
    pub(super) fn close_combo_turn(&mut self, orders: &mut Orders) {
        if let Some(rehearsal) = &mut self.own.rehearsal
            && std::mem::take(&mut rehearsal.is_interrupt)
        {
            rehearsal.own_effects.retain(|effect, _| !self.setup.effects.contains_key(effect));
            self.take_first_look();
            self.pursue();
        }
        self.own.store.begin_noting_reads();
        self.give_orders(orders);
    }

    /// Whether a decision that is due may be made. If not, the combo is over.
    pub(super) fn may_decide(&mut self) -> bool {
        let Some(combo) = self.own.combo.as_mut().filter(|_| !self.own.tree.is_bare()) else {
            return true;
        };
        combo.progress.is_over = combo.decisions_left == 0;
        combo.decisions_left = combo.decisions_left.saturating_sub(1);
        !combo.progress.is_over
    }

    /// The order for a walk, if the goal is one.
    pub(super) fn walk_in_combo(&mut self, leaf: Leaf) -> Option<Result<Goal, Status>> {
        let action = match leaf.native.deed {
            _ if !matches!(self.aim(leaf), Target::Enemy(_)) => return None,
            Deed::Approach => self.is_farther(leaf, "stop").then_some(action::APPROACH),
            Deed::Retreat => Some(action::RETREAT),
            Deed::Keep if self.is_farther(leaf, "max") => Some(action::APPROACH),
            Deed::Keep => {
                let (gap, least) = self.gap_and_length(leaf, "min");
                self.holds(gap, Relation::Less, least).then_some(action::RETREAT)
            }
            Deed::Strafe => Some(action::STRAFE),
            _ => return None,
        };
        let Some(action) = action else { return Some(Err(Status::Succeeded)) };
        let walk = self.argument(leaf, "walk").unwrap_or_default();
        let guard = self.argument(leaf, "guard").unwrap_or_default();
        let runs = self.holds(walk, Relation::Equal, 0.0);
        let guards = self.holds(0.0, Relation::Less, guard);
        Some(Ok(Goal::new(action, &[0, runs.into(), guards.into()])))
    }

    fn is_farther(&mut self, leaf: Leaf, param: &str) -> bool {
        let (gap, length) = self.gap_and_length(leaf, param);
        !self.at_most(gap, length)
    }

    fn gap_and_length(&mut self, leaf: Leaf, param: &str) -> (Num, Num) {
        let length = match self.argument(leaf, param).unwrap_or_default() {
            Num::Known(number) => self.length(number).into(),
            rolled => rolled,
        };
        (self.gap(Target::Enemy(0)), length)
    }

    /// Whether a goal has used up a life that was rolled.
    pub(super) fn has_outlived_roll(&mut self, id: GoalId) -> bool {
        let goal = &self.own.tree[id];
        let life = goal.life;
        // A life is rounded to whole frames.
        let lived = (f64::from(goal.age) + 0.5) / f64::from(TICK_RATE);
        self.at_most(0.0, life) && self.has_passed(id, life, Relation::Less, lived)
    }

    /// Counts one frame of a strafe, and says whether it has gone far enough round.
    pub(super) fn sweep_in_combo(&mut self, leaf: Leaf, degrees: f64) -> bool {
        let mut wanted = self.argument(leaf, "angle").unwrap_or_default();
        if self.holds(wanted, Relation::Equal, 0.0) {
            return false;
        }
        if self.at_most(wanted, 0.0) {
            wanted = self.apply(wanted, Op::Mul, -1.0);
        }
        let swept = self.own.tree.errand.sweep(degrees);
        self.has_passed(leaf.id, wanted, Relation::AtMost, swept)
    }

    /// Whether a goal has `reached` its `limit`. One that may be stretched goes on to the greatest.
    fn has_passed(&mut self, id: GoalId, limit: Num, relation: Relation, reached: f64) -> bool {
        let (least, most) = self.own.terms.interval(limit);
        let is_open = least <= reached && reached <= most && least < most;
        if is_open
            && self.is_last_wait(id)
            && let Some(combo) = &mut self.own.combo
            && combo.staging.may_stretch_waits
            && combo.decisions_left == 0
        {
            combo.progress.has_stretched_wait = true;
            return false;
        }
        self.holds(limit, relation, reached)
    }

    /// Whether the plan, and so the combo, is over as soon as this goal ends, and it plays no move.
    fn is_last_wait(&self, id: GoalId) -> bool {
        let tree = &self.own.tree;
        let plays =
            |deed| matches!(deed, Deed::Attack(_) | Deed::Step | Deed::SafeStep | Deed::Warp);
        let mut above = tree.running().chain([tree.root()]).filter(|&goal| goal != id);
        tree[id].native.is_some_and(|native| !plays(native.deed))
            && above.all(|goal| tree[goal].children.len() == 1)
            && self.own.store.clock >= tree.rest_until
            && !self.view.committed
    }
}
