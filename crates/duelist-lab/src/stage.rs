//! The world's way to the brains, the dice and the log.

use duelist_core::{
    ActId, Brain, Dice, Digest, Entry, Fault, Frames, Harm, Kind, Lifetime, Note, Orders, Seat,
    Site, Stage, StateId, Trace, View,
};

use crate::{
    Observer,
    fight::{Agent, Logged, Runtime},
    mishap::{RaisedError, at_line},
};

/// The most different errors that one fight reports, and the most harmless mistakes. A script can
/// word each error anew.
const MAX_ERRORS: usize = 100;

pub(crate) struct FightStage<'a, B: Brain, D, O> {
    brains: &'a [B],
    agents: &'a mut [Agent<B::Mind, D>],
    dice: &'a mut D,
    logger: Logger<'a, O>,
}

/// Writes the log, the hash and the errors. It is also the trace of whichever brain has its turn.
struct Logger<'a, O> {
    observer: &'a mut O,
    digest: &'a mut Digest,
    acts: &'a mut Vec<ActId>,
    raised_errors: &'a mut Vec<RaisedError>,
    mistakes: &'a mut Vec<(Seat, Option<Site>)>,
    frame: Frames,
    seat: Seat,
    fault: Option<(Seat, Frames, Fault)>,
}

impl<'a, B: Brain, D, O> FightStage<'a, B, D, O> {
    #[inline]
    pub(crate) fn new(
        brains: &'a [B],
        runtime: &'a mut Runtime<B::Mind, D>,
        observer: &'a mut O,
    ) -> Self {
        let Runtime { agents, dice, digest, acts, raised_errors, mistakes, .. } = runtime;
        let logger = Logger {
            observer,
            digest,
            acts,
            raised_errors,
            mistakes,
            frame: Frames(0),
            seat: Seat(0),
            fault: None,
        };
        FightStage { brains, agents, dice, logger }
    }

    #[inline]
    pub(crate) fn begin(&mut self, frame: Frames) {
        self.logger.frame = frame;
    }

    #[inline]
    pub(crate) fn has_fault(&self) -> bool {
        self.logger.fault.is_some()
    }

    /// The observer, and a mind for it to look at between two steps.
    #[inline]
    pub(crate) fn observer_and_mind(&mut self, seat: Seat) -> (&mut O, &B::Mind) {
        (self.logger.observer, &self.agents[seat.index()].mind)
    }

    /// Lets the fight go on after a fault that would stop it.
    pub(crate) fn continue_after_fault(&mut self)
    where
        O: Observer,
    {
        if let Some((.., fault)) = self.logger.fault.take() {
            self.logger.log_fault(fault.ending(Harm::Turn));
        }
    }

    /// The first fault that stops the fight.
    pub(crate) fn into_fault(self) -> Option<(Seat, Frames, Fault)> {
        self.logger.fault
    }
}

impl<B: Brain, D: Dice, O: Observer> Stage for FightStage<'_, B, D, O> {
    #[inline(always)]
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        let brain = &self.brains[seat.index()];
        let agent = &mut self.agents[seat.index()];
        let logger = &mut self.logger;
        let view = &mut { *view };
        if logger.observer.stand_in(logger.frame, seat, view, orders) {
            return logger.observer.turn(logger.frame, seat, view, orders);
        }
        logger.seat = seat;
        agent.dice.at_frame(logger.frame);
        let thought = brain.think(&mut agent.mind, view, &mut agent.dice, logger, orders);
        let state = Logged::from(brain.state(&agent.mind));
        if state != agent.state || !logger.acts.is_empty() || thought.is_err() {
            let logged = std::mem::replace(&mut agent.state, state);
            logger.decision(state.get().filter(|_| state != logged), thought.err());
        }
        logger.observer.turn(logger.frame, seat, view, orders);
    }

    fn goal_lifetime(&self, seat: Seat) -> Lifetime {
        self.brains[seat.index()].goal_lifetime(&self.agents[seat.index()].mind)
    }

    #[inline]
    fn dice(&mut self) -> &mut impl Dice {
        self.dice
    }

    #[inline]
    fn log(&mut self, entry: Entry) {
        self.logger.log(entry);
    }

    #[cold]
    fn abort(&mut self, fault: Fault) {
        self.logger.fault.get_or_insert((Seat(0), self.logger.frame, fault));
    }
}

impl<O: Observer> Logger<'_, O> {
    #[inline]
    fn log(&mut self, entry: Entry) {
        entry.digest(self.frame, self.digest);
        self.observer.entry(self.frame, entry);
    }

    #[cold]
    fn decision(&mut self, entered: Option<StateId>, fault: Option<Fault>) {
        if let Some(state) = entered {
            self.log(Entry::new(self.seat, Kind::State, state.0));
        }
        for at in 0..self.acts.len() {
            self.log(Entry::new(self.seat, Kind::Act, self.acts[at].0));
        }
        self.acts.clear();
        if let Some(fault) = fault {
            self.log_fault(fault);
        }
    }

    fn log_fault(&mut self, fault: Fault) {
        let seat = self.seat;
        let raised_errors = &mut *self.raised_errors;
        let logged = raised_errors.len() - self.mistakes.len();
        if fault.harm() != Harm::Turn {
            self.fault.get_or_insert((seat, self.frame, fault));
        } else if let Some(known) =
            raised_errors.iter_mut().find(|it| it.seat == seat && it.fault == fault)
        {
            known.times += 1;
        } else if logged < MAX_ERRORS {
            let entry = Entry::new(seat, Kind::Error, logged as u32);
            raised_errors.insert(logged, RaisedError { seat, fault, first: self.frame, times: 1 });
            self.log(entry);
        }
    }
}

impl<O: Observer> Trace for Logger<'_, O> {
    const DETAILED: bool = O::DETAILED;
    const STEPWISE: bool = O::STEPWISE;

    #[inline]
    fn act(&mut self, _: Site, act: ActId) {
        self.acts.push(act);
    }

    #[cold]
    #[inline(never)]
    fn mistake(&mut self, site: Site, describe: impl FnOnce() -> Fault) {
        let seat = self.seat;
        let logged = self.raised_errors.len() - self.mistakes.len();
        if let Some(known) = self.mistakes.iter().position(|&it| it == (seat, Some(site))) {
            self.raised_errors[logged + known].times += 1;
            return;
        }
        if self.mistakes.len() == MAX_ERRORS {
            return;
        }
        // An edited brain has other sites, but may make the same mistake on the same line.
        let fault = describe();
        let is_same =
            |raised: &RaisedError| raised.seat == seat && at_line(&raised.fault) == at_line(&fault);
        if let Some(known) = self.raised_errors[logged..].iter().position(is_same) {
            self.mistakes[known] = (seat, Some(site));
            self.raised_errors[logged + known].times += 1;
        } else {
            self.mistakes.push((seat, Some(site)));
            self.raised_errors.push(RaisedError { seat, fault, first: self.frame, times: 1 });
        }
    }

    #[inline]
    fn note(&mut self, note: Note<'_>) {
        self.observer.note(self.frame, self.seat, note);
    }
}
