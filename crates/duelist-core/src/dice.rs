//! The one seam that all chance goes through.

use rand_xoshiro::{
    Xoroshiro128PlusPlus,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};

use crate::{CERTAIN, Digest, DrawArm, Frames, Site, Value, hex::Hex};

/// Answers a brain's or a world's questions of chance.
///
/// The dice get whole questions and never hand out raw numbers, so an implementation can play a
/// fight, record it, steer it or walk every branch with its exact odds.
pub trait Dice {
    /// Succeeds `odds` times in [`CERTAIN`]. The odds may lie outside that range.
    fn chance(&mut self, site: Site, odds: Value) -> bool;

    /// Draws a position in proportion to its weight. `None` if no weight is above 0.
    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize>;

    /// Draws evenly from `low` to `high`, both included. `low` if `high` is below it.
    fn range(&mut self, site: Site, low: Value, high: Value) -> Value;

    /// The questions that follow are asked on this frame. A fight says so before each turn.
    #[inline]
    fn at_frame(&mut self, _frame: Frames) {}

    /// Whether every answer will be tried in turn. A brain that can put off a question until the
    /// answer matters should then do so.
    #[inline]
    fn enumerates(&self) -> bool {
        false
    }

    /// In a [`Study`](crate::Study), which arm of the draw of an act to follow. With `None` the turn
    /// ends there.
    fn draw(&mut self, _site: Site, _arms: &[DrawArm]) -> Option<usize> {
        None
    }
}

impl Dice for &mut (dyn Dice + '_) {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        (**self).chance(site, odds)
    }

    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize> {
        (**self).pick(site, weights)
    }

    fn range(&mut self, site: Site, low: Value, high: Value) -> Value {
        (**self).range(site, low, high)
    }

    fn at_frame(&mut self, frame: Frames) {
        (**self).at_frame(frame);
    }

    fn enumerates(&self) -> bool {
        (**self).enumerates()
    }

    fn draw(&mut self, site: Site, arms: &[DrawArm]) -> Option<usize> {
        (**self).draw(site, arms)
    }
}

/// The dice that play a fight: one draw a question, the same on every platform.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Hex", from = "Hex")]
pub struct SeededDice(Xoroshiro128PlusPlus);

impl From<SeededDice> for Hex {
    fn from(dice: SeededDice) -> Hex {
        Hex(u128::from_le_bytes(dice.0.state()))
    }
}

impl From<Hex> for SeededDice {
    fn from(state: Hex) -> SeededDice {
        SeededDice(Xoroshiro128PlusPlus::from_seed(state.0.to_le_bytes()))
    }
}

impl SeededDice {
    /// One of the independent streams of `seed`.
    pub fn new(seed: u64, stream: u64) -> SeededDice {
        SeededDice(Xoroshiro128PlusPlus::seed_from_u64(Digest::of([seed, stream])))
    }

    /// A draw from `0..bound`. The bias is at most `bound` in 2^64.
    #[inline]
    fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}

impl Dice for SeededDice {
    #[inline]
    fn chance(&mut self, _: Site, odds: Value) -> bool {
        (self.below(CERTAIN as u64) as Value) < odds
    }

    #[inline]
    fn pick(&mut self, _: Site, weights: &[Value]) -> Option<usize> {
        let weights = weights.iter().map(|&weight| weight.max(0) as u64);
        let drawn = self.below(weights.clone().sum());
        let mut passed = 0;
        weights.into_iter().position(|weight| {
            passed += weight;
            drawn < passed
        })
    }

    #[inline]
    fn range(&mut self, _: Site, low: Value, high: Value) -> Value {
        let count = u64::from(high.max(low).abs_diff(low)) + 1;
        low.wrapping_add(self.below(count) as Value)
    }
}
