//! No brain at all.

use duelist::world::SeededDice;

use crate::{
    knight::Knight,
    world::{Action, Senses},
};

/// Repeats one action, which is hidden from the optimiser so that the world still does its work.
pub(super) struct Nothing(Action);

impl Knight for Nothing {
    type Mind = ();

    fn load() -> Nothing {
        Nothing(Action::Wait)
    }

    fn new_mind(&self) {}

    fn decide(&mut self, (): &mut (), _: &Senses, _: &mut SeededDice) -> Action {
        *std::hint::black_box(&self.0)
    }
}
