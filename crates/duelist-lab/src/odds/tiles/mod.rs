//! The map and the comparison of brains that are no programs, found by running them.

mod grid;
mod tile;

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Examine, Inspect, Type, Value};
use duelist_lang::{Diagnostic, symbolic::ValueSet};

use super::{
    Comparison, Map, Outcome, Situation, Undecided,
    paths::Walked,
    table::{self, KeyKind, Row, Table},
};
use grid::{Grid, Halt, product};

/// From one value to another, both included.
pub(super) type Interval = (Value, Value);

const MAX_BLOCKS: usize = 100_000;

/// Something that the table ranges over.
pub(super) struct Key {
    pub name: String,
    pub kind: Kind,
    pub span: Interval,
    /// The names of its values, for the state and for an enum.
    pub choices: Vec<String>,
    /// Its offset in the senses of each situation that has it.
    pub offsets: Vec<Option<usize>>,
}

pub(super) enum Kind {
    State,
    Switch,
    Axis(Type),
}

impl Key {
    fn rank(&self) -> u8 {
        match self.kind {
            Kind::State => 0,
            Kind::Switch => 1,
            Kind::Axis(_) => 2,
        }
    }
}

pub(super) fn compare<W: Examine, B: Inspect>(
    _: &Situation<'_, W, B>,
    _: &Situation<'_, W, B>,
) -> Result<Comparison, Diagnostic> {
    let reason = "this kind of brain cannot be compared".into();
    let undecided = vec![Undecided { on: None, when: String::new(), reason }];
    Ok(Comparison { differences: Vec::new(), undecided })
}

pub(super) fn map<W: Examine, B: Inspect>(
    situations: &[Situation<'_, W, B>],
) -> Result<Map, Diagnostic> {
    let found = search(situations);
    let errors = situations.iter().flat_map(|own| own.mistakes.take()).collect();
    Ok(Map { errors, ..found? })
}

fn search<W: Examine, B: Inspect>(situations: &[Situation<'_, W, B>]) -> Result<Map, Diagnostic> {
    let keys = keys(situations);
    let walked = &Walked::new(0);
    let mut search = Search {
        keys: &keys,
        walked,
        blocks: Vec::new(),
        read: Vec::new(),
        moves: BTreeMap::new(),
    };
    let whole: Vec<_> = keys.iter().map(|key| key.span).collect();
    match &keys[..] {
        [Key { kind: Kind::State, choices: states, .. }, ..] => {
            for (at, state) in (0..).zip(states) {
                // The first state is left as a fight starts it, with its `enter` block run.
                let context = situations.iter().map(|own| {
                    own.clone().at("state", state).ok().filter(|_| at > 0).unwrap_or(own.clone())
                });
                let context: Vec<_> = context.collect();
                search.split(&context, [&[(at, at)], &whole[1..]].concat())?;
            }
        }
        _ => search.split(situations, whole)?,
    }
    let schema = situations[0].schema();
    let keys = keys.iter().enumerate().map(|(at, key)| {
        let kind = match key.kind {
            Kind::State => KeyKind::Choice(key.choices.clone()),
            Kind::Switch => KeyKind::Switch,
            Kind::Axis(ty) => KeyKind::of(schema, ty),
        };
        let domain = ValueSet::between(key.span.0, key.span.1);
        let key_of_table = table::Key::new(key.name.clone(), kind, domain, key.span.0);
        table::Key { span: Some(key.span), layout: Some(at), ..key_of_table }
    });
    let table = Table { keys: keys.collect(), rows: search.blocks };
    Ok(Map { moves: search.moves, ..table.into_map() })
}

/// The state, then the switches, then the axes: whichever of them have not been set.
fn keys<W: Examine, B: Inspect>(situations: &[Situation<'_, W, B>]) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for (column, own) in situations.iter().enumerate() {
        let survey = own.matchup.world().survey(own.seat);
        let switches = survey.switches.iter().map(|&sense| (sense, (0, 1)));
        let axes = survey.axes.iter().map(|axis| (axis.sense, (axis.low, axis.high)));
        for (sense, span) in switches.chain(axes).filter(|(at, _)| !own.pinned.contains_key(at)) {
            let Some((name, ty)) = own.schema().sense_at(sense) else { continue };
            let at = keys.iter().position(|key| key.name == name).unwrap_or(keys.len());
            if at == keys.len() {
                let kind = if ty == Type::Bool { Kind::Switch } else { Kind::Axis(ty) };
                let choices = own.schema().choices(ty);
                let offsets = vec![None; situations.len()];
                keys.push(Key { name, kind, span, choices, offsets });
            }
            keys[at].offsets[column] = Some(sense);
            keys[at].span = (keys[at].span.0.min(span.0), keys[at].span.1.max(span.1));
        }
    }
    let first = &situations[0];
    let name = first.brain().staging_keys().into_iter().next().unwrap_or_default();
    let all_states = situations.iter().flat_map(|own| own.brain().states()).cloned();
    let states = Vec::from_iter(all_states.collect::<indexmap::IndexSet<_>>());
    if states.len() > 1 && !first.has_staged_state {
        let span = (0, states.len() as Value - 1);
        keys.push(Key { name, kind: Kind::State, span, choices: states, offsets: Vec::new() });
    }
    keys.sort_by_key(Key::rank);
    keys
}

struct Search<'a> {
    keys: &'a [Key],
    walked: &'a Walked,
    blocks: Vec<Row>,
    /// The switches, in the order in which the brain was seen to read them.
    read: Vec<usize>,
    moves: BTreeMap<String, BTreeSet<String>>,
}

impl Search<'_> {
    /// Finds the blocks of the part of the table that `spans` gives, one span for each key.
    fn split<W: Examine, B: Inspect>(
        &mut self,
        context: &[Situation<'_, W, B>],
        spans: Vec<Interval>,
    ) -> Result<(), Diagnostic> {
        let mut grid = Grid::new(self.keys, context, &spans, self.walked);
        match grid.find_edges() {
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Read(switch)) => [0, 1].into_iter().try_for_each(|value| {
                self.read.push(switch);
                let mut spans = spans.clone();
                spans[switch] = (value, value);
                self.split(context, spans)
            }),
            Ok(()) => product(&grid.bands()).into_iter().try_for_each(|spans| {
                if self.blocks.len() == MAX_BLOCKS {
                    let error =
                        Diagnostic::new("this table has more than the limit of 100,000 cells");
                    return Err(error.help("fix some senses with `--at`"));
                }
                let mut odds = grid.odds_at(&Vec::from_iter(spans.iter().map(|span| span.0)))?;
                for outcome in odds.iter_mut().flat_map(|odds| &mut odds.outcomes) {
                    self.take_labels(outcome);
                }
                let sets = spans.iter().map(|&(low, high)| ValueSet::between(low, high));
                let mut odds = odds.into_iter().map(|odds| odds.outcomes);
                self.blocks.push(Row {
                    when: sets.enumerate().collect(),
                    outcomes: odds.next().unwrap_or_default(),
                    beside: odds.next(),
                    ..Row::default()
                });
                Ok(())
            }),
        }
    }

    /// Cells merge by their odds alone, so what is said of an outcome goes into the legend.
    fn take_labels(&mut self, outcome: &mut Outcome) {
        outcome.remarks.clear();
        if !outcome.moves.is_empty() {
            self.moves.entry(outcome.name.clone()).or_default().extend(outcome.moves.drain(..));
        }
    }
}
