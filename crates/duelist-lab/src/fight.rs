//! One fight, a step at a time.

use duelist_core::{
    ActId, Brain, Dice, Digest, Entry, Fault, Frames, Harm, Kind, Note, Orders, Seat, SeededDice,
    Site, Stage, StateId, Trace, Verdict, View, World,
};

use crate::{FightHash, Matchup, Mishap, mishap::Slip};

/// The most different errors that one fight reports. A script can word each one anew.
const MAX_SLIPS: usize = 100;

/// Watches a fight. `()` watches nothing, and costs nothing.
pub trait Observer {
    /// Whether to hear the brains' reasoning, through [`Observer::note`].
    const DETAILED: bool = false;

    /// As [`Trace::STEPWISE`].
    const STEPWISE: bool = Self::DETAILED;

    /// Something happened.
    #[inline]
    fn entry(&mut self, _frame: Frames, _entry: Entry) {}

    /// One step of a brain's reasoning.
    #[inline]
    fn note(&mut self, _frame: Frames, _seat: Seat, _note: Note<'_>) {}

    /// A fighter has had a turn.
    #[inline]
    fn turn(&mut self, _frame: Frames, _seat: Seat, _view: &View<'_>, _orders: &Orders) {}
}

impl Observer for () {}

/// A brain's fault stopped a fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}, for {fighter} at frame {} of the fight with seed {seed}", frame.0)]
#[non_exhaustive]
pub struct FightError {
    /// What went wrong, and where in the brain.
    pub fault: Fault,
    /// Whose brain it was.
    pub fighter: String,
    /// When.
    pub frame: Frames,
    /// The seed that shows it again.
    pub seed: u64,
}

/// How a fight came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Who won, and how.
    pub verdict: Verdict,
    /// How long it took.
    pub frames: Frames,
    /// Covers every entry of the log, and the final state.
    pub hash: FightHash,
}

/// A fight in progress.
pub struct Fight<'a, W: World, B: Brain, D = SeededDice> {
    pub(crate) matchup: &'a Matchup<W, B>,
    pub(crate) state: W::State,
    pub(crate) table: Table<B::Mind, D>,
}

/// Everything about a fight that the world does not own.
pub(crate) struct Table<M, D> {
    pub seed: u64,
    pub agents: Vec<Agent<M, D>>,
    pub dice: D,
    pub digest: Digest,
    /// The acts of the turn in progress, held back so that they are logged after its new state.
    pub acts: Vec<ActId>,
    /// What [`Entry::subject`] counts through for errors.
    pub slips: Vec<Slip>,
}

pub(crate) struct Agent<M, D> {
    pub mind: M,
    pub dice: D,
    /// The state that was logged last.
    pub state: Option<StateId>,
}

impl<W: World, B: Brain> Matchup<W, B> {
    /// The fight with this seed, before its first frame.
    pub fn fight(&self, seed: u64) -> Fight<'_, W, B> {
        self.fight_with(seed, |_, dice| dice)
    }

    /// The fight with this seed, with its dice wrapped or replaced. The world's have no seat.
    pub fn fight_with<D: Dice>(
        &self,
        seed: u64,
        mut dice: impl FnMut(Option<Seat>, SeededDice) -> D,
    ) -> Fight<'_, W, B, D> {
        let agents = self.seats().zip(self.brains()).map(|(seat, brain)| Agent {
            mind: brain.new_mind(),
            dice: dice(Some(seat), SeededDice::new(seed, 1 + u64::from(seat.0))),
            state: None,
        });
        let agents = agents.collect();
        let (dice, digest) = (dice(None, SeededDice::new(seed, 0)), Digest::default());
        let table =
            Table { seed, agents, dice, digest, acts: Vec::with_capacity(8), slips: Vec::new() };
        Fight { matchup: self, state: self.world().start(), table }
    }
}

