//! Plays a `.brain` program. The symbolic executor takes each step of a turn, so a roll is split only
//! as far as the combo depends on it. The timers are kept here.

mod lifetimes;
mod opening;
mod run;
mod slice;
mod steps;

use std::{collections::BTreeSet, rc::Rc};

use duelist_core::{ActionId, Event, Inspect, Value};
use duelist_lang::{
    Diagnostic, Program,
    symbolic::{Executor, NO_ACTION, OpenMind, Terms, Word, WordKind},
};
use rustc_hash::FxHashMap;

use super::{
    ComboOptions, Found, Opening,
    body::{Body, Model},
    budget::Budget,
    forks::Forks,
    graph::End,
    search::{Player, Search},
};
use run::{Queued, Run};
use slice::{Kept, Slice};
use steps::{Outcomes, Reader, Step};

/// The outcomes of no more steps than this are remembered at once.
const MAX_REMEMBERED: usize = 20_000;

/// All that a step depends on: the words, the senses, the head of the queue and its length.
type Inputs = (Step, Option<Vec<Value>>, Vec<Value>, Value, usize);

struct ProgramPlayer<'a, B: Inspect> {
    program: &'a Program,
    opening: &'a Opening<'a, B>,
    model: Model<'a>,
    words: Vec<Word>,
    slice: Slice,
    later_decisions: u32,
    remembered: FxHashMap<Inputs, Option<Rc<Outcomes>>>,
    /// By word: whether it has ever been anything but 0.
    was_set: Vec<bool>,
}

/// One turn in the taking.
struct Turn<'a> {
    run: &'a mut Run,
    forks: &'a mut Forks,
    budget: &'a mut Budget,
    instants: Vec<ActionId>,
}

pub(super) fn search<B: Inspect>(
    program: &Program,
    opening: &Opening<'_, B>,
    model: &Model<'_>,
    options: &ComboOptions,
) -> Result<Found, Diagnostic> {
    let words = program.words();
    let slice = Slice::of(program, &words, model, &opening.senses, options.decisions > 1);
    let mut model = model.clone();
    model.is_followed.clone_from(&slice.effects);
    model.last_clock = slice.last_clock;
    let mut player = ProgramPlayer {
        program,
        opening,
        model,
        was_set: vec![false; words.len()],
        words,
        slice,
        later_decisions: options.decisions - 1,
        remembered: FxHashMap::default(),
    };
    let findings = Search::run(&mut player, options.budget)?;
    Ok(Found { graph: findings.graph, obstacles: BTreeSet::new(), awaited: player.awaited() })
}

/// A word's value one frame later.
fn ticked(kind: &WordKind, value: Value) -> Value {
    match kind {
        WordKind::Countdown => value.max(1) - 1,
        WordKind::Stopwatch | WordKind::Since(_) | WordKind::ArmClock(_) => value.saturating_add(1),
        _ => value,
    }
}

