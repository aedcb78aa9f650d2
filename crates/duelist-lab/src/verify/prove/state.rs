//! A state of a model, apart from its clocks.

use std::rc::Rc;

use duelist_core::{ActionId, Drift, EventId, Frames, StateId, Value};
use duelist_lang::symbolic::{ValueSet, WordKind};
use smallvec::SmallVec;

use super::{
    claim::Claim,
    model::{Clock, Model},
    zone::{Readings, UNBOUNDED, Zone},
};
use crate::verify::idleness::GoalKind;

/// The fighter at the start of a turn, or between two handlers of one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// One for each of [`Model::variables`].
    pub variables: Rc<[ValueSet]>,
    /// One for each of [`Model::senses`].
    pub senses: Rc<[ValueSet]>,
    /// One for each of [`Model::effects`].
    pub effects: SmallVec<[Hold; 16]>,
    pub queue: SmallVec<[Queued; 4]>,
    pub progress: Progress,
    pub body: Body,
    pub is_committed: bool,
    /// The events of kept effects that this turn has yet to offer to the handlers, in rising order.
    pub inbox: SmallVec<[(EventId, Value); 2]>,
    pub monitor: Monitor,
    pub turn: TurnSoFar,
}

/// The two reasons for having an effect.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Hold {
    pub is_applied: bool,
    pub is_carried: bool,
}

impl Hold {
    pub(super) fn is_held(self) -> bool {
        self.is_applied || self.is_carried
    }
}

/// An entry of the goal queue.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Queued {
    /// `None` stands for one or more folded goals in a row. A search for faults counts the goals, so
    /// there it stands for just one.
    pub action: Option<ActionId>,
    pub is_optional: bool,
    pub life: Option<Life>,
    pub manner: Manner,
}

/// A goal's time limit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Life {
    /// Running out of time is success.
    pub succeeds: bool,
    pub least: Value,
    pub most: Value,
}

/// What the arguments of a move say.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Manner {
    pub leads: bool,
    pub follows: bool,
    /// The most frames that it may aim for.
    pub aim: Value,
    pub may_lack_target: bool,
    pub may_fall_short: bool,
}

/// How the goal at the head of the queue is going.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Progress {
    /// It has not been ordered, or there is none.
    Unordered,
    Waiting,
    /// A move that has spent some frames of its aim.
    Aiming,
    Started,
    Succeeded,
    Failed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Body {
    Free,
    Staggered,
    /// In a move that the model has folded.
    InFoldedMove,
    InMove(Playing),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Playing {
    pub action: ActionId,
    /// Its position among [`Fighter::timelines`](super::fighter::Fighter::timelines).
    pub timeline: usize,
    /// The last frame on which something that the model keeps has happened.
    pub passed: Frames,
    pub leads: bool,
}

/// What the claim needs to remember of the fight so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Monitor {
    pub deeds: u32,
    /// A cue is waiting for its deed.
    pub is_owed: bool,
    pub is_idle: bool,
    pub is_standing: bool,
    pub goal_kind: GoalKind,
}

/// What has happened since the turn began.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct TurnSoFar {
    pub is_first: bool,
    /// The `enter` blocks of the first turn are still to run.
    pub must_enter: bool,
    pub hearing: Hearing,
    /// A kept countdown may have been set below 0, which lasts until the next turn.
    pub has_negative_countdown: bool,
    /// What instant actions have set, for the next turn: a position in [`Model::senses`], and a value.
    pub sets: Vec<(usize, Value)>,
    /// Counted only as far as the claim needs.
    pub instants: usize,
    pub has_deed: bool,
    pub has_cue: bool,
}

/// How far a turn has got with its events.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Hearing {
    /// The state that the turn began in, whose handlers are asked.
    pub state: StateId,
    /// The last handler that has taken an event. No earlier one can take another.
    pub last: Option<usize>,
    /// An event has gone unhandled, which is known only once every handler has been asked.
    pub is_over: bool,
    /// The events that have come, in a world where none comes twice.
    pub heard: Vec<EventId>,
}

impl Model<'_> {
    /// The fighter before the time that leads up to its first turn.
    pub(super) fn first_state(&self) -> State {
        let fighter = self.fighter;
        let variables = self.variables.iter();
        let senses = self.senses.iter().map(|&offset| match self.drift(offset) {
            Drift::Still => ValueSet::only(fighter.senses[offset].first),
            _ => self.sense_values(offset).clone(),
        });
        let effects = self.effects.iter().map(|effect| Hold {
            is_applied: fighter.first_effects.contains(effect),
            is_carried: false,
        });
        let mut state = State {
            variables: variables.map(|&word| ValueSet::only(fighter.words[word].initial)).collect(),
            senses: senses.collect(),
            effects: effects.collect(),
            queue: SmallVec::new(),
            progress: Progress::Unordered,
            body: Body::Free,
            is_committed: false,
            inbox: SmallVec::new(),
            monitor: Monitor::default(),
            turn: TurnSoFar { is_first: true, must_enter: true, ..TurnSoFar::default() },
        };
        state.turn.hearing.state = self.brain_state(&state).unwrap_or_default();
        state
    }

    /// Its clocks at that moment.
    pub(super) fn first_zone(&self) -> Zone {
        let mut zone = Zone::new(self.clocks.len());
        for (position, clock) in self.clocks.iter().enumerate() {
            let readings = match (*clock, self.claim) {
                (Clock::Word(word), _) => {
                    let initial = self.fighter.words[word].initial;
                    self.readings_set_by(word, initial, initial)
                }
                (Clock::Effect(effect), _) if self.fighter.first_effects.contains(&effect) => {
                    Readings::only(-1)
                }
                (Clock::Fight, _) => Readings::only(-1),
                (Clock::SinceDeed | Clock::SinceCue, Claim::NeverNear { time, .. }) => {
                    Readings::at_least(time.0.into())
                }
                _ => Readings::ANY,
            };
            zone.set(position, readings);
        }
        zone
    }

    /// The readings of a timer's clock, once it has been given a value from `low` to `high`.
    pub(super) fn readings_set_by(&self, word: usize, low: Value, high: Value) -> Readings {
        if self.fighter.words[word].kind == WordKind::Countdown {
            return Readings { low: -i64::from(high), high: -i64::from(low) };
        }
        Readings { low: low.into(), high: if high == Value::MAX { UNBOUNDED } else { high.into() } }
    }

    /// The state that the brain is in, if it has states.
    pub(super) fn brain_state(&self, state: &State) -> Option<StateId> {
        let word = &self.fighter.words[*self.variables.first()?];
        let value = state.variables[0].single().filter(|_| word.kind == WordKind::State)?;
        Some(StateId(value as u32))
    }
}
