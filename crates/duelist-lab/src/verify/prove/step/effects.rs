//! The kept effects arriving, running out and making way for one another.

use duelist_core::{EventId, Kind, Value};
use duelist_lang::symbolic::Wanted;

use super::{Flow, Happening, Step};
use crate::verify::{
    prove::{model::Clock, state::Hold, zone::Readings},
    rule::Signal,
};

impl Step<'_, '_> {
    pub(super) fn apply_effect(&mut self, effect: usize) -> Flow {
        if self.model.pulses.contains(&effect) {
            // It does not arrive if it is still held.
            if self.either() {
                self.note(Happening::Logged(Signal::Logged(Kind::Effect, effect as u32)));
                self.tell(self.model.fighter.rules.effects[effect].arrived, effect as Value);
            }
            return Ok(());
        }
        self.make_way(effect)?;
        self.set_clock(Clock::Effect(effect), Readings::only(0));
        self.change_effect(effect, |hold| hold.is_applied = true)
    }

    pub(super) fn carry_effects(&mut self, before: &[usize], now: &[usize]) -> Flow {
        for &effect in before.iter().filter(|effect| !now.contains(effect)) {
            self.change_effect(effect, |hold| hold.is_carried = false)?;
        }
        for &effect in now {
            self.make_way(effect)?;
            self.change_effect(effect, |hold| hold.is_carried = true)?;
        }
        Ok(())
    }

    /// A successor that lasts no time needs another pass.
    pub(super) fn expire_effects(&mut self) -> Flow {
        let model = self.model;
        let mut needs_pass = true;
        while std::mem::take(&mut needs_pass) {
            for (position, &effect) in model.effects.iter().enumerate() {
                let rules = &model.fighter.rules.effects[effect];
                let Some(lasts) = rules.lasts else { continue };
                if !self.state.effects[position].is_applied
                    || !self.has_reached(Clock::Effect(effect), lasts.0.into())?
                {
                    continue;
                }
                self.change_effect(effect, |hold| hold.is_applied = false)?;
                if let Some(successor) = rules.then {
                    self.apply_effect(successor)?;
                    needs_pass = true;
                }
            }
        }
        Ok(())
    }

    fn make_way(&mut self, newcomer: usize) -> Flow {
        let replaced = &self.model.fighter.rules.effects[newcomer].replaces;
        replaced
            .iter()
            .try_for_each(|&effect| self.change_effect(effect, |hold| *hold = Hold::default()))
    }

    /// Makes a change to a kept effect, and announces it if the effect has come or gone.
    fn change_effect(&mut self, effect: usize, change: impl FnOnce(&mut Hold)) -> Flow {
        let Some(position) = self.model.effect(effect) else { return Ok(()) };
        let rules = &self.model.fighter.rules.effects[effect];
        let hold = &mut self.state.effects[position];
        let was_held = hold.is_held();
        change(hold);
        match (was_held, hold.is_held()) {
            (false, true) => {
                self.tell(rules.arrived, effect as Value);
                self.log(Kind::Effect, effect as u32)
            }
            (true, false) => {
                self.tell(rules.ended, effect as Value);
                self.note(Happening::EffectEnded(effect));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Keeps an event for the next turn, unless neither the claim nor any handler is for it.
    fn tell(&mut self, event: EventId, value: Value) {
        let model = self.model;
        let is_cue =
            model.claim.cue().is_some_and(|cue| cue.covers(Signal::Heard(event, Some(value))));
        let is_for_it = |wanted: &Wanted| {
            wanted.event.is_none_or(|own| own == event)
                && wanted.value.is_none_or(|own| own == value)
        };
        let state = model.brain_state(&self.state).unwrap_or_default();
        if (is_cue || model.fighter.program.wanted_events(state).iter().any(is_for_it))
            && let Err(position) = self.state.inbox.binary_search(&(event, value))
        {
            self.state.inbox.insert(position, (event, value));
        }
    }
}
