//! What a script can order and ask about, as far as its text shows.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use crate::syntax::Span;

/// Found without running the script. It errs toward too much, and includes what the helpers that
/// the script calls can order and ask about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inventory {
    /// By id.
    pub animations: BTreeMap<u32, Animation>,
    /// By id.
    pub effects: BTreeMap<u32, EffectUse>,
    /// Every slot that a draw can give. Each has where its act is registered, or else weighted.
    pub slots: BTreeMap<Slot, Option<Span>>,
    /// Every way to a sub-goal, an observer or a test of an observer's interrupt.
    pub deeds: Vec<Deed>,
    /// The statements that can give a slot a weight above 0.
    pub weights: Vec<(Slot, Span)>,
    /// The calls of `SetCoolTime`, with the slot that each writes.
    pub cooldowns: Vec<(Slot, Span)>,
}

/// An animation that a script can play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// What kind of goal plays it.
    pub kind: AnimationKind,
    /// The acts and callbacks that queue it: `Act03`, `Interrupt`.
    pub users: BTreeSet<String>,
}

impl Animation {
    /// One of this kind that these acts and callbacks queue.
    pub fn new(kind: AnimationKind, users: &[&str]) -> Animation {
        Animation { kind, users: users.iter().map(|&user| user.into()).collect() }
    }
}

/// What kind of goal plays an [`Animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnimationKind {
    /// An attack, or anything else that is played as one, such as a roar.
    Attack,
    /// A dodge. The bearing is in degrees: 0 ahead, negative to the left.
    Step {
        /// Which way it goes.
        bearing: i16,
    },
}

/// How a script uses a special effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EffectUse {
    /// It tests or observes the effect on its own character.
    pub own: bool,
    /// It tests or observes the effect on somebody else.
    pub rival: bool,
    /// It waits for the effect to arrive or to end.
    pub observed: bool,
}

impl EffectUse {
    /// Tested on its own character.
    pub const OWN: EffectUse = EffectUse { own: true, rival: false, observed: false };
    /// Tested on somebody else.
    pub const RIVAL: EffectUse = EffectUse { own: false, rival: true, observed: false };
    /// Waited for on its own character.
    pub const OBSERVED: EffectUse = EffectUse { observed: true, ..EffectUse::OWN };
}

/// A place in one of the weighted draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot {
    pub draw: Draw,
    /// Counted from 1.
    pub number: u16,
}

/// Sekiro has a second draw, for what follows a clash of swords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Draw {
    Act,
    Kengeki,
}

/// `Act01`, `Kengeki12`
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{:02}", self.draw, self.number)
    }
}

/// One way in which the script comes to do something.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deed {
    pub what: What,
    /// The function that the game called.
    pub root: Span,
    /// The act that it is part of, if any.
    pub slot: Option<Slot>,
    /// It is part of the after-act that follows that act.
    pub is_after_act: bool,
    /// The code that does it is a helper's, and not the script's.
    pub is_by_helper: bool,
    /// The calls in the script that lead to it, outermost first. The last does it, or calls the
    /// helper that does.
    pub calls: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum What {
    /// Queues a goal of the catalogue, with its animation if it plays one.
    Queues(crate::catalogue::Deed, Option<u32>),
    /// Sets an observer on an effect.
    Observes(u32),
    /// Asks whether an interrupt is for this effect.
    Handles(u32),
}
