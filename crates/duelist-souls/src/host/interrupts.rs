//! What interrupts a script.

use std::collections::BTreeMap;

use duelist_core::{Event, EventId, Note};
use duelist_worlds::ring::{event, sense};
use mlua::Value;

use super::{Turn, changes::Subject, fingerprint::Writer, geometry::Sector};
use crate::{vm::GoalId, vocabulary::Target};

const EFFECT_BEGINS: &str = "ActivateSpecialEffect";
const EFFECT_ENDS: [&str; 2] = ["DeActivateSpecialEffect", "InactivateSpecialEffect"];
const ENTERS: &str = "Inside_ObserveArea";
const LEAVES: &str = "Outside_ObserveArea";
const OUT_OF_RANGE: &str = "TargetOutOfRange";

const OF_EVENTS: [(EventId, &str); 7] = [
    (event::DAMAGED, "Damaged"),
    (event::BLOCKED, "SuccessGuard"),
    (event::GUARD_BROKEN, "AIGuardBroken"),
    (event::PARRIED, "SuccessParry"),
    (event::RIVAL_ATTACKS, "FindAttack"),
    (event::RIVAL_SHOOTS, "Shoot"),
    (event::RIVAL_HEALS, "UseItem"),
];

/// Every kind of interrupt that can come in the ring, without `INTERUPT_`.
pub(crate) const RAISED: [&str; 17] = [
    "Damaged",
    "SuccessGuard",
    "AIGuardBroken",
    "SuccessParry",
    "FindAttack",
    "Shoot",
    "UseItem",
    "ParryTiming",
    "ShootImpact",
    "TargetIsGuard",
    "MissSwing",
    EFFECT_BEGINS,
    EFFECT_ENDS[0],
    EFFECT_ENDS[1],
    ENTERS,
    LEAVES,
    OUT_OF_RANGE,
];

/// How many frames before a blow or a shot lands it is time to parry. Assumed.
const PARRY_LEAD: i32 = 6;

