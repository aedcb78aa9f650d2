//! What happened in a fight, in words that every world shares.

use serde::{Deserialize, Serialize};

use crate::{Digest, Frames, Seat};

/// What an [`Entry`] records.
///
/// The numbers go into fight hashes, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// The brain entered a state.
    State = 0,
    /// The brain began an act.
    Act = 1,
    /// An effect arrived.
    Effect = 2,
    /// An effect ended.
    EffectEnd = 3,
    /// A move began.
    Move = 4,
    /// A move dealt damage.
    Hit = 5,
    /// A move dealt critical damage.
    Critical = 6,
    /// A move reached nobody.
    Miss = 7,
    /// A guard stopped a move.
    Blocked = 8,
    /// A move passed through an untouchable target.
    Dodged = 9,
    /// A parry turned a move aside.
    Parried = 10,
    /// A move broke a guard.
    GuardBreak = 11,
    /// A move staggered its target.
    Stagger = 12,
    /// A move seized its target.
    Grab = 13,
    /// A move pushed its target away.
    Push = 14,
    /// A move restored its user's health.
    Heal = 15,
    /// A move knocked its target out.
    Knockout = 16,
    /// The brain raised an error that it had not raised in this fight before, and went on.
    Error = 17,
    /// In a game's recording, the agent heard an event. The amount is what the event carried.
    Event = 18,
}

/// One line of a fight's log, told from the side of the fighter who did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Who did it.
    pub seat: Seat,
    /// What they did.
    pub kind: Kind,
    /// Which of their states, acts, effects, events or moves, as `kind` implies.
    pub subject: u32,
    /// Whom they did it to.
    pub target: Option<Seat>,
    /// The damage dealt, the health restored, or the distance pushed.
    pub amount: i32,
    /// After a hit, the target's health; after a heal, the user's.
    pub health: i32,
}

impl Entry {
    /// An entry with no target and no amount.
    #[inline]
    pub fn new(seat: Seat, kind: Kind, subject: u32) -> Entry {
        Entry { seat, kind, subject, target: None, amount: 0, health: 0 }
    }

    /// The same entry, done to `target`.
    #[inline]
    pub fn on(self, target: Seat) -> Entry {
        Entry { target: Some(target), ..self }
    }

    /// The same entry, with an amount and the health that it leaves.
    #[inline]
    pub fn by(self, amount: i32, health: i32) -> Entry {
        Entry { amount, health, ..self }
    }

    /// Adds the entry, at `frame`, to a fight's hash.
    #[inline]
    pub fn digest(&self, frame: Frames, digest: &mut Digest) {
        let target = self.target.map_or(u8::MAX, |seat| seat.0);
        digest.add_pair(frame.0, u32::from_be_bytes([0, self.seat.0, self.kind as u8, target]));
        digest.add_pair(self.subject, self.amount as u32);
    }
}
