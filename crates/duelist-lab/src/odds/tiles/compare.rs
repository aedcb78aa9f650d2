//! Compares two brains: their plans, their answers to each event, and what runs later.

use duelist_core::{CodeSummary, Examine, HeardEvent, Inspect, LaterCode, Type};
use duelist_lang::Diagnostic;
use indexmap::IndexSet;

use super::{
    budget::Budget,
    details::{self, Alike},
    frontier::Frontier,
    region::Region,
    rows,
    search::Search,
    walk::Follow,
};
use crate::odds::{Comparison, Detail, Difference, Situation, Undecided, table::Table};

pub(in crate::odds) fn compare<W: Examine, B: Inspect>(
    a: &Situation<'_, W, B>,
    b: &Situation<'_, W, B>,
) -> Result<Comparison, Diagnostic> {
    let pair = [a.clone(), b.clone()];
    let summaries = a.brain().code_summary().zip(b.brain().code_summary());
    let shares =
        |part: fn(&CodeSummary) -> u64| summaries.as_ref().is_some_and(|(a, b)| part(a) == part(b));
    let mut comparison = Comparison::default();
    let is_shared = if a.handlers_only { shares(|it| it.handlers) } else { shares(|it| it.plan) };
    if !is_shared {
        let turn = Turn { on: a.event_name.clone(), held: &[] };
        turn.compare(&pair, &Budget::of_two_tables(), &mut comparison)?;
    }
    if !a.handlers_only && !shares(|it| it.handlers) {
        let events = match &summaries {
            Some((a, b)) => events_of(&a.events, &b.events),
            None => listed_events(&pair),
        };
        compare_events(&pair, &events, &mut comparison)?;
    }
    let reasons = match &summaries {
        Some(_) if a.handlers_only => Vec::new(),
        Some((a, b)) => later_differences(&a.later, &b.later),
        None => vec!["this kind of brain does not tell what it remembers".into()],
    };
    let undecided = |reason| Undecided { on: a.event_name.clone(), when: String::new(), reason };
    comparison.undecided.extend(reasons.into_iter().map(undecided));
    Ok(comparison)
}

/// One kind of turn: the plan, or the answer to one event.
struct Turn<'a> {
    on: Option<String>,
    /// The names of the keys that keep their usual values.
    held: &'a [String],
}

impl Turn<'_> {
    fn compare<W: Examine, B: Inspect>(
        &self,
        pair: &[Situation<'_, W, B>; 2],
        budget: &Budget,
        comparison: &mut Comparison,
    ) -> Result<(), Diagnostic> {
        let mut search = Search::for_comparison(pair, self.held, budget);
        let mut frontier = Frontier::new(Region::default());
        let mut rows = Vec::new();
        let mut alike = Vec::new();
        let mut doubtful = None;
        while let Some(tile) = search.next_tile(&mut frontier, &Follow::Names)? {
            let parting = rows::parting(&search.keys, &tile.piece, budget);
            if parting.is_undecided {
                doubtful.get_or_insert_with(|| tile.piece.region.in_words(&search.keys));
            }
            if parting.rows.is_empty() {
                alike.push(Alike { region: tile.piece.region, contexts: tile.contexts });
            }
            rows.extend(parting.rows);
        }
        let mut gaps: Vec<_> =
            frontier.gaps(&search.keys).into_iter().map(|it| (it.when, it.reason)).collect();
        gaps.extend(
            doubtful
                .map(|when| (when, "their weights are different formulas, which may agree".into())),
        );

        // What is left of a budget may be little, and a difference of detail is often the first tile's.
        if self.on.is_none() {
            budget.renew();
        }
        let cells = Table { keys: search.keys.table.clone(), rows }.into_map().cells;
        let found = details::compare(&mut search, alike)?;
        let mut differences = Vec::new();
        for mut cell in cells {
            let mut detail = Detail::Name;
            if pair[0].deep
                && self.on.is_none()
                && let Some(mixes) = search.odds_at(&cell.at, false)
            {
                details::show(&mut cell, &mixes);
                detail = Detail::Deep;
            }
            differences.push(Difference {
                on: None,
                detail,
                about: "the decision".into(),
                at_b: None,
                cell,
            });
        }
        differences.extend(found.differences);
        gaps.extend(found.gaps.into_iter().map(|it| (it.when, it.reason)));

        comparison
            .differences
            .extend(differences.into_iter().map(|it| Difference { on: self.on.clone(), ..it }));
        for (when, reason) in gaps {
            if comparison.undecided.iter().all(|known| known.reason != reason) {
                comparison.undecided.push(Undecided { on: self.on.clone(), when, reason });
            }
        }
        Ok(())
    }
}

