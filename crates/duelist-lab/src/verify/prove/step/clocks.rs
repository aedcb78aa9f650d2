//! How a step reads and sets its clocks.

use duelist_core::Pace;

use super::{Flow, Step, Stop};
use crate::verify::prove::{
    model::Clock,
    zone::{Readings, UNBOUNDED},
};

/// What a step has done with one clock.
#[derive(Clone, Copy)]
pub(super) struct ClockUse {
    /// The readings that it must have at the start, for the step to go this way.
    needed: Readings,
    is_set: bool,
}

impl ClockUse {
    pub(super) const NONE: ClockUse = ClockUse { needed: Readings::ANY, is_set: false };
}

impl Step<'_, '_> {
    /// Whether a clock can have one of these readings. One that the model leaves out can have any.
    pub(super) fn can_read(&mut self, clock: Clock, wanted: Readings) -> bool {
        let Some(position) = self.model.clock(clock) else { return true };
        self.stepper.horizons[position].note_test(wanted);
        self.zone.readings(position).meets(wanted)
    }

    /// Goes on only where a clock has one of these readings.
    pub(super) fn require(&mut self, clock: Clock, wanted: Readings) -> Flow {
        if !self.can_read(clock, wanted) {
            return Err(Stop::DeadEnd);
        }
        if let Some(position) = self.model.clock(clock) {
            self.zone.restrict(position, wanted);
            let used = &mut self.uses[position];
            if !used.is_set {
                used.needed = used.needed.and(wanted);
            }
        }
        Ok(())
    }

    /// Whether a clock has reached a reading. If it may or may not have, both are tried.
    pub(super) fn has_reached(&mut self, clock: Clock, reading: i64) -> Flow<bool> {
        let reached = Readings::at_least(reading);
        let short = Readings::at_most(reading - 1);
        let can_have = self.can_read(clock, reached);
        let can_lack = self.can_read(clock, short);
        let has_reached = can_have && (!can_lack || self.either());
        self.require(clock, if has_reached { reached } else { short })?;
        Ok(has_reached)
    }

    pub(super) fn set_clock(&mut self, clock: Clock, readings: Readings) {
        let Some(position) = self.model.clock(clock) else { return };
        self.stepper.horizons[position].note_setting(readings);
        self.zone.set(position, readings);
        self.uses[position].is_set = true;
    }

    /// The step has led back to its own state, a frame later. This adds every reading that taking it
    /// again and again would lead to, so that a wait of any length is one step.
    pub(super) fn repeat(&mut self) {
        if self.model.fighter.promises.pace == Pace::Unknown {
            return;
        }
        let uses = self.uses.iter().enumerate();
        let set = uses.clone().filter(|(_, used)| used.is_set);
        let set: Vec<_> =
            set.map(|(position, _)| (position, self.zone.readings(position))).collect();
        if set.iter().any(|&(position, readings)| !readings.meets(self.uses[position].needed)) {
            return;
        }
        self.zone.wait();
        for (position, used) in uses {
            if !used.is_set && used.needed.high < UNBOUNDED {
                self.zone.restrict(position, Readings::at_most(used.needed.high + 1));
            }
        }
        for (position, readings) in set {
            self.zone.set(position, readings);
        }
    }
}