impl<B: Inspect> ProgramPlayer<'_, B> {
    fn awaited(&self) -> BTreeSet<usize> {
        let was_watched = |&effect: &usize| {
            let event = Event { id: self.model.effects[effect].arrived, value: effect as Value };
            let word = opening::watch_word(self.program, &self.words, event);
            word.is_none_or(|word| self.was_set[word])
        };
        self.slice.handled.iter().copied().filter(was_watched).collect()
    }

    /// The steps of the machine's turn, in its order. The error is how the combo ends.
    fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), End> {
        if turn.run.words.is_none() && !self.opening.handlers_only {
            return self.take_step(turn, Step::Decide);
        }
        self.tick(turn.run);
        if !turn.run.body.events.is_empty() {
            self.take_step(turn, Step::Hear(turn.run.body.events.clone()))?;
        }
        turn.run.settle(turn.forks);
        if turn.run.body.is_committed(&self.model) {
            return self.take_step(turn, Step::Frames);
        }
        if turn.run.queue.is_empty() {
            turn.run.use_decision()?;
            return self.take_step(turn, Step::Decide);
        }
        self.take_step(turn, Step::Rules)?;
        self.take_step(turn, Step::Frames)?;
        if turn.run.queue.is_empty() {
            turn.run.use_decision()?;
            self.take_step(turn, Step::Plan)?;
        }
        Ok(())
    }

    /// Advances the timers, and starts the cooldown of a goal that has just begun.
    fn tick(&self, run: &mut Run) {
        let begun = run.queue.first().filter(|_| run.body.started).map(|goal| goal.task.action);
        let Some(values) = &mut run.words else { return };
        for ((value, word), kept) in values.iter_mut().zip(&self.words).zip(&self.slice.words) {
            let Kept::UpTo(last) = *kept else { continue };
            if begun.is_some_and(|action| word.kind == WordKind::Since(action)) {
                *value = 0;
            }
            *value = ticked(&word.kind, *value).min(last);
        }
    }

    fn take_step(&mut self, turn: &mut Turn<'_>, step: Step) -> Result<(), End> {
        let run = &mut *turn.run;
        let head = run.queue.first().map_or(NO_ACTION, |goal| goal.task.action.0 as Value);
        let inputs = (step, run.words.take(), run.body.senses.clone(), head, run.queue.len());
        let outcomes = self.outcomes(inputs, turn.budget).ok_or(End::Unknown)?;
        let nth = turn.forks.choose(outcomes.len() as u64, |nth| outcomes[nth as usize].1.clone());
        let (outcome, _) = outcomes.get(nth as usize).ok_or(End::Unknown)?;
        if let Some(fault) = &outcome.fault {
            return Err(End::Error(fault.clone()));
        }
        run.words = Some(outcome.words.clone());
        if outcome.has_cleared {
            run.stop_goal();
            run.queue.clear();
        }
        run.queue.extend_from_slice(&outcome.goals);
        turn.instants.extend(&outcome.instants);
        Ok(())
    }

    fn outcomes(&mut self, inputs: Inputs, budget: &mut Budget) -> Option<Rc<Outcomes>> {
        if let Some(known) = self.remembered.get(&inputs) {
            return known.clone();
        }
        let outcomes = self.execute(&inputs, budget).map(Rc::new);
        for (outcome, _) in outcomes.iter().flat_map(|outcomes| outcomes.iter()) {
            for (was_set, &value) in self.was_set.iter_mut().zip(&outcome.words) {
                *was_set |= value != 0;
            }
        }
        if self.remembered.len() == MAX_REMEMBERED {
            self.remembered.clear();
        }
        self.remembered.insert(inputs, outcomes.clone());
        outcomes
    }

    fn execute(&self, inputs: &Inputs, budget: &mut Budget) -> Option<Outcomes> {
        let (step, words, senses, head, queued) = inputs;
        let terms = &mut Terms::default();
        let turn = match words {
            None => {
                let staging = self.opening.program_staging;
                opening::turn(self.program, &self.words, staging, senses, step, terms)
            }
            Some(words) => {
                let senses: Vec<_> = senses.iter().map(|&value| terms.constant(value)).collect();
                let mind = OpenMind {
                    words: words.iter().map(|&value| terms.constant(value)).collect(),
                    head: terms.constant(*head),
                    queued: terms.constant(*queued as Value),
                };
                let carried = step.carried(terms);
                let mut executor = Executor::new(self.program, terms, &senses, &mind);
                step.take(&mut executor, &carried);
                executor.finish()
            }
        };
        let reader = Reader { model: &self.model, kept: &self.slice.words, senses };
        reader.outcomes(terms, &turn, budget)
    }

    /// A goal with the default of each argument, and no limit to its time.
    fn plain_goal(&self, action: ActionId) -> Queued {
        let params = &self.program.schema().actions()[action.index()].params;
        let task = self.model.task(action, &self.opening.senses, |at, values| {
            values.contains(params.get(at).and_then(|param| param.default).unwrap_or(0))
        });
        Queued { task, lifetime: None, life_succeeds: false, optional: false }
    }
}

impl<B: Inspect> Player for ProgramPlayer<'_, B> {
    type Run = Run;
    type Key = Run;

    fn start(&mut self, _: &mut Budget) -> Run {
        let doing = self.opening.program_staging.doing().flatten();
        Run {
            words: None,
            queue: Vec::from_iter(doing.map(|action| self.plain_goal(action))),
            is_running: false,
            life: None,
            decisions_left: self.later_decisions,
            body: Body::new(&self.model, self.opening.senses.clone(), self.opening.event),
        }
    }

    fn play_frame(
        &mut self,
        run: &mut Run,
        forks: &mut Forks,
        moves: &mut Vec<ActionId>,
        budget: &mut Budget,
    ) -> Result<Option<End>, Diagnostic> {
        let mut turn = Turn { run, forks, budget, instants: Vec::new() };
        let end = self.take_turn(&mut turn).err();
        for action in turn.instants {
            run.body.do_at_once(&self.model, action, moves);
        }
        if end.is_none() {
            run.order_head(&self.model, forks);
            run.body.play_frame(&self.model, forks, moves);
        }
        Ok(end)
    }

    fn key(&mut self, run: &Run, _: &mut Budget) -> Option<Run> {
        Some(run.clone())
    }

    fn copy(run: &Run) -> Option<Run> {
        Some(run.clone())
    }
}
