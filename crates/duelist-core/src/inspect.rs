//! What a brain and a world tell the test bench, beyond playing.
//!
//! Every answer of the bench comes from running the real brain. These traits only put it in a
//! situation, and put names to what its trace says.

use std::{any::Any, collections::BTreeSet};

use serde::Serialize;

use crate::{
    ActId, ActionId, BodyRules, Brain, CodeSummary, ComboProgress, ComboStaging, Dice, Event,
    Fault, Fingerprint, Point, Promises, Schema, Seat, Site, StateId, Study, Trace, Type, Value,
    ValueError, View, World,
};

/// A brain that can be asked about its odds and its reasons.
pub trait Inspect: Brain {
    /// What is to be different from a fresh mind.
    type Staging: Clone + Default;

    /// The keys that [`Inspect::stage`] takes: the state's name first, if there are states, then
    /// variables and others such as `cooling`. `state` always means the state.
    fn staging_keys(&self) -> Vec<String>;

    /// Has the next decision read `value` for `key`.
    fn stage(&self, staging: &mut Self::Staging, key: &str, value: &str) -> Result<(), StageError>;

    /// The compiled `.brain` program that this brain is, if it is one. The symbolic executor answers
    /// for such a brain.
    fn as_program(&self) -> Option<&dyn Any> {
        None
    }

    /// Has the mind listen for `event`, if it would hear it only when watching.
    fn stage_watch(&self, staging: &mut Self::Staging, event: Event);

    /// The events that only this brain has a name for.
    fn own_events(&self) -> Vec<String> {
        Vec::new()
    }

    /// Has the next turn raise the event at this position of [`Inspect::own_events`].
    fn stage_own_event(&self, _staging: &mut Self::Staging, _event: usize) {}

    /// The same for an event that neither the schema nor [`Inspect::own_events`] lists. Says whether
    /// the brain can be given it.
    fn stage_unlisted_event(&self, _staging: &mut Self::Staging, _event: &str) -> bool {
        false
    }

    /// Has the next turn tell what `study` asks for, and says whether it will.
    fn stage_study(&self, _staging: &mut Self::Staging, _study: Study) -> bool {
        false
    }

    /// What tells its code from that of another version. Without it, two brains are never shown to
    /// be the same.
    fn code_summary(&self) -> Option<CodeSummary> {
        None
    }

    /// A mind whose timers have ticked and which is about to decide, on a view in which no more time
    /// passes. What is not staged is as on an agent's first turn.
    fn staged_mind(
        &self,
        staging: &Self::Staging,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
    ) -> Result<Self::Mind, Fault>;

    /// Whether the answer of the dice at `site` can change the acts and orders of the same turn. If
    /// not, exact odds need not branch on it. `true` is always safe.
    fn decides(&self, _site: Site) -> bool {
        true
    }

    /// Whether a goal that is queued at `site` can be dropped again in the same turn. If not, exact
    /// odds that name a decision after its goal need look no further. `true` is always safe.
    fn may_drop(&self, _site: Site) -> bool {
        true
    }

    /// Whether it gives a [`Note::Bounded`](crate::Note::Bounded) for each quantity that a decision
    /// depends on. If not, a table of odds tries each value of a sense that has few, and names any
    /// other sense as missing.
    fn reports_bounds(&self) -> bool {
        false
    }

    /// Whether a turn must be followed to its end, because the outcome can still change after an act
    /// has begun: by an error, for example.
    fn needs_whole_turn(&self) -> bool {
        false
    }

    /// Whether the goals that are queued while [`Inspect::staged_mind`] runs belong to the decision
    /// that follows.
    fn keeps_opening_goals(&self) -> bool {
        true
    }

    /// Whether the names of its acts say too little, as `Act03` does. Odds then list the moves of
    /// each act, and name a decision with no act after its first move.
    fn is_described_by_moves(&self) -> bool {
        false
    }

    /// The handler, block or routine that a site is in.
    fn scope(&self, _site: Site) -> Option<Scope> {
        None
    }

    /// What a test or a roll at `site` found, in its own units. `None` if there is no more to say
    /// than whether it passed.
    fn show(&self, _site: Site, _value: Value, _pivot: Option<Value>) -> Option<String> {
        None
    }

    /// The sites of the arms of the choice at `site`.
    fn arms(&self, _site: Site) -> Vec<Site> {
        Vec::new()
    }