impl<W: World, B: Brain, D: Dice> Fight<'_, W, B, D> {
    /// Plays one frame, and any that the world skips after it. `Some` once the fight is over.
    #[inline]
    pub fn step(&mut self, observer: &mut impl Observer) -> Result<Option<Summary>, FightError> {
        let (world, frame) = (self.matchup.world(), self.frame());
        let brains = self.matchup.brains();
        let mut stage = Staging { brains, table: &mut self.table, observer, frame, fault: None };
        let verdict = world.step(&mut self.state, &mut stage);
        match stage.fault {
            None => Ok(verdict.map(|verdict| self.summary(verdict))),
            Some((seat, fault)) => {
                let fighter = self.matchup.role(seat).name.clone();
                Err(FightError { fault, fighter, frame, seed: self.table.seed })
            }
        }
    }

    /// Plays to the end.
    pub fn finish(&mut self, observer: &mut impl Observer) -> Result<Summary, FightError> {
        loop {
            if let Some(summary) = self.step(observer)? {
                return Ok(summary);
            }
        }
    }

    /// The frame that is played next.
    #[inline]
    pub fn frame(&self) -> Frames {
        self.matchup.world().clock(&self.state)
    }

    /// The world as it stands.
    pub fn state(&self) -> &W::State {
        &self.state
    }

    /// What a fighter remembers.
    pub fn mind(&self, seat: Seat) -> &B::Mind {
        &self.table.agents[seat.index()].mind
    }

    /// What the brains have raised so far, and fought on after.
    pub fn errors(&self) -> Vec<Mishap> {
        self.table.slips.iter().map(|slip| self.matchup.mishap(self.table.seed, slip)).collect()
    }

    fn summary(&self, verdict: Verdict) -> Summary {
        let mut digest = self.table.digest;
        self.matchup.world().digest(&self.state, &mut digest);
        Summary { verdict, frames: self.frame(), hash: FightHash(digest.finish()) }
    }
}

/// The world's way to the brains, for one step.
struct Staging<'a, B: Brain, D, O> {
    brains: &'a [B],
    table: &'a mut Table<B::Mind, D>,
    observer: &'a mut O,
    frame: Frames,
    fault: Option<(Seat, Fault)>,
}

impl<B: Brain, D: Dice, O: Observer> Stage for Staging<'_, B, D, O> {
    #[inline]
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        let (brain, agent) = (&self.brains[seat.index()], &mut self.table.agents[seat.index()]);
        let (frame, acts) = (self.frame, &mut self.table.acts);
        agent.dice.at_frame(frame);
        let mut trace = Relay { observer: self.observer, frame, seat, acts };
        let thought = brain.think(&mut agent.mind, view, &mut agent.dice, &mut trace, orders);
        let state = brain.state(&agent.mind);
        if state != agent.state || !self.table.acts.is_empty() {
            self.log_decision(seat, state);
        }
        if let Err(fault) = thought {
            self.suffer(seat, fault);
        }
        self.observer.turn(frame, seat, view, orders);
    }

    #[inline]
    fn dice(&mut self) -> &mut impl Dice {
        &mut self.table.dice
    }

    #[inline]
    fn log(&mut self, entry: Entry) {
        entry.digest(self.frame, &mut self.table.digest);
        self.observer.entry(self.frame, entry);
    }
}

impl<B: Brain, D: Dice, O: Observer> Staging<'_, B, D, O> {
    #[inline(never)]
    fn log_decision(&mut self, seat: Seat, state: Option<StateId>) {
        let logged = std::mem::replace(&mut self.table.agents[seat.index()].state, state);
        if let Some(state) = state.filter(|_| state != logged) {
            self.log(Entry::new(seat, Kind::State, state.0));
        }
        for at in 0..self.table.acts.len() {
            self.log(Entry::new(seat, Kind::Act, self.table.acts[at].0));
        }
        self.table.acts.clear();
    }

    #[cold]
    fn suffer(&mut self, seat: Seat, fault: Fault) {
        let slips = &mut self.table.slips;
        if fault.harm() != Harm::Turn {
            self.fault.get_or_insert((seat, fault));
        } else if let Some(known) = slips.iter_mut().find(|it| it.seat == seat && it.fault == fault)
        {
            known.times += 1;
        } else if slips.len() < MAX_SLIPS {
            let entry = Entry::new(seat, Kind::Error, slips.len() as u32);
            slips.push(Slip { seat, fault, first: self.frame, times: 1 });
            self.log(entry);
        }
    }
}

/// Passes one brain's trace on to the fight's observer.
struct Relay<'a, O> {
    observer: &'a mut O,
    frame: Frames,
    seat: Seat,
    acts: &'a mut Vec<ActId>,
}

impl<O: Observer> Trace for Relay<'_, O> {
    const DETAILED: bool = O::DETAILED;
    const STEPWISE: bool = O::STEPWISE;

    #[inline]
    fn act(&mut self, _: Site, act: ActId) {
        self.acts.push(act);
    }

    #[inline]
    fn note(&mut self, note: Note<'_>) {
        self.observer.note(self.frame, self.seat, note);
    }
}