/// A script has no use for more.
pub(super) const MAX_OBSERVERS: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct Raised {
    pub(super) kind: String,
    /// The effect's id, or the observer's slot.
    pub(super) detail: Option<f64>,
    event: Option<Event>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupts {
    /// The effects on itself that it observes, in the order in which they were added.
    pub(super) effects: Vec<u32>,
    /// By slot, each with whether its target was inside on the last frame.
    pub(super) areas: BTreeMap<i32, (Sector, bool)>,
    raised: Vec<Raised>,
    /// While a handler runs and has done nothing yet: the interrupt that it last asked about.
    untaken: Option<usize>,
    last: Glimpse,
}

/// What the last frame showed, so that a change interrupts once.
#[derive(Clone, Copy, Debug, Default, Hash)]
struct Glimpse {
    blow_is_near: bool,
    shot_is_near: bool,
    rival_guards: bool,
    rival_attacks: bool,
    /// The rival's present attack has touched it.
    was_touched: bool,
}

impl Interrupts {
    pub(crate) fn watched(&self) -> Vec<String> {
        let areas = self.areas.keys().map(|slot| format!("area {slot}"));
        self.effects.iter().map(u32::to_string).chain(areas).collect()
    }

    /// As they are between two turns.
    pub(super) fn write(&self, writer: &mut Writer<'_>) {
        writer.add((&self.effects, self.last, self.areas.len()));
        for (slot, (sector, was_inside)) in &self.areas {
            let Sector { origin, target, centre, width, radius } = *sector;
            writer.add((slot, was_inside, format!("{origin:?} {target:?} {centre:?}")));
            writer.number(width);
            writer.optional_number(radius);
        }
    }

    pub(crate) fn observe(&mut self, effect: u32) {
        if !self.effects.contains(&effect) {
            self.effects.push(effect);
        }
    }

    pub(crate) fn raise(&mut self, kind: &str, detail: Option<f64>) {
        self.raised.push(Raised { kind: kind.into(), detail, event: None });
    }

    /// Has an effect arrive or end.
    pub(crate) fn raise_for_effect(&mut self, effect: u32, arrives: bool) {
        let kinds: &[_] = if arrives { &[EFFECT_BEGINS] } else { &EFFECT_ENDS };
        kinds.iter().for_each(|kind| self.raise(kind, Some(effect.into())));
    }

    pub(super) fn forget_observers(&mut self) {
        self.effects.clear();
        self.areas.clear();
    }

    /// Whether such an interrupt is raised. If so, it is what the handler is taken to answer.
    pub(super) fn ask(&mut self, is_it: impl Fn(&Raised) -> bool) -> bool {
        let found = self.raised.iter().position(is_it);
        self.untaken = self.untaken.map(|last| found.unwrap_or(last));
        found.is_some()
    }

    pub(super) fn details(&self, kind: &str) -> impl Iterator<Item = f64> {
        self.raised.iter().filter(move |it| it.kind == kind).filter_map(|it| it.detail)
    }
}

impl Turn<'_> {
    /// Offers this frame's interrupts to the running goals, the deepest first.
    pub(super) fn interrupt(&mut self) {
        self.gather_events();
        match &self.own.rehearsal {
            None => self.gather_changes(),
            Some(rehearsal) if rehearsal.is_interrupt => self.enter_battle(),
            Some(_) if self.own.combo.is_some() => self.gather_changes(),
            Some(_) => {}
        }
        if self.own.interrupts.raised.is_empty() {
            return;
        }
        let running: Vec<_> = self.own.tree.running().collect();
        for id in running.into_iter().rev() {
            let goal = &self.own.tree[id];
            if goal.hears_interrupts && !goal.is_over && self.offer(id) {
                break;
            }
        }
        self.own.interrupts.raised.clear();
        self.terminate_dropped();
    }

    /// Takes in how things stand, with no interrupt for any of it.
    pub(super) fn take_first_look(&mut self) {
        self.gather_changes();
        self.own.interrupts.raised.clear();
    }

    /// Has the battle goal running, without a decision.
    fn enter_battle(&mut self) {
        self.plant();
        let battle = self.own.tree[self.own.tree.root()].children[0];
        self.own.tree[battle].is_active = true;
        self.introduce(battle);
    }

    /// A handler for one kind has also answered if it has changed the queue.
    fn offer(&mut self, id: GoalId) -> bool {
        for (at, raised) in self.own.interrupts.raised.clone().into_iter().enumerate() {
            let before = self.own.tree[id].children.clone();
            let detail = raised.detail.map_or(Value::Nil, Value::Number);
            let handler = format!("Interrupt_{}", raised.kind);
            if raised.detail.is_none() && [ENTERS, LEAVES, OUT_OF_RANGE].contains(&&*raised.kind) {
                self.tell_comparison(|| "may ask which observer has raised this".into());
            }
            if self.handle(id, &handler, at, detail) || self.own.tree[id].children != before {
                return true;
            }
        }
        self.handle(id, "Interrupt", 0, Value::Nil)
    }

    fn handle(&mut self, id: GoalId, handler: &str, raised: usize, detail: Value) -> bool {
        self.own.interrupts.untaken = Some(raised);
        let result = self.call(id, handler, detail);
        let is_handled = !matches!(result, None | Some(Value::Nil | Value::Boolean(false)));
        if is_handled {
            self.take_interrupt();
            self.change(Subject::Result, || vec!["true".into()]);
        }
        self.own.interrupts.untaken = None;
        is_handled
    }

    /// Tells the trace that the running handler has taken its interrupt, unless it has been told.
    pub(super) fn take_interrupt(&mut self) {
        let Some(at) = self.own.interrupts.untaken.take() else { return };
        let site = self.own.reached;
        self.trace.note(match self.own.interrupts.raised[at].event {
            Some(event) => Note::Handled { site, event },
            None => Note::Applied { site },
        });
    }

    fn gather_events(&mut self) {
        let Interrupts { effects, raised, .. } = &mut self.own.interrupts;
        let mut raise = |kind: &str, detail, event| {
            raised.push(Raised { kind: kind.into(), detail, event: Some(event) });
        };
        for &event in self.view.events {
            let kinds = OF_EVENTS.iter().filter(|(id, _)| *id == event.id);
            kinds.for_each(|(_, kind)| raise(kind, None, event));
        }
        for &effect in effects.iter().filter(|_| !self.view.events.is_empty()) {
            let member = self.setup.effects.get(&effect);
            for &event in self.view.events.iter().filter(|it| Some(&it.value) == member) {
                let kinds: &[_] = match event.id {
                    event::EFFECT => &[EFFECT_BEGINS],
                    event::EFFECT_ENDED => &EFFECT_ENDS,
                    _ => &[],
                };
                kinds.iter().for_each(|kind| raise(kind, Some(effect.into()), event));
            }
        }
    }

    fn gather_changes(&mut self) {
        let senses = self.view.senses;
        let last = self.own.interrupts.last;
        let touches =
            |it: &Event| matches!(it.id, event::DAMAGED | event::BLOCKED | event::PARRIED);
        let was_touched = last.was_touched || self.view.events.iter().any(touches);
        let rival_attacks = senses[sense::RIVAL_ATTACKING] != 0;
        let now = Glimpse {
            blow_is_near: senses[sense::RIVAL_HIT_IN] <= PARRY_LEAD,
            shot_is_near: senses[sense::DANGER_IN] <= PARRY_LEAD,
            rival_guards: senses[sense::RIVAL_GUARDING] != 0,
            rival_attacks,
            was_touched: was_touched && rival_attacks,
        };
        let changes = [
            ("ParryTiming", now.blow_is_near && !last.blow_is_near),
            ("ShootImpact", now.shot_is_near && !last.shot_is_near),
            ("TargetIsGuard", now.rival_guards && !last.rival_guards),
            ("MissSwing", last.rival_attacks && !rival_attacks && !was_touched),
        ];
        self.own.interrupts.last = now;
        for (kind, _) in changes.into_iter().filter(|&(_, has_come)| has_come) {
            self.own.interrupts.raise(kind, None);
        }
        self.gather_areas();
        self.gather_ranges();
    }

    fn gather_areas(&mut self) {
        let mut areas = std::mem::take(&mut self.own.interrupts.areas);
        for (&slot, (sector, was_inside)) in &mut areas {
            let is_inside = self.is_inside(*sector);
            if is_inside != std::mem::replace(was_inside, is_inside) {
                self.own
                    .interrupts
                    .raise(if is_inside { ENTERS } else { LEAVES }, Some(slot.into()));
            }
        }
        self.own.interrupts.areas = areas;
    }

    fn gather_ranges(&mut self) {
        let tree = &self.own.tree;
        let Some(id) = tree.running().find(|&id| tree[id].range.is_some()) else { return };
        let range = tree[id].range;
        let gap = self.gap(Target::Enemy(0));
        if let Some((slot, low, high)) = range
            && !(self.at_most(low, gap) && self.at_most(gap, high))
        {
            self.own.tree[id].range = None;
            self.own.interrupts.raise(OUT_OF_RANGE, Some(slot));
        }
    }
}

/// The interrupts that are raised for one effect or one slot.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    EffectBegins,
    EffectEnds,
    Enters,
    Leaves,
    OutOfRange,
}

impl Cause {
    pub(super) fn name(self) -> &'static str {
        [EFFECT_BEGINS, EFFECT_ENDS[0], ENTERS, LEAVES, OUT_OF_RANGE][self as usize]
    }
}
