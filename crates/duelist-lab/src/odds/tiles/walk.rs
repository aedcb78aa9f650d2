//! Runs one brain in one situation, in every way that the dice can fall.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow,
};

use duelist_core::{ActId, Dice, DrawArm, Examine, Inspect, Site, Study, Value};
use duelist_lang::{Diagnostic, symbolic::ValueSet};
use rustc_hash::FxHashMap;

use super::{budget::Budget, mix::Mix, report::Test};
use crate::odds::{
    Situation,
    decision::Decision,
    paths::{Fork, Paths, Sum},
};

/// The most ways that the dice may fall in one situation.
const MAX_PATHS: u64 = 100_000;

/// The most ways that an act is tried, to see whether they all have one name.
const MAX_TRIALS: usize = 2_000;

/// What a run that breaks a limit counts as, in steps.
const STEPS_TO_A_LIMIT: u64 = 10_000_000;

/// Which arms of the draw are followed.
pub(super) enum Follow {
    /// Those that can end in more than one name, such as an act that can raise an error.
    Names,
    EveryArm,
    /// Those of this act. `None` is all that begins no act. No other outcome is kept.
    Act(Option<String>),
}

/// Why a walk came to no end.
pub(super) enum Stop {
    OutOfWork,
    Failed(Diagnostic),
}

/// The contexts of an act's arms, each with the hash of the changes before it. `None` if any is
/// not known.
pub(super) type Contexts = Option<BTreeSet<(u64, u64)>>;

/// What a brain does in one situation.
#[derive(Default)]
pub(super) struct Walk {
    pub mix: Mix,
    pub tests: Vec<Test>,
    pub unfollowed: BTreeSet<String>,
    pub contexts: BTreeMap<Option<String>, Contexts>,
}

/// Walks one brain, and remembers what it has learnt of its acts.
pub(super) struct Walker<'b> {
    budget: &'b Budget,
    /// The brain takes a study.
    pub is_studied: bool,
    /// For an act in a context, its one name in every situation, if it has just one.
    names: FxHashMap<(Option<ActId>, u64), Option<String>>,
    /// The moves that each outcome can queue.
    pub moves: BTreeMap<String, BTreeSet<String>>,
}

/// Dice that fall in every way, and take one arm of the draw or else end the turn there.
struct ToArm<F> {
    paths: Paths<F>,
    arm: Option<usize>,
    /// The arms at which the turn was ended.
    arms: Option<Vec<DrawArm>>,
}

impl<F: FnMut(Site) -> bool> Dice for ToArm<F> {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        self.paths.chance(site, odds)
    }

    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize> {
        self.paths.pick(site, weights)
    }

    fn range(&mut self, site: Site, low: Value, high: Value) -> Value {
        self.paths.range(site, low, high)
    }

    fn enumerates(&self) -> bool {
        true
    }

    fn draw(&mut self, _: Site, arms: &[DrawArm]) -> Option<usize> {
        if self.arm.is_none() {
            self.arms = Some(arms.to_vec());
        }
        self.arm
    }
}

/// The way to one arm of a draw.
#[derive(Clone, Copy, Default)]
struct Way<'a> {
    forks: &'a [Fork],
    arm: Option<usize>,
}

