//! Puts single steps into words.

use duelist_core::{ActionId, CERTAIN, Event, Examine, Inspect, Member, Site, Type, Value};

use super::{Arm, Reason, ReasonKind, Recording, Source, recording::KeptNote};

fn yes_or_no(passed: bool) -> &'static str {
    if passed { "yes" } else { "no" }
}

impl<W: Examine, B: Inspect> Recording<'_, W, B> {
    pub(super) fn source(&self, site: Site) -> Option<Source> {
        self.brain().place(site).map(Source::from)
    }

    pub(super) fn action_name(&self, action: ActionId) -> String {
        let name = &self.role().schema.actions()[action.index()].name;
        self.role()
            .moves
            .iter()
            .find(|own| own.name == *name)
            .map_or(name.clone(), Member::to_string)
    }

    /// The member that an event carries, if it carries one.
    pub(super) fn carried(&self, event: Event) -> Option<&Member> {
        let schema = &self.role().schema;
        let Type::Enum(of) = schema.events()[event.id.index()].carries? else { return None };
        schema.enums()[of.index()].members.get(event.value as usize)
    }

    /// `effect roared (5025)`, `damaged (30)`
    pub(super) fn event_name(&self, event: Event) -> String {
        let schema = &self.role().schema;
        let value = event.value;
        let kind = &schema.events()[event.id.index()];
        match (self.carried(event), kind.carries) {
            (Some(member), _) => format!("{} {member}", kind.name),
            (None, Some(ty)) => format!("{} ({})", kind.name, schema.show(ty, value)),
            (None, None) => kind.name.clone(),
        }
    }

    pub(super) fn deed_at(&self, site: Site, result: String) -> Reason {
        let source = self.source(site);
        Reason { kind: ReasonKind::Deed, source, result, probability: None, arms: Vec::new() }
    }

    /// The step at `at`, if it is worth telling. A statement is told only if it `is_call`.
    pub(super) fn reason(&self, at: usize, is_call: bool) -> Option<Reason> {
        let step = &self.steps[at];
        let brain = self.brain();
        let reason = |kind, result: String, probability| Reason {
            kind,
            source: self.source(step.site),
            result,
            probability,
            arms: Vec::new(),
        };
        let deed = |result| self.deed_at(step.site, result);
        let show = |value, pivot| brain.show(step.site, value, pivot);
        Some(match step.did {
            KeptNote::Test { value, pivot, passed } => {
                let found = show(value, Some(pivot)).map(|found| format!(" ({found})"));
                reason(
                    ReasonKind::Test,
                    format!("{}{}", yes_or_no(passed), found.unwrap_or_default()),
                    None,
                )
            }
            KeptNote::Chance { odds, passed } => {
                let odds = odds.clamp(0, CERTAIN);
                let schema = &self.role().schema;
                let result = format!(
                    "{}, on odds of {}",
                    yes_or_no(passed),
                    schema.show(Type::Percent, odds)
                );
                let share =
                    f64::from(if passed { odds } else { CERTAIN - odds }) / f64::from(CERTAIN);
                reason(ReasonKind::Roll, result, Some(share))
            }
            KeptNote::Roll { low, high, value } => {
                let count = u64::from(high.max(low).abs_diff(low)) + 1;
                let result =
                    format!("{}, one of {count}", show(value, None).unwrap_or(value.to_string()));
                reason(ReasonKind::Roll, result, Some(1.0 / count as f64))
            }
            KeptNote::Choose { ref weights, chosen, by_dice } => {
                self.choice(step.site, weights, chosen, by_dice)
            }
            KeptNote::Handle(event) => deed(format!("takes {}", self.event_name(event))),
            KeptNote::Become(state) => deed(format!("enters {}", brain.states()[state.index()])),
            KeptNote::Queue(goal) => deed(format!("queues {}", self.action_name(goal.action))),
            KeptNote::Do(goal) => deed(format!("does {}", self.role().schema.show_goal(&goal))),
            KeptNote::Drop { by_failure: false, ref queued } if !queued.is_empty() => {
                deed("empties the queue".into())
            }
            KeptNote::Watch { on: true, .. } => deed("sets an observer".into()),
            KeptNote::Watch { on: false, .. } => deed("drops observers".into()),
            KeptNote::Store { ref key, .. } => deed(format!("sets {key}")),
            KeptNote::Remark(ref text) => deed(text.clone()),
            KeptNote::Reach if is_call => deed(String::new()),
            _ => return None,
        })
    }

    fn choice(
        &self,
        site: Site,
        weights: &[Value],
        chosen: Option<usize>,
        by_dice: bool,
    ) -> Reason {
        let total: i64 = weights.iter().map(|&weight| i64::from(weight.max(0))).sum();
        let sites = self.brain().arms(site);
        let barred = if by_dice { 0 } else { Value::MIN };
        let running = weights.iter().enumerate().filter(|(_, weight)| **weight > barred);
        let arms: Vec<_> = running
            .map(|(at, &weight)| Arm {
                source: sites.get(at).and_then(|&site| self.source(site)),
                weight,
                probability: by_dice.then(|| f64::from(weight) / total as f64),
                chosen: chosen == Some(at),
            })
            .collect();
        let taken = arms.iter().find(|arm| arm.chosen);
        let result = match taken {
            Some(arm) if by_dice => {
                format!("draws an arm with {} of {total} in weight", arm.weight)
            }
            Some(_) => "takes the highest score".into(),
            None => "no arm is in the running, so nothing is done".into(),
        };
        let kind = if by_dice { ReasonKind::Roll } else { ReasonKind::Best };
        let source = self.source(site);
        let probability = taken.and_then(|arm| arm.probability);
        Reason { kind, source, result, probability, arms }
    }
}
