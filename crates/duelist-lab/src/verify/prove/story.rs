//! A counterexample, in words.

use duelist_core::{ActionId, Brain, Event, Kind, Type, Value};
use duelist_lang::symbolic::{ValueSet, show_value};

use super::{
    claim::Claim,
    fighter::Fighter,
    search::Path,
    step::Happening,
    turn::{Change, Example, Outcome},
};
use crate::verify::rule::Signal;

impl Fighter<'_> {
    /// A sentence for each thing that happens on a path, and a last one for how that breaks the claim.
    pub(super) fn tell(&self, claim: &Claim, path: &Path) -> Vec<String> {
        let mut lines: Vec<_> = path.iter().flatten().filter_map(|it| self.sentence(it)).collect();
        lines.extend(self.breach(claim));
        lines
    }

    fn sentence(&self, happening: &Happening) -> Option<String> {
        Some(match *happening {
            Happening::Brain(ref outcomes, position) => self.decision(&outcomes[position])?,
            Happening::Logged(signal) => {
                let name = self.signal_name(signal);
                match signal.kind() {
                    Some(Kind::State) => format!("It is now in the state {name}."),
                    Some(Kind::Effect) => format!("The effect {name} arrives."),
                    _ => format!("It begins {name}."),
                }
            }
            Happening::GoalEnded { action, has_succeeded } => {
                let name = action.map_or("Another goal", |action| self.action_name(action));
                format!("{name} {}.", if has_succeeded { "ends" } else { "fails" })
            }
            Happening::TimedOut(action) => {
                format!("{} runs out of time.", self.action_name(action))
            }
            Happening::Staggered => "It is staggered.".into(),
            Happening::EffectEnded(effect) => {
                format!("The effect {} ends.", self.role.effects[effect].name)
            }
            Happening::Fault(ref fault) => format!("It has a fault: {fault}."),
            Happening::Suspect(_) => return None,
        })
    }

    fn decision(&self, Outcome { change, example, .. }: &Outcome) -> Option<String> {
        let mut deeds = Vec::new();
        if let Some(heard) = change.heard {
            let event = Event { id: heard.event, value: example.carried.unwrap_or_default() };
            deeds.push(format!("hears {}", self.schema().show_event(event)));
        }
        if change.has_cleared {
            deeds.push("drops its goals".into());
        }
        deeds.extend(self.queued(change));
        let situation = self.situation(example);
        Some(match (situation.is_empty(), deeds.is_empty()) {
            (true, true) => return None,
            (true, false) => format!("It {}.", deeds.join(" and ")),
            (false, true) => format!("It has a turn on which {situation}."),
            (false, false) => format!("It {}, while {situation}.", deeds.join(" and ")),
        })
    }

    fn queued(&self, change: &Change) -> Option<String> {
        let name =
            |action: Option<ActionId>| action.map_or("other goals", |it| self.action_name(it));
        let names: Vec<_> = change.goals.iter().map(|goal| name(goal.action)).collect();
        (!names.is_empty()).then(|| format!("queues {}", names.join(", ")))
    }

    fn situation(&self, example: &Example) -> String {
        let parts = example.senses.iter().filter_map(|(offset, values)| {
            let (name, ty) = self.schema().sense_at(*offset)?;
            let promised = values.and(&self.senses[*offset].promised);
            let values = if promised.is_empty() { values } else { &promised };
            Some(format!("{name} is {}", self.show_values(ty, values)))
        });
        let words = example.words.iter().map(|(word, values)| {
            let word = &self.words[*word];
            format!("{} is {}", word.name, self.show_values(word.ty, values))
        });
        parts.chain(words).collect::<Vec<_>>().join(" and ")
    }

    fn breach(&self, claim: &Claim) -> Option<String> {
        let name = |signal| self.signal_name(signal);
        Some(match *claim {
            Claim::Never(_) | Claim::NoFault => return None,
            Claim::NeverWhen(deed) => format!("The condition is true as {} begins.", name(deed)),
            Claim::NeverNear { deed, time, cue } => {
                format!("So {} comes within {} of {}.", name(deed), self.time(time), name(cue))
            }
            Claim::NeverIdle(time) => format!("It stays idle for {}.", self.time(time)),
            Claim::AtMostInARow { most, .. } => {
                format!("That makes {} in a row.", u64::from(most) + 1)
            }
            Claim::AtMostPerFight(most, _) => {
                format!("That makes {} in the fight.", u64::from(most) + 1)
            }
            Claim::AtLeastPerFight(_, deed) => {
                format!("The fight ends with too few of {}.", name(deed))
            }
            Claim::Follows { deed, time, cue } => {
                format!("{} pass after {} with no {}.", self.time(time), name(cue), name(deed))
            }
        })
    }

    fn signal_name(&self, signal: Signal) -> String {
        match signal {
            Signal::Logged(Kind::Move, subject) => self.role.moves[subject as usize].name.clone(),
            Signal::Logged(Kind::Effect, subject) => {
                self.role.effects[subject as usize].name.clone()
            }
            Signal::Logged(Kind::Act, subject) => self.program.acts()[subject as usize].clone(),
            Signal::Logged(_, subject) => self.program.states()[subject as usize].clone(),
            Signal::Heard(id, Some(value)) => self.schema().show_event(Event { id, value }),
            Signal::Heard(id, None) => self.schema().events()[id.index()].name.clone(),
        }
    }

    pub(super) fn show(&self, ty: Type, value: Value) -> String {
        match ty.is_numeric() {
            true => show_value(ty, value, self.schema().tick_rate()),
            false => self.schema().show(ty, value),
        }
    }

    pub(super) fn show_values(&self, ty: Type, values: &ValueSet) -> String {
        let runs = values.runs().iter().map(|&(low, high)| match (low, high) {
            _ if low == high => self.show(ty, low),
            (Value::MIN, _) => format!("{} or less", self.show(ty, high)),
            (_, Value::MAX) => format!("{} or more", self.show(ty, low)),
            _ => format!("from {} to {}", self.show(ty, low), self.show(ty, high)),
        });
        runs.collect::<Vec<_>>().join(" or ")
    }
}