impl<'b> Walker<'b> {
    pub(super) fn new(budget: &'b Budget, is_studied: bool) -> Walker<'b> {
        Walker { budget, is_studied, names: FxHashMap::default(), moves: BTreeMap::new() }
    }

    /// `study` is the one that `situation` has been given.
    pub(super) fn walk<W: Examine, B: Inspect>(
        &mut self,
        situation: &Situation<'_, W, B>,
        study: Study,
        follow: &Follow,
    ) -> Result<Walk, Stop> {
        let mut walk = Walk::default();
        let mut sums = BTreeMap::<String, Sum>::new();
        let mut draws = Vec::new();
        each_path(situation, Way::default(), self.budget, |mut decision, forks, arms| {
            self.take_in(&mut walk, situation, &mut decision);
            match arms {
                Some(arms) => draws.push((forks.to_vec(), arms)),
                None => sums.entry(self.name(situation, &decision)).or_default().add(forks),
            }
            ControlFlow::Continue(())
        })?;
        if !sums.is_empty() {
            walk.contexts.insert(None, None);
        }
        if !matches!(follow, Follow::Act(Some(_))) {
            sums.into_iter().for_each(|(name, sum)| walk.mix.add(name, sum.total()));
        }
        for (forks, arms) in draws {
            self.walk_draw(&mut walk, situation, study, follow, &forks, arms)?;
        }
        Ok(walk)
    }

    fn walk_draw<W: Examine, B: Inspect>(
        &mut self,
        walk: &mut Walk,
        situation: &Situation<'_, W, B>,
        study: Study,
        follow: &Follow,
        forks: &[Fork],
        arms: Vec<DrawArm>,
    ) -> Result<(), Stop> {
        let mut of_the_draw = Sum::default();
        of_the_draw.add(forks);
        let of_the_draw = of_the_draw.total();
        let mut shares = BTreeMap::new();
        for (at, arm) in arms.iter().enumerate() {
            let act = arm.act.map(|act| situation.brain().acts()[act.index()].clone());
            let way = Way { forks, arm: Some(at) };
            let only_name = match follow {
                Follow::Act(wanted) if *wanted != act => continue,
                Follow::Names if !situation.handlers_only => {
                    self.only_name(situation, study, way, arm)?
                }
                _ => None,
            };
            let contexts = walk.contexts.entry(act).or_insert(Some(BTreeSet::new()));
            match (contexts.as_mut(), arm.context) {
                (Some(known), Some(context)) => _ = known.insert((context, arm.changes)),
                _ => *contexts = None,
            }
            if let Some(name) = only_name {
                shares.insert((at, name), of_the_draw.clone());
                continue;
            }
            let mut sums = BTreeMap::<String, Sum>::new();
            each_path(situation, way, self.budget, |mut decision, forks, _| {
                self.take_in(walk, situation, &mut decision);
                sums.entry(self.name(situation, &decision)).or_default().add(forks);
                ControlFlow::Continue(())
            })?;
            shares.extend(sums.into_iter().map(|(name, sum)| ((at, name), sum.total())));
        }
        walk.mix.add_draw(arms.into_iter().map(|arm| arm.weight).collect(), shares);
        Ok(())
    }

    /// The name that an arm ends in, if that is the same in every situation. Then its tests need
    /// not part any rows.
    fn only_name<W: Examine, B: Inspect>(
        &mut self,
        situation: &Situation<'_, W, B>,
        mut study: Study,
        way: Way<'_>,
        arm: &DrawArm,
    ) -> Result<Option<String>, Stop> {
        let key = arm.context.map(|context| (arm.act, context));
        if let Some(known) = key.and_then(|key| self.names.get(&key)) {
            return Ok(known.clone());
        }
        study.tries_every_situation = true;
        let situation = situation.clone().studied(study);
        let mut only = None;
        let mut trials = 0;
        let tried = each_path(&situation, way, self.budget, |decision, _, _| {
            trials += 1;
            let name = self.name(&situation, &decision);
            let is_alike = *only.get_or_insert_with(|| name.clone()) == name;
            if is_alike && decision.report.unfollowed.is_empty() && trials < MAX_TRIALS {
                return ControlFlow::Continue(());
            }
            only = None;
            ControlFlow::Break(())
        });
        match tried {
            Err(Stop::OutOfWork) => return Err(Stop::OutOfWork),
            // It may have come to a limit by answers that no situation gives.
            Err(Stop::Failed(_)) => only = None,
            Ok(()) => {}
        }
        self.names.extend(key.map(|key| (key, only.clone())));
        Ok(only)
    }

    /// Names a decision, and takes note of its moves.
    fn name<W: Examine, B: Inspect>(
        &mut self,
        situation: &Situation<'_, W, B>,
        decision: &Decision,
    ) -> String {
        let name = situation.name(decision);
        if situation.lists_moves() {
            let actions = situation.schema().actions();
            let moves = situation.moves(decision).map(|id| &actions[id.index()].name);
            for own in moves.filter(|own| **own != name) {
                self.moves.entry(name.clone()).or_default().insert(own.clone());
            }
        }
        name
    }

    fn take_in<W: Examine, B: Inspect>(
        &self,
        walk: &mut Walk,
        situation: &Situation<'_, W, B>,
        decision: &mut Decision,
    ) {
        let mut tests = std::mem::take(&mut decision.report.tests);
        walk.unfollowed.extend(decision.report.unfollowed.drain(..));
        if !self.is_studied {
            tests = tests_of_senses(situation, decision);
            let recalled = decision.read.recalled.iter().filter(|(key, _)| key != "state");
            walk.unfollowed
                .extend(recalled.map(|(key, _)| format!("reads `{key}` and gives no bounds")));
        }
        let known = walk.tests.len();
        for test in tests {
            if !walk.tests[..known].contains(&test) {
                walk.tests.push(test);
            }
        }
    }
}

/// What a brain that takes no study has read. Without bounds, a turn holds for one value only.
fn tests_of_senses<W: Examine, B: Inspect>(
    situation: &Situation<'_, W, B>,
    decision: &Decision,
) -> Vec<Test> {
    let senses = situation.senses();
    let reports_bounds = situation.brain().reports_bounds();
    let bounds = decision.report.bounds.iter().filter(|_| reports_bounds);
    let unbounded =
        decision.read.senses.iter().filter(|&&read| bounds.clone().all(|(own, _)| *own != read));
    let test = |offset: u32, alike: Option<&ValueSet>| {
        let value = *senses.get(offset as usize)?;
        let only = ValueSet::only(value);
        let input = duelist_core::Input::Sense(offset);
        let is_exact = alike.is_none();
        Some(Test {
            input,
            value: Some(value),
            alike: alike.map_or(only.clone(), |it| it.or(&only)),
            is_exact,
        })
    };
    let exact = unbounded.filter_map(|&offset| test(offset, None));
    exact.chain(bounds.clone().filter_map(|(offset, alike)| test(*offset, Some(alike)))).collect()
}

/// Calls `visit` with each way that a turn can go from `way` on, and with the arms of its draw if it
/// was ended there.
fn each_path<W: Examine, B: Inspect>(
    situation: &Situation<'_, W, B>,
    way: Way<'_>,
    budget: &Budget,
    mut visit: impl FnMut(Decision, &[Fork], Option<Vec<DrawArm>>) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let senses = situation.senses();
    let settled = Cell::new(false);
    let paths = Paths::after(way.forks, |site| !settled.get() && situation.decides(site));
    let mut dice = ToArm { paths, arm: way.arm, arms: None };
    loop {
        if budget.is_spent() {
            return Err(Stop::OutOfWork);
        }
        let decision = situation.decide(&senses, &mut dice, &settled).map_err(|error| {
            budget.spend(STEPS_TO_A_LIMIT);
            Stop::Failed(error)
        })?;
        budget.spend(decision.report.steps);
        if dice.paths.ahead() > MAX_PATHS {
            let error = Diagnostic::new("the dice can fall in more ways than a table can follow");
            return Err(Stop::Failed(
                error.help("estimate one decision's odds with `--sample 100k`"),
            ));
        }
        if visit(decision, dice.paths.forks(), dice.arms.take()).is_break() || !dice.paths.advance()
        {
            return Ok(());
        }
    }
}
