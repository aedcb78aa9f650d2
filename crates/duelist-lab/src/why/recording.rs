//! Everything that one fighter thought in one fight.

use std::collections::{HashMap, VecDeque};

use duelist_core::{
    Dice, Ending, Entry, Event, Examine, Frames, Goal, Inspect, Memory, Note, Orders, OutcomeId,
    Point, Role, Scope, ScopeKind, Seat, Site, StateId, Value, View,
};

use crate::{Fight, FightError, Matchup, Observer};

/// A fight, with one fighter's reasoning kept so that it can be questioned.
pub struct Recording<'a, W, B> {
    pub(super) matchup: &'a Matchup<W, B>,
    pub(super) seat: Seat,
    /// Every step of every turn, in order.
    pub(super) steps: Vec<TraceStep>,
    pub(super) log: Vec<(Frames, Entry)>,
    pub(super) frames: Frames,
    /// The frames from which a person had the fighter, or with `false` its brain again.
    pub(super) handovers: Vec<(Frames, bool)>,
}

pub(super) struct TraceStep {
    pub frame: Frames,
    /// The position of the first step of its turn.
    pub turn: usize,
    pub site: Site,
    /// The way that it went, if it is a fork, as [`Routes`](duelist_core::Routes) counts them.
    pub branch: Option<(Point, u32)>,
    pub did: KeptNote,
}

/// A [`Note`] that has been kept. A position refers to an earlier step.
pub(super) enum KeptNote {
    Reach,
    Test {
        value: Value,
        pivot: Value,
        passed: bool,
    },
    Chance {
        odds: Value,
        passed: bool,
    },
    Choose {
        weights: Vec<Value>,
        chosen: Option<usize>,
        by_dice: bool,
    },
    Roll {
        low: Value,
        high: Value,
        value: Value,
    },
    Name(OutcomeId),
    Handle(Event),
    Become(StateId),
    Watch {
        member: Option<Value>,
        on: bool,
    },
    Queue(Goal),
    /// The goal that was queued at this position was handed to the world.
    Order {
        queued: usize,
    },
    /// These waiting goals were dropped: by the statement at the site, or by a failure ahead of them.
    Drop {
        queued: Vec<usize>,
        by_failure: bool,
    },
    Do(Goal),
    /// Something was read that the step at this position wrote.
    Recall {
        stored: usize,
    },
    /// It was written by the last of these statements, which the others led to.
    Store {
        key: String,
        by: Vec<Site>,
    },
    Remark(String),
}

#[derive(Default)]
pub(crate) struct Recorder {
    seat: Seat,
    /// How many goals, ahead of `queue`, were queued before the recording began.
    inherited: usize,
    steps: Vec<TraceStep>,
    log: Vec<(Frames, Entry)>,
    turn: usize,
    /// The goal queue, as the positions of the steps that filled it.
    queue: VecDeque<usize>,
    /// The position of every step that has queued a goal.
    queued: Vec<usize>,
    /// By key, the position of the last step that wrote it.
    stored: HashMap<String, usize>,
}

impl Observer for Recorder {
    const DETAILED: bool = true;

    fn entry(&mut self, frame: Frames, entry: Entry) {
        self.log.push((frame, entry));
    }

    fn note(&mut self, frame: Frames, seat: Seat, note: Note<'_>) {
        if let Some((site, did)) = (seat == self.seat).then(|| self.keep(note)).flatten() {
            self.steps.push(TraceStep { frame, turn: self.turn, site, branch: branch(note), did });
        }
    }

    fn restored(&mut self, _: Frames, seat: Seat, memory: &Memory) {
        if seat == self.seat {
            self.inherited = memory.goals.len();
            self.queue.clear();
        }
    }

    fn turn(&mut self, _: Frames, _: Seat, _: &View<'_>, _: &Orders) {
        self.turn = self.steps.len();
    }
}

fn branch(note: Note<'_>) -> Option<(Point, u32)> {
    match note {
        Note::Test { point, passed, .. } | Note::Chance { point, passed, .. } => {
            Some((point, passed.into()))
        }
        Note::Pick { point, weights: arms, chosen, .. }
        | Note::Best { point, scores: arms, chosen, .. } => {
            Some((point, chosen.unwrap_or(arms.len()) as u32))
        }
        _ => None,
    }
}

impl Recorder {
    pub(crate) fn new(seat: Seat, inherited: usize) -> Recorder {
        Recorder { seat, inherited, ..Recorder::default() }
    }

