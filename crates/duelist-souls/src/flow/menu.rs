//! What is known about one weighted draw.

use std::collections::BTreeMap;

use duelist_worlds::ring::Link;

use crate::{
    inventory::{Draw, Slot},
    syntax::{FunctionId, Span},
};

/// A weighted draw, as one way through a callback reaches it.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    pub draw: Draw,
    /// Each slot that has a weight or an act.
    pub entries: BTreeMap<u16, Entry>,
    /// In the order in which they are applied.
    pub cooldowns: Vec<Cooldown>,
    /// Some of the ways in which the weights can stand, the lightest first. Nothing cools in them.
    pub situations: Vec<Situation>,
}

impl Menu {
    pub(crate) fn slot(&self, number: u16) -> Slot {
        Slot { draw: self.draw, number }
    }
}

/// One slot of a [`Menu`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub can_be_drawn: bool,
    /// Its slot is past the last that the draw looks at.
    pub is_beyond_the_draw: bool,
    /// Its weight comes from the game's data, or from something else that is not known.
    pub is_weight_open: bool,
    /// It is sure that no other slot has weight when this one does.
    pub stands_alone: bool,
    /// The first statement that can give it weight.
    pub weighted_at: Option<Span>,
    pub registered_at: Option<Span>,
    pub act: Act,
    /// The attacks that its act can queue.
    pub attacks: Vec<(u32, Link)>,
    /// Its act sets a timer or a number.
    pub sets_memory: bool,
    /// Where its act returns a boolean.
    pub boolean_result: Option<Span>,
    /// The draw compares what its act returns with a roll.
    pub result_is_compared: bool,
}

/// What is registered in a slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Act {
    /// Something that cannot be told.
    #[default]
    Unknown,
    Missing,

    /// One of the script's closures, by its number.
    Function {
        closure: u32,
        function: FunctionId,
        is_called: bool,
    },
}

/// `weights[writes] = SetCoolTime(ai, goal, animation, seconds, weights[reads], cooling)`
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cooldown {
    pub call: Span,
    pub writes: u16,
    pub reads: Option<u16>,
    pub animation: Option<u32>,
    /// The least that it can be.
    pub seconds: Option<f64>,
    pub cooling: Option<f64>,
    /// The cooling weight is left out, or nil.
    pub cools_to_nil: bool,
}

/// The weights on one way to a draw.
#[derive(Clone, Debug, Default)]
pub(crate) struct Situation {
    /// The slots that have weight, in order.
    pub shares: Vec<Share>,
    /// A goal is queued whatever is drawn.
    pub has_queued: bool,
    /// If nothing has weight, why.
    pub blame: Option<Blame>,
    /// Nothing has weight, but perhaps the game never comes this way.
    pub is_doubtful: bool,
    /// It holds only while an effect, a timer or a number of the fighter's is a certain way.
    pub rests_on_memory: bool,
    /// It may also be the lack of one that it rests on.
    pub tests_memory: bool,
}

/// Why nothing has weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Blame {
    /// The branch with this condition, or this `else`, gives none.
    Branch(Span),
    /// The last test of an `if` with no `else` has failed.
    NoBranch(Span),
    /// This statement takes away the last.
    Write(Span),
}

impl Blame {
    pub(crate) fn span(self) -> Span {
        let (Blame::Branch(span) | Blame::NoBranch(span) | Blame::Write(span)) = self;
        span
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub slot: u16,
    /// `None` if it is computed from something that is not known.
    pub weight: Option<f64>,
    pub set_at: Span,
    /// A bit for each of the menu's cooldowns that the weight has gone through.
    pub cooldowns: u128,
}

impl Share {
    pub(crate) fn cooldowns<'m>(&self, menu: &'m Menu) -> impl Iterator<Item = &'m Cooldown> {
        let bits = (0..u128::BITS).map(|bit| self.cooldowns >> bit & 1 == 1);
        menu.cooldowns.iter().zip(bits).filter_map(|(cooldown, is_set)| is_set.then_some(cooldown))
    }
}
