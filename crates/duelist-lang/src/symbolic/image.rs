//! What an operation makes of sets of values, and which values give a wanted result.

use duelist_core::{CERTAIN, MILLI, Value};

use super::{Op, Terms, ValueSet};
use crate::op::Arith;

pub(super) const HALF_TURN: Value = 180 * MILLI;

/// A set with more runs than this is widened to one.
const MAX_RUNS: usize = 16;

/// Arithmetic on no more pairs of values than this is worked out for each pair.
const FEW_PAIRS: u64 = 16;

/// The most stretches that the search for a preimage looks at. An edge takes about 64.
const PREIMAGE_STEPS: u32 = 4096;

/// An angle from just behind on the left, which is included, to just behind on the right.
pub(super) fn bearing(angle: Value) -> Value {
    let half_turn = i64::from(HALF_TURN);
    ((i64::from(angle) + half_turn).rem_euclid(2 * half_turn) - half_turn) as Value
}

impl Terms {
    /// Every value that `op` can give for operands in these sets, and perhaps some more. It is
    /// exact if each set has one value and `op` is no die.
    pub(super) fn image(&self, op: Op, operands: &[&ValueSet]) -> ValueSet {
        if operands.iter().any(|operand| operand.is_empty()) {
            return ValueSet::none();
        }
        let ends = |at: usize| operands[at].ends().unwrap_or_default();
        let when = |is_possible: bool, value: Value| is_possible.then_some(value);
        let image: ValueSet = match op {
            Op::Const(value) => ValueSet::only(value),
            Op::Unknown(_) | Op::Empty | Op::Push | Op::Record => ValueSet::all(),
            Op::Chance(_) => {
                let (least, most) = ends(0);
                [when(least < CERTAIN, 0), when(most > 0, 1)].into_iter().flatten().collect()
            }
            Op::Pick(_) => {
                let arms = (0..operands.len()).filter(|&arm| ends(arm).1 > 0);
                let arms: ValueSet = arms.map(|arm| arm as Value).collect();
                // With no weight it is never drawn, and any value will do.
                return if arms.is_empty() { ValueSet::only(0) } else { arms };
            }
            Op::Roll(_) => ValueSet::between(ends(0).0, ends(0).1.max(ends(1).1)),
            Op::Arith(arith) => arithmetic(arith, operands[0], operands[1]),
            Op::Bearing => {
                let (low, high) = ends(0);
                let is_in_one_turn = low.abs_diff(high) < 2 * HALF_TURN as u32;
                if is_in_one_turn && bearing(low) <= bearing(high) {
                    ValueSet::between(bearing(low), bearing(high))
                } else {
                    ValueSet::between(-HALF_TURN, HALF_TURN - 1)
                }
            }
            Op::Order => {
                let below = when(ends(0).0 < ends(1).1, -1);
                let equal = when(operands[0].meets(operands[1]), 0);
                let above = when(ends(0).1 > ends(1).0, 1);
                [below, equal, above].into_iter().flatten().collect()
            }
            Op::Highest => {
                // Of equal scores the first wins, so a rank is a score and then a position.
                let rank = |score: Value, arm: usize| (score, std::cmp::Reverse(arm));
                let arms = 0..operands.len();
                let floor = arms.clone().map(|arm| rank(ends(arm).0, arm)).max();
                let winners = arms.filter(|&arm| Some(rank(ends(arm).1, arm)) >= floor);
                return winners.map(|arm| arm as Value).collect();
            }
            Op::In(set) => {
                let fails = when(!operands[0].is_within(self.set(set)), 0);
                let holds = when(operands[0].meets(self.set(set)), 1);
                [fails, holds].into_iter().flatten().collect()
            }
            Op::If => match operands[0].single() {
                Some(0) => operands[2].clone(),
                Some(_) => operands[1].clone(),
                None => operands[1].or(operands[2]),
            },
        };
        match image.ends() {
            Some((low, high)) if image.runs().len() > MAX_RUNS => ValueSet::between(low, high),
            _ => image,
        }
    }
}

fn arithmetic(op: Arith, left: &ValueSet, right: &ValueSet) -> ValueSet {
    if left.count().saturating_mul(right.count()) <= FEW_PAIRS {
        return left.iter().flat_map(|a| right.iter().map(move |b| op.apply(a, b))).collect();
    }
    let (least, most) = left.ends().unwrap_or_default();
    // These operations never turn back as one side grows, so their extremes are at the corners.
    let corners = |(low, high): (Value, Value)| {
        let results = [(least, low), (least, high), (most, low), (most, high)];
        let results = results.map(|(a, b)| op.apply(a, b));
        (
            results.into_iter().fold(Value::MAX, Value::min),
            results.into_iter().fold(Value::MIN, Value::max),
        )
    };
    let (low, high) = right.ends().unwrap_or_default();
    match op {
        Arith::Div | Arith::DivNumber => {
            let signs = [ValueSet::at_most(-1), ValueSet::only(0), ValueSet::at_least(1)];
            let divisors = signs.iter().filter_map(|sign| right.and(sign).ends());
            ValueSet::of_runs(divisors.map(corners))
        }
        Arith::DivRounded if low != high => ValueSet::all(),
        Arith::Wrap if low <= 0 => ValueSet::at_least(0),
        Arith::Wrap if low != high || least.div_euclid(low) != most.div_euclid(low) => {
            ValueSet::between(0, high - 1)
        }
        Arith::Apart if least <= high && low <= most => {
            ValueSet::between(0, corners((low, high)).1)
        }
        _ => ValueSet::of_runs([corners((low, high))]),
    }
}

/// The values of `domain` that a function takes into `wanted`, found by halving. `image` gives what
/// the function can make of a stretch, and is exact for one value. `None` if there are too many edges.
pub(super) fn preimage(
    domain: &ValueSet,
    wanted: &ValueSet,
    mut image: impl FnMut(&ValueSet) -> ValueSet,
) -> Option<ValueSet> {
    let mut found = Vec::new();
    let mut waiting = domain.runs().to_vec();
    for _ in 0..PREIMAGE_STEPS {
        let Some((low, high)) = waiting.pop() else { return Some(ValueSet::of_runs(found)) };
        let results = image(&ValueSet::between(low, high));
        if results.is_within(wanted) {
            found.push((low, high));
        } else if results.meets(wanted) {
            let middle = low.midpoint(high).min(high.saturating_sub(1));
            waiting.extend([(low, middle), (middle + 1, high)]);
        }
    }
    None
}
