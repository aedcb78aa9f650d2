//! What a [`Program`] tells the test bench about itself.

use std::{any::Any, collections::HashMap, ops::RangeInclusive};

use duelist_core::{
    ActionId, Brain, Dice, Event, Fault, Frames, Glimpse, Inspect, Lifetime, Orders, Remember,
    Routes, Scope, Site, StageError, Trace, Type, Value, View,
};

use crate::{
    Mind, Program, Staging,
    ir::{Detail, Role, VarId},
    machine::Turn,
    op::{Op, Slot},
    routes,
};

/// A cooldown or a countdown, which runs while its word is in a range.
#[derive(Clone, Debug)]
pub(crate) struct Wait {
    name: String,
    slot: Slot,
    while_in: RangeInclusive<Value>,
}

impl Inspect for Program {
    type Staging = Staging;

    fn staging_keys(&self) -> Vec<String> {
        let state = self.variables.iter().find(|variable| variable.role == Role::State);
        let state = state.map(|state| state.name.clone());
        let cells = self.cells().map(|(name, ..)| name);
        let others = ["cooling", "doing", "first_turn"].map(String::from);
        state.into_iter().chain(cells).chain(others).collect()
    }

    fn stage(&self, staging: &mut Staging, key: &str, value: &str) -> Result<(), StageError> {
        staging.set(self, key, value)
    }

    fn as_program(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn stage_watch(&self, staging: &mut Staging, event: Event) {
        staging.watch_for(self, event);
    }

    fn staged_mind(
        &self,
        staging: &Staging,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
    ) -> Result<Mind, Fault> {
        let mut mind = self.new_mind();
        self.check_fit(&mind, view.senses)?;
        // An agent that is past its first turn is in its state already, and does not enter it.
        let enters = staging.first_turn() != Some(false);
        Turn::new(self, &mut mind.words, view.senses, dice, trace, &mut Orders::new())
            .arrive(enters)?;
        staging.apply(self, &mut mind.words);
        Ok(mind)
    }

    fn scope(&self, site: Site) -> Option<Scope> {
        let span = *self.sites.get(site.index())?;
        let (around, scope) = self.scopes.get(self.scope_around(span))?;
        (around.start <= span.start).then(|| scope.clone())
    }

    fn show(&self, site: Site, value: Value, pivot: Option<Value>) -> Option<String> {
        let (ty, names_bound) = match (self.details.get(&site)?, value) {
            (&Detail::Measure { ty, names_bound }, _) => (ty, names_bound),
            (&Detail::Cooldown(clock), _) => return Some(self.show_clock(clock, value)),
            (Detail::Arms(_) | Detail::Mistake(_), _) => return None,
        };
        let show = |value| match (ty, value) {
            (Type::Time, Value::MAX) => "never".into(),
            (Type::Length | Type::Int, Value::MAX) => "none".into(),
            _ => self.schema.show(ty, value),
        };
        Some(match pivot.filter(|_| names_bound) {
            Some(bound) => format!("{} against {}", show(value), show(bound)),
            None => show(value),
        })
    }

    fn arms(&self, site: Site) -> Vec<Site> {
        match self.details.get(&site) {
            Some(Detail::Arms(arms)) => arms.clone(),
            _ => Vec::new(),
        }
    }

    fn routes(&self, action: ActionId) -> Routes {
        routes::routes(self, action)
    }

    fn glimpse(&self, mind: &Mind) -> Glimpse {
        let schema = &self.schema;
        let memory = self.save(mind);
        let time = |frames: Frames| schema.show(Type::Time, frames.0 as Value);
        let goals = self.layout.queue.iter(&mind.words[Slot::QUEUE.index()..]).map(|pending| {
            let goal = schema.show_goal(&pending.goal);
            match pending.life {
                Lifetime::Unlimited => goal,
                Lifetime::For(left) => format!("{goal} for {}", time(left)),
                Lifetime::Within(left) => format!("{goal} within {}", time(left)),
            }
        });
        let mut since = memory.since;
        for (clock, _) in self.arm_clocks() {
            let past = since.remove(&clock.key).filter(|past| past.0 != Value::MAX as u32);
            since.extend(past.map(|past| (clock.label.clone(), past)));
        }
        let since = since.into_iter().map(|(of, past)| (format!("since({of})"), time(past)));
        let mut glimpse = Glimpse::default();
        glimpse.goals = goals.collect();
        glimpse.variables = memory.variables.into_iter().chain(since).collect();
        glimpse.watching = memory.watching;
        glimpse
    }

    fn cooling(&self, mind: &Mind) -> Vec<String> {
        let waits = self.waits.get_or_init(|| self.find_waits()).iter();
        let running = waits.filter(|wait| wait.while_in.contains(&mind.words[wait.slot.index()]));
        running.map(|wait| wait.name.clone()).collect()
    }
}

impl Program {
    /// A move with several cooldowns waits for the longest. One that is not a constant is left out.
    fn find_waits(&self) -> Vec<Wait> {
        let mut longest = HashMap::new();
        for (op, site) in self.code.ops.iter().zip(&self.code.sites) {
            if let (Op::IfSlot(slot, range, _), Some(Detail::Cooldown(_))) =
                (op, self.details.get(site))
            {
                let known = longest.entry(*slot).or_insert(range.pivot);
                *known = range.pivot.max(*known);
            }
        }
        let moves =
            self.schema.actions().iter().zip(&self.layout.since).filter_map(|(action, &slot)| {
                Some(Wait {
                    name: action.name.clone(),
                    slot: slot?,
                    while_in: 0..=*longest.get(&slot?)?,
                })
            });
        let arms = self.arm_clocks().filter_map(|(clock, slot)| {
            Some(Wait { name: clock.label.clone(), slot, while_in: 0..=*longest.get(&slot)? })
        });
        let countdowns = self.cells().filter(|(.., slot)| self.layout.countdowns.holds(*slot));
        moves
            .chain(arms)
            .chain(countdowns.map(|(name, _, slot)| Wait { name, slot, while_in: 1..=Value::MAX }))
            .collect()
    }

    /// What a cooldown's test found on its clock. An arm with several says which `clock` it was.
    fn show_clock(&self, clock: Option<VarId>, passed: Value) -> String {
        let seconds = Frames(passed as u32).seconds(self.schema.tick_rate());
        let (subject, verb) = match clock.map(|id| self.variables[id.0 as usize].role) {
            Some(Role::Since(action)) => {
                (format!("{} ", self.schema.actions()[action.index()].name), "used")
            }
            Some(_) => ("the arm ".into(), "chosen"),
            None => (String::new(), "used"),
        };
        match passed {
            Value::MAX => format!("{subject}never {verb}"),
            _ => format!("{subject}{verb} {seconds:.1}s ago"),
        }
    }
}
