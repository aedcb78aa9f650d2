//! What the interpreter has seen.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    condition::Cause,
    machine::Machine,
    menu::Menu,
    tables::TableId,
    value::{Atom, Value},
    weights::Writes,
};
use crate::{
    catalogue,
    inventory::{Animation, AnimationKind, Deed, EffectUse, Inventory, What},
    syntax::{FunctionId, Span},
};

/// A range of ids that is wider than this counts as unbounded.
const MAX_IDS: u32 = 64;

/// All but the branches is of live code only.
#[derive(Clone, Default)]
pub(crate) struct Record {
    pub(super) inventory: Inventory,
    /// The animations and effects of code that nothing leads to.
    pub dormant: Inventory,
    pub(super) writes: BTreeMap<TableId, Writes>,
    /// Each kind of animation whose id could not be bounded, with who queues it.
    pub(super) open_plays: Vec<(AnimationKind, String)>,
    /// How the script uses effects whose ids could not be bounded.
    pub(super) open_effects: Option<EffectUse>,
    /// The whole numbers to which something unbounded is added.
    pub(super) bases: BTreeSet<u32>,
    /// The arms of each `if` that was reached. `None` for one that can be taken.
    pub branches: BTreeMap<Span, Option<DeadBranch>>,
    /// The script's functions that were run, and whether the game can come to call each.
    pub entered: BTreeMap<FunctionId, bool>,
    pub menus: Vec<Menu>,
    pub counters: Vec<CounterRead>,
    /// The animations whose counters are registered, each with its shortest interval.
    pub registered: BTreeMap<u32, Registration>,
    /// The animations whose counters or cooldowns it asks about.
    pub watched: BTreeSet<u32>,
    /// The comparisons of a rate of health with what looks like a percentage.
    pub percentages: BTreeSet<Span>,
    /// The effects that an interrupt's handler asks `HasSpecialEffectId` about.
    pub tested_in_interrupts: BTreeSet<u32>,
    /// It registers a goal. A logic script or a file of helpers is only a part of a fighter's mind.
    pub has_goal: bool,
    pub registers_any: bool,
    pub watches_any: bool,
    pub observes_any_effect: bool,
    pub handles_any_effect: bool,
    /// It calls a function that could be any.
    pub calls_blindly: bool,
    /// A call was too deep to follow.
    pub(super) is_cut_short: bool,
}

/// An arm of an `if` that is never taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeadBranch {
    /// Its condition, or the word `else`.
    pub span: Span,
    pub cause: Cause,
    /// The cause is in an earlier arm, which is always taken.
    pub is_eclipsed: bool,
    /// It is the `else` of several arms.
    pub is_fallback: bool,
    pub is_empty: bool,
}

/// A call of `GetAttackPassedTime`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CounterRead {
    pub animation: u32,
    pub call: Span,
    /// The function that the game called.
    pub root: Span,
}

/// A call of `RegistAttackTimeInterval`, or of a helper that makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Registration {
    pub call: Span,
    /// The least that the interval can be.
    pub seconds: f64,
}

/// The animations or the effects that a value may stand for.
#[derive(Default)]
pub(super) struct Ids {
    pub known: Vec<u32>,
    /// It may be any other too.
    pub is_open: bool,
}

impl Ids {
    pub(super) fn only(&self) -> Option<u32> {
        if let ([only], false) = (&self.known[..], self.is_open) { Some(*only) } else { None }
    }
}

impl Record {
    /// Whether the script queues an animation whose id could not be bounded.
    pub(crate) fn plays_any(&self) -> bool {
        !self.open_plays.is_empty()
    }
}

impl Inventory {
    /// A dodge stays one, even if it is also played as an attack.
    pub(super) fn add_animation(&mut self, id: u32, kind: AnimationKind, user: &str) {
        let known = self.animations.entry(id).or_insert(Animation { kind, users: BTreeSet::new() });
        if known.kind == AnimationKind::Attack {
            known.kind = kind;
        }
        if !known.users.contains(user) {
            known.users.insert(user.into());
        }
    }
}

impl EffectUse {
    pub(super) fn add(&mut self, other: EffectUse) {
        self.own |= other.own;
        self.rival |= other.rival;
        self.observed |= other.observed;
    }
}

impl<'a> Machine<'a> {
    /// An undefined name is nil, and an id below 1 is none.
    pub(super) fn ids(&mut self, value: &Value<'a>) -> Ids {
        let mut ids = Ids::default();
        let defined = self.store.plain(value).atoms().filter(|it| !matches!(it, Atom::Named(_)));
        for range in defined.collect::<Value>().intervals().filter(|range| range.high >= 1.0) {
            match range.members(MAX_IDS) {
                Some(members) => {
                    ids.known.extend(members.filter(|&id| id >= 1.0).map(|id| id as u32))
                }
                None => ids.is_open = true,
            }
        }
        self.store.steps += ids.known.len();
        ids
    }

    pub(super) fn note_deed(&mut self, what: What) {
        if self.context.is_live {
            let root = self.context.root;
            let is_after_act = self.context.is_after_act;
            let slot = self.slot();
            let calls = self.context.calls.clone();
            self.store.steps += 4 + calls.len();
            let deed =
                Deed { what, root, slot, is_after_act, is_by_helper: !self.in_script(), calls };
            self.record.inventory.deeds.push(deed);
        }
    }

    pub(super) fn note_play(
        &mut self,
        deed: catalogue::Deed,
        animation: &Value<'a>,
        kind: impl Fn(u32) -> AnimationKind,
    ) {
        let Ids { mut known, is_open } = self.ids(animation);
        // 0 is no effect's id, but it is a human character's light attack.
        known.extend(self.store.plain(animation).as_number().filter(|&id| id == 0.0).map(|_| 0));
        if !self.context.is_live {
            let dormant = &mut self.record.dormant;
            return known
                .iter()
                .for_each(|&id| dormant.add_animation(id, kind(id), "code that never runs"));
        }
        let user = match self.slot() {
            Some(_) if self.context.is_after_act => "AfterAct".into(),
            Some(slot) => slot.to_string(),
            None => self.context.callback.into(),
        };
        for &id in &known {
            self.record.inventory.add_animation(id, kind(id), &user);
            self.note_deed(What::Queues(deed, Some(id)));
            if let (catalogue::Deed::Attack(link), Some(entry)) = (deed, self.entry()) {
                entry.attacks.push((id, link));
            }
        }
        if is_open || known.is_empty() {
            self.note_deed(What::Queues(deed, None));
        }
        self.record.open_plays.extend(is_open.then(|| (kind(0), user)));
    }

    pub(super) fn note_effects(&mut self, ids: &Ids, usage: EffectUse) {
        let Record { inventory, dormant, .. } = &mut self.record;
        let effects =
            if self.context.is_live { &mut inventory.effects } else { &mut dormant.effects };
        ids.known.iter().for_each(|&id| effects.entry(id).or_default().add(usage));
        if ids.is_open && self.context.is_live {
            self.record.open_effects.get_or_insert_default().add(usage);
        }
    }

    /// Called for each sum.
    pub(super) fn note_base(&mut self, base: &Value<'a>, offset: &Value<'a>) {
        if self.context.is_live && offset.intervals().any(|it| it.members(MAX_IDS).is_none()) {
            let points = base.intervals().filter(|it| it.whole).filter_map(|it| it.as_point());
            self.record.bases.extend(points.map(|base| base as u32));
        }
    }
}
