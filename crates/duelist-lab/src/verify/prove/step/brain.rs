//! The brain's part of a step.

use duelist_core::{ActionId, Drift, Kind, Orders, Value};
use duelist_lang::symbolic::{ValueSet, WordKind};

use super::{Flow, Happening, Step, Stop};
use crate::verify::{
    prove::{
        claim::Claim,
        model::{Clock, Detail, Details},
        state::{Progress, Queued},
        turn::{Change, Head, Heard, Occasion, Outcome, Query},
    },
    rule::Signal,
};

/// With this many goals in the queue, it is worth asking why a handler adds more.
const LONG_QUEUE: usize = 4;

/// What the rest of a step needs to know of the brain's part.
pub(super) struct Decision {
    pub can_pay: bool,
    pub is_excused: bool,
}

impl Step<'_, '_> {
    pub(super) fn enter(&mut self) -> Flow {
        self.state.turn.must_enter = false;
        self.think(Occasion::Enter)?;
        self.state.turn.hearing.state = self.model.brain_state(&self.state).unwrap_or_default();
        Ok(())
    }

    pub(super) fn hear(&mut self) -> Flow {
        let hearing = self.state.turn.hearing.clone();
        self.think(Occasion::Hear { hearing, inbox: self.state.inbox.clone() }).map(drop)
    }

    pub(super) fn decide(&mut self) -> Flow<Decision> {
        let is_committed = self.state.is_committed;
        let has_deed = self.state.turn.has_deed && self.model.condition.is_some();
        let decision = self.think(Occasion::Decide { is_committed, has_deed })?;
        let turn = &self.state.turn;
        let entered = self.model.brain_state(&self.state);
        if let Some(state) = entered.filter(|&state| turn.is_first || state != turn.hearing.state) {
            self.log(Kind::State, state.0)?;
        }
        Ok(decision)
    }

    fn think(&mut self, occasion: Occasion) -> Flow<Decision> {
        let query = self.query(occasion);
        let outcomes = self.stepper.turns.outcomes(query).map_err(Stop::GaveUp)?;
        let position = self.one_of(outcomes.len())?;
        let outcome = &outcomes[position];
        for (word, allowed) in &outcome.guard {
            let run = self.one_of(allowed.len())?;
            self.require(Clock::Word(*word), allowed[run])?;
        }
        self.note(Happening::Brain(outcomes.clone(), position));
        self.check_crowding(outcome)?;
        self.apply(&outcome.change)?;
        Ok(Decision { can_pay: outcome.change.can_pay, is_excused: outcome.change.is_excused })
    }

    /// A handler that runs more often in the model than in a fight fills the queue in countless ways.
    fn check_crowding(&self, outcome: &Outcome) -> Flow {
        let change = &outcome.change;
        let adds_goals = change.heard.is_some() && !change.has_cleared && !change.goals.is_empty();
        if !adds_goals || self.state.queue.len() < LONG_QUEUE {
            return Ok(());
        }
        let causes = outcome.suspects.iter().copied().filter(|&detail| match detail {
            Detail::Effect(effect) => outcome.example.carried == Some(effect as Value),
            detail => matches!(detail, Detail::Word(_)),
        });
        let causes: Details = causes.filter(|&detail| !self.model.has(detail)).collect();
        if causes.is_empty() { Ok(()) } else { Err(Stop::Crowded(causes)) }
    }

    fn query(&self, occasion: Occasion) -> Query {
        let state = &self.state;
        Query {
            occasion,
            variables: state.variables.clone(),
            senses: state.senses.clone(),
            effects: state.effects.iter().map(|hold| hold.is_held()).collect(),
            head: state
                .queue
                .first()
                .map_or(Head::Empty, |head| head.action.map_or(Head::Folded, Head::Goal)),
            queued: if self.model.claim.is_about_faults() { state.queue.len() } else { 0 },
            has_negative_countdown: state.turn.has_negative_countdown,
        }
    }

