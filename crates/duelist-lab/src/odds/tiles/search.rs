//! Covers a region with tiles, the nearest to the usual situation first.

use std::collections::{BTreeMap, BTreeSet};

use duelist_core::{Cooldown, Examine, Input, InputKind, Inspect, Study};
use duelist_lang::{Diagnostic, symbolic::ValueSet};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{
    budget::Budget,
    frontier::{Bound, Frontier},
    keys::Keys,
    mix::Mix,
    region::Point,
    rows::Piece,
    walk::{Contexts, Follow, Stop, Walk, Walker},
};
use crate::odds::Situation;

/// Situations that are all alike to each brain, but for its cooldowns.
pub(super) struct Tile {
    pub piece: Piece,
    /// For each brain, those of each act.
    pub contexts: Vec<BTreeMap<Option<String>, Contexts>>,
}

pub(super) struct Search<'a, 'm, W, B: Inspect> {
    pub keys: Keys,
    pub study: Study,
    pub budget: &'a Budget,
    columns: Vec<Column<'a, 'm, W, B>>,
    /// The key of the state, if the search ranges over that.
    state: Option<usize>,
    /// A walk has come to its end, so a limit that is broken now is broken in some situations only.
    has_walked: bool,
}

/// One of the brains.
struct Column<'a, 'm, W, B: Inspect> {
    situation: Situation<'m, W, B>,
    walker: Walker<'a>,
    /// The key of each sense that it has read, by offset.
    senses: FxHashMap<u32, Option<usize>>,
}

