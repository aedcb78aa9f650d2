//! Runs one decision, and says what it came to.

use std::cell::Cell;

use duelist_core::{
    ActId, ActionId, CERTAIN, Dice, Digest, Examine, Fault, Frames, Inspect, Note, Orders,
    OutcomeId, ScopeKind, Site, Trace, Value, View,
};
use duelist_lang::Diagnostic;

use super::{
    Situation,
    paths::{Fork, MAX_PATHS, Paths, Walked},
};

/// What the trace of one decision said.
#[derive(Default)]
pub(super) struct Decision {
    outcome: Option<OutcomeId>,
    act: Option<ActId>,
    /// What it queued or did, in order. `None` is a `replan`.
    sequence: Vec<Option<ActionId>>,
    /// The first goal that it queued or ordered.
    goal: Option<ActionId>,
    handled: bool,
    fault: Option<Fault>,
    /// The senses that it read.
    sensed: Vec<u32>,
    /// Covers every test and every question to the dice, but no sense's own value. Two situations
    /// with the same signatures are alike to the brain.
    pub signature: Digest,
}

impl Decision {
    pub(super) fn add_senses_to(&self, read: &mut Vec<u32>) {
        for offset in &self.sensed {
            if !read.contains(offset) {
                read.push(*offset);
            }
        }
    }
}

struct Listener<'a, B> {
    brain: &'a B,
    decides: &'a dyn Fn(Site) -> bool,
    decision: Decision,
    /// The rest of the turn cannot change the decision's name.
    settled: &'a Cell<bool>,
    whole_sequence: bool,
    handlers_only: bool,
}

impl<B: Inspect> Listener<'_, B> {
    fn sign(&mut self, site: Site, words: impl IntoIterator<Item = Value>) {
        words.into_iter().for_each(|word| self.decision.signature.add_pair(site.0, word as u32));
    }

    fn order(&mut self, site: Site, action: Option<ActionId>) {
        self.decision.sequence.push(action);
        self.sign(site, action.map(|action| action.0 as Value));
    }
}

impl<B: Inspect> Trace for Listener<'_, B> {
    const DETAILED: bool = true;

    fn act(&mut self, _: Site, act: ActId) {
        if !self.settled.get() {
            self.decision.act.get_or_insert(act);
            self.settled.set(!self.whole_sequence && self.brain.outcomes().is_empty());
        }
    }

    fn note(&mut self, note: Note<'_>) {
        match note {
            _ if self.settled.get() => {}
            Note::Reached { site } if self.handlers_only => {
                let kind = self.brain.scope(site).map(|scope| scope.kind);
                self.settled.set(matches!(kind, Some(ScopeKind::Block | ScopeKind::Rule)));
            }
            Note::Sensed { offset } => self.decision.sensed.push(offset),
            // Which side it fails on tells two stretches apart that a range lies between.
            Note::Test { site, value, pivot, passed, .. } => {
                self.sign(site, [passed.into(), (!passed && value < pivot).into()]);
            }
            Note::Chance { site, odds, .. } => self.sign(site, [odds.clamp(0, CERTAIN)]),
            Note::Pick { site, weights, .. } => self.sign(site, weights.iter().map(|&w| w.max(0))),
            Note::Best { site, chosen, .. } => self.sign(site, chosen.map(|arm| arm as Value)),
            Note::Roll { site, low, high, .. } if (self.decides)(site) => {
                self.sign(site, [low, high])
            }
            Note::Outcome { outcome, .. } => self.decision.outcome = Some(outcome),
            Note::Handled { .. } => self.decision.handled = true,
            Note::Cleared { site } if self.handlers_only => self.order(site, None),
            Note::Did { site, goal } => self.order(site, Some(goal.action)),
            Note::Ordered { goal } => _ = self.decision.goal.get_or_insert(goal.action),
            Note::Queued { site, goal } => {
                self.decision.goal.get_or_insert(goal.goal.action);
                self.order(site, Some(goal.goal.action));
                let unnamed = self.brain.acts().is_empty() && self.brain.outcomes().is_empty();
                self.settled.set(unnamed && !self.whole_sequence);
            }
            _ => {}
        }
    }
}

/// Listens while a mind is set up. What is read and tested then can bear on the decision, but what
/// is ordered then is no part of it.
struct Prelude<'a, 'b, B>(&'a mut Listener<'b, B>);

impl<B: Inspect> Trace for Prelude<'_, '_, B> {
    const DETAILED: bool = true;

    fn note(&mut self, note: Note<'_>) {
        use Note::{Best, Chance, Pick, Roll, Sensed, Test};
        if let Sensed { .. }
        | Test { .. }
        | Chance { .. }
        | Pick { .. }
        | Best { .. }
        | Roll { .. } = note
        {
            self.0.note(note);
        }
    }
}

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    pub(super) fn decide(
        &self,
        senses: &[Value],
        dice: &mut impl Dice,
        settled: &Cell<bool>,
    ) -> Decision {
        let (brain, handlers_only) = (self.brain(), self.event.is_some());
        let events = self.event.as_slice();
        let view =
            View { events, elapsed: Frames(0), committed: handlers_only, ..View::new(senses) };
        let (decision, whole_sequence) = (Decision::default(), self.deep || handlers_only);
        let decides = &|site| self.decides(site);
        let mut listener =
            Listener { brain, decides, decision, settled, whole_sequence, handlers_only };
        settled.set(false);
        let mind = brain.staged_mind(&self.staging, &view, dice, &mut Prelude(&mut listener));
        let thought = mind.and_then(|mut mind| {
            brain.think(&mut mind, &view, dice, &mut listener, &mut Orders::new())
        });
        Decision { fault: thought.err().filter(|_| !settled.get()), ..listener.decision }
    }

    fn decides(&self, site: Site) -> bool {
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
        loop {
            let decision = self.decide(senses, &mut paths, &settled);
            visit(&decision, paths.forks());
            walked.set(walked.get() + 1);
            if walked.get() + paths.ahead() > MAX_PATHS {
                let message = "exact odds here need more than the limit of 10 million paths";
                return Err(Diagnostic::new(message)
                    .help("estimate one decision's odds with `--sample 100k`"));
            }
            if !paths.advance() {
                return Ok(());
            }
        }
    }

    pub(super) fn name(&self, decision: &Decision) -> String {
        let (brain, actions) = (self.brain(), self.schema().actions());
        let action =
            |id: Option<ActionId>| id.map_or("replan", |id| actions[id.index()].name.as_str());
        let title = match (decision.outcome, decision.act) {
            (Some(outcome), _) => Some(&brain.outcomes()[outcome.index()]),
            (None, act) => act.map(|act| &brain.acts()[act.index()]),
        };
        let first = decision.goal.or(decision.sequence.first().copied().flatten());
        let sequence: Vec<_> = decision.sequence.iter().map(|&id| action(id)).collect();
        let whole_sequence = (self.deep || self.event.is_some()) && !sequence.is_empty();
        match (&decision.fault, title) {
            (Some(fault), _) => format!("error: {fault}"),
            _ if self.event.is_some() && !decision.handled => "not handled".into(),
            (_, Some(title)) if whole_sequence => format!("{title}: {}", sequence.join(", ")),
            (_, Some(title)) => title.clone(),
            _ if whole_sequence => sequence.join(", "),
            _ => first.map_or("nothing", |id| action(Some(id))).into(),
        }
    }
}
