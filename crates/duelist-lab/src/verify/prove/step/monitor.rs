//! Holds a step against the claim, as `ruling` and `idleness` hold a whole fight against its rule.

use duelist_core::{Frames, Kind, Pace};

use super::{Flow, Happening, Step, Stop};
use crate::verify::{
    idleness::{GoalKind, LAST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS, is_wait},
    prove::{claim::Claim, model::Clock, state::Queued, zone::Readings},
    rule::Signal,
};

/// Where a signal comes among those of one frame. Signals of one rank come in the order of the steps.
fn rank(signal: Signal) -> u8 {
    match signal.kind() {
        None => 0,
        Some(Kind::State) => 1,
        Some(Kind::Act) => 2,
        Some(_) => 3,
    }
}

fn broken_if(is_broken: bool) -> Flow {
    if is_broken { Err(Stop::Broken) } else { Ok(()) }
}

impl Step<'_, '_> {
    pub(super) fn log(&mut self, kind: Kind, subject: u32) -> Flow {
        self.note(Happening::Logged(Signal::Logged(kind, subject)));
        if self.model.claim.is_row_ended_by(kind, subject) {
            self.state.monitor.deeds = 0;
        }
        self.observe(Signal::Logged(kind, subject))
    }

    pub(super) fn observe(&mut self, seen: Signal) -> Flow {
        let claim = self.model.claim;
        let is_deed = claim.deed() == Some(seen);
        let is_cue = claim.cue() == Some(seen);
        match *claim {
            Claim::NeverNear { time, .. } => self.keep_apart(is_deed, is_cue, time),
            Claim::Follows { deed, cue, .. } => {
                self.follow(is_deed, is_cue, rank(deed).cmp(&rank(cue)));
                Ok(())
            }
            _ if !is_deed => Ok(()),
            Claim::NeverWhen(_) => {
                self.state.turn.has_deed = true;
                Ok(())
            }
            Claim::AtMostInARow { most, .. } | Claim::AtMostPerFight(most, _) => {
                self.state.monitor.deeds += 1;
                broken_if(self.state.monitor.deeds > most)
            }
            Claim::AtLeastPerFight(least, _) => {
                self.state.monitor.deeds += 1;
                if self.state.monitor.deeds < least { Ok(()) } else { Err(Stop::DeadEnd) }
            }
            Claim::Never(_) => Err(Stop::Broken),
            Claim::NeverIdle(_) | Claim::NoFault => Ok(()),
        }
    }

    /// The clocks count the brain's time, which is never more than the fight's.
    fn keep_apart(&mut self, is_deed: bool, is_cue: bool, time: Frames) -> Flow {
        let (own, other) = match (is_deed, is_cue) {
            (true, true) => (Clock::SinceDeed, Clock::SinceDeed),
            (true, false) => (Clock::SinceDeed, Clock::SinceCue),
            (false, true) => (Clock::SinceCue, Clock::SinceDeed),
            (false, false) => return Ok(()),
        };
        broken_if(self.can_read(other, Readings::at_most(i64::from(time.0) - 1)))?;
        self.set_clock(own, Readings::only(0));
        Ok(())
    }

    /// A deed answers the cues that come before it in the log. `order` compares its rank with theirs.
    fn follow(&mut self, is_deed: bool, is_cue: bool, order: std::cmp::Ordering) {
        let mut is_cued = false;
        if is_deed {
            self.state.monitor.is_owed = false;
            self.state.turn.has_deed = order.is_gt();
            is_cued = self.state.turn.has_cue;
        }
        if is_cue {
            self.state.turn.has_cue = order.is_lt();
            is_cued = !self.state.turn.has_deed;
        }
        if is_cued && !self.state.monitor.is_owed {
            self.state.monitor.is_owed = true;
            self.set_clock(Clock::SinceCue, Readings::only(0));
        }
    }

    /// Unless it has a turn on every frame, the fight may be over before the fighter has had one.
    pub(super) fn check_fight_without_turns(&mut self) -> Flow {
        let may_miss_turns = self.model.fighter.promises.pace != Pace::EveryFrame;
        match *self.model.claim {
            Claim::AtLeastPerFight(0, _) => Err(Stop::DeadEnd),
            Claim::AtLeastPerFight(..) => broken_if(may_miss_turns),
            _ => Ok(()),
        }
    }

