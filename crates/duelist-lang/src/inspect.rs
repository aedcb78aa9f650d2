//! What a [`Program`] tells the test bench about itself.

use std::{collections::HashMap, ops::RangeInclusive};

use duelist_core::{
    ActionId, Brain, Dice, Event, Fault, Frames, Glimpse, Inspect, Lifetime, Orders, Remember,
    Routes, Scope, Site, StageError, Trace, Type, Value, ValueError, View,
};

use crate::{
    Mind, Program,
    compile::{Hearing, Layout},
    ir::{Detail, Role, VarId},
    machine::Turn,
    op::{Op, Slot},
    reach::DecidingSites,
    routes,
};

/// The words of a mind that are set by hand before a decision.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    words: Vec<(Slot, Value)>,
    watched: Vec<(Slot, Value)>,
}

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
        let cells = self.cells().map(|(name, ..)| name);
        state
            .map(|state| state.name.clone())
            .into_iter()
            .chain(cells)
            .chain(["cooling".into()])
            .collect()
    }

    fn stage(&self, staging: &mut Staging, key: &str, value: &str) -> Result<(), StageError> {
        let read = |ty| {
            // A timer is counted in frames, so that is what a bare number means.
            let bare = (ty == Type::Time).then_some(duelist_core::Unit::Frames);
            let read = self.schema.read(ty, value, bare);
            read.map_err(|error| StageError::BadValue { error, choices: self.schema.choices(ty) })
        };
        if let Some((ty, slot)) = self.word_named(key) {
            staging.words.push((slot, read(ty)?));
        } else if key == "cooling" {
            staging.words.extend(self.stopwatch_of(value)?.map(|since| (since, 0)));
        } else if let Some(action) = key.strip_prefix("since(").and_then(|it| it.strip_suffix(')'))
        {
            let past = read(Type::Time)?;
            if past < 0 {
                let expected = "a time that is not negative";
                let error = ValueError::Mismatch { expected, found: value.into() };
                return Err(StageError::BadValue { error, choices: Vec::new() });
            }
            staging.words.extend(self.stopwatch_of(action)?.map(|since| (since, past)));
        } else {
            return Err(StageError::UnknownKey);
        }
        Ok(())
    }

    fn stage_watch(&self, staging: &mut Staging, event: Event) {
        if let Some(&Hearing::Watched { bits, members }) = self.layout.hearing.get(event.id.index())
            && (0..members).contains(&event.value)
        {
            staging.watched.push(Layout::watch_bit(bits, event.value));
        }
    }

    fn staged_mind(
        &self,
        staging: &Staging,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
    ) -> Result<Mind, Fault> {
        let mut mind = self.new_mind();
        // An agent that is put in a state is there already, and does not enter it.
        let enters = staging.words.iter().all(|(slot, _)| *slot != Slot::STATE);
        self.check_fit(&mind, view.senses)?;
        Turn::new(self, &mut mind.words, view.senses, dice, trace, &mut Orders::new())
            .arrive(enters)?;
        staging.words.iter().for_each(|&(slot, value)| mind.words[slot.index()] = value);
        staging.watched.iter().for_each(|&(slot, mask)| mind.words[slot.index()] |= mask);
        Ok(mind)
    }

    fn decides(&self, site: Site) -> bool {
        self.deciding_sites().deciding_dice.contains(&site)
    }

    fn may_drop(&self, site: Site) -> bool {
        self.deciding_sites().droppable_goals.contains(&site)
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
    fn deciding_sites(&self) -> &DecidingSites {
        self.deciding_sites.get_or_init(|| DecidingSites::of(&self.code))
    }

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

    /// The clock of the arm with this label, or the word behind `since(action)` if the brain times
    /// that action.
    fn stopwatch_of(&self, name: &str) -> Result<Option<Slot>, StageError> {
        if let Some((_, slot)) = self.arm_clocks().find(|(clock, _)| clock.label == name.trim()) {
            return Ok(Some(slot));
        }
        let actions = self.schema.actions().iter().map(|action| action.name.clone());
        let action = self.schema.action(name.trim()).ok_or_else(|| StageError::BadValue {
            error: ValueError::NoSuchMember { of: "move".into(), found: name.into() },
            choices: actions.chain(self.arm_labels().map(String::from)).collect(),
        })?;
        Ok(self.layout.since[action.index()])
    }

    /// The state or a variable, with an element written `name[index]` or `name.index`.
    fn word_named(&self, key: &str) -> Option<(Type, Slot)> {
        let key = key.split_once('.').map_or(key.into(), |(name, at)| format!("{name}[{at}]"));
        let cell = self.cells().find(|(name, ..)| *name == key).map(|(_, ty, slot)| (ty, slot));
        cell.or_else(|| {
            let state = self.variables.iter().find(|variable| variable.role == Role::State)?;
            (key == state.name || key == "state").then_some((state.ty, Slot::STATE))
        })
    }
}