    /// The ways through the brain that can end in `action`.
    fn routes(&self, _action: ActionId) -> Routes {
        Routes::default()
    }

    /// The same for an act, if the brain can say.
    fn routes_to_act(&self, _act: ActId) -> Option<Routes> {
        None
    }

    /// What a mind holds, for a person to read.
    fn glimpse(&self, _mind: &Self::Mind) -> Glimpse {
        Glimpse::default()
    }

    /// The moves and arms whose cooldowns are running in a mind, and the countdowns that are.
    fn cooling(&self, _mind: &Self::Mind) -> Vec<String> {
        Vec::new()
    }

    /// Has a staged mind give its orders and play on, until it would decide afresh. Says whether it
    /// will. A [program](Inspect::as_program) need not.
    fn stage_combo(&self, _staging: &mut Self::Staging, _combo: &ComboStaging) -> bool {
        false
    }

    /// How far such a mind has got.
    fn combo_progress(&self, _mind: &Self::Mind) -> ComboProgress {
        ComboProgress::default()
    }

    /// What tells such a mind from another. Without it, no combo is shown to be endless.
    fn fingerprint(&self, _mind: &Self::Mind) -> Fingerprint {
        Fingerprint::default()
    }
}

/// A mind, in words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Glimpse {
    /// The goal queue, head first.
    pub goals: Vec<String>,
    /// Variables and timers, with their values.
    pub variables: Vec<(String, String)>,
    /// What it is watching.
    pub watching: Vec<String>,
}

/// Why [`Inspect::stage`] refuses a setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StageError {
    /// The brain has nothing of that name.
    #[error("there is no such key")]
    UnknownKey,
    /// The key is known, but cannot take the value.
    #[error("{error}")]
    BadValue {
        /// What is wrong with the value.
        error: ValueError,
        /// The values that it can take, if they can be listed.
        choices: Vec<String>,
    },
}

/// A part of a brain that is entered as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    /// Its first words, which also tell it from every other scope.
    pub site: Site,
    /// What kind of part it is.
    pub kind: ScopeKind,
    /// What to call it: `act Roar`, `the plan of Attack`.
    pub title: String,
}

/// What starts a [`Scope`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScopeKind {
    /// An event.
    Handler,
    /// The turn, when the body is free: a transition.
    Rule,
    /// The turn: a plan or a frame block.
    Block,
    /// A change of state: an enter or an exit block.
    Threshold,
    /// A call: a routine or an act.
    Routine,
    /// Being read: a named calculation.
    Value,
}

/// Where a brain can still get to an action from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    /// The branches that lose the last way to it: a fork with the arm taken, or with 1 for passed and
    /// 0 for failed. A choice that takes no arm takes the one after its last.
    pub dead_ends: BTreeSet<(Point, u32)>,
    /// The states in which it can be ordered with no change of state.
    pub states: BTreeSet<StateId>,
    /// The handlers and blocks that can lead to it.
    pub scopes: BTreeSet<Site>,
    /// The statements that order it.
    pub orders: BTreeSet<Site>,
}

/// A world whose situations can be set up by hand.
pub trait Examine: World {
    /// What a fighter will sense on its next turn.
    fn senses<'a>(&self, state: &'a Self::State, seat: Seat) -> &'a [Value];

    /// Brings the senses that follow from others into step, after some have been changed.
    fn derive(&self, _seat: Seat, _senses: &mut [Value]) {}

    /// The least and the greatest value that the sense at this offset can have in a fight, if the
    /// world knows more of that than the schema declares.
    fn range(&self, _seat: Seat, _sense: usize) -> Option<(Value, Value)> {
        None
    }

    /// What the sense at this offset can be, against any rival. Maps, diffs and proofs range over
    /// that, so it must leave out no value that a fight can give.
    fn domain(&self, seat: Seat, sense: usize) -> Domain {
        self.range(seat, sense).map_or(Domain::Any, |(low, high)| Domain::Between(low, high))
    }

    /// How the sense at this offset moves in the course of a fight.
    fn trend(&self, _seat: Seat, _sense: usize) -> Trend {
        Trend::Unknown
    }

    /// The actions with which a fighter attacks. With `None` they are the schema's moves.
    fn attacks(&self, _seat: Seat) -> Option<Vec<ActionId>> {
        None
    }

    /// The senses that a table of decisions should lay out.
    fn survey(&self, _seat: Seat) -> Survey {
        Survey::default()
    }

    /// How a fighter's effects come and go.
    fn links(&self, _seat: Seat) -> Vec<Link> {
        Vec::new()
    }

    /// How a fighter's body carries out its orders. By default nothing is known of that.
    fn body_rules(&self, _seat: Seat) -> BodyRules {
        BodyRules::default()
    }

    /// What a proof may take for granted about a fighter. By default that is next to nothing.
    fn promises(&self, _seat: Seat) -> Promises {
        Promises::default()
    }
}

