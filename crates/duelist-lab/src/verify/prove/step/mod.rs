//! One step of a model: a handler, or the rest of a turn and the frame that follows it.
//!
//! A step is written as if it were one fight. Wherever it could go several ways it asks its
//! [`Choices`], and the search takes it again until every way has been tried.

mod body;
mod brain;
mod clocks;
mod effects;
mod goals;
mod monitor;

use std::rc::Rc;

use duelist_core::{ActionId, Pace};
use smallvec::SmallVec;

use super::{
    model::{Clock, Detail, Details, Model},
    search::GaveUp,
    state::{Body, Progress, State, TurnSoFar},
    turn::{Outcome, Turns},
    zone::{Horizon, Readings, Zone},
};
use crate::verify::rule::Signal;
use clocks::ClockUse;

/// Why a step leads to no state.
pub(super) enum Stop {
    /// No fight goes this way, or none that does can break the claim any more.
    DeadEnd,
    Broken,
    /// A handler adds to a long queue, for reasons that the model leaves out: these.
    Crowded(Details),
    GaveUp(GaveUp),
}

type Flow<T = ()> = Result<T, Stop>;

/// Something that happens in a step, for telling a counterexample and for refining its model.
pub(super) enum Happening {
    /// The outcome at this position.
    Brain(Rc<[Outcome]>, usize),
    Logged(Signal),
    /// `None` is a folded goal.
    GoalEnded {
        action: Option<ActionId>,
        has_succeeded: bool,
    },
    TimedOut(ActionId),
    Staggered,
    EffectEnded(usize),
    /// The step depends on a detail that the model leaves out.
    Suspect(Detail),
    Fault(String),
}

/// The way that a step has gone at each of its forks, and how many ways each has.
#[derive(Default)]
pub(super) struct Choices {
    forks: Vec<(usize, usize)>,
    passed: usize,
}

impl Choices {
    fn choose(&mut self, ways: usize) -> usize {
        if self.passed == self.forks.len() {
            self.forks.push((0, ways));
        }
        self.passed += 1;
        self.forks[self.passed - 1].0
    }

    /// Moves on to the next way through the step. False once all have been tried.
    pub(super) fn advance(&mut self) -> bool {
        self.passed = 0;
        while let Some((taken, ways)) = self.forks.pop() {
            if taken + 1 < ways {
                self.forks.push((taken + 1, ways));
                return true;
            }
        }
        false
    }
}

/// What the steps of one search share.
pub(super) struct Stepper<'a> {
    pub model: &'a Model<'a>,
    pub turns: Turns<'a>,
    /// One for each of [`Model::clocks`].
    pub horizons: Vec<Horizon>,
    pub choices: Choices,
}

pub(super) struct Step<'s, 'a> {
    model: &'a Model<'a>,
    stepper: &'s mut Stepper<'a>,
    pub state: State,
    pub zone: Zone,
    /// What happens, if the step is being told.
    pub happenings: Option<Vec<Happening>>,
    /// One for each of [`Model::clocks`].
    uses: SmallVec<[ClockUse; 6]>,
    /// The goal at the head of the queue has been under way on this frame.
    is_under_way: bool,
}

impl<'s, 'a> Step<'s, 'a> {
    pub(super) fn new(stepper: &'s mut Stepper<'a>, state: State, zone: Zone) -> Step<'s, 'a> {
        let model = stepper.model;
        let uses = SmallVec::from_elem(ClockUse::NONE, model.clocks.len());
        Step { model, stepper, state, zone, happenings: None, uses, is_under_way: false }
    }

    /// Takes the step. The time that leads up to a fight's first turn belongs to its first step.
    pub(super) fn take(&mut self) -> Flow {
        if self.state.turn.must_enter {
            self.check_fight_without_turns()?;
            self.pass_time();
            self.state.is_committed = self.model.fighter.promises.body.is_none() && self.either();
            return self.enter();
        }
        if !self.state.inbox.is_empty() || self.either() {
            return self.hear();
        }
        let before = self.state.clone();
        self.settle_goal()?;
        let decision = self.decide()?;
        self.play_frame(decision.can_pay)?;
        self.judge_frame(decision.is_excused, before.is_committed)?;
        self.begin_next_turn()?;
        if self.state == before {
            self.repeat();
        }
        self.check_idleness()
    }

    fn begin_next_turn(&mut self) -> Flow {
        let model = self.model;
        if let Some(longest) = model.fighter.promises.longest_fight {
            self.require(Clock::Fight, Readings::at_most(i64::from(longest.0) - 2))?;
        }
        let sets = std::mem::take(&mut self.state.turn.sets);
        sets.into_iter().for_each(|(position, value)| self.set_sense(position, value));
        self.state.turn = TurnSoFar::default();
        self.state.turn.hearing.state = model.brain_state(&self.state).unwrap_or_default();
        self.forget_unused_clocks();
        self.pass_time();
        Ok(())
    }

    fn pass_time(&mut self) {
        match self.model.fighter.promises.pace {
            Pace::EveryFrame | Pace::Skipping => self.zone.tick(),
            _ => self.zone.wait(),
        }
    }

    /// A clock that nothing will read before it is set again may have any reading.
    fn forget_unused_clocks(&mut self) {
        let state = &self.state;
        for (position, clock) in self.model.clocks.iter().enumerate() {
            let is_used = match *clock {
                Clock::Effect(effect) => {
                    self.model.effect(effect).is_some_and(|it| state.effects[it].is_applied)
                }
                Clock::Lifetime => self.running_goal().is_some_and(|goal| goal.life.is_some()),
                Clock::Body => {
                    matches!(state.body, Body::InMove(_))
                        || state.progress == Progress::Aiming
                        || self.is_goal_timed()
                }
                clock => self.does_monitor_use(clock),
            };
            if !is_used {
                self.zone.set(position, Readings::ANY);
            }
        }
    }

    /// Takes one way of two, and the other on a later try.
    fn either(&mut self) -> bool {
        self.stepper.choices.choose(2) == 1
    }

    /// The same for the items of a list.
    fn one_of(&mut self, count: usize) -> Flow<usize> {
        match count {
            0 => Err(Stop::DeadEnd),
            1 => Ok(0),
            _ => Ok(self.stepper.choices.choose(count)),
        }
    }

    fn note(&mut self, happening: Happening) {
        if let Some(happenings) = &mut self.happenings {
            happenings.push(happening);
        }
    }
}
