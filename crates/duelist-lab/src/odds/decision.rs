//! Runs one decision, and says what it came to.

use std::cell::Cell;

use duelist_core::{
    ActId, ActionId, Dice, Examine, Fault, Frames, Harm, Inspect, Note, Orders, OutcomeId,
    ScopeKind, Site, Trace, Value, View,
};
use duelist_lang::Diagnostic;

use super::{
    Situation,
    mistakes::Mistakes,
    paths::{Fork, MAX_PATHS, Paths, Walked},
    tiles::Report,
};
use crate::mishap::at_line;

/// What parts the orders and the changes to memory in the name of an outcome that tells them all.
pub(super) const BETWEEN_DETAILS: &str = "; ";

/// What the trace of one decision said.
#[derive(Default)]
pub(super) struct Decision {
    pub outcome: Option<OutcomeId>,
    pub act: Option<ActId>,
    /// Its instant actions, in order. `None` is a `replan`.
    pub instants: Vec<Option<ActionId>>,
    /// The goals that it left in the queue, head first.
    pub queued: Vec<ActionId>,
    /// The goal that it ordered, whenever that was queued.
    ordered: Option<ActionId>,
    pub remarks: Vec<String>,
    pub handled: bool,
    pub fault: Option<Fault>,
    pub read: Dependencies,
    pub report: Report,
}

impl Decision {
    /// Its orders as the game gets them. An instant action is done at once, but a goal starts only
    /// at the end of the turn, or later.
    fn sequence(&self) -> impl Iterator<Item = Option<ActionId>> {
        self.instants.iter().copied().chain(self.queued.iter().copied().map(Some))
    }
}

/// What one or more decisions depended on, in the order in which they came to it.
#[derive(Default)]
pub(super) struct Dependencies {
    /// By offset.
    pub senses: Vec<u32>,
    /// What a brain that reports its bounds read of its own, with the first value that it found.
    pub recalled: Vec<(String, String)>,
}

impl Dependencies {
    pub(super) fn add(&mut self, other: &Dependencies) {
        other.senses.iter().for_each(|&offset| self.sense(offset));
        other.recalled.iter().for_each(|(key, value)| self.recall(key, value));
    }

    fn sense(&mut self, offset: u32) {
        if !self.senses.contains(&offset) {
            self.senses.push(offset);
        }
    }

    fn recall(&mut self, key: &str, value: &str) {
        if self.recalled.iter().all(|(known, _)| known != key) {
            self.recalled.push((key.into(), value.into()));
        }
    }
}

struct Listener<'a, B> {
    brain: &'a B,
    decision: Decision,
    mistakes: &'a Mistakes,
    /// The rest of the turn cannot change the decision's name.
    settled: &'a Cell<bool>,
    whole_sequence: bool,
    handlers_only: bool,
}

impl<B: Inspect> Trace for Listener<'_, B> {
    const DETAILED: bool = true;

    fn act(&mut self, _: Site, act: ActId) {
        if !self.settled.get() {
            self.decision.act.get_or_insert(act);
            self.settled.set(!self.whole_sequence && self.brain.outcomes().is_empty());
        }
    }

    fn mistake(&mut self, site: Site, describe: impl FnOnce() -> Fault) {
        let is_past_the_handlers = self.handlers_only && self.settled.get();
        if !is_past_the_handlers {
            self.mistakes.add(site, describe);
        }
    }

    fn note(&mut self, note: Note<'_>) {
        match note {
            // A brain may tell its bounds only at the end of its turn.
            Note::Bounded { .. } => self.decision.report.note(note),
            _ if self.settled.get() => {}
            Note::Reached { site } if self.handlers_only => {
                let kind = self.brain.scope(site).map(|scope| scope.kind);
                self.settled.set(matches!(kind, Some(ScopeKind::Block | ScopeKind::Rule)));
            }
            Note::Sensed { offset } => self.decision.read.sense(offset),
            Note::Recalled { key, value } => self.decision.read.recall(key, value),
            Note::Remark { text, .. } => self.decision.remarks.push(text.into()),
            Note::Outcome { outcome, .. } => self.decision.outcome = Some(outcome),
            Note::Handled { .. } | Note::Applied { .. } => self.decision.handled = true,
            Note::Cleared { .. } => {
                self.decision.queued.clear();
                if self.handlers_only {
                    self.decision.instants.push(None);
                }
            }
            Note::Did { goal, .. } => self.decision.instants.push(Some(goal.action)),
            Note::Ordered { goal } => self.decision.ordered = Some(goal.action),
            Note::Queued { site, goal } => {
                self.decision.queued.push(goal.goal.action);
                let unnamed = self.brain.acts().is_empty() && self.brain.outcomes().is_empty();
                self.settled.set(unnamed && !self.whole_sequence && !self.brain.may_drop(site));
            }
            _ => self.decision.report.note(note),
        }
    }
}

