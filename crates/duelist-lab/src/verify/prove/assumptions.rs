//! What a proof rests on, in words.

use duelist_core::{ActionId, Brain, Course, Drift, Frames, Pace, StateId, Type, Value};
use duelist_lang::symbolic::{ValueSet, show_value};

use super::{
    fighter::Fighter,
    model::{Detail, Model},
};

/// The brain's machine takes more events than this in several rounds, which the model leaves out.
const EVENTS_IN_A_ROUND: u32 = u64::BITS;

impl Fighter<'_> {
    /// What every proof in this world rests on.
    pub(super) fn general_assumptions(&self) -> Vec<String> {
        let promises = &self.promises;
        let mut lines = promises.summary.clone();
        if promises.body.is_none() && !promises.logs_orders {
            lines.push("The world logs a move only as the action of that name starts, on the frame of a turn.".into());
        }
        if promises.body.is_none() {
            lines.push("The world reports the start of a goal once, and only of the goal that was ordered last.".into());
        }
        if promises.pace == Pace::Unknown {
            lines.push("The brain's timers run no faster than the fight's clock.".into());
        }
        lines
    }

    pub(super) fn time(&self, frames: Frames) -> String {
        show_value(Type::Time, frames.0 as Value, self.schema().tick_rate())
    }

    pub(super) fn action_name(&self, action: ActionId) -> &str {
        &self.schema().actions()[action.index()].name
    }

    fn has_handlers(&self) -> bool {
        let mut states = (0..self.program.states().len().max(1) as u32).map(StateId);
        states.any(|state| !self.program.wanted_events(state).is_empty())
    }

    fn describe_effect(&self, effect: usize, is_timed: bool) -> String {
        let name = |effect: usize| self.role.effects[effect].name.as_str();
        let rules = &self.rules.effects[effect];
        let moves = self.actions().filter(|&action| self.brings(action, effect));
        let mut causes: Vec<_> = moves.map(|action| self.action_name(action).to_owned()).collect();
        let earlier = self.rules.effects.iter().enumerate().filter(|it| it.1.then == Some(effect));
        causes.extend(earlier.map(|(earlier, _)| format!("the end of {}", name(earlier))));
        if self.first_effects.contains(&effect) {
            causes.push("the start of the fight".into());
        }
        if causes.is_empty() {
            return format!("Nothing brings {}.", name(effect));
        }
        let mut line = format!("{} comes only with {}", name(effect), causes.join(" or "));
        if let Some(lasts) = rules.lasts.filter(|_| is_timed) {
            line += &format!(", and lasts {}", self.time(lasts));
        }
        if !rules.replaces.is_empty() {
            let replaced: Vec<_> = rules.replaces.iter().map(|&other| name(other)).collect();
            line += &format!(". It replaces {}", replaced.join(" and "));
        }
        line + "."
    }

    fn describe_sense(&self, offset: usize) -> Option<String> {
        let (name, ty) = self.schema().sense_at(offset)?;
        let sense = &self.senses[offset];
        let values = self.show_values(ty, &sense.promised);
        let is_set = self.rules.actions.iter().any(|it| it.sets.iter().any(|set| set.0 == offset));
        let unless = if is_set { " unless an action sets it" } else { "" };
        Some(match sense.drift {
            Drift::Still => format!("{name} stays {}{unless}.", self.show(ty, sense.first)),
            Drift::Falling => format!("{name} is {values}, and never rises{unless}."),
            Drift::Rising => format!("{name} is {values}, and never falls{unless}."),
            _ => format!("{name} is always {values}."),
        })
    }

    fn describe_duration(&self, action: ActionId) -> Option<String> {
        let name = self.action_name(action);
        match self.course(action) {
            Course::Timed { takes: Some(takes), fails, .. } => {
                let times = ValueSet::between(*takes.start(), *takes.end());
                let outcome = if *fails > 0 { "" } else { " and never fails" };
                Some(format!("{name} takes {}{outcome}", self.show_values(Type::Time, &times)))
            }
            Course::Move(rules) => {
                let unless = if rules.variants.is_empty() { "" } else { " unless a variant plays" };
                Some(format!("{name} takes {}{unless}", self.time(rules.plain.length)))
            }
            _ => None,
        }
    }

    fn describe_fight_length(&self) -> Option<String> {
        let longest = self.promises.longest_fight?;
        let at_most = if self.promises.shortest_fight == Some(longest) { "" } else { "at most " };
        Some(format!("A fight lasts {at_most}{}.", self.time(longest)))
    }
}

impl Model<'_> {
    /// What a proof in this model rests on.
    pub(super) fn assumptions(&self) -> Vec<String> {
        let fighter = self.fighter;
        let mut lines = fighter.general_assumptions();
        if !fighter.promises.has_single_events && fighter.has_handlers() {
            lines.push(format!("At most {EVENTS_IN_A_ROUND} events come on one turn."));
        }
        for &detail in &self.details {
            lines.extend(match detail {
                Detail::Effect(effect) => {
                    Some(fighter.describe_effect(effect, !self.pulses.contains(&effect)))
                }
                Detail::Sense(offset) => fighter.describe_sense(offset),
                Detail::Durations => self.describe_durations(),
                Detail::FightLength => fighter.describe_fight_length(),
                _ => None,
            });
        }
        lines
    }

    fn describe_durations(&self) -> Option<String> {
        let actions = self.kept_actions.iter().map(|action| ActionId(action as u32));
        let parts: Vec<_> = actions.filter_map(|it| self.fighter.describe_duration(it)).collect();
        (!parts.is_empty()).then(|| parts.join("; ") + ".")
    }
}
