//! Plays the real brain, from its first turn again for each fall of the dice.
//!
//! The search begins with two short cuts. It tells minds apart by none of their variables and
//! timers, and it gives a rolled wait at the end of a combo its longest length. If the brain then
//! reads a variable, or acts during such a wait, the search starts again without that short cut.

use std::collections::BTreeSet;

use duelist_core::{ActionId, ComboStaging, Frames, Harm, Inspect, Order, Orders};
use duelist_lang::Diagnostic;
use indexmap::IndexSet;

use super::{
    ComboOptions, Found, Opening,
    body::{Body, Model},
    budget::Budget,
    forks::Forks,
    graph::End,
    search::{Player, Search},
};
use crate::mishap::at_line;

/// After this many searches, the next takes no short cut.
const MAX_ATTEMPTS: usize = 6;

/// What it costs to begin a run, to take a fingerprint, and to run a brain up to one of its limits.
const START_STEPS: u64 = 300;
const FINGERPRINT_STEPS: u64 = 100;
const LIMIT_STEPS: u64 = 500_000;

/// This many instructions of a script make one step.
const INSTRUCTIONS_PER_STEP: u64 = 40;

const NOT_COMPARED: &str = "The brain keeps something that cannot be compared, such as a `local` \
    of the whole file that it changes. So no loop can be shown.";

const WIDE_ROLL: &str = "The exact value of a roll matters, and it has too many to try.";

struct Replayed<'a, B: Inspect> {
    opening: &'a Opening<'a, B>,
    model: &'a Model<'a>,
    staging: B::Staging,
    /// Each part of a fingerprint is kept once.
    parts: IndexSet<Vec<u8>>,
    keys_read: BTreeSet<String>,
    /// Something happened during a wait that might have been over.
    needs_exact_waits: bool,
    obstacles: BTreeSet<String>,
    watched: BTreeSet<String>,
}

struct Run<M> {
    /// Made on the first turn.
    mind: Option<M>,
    body: Body,
    /// The first error that the brain has played on after.
    error: Option<String>,
    /// The steps that have been paid for the brain's instructions.
    paid: u64,
}

pub(super) fn search<B: Inspect>(
    opening: &Opening<'_, B>,
    model: &Model<'_>,
    options: &ComboOptions,
) -> Result<Found, Diagnostic> {
    let mut combo = ComboStaging::default();
    combo.later_decisions = options.decisions - 1;
    combo.is_on_target = model.blows_land;
    combo.may_stretch_waits = true;
    combo.keys = Some(BTreeSet::new());
    let mut attempts = 0;
    loop {
        let mut player = Replayed::new(opening, model, &combo)?;
        let findings = Search::run(&mut player, options.budget)?;
        let lacks_keys = combo.keys.as_ref().is_some_and(|keys| !player.keys_read.is_subset(keys));
        if !(player.needs_exact_waits || lacks_keys && findings.has_joined) {
            player.obstacles.extend(findings.has_wide_roll.then(|| WIDE_ROLL.into()));
            let awaited = player.awaited();
            return Ok(Found { graph: findings.graph, obstacles: player.obstacles, awaited });
        }
        attempts += 1;
        combo.may_stretch_waits &= !player.needs_exact_waits;
        if let Some(keys) = &mut combo.keys {
            keys.append(&mut player.keys_read);
        }
        if attempts == MAX_ATTEMPTS || findings.is_out_of_budget {
            combo.may_stretch_waits = false;
            combo.keys = None;
        }
    }
}

impl<'a, B: Inspect> Replayed<'a, B> {
    fn new(
        opening: &'a Opening<'a, B>,
        model: &'a Model<'a>,
        combo: &ComboStaging,
    ) -> Result<Self, Diagnostic> {
        let mut staging = opening.staging.clone();
        if !opening.brain.stage_combo(&mut staging, combo) {
            return Err(Diagnostic::new("this kind of brain does not say where a decision ends")
                .help("`odds --deep` lists the goals that a decision queues"));
        }
        Ok(Replayed {
            opening,
            model,
            staging,
            parts: IndexSet::new(),
            keys_read: BTreeSet::new(),
            needs_exact_waits: false,
            obstacles: BTreeSet::new(),
            watched: BTreeSet::new(),
        })
    }

    fn awaited(&self) -> BTreeSet<usize> {
        let effects = &self.opening.role.effects;
        let position = |name: &String| effects.iter().position(|effect| effect.is(name));
        self.watched.iter().filter_map(position).collect()
    }

