//! The world's way to the brains, the dice and the log.

use duelist_core::{
    ActId, Brain, Dice, Digest, Entry, Fault, Frames, Harm, Kind, Lifetime, Note, Orders, Seat,
    Site, Stage, StateId, Trace, View,
};

use crate::{
    Observer,
    fight::{Agent, Logged, Table},
    mishap::{Slip, at_line},
};

/// The most different errors that one fight reports, and the most harmless mistakes. A script can
/// word each error anew.
const MAX_SLIPS: usize = 100;

pub(crate) struct Staging<'a, B: Brain, D, O> {
    brains: &'a [B],
    agents: &'a mut [Agent<B::Mind, D>],
    dice: &'a mut D,
    scribe: Scribe<'a, O>,
}

/// Takes down what happens. It is also the trace of whichever brain has its turn.
struct Scribe<'a, O> {
    observer: &'a mut O,
    digest: &'a mut Digest,
    acts: &'a mut Vec<ActId>,
    slips: &'a mut Vec<Slip>,
    mistakes: &'a mut Vec<(Seat, Option<Site>)>,
    frame: Frames,
    seat: Seat,
    fault: Option<(Seat, Frames, Fault)>,
}

impl<'a, B: Brain, D, O> Staging<'a, B, D, O> {
    #[inline]
    pub(crate) fn new(
        brains: &'a [B],
        table: &'a mut Table<B::Mind, D>,
        observer: &'a mut O,
    ) -> Self {
        let Table { agents, dice, digest, acts, slips, mistakes, .. } = table;
        let scribe = Scribe {
            observer,
            digest,
            acts,
            slips,
            mistakes,
            frame: Frames(0),
            seat: Seat(0),
            fault: None,
        };
        Staging { brains, agents, dice, scribe }
    }

    #[inline]
    pub(crate) fn begin(&mut self, frame: Frames) {
        self.scribe.frame = frame;
    }

    #[inline]
    pub(crate) fn has_fault(&self) -> bool {
        self.scribe.fault.is_some()
    }

    /// Lets the fight go on after a fault that would stop it.
    pub(crate) fn forgive(&mut self)
    where
        O: Observer,
    {
        if let Some((.., fault)) = self.scribe.fault.take() {
            self.scribe.suffer(fault.ending(Harm::Turn));
        }
    }

    /// The first fault that stops the fight.
    pub(crate) fn into_fault(self) -> Option<(Seat, Frames, Fault)> {
        self.scribe.fault
    }
}

impl<B: Brain, D: Dice, O: Observer> Stage for Staging<'_, B, D, O> {
    #[inline(always)]
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        let (brain, agent) = (&self.brains[seat.index()], &mut self.agents[seat.index()]);
        let scribe = &mut self.scribe;
        let view = &mut { *view };
        if scribe.observer.stand_in(scribe.frame, seat, view, orders) {
            return scribe.observer.turn(scribe.frame, seat, view, orders);
        }
        scribe.seat = seat;
        agent.dice.at_frame(scribe.frame);
        let thought = brain.think(&mut agent.mind, view, &mut agent.dice, scribe, orders);
        let state = Logged::from(brain.state(&agent.mind));
        if state != agent.state || !scribe.acts.is_empty() || thought.is_err() {
            let logged = std::mem::replace(&mut agent.state, state);
            scribe.decision(state.get().filter(|_| state != logged), thought.err());
        }
        scribe.observer.turn(scribe.frame, seat, view, orders);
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
        self.scribe.log(entry);
    }

    #[cold]
    fn abort(&mut self, fault: Fault) {
        self.scribe.fault.get_or_insert((Seat(0), self.scribe.frame, fault));
    }
}

impl<O: Observer> Scribe<'_, O> {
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
            self.suffer(fault);
        }
    }

    fn suffer(&mut self, fault: Fault) {
        let (seat, slips) = (self.seat, &mut *self.slips);
        let logged = slips.len() - self.mistakes.len();
        if fault.harm() != Harm::Turn {
            self.fault.get_or_insert((seat, self.frame, fault));
        } else if let Some(known) = slips.iter_mut().find(|it| it.seat == seat && it.fault == fault)
        {
            known.times += 1;
        } else if logged < MAX_SLIPS {
            let entry = Entry::new(seat, Kind::Error, logged as u32);
            slips.insert(logged, Slip { seat, fault, first: self.frame, times: 1 });
            self.log(entry);
        }
    }
}

impl<O: Observer> Trace for Scribe<'_, O> {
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
        let logged = self.slips.len() - self.mistakes.len();
        if let Some(known) = self.mistakes.iter().position(|&it| it == (seat, Some(site))) {
            self.slips[logged + known].times += 1;
            return;
        }
        if self.mistakes.len() == MAX_SLIPS {
            return;
        }
        // An edited brain has other sites, but may make the same mistake on the same line.
        let fault = describe();
        let is_same = |slip: &Slip| slip.seat == seat && at_line(&slip.fault) == at_line(&fault);
        if let Some(known) = self.slips[logged..].iter().position(is_same) {
            self.mistakes[known] = (seat, Some(site));
            self.slips[logged + known].times += 1;
        } else {
            self.mistakes.push((seat, Some(site)));
            self.slips.push(Slip { seat, fault, first: self.frame, times: 1 });
        }
    }

    #[inline]
    fn note(&mut self, note: Note<'_>) {
        self.observer.note(self.frame, self.seat, note);
    }
}