    fn apply(&mut self, change: &Change) -> Flow {
        if let Some(fault) = &change.fault {
            return Err(self.fault(fault));
        }
        if let Some(heard) = change.heard {
            self.take_event(heard)?;
        }
        self.state.variables = change.variables.clone();
        self.state.senses = change.senses.clone();
        for &(word, low, high) in &change.timers {
            let is_countdown = self.model.fighter.words[word].kind == WordKind::Countdown;
            self.state.turn.has_negative_countdown |= is_countdown && low < 0;
            self.set_clock(Clock::Word(word), self.model.readings_set_by(word, low, high));
        }
        if change.has_cleared {
            self.state.queue.clear();
            self.state.progress = Progress::Unordered;
        }
        for &goal in &change.goals {
            self.enqueue(goal)?;
        }
        for act in &change.acts {
            match *act {
                Some(act) => self.log(Kind::Act, act)?,
                None => self.state.monitor.deeds = 0,
            }
        }
        change.instants.iter().try_for_each(|&action| self.do_at_once(action))
    }

    /// A fault stops a fight, so it breaks no rule.
    fn fault(&mut self, fault: &str) -> Stop {
        self.note(Happening::Fault(fault.into()));
        if self.model.claim.is_about_faults() { Stop::Broken } else { Stop::DeadEnd }
    }

    fn take_event(&mut self, heard: Heard) -> Flow {
        let hearing = &mut self.state.turn.hearing;
        hearing.last = heard.handler.or(hearing.last);
        hearing.is_over = heard.handler.is_none();
        if let Some(value) = heard.value {
            self.state.inbox.retain(|event| *event != (heard.event, value));
        } else if self.model.fighter.promises.has_single_events {
            hearing.heard.push(heard.event);
            hearing.heard.sort_unstable();
        }
        match self.model.claim.cue() {
            Some(cue @ Signal::Heard(..)) if heard.is_cue => self.observe(cue),
            _ => Ok(()),
        }
    }

    fn enqueue(&mut self, goal: Queued) -> Flow {
        let queue = &mut self.state.queue;
        let is_folded_again = goal.action.is_none() && queue.last() == Some(&goal);
        if self.model.claim.is_about_faults() || !is_folded_again {
            queue.push(goal);
        }
        if queue.len() > self.model.fighter.program.queue_capacity() as usize {
            return Err(self.fault("the goal queue is full"));
        }
        Ok(())
    }

    /// `None` is an action that the model has folded.
    fn do_at_once(&mut self, action: Option<ActionId>) -> Flow {
        match self.model.claim {
            Claim::NoFault => self.state.turn.instants += 1,
            Claim::NeverIdle(_) => self.state.turn.instants = 1,
            _ => {}
        }
        if self.state.turn.instants > Orders::MAX_INSTANT {
            return Err(self.fault("too many instant actions in one turn"));
        }
        let Some(action) = action else { return Ok(()) };
        self.note_sets(action);
        let fighter = self.model.fighter;
        let moves = &fighter.logged_as[action.index()];
        // Unless it logs every order, a world may ignore one.
        let ways = moves.len() + usize::from(!fighter.promises.logs_orders || moves.is_empty());
        match moves.get(self.one_of(ways)?) {
            Some(&subject) => self.log(Kind::Move, subject),
            None => Ok(()),
        }
    }

    /// Notes the senses that an action sets, which have their new values on the next turn.
    pub(super) fn note_sets(&mut self, action: ActionId) {
        let model = self.model;
        for &(offset, value) in &model.fighter.rules.actions[action.index()].sets {
            let position = model.senses.iter().position(|&own| own == offset);
            if let Some(position) = position.filter(|_| model.drift(offset) != Drift::Any) {
                let sets = &mut self.state.turn.sets;
                sets.retain(|set| set.0 != position);
                sets.push((position, value));
            }
        }
    }

    /// A sense that drifts may have moved on from its new value by the next turn.
    pub(super) fn set_sense(&mut self, position: usize, value: Value) {
        let offset = self.model.senses[position];
        let mut senses = self.state.senses.to_vec();
        senses[position] = match self.model.drift(offset) {
            Drift::Still => ValueSet::only(value),
            _ => self.model.sense_values(offset).clone(),
        };
        self.state.senses = senses.into();
    }
}
