//! The model that one search walks: the fighter, with only some of its details kept.
//!
//! Whatever is left out can be anything at any time. So every model allows all that a fight can do,
//! and a claim that holds in one holds in every fight.

use std::collections::BTreeSet;

use duelist_core::{ActionId, Course, Drift, Kind, Pace, Value};
use duelist_lang::symbolic::{OpenCondition, ValueSet, WordKind};

use super::{claim::Claim, fighter::Fighter};
use crate::verify::rule::Signal;

/// Something that a model can keep or leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    /// A variable, a timer or a watch.
    Word(usize),
    /// More values of that variable are told apart, and more again at each level.
    MoreValues { word: usize, level: usize },
    /// How an effect comes and goes.
    Effect(usize),
    /// What is promised of a sense.
    Sense(usize),
    /// That a sense has one value throughout a turn.
    Steady(usize),
    /// Where a goal is in the queue.
    Goal(ActionId),
    /// Where every goal is, and that a move begins if the body can pay for it.
    AllGoals,
    /// The time limits that the brain gives its goals.
    Lifetimes,
    /// How long goals and moves take.
    Durations,
    /// How long a fight lasts.
    FightLength,
}

pub(super) type Details = BTreeSet<Detail>;

/// A clock of a model's zones. They all rise, so a countdown is kept as minus its time left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Clock {
    Word(usize),
    /// The time since an effect was applied.
    Effect(usize),
    /// Minus the time that the running goal has left.
    Lifetime,
    /// The frame of the move or the goal that the body is in.
    Body,
    /// The frame of the fight.
    Fight,
    SinceDeed,
    SinceCue,
    /// The length of the present idle period.
    Idle,
    /// The time since the fighter last did anything but wait.
    Standing,
}

/// A claim about a fighter.
pub(super) struct Problem<'a> {
    pub fighter: &'a Fighter<'a>,
    pub claim: Claim,
    pub condition: Option<OpenCondition>,
}

pub(super) struct Model<'a> {
    pub fighter: &'a Fighter<'a>,
    pub claim: &'a Claim,
    pub condition: Option<&'a OpenCondition>,
    pub details: Details,
    /// The words that are kept as sets of values. The state comes first, if there is one.
    pub variables: Vec<usize>,
    pub clocks: Vec<Clock>,
    /// In rising order.
    pub effects: Vec<usize>,
    /// The effects of which it keeps only that their arrival needs a move to apply them.
    pub pulses: Vec<usize>,
    /// The senses whose values are remembered from one step to the next.
    pub senses: Vec<usize>,
    /// The goals and the instant actions that are told apart.
    pub kept_actions: ValueSet,
    /// The other goals.
    pub folded_goals: ValueSet,
}

