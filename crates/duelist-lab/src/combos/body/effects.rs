//! Effects arriving, running out and making way for one another.

use duelist_core::{Event, Value};

use super::{Body, Model};

/// The two reasons for having an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Hold {
    is_applied: bool,
    /// The frames until what was applied runs out, if it does.
    left: Option<u32>,
    is_carried: bool,
}

impl Hold {
    pub(super) fn applied(model: &Model<'_>, effect: usize) -> Hold {
        let left = model.effects[effect].lasts.map(|lasts| lasts.0);
        Hold { is_applied: true, left, is_carried: false }
    }

    fn is_present(self) -> bool {
        self.is_applied || self.is_carried
    }
}

impl Body {
    /// Starts an effect, or starts it again.
    pub(super) fn apply(&mut self, model: &Model<'_>, effect: usize) {
        self.make_way(model, effect);
        let is_carried = self.effects[effect].is_carried;
        self.change(model, effect, Hold { is_carried, ..Hold::applied(model, effect) });
    }

    /// Swaps the effects that one move carries for those of the next.
    pub(super) fn carry(&mut self, model: &Model<'_>, before: &[usize], now: &[usize]) {
        for &effect in before.iter().filter(|effect| !now.contains(effect)) {
            self.change(model, effect, Hold { is_carried: false, ..self.effects[effect] });
        }
        for &effect in now {
            self.make_way(model, effect);
            self.change(model, effect, Hold { is_carried: true, ..self.effects[effect] });
        }
    }

    /// Ends the effects that are due, and lets a frame pass for the others.
    pub(super) fn age_effects(&mut self, model: &Model<'_>) {
        // A successor that lasts no time needs another pass. A loop of those is cut short.
        for _ in 0..=self.effects.len() {
            if self.effects.iter().all(|hold| hold.left != Some(0)) {
                break;
            }
            for effect in 0..self.effects.len() {
                self.expire_if_due(model, effect);
            }
        }
        for left in self.effects.iter_mut().filter_map(|hold| hold.left.as_mut()) {
            *left = left.saturating_sub(1);
        }
    }

    fn expire_if_due(&mut self, model: &Model<'_>, effect: usize) {
        let Hold { left: Some(0), is_carried, .. } = self.effects[effect] else { return };
        self.change(model, effect, Hold { is_carried, ..Hold::default() });
        if let Some(successor) = model.effects[effect].then {
            self.apply(model, successor);
        }
    }

    fn make_way(&mut self, model: &Model<'_>, newcomer: usize) {
        for &effect in &model.effects[newcomer].replaces {
            self.change(model, effect, Hold::default());
        }
    }

    /// Makes a change, and tells the brain if the effect has come or gone.
    fn change(&mut self, model: &Model<'_>, effect: usize, hold: Hold) {
        if !model.is_followed[effect] {
            return;
        }
        let before = std::mem::replace(&mut self.effects[effect], hold);
        if before.is_present() == hold.is_present() {
            return;
        }
        let rules = &model.effects[effect];
        self.senses[rules.sense] = hold.is_present().into();
        let id = if hold.is_present() { rules.arrived } else { rules.ended };
        let event = Event { id, value: effect as Value };
        if !self.events.contains(&event) {
            self.events.push(event);
        }
    }
}