impl<'a, 'm, W: Examine, B: Inspect> Search<'a, 'm, W, B> {
    pub(super) fn for_map(situations: &[Situation<'m, W, B>], budget: &'a Budget) -> Self {
        let mut study = Study::default();
        study.tells_details = situations[0].full;
        Search::new(situations, Keys::default(), study, budget)
    }

    /// The keys with the names `held` keep their usual values.
    pub(super) fn for_comparison(
        situations: &[Situation<'m, W, B>],
        held: &[String],
        budget: &'a Budget,
    ) -> Self {
        let mut study = Study::default();
        study.is_comparison = true;
        let mut keys = Keys::default();
        keys.held = held.to_vec();
        keys.goes_far = true;
        Search::new(situations, keys, study, budget)
    }

    fn new(
        situations: &[Situation<'m, W, B>],
        mut keys: Keys,
        mut study: Study,
        budget: &'a Budget,
    ) -> Self {
        study.tells_inputs = true;
        let first = &situations[0];
        keys.given = first.settings.clone();
        let states = situations.iter().flat_map(|own| own.brain().states()).cloned();
        let states = Vec::from_iter(states.collect::<IndexSet<_>>());
        let state = (states.len() > 1 && !first.has_staged_state).then(|| {
            let name = first.brain().staging_keys().into_iter().next();
            keys.of_states(name.unwrap_or_else(|| "state".into()), states)
        });
        for (at, axis) in first.matchup.world().survey(first.seat).axes.iter().enumerate() {
            if let Some(key) = keys.of_sense(first, axis.sense) {
                keys.table[key].span = Some((axis.low, axis.high));
                keys.table[key].layout = Some(at);
            }
        }
        let column = |situation: &Situation<'m, W, B>| {
            let is_studied = situation.brain().stage_study(&mut situation.staging.clone(), study);
            let walker = Walker::new(budget, is_studied);
            Column { situation: situation.clone(), walker, senses: FxHashMap::default() }
        };
        let columns = situations.iter().map(column).collect();
        Search { keys, study, budget, columns, state, has_walked: false }
    }

    /// `None` once the frontier is covered, or the budget is spent.
    pub(super) fn next_tile(
        &mut self,
        frontier: &mut Frontier,
        follow: &Follow,
    ) -> Result<Option<Tile>, Diagnostic> {
        while let Some(point) = frontier.next_point(&self.keys) {
            let walks = match self.walk(&point, self.study, follow) {
                Ok(walks) => walks,
                Err(Stop::OutOfWork) => break,
                Err(Stop::Failed(error)) if !self.has_walked => return Err(error),
                Err(Stop::Failed(error)) => {
                    frontier.give_up(&error);
                    continue;
                }
            };
            self.has_walked = true;
            let Some(bounds) = self.bounds(&point, &walks) else { continue };
            let unfollowed = walks.iter().flat_map(|walk| &walk.unfollowed);
            let Some(region) = frontier.carve(&self.keys, bounds, unfollowed) else { continue };
            let (mixes, contexts): (Vec<_>, _) =
                walks.into_iter().map(|it| (it.mix, it.contexts)).unzip();
            return Ok(Some(Tile {
                piece: Piece::new(&self.keys, region, point, &mixes),
                contexts,
            }));
        }
        Ok(None)
    }

    /// The odds that `odds` gives each brain in one situation, with `--deep` or with `--full`.
    pub(super) fn odds_at(&mut self, words: &[String], is_full: bool) -> Option<Vec<Mix>> {
        let of_column = |column: &mut Column<'a, 'm, W, B>| {
            let mut situation = column.situation.clone().deep();
            if is_full {
                situation = situation.full();
            }
            for (key, value) in words.iter().filter_map(|word| word.rsplit_once('=')) {
                situation = situation.staged_if_known(key, value);
            }
            Some(column.walker.walk(&situation, Study::default(), &Follow::EveryArm).ok()?.mix)
        };
        self.columns.iter_mut().map(of_column).collect()
    }

    fn walk(&mut self, point: &Point, study: Study, follow: &Follow) -> Result<Vec<Walk>, Stop> {
        let keys = &self.keys;
        let of_column = |column: &mut Column<'a, 'm, W, B>| {
            let mut situation = column.situation.clone().studied(study);
            situation.deep = !matches!(follow, Follow::Names);
            for &(key, value) in &point.0 {
                situation =
                    situation.staged_if_known(&keys.table[key].name, &keys.word(key, value));
            }
            column.walker.walk(&situation, study, follow)
        };
        self.columns.iter_mut().map(of_column).collect()
    }

    /// The tests of some walks, by their keys. `None` if a brain has read another value than the
    /// point has, so that the point must be staged more fully and walked again.
    fn bounds(&mut self, point: &Point, walks: &[Walk]) -> Option<Vec<Bound>> {
        let keys = &mut self.keys;
        let mut bounds = Vec::new();
        if let Some(key) = self.state {
            bounds.push(Bound {
                key,
                alike: ValueSet::only(point.value(keys, key)),
                is_exact: false,
            });
        }
        let mut is_as_read = true;
        for (column, walk) in self.columns.iter_mut().zip(walks) {
            for test in &walk.tests {
                let key = match test.input {
                    Input::Own(ref name, kind) => Some(keys.of_own(name, kind, test.value)),
                    Input::Sense(offset) => *(column.senses.entry(offset))
                        .or_insert_with(|| keys.of_sense(&column.situation, offset as usize)),
                };
                let Some(key) = key else { continue };
                if point.staged(key).is_none() && test.value != Some(keys.table[key].usual) {
                    keys.always_stage(key);
                    is_as_read = false;
                }
                bounds.push(Bound { key, alike: test.alike.clone(), is_exact: test.is_exact });
            }
            for Cooldown { clock, .. } in walk.mix.cooldowns() {
                keys.of_own(&clock, InputKind::Clock, Some(InputKind::ENDLESS));
            }
        }
        is_as_read.then_some(bounds)
    }

    /// The moves that each outcome can queue.
    pub(super) fn moves(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut moves = BTreeMap::<_, BTreeSet<_>>::new();
        for (name, own) in self.columns.iter().flat_map(|column| &column.walker.moves) {
            moves.entry(name.clone()).or_default().extend(own.iter().cloned());
        }
        moves
    }

    /// A sentence for each thing that a brain which takes no study may read without saying so.
    pub(super) fn blind_spots(&self) -> Vec<String> {
        let mut sentences = IndexSet::new();
        for Column { situation, senses, .. } in
            self.columns.iter().filter(|it| !it.walker.is_studied)
        {
            let brain = situation.brain();
            if senses.is_empty() && !brain.reports_bounds() && situation.schema().sense_words() > 0
            {
                sentences.insert(
                    "The brain told of no sense that it read, so none is ranged over.".into(),
                );
            }
            let variables =
                brain.staging_keys().into_iter().skip(usize::from(!brain.states().is_empty()));
            let variables: Vec<_> = variables.map(|key| format!("`{key}`")).collect();
            if !variables.is_empty() {
                let variables = variables.join(", ");
                sentences.insert(format!(
                    "The brain's own keys are as `--at` leaves them: {variables}."
                ));
            }
        }
        sentences.into_iter().collect()
    }
}
