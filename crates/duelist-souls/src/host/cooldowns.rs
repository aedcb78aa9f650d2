//! The time since each attack, and the intervals that attacks are registered with.

use duelist_core::{InputKind, Note, Point};

use super::{
    Key, Turn,
    changes::Subject,
    numbers::{operand, parameter},
};
use crate::{
    lazy::{Cooled, Num, Op},
    sites::thousandths,
    vm::Call,
};

/// What the counter of an attack that was never used reads, in seconds, once it is running.
const NEVER: f64 = 9999.0;

impl Turn<'_> {
    /// The seconds since an animation last began.
    fn since(&mut self, animation: u32) -> Option<f64> {
        let key = Key::Since(animation);
        let since = self.own.store.get(&key).map(|(before, passed)| self.settle(before) + passed);
        match since {
            Some(seconds) => self.recall(|| key.to_string(), seconds),
            None if self.is_heard => {
                self.trace.note(Note::Recalled { key: &key.to_string(), value: "never" })
            }
            None => {}
        }
        since
    }

    /// The seconds on a clock that a table ranges over, which are endless for a move never used.
    fn seconds_on(&mut self, clock: Num) -> Num {
        self.apply(clock, Op::Div, 1000.0)
    }

    fn tell_if_unregistered(&mut self, animation: u32) {
        self.tell_comparison(|| {
            format!("asks about the cooldown of {animation}, which an earlier turn may register")
        });
    }

    pub(super) fn passed_time(&mut self, call: &Call<'_>) -> Num {
        let animation = self.settled(call, 1) as u32;
        let is_running = !self.setup.game.counters_need_registering()
            || self.own.store.get(&Key::Interval(animation)).is_some();
        if !is_running {
            self.tell_if_unregistered(animation);
        }
        if let Some(clock) = self.clock_input(animation) {
            let seconds = self.seconds_on(clock);
            let seconds = self.apply(seconds, Op::Min, NEVER);
            let is_counted = is_running || self.at_most(clock, f64::from(InputKind::ENDLESS - 1));
            return if is_counted { seconds } else { Num::default() };
        }
        let since = self.since(animation);
        if since.is_none() && !is_running && self.is_heard {
            let text = format!("the counter of {animation} is not registered, and reads 0");
            self.trace.note(Note::Remark { site: self.site(call), text: &text });
        }
        since.unwrap_or(if is_running { NEVER } else { 0.0 }).into()
    }

    /// Gives the interval back, or -1 for an animation that has not been used.
    pub(super) fn register_interval(&mut self, call: &Call<'_>) -> Num {
        let animation = self.settled(call, 1) as u32;
        let interval = parameter(call.arg(2));
        self.change(Subject::Stored(Key::Interval(animation)), || vec![interval.into()]);
        self.own.store.set(Key::Interval(animation), interval);
        if let Some(clock) = self.clock_input(animation) {
            let seconds = (NEVER - 0.001).into();
            let if_ever_used = Cooled { clock, seconds, cooling: interval, ready: (-1.0).into() };
            return self.own.terms.cooled(if_ever_used, self.dice);
        }
        self.own.store.get(&Key::Since(animation)).map_or((-1.0).into(), |_| interval)
    }

    /// The seconds for which a registered attack is still cooling.
    pub(super) fn cooling_left(&mut self, animation: u32) -> Num {
        let Some((interval, _)) = self.own.store.get(&Key::Interval(animation)) else {
            self.tell_if_unregistered(animation);
            return Num::default();
        };
        if let Some(clock) = self.clock_input(animation) {
            let since = self.seconds_on(clock);
            let left = self.apply(interval, Op::Sub, since);
            return self.apply(left, Op::Max, 0.0);
        }
        let left = self.since(animation).map(|since| self.apply(interval, Op::Sub, since));
        left.filter(|&left| !self.at_most(left, 0.0)).unwrap_or_default()
    }

    pub(super) fn has_cooled(&mut self, animation: u32) -> bool {
        let left = self.cooling_left(animation);
        self.at_most(left, 0.0)
    }

    /// `IsCooling(ai, animation, seconds)`
    pub(super) fn is_cooling(&mut self, call: &Call<'_>) -> bool {
        let animation = self.settled(call, 1) as u32;
        let interval = parameter(call.arg(2));
        if let Some(clock) = self.clock_input(animation) {
            let since = self.seconds_on(clock);
            let interval = self.apply(interval, Op::Min, NEVER);
            return self.at_most(since, interval);
        }
        let Some(since) = self.since(animation) else { return false };
        let passed = self.at_most(since, interval);
        let site = self.noted_site(call);
        let [value, pivot] = [since, self.own.terms.interval(interval).0].map(thousandths);
        self.trace.note(Note::Test { site, point: Point(site.0), value, pivot, passed });
        passed
    }

    /// For `(ai, animation, seconds, weight, coolingWeight)`, what `SetCoolTime` gives on both sides
    /// of the cooldown. `None` unless a table ranges over it.
    pub(super) fn cooled_weight(&mut self, call: &Call<'_>) -> Option<Num> {
        let Num::Known(animation) = operand(call.arg(1))? else { return None };
        let seconds = operand(call.arg(2)).filter(|&it| self.own.terms.can_be_a_cooldown(it))?;
        let ready = operand(call.arg(3))?;
        let cooling = operand(call.arg(4))?;
        let clock = self.clock_input(animation as u32)?;
        let cooled = Cooled { clock, seconds, cooling, ready };
        Some(self.own.terms.cooled_weight(cooled, self.dice))
    }
}
