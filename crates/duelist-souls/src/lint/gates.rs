//! Acts that use up the effect that they wait for.

use std::collections::BTreeSet;

use duelist_core::Severity;

use super::{Remark, study::Study};
use crate::flow::{self, Entry, Menu, Premise};

/// Something that a fighter's file says about its effects. All are given by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    HeldFromStart(u32),
    Applies {
        animation: u32,
        effect: u32,
    },
    /// When `effect` runs out, `successor` begins.
    Succeeds {
        effect: u32,
        successor: u32,
    },
    /// When `effect` begins, `replaced` ends.
    Replaces {
        effect: u32,
        replaced: u32,
    },
    /// The effect runs out by itself.
    Lasts(u32),
}

impl Fact {
    /// The ids from here up stand for effects that have none.
    pub(crate) const NAMELESS: u32 = u32::MAX / 2;
}

/// An animation that brings an effect that ends the gate.
#[derive(Clone, Copy)]
struct Spending {
    gate: u32,
    animation: u32,
    replacement: u32,
}

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let facts = &study.setting.facts[..];
    let inventory = &study.analysis.inventory;
    let held = facts
        .iter()
        .filter_map(|&it| if let Fact::HeldFromStart(id) = it { Some(id) } else { None });
    let is_played = |animation| inventory.animations.contains_key(&animation);
    let is_tested = |gate: &u32| inventory.effects.get(gate).is_some_and(|usage| usage.own);
    let mut gates = lineage(facts, held);
    gates.extend(brought(facts, is_played));
    gates.retain(|gate| is_tested(gate) && replacements(facts, *gate).next().is_some());
    let is_restored = |gate: &u32| {
        let mut bringers =
            inventory.animations.keys().filter(|&&id| brought(facts, |it| it == id).contains(gate));
        bringers.any(|&animation| can_repeat(study, animation))
    };
    let affordable = gates.into_iter().take(study.analysis.affordable_repeats() / 2);
    affordable.filter(|gate| !is_restored(gate)).flat_map(|gate| gated(study, gate)).collect()
}

/// Whether an animation can be played again under the effects that it leaves for good. One that
/// begins a phase cannot, so it opens a gate only once.
fn can_repeat(study: Study, animation: u32) -> bool {
    let facts = &study.setting.facts;
    let mut held_effects = brought(facts, |played| played == animation);
    held_effects.retain(|&id| {
        !facts.contains(&Fact::Lasts(id)) && replacements(facts, id).next().is_none()
    });
    held_effects.is_empty() || {
        let premise = Premise { held_effects, ..Premise::default() };
        flow::suppose(study.chunk, study.scope, &premise)
            .inventory
            .animations
            .contains_key(&animation)
    }
}

/// These effects and all that come of them in time.
fn lineage(facts: &[Fact], effects: impl IntoIterator<Item = u32>) -> BTreeSet<u32> {
    let mut pending = Vec::from_iter(effects);
    let mut all = BTreeSet::new();
    while let Some(next) = pending.pop() {
        if all.insert(next) && facts.contains(&Fact::Lasts(next)) {
            pending.extend(facts.iter().filter_map(|fact| match *fact {
                Fact::Succeeds { effect, successor } if effect == next => Some(successor),
                _ => None,
            }));
        }
    }
    all
}

/// The effects that come of some animations, at once or in time.
fn brought(facts: &[Fact], is_played: impl Fn(u32) -> bool) -> BTreeSet<u32> {
    let applied = facts.iter().filter_map(|fact| match *fact {
        Fact::Applies { animation, effect } if is_played(animation) => Some(effect),
        _ => None,
    });
    lineage(facts, applied)
}

fn replacements(facts: &[Fact], gate: u32) -> impl Iterator<Item = u32> {
    facts.iter().filter_map(move |fact| match *fact {
        Fact::Replaces { effect, replaced } if replaced == gate => Some(effect),
        _ => None,
    })
}

/// The acts that end `gate`, and that cannot be drawn without it.
fn gated(study: Study, gate: u32) -> Vec<Remark> {
    let premise = Premise { absent_effect: Some(gate), ..Premise::default() };
    let left = flow::suppose(study.chunk, study.scope, &premise).inventory.slots;
    let entries =
        study.menus().flat_map(|menu| menu.entries.iter().map(move |(&slot, it)| (menu, slot, it)));
    let lost = entries.filter(|(menu, slot, _)| !left.contains_key(&menu.slot(*slot)));
    let remark = |(menu, slot, entry)| remark(study, menu, slot, spending(study, entry, gate)?);
    lost.filter_map(remark).collect()
}

fn spending(study: Study, entry: &Entry, gate: u32) -> Option<Spending> {
    let facts = &study.setting.facts;
    entry.attacks.iter().find_map(|&(animation, _)| {
        let effects = brought(facts, |played| played == animation);
        let replacement = replacements(facts, gate).find(|it| effects.contains(it))?;
        Some(Spending { gate, animation, replacement })
    })
}

/// A change of phase has no cooldown. It is forced, or brings a lasting effect that the script
/// tests. An act with both marks is taken for one, and an act with either gets only a note.
fn remark(study: Study, menu: &Menu, slot: u16, spending: Spending) -> Option<Remark> {
    let Spending { gate, animation, replacement } = spending;
    let entry = menu.entries.get(&slot)?;
    let facts = &study.setting.facts;
    let is_phase = |id: &u32| {
        !facts.contains(&Fact::Lasts(*id)) && study.analysis.inventory.effects.contains_key(id)
    };
    let marks = [entry.stands_alone, lineage(facts, [replacement]).iter().any(is_phase)];
    let severity = match marks {
        _ if menu.cooldowns.iter().any(|it| it.writes == slot) && !entry.stands_alone => {
            Severity::Warning
        }
        [true, true] => return None,
        [false, false] => Severity::Warning,
        _ => Severity::Note,
    };
    let replacement = match replacement {
        Fact::NAMELESS.. => "another effect".into(),
        id => id.to_string(),
    };
    let message = format!(
        "{} can run only once: it needs effect {gate}, which {animation} replaces with {replacement} and nothing restores",
        menu.slot(slot)
    );
    let help = format!(
        "unless once is meant, make {replacement} run out into {gate}, or drop the test of {gate}"
    );
    Some(Remark::new("one-shot-gate", severity, entry.weighted_at?, message, help))
}
