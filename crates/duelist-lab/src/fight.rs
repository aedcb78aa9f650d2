//! One fight, a step at a time.

use duelist_core::{
    ActId, Brain, Dice, Digest, Entry, Fault, Frames, Memory, Note, Orders, Seat, SeededDice, Site,
    StateId, Verdict, View, World,
};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use crate::{
    FightHash, Matchup, Mishap, PlainStage, Played,
    mishap::{self, RaisedError},
    play::{Watcher, play},
};

/// Watches a fight. `()` watches nothing, and costs nothing.
pub trait Observer {
    /// Whether to hear the brains' reasoning, through [`Observer::note`].
    const DETAILED: bool = false;

    /// As [`Trace::STEPWISE`](duelist_core::Trace::STEPWISE).
    const STEPWISE: bool = Self::DETAILED;

    /// Whether [`Observer::entry`] is all that it hears. A fight of loaded fighters then plays faster.
    const LOG_ONLY: bool = false;

    /// Something happened.
    #[inline]
    fn entry(&mut self, _frame: Frames, _entry: Entry) {}

    /// One step of a brain's reasoning.
    #[inline]
    fn note(&mut self, _frame: Frames, _seat: Seat, _note: Note<'_>) {}

    /// A fighter is about to have a turn. If this gives the orders, and says so, the brain has none.
    #[inline]
    fn stand_in(
        &mut self,
        _frame: Frames,
        _seat: Seat,
        _view: &mut View<'_>,
        _orders: &mut Orders,
    ) -> bool {
        false
    }

    /// A game's recording has given a fighter this mind.
    #[inline]
    fn restored(&mut self, _frame: Frames, _seat: Seat, _memory: &Memory) {}

    /// A fighter has had a turn.
    #[inline]
    fn turn(&mut self, _frame: Frames, _seat: Seat, _view: &View<'_>, _orders: &Orders) {}
}

impl Observer for () {
    const LOG_ONLY: bool = true;
}

/// A brain's fault, or a failure of the world, stopped a fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}, for {fighter} at frame {} of the fight with seed {seed}", frame.0)]
#[non_exhaustive]
pub struct FightError {
    /// What went wrong, and where in the brain.
    pub fault: Fault,
    /// Whose brain it was. For a failure of the world, the first fighter.
    pub fighter: String,
    /// When.
    pub frame: Frames,
    /// The seed that shows it again.
    pub seed: u64,
}

impl From<FightError> for Diagnostic {
    fn from(FightError { fault, fighter, frame, seed }: FightError) -> Diagnostic {
        Diagnostic::from(fault).note(format!(
            "it happened to {fighter} at frame {} of the fight with seed {seed}",
            frame.0
        ))
    }
}

impl From<FightError> for Diagnostics {
    fn from(error: FightError) -> Diagnostics {
        Diagnostic::from(error).into()
    }
}

/// How a fight came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub(crate) runtime: Runtime<B::Mind, D>,
    /// Set if `D` is [`SeededDice`], which generic code cannot otherwise tell.
    as_seeded: Option<AsSeeded<B::Mind, D>>,
}

type AsSeeded<M, D> = fn(&mut Runtime<M, D>) -> &mut Runtime<M, SeededDice>;

/// The state of a fight that the world does not own: the minds, the dice, the hash and the errors.
pub(crate) struct Runtime<M, D> {
    pub seed: u64,
    pub agents: Vec<Agent<M, D>>,
    pub dice: D,
    pub digest: Digest,
    /// The acts of the turn in progress, held back so that they are logged after its new state.
    pub acts: Vec<ActId>,
    /// First the errors that are in the log, which its [`Entry::subject`] counts through, and then
    /// the harmless mistakes, which are in neither the log nor the hash.
    pub raised_errors: Vec<RaisedError>,
    /// Whose each of those mistakes is, and where. After an edit, its site is not known.
    pub mistakes: Vec<(Seat, Option<Site>)>,
}

pub(crate) struct Agent<M, D> {
    pub mind: M,
    pub dice: D,
    pub state: Logged,
}

/// The state that was logged last, if any, in one word: it is compared on every turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Logged(u32);

impl Logged {
    const NONE: Logged = Logged(u32::MAX);