impl<'a> Model<'a> {
    /// A model with these details, and those that they or the claim cannot do without.
    pub(super) fn new(problem: &'a Problem<'a>, details: &Details) -> Model<'a> {
        let mut model = Model {
            fighter: problem.fighter,
            claim: &problem.claim,
            condition: problem.condition.as_ref(),
            details: details.clone(),
            variables: Vec::new(),
            clocks: Vec::new(),
            effects: Vec::new(),
            pulses: Vec::new(),
            senses: Vec::new(),
            kept_actions: ValueSet::none(),
            folded_goals: ValueSet::none(),
        };
        model.add_needed_details();
        model.lay_out();
        let actions = problem.fighter.actions();
        let (kept, folded): (Vec<_>, Vec<_>) = actions.partition(|&action| model.matters(action));
        let goals = folded.into_iter().filter(|&action| !problem.fighter.is_instant(action));
        model.kept_actions = kept.into_iter().map(|action| action.0 as Value).collect();
        model.folded_goals = goals.map(|action| action.0 as Value).collect();
        model
    }

    fn add_needed_details(&mut self) {
        let effects = &self.fighter.rules.effects;
        for effect in 0..effects.len() {
            if self.is_named(effect) {
                self.details.insert(Detail::Effect(effect));
            }
        }
        // An effect can be followed only with those that bring it or remove it.
        while let Some(cause) = (0..effects.len()).find(|&cause| {
            let mut affected = effects[cause].then.iter().chain(&effects[cause].replaces);
            !self.has(Detail::Effect(cause)) && affected.any(|&it| self.has(Detail::Effect(it)))
        }) {
            self.details.insert(Detail::Effect(cause));
        }
        match self.claim {
            Claim::NeverIdle(_) => self.details.extend([Detail::AllGoals, Detail::Lifetimes]),
            Claim::AtMostInARow { deed, .. } if deed.kind() == Some(Kind::Move) => {
                self.details.insert(Detail::AllGoals);
            }
            _ => {}
        }
    }

    fn lay_out(&mut self) {
        let fighter = self.fighter;
        let state = fighter.words.iter().position(|word| word.kind == WordKind::State);
        self.variables.extend(state);
        for &detail in &self.details {
            match detail {
                Detail::Word(word) if fighter.is_timer(word) => self.clocks.push(Clock::Word(word)),
                Detail::Word(word) if Some(word) != state => self.variables.push(word),
                Detail::Effect(effect) if self.is_pulse(effect) => self.pulses.push(effect),
                Detail::Effect(effect) => {
                    self.effects.push(effect);
                    let lasts = fighter.rules.effects[effect].lasts;
                    self.clocks.extend(lasts.map(|_| Clock::Effect(effect)));
                }
                Detail::Sense(sense) if fighter.senses[sense].drift == Drift::Any => {}
                Detail::Sense(sense) | Detail::Steady(sense) if !self.senses.contains(&sense) => {
                    self.senses.push(sense);
                }
                Detail::Lifetimes => self.clocks.push(Clock::Lifetime),
                Detail::Durations => self.clocks.push(Clock::Body),
                Detail::FightLength if fighter.promises.pace != Pace::Unknown => {
                    self.clocks.push(Clock::Fight);
                }
                _ => {}
            }
        }
        self.clocks.extend(match self.claim {
            Claim::NeverNear { deed, cue, .. } if deed == cue => &[Clock::SinceDeed][..],
            Claim::NeverNear { .. } => &[Clock::SinceDeed, Clock::SinceCue],
            Claim::Follows { .. } => &[Clock::SinceCue],
            Claim::NeverIdle(_) => &[Clock::Idle, Clock::Standing],
            _ => &[],
        });
    }

    /// Whether an effect is only a cue for handlers, so that there is no need to know when it is held.
    fn is_pulse(&self, effect: usize) -> bool {
        let fighter = self.fighter;
        let effects = &fighter.rules.effects;
        let own = &effects[effect];
        let is_affected =
            effects.iter().any(|it| it.then == Some(effect) || it.replaces.contains(&effect));
        let mut timelines = fighter.actions().flat_map(|action| fighter.timelines(action));
        let mut moves = fighter.actions().filter_map(|action| fighter.move_rules(action));
        own.lasts.is_some()
            && own.then.is_none()
            && own.replaces.is_empty()
            && !is_affected
            && !self.has(Detail::Durations)
            && !self.is_named(effect)
            && !timelines.any(|timeline| timeline.carries.contains(&effect))
            && !moves.any(|rules| rules.variants.iter().any(|variant| variant.0 == effect))
            && !fighter.program.reads_sense(own.sense)
    }

    /// Whether an effect, or an event that tells of it, is the claim's cue.
    fn is_named(&self, effect: usize) -> bool {
        let rules = &self.fighter.rules.effects[effect];
        self.claim.cue().is_some_and(|cue| match cue {
            Signal::Heard(event, value) => {
                [rules.arrived, rules.ended].contains(&event)
                    && value.is_none_or(|value| value as usize == effect)
            }
            logged => logged == Signal::Logged(Kind::Effect, effect as u32),
        })
    }

    /// Whether an action can touch the claim, or any detail that is kept.
    fn matters(&self, action: ActionId) -> bool {
        let fighter = self.fighter;
        let is_heeded = |&subject: &u32| {
            self.claim.names(Kind::Move, subject) || self.claim.is_row_ended_by(Kind::Move, subject)
        };
        let sets = &fighter.rules.actions[action.index()].sets;
        if fighter.logged_as[action.index()].iter().any(is_heeded)
            || sets.iter().any(|&(sense, _)| self.drift(sense) != Drift::Any)
        {
            return true;
        }
        !fighter.is_instant(action)
            && (self.has(Detail::AllGoals)
                || self.has(Detail::Goal(action))
                || self.since(action).is_some()
                || self
                    .effects
                    .iter()
                    .chain(&self.pulses)
                    .any(|&effect| fighter.brings(action, effect)))
    }

    pub(super) fn has(&self, detail: Detail) -> bool {
        self.details.contains(&detail)
    }

    /// Where a clock is in the zones, if it is kept.
    pub(super) fn clock(&self, clock: Clock) -> Option<usize> {
        self.clocks.iter().position(|&own| own == clock)
    }

    /// The clock that an action restarts, if it is kept.
    pub(super) fn since(&self, action: ActionId) -> Option<Clock> {
        self.clocks.iter().copied().find(|clock| match *clock {
            Clock::Word(word) => self.fighter.words[word].kind == WordKind::Since(action),
            _ => false,
        })
    }

    /// Where an effect is among those that are kept.
    pub(super) fn effect(&self, effect: usize) -> Option<usize> {
        self.effects.binary_search(&effect).ok()
    }

    /// Every value that a sense can have in this model.
    pub(super) fn sense_values(&self, offset: usize) -> &'a ValueSet {
        let sense = &self.fighter.senses[offset];
        if self.has(Detail::Sense(offset)) { &sense.promised } else { &sense.possible }
    }

    pub(super) fn drift(&self, offset: usize) -> Drift {
        if self.has(Detail::Sense(offset)) { self.fighter.senses[offset].drift } else { Drift::Any }
    }

    /// Whether one of the folded goals may commit the body without being a move.
    pub(super) fn may_folded_goals_commit(&self) -> bool {
        self.folded_goals.iter().any(|action| {
            let course = self.fighter.course(ActionId(action as u32));
            matches!(course, Course::Unknown | Course::Timed { commits: true, .. })
        })
    }
}
