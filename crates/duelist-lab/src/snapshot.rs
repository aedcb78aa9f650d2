//! A fight between two frames, as data.

use duelist_core::{Digest, Forgotten, Memory, MemoryError, Remember, Seat, SeededDice, World};
use serde::{Deserialize, Serialize};

use crate::{Fight, Matchup};

/// Everything needed to carry a fight on. `S` is the world's state.
///
/// Minds are kept by name, so the fight can go on with an edited brain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot<S> {
    version: u32,
    seed: u64,
    world: S,
    dice: SeededDice,
    digest: Digest,
    fighters: Vec<SavedAgent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedAgent {
    memory: Memory,
    dice: SeededDice,
    /// Its state has been logged, which happens on its first turn.
    announced: bool,
}

const VERSION: u32 = 1;

/// Why a [`Snapshot`] cannot be taken or carried on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// A later release wrote it.
    #[error("the snapshot has format version {0}, and this release reads up to {VERSION}")]
    TooNew(u32),
    /// It is damaged, or of a fight between other fighters.
    #[error("the snapshot does not fit these fighters")]
    OtherFight,
    /// One of its minds cannot be written or read.
    #[error(transparent)]
    Memory(#[from] MemoryError),
}

impl<W: World, B: Remember> Fight<'_, W, B> {
    /// The fight as it stands.
    ///
    /// # Errors
    /// If a brain has no snapshots, as a Lua script has none.
    pub fn snapshot(&self) -> Result<Snapshot<W::State>, SnapshotError> {
        if !self.matchup.brains().iter().all(B::can_save) {
            return Err(MemoryError::Unsupported.into());
        }
        let runtime = &self.runtime;
        let fighters =
            runtime.agents.iter().zip(self.matchup.brains()).map(|(agent, brain)| SavedAgent {
                memory: brain.save(&agent.mind),
                dice: agent.dice.clone(),
                announced: agent.state.get().is_some(),
            });
        Ok(Snapshot {
            version: VERSION,
            seed: runtime.seed,
            world: self.state.clone(),
            dice: runtime.dice.clone(),
            digest: runtime.digest,
            fighters: fighters.collect(),
        })
    }
}

/// A fight that has been brought back, and what each brain had no place for.
pub(crate) type Resumed<'a, W, B> = (Fight<'a, W, B>, Vec<(Seat, Forgotten)>);

/// See [`Matchup::resume`].
pub(crate) fn resume<'a, W: World, B: Remember>(
    matchup: &'a Matchup<W, B>,
    snapshot: &Snapshot<W::State>,
) -> Result<Resumed<'a, W, B>, SnapshotError> {
    if snapshot.version > VERSION {
        return Err(SnapshotError::TooNew(snapshot.version));
    }
    if snapshot.fighters.len() != matchup.brains().len()
        || !matchup.world().accepts(&snapshot.world)
    {
        return Err(SnapshotError::OtherFight);
    }
    let mut fight = matchup.fight(snapshot.seed);
    let mut forgotten = Vec::new();
    fight.state = snapshot.world.clone();
    fight.runtime.dice = snapshot.dice.clone();
    fight.runtime.digest = snapshot.digest;
    for (seat, saved) in matchup.seats().zip(&snapshot.fighters) {
        let brain = &matchup.brains()[seat.index()];
        let agent = &mut fight.runtime.agents[seat.index()];
        let (mind, lost) = brain.restore(&saved.memory)?;
        forgotten.extend(lost.into_iter().map(|lost| (seat, lost)));
        agent.state = brain.state(&mind).filter(|_| saved.announced).into();
        agent.mind = mind;
        agent.dice = saved.dice.clone();
    }
    Ok((fight, forgotten))
}
