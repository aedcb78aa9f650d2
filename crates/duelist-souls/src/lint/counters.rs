//! Attack counters that read 0 for ever.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::Severity;

use super::{Remark, study::Study};
use crate::{
    flow::{self, Analysis, Premise},
    syntax::Span,
};

pub(super) fn remarks(study: Study) -> Vec<Remark> {
    let record = &study.analysis.record;
    if !study.scope.game.counters_need_registering() || record.registers_any || record.plays_any() {
        return vec![];
    }
    let mut reads = BTreeMap::<u32, BTreeSet<Span>>::new();
    for read in &record.counters {
        reads.entry(read.animation).or_default().insert(read.call);
    }
    let stopped = stopped(study, reads.keys().copied().collect());
    reads.retain(|animation, _| stopped.contains(animation));
    reads.into_iter().filter_map(|(animation, calls)| remark(study, animation, calls)).collect()
}

/// Those whose animations are neither played nor registered while they all read 0, and so never start.
fn stopped(study: Study, suspects: BTreeSet<u32>) -> BTreeSet<u32> {
    let mut premise = Premise { stopped_counters: suspects, ..Premise::default() };
    for _ in 0..study.analysis.affordable_repeats() {
        let count = premise.stopped_counters.len();
        if count == 0 {
            break;
        }
        let Analysis { inventory, record, .. } = flow::suppose(study.chunk, study.scope, &premise);
        premise.stopped_counters.retain(|animation| {
            !inventory.animations.contains_key(animation)
                && !record.registered.contains_key(animation)
        });
        if premise.stopped_counters.len() == count {
            return premise.stopped_counters;
        }
    }
    BTreeSet::new()
}

fn remark(study: Study, animation: u32, mut calls: BTreeSet<Span>) -> Option<Remark> {
    let first = calls.pop_first()?;
    let also = study.also(calls);
    let (severity, why) = match study.analysis.inventory.animations.contains_key(&animation) {
        true => (Severity::Warning, "and the attack that would start it waits on it"),
        false => (Severity::Note, "unless something outside this script plays the attack"),
    };
    let cause = match study.analysis.record.registered.get(&animation) {
        Some(it) => format!(
            "line {} registers the counter of {animation} only once it has run",
            study.chunk.line(it.call)
        ),
        None => format!("nothing registers the counter of {animation}"),
    };
    let message = format!("{cause}, so it reads 0 for ever, {why}{also}");
    let help =
        format!("call `ai:RegistAttackTimeInterval({animation}, seconds)` before reading it");
    Some(Remark::new("unregistered-counter", severity, first, message, help))
}
