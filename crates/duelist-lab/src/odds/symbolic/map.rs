//! The whole decision table of a program, or of two side by side.

use duelist_lang::symbolic::{Example, Search, Term, TooManyCases, ValueSet};
use indexmap::IndexMap;

use super::{
    Setup,
    distribution::{Distribution, open_tests},
    observe::{Aspect, Outcomes},
    space::{Role, Space},
    turn::{Occasion, Run, Start},
    ways::{Condition, Region, Ways},
    wording::{Keys, show},
};
use crate::odds::{
    Detail, Map,
    mistakes::Mistakes,
    table::{self, Row, Table},
};

/// The most rows of a map, before equal ones are merged, and the most outcomes in all of them.
const MAX_ROWS: usize = 20_000;
const MAX_OUTCOMES: usize = 1_000_000;

/// Guards in weights get rows of their own if they make no more than this many.
const FEW_CASES: usize = 16;

/// One cooldown of a pick gets rows of its own. Two do if the turn has no more ways than this.
const FEW_WAYS: usize = 24;

/// What a map ranges over. One that is too large is tried again with less.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Everything,
    Senses,
    /// The state, and the last senses that the world lays out.
    Place,
}

pub(in crate::odds) fn map(setups: &[Setup<'_>]) -> Map {
    for scope in [Scope::Everything, Scope::Senses, Scope::Place] {
        if let Ok(map) = Mapper::map(setups, scope) {
            return map;
        }
    }
    let sentence = "The brain has too many ways through one decision for any table. \
                    `--at` narrows it, and `--sample` estimates the odds of one situation.";
    Map { whole: false, missing: vec![sentence.into()], ..Table::default().into_map() }
}

#[derive(Default)]
struct Mapper {
    keys: Keys,
    rows: Vec<Row>,
    outcomes: Outcomes,
    outcome_count: usize,
    /// The most cooldowns of one cell that get rows of their own.
    split_clocks: usize,
    mistakes: Mistakes,
    /// The unknowns that the turn reads, but that the scope holds at their usual values.
    held: Vec<Term>,
    /// What is true of each row that is being made, beside its region.
    conditions: Vec<table::Condition>,
    words: Vec<String>,
    carried: Option<Term>,
}

impl Mapper {
    fn map(setups: &[Setup<'_>], scope: Scope) -> Result<Map, TooManyCases> {
        let space = &mut Space::new(setups, true);
        let mut mapper = Mapper::default();
        let occasions = mapper.occasions(space);
        let staged = setups[0].staging.first_turn();
        let has_opening = setups[0].event.is_none() && space.has_opening();
        let first_turn =
            (has_opening && staged.is_none()).then(|| mapper.keys.add(space, "first_turn"));

        if staged != Some(true) {
            mapper.conditions.extend(first_turn.map(|key| (key, ValueSet::only(0))));
            mapper.words = space.past_first_turn();
            mapper.add_rows(space, &occasions, scope)?;
        }
        if staged == Some(true) || first_turn.is_some() {
            mapper.conditions = Vec::from_iter(first_turn.map(|key| (key, ValueSet::only(1))));
            mapper.words.clear();
            let first = |it: &Occasion| Occasion { start: Start::FirstTurn, ..it.clone() };
            mapper.add_rows(space, &occasions.iter().map(first).collect::<Vec<_>>(), scope)?;
        }

        let missing = mapper.missing(space);
        let table = Table { keys: mapper.keys.finish(space), rows: mapper.rows };
        let errors = mapper.mistakes.take();
        Ok(Map { whole: missing.is_empty(), missing, errors, ..table.into_map() })
    }

    /// The turn that each brain is asked about.
    fn occasions(&mut self, space: &mut Space<'_>) -> Vec<Occasion> {
        let asked = space.sides[0].setup;
        let carries = asked.event.and_then(|it| space.schema.events()[it.id.index()].carries);
        self.carried = carries.filter(|_| asked.is_carried_open).map(|ty| space.carried(ty));
        let occasion = |setup: &Setup<'_>| {
            let event = setup.event.map(|event| {
                (event.id, self.carried.unwrap_or_else(|| space.terms.constant(event.value)))
            });
            let committed = setup.committed == Some(true);
            let start = if event.is_some() || committed { Start::AnyGoal } else { Start::Idle };
            let is_named_only = setup.detail == Detail::Name;
            Occasion { start, is_named_only, committed, events: Vec::from_iter(event) }
        };
        space
            .sides
            .iter()
            .map(|side| side.setup)
            .collect::<Vec<_>>()
            .into_iter()
            .map(occasion)
            .collect()
    }

    fn add_rows(
        &mut self,
        space: &mut Space<'_>,
        occasions: &[Occasion],
        scope: Scope,
    ) -> Result<(), TooManyCases> {
        let runs: Vec<_> = occasions.iter().enumerate().map(|(at, it)| space.run(at, it)).collect();
        let aspect = space.aspect(&runs);
        let mut region = self.start(space, &runs, &aspect, scope);
        let is_first_turn = runs[0].is_first;
        if scope != Scope::Everything && self.held.is_empty() && !is_first_turn {
            // It is no smaller than the table that has just been too large.
            return Err(TooManyCases);
        }
        self.outcomes = Outcomes::default();
        let ways = Ways::of(space, &runs, &aspect, &region, Term::TRUE, &mut self.outcomes)?;
        self.split_clocks = if ways.count() <= FEW_WAYS { 2 } else { 1 };
        for (side, run) in runs.iter().enumerate() {
            space.note_mistakes(side, run, &mut region.facts, &self.mistakes);
        }
        ways.each_cell(space, &mut region, &mut |space, region, ways| {
            self.add_cell(space, region, &Distribution::of(ways, runs.len()))
        })
    }

    /// The situations that `scope` takes in.
    fn start(
        &mut self,
        space: &mut Space<'_>,
        runs: &[Run],
        aspect: &Aspect,
        scope: Scope,
    ) -> Region {
        let mut region = Region::default();
        let looked_at = runs
            .iter()
            .enumerate()
            .flat_map(|(side, run)| aspect.terms(&mut space.terms, side, run));
        let looked_at: Vec<_> = looked_at.collect();
        let axes = &space.sides[0].setup.survey.axes;
        let place = &axes[axes.len().saturating_sub(3)..];
        for part in space.terms.parts(looked_at) {
            let Some(unknown) = space.terms.as_unknown(part) else { continue };
            let is_held = match (scope, space.roles.get(&part)) {
                (Scope::Everything, _) | (_, Some(Role::State)) => false,
                (Scope::Senses, Some(Role::Sense(_))) => false,
                (Scope::Place, Some(Role::Sense(at))) => {
                    place.iter().all(|it| *at != Some(it.sense))
                }
                _ => true,
            };
            if let Some(usual) = unknown.domain.nearest(unknown.usual).filter(|_| is_held) {
                region.narrow(space, &(part, ValueSet::only(usual)));
                if !self.held.contains(&part) {
                    self.held.push(part);
                }
            }
        }
        region
    }

    fn missing(&self, space: &Space<'_>) -> Vec<String> {
        let names =
            self.held.iter().filter_map(|&it| Some(space.terms.as_unknown(it)?.name.as_str()));
        let sentence = format!(
            "The whole table is too large, so these keep their usual values: {}. \
             `--at` sets others, and narrows the rest.",
            names.collect::<Vec<_>>().join(", ")
        );
        Vec::from_iter((!self.held.is_empty()).then_some(sentence))
    }

    /// Makes the rows of a cell. The conditions in its weights get rows of their own while that
    /// keeps the table short, and otherwise stay in formulas.
    fn add_cell(
        &mut self,
        space: &mut Space<'_>,
        region: &mut Region,
        sides: &[Distribution],
    ) -> Result<(), TooManyCases> {
        let sides = sides.iter().map(|it| it.given(space, &mut self.outcomes, &region.facts));
        let sides = &sides.collect::<Result<Vec<_>, _>>()?;
        let in_weights =
            sides.iter().flat_map(|it| it.factor_terms(&space.probabilities)).collect();
        let is_clock = |(subject, _): &Condition| space.roles.get(subject) == Some(&Role::Clock);
        let (clocks, guards): (Vec<_>, Vec<_>) =
            open_tests(space, region, in_weights).into_iter().partition(is_clock);

        let few_clocks =
            Some(&clocks).filter(|clocks| by_subject(clocks).len() <= self.split_clocks);
        if let Some(test) = guard_to_split(&guards).or(few_clocks.and_then(|it| it.first())) {
            return region.split(space, test, |space, part| self.add_cell(space, part, sides));
        }
        if clocks.is_empty() {
            return self.add_row(space, region, sides, &[]);
        }
        let mut ready = region.clone();
        for (clock, values) in &clocks {
            let longest_ago = ready.facts.of(&space.terms, *clock).ends().unwrap_or_default().1;
            let values =
                if values.contains(longest_ago) { values.clone() } else { values.complement() };
            ready.narrow(space, &(*clock, values));
        }
        let running = by_subject(&clocks).into_keys().map(|clock| {
            (
                clock,
                region.facts.of(&space.terms, clock).without(ready.facts.of(&space.terms, clock)),
            )
        });
        let running: Vec<_> = running.collect();
        self.add_cell(space, &mut ready, sides)?;
        self.add_row(space, region, sides, &running)
    }

    /// Unless `any_cooling` is empty, the row is for the part of the region where one of those holds.
    fn add_row(
        &mut self,
        space: &mut Space<'_>,
        region: &mut Region,
        sides: &[Distribution],
        any_cooling: &[Condition],
    ) -> Result<(), TooManyCases> {
        let running: Vec<_> = any_cooling.iter().map(|it| space.terms.is_in(it.0, &it.1)).collect();
        let mut search = Search::Impossible;
        for &condition in if running.is_empty() { &[Term::TRUE][..] } else { &running } {
            if search.is_impossible() {
                search = region.facts.example_where(&mut space.terms, condition);
            }
        }
        if search.is_impossible() {
            return Ok(());
        }
        let example = search.found();

        let mut columns = Vec::new();
        let settle = |space: &mut Space<'_>, term| region.facts.simplify(&mut space.terms, term);
        for side in sides {
            let example = example.clone().unwrap_or_default();
            columns.push(space.outcomes(&mut self.outcomes, side, &settle, &example)?);
        }
        self.outcome_count += columns.iter().map(Vec::len).sum::<usize>();
        if self.rows.len() == MAX_ROWS || self.outcome_count > MAX_OUTCOMES {
            return Err(TooManyCases);
        }
        let mut columns = columns.into_iter();
        let row = Row {
            when: [self.conditions.clone(), self.keys.describe(space, region)].concat(),
            any_cooling: any_cooling
                .iter()
                .map(|it| self.keys.condition(space, it.clone()))
                .collect(),
            outcomes: columns.next().unwrap_or_default(),
            beside: columns.next(),
            example: 0,
            at: example.map_or_else(Vec::new, |it| self.at(space, region, sides, &it)),
        };
        self.rows.push(row);
        Ok(())
    }

    fn at(
        &self,
        space: &Space<'_>,
        region: &Region,
        sides: &[Distribution],
        example: &Example,
    ) -> Vec<String> {
        let known = region.facts.iter().map(|(subject, _)| subject);
        let varying = sides.iter().flat_map(|side| side.varying_terms(space, &self.outcomes));
        let mut words = space.at_words(example, known.chain(varying), &self.words).swap_remove(0);
        if let Some(carried) = self.carried
            && let Some(unknown) = space.terms.as_unknown(carried)
            && let value = example.value(&space.terms, carried)
            && value != unknown.usual
        {
            words.push(format!("carried={}", show(&space.schema, unknown.ty, value)));
        }
        words
    }
}

/// How many of `tests` there are of each subject.
fn by_subject(tests: &[Condition]) -> IndexMap<Term, usize> {
    let mut counts = IndexMap::new();
    for (subject, _) in tests {
        *counts.entry(*subject).or_default() += 1;
    }
    counts
}

/// Any guard if they make few cases, and otherwise only one that cuts its subject into bands.
fn guard_to_split(guards: &[Condition]) -> Option<&Condition> {
    let counts = by_subject(guards);
    let cases = counts.values().fold(1_usize, |cases, tests| cases.saturating_mul(tests + 1));
    guards.iter().find(|(subject, _)| cases <= FEW_CASES || counts[subject] > 1)
}
