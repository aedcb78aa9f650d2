//! Unfolds the story of one table into the ways in which its weights can stand.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    menu::{Blame, Share, Situation},
    store::{Source, Store},
    story::{Edge, Event, Facts, Moment, Weight},
    tables::TableId,
    value::{Atom, Value},
};
use crate::syntax::BinaryOp;

/// How many situations are kept at a merge.
const MAX_SITUATIONS: usize = 96;

/// How many ways to the same weights are kept, in case later tests rule some out.
const MAX_TWINS: usize = 2;

/// The work after which a draw is left with no situations.
const MAX_STEPS: usize = 250_000;

/// A situation, with what must be so for it to arise.
#[derive(Clone, Default)]
struct Witness<'a> {
    situation: Situation,
    facts: Facts<'a>,
}

/// For each slot that may have weight, a bit for each slot that may have it at the same time.
type Company = [u128; COMPANY_SLOTS as usize];

/// Enough for slots from 1 to the most that any game's usual draw has.
const COMPANY_SLOTS: u16 = 100;

const NOBODY: Company = [0; _];

pub(super) struct Unfolding<'s, 'a> {
    store: &'s Store<'a>,
    table: TableId,
    start: Moment,
    pub steps: usize,
}

impl<'s, 'a> Unfolding<'s, 'a> {
    pub(super) fn new(store: &'s Store<'a>, table: TableId, start: Moment) -> Self {
        Unfolding { store, table, start, steps: 0 }
    }

    /// Carries a state from the table's making to the present. `None` if `apply` or time gives out.
    fn fold<S: Clone>(
        &mut self,
        first: S,
        size: impl Fn(&S) -> usize,
        apply: impl Fn(&mut S, Event) -> Option<()>,
        merge: impl Fn(Vec<(S, &Edge<'a>)>) -> S,
    ) -> Option<S> {
        let story = &self.store.story;
        let start = self.start;
        let table = self.table;
        let mut known = BTreeMap::<Moment, S>::new();
        let limit = self.steps + MAX_STEPS;
        let mut at = |known: &BTreeMap<Moment, S>, moment| {
            let (merged, events) = story.run_up(moment, start);
            let mut state = merged.and_then(|it| known.get(&it)).unwrap_or(&first).clone();
            self.steps += (1 + events.len() / 4) * (1 + size(&state));
            if self.steps > limit {
                return None;
            }
            for event in events {
                if !matches!(event, Event::Wrote { table: other, .. } if other != table) {
                    apply(&mut state, event)?;
                }
            }
            Some(state)
        };
        for (moment, edges) in story.merges(start, self.store.moment) {
            let ways = edges.iter().map(|edge| Some((at(&known, edge.from)?, edge)));
            let merged = merge(ways.collect::<Option<_>>()?);
            known.insert(moment, merged);
        }
        at(&known, self.store.moment)
    }

    /// Errs toward too few.
    pub(super) fn situations(&mut self) -> Vec<Situation> {
        let apply = |all: &mut Vec<Witness<'a>>, event| {
            all.iter_mut().try_for_each(|it| undergo(&mut it.situation, event))
        };
        let size = |all: &Vec<Witness>| all.iter().map(|it| 1 + it.facts.len() / 8).sum();
        let store = self.store;
        let witnesses = self.fold(vec![Witness::default()], size, apply, merge).unwrap_or_default();
        let holds = |it: &Witness<'a>| {
            it.facts.iter().all(|(cell, value)| !meet(value, store.get(*cell)).is_never())
        };
        let finish = |Witness { situation, facts }: Witness<'a>| {
            let is_memory = |(cell, _): &(_, Value)| store.source(*cell) == Some(Source::Memory);
            let is_set = |(_, value): &&(_, Value)| !value.has(Atom::Bool(false));
            let rests_on_memory = facts.iter().filter(is_set).any(is_memory);
            Situation { rests_on_memory, tests_memory: facts.iter().any(is_memory), ..situation }
        };
        witnesses.into_iter().filter(holds).map(finish).collect()
    }

    /// The slots that are sure to have no other beside them.
    pub(super) fn loners(&mut self) -> BTreeSet<u16> {
        let unite = |ways: Vec<(Company, &Edge)>| {
            std::array::from_fn(|slot| ways.iter().fold(0, |all, (way, _)| all | way[slot]))
        };
        let company = self.fold(NOBODY, |_| 2, accompany, unite).unwrap_or(NOBODY);
        (0..COMPANY_SLOTS).filter(|&slot| company[usize::from(slot)] == 1 << slot).collect()
    }
}

