//! What every build of the knight provides, and the numbers that the compiled ones share.

use duelist::{
    schema::Value,
    world::{Dice, SeededDice, Site},
};

use crate::world::{Action, Senses};

pub(crate) const NOTICE: Value = 8000;
pub(crate) const LEASH: Value = 12_000;
pub(crate) const REACH: Value = 2000;
pub(crate) const TOO_NEAR: Value = 1000;
pub(crate) const GUARD_RANGE: Value = 2600;
pub(crate) const GUARD_STAMINA: Value = 15;
pub(crate) const SLASH_STAMINA: Value = 15;
pub(crate) const HEAVY_STAMINA: Value = 30;
pub(crate) const SLASHES_PER_CYCLE: u8 = 2;
const BREAK_CHANCE: Value = 700_000;

/// The part of a build that all of its agents share.
pub(crate) trait Knight {
    /// What one agent remembers.
    type Mind;

    /// Whether `load` compiles the brain from text.
    const LOADS: bool = false;
    /// How many minds can live at once.
    const MOST_AGENTS: u32 = u32::MAX;

    fn load() -> Self;

    fn new_mind(&self) -> Self::Mind;

    fn decide(&mut self, mind: &mut Self::Mind, senses: &Senses, dice: &mut SeededDice) -> Action;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    #[default]
    Idle,
    Adjust,
    Attack,
    Defend,
    Break,
    Periodic,
}

impl State {
    pub(crate) const ALL: [State; 6] =
        [State::Idle, State::Adjust, State::Attack, State::Defend, State::Break, State::Periodic];
}

/// What a knight in plain Rust remembers.
#[derive(Default)]
pub(crate) struct Mind {
    pub(crate) state: State,
    pub(crate) slashes: u8,
}

/// The chance of going for the rival's guard.
pub(crate) fn dares(dice: &mut SeededDice) -> bool {
    dice.chance(Site(0), BREAK_CHANCE)
}

/// Periodic's pick. With even weights, a range gives the same answer for less.
pub(crate) fn flourish(dice: &mut SeededDice) -> Action {
    [Action::Combo, Action::Charged, Action::Rest][dice.range(Site(0), 0, 2) as usize]
}
