//! Cooldowns that do not hold back what they are meant to.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::Severity::{Note, Warning};

use super::{
    MAX_FINDINGS, Remark,
    study::{Study, by_count, listed},
};
use crate::{
    catalogue::Deed,
    flow::{Cooldown, Menu},
    inventory::{Slot, What},
    syntax::Span,
};

/// Templates come with cooldowns this short, which are over before their attacks are.
pub(super) const TOKEN_SECONDS: f64 = 3.0;

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let once = [nil_weights(study), idle(study), bypassed(study)];
    crossed(study).into_iter().chain(once.into_iter().flatten()).collect()
}

fn cooldowns(study: Study<'_>) -> impl Iterator<Item = (&Menu, &Cooldown)> {
    study.menus().flat_map(|menu| menu.cooldowns.iter().map(move |cooldown| (menu, cooldown)))
}

/// One remark for each pair of slots.
fn crossed(study: Study) -> Vec<Remark> {
    let mut pairs = BTreeMap::<(Slot, Slot), BTreeSet<Span>>::new();
    for (menu, cooldown) in cooldowns(study) {
        if let Some(reads) = cooldown.reads.filter(|&reads| reads != cooldown.writes) {
            let pair = (menu.slot(reads), menu.slot(cooldown.writes));
            pairs.entry(pair).or_default().insert(cooldown.call);
        }
    }
    let remark = |((reads, writes), mut calls): ((Slot, Slot), BTreeSet<Span>)| {
        let first = calls.pop_first()?;
        let also = study.also(calls);
        let message =
            format!("this cooldown reads the weight of {reads} and writes it to {writes}{also}");
        let help = format!("{writes} loses its own weight; name the same slot on both sides");
        Some(Remark::new("cooldown-slot", Warning, first, message, help))
    };
    pairs.into_iter().take(MAX_FINDINGS).filter_map(remark).collect()
}

fn nil_weights(study: Study) -> Option<Remark> {
    let is_played = |id| study.analysis.inventory.animations.contains_key(&id);
    let reaches_draw = |menu: &Menu, cooldown: &Cooldown| {
        let mut shares = menu.situations.iter().flat_map(|it| &it.shares);
        shares.any(|share| share.cooldowns(menu).any(|it| it == cooldown))
    };
    let faulty = cooldowns(study).filter(|(menu, it)| {
        it.cools_to_nil && it.animation.is_none_or(is_played) && reaches_draw(menu, it)
    });
    let mut calls = BTreeMap::from_iter(faulty.map(|(menu, it)| (it.call, menu.slot(it.writes))));
    let (call, slot) = calls.pop_first()?;
    let message = format!(
        "while this cooldown runs, the weight of {slot} is nil, which raises an error in the draw{}",
        study.also(calls.into_keys())
    );
    let help = "give `SetCoolTime` a sixth argument, the weight while cooling, such as 0";
    Some(Remark::new("nil-weight", Warning, call, message, help))
}

/// A cooling weight above 0 wins as surely as any other, if no other slot has weight.
fn idle(study: Study) -> Option<Remark> {
    let mut verdicts = BTreeMap::<Span, (Slot, bool)>::new();
    for (menu, cooldown) in cooldowns(study) {
        let is_alone = menu.entries.get(&cooldown.writes).is_some_and(|it| it.stands_alone);
        let is_meant = cooldown.seconds.is_none_or(|seconds| seconds > TOKEN_SECONDS);
        let is_idle = is_alone && is_meant && cooldown.cooling.is_some_and(|weight| weight > 0.0);
        verdicts.entry(cooldown.call).or_insert((menu.slot(cooldown.writes), true)).1 &= is_idle;
    }
    let mut idle = verdicts.into_iter().filter(|(_, (_, is_idle))| *is_idle);
    let (call, (slot, _)) = idle.next()?;
    let message = format!(
        "this cooldown never changes the draw: {slot} is only weighted alone, and wins with any weight{}",
        study.also(idle.map(|(call, _)| call))
    );
    let help =
        "give another act a weight in the same branch, to be drawn while this one is cooling";
    Some(Remark::new("cooldown-bypass", Warning, call, message, help))
}

/// Follow-ups and reactions usually ignore cooldowns on purpose, so this is one note.
fn bypassed(study: Study) -> Option<Remark> {
    let guards = cooldowns(study).filter_map(|(menu, cooldown)| {
        menu.entries.get(&cooldown.writes).filter(|entry| entry.can_be_drawn)?;
        Some((cooldown.animation?, menu.slot(cooldown.writes)))
    });
    let guards = BTreeSet::from_iter(guards);
    let cooled = BTreeSet::from_iter(guards.iter().map(|guard| guard.0));
    let timed = BTreeSet::from_iter(
        study.analysis.record.counters.iter().map(|it| (it.animation, it.root)),
    );
    let mut first_bypasses = BTreeMap::<u32, Span>::new();
    for (deed, call) in study.deeds() {
        let What::Queues(Deed::Attack(_), Some(id)) = deed.what else { continue };
        let is_guarded =
            !deed.is_after_act && deed.slot.is_some_and(|slot| guards.contains(&(id, slot)));
        if cooled.contains(&id) && !is_guarded && !timed.contains(&(id, deed.root)) {
            first_bypasses.entry(id).and_modify(|first| *first = call.min(*first)).or_insert(call);
        }
    }
    let each =
        first_bypasses.iter().map(|(id, &call)| format!("{id} (line {})", study.chunk.line(call)));
    let verb = by_count(first_bypasses.len(), "is", "are");
    let message = format!("{} {verb} queued even while cooling", listed(each));
    let help = "`SetCoolTime` holds back only the slot that it writes; elsewhere, test `GetAttackPassedTime`";
    Some(Remark::new("cooldown-bypass", Note, *first_bypasses.values().min()?, message, help))
}