/// A handler often tells its events apart by the conditions that come with them, so that an edit
/// for one event shows on every other that finds its condition held. Each event is therefore first
/// compared with those conditions as usual. Only if that finds nothing are they ranged over too.
fn compare_events<W: Examine, B: Inspect>(
    pair: &[Situation<'_, W, B>; 2],
    events: &[HeardEvent],
    comparison: &mut Comparison,
) -> Result<(), Diagnostic> {
    let budget = Budget::of_two_tables();
    let conditions: Vec<_> = events.iter().filter_map(|event| event.condition.clone()).collect();
    let known = comparison.differences.len();
    let rounds: &[&[String]] = if conditions.is_empty() { &[&[]] } else { &[&conditions, &[]] };
    for &held in rounds {
        if comparison.differences.len() > known {
            break;
        }
        for (at, HeardEvent { name, .. }) in events.iter().enumerate() {
            let on = Some(name.clone());
            let undecided = |reason| Undecided { on: on.clone(), when: String::new(), reason };
            if budget.is_spent() {
                let others =
                    events[at + 1..].iter().map(|it| format!(", {}", it.name)).collect::<String>();
                let reason = format!(
                    "the search reached its limit of work before it had covered these events: \
                     {name}{others}; compare one with `--on`"
                );
                comparison.undecided.push(undecided(reason));
                return Ok(());
            }
            match (pair[0].clone().on(name), pair[1].clone().on(name)) {
                (Ok(a), Ok(b)) => Turn { on, held }.compare(&[a, b], &budget, comparison)?,
                _ => comparison.undecided.push(undecided("only one of the two can hear it".into())),
            }
        }
    }
    Ok(())
}

/// The events that either brain asks about, and one that stands for all the others.
fn events_of(a: &[HeardEvent], b: &[HeardEvent]) -> Vec<HeardEvent> {
    let mut events = Vec::<HeardEvent>::new();
    let is_listed =
        |events: &[HeardEvent], event: &HeardEvent| events.iter().any(|it| it.name == event.name);
    for event in a.iter().chain(b).filter(|event| event.is_asked_about) {
        if !is_listed(&events, event) {
            events.push(event.clone());
        }
    }
    events.extend(a.iter().find(|event| !is_listed(&events, event)).cloned());
    events
}

/// For brains that do not say what they ask about, every event that has a name.
fn listed_events<W: Examine, B: Inspect>(pair: &[Situation<'_, W, B>; 2]) -> Vec<HeardEvent> {
    let mut names = IndexSet::new();
    for situation in pair {
        let schema = situation.schema();
        for kind in schema.events() {
            match kind.carries {
                Some(ty @ Type::Enum(_)) => {
                    names
                        .extend(schema.choices(ty).iter().map(|it| format!("{}({it})", kind.name)));
                }
                _ => _ = names.insert(kind.name.clone()),
            }
        }
        names.extend(situation.brain().own_events());
    }
    names
        .into_iter()
        .map(|name| HeardEvent { name, is_asked_about: true, condition: None })
        .collect()
}

/// A reason for each part that runs later and that the two do not share.
fn later_differences(a: &[LaterCode], b: &[LaterCode]) -> Vec<String> {
    let find =
        |parts: &'_ [LaterCode], name: &str| parts.iter().find(|it| it.name == name).cloned();
    let names: IndexSet<_> = a.iter().chain(b).map(|part| part.name.as_str()).collect();
    let reason = |name: &str| {
        let (in_a, in_b) = (find(a, name), find(b, name));
        let how = match (&in_a, &in_b) {
            (Some(a), Some(b)) if a.digest == b.digest => return None,
            (Some(_), Some(_)) => "there is a change in",
            (Some(_), None) => "only the first has",
            (None, _) => "only the second has",
        };
        let line = in_b.or(in_a).and_then(|part| part.line);
        let place =
            line.map(|line| format!(", on line {line}, or in what it uses")).unwrap_or_default();
        Some(format!(
            "{how} {name}{place}; that can bear on a fight after the turns that are compared"
        ))
    };
    names.into_iter().filter_map(reason).collect()
}