    pub(crate) fn close<W, B>(
        self,
        matchup: &Matchup<W, B>,
        frames: Frames,
        handovers: Vec<(Frames, bool)>,
    ) -> Recording<'_, W, B> {
        Recording { matchup, seat: self.seat, steps: self.steps, log: self.log, frames, handovers }
    }

    fn keep(&mut self, note: Note<'_>) -> Option<(Site, KeptNote)> {
        let choose = |weights: &[Value], chosen, by_dice| KeptNote::Choose {
            weights: weights.into(),
            chosen,
            by_dice,
        };
        Some(match note {
            Note::Reached { site } => (site, KeptNote::Reach),
            Note::Test { site, value, pivot, passed, .. } => {
                (site, KeptNote::Test { value, pivot, passed })
            }
            Note::Chance { site, odds, passed, .. } => (site, KeptNote::Chance { odds, passed }),
            Note::Pick { site, weights, chosen, .. } => (site, choose(weights, chosen, true)),
            Note::Best { site, scores, chosen, .. } => (site, choose(scores, chosen, false)),
            Note::Roll { site, low, high, value } => (site, KeptNote::Roll { low, high, value }),
            Note::Outcome { site, outcome } => (site, KeptNote::Name(outcome)),
            Note::Handled { site, event } => (site, KeptNote::Handle(event)),
            Note::Became { site, to, .. } => (site, KeptNote::Become(to)),
            Note::Watched { site, member, on } => (site, KeptNote::Watch { member, on }),
            Note::Did { site, goal } => (site, KeptNote::Do(goal)),
            Note::Queued { site, goal } => {
                self.queue.push_back(self.steps.len());
                self.queued.push(self.steps.len());
                (site, KeptNote::Queue(goal.goal))
            }
            Note::Ordered { .. } if self.inherited > 0 => return None,
            Note::Ended { ending } if self.inherited > 0 => {
                self.inherited -= 1;
                if ending == Ending::Failed {
                    self.inherited = 0;
                    self.queue.clear();
                }
                return None;
            }
            Note::Ordered { .. } => {
                let queued = *self.queue.front()?;
                (self.steps[queued].site, KeptNote::Order { queued })
            }
            Note::Cleared { site } => {
                self.inherited = 0;
                (site, KeptNote::Drop { queued: self.queue.drain(..).collect(), by_failure: false })
            }
            Note::Ended { ending } => {
                let site = self.steps[self.queue.pop_front()?].site;
                let queued = (ending == Ending::Failed).then(|| self.queue.drain(..).collect())?;
                (site, KeptNote::Drop { queued, by_failure: true })
            }
            Note::OrderedNth { nth } => {
                let queued = *self.queued.get(nth as usize)?;
                (self.steps[queued].site, KeptNote::Order { queued })
            }
            Note::DroppedNth { site, nth, by_failure } => {
                (site, KeptNote::Drop { queued: vec![*self.queued.get(nth as usize)?], by_failure })
            }
            Note::Stored { key, by } => {
                let site = *by.last()?;
                self.stored.insert(key.into(), self.steps.len());
                (site, KeptNote::Store { key: key.into(), by: by.into() })
            }
            Note::Recalled { key, .. } => {
                let stored = *self.stored.get(key)?;
                (self.steps[stored].site, KeptNote::Recall { stored })
            }
            Note::Remark { site, text } => (site, KeptNote::Remark(text.into())),
            _ => return None,
        })
    }
}

impl<'a, W: Examine, B: Inspect, D: Dice> Fight<'a, W, B, D> {
    /// Plays the fight to its end, keeping the reasoning of the fighter in `seat`.
    pub fn record(mut self, seat: Seat) -> Result<Recording<'a, W, B>, FightError> {
        let mut recorder = Recorder::new(seat, 0);
        let frames = self.finish(&mut recorder)?.frames;
        Ok(recorder.close(self.matchup, frames, Vec::new()))
    }
}

/// Where in the brain a step is, worked out from the statements that were reached before it.
#[derive(Default)]
pub(super) struct Location {
    /// The handler, rule or block, and then each routine that has been called and not left.
    pub scopes: Vec<Scope>,
    /// The position at which this handler began, or else the turn's rules and blocks.
    pub start: usize,
    /// The position at which this handler took its event.
    pub handled: Option<usize>,
    /// The positions of the statements that turned out to be calls.
    pub calls: Vec<usize>,
    last_reached: usize,
}

impl Location {
    /// Takes in the step at `at`.
    pub(super) fn advance(&mut self, brain: &impl Inspect, at: usize, step: &TraceStep) {
        if let KeptNote::Handle(_) = step.did {
            self.handled = Some(at);
        }
        let Some(scope) =
            matches!(step.did, KeptNote::Reach).then(|| brain.scope(step.site)).flatten()
        else {
            return;
        };
        let caller = std::mem::replace(&mut self.last_reached, at);
        let root = self.scopes.first();
        if let Some(depth) = self.scopes.iter().position(|open| *open == scope) {
            self.scopes.truncate(depth + 1);
            return;
        }
        if root.is_some() && matches!(scope.kind, ScopeKind::Routine | ScopeKind::Threshold) {
            self.calls.extend((scope.kind == ScopeKind::Routine).then_some(caller));
            self.scopes.push(scope);
            return;
        }
        if scope.kind == ScopeKind::Handler
            || root.is_none_or(|root| root.kind == ScopeKind::Handler)
        {
            self.start = at;
            self.handled = None;
        }
        self.scopes = vec![scope];
    }
}

impl<'a, W: Examine, B: Inspect> Recording<'a, W, B> {
    pub(super) fn brain(&self) -> &'a B {
        &self.matchup.brains()[self.seat.index()]
    }

    pub(super) fn role(&self) -> &'a Role {
        self.matchup.role(self.seat)
    }

    pub(super) fn whereabouts(&self, at: usize) -> Location {
        let turn = self.steps[at].turn;
        let mut found = Location { start: turn, ..Location::default() };
        (turn..=at).for_each(|at| found.advance(self.brain(), at, &self.steps[at]));
        found
    }

    /// How many steps there are up to the end of `frame`.
    pub(super) fn steps_through(&self, frame: Frames) -> usize {
        self.steps.partition_point(|step| step.frame <= frame)
    }
}