fn accompany(company: &mut Company, event: Event) -> Option<()> {
    let Event::Wrote { slot, weight, .. } = event else { return Some(()) };
    let slot = slot.filter(|&slot| slot < COMPANY_SLOTS)?;
    if weight == Weight::Of(slot) {
        return Some(());
    }
    let bit = 1 << slot;
    let has_weight = weight != Weight::Fixed(0.0);
    let mut weighted = bit;
    for (other, beside) in company.iter_mut().enumerate().filter(|(_, beside)| **beside != 0) {
        *beside = if has_weight { *beside | bit } else { *beside & !bit };
        weighted |= 1 << other;
    }
    company[usize::from(slot)] = if has_weight { weighted } else { 0 };
    Some(())
}

fn undergo(situation: &mut Situation, event: Event) -> Option<()> {
    let Event::Wrote { slot, weight, cooldown, at, .. } = event else {
        situation.has_queued = true;
        return Some(());
    };
    let slot = slot?;
    let shares = &mut situation.shares;
    let fresh = |weight| Share { slot, weight, set_at: at, cooldowns: 0 };
    let mut share = match weight {
        Weight::Fixed(weight) => (weight > 0.0).then(|| fresh(Some(weight))),
        Weight::Open => Some(fresh(None)),
        Weight::Of(other) => {
            shares.iter().find(|it| it.slot == other).map(|it| Share { slot, ..*it })
        }
    };
    if let (Some(share), Some(cooldown)) = (&mut share, cooldown) {
        share.cooldowns |= 1u128.checked_shl(cooldown.try_into().ok()?)?;
    }
    let had_weight = !shares.is_empty();
    shares.retain(|it| it.slot != slot);
    share.into_iter().for_each(|it| shares.insert(shares.partition_point(|it| it.slot < slot), it));
    if had_weight || !shares.is_empty() {
        situation.blame = shares.is_empty().then_some(Blame::Write(at));
        situation.is_doubtful = shares.is_empty();
    }
    Some(())
}

fn merge<'a>(ways: Vec<(Vec<Witness<'a>>, &Edge<'a>)>) -> Vec<Witness<'a>> {
    let is_bare = |it: &Witness| it.situation.shares.is_empty();
    let one_always_weighs = ways.iter().any(|(all, _)| !all.iter().any(is_bare));
    let one_may_weigh = ways.iter().any(|(all, _)| !all.iter().all(is_bare));
    let is_to_blame = |it: &Witness| {
        is_bare(it) && (one_always_weighs || one_may_weigh && it.situation.blame.is_none())
    };
    let mut merged = vec![];
    for (witnesses, edge) in ways {
        for mut witness in witnesses.into_iter().filter_map(|it| it.knowing(&edge.facts)) {
            if let Some(turn) = edge.turn.filter(|_| is_to_blame(&witness)) {
                witness.situation.blame.get_or_insert(turn.blame);
                witness.situation.is_doubtful |= turn.is_doubtful;
            }
            merged.push(witness);
        }
    }
    thin(merged)
}

/// Keeps the lightest, since the faults of a draw show where few slots compete.
fn thin(all: Vec<Witness>) -> Vec<Witness> {
    let mut keyed: Vec<_> = all.into_iter().map(|it| (it.key(), it)).collect();
    keyed.sort_by(|(a, one), (b, other)| a.cmp(b).then(one.facts.len().cmp(&other.facts.len())));
    let mut last = None;
    let mut twins = 0;
    keyed.retain(|(key, _)| {
        twins = if last.replace(*key) == Some(*key) { twins + 1 } else { 0 };
        twins < MAX_TWINS
    });
    keyed.into_iter().take(MAX_SITUATIONS).map(|(_, witness)| witness).collect()
}

fn meet<'a>(one: &Value<'a>, other: &Value<'a>) -> Value<'a> {
    one.passing(BinaryOp::Eq, other)
}

impl<'a> Witness<'a> {
    /// `None` if the facts contradict its own.
    fn knowing(mut self, facts: &Facts<'a>) -> Option<Self> {
        for (cell, value) in facts {
            match self.facts.binary_search_by_key(cell, |fact| fact.0) {
                Ok(at) => {
                    let both = meet(&self.facts[at].1, value);
                    self.facts[at].1 = Some(both).filter(|both| !both.is_never())?;
                }
                Err(at) => self.facts.insert(at, (*cell, value.clone())),
            }
        }
        Some(self)
    }

    /// The sum of its weights, and a hash of all that tells it from another.
    fn key(&self) -> (u64, u64) {
        let Situation { shares, has_queued, blame, is_doubtful, .. } = &self.situation;
        let sum: f64 = shares.iter().map(|it| it.weight.unwrap_or(f64::INFINITY)).sum();
        let own = [
            u64::from(*has_queued),
            u64::from(*is_doubtful),
            blame.map_or(0, |it| it.span().start.into()),
        ];
        let parts = shares.iter().flat_map(|it| {
            let weight = it.weight.map_or(0, f64::to_bits);
            [it.slot.into(), weight, it.cooldowns as u64, (it.cooldowns >> 64) as u64]
        });
        let mix = |hash: u64, part: u64| {
            (hash.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (sum.abs().to_bits(), own.into_iter().chain(parts).fold(1, mix))
    }
}