    /// Notes what a mind has read and is watching, and gives the parts of its fingerprint.
    fn look_at(&mut self, mind: &B::Mind, budget: &mut Budget) -> Option<Vec<Vec<u8>>> {
        let fingerprint = self.opening.brain.fingerprint(mind);
        let bytes: usize = fingerprint.parts.iter().flatten().map(Vec::len).sum();
        budget.spend(FINGERPRINT_STEPS + bytes as u64 / 64);
        self.keys_read.extend(fingerprint.keys_read);
        self.watched.extend(self.opening.brain.glimpse(mind).watching);
        fingerprint.parts
    }

    /// Takes a turn, and says how the combo ends if it does so on that turn.
    fn think(
        &mut self,
        run: &mut Run<B::Mind>,
        forks: &mut Forks,
        orders: &mut Orders,
        budget: &mut Budget,
    ) -> Result<Option<End>, Diagnostic> {
        let brain = self.opening.brain;
        let is_first = run.mind.is_none();
        let view = run.body.view(self.model).after(Frames(u32::from(!is_first)));
        let mind = match &mut run.mind {
            Some(mind) => mind,
            empty => empty.insert(brain.staged_mind(&self.staging, &view, forks, &mut ())?),
        };
        let thought = brain.think(mind, &view, forks, &mut (), orders);
        let progress = brain.combo_progress(mind);
        let steps = progress.instructions / INSTRUCTIONS_PER_STEP;
        budget.spend(steps.saturating_sub(std::mem::replace(&mut run.paid, steps)));
        let has_acted = thought.is_err() || orders.iter().any(|order| order.action().is_some());
        self.needs_exact_waits |= progress.has_stretched_wait && has_acted;
        match thought {
            Ok(()) => {}
            Err(fault) if fault.harm() == Harm::Turn => {
                run.error.get_or_insert_with(|| at_line(&fault));
            }
            Err(fault) if fault.harm() == Harm::Fight => {
                return Ok(Some(End::Error(run.error.take().unwrap_or_else(|| at_line(&fault)))));
            }
            Err(fault) if is_first => return Err(fault.into()),
            Err(fault) => {
                budget.spend(LIMIT_STEPS);
                self.obstacles.insert(format!("The brain broke a limit, {}.", at_line(&fault)));
                return Ok(Some(End::Unknown));
            }
        }
        Ok(progress.is_over.then(|| run.error.take().map_or(End::Done, End::Error)))
    }
}

impl<B: Inspect> Player for Replayed<'_, B> {
    type Run = Run<B::Mind>;
    type Key = (Vec<usize>, Body, Option<String>);

    fn start(&mut self, budget: &mut Budget) -> Self::Run {
        budget.spend(START_STEPS);
        let body = Body::new(self.model, self.opening.senses.clone(), self.opening.event);
        Run { mind: None, body, error: None, paid: 0 }
    }

    fn play_frame(
        &mut self,
        run: &mut Self::Run,
        forks: &mut Forks,
        moves: &mut Vec<ActionId>,
        budget: &mut Budget,
    ) -> Result<Option<End>, Diagnostic> {
        let mut orders = Orders::new();
        if let Some(end) = self.think(run, forks, &mut orders, budget)? {
            if let Some(mind) = &run.mind {
                self.look_at(mind, budget);
            }
            return Ok(Some(end));
        }
        let body = &mut run.body;
        for order in orders.iter() {
            match order {
                Order::Start(goal) => {
                    let task = self.model.task(goal.action, &body.senses, |at, values| {
                        values.contains(goal.args[at])
                    });
                    body.start(task);
                }
                Order::Cancel => body.cancel(),
                Order::Do(goal) => body.do_at_once(self.model, goal.action, moves),
            }
        }
        body.play_frame(self.model, forks, moves);
        Ok(None)
    }

    fn key(&mut self, run: &Self::Run, budget: &mut Budget) -> Option<Self::Key> {
        let Some(parts) = self.look_at(run.mind.as_ref()?, budget) else {
            self.obstacles.insert(NOT_COMPARED.into());
            return None;
        };
        let parts = parts.into_iter().map(|part| self.parts.insert_full(part).0);
        Some((parts.collect(), run.body.clone(), run.error.clone()))
    }

    fn copy(_: &Self::Run) -> Option<Self::Run> {
        None
    }
}