    /// `is_excused` says that the claim's condition is false, and `was_committed` is of this frame's turn.
    pub(super) fn judge_frame(&mut self, is_excused: bool, was_committed: bool) -> Flow {
        self.log_unaccounted()?;
        let promises = &self.model.fighter.promises;
        match *self.model.claim {
            Claim::NeverWhen(_) => broken_if(self.state.turn.has_deed && !is_excused),
            Claim::Follows { time, .. } if self.state.monitor.is_owed => {
                let is_late = self.can_read(Clock::SinceCue, Readings::at_least(time.0.into()));
                broken_if(is_late || promises.pace != Pace::EveryFrame)
            }
            Claim::AtLeastPerFight(..) => {
                let last_frame = promises.shortest_fight.map_or(0, |it| i64::from(it.0) - 1);
                broken_if(self.can_read(Clock::Fight, Readings::at_least(last_frame)))
            }
            Claim::NeverIdle(_) => {
                self.judge_idleness(was_committed);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// A move or an effect that the world's rules do not account for may come on any frame.
    fn log_unaccounted(&mut self) -> Flow {
        let fighter = self.model.fighter;
        for signal in self.model.claim.signals() {
            let Signal::Logged(kind, subject) = signal else { continue };
            let is_unaccounted = match kind {
                Kind::Move => fighter.is_unaccounted(subject),
                Kind::Effect => subject as usize >= fighter.rules.effects.len(),
                _ => false,
            };
            if is_unaccounted && self.either() {
                self.log(kind, subject)?;
            }
        }
        Ok(())
    }

    /// Notes whether the goal that is being ordered is work, a pause or idling.
    pub(super) fn classify_goal(&mut self, goal: Queued) -> Flow {
        if !matches!(self.model.claim, Claim::NeverIdle(_)) {
            return Ok(());
        }
        let schema = &self.model.fighter.role.schema;
        let frames = |seconds: u32| i64::from(seconds) * i64::from(schema.tick_rate());
        let is_short = goal.life.is_some_and(|life| {
            let longest = frames(LONGEST_PAUSE_SECONDS);
            i64::from(life.most) <= longest || i64::from(life.least) <= longest && self.either()
        });
        self.state.monitor.goal_kind = if goal.action.is_some_and(|it| !is_wait(schema, it)) {
            GoalKind::Work
        } else if !is_short
            || self.state.monitor.is_standing
                && self.has_reached(Clock::Standing, frames(LAST_PAUSE_SECONDS))?
        {
            GoalKind::Idling
        } else {
            GoalKind::Pause
        };
        Ok(())
    }

    /// Notes what the time from this turn to the next amounts to.
    fn judge_idleness(&mut self, was_committed: bool) {
        let before = self.state.monitor;
        let kind = if self.is_under_way { before.goal_kind } else { GoalKind::Idling };
        let is_standing = !was_committed && self.state.turn.instants == 0 && kind != GoalKind::Work;
        let is_idle = is_standing && kind == GoalKind::Idling;
        if is_standing && !before.is_standing {
            self.set_clock(Clock::Standing, Readings::only(0));
        }
        if is_idle && !before.is_idle {
            self.set_clock(Clock::Idle, Readings::only(0));
        }
        self.state.monitor.is_standing = is_standing;
        self.state.monitor.is_idle = is_idle;
    }

    pub(super) fn check_idleness(&mut self) -> Flow {
        match *self.model.claim {
            Claim::NeverIdle(time) if self.state.monitor.is_idle => {
                broken_if(self.can_read(Clock::Idle, Readings::at_least(time.0.into())))
            }
            _ => Ok(()),
        }
    }

    /// Whether a clock can be read before it is set again, if it is the monitor's.
    pub(super) fn does_monitor_use(&self, clock: Clock) -> bool {
        let monitor = self.state.monitor;
        match (clock, self.model.claim) {
            (Clock::SinceCue, Claim::Follows { .. }) => monitor.is_owed,
            (Clock::Idle, _) => monitor.is_idle,
            (Clock::Standing, _) => monitor.is_standing,
            _ => true,
        }
    }
}