    pub(crate) fn get(self) -> Option<StateId> {
        (self != Logged::NONE).then_some(StateId(self.0))
    }
}

impl From<Option<StateId>> for Logged {
    #[inline]
    fn from(state: Option<StateId>) -> Logged {
        state.map_or(Logged::NONE, |state| Logged(state.0))
    }
}

/// See [`Matchup::fight`].
pub(crate) fn seeded<W: World, B: Brain>(matchup: &Matchup<W, B>, seed: u64) -> Fight<'_, W, B> {
    Fight { as_seeded: Some(|runtime| runtime), ..matchup.fight_with(seed, |_, dice| dice) }
}

/// See [`Matchup::fight_with`].
pub(crate) fn with_dice<W: World, B: Brain, D: Dice>(
    matchup: &Matchup<W, B>,
    seed: u64,
    mut dice: impl FnMut(Option<Seat>, SeededDice) -> D,
) -> Fight<'_, W, B, D> {
    let agents = matchup.seats().zip(matchup.brains()).map(|(seat, brain)| Agent {
        mind: brain.new_mind(),
        dice: dice(Some(seat), SeededDice::new(seed, 1 + u64::from(seat.0))),
        state: Logged::NONE,
    });
    let agents = agents.collect();
    let dice = dice(None, SeededDice::new(seed, 0));
    let digest = Digest::default();
    let runtime = Runtime {
        seed,
        agents,
        dice,
        digest,
        acts: Vec::with_capacity(8),
        raised_errors: Vec::new(),
        mistakes: Vec::new(),
    };
    Fight { matchup, state: matchup.world().start(), runtime, as_seeded: None }
}

impl<W: World, B: Brain, D: Dice> Fight<'_, W, B, D> {
    /// Plays one frame, and any that the world skips after it. `Some` once the fight is over.
    pub fn step(&mut self, observer: &mut impl Observer) -> Result<Option<Summary>, FightError> {
        let Fight { matchup, state, runtime, .. } = self;
        let played = play(matchup.world(), state, matchup.brains(), runtime, observer, false);
        self.outcome(played)
    }

    /// Plays to the end.
    pub fn finish<O: Observer>(&mut self, observer: &mut O) -> Result<Summary, FightError> {
        let log = &mut |frame, entry| observer.entry(frame, entry);
        let played = O::LOG_ONLY.then(|| self.play_plainly(Watcher::Log(log))).flatten();
        let played = played.unwrap_or_else(|| {
            let Fight { matchup, state, runtime, .. } = self;
            play(matchup.world(), state, matchup.brains(), runtime, observer, true)
        });
        self.outcome(played).map(|summary| summary.expect("it was played to its end"))
    }

    /// Plays to the end in the world's own loop. `None` if it has none, or the dice are not seeded ones.
    pub(crate) fn play_plainly<'s>(&'s mut self, watcher: Watcher<'s, B::Mind>) -> Option<Played> {
        let plain_loop = self.matchup.plain_loop.as_ref()?;
        let runtime = (self.as_seeded?)(&mut self.runtime);
        let stage = PlainStage { brains: self.matchup.brains(), runtime, watcher };
        Some(plain_loop.play(self.matchup.world(), &mut self.state, stage))
    }

    #[inline]
    pub(crate) fn outcome(&self, played: Played) -> Result<Option<Summary>, FightError> {
        match played.fault {
            None => Ok(played.verdict.map(|verdict| self.summary(verdict))),
            Some((seat, frame, fault)) => {
                let fighter = self.matchup.role(seat).name.clone();
                Err(FightError { fault, fighter, frame, seed: self.runtime.seed })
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
        &self.runtime.agents[seat.index()].mind
    }

    /// What the brains have raised so far, and fought on after.
    pub fn errors(&self) -> Vec<Mishap> {
        self.runtime
            .raised_errors
            .iter()
            .map(|raised| mishap::to_mishap(self.matchup, self.runtime.seed, raised))
            .collect()
    }

    fn summary(&self, verdict: Verdict) -> Summary {
        let mut digest = self.runtime.digest;
        self.matchup.world().digest(&self.state, &mut digest);
        Summary { verdict, frames: self.frame(), hash: FightHash(digest.finish()) }
    }
}