/// Listens while a mind is set up, which runs its `enter` blocks. What is read and tested then can
/// bear on the decision.
struct SetupListener<'a, 'b, B> {
    listener: &'a mut Listener<'b, B>,
    /// The goals that are queued then come before those of the decision.
    keeps_goals: bool,
    /// So do the instant actions, as on an agent's first turn.
    keeps_instants: bool,
}

impl<B: Inspect> Trace for SetupListener<'_, '_, B> {
    const DETAILED: bool = true;

    fn mistake(&mut self, site: Site, describe: impl FnOnce() -> Fault) {
        self.listener.mistake(site, describe);
    }

    fn note(&mut self, note: Note<'_>) {
        match note {
            Note::Sensed { .. } | Note::Bounded { .. } | Note::Alike { .. } => {
                self.listener.note(note)
            }
            Note::Cleared { .. } if self.keeps_goals => self.listener.note(note),
            Note::Queued { goal, .. } if self.keeps_goals => {
                self.listener.decision.queued.push(goal.goal.action);
            }
            Note::Did { .. } if self.keeps_instants => self.listener.note(note),
            _ => {}
        }
    }
}

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    pub(super) fn decide(
        &self,
        senses: &[Value],
        dice: &mut impl Dice,
        settled: &Cell<bool>,
    ) -> Result<Decision, Diagnostic> {
        let brain = self.brain();
        let handlers_only = self.handlers_only;
        let events = self.event.as_slice();
        let committed = handlers_only || self.committed == Some(true);
        let view = View::new(senses).hearing(events).after(Frames(0)).committed(committed);
        let decision = Decision::default();
        let may_fail =
            brain.needs_whole_turn() || self.symbolic.as_ref().is_some_and(|it| it.may_fail);
        let whole_sequence =
            self.deep || handlers_only || may_fail || brain.is_described_by_moves();
        let mistakes = &self.mistakes;
        let mut listener =
            Listener { brain, decision, mistakes, settled, whole_sequence, handlers_only };
        settled.set(false);
        let is_first_turn = self.program_staging.first_turn() != Some(false);
        let keeps_goals = !handlers_only && is_first_turn && brain.keeps_opening_goals();
        let keeps_instants = keeps_goals && self.deep && !self.has_staged_state;
        let mut prelude = SetupListener { listener: &mut listener, keeps_goals, keeps_instants };
        let mind = brain.staged_mind(&self.staging, &view, dice, &mut prelude);
        let thought = mind.and_then(|mut mind| {
            // No rule runs before the handlers, so those that are asked depend on this.
            if let Some(state) = brain.state(&mind).filter(|_| handlers_only) {
                listener.decision.read.recall("state", &brain.states()[state.index()]);
            }
            brain.think(&mut mind, &view, dice, &mut listener, &mut Orders::new())
        });
        match thought.err() {
            Some(fault) if fault.harm() == Harm::Brain => Err(fault.into()),
            fault => Ok(Decision { fault: fault.filter(|_| !settled.get()), ..listener.decision }),
        }
    }

    pub(super) fn decides(&self, site: Site) -> bool {
        if let Some(deciding) = &self.symbolic {
            return deciding.sites.contains(&site);
        }
        *self.deciding.borrow_mut().entry(site).or_insert_with(|| self.brain().decides(site))
    }

    /// Calls `visit` with each way that the decision can go, and the answers that led to it.
    /// `walked` counts the paths of one whole question, which a map makes many calls for.
    pub(super) fn each_path(
        &self,
        senses: &[Value],
        walked: &Walked,
        mut visit: impl FnMut(&Decision, &[Fork]),
    ) -> Result<(), Diagnostic> {
        let settled = Cell::new(false);
        let mut paths = Paths::new(|site| !settled.get() && self.decides(site));
        let begun_at = walked.get();
        loop {
            let decision = self.decide(senses, &mut paths, &settled)?;
            visit(&decision, paths.forks());
            walked.set(walked.get() + 1);
            let is_hopeless =
                walked.get() - begun_at == MAX_PATHS / 500 && self.has_too_many_paths(senses);
            if is_hopeless || walked.get() + paths.ahead() > MAX_PATHS {
                let message = "exact odds here need more than the limit of 10 million paths";
                return Err(Diagnostic::new(message)
                    .help("estimate one decision's odds with `--sample 100k`"));
            }
            if !paths.advance() {
                return Ok(());
            }
        }
    }

    /// Spares the walk up to the limit. By Markov's inequality, 32 estimates are all over twice the
    /// true count at most once in 2^32 times.
    fn has_too_many_paths(&self, senses: &[Value]) -> bool {
        const PROBES: u64 = 16;
        let probe = |seed| {
            let settled = Cell::new(false);
            let mut path = Paths::at_random(|site| !settled.get() && self.decides(site), seed);
            self.decide(senses, &mut path, &settled).map_or(0.0, |_| path.estimate())
        };
        let mean =
            |nth| (nth * PROBES..).take(PROBES as usize).map(probe).sum::<f64>() / PROBES as f64;
        (0..32).all(|nth| mean(nth) > 2.0 * MAX_PATHS as f64)
    }

    /// The moves among what a decision queued.
    pub(super) fn moves(&self, decision: &Decision) -> impl Iterator<Item = ActionId> {
        let first = self.schema().moves().map(|(_, first)| first);
        let queued = decision.sequence().flatten();
        queued.filter(move |&action| first.is_some_and(|first| action >= first))
    }

    /// Whether each outcome is told with the moves that it can queue.
    pub(super) fn lists_moves(&self) -> bool {
        self.brain().is_described_by_moves() && !self.deep && !self.handlers_only
    }

    pub(super) fn name(&self, decision: &Decision) -> String {
        let mut name = self.name_without_details(decision);
        for detail in &decision.report.details {
            name += BETWEEN_DETAILS;
            name += detail;
        }
        name
    }

    fn name_without_details(&self, decision: &Decision) -> String {
        let brain = self.brain();
        let actions = self.schema().actions();
        let action =
            |id: Option<ActionId>| id.map_or("replan", |id| actions[id.index()].name.as_str());
        let title = match (decision.outcome, decision.act) {
            (Some(outcome), _) => Some(&brain.outcomes()[outcome.index()]),
            (None, act) => act.map(|act| &brain.acts()[act.index()]),
        };
        // A script without acts nearly always begins by closing in, which tells nothing apart.
        let first_move = self.moves(decision).next().filter(|_| brain.is_described_by_moves());
        let first_goal = decision.queued.first().copied().or(decision.ordered);
        let first = first_move.or(first_goal).or(decision.instants.first().copied().flatten());
        let sequence: Vec<_> = decision.sequence().map(action).collect();
        let whole_sequence = (self.deep || self.handlers_only) && !sequence.is_empty();
        match (&decision.fault, title) {
            (Some(fault), title) if fault.harm() == Harm::Turn => {
                let act = title.map(|act| format!(" in {act}")).unwrap_or_default();
                format!("error{act}, {}", at_line(fault))
            }
            (Some(fault), _) => format!("error: {fault}"),
            _ if self.handlers_only && !decision.handled => "not handled".into(),
            (_, Some(title)) if whole_sequence => format!("{title}: {}", sequence.join(", ")),
            (_, Some(title)) => title.clone(),
            _ if whole_sequence => sequence.join(", "),
            _ => first.map_or("nothing", |id| action(Some(id))).into(),
        }
    }
}