/// The values that a sense can have. One that follows from a `source` must agree with
/// [`Examine::derive`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Domain {
    /// Any in the range that the schema declares, or else any of its type.
    Any,
    /// From the first value to the second.
    Between(Value, Value),
    /// It keeps the value that it has at the start of a fight.
    Fixed,
    /// It is the sense at this offset, under another name.
    SameAs(usize),
    /// It is `values[n]` when `n` of the `edges` are at or below its source.
    #[allow(missing_docs)]
    Steps { source: usize, edges: Vec<Value>, values: Vec<Value> },
    /// Its source is a percentage, and it is that share of `whole`, to the nearest.
    #[allow(missing_docs)]
    ShareOf { source: usize, whole: Value },
}

impl Domain {
    /// The offset of the sense that it follows from, if it does.
    pub fn source(&self) -> Option<usize> {
        match *self {
            Domain::SameAs(source)
            | Domain::Steps { source, .. }
            | Domain::ShareOf { source, .. } => Some(source),
            Domain::Any | Domain::Between(..) | Domain::Fixed => None,
        }
    }
}

/// How a sense moves in the course of a fight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trend {
    /// The world does not say.
    Unknown,
    /// It goes up and down.
    Free,
    /// It never falls. A condition stays true once it is.
    Rises,
    /// It never rises, unless the fighter orders one of these actions.
    #[allow(missing_docs)]
    Falls { unless: Vec<ActionId> },
}

/// The senses that a table of decisions lays out, by their offsets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// Quantities, from the one that should head the table to the one that a chart should lay out.
    pub axes: Vec<Axis>,
    /// Conditions that can be either true or false in a fight.
    pub switches: Vec<usize>,
}

impl Survey {
    /// A survey of these quantities and conditions.
    pub fn new(axes: Vec<Axis>, switches: Vec<usize>) -> Survey {
        Survey { axes, switches }
    }

    /// A survey of every sense of a schema, over its declared range or else a usual one. The sense
    /// that is declared first is the one that a chart lays out.
    pub fn of(schema: &Schema) -> Survey {
        let mut senses = Vec::from_iter(schema.senses().iter().rev());
        senses.sort_by_key(|sense| sense.ty.is_numeric());
        let mut survey = Survey::default();
        for sense in senses {
            let offsets = (sense.offset as usize..).take(schema.words(sense));
            if sense.ty == Type::Bool {
                survey.switches.extend(offsets);
                continue;
            }
            let (low, high) = schema.usual_range(sense.ty);
            let usual = (low.min(sense.default), high.max(sense.default));
            let (low, high) = sense.range.filter(|_| sense.ty.is_numeric()).unwrap_or(usual);
            survey.axes.extend(offsets.map(|sense| Axis { sense, low, high }));
        }
        survey
    }
}

/// One quantity of a [`Survey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The sense's offset.
    pub sense: usize,
    /// Its least value.
    pub low: Value,
    /// Its greatest.
    pub high: Value,
}

/// One way in which an effect arrives or goes. Moves and effects count through those of the
/// [`Role`](crate::Role).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Link {
    /// The fighter holds it from the start.
    Starts { effect: u32 },
    /// A move applies or carries it; if `when` is given, in its variant for that effect.
    Applies { by_move: u32, effect: u32, when: Option<u32> },
    /// `next` arrives when `effect` runs out.
    Succeeds { effect: u32, next: u32 },
    /// Applying `effect` removes `removed`.
    Replaces { effect: u32, removed: u32 },
    /// It lasts a limited time.
    RunsOut { effect: u32 },
}

impl Link {
    /// The effect that arrives by this link, if one does.
    pub fn brings(self) -> Option<u32> {
        match self {
            Link::Starts { effect } | Link::Applies { effect, .. } => Some(effect),
            Link::Succeeds { next, .. } => Some(next),
            Link::Replaces { .. } | Link::RunsOut { .. } => None,
        }
    }
}
