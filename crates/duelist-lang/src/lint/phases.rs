//! Tells a top-level rule that begins a new phase from one that only interrupts.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Sign, StateId, Surroundings, Trend, Type};
use rustc_hash::FxHashMap;

use super::{minds::Minds, scan::Seen};
use crate::{Program, graph::closure, ir::Rule, symbolic::Term};

/// A top-level rule with no way back begins a new phase. If the world does not say how a quantity
/// that it tests moves, that is taken to move only toward the rule.
pub(super) fn presume_phases(minds: &mut Minds<'_>, seen: &Seen, around: &Surroundings) {
    let program = minds.space.program;
    let is_gauge = |offset: usize| {
        let ty = program.schema.sense_of_word(offset).map(|sense| sense.ty);
        matches!(ty, Some(Type::Percent | Type::Int | Type::Number | Type::Time))
            && matches!(around.trends.get(offset), None | Some(Trend::Unknown))
    };
    let offsets: FxHashMap<_, _> = minds.space.senses.iter().copied().zip(0..).collect();
    let changes = Changes::of(program, seen);
    for (rule, &holds) in program.tree.always.rules.iter().zip(&minds.steps.top_rules) {
        let terms = &mut minds.space.terms;
        let mut gauges = terms.parts([holds]);
        gauges.retain(|part| offsets.get(part).is_some_and(|&offset| is_gauge(offset)));
        if gauges.is_empty() || changes.lead_back_from(rule) {
            continue;
        }
        for gauge in gauges {
            let (least, most) = terms.values(gauge).ends().unwrap_or_default();
            let [fails_at_least, fails_at_most] = [least, most].map(|value| {
                let value = terms.constant(value);
                terms.substitute(holds, &mut FxHashMap::from_iter([(gauge, value)])) == Term::FALSE
            });
            if fails_at_least != fails_at_most {
                minds.axes.add_sense(terms, gauge, fails_at_least, true);
            }
        }
    }
}

/// The changes of state that a brain can make. Those from `None` start from any state.
struct Changes(BTreeMap<Option<StateId>, BTreeSet<StateId>>);

impl Changes {
    fn of(program: &Program, seen: &Seen) -> Changes {
        let mut changes = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, own) in program.tree.behaviours() {
            let live = own.rules.iter().filter(|rule| seen.signs.contains(&Sign::Taken(rule.site)));
            changes.entry(from).or_default().extend(live.filter_map(|rule| rule.target));
        }
        for &((_, from), to) in &seen.changes {
            changes.entry(from).or_default().insert(to);
        }
        Changes(changes)
    }

    /// Whether the fighter can get from where a top-level rule leads to a state from before that.
    fn lead_back_from(&self, rule: &Rule) -> bool {
        let first = StateId(0);
        let Some(target) = rule.target.filter(|&target| target != first) else { return true };
        let from = |state| self.0.get(&state).into_iter().flatten().copied();
        let own = |state| from(Some(state));
        let before = closure([first], |it| own(it).filter(|&to| to != target).collect());
        let from_any = from(None).chain([target]);
        let after = closure(from_any, |state| own(state).collect());
        !before.is_disjoint(&after)
    }
}
