//! What a script can ask about interrupts and effects, and the observers that it sets.

use duelist_core::Note;
use duelist_worlds::ring::sense;

use super::{
    Turn,
    changes::{Operand, Subject},
    interrupts::{Cause, MAX_OBSERVERS},
};
use crate::{vm::Call, vocabulary::Target};

impl Turn<'_> {
    pub(super) fn is_interrupt(&mut self, call: &Call<'_>) -> bool {
        let wanted = self.settled(call, 1);
        let vocabulary = &self.setup.vocabulary;
        let is_named = !call.arg(1).is_nil();
        self.own.interrupts.ask(|it| is_named && vocabulary.interrupt(&it.kind) == Some(wanted))
    }

    /// Whether the effect, or the slot, is one that this kind of interrupt is raised for.
    pub(super) fn is_raised_for(&mut self, kind: Cause, call: &Call<'_>) -> bool {
        let detail = Some(self.settled(call, 1));
        self.own.interrupts.ask(|it| it.kind == kind.name() && it.detail == detail)
    }

    /// The effect or the slot of the interrupt that the argument at `at` counts to, or else -1.
    pub(super) fn nth_raised(&mut self, kind: Cause, call: &Call<'_>, at: usize) -> f64 {
        let nth = self.settled(call, at) as usize;
        let detail = self.own.interrupts.details(kind.name()).nth(nth);
        self.own.interrupts.ask(|it| it.kind == kind.name() && it.detail == detail);
        detail.unwrap_or(-1.0)
    }

    pub(super) fn count_raised(&mut self, kind: Cause) -> f64 {
        self.own.interrupts.details(kind.name()).count() as f64
    }

    /// `GetAreaObserveSlot(crossing, nth)`
    pub(super) fn nth_crossing(&mut self, call: &Call<'_>) -> f64 {
        let kind = self.crossing(call);
        self.nth_raised(kind, call, 2)
    }

    pub(super) fn count_crossings(&mut self, call: &Call<'_>) -> f64 {
        let kind = self.crossing(call);
        self.count_raised(kind)
    }

    /// The kind that `AI_AREAOBSERVE_INTERRUPT__INSIDE` or its opposite stands for.
    fn crossing(&mut self, call: &Call<'_>) -> Cause {
        let which = self.settled(call, 1);
        let leaves = self.setup.vocabulary.is(which, "AI_AREAOBSERVE_INTERRUPT__OUTSIDE");
        if leaves { Cause::Leaves } else { Cause::Enters }
    }

    /// `AddObserveSpecialEffectAttribute(target, id)`, or its opposite. Nobody else has effects.
    pub(super) fn observe_effect(&mut self, call: &Call<'_>, on: bool) -> Result<(), String> {
        let target = self.target(call, 1);
        let effect = self.settled(call, 2) as u32;
        let whose = self.settled(call, 1) as i32;
        self.change(Subject::Effect(whose, effect), || vec![if on { "on" } else { "off" }.into()]);
        if target != Target::Own {
            return Ok(());
        }
        let was_on = self.own.interrupts.effects.contains(&effect);
        match on {
            true => self.own.interrupts.observe(effect),
            false => self.own.interrupts.effects.retain(|&own| own != effect),
        }
        let member = self.setup.effects.get(&effect).copied();
        if self.is_heard && self.own.rehearsal.is_none() && member.is_some() && on != was_on {
            let site = self.site(call);
            self.trace.note(Note::Watched { site, member, on });
        }
        self.check_observers()
    }

    pub(super) fn observe_area(&mut self, call: &Call<'_>, radius_at: usize) -> Result<(), String> {
        let slot = self.settled(call, 1) as i32;
        let sector = self.sector(call, 2, radius_at);
        self.own.interrupts.areas.entry(slot).or_insert((sector, false)).0 = sector;
        self.change(Subject::Area(slot), || Operand::arguments(call, 2));
        self.check_observers()
    }

    pub(super) fn forget_area(&mut self, slot: f64) {
        self.own.interrupts.areas.remove(&(slot as i32));
        self.change(Subject::Area(slot as i32), || vec!["off".into()]);
    }

    fn check_observers(&self) -> Result<(), String> {
        let interrupts = &self.own.interrupts;
        if interrupts.effects.len().max(interrupts.areas.len()) <= MAX_OBSERVERS {
            return Ok(());
        }
        self.machine.refuse(&format!("this adds observers past the limit of {MAX_OBSERVERS}"))
    }

    /// A rehearsal has no observers, so there it is true of any slot when the target has entered.
    pub(super) fn is_inside_observed(&mut self, call: &Call<'_>) -> bool {
        let slot = self.settled(call, 1) as i32;
        match self.own.interrupts.areas.get(&slot) {
            Some(&(sector, _)) => self.is_inside(sector),
            None => {
                self.own.rehearsal.as_ref().is_some_and(|it| it.is_interrupt)
                    && self.own.interrupts.ask(|it| it.kind == Cause::Enters.name())
            }
        }
    }

    /// `HasSpecialEffectId(target, id)`
    pub(super) fn has_effect(&mut self, call: &Call<'_>) -> bool {
        let target = self.target(call, 1);
        let effect = self.settled(call, 2) as u32;
        let rehearsal = self.own.rehearsal.as_ref();
        match target {
            Target::Own => {
                let staged = rehearsal.and_then(|it| it.own_effects.get(&effect).copied());
                match self.setup.effects.get(&effect).filter(|_| staged.is_none()) {
                    Some(&member) => self.condition(sense::HAS + member as usize),
                    None => self.switch(|| format!("has({effect})"), staged.unwrap_or(false)),
                }
            }
            Target::Enemy(_) => {
                let key = || format!("rival.has({effect})");
                let staged = rehearsal.and_then(|it| it.rival_effects.get(&effect).copied());
                let is_assumed = self.setup.assumed.rival_effects.contains(&effect);
                let has = staged.unwrap_or(is_assumed);
                self.recall(key, has);
                is_assumed && staged.is_none() || self.switch(key, has)
            }
            _ => {
                self.tell_comparison(|| {
                    "asks about an effect of somebody who is not in the ring".into()
                });
                false
            }
        }
    }
}
