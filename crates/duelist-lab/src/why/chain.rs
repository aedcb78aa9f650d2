//! Follows a decision back through goals, events, observers and effects.

use duelist_core::{Entry, Event, Examine, Frames, Inspect, Kind, Link, Member, ScopeKind};
use duelist_lang::Diagnostic;

use super::{Cause, Explanation, Recording, recording::KeptNote};

/// Something that has a cause. Each leads only to something earlier, so a chain ends.
#[derive(Clone, Copy)]
enum Lead {
    /// A step of the brain.
    TraceStep(usize),
    /// An entry of the log.
    Entry(usize),
}

impl<W: Examine, B: Inspect> Recording<'_, W, B> {
    /// The frames on which the fighter began the move with this name or id, or the act.
    pub fn uses(&self, name_or_id: &str) -> Result<Vec<Frames>, Diagnostic> {
        let moves = &self.role().moves;
        let acts = self.brain().acts();
        let as_move = moves.iter().position(|own| own.is(name_or_id)).map(|at| (Kind::Move, at));
        let as_act = || acts.iter().position(|own| own == name_or_id).map(|at| (Kind::Act, at));
        let Some((kind, wanted)) = as_move.or_else(as_act) else {
            let error = Diagnostic::new(format!(
                "{} has no move or act called `{name_or_id}`",
                self.role().name
            ));
            return Err(error.suggest(name_or_id, moves.iter().map(|own| &own.name).chain(acts)));
        };
        let uses =
            self.log.iter().filter(|(_, e)| self.is_own(e, kind) && e.subject as usize == wanted);
        Ok(uses.map(|&(frame, _)| frame).collect())
    }

    /// Explains each move that the fighter began on `frame`, or else its last decision up to then.
    pub fn why(&self, frame: Frames) -> Result<Explanation, Diagnostic> {
        self.check_frame(frame)?;
        let fighter = self.role().name.clone();
        if self.handovers.iter().rfind(|(from, _)| *from <= frame).is_some_and(|it| it.1) {
            let summary = format!("a person was giving {fighter}'s orders.");
            return Ok(Explanation { fighter, frame, summary, causes: Vec::new() });
        }
        let is_begun =
            |&at: &usize| self.log[at].0 == frame && self.is_own(&self.log[at].1, Kind::Move);
        // In a game's recording, instant actions and a goal can begin together.
        let began = Vec::from_iter((0..self.log.len()).filter(is_begun));
        let (summary, causes) = match self.last_decision(frame) {
            _ if !began.is_empty() => {
                let moves =
                    began.iter().map(|&entry| self.matchup.subject(self.log[entry].1).to_string());
                let causes =
                    began.iter().flat_map(|&entry| self.causes(self.order_of(entry), false));
                (
                    format!("{fighter} began {}.", Vec::from_iter(moves).join(" and ")),
                    causes.collect(),
                )
            }
            Some(step) => {
                (self.decision_summary(step, frame), self.causes(Some(self.origin(step)), true))
            }
            None => (format!("{fighter} had decided nothing yet."), Vec::new()),
        };
        Ok(Explanation { fighter, frame, summary, causes })
    }

    /// From a step back to its first cause.
    fn causes(&self, step: Option<usize>, is_whole_decision: bool) -> Vec<Cause> {
        let mut causes = Vec::new();
        let mut next = step.map(Lead::TraceStep);
        while let Some(lead) = next {
            next = match lead {
                Lead::TraceStep(at) => {
                    self.explain_step(at, is_whole_decision && causes.is_empty(), &mut causes)
                }
                Lead::Entry(at) => self.explain_entry(at, &mut causes),
            };
        }
        causes
    }

    pub(super) fn check_frame(&self, frame: Frames) -> Result<(), Diagnostic> {
        if frame > self.frames {
            let error = Diagnostic::new(format!("the fight has no frame {}", frame.0));
            return Err(error.help(format!("its frames run from 0 to {}", self.frames.0)));
        }
        Ok(())
    }

    fn is_own(&self, entry: &Entry, kind: Kind) -> bool {
        entry.seat == self.seat && entry.kind == kind
    }

    fn last_step(&self, before: usize, wanted: impl Fn(&KeptNote) -> bool) -> Option<usize> {
        self.steps[..before].iter().rposition(|step| wanted(&step.did))
    }

    fn last_entry(&self, before: usize, wanted: impl Fn(&Entry) -> bool) -> Option<usize> {
        self.log[..before].iter().rposition(|(_, entry)| wanted(entry))
    }

    /// The step that best stands for the last turn, up to `frame`, that came to anything.
    fn last_decision(&self, frame: Frames) -> Option<usize> {
        let end = self.steps_through(frame);
        let last = self.last_step(end, |did| {
            matches!(
                did,
                KeptNote::Order { .. }
                    | KeptNote::Queue(_)
                    | KeptNote::Do(_)
                    | KeptNote::Name(_)
                    | KeptNote::Become(_)
            )
        })?;
        let name = self.last_step(end, |did| matches!(did, KeptNote::Name(_)));
        Some(name.filter(|&name| name >= self.steps[last].turn).unwrap_or(last))
    }

    fn origin(&self, step: usize) -> usize {
        if let KeptNote::Order { queued } = self.steps[step].did { queued } else { step }
    }

    fn decision_summary(&self, step: usize, asked: Frames) -> String {
        let fighter = &self.role().name;
        let when = self.steps[step].frame;
        let what = match self.steps[step].did {
            KeptNote::Order { queued } => self.deed(queued).replacen("queued", "ordered", 1),
            _ => self.deed(step),
        };
        match when == asked {
            true => format!("{fighter} {what}."),
            false => {
                format!("{fighter} decided nothing new. Last, on frame {}, it {what}.", when.0)
            }
        }
    }

    /// What a step did, in the past tense.
    fn deed(&self, step: usize) -> String {
        match self.steps[step].did {
            KeptNote::Queue(goal) => format!("queued {}", self.action_name(goal.action)),
            KeptNote::Do(goal) => format!("did {}", self.action_name(goal.action)),
            KeptNote::Name(outcome) => {
                format!("came to {}", self.brain().outcomes()[outcome.index()])
            }
            KeptNote::Become(state) => format!("entered {}", self.brain().states()[state.index()]),
            _ => "acted".into(),
        }
    }

    /// The step that queued or did the move that the entry at `at` begins.
    fn order_of(&self, at: usize) -> Option<usize> {
        let (frame, entry) = self.log[at];
        let end = self.steps_through(frame);
        let action = self.role().schema.action(&self.matchup.subject(entry).name);
        let is_it = |queued: usize| matches!(self.steps[queued].did, KeptNote::Queue(goal) if Some(goal.action) == action);
        let ordered =
            self.last_step(end, |did| matches!(*did, KeptNote::Order { queued } if is_it(queued)));
        let done = self
            .last_step(end, |did| matches!(did, KeptNote::Do(goal) if Some(goal.action) == action));
        let any =
            || self.last_step(end, |did| matches!(did, KeptNote::Do(_) | KeptNote::Order { .. }));
        ordered.or(done).or_else(any).map(|step| self.origin(step))
    }

    /// `the plan of Attack, through act Roar and routine strike,`
    pub(super) fn who(&self, step: usize) -> String {
        let found = self.whereabouts(step);
        let mut titles: Vec<_> = found.scopes.iter().map(|scope| scope.title.clone()).collect();
        if let Some(KeptNote::Handle(event)) = found.handled.map(|at| &self.steps[at].did) {
            titles[0] = format!("the handler of {}", self.event_name(*event));
        }
        match titles.split_first() {
            None => "the brain".into(),
            Some((root, [])) => root.clone(),
            Some((root, calls)) => format!("{root}, through {},", calls.join(" > ")),
        }
    }

    fn explain_step(
        &self,
        at: usize,
        to_end_of_turn: bool,
        causes: &mut Vec<Cause>,
    ) -> Option<Lead> {
        let step = &self.steps[at];
        let found = self.whereabouts(at);
        let is_later = |later: &usize| to_end_of_turn && self.steps[*later].turn == step.turn;
        let last = (at..self.steps.len()).take_while(is_later).last().unwrap_or(at);
        let calls = self.whereabouts(last).calls;
        let mut steps: Vec<_> =
            (found.start..=last).filter_map(|at| self.reason(at, calls.contains(&at))).collect();
        steps.dedup_by(|a, b| a == b && a.probability.is_none());
        causes.push(Cause {
            frame: step.frame,
            summary: sentence(&self.who(at), &self.deed(at)),
            steps,
        });

        if let Some((handled, KeptNote::Handle(event))) =
            found.handled.map(|at| (at, &self.steps[at].did))
        {
            causes.extend(self.observer(handled, *event));
            return self.source_of(handled, *event).map(Lead::Entry);
        }
        // A state that was entered on this turn is among the steps already.
        let entered = self
            .last_step(at, |did| matches!(did, KeptNote::Become(_)))
            .filter(|&at| at < step.turn);
        let is_planned = found.scopes.first().is_some_and(|root| root.kind == ScopeKind::Block);
        causes.extend(entered.filter(|_| is_planned).map(|entered| Cause {
            frame: self.steps[entered].frame,
            summary: sentence(
                &self.who(entered),
                &format!("{}, where it has been since", self.deed(entered)),
            ),
            steps: Vec::from_iter(self.reason(entered, false)),
        }));
        None
    }

    /// The observer that let an event through to the handler at `handled`.
    fn observer(&self, handled: usize, event: Event) -> Option<Cause> {
        let member = self
            .carried(event)
            .filter(|_| self.role().schema.events()[event.id.index()].watched)?;
        let is_it = |did: &KeptNote| matches!(*did, KeptNote::Watch { member: Some(own), on: true } if own == event.value);
        let at = self.last_step(handled, is_it)?;
        let deed = format!("left the observer on {member}, and nothing had dropped it");
        let steps = Vec::from_iter(self.reason(at, false));
        Some(Cause { frame: self.steps[at].frame, summary: sentence(&self.who(at), &deed), steps })
    }

    /// The entry of the log that raised an event, if the log shows it.
    fn source_of(&self, handled: usize, event: Event) -> Option<usize> {
        let frame = self.steps[handled].frame;
        let before = self.log.partition_point(|(at, _)| *at < frame);
        match self.carried(event).filter(|member| self.role().effects.contains(member)) {
            Some(effect) => {
                // A pulse can come and go on one frame, and then either entry will do: both lead back.
                let is_change =
                    |e: &Entry| self.is_own(e, Kind::Effect) || self.is_own(e, Kind::EffectEnd);
                self.last_entry(before, |e| is_change(e) && self.matchup.subject(*e) == *effect)
            }
            None => {
                let touches =
                    |e: &Entry| e.target.is_some_and(|to| to == self.seat || e.seat == self.seat);
                self.last_entry(before, touches).filter(|&at| self.log[at].0.0 + 1 == frame.0)
            }
        }
    }

    fn explain_entry(&self, at: usize, causes: &mut Vec<Cause>) -> Option<Lead> {
        let (frame, entry) = self.log[at];
        let what = self.matchup.subject(entry);
        let doer = &self.matchup.role(entry.seat).name;
        let (summary, next) = match entry.kind {
            Kind::Effect => self.arrival(at, &what),
            Kind::EffectEnd => {
                let arrived = self
                    .last_entry(at, |e| self.is_own(e, Kind::Effect) && e.subject == entry.subject);
                (format!("The effect {what} ended."), arrived.map(Lead::Entry))
            }
            _ => {
                let target = entry.target.map_or("nobody", |seat| &self.matchup.role(seat).name);
                (format!("The {what} of {doer} reached {target}."), None)
            }
        };
        causes.push(Cause { frame, summary, steps: Vec::new() });
        next
    }

    /// What brought the effect of the entry at `at`.
    fn arrival(&self, at: usize, what: &Member) -> (String, Option<Lead>) {
        let (frame, entry) = self.log[at];
        let links = self.matchup.world().links(self.seat);
        let precedes = |e: &Entry| {
            self.is_own(e, Kind::EffectEnd)
                && links.contains(&Link::Succeeds { effect: e.subject, next: entry.subject })
        };
        if let Some(ended) =
            self.last_entry(at, precedes).filter(|&ended| self.log[ended].0 == frame)
        {
            let before = self.matchup.subject(self.log[ended].1);
            return (
                format!("The effect {what} took over from {before}."),
                Some(Lead::Entry(ended)),
            );
        }
        let playing = self.last_entry(at, |e| self.is_own(e, Kind::Move)).filter(|&began| {
            let applies = |link: &Link| matches!(*link, Link::Applies { by_move, .. } if by_move == self.log[began].1.subject);
            links.iter().any(|link| applies(link) && link.brings() == Some(entry.subject))
        });
        let Some(began) = playing else { return (format!("The effect {what} arrived."), None) };
        let since = self.log[began].0.0;
        let by = self.matchup.subject(self.log[began].1);
        let summary = format!("The effect {what} came from {by}, which began on frame {since}.");
        (summary, self.order_of(began).map(Lead::TraceStep))
    }
}

pub(super) fn sentence(who: &str, deed: &str) -> String {
    let mut letters = who.chars();
    format!(
        "{}{} {deed}.",
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase)),
        letters.as_str()
    )
}
