//! The weights of a draw, which may depend on cooldowns.

use std::collections::BTreeSet;

use duelist_core::{Cooldown, Value, Weight};
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::odds::table::Scale;

/// Says whether a move is cooling, if that is certain.
pub(super) type IsCooling<'a> = &'a dyn Fn(&Cooldown) -> Option<bool>;

/// Gives the value of a clock in one situation.
pub(super) type Clocks<'a> = &'a dyn Fn(&str) -> Value;

const ZERO: Weight = Weight::Fixed(0);

/// The weights of a draw, without the cooldowns that `is_cooling` settles.
pub(super) fn settled(weights: &[Weight], is_cooling: IsCooling<'_>) -> Vec<Weight> {
    let mut weights: Vec<_> = weights.iter().map(|it| settle(it, is_cooling)).collect();
    if let Some((last @ Weight::Rest, others)) = weights.split_last_mut() {
        if !others.iter().all(can_be_zero) {
            *last = ZERO;
        } else if others.iter().all(|weight| *weight == ZERO) {
            *last = Weight::Fixed(1);
        }
    }
    weights
}

fn settle(weight: &Weight, is_cooling: IsCooling<'_>) -> Weight {
    let Weight::Cooled { cooldown, cooling, ready } = weight else { return weight.clone() };
    match is_cooling(cooldown) {
        Some(true) => settle(cooling, is_cooling),
        Some(false) => settle(ready, is_cooling),
        None => {
            let cooling = Box::new(settle(cooling, is_cooling));
            let ready = Box::new(settle(ready, is_cooling));
            if cooling == ready {
                return *ready;
            }
            Weight::Cooled { cooldown: cooldown.clone(), cooling, ready }
        }
    }
}

/// Each set of numbers that the weights can be in one situation, with its probability. There are
/// several only where a clock is among the lengths that its cooldown can be rolled to.
pub(super) fn cases(weights: &[Weight], clocks: Clocks<'_>) -> Vec<(Vec<Weight>, BigRational)> {
    let mut cases = vec![(Vec::new(), BigRational::one())];
    for weight in weights {
        let values = values_of(weight, clocks);
        if let [(only, _)] = &values[..] {
            cases.iter_mut().for_each(|(known, _)| known.push(only.clone()));
            continue;
        }
        let mut longer = Vec::new();
        for (known, so_far) in cases {
            for (value, probability) in &values {
                let weights = known.iter().chain([value]).cloned().collect();
                longer.push((weights, &so_far * probability));
            }
        }
        cases = longer;
    }
    cases.into_iter().map(|(weights, odds)| (settled(&weights, &|_| None), odds)).collect()
}

fn values_of(weight: &Weight, clocks: Clocks<'_>) -> Vec<(Weight, BigRational)> {
    match weight {
        Weight::Varying { value, .. } => vec![(Weight::Fixed(*value), BigRational::one())],
        Weight::Cooled { cooldown, cooling, ready } => {
            let since = clocks(&cooldown.clock);
            if since <= cooldown.shortest || since > cooldown.longest {
                return values_of(if since > cooldown.longest { ready } else { cooling }, clocks);
            }
            let lengths_from = |least: Value| (cooldown.longest - least) / cooldown.step + 1;
            let odds = BigRational::new(
                lengths_from(since).into(),
                lengths_from(cooldown.shortest).into(),
            );
            let sides = [(&**cooling, odds.clone()), (&**ready, BigRational::one() - odds)];
            let of_side = |(side, odds): (&Weight, BigRational)| {
                values_of(side, clocks).into_iter().map(move |(value, own)| (value, own * &odds))
            };
            sides.into_iter().flat_map(of_side).filter(|(_, odds)| !odds.is_zero()).collect()
        }
        other => vec![(other.clone(), BigRational::one())],
    }
}

fn can_be_zero(weight: &Weight) -> bool {
    match weight {
        Weight::Cooled { cooling, ready, .. } => can_be_zero(cooling) || can_be_zero(ready),
        other => *other == ZERO,
    }
}

pub(super) fn add_cooldowns(weight: &Weight, found: &mut BTreeSet<Cooldown>) {
    if let Weight::Cooled { cooldown, cooling, ready } = weight {
        found.insert(cooldown.clone());
        add_cooldowns(cooling, found);
        add_cooldowns(ready, found);
    }
}

/// Whether it follows an input that is no clock.
pub(super) fn varies(weight: &Weight) -> bool {
    match weight {
        Weight::Cooled { cooling, ready, .. } => varies(cooling) || varies(ready),
        other => matches!(other, Weight::Varying { .. }),
    }
}

/// The formula of the arm at a position.
pub(super) fn formula(weights: &[Weight], arm: usize) -> String {
    if weights[arm] != Weight::Rest {
        return in_words(&weights[arm]);
    }
    let others = weights[..arm].iter().filter(|weight| **weight != ZERO);
    let conditions: Vec<_> = others.map(is_zero_in_words).collect();
    format!("if {} then 1 else 0", conditions.join(" and "))
}

/// The same, as a part of a longer formula.
pub(super) fn operand(weights: &[Weight], arm: usize) -> String {
    match weights[arm] {
        Weight::Fixed(weight) => weight.to_string(),
        _ => format!("({})", formula(weights, arm)),
    }
}

fn test_in_words(cooldown: &Cooldown, sign: &str) -> String {
    let Cooldown { clock, shortest, longest, step } = cooldown;
    let [shortest, longest] = [shortest, longest].map(|&it| Scale::Thousandths("s").show(it));
    match step {
        _ if shortest == longest => format!("{clock} {sign} {longest}"),
        1 => format!("{clock} {sign} float({shortest}, {longest})"),
        _ => format!("{clock} {sign} int({shortest}, {longest})"),
    }
}

fn in_words(weight: &Weight) -> String {
    match weight {
        Weight::Fixed(weight) => weight.to_string(),
        Weight::Varying { formula, .. } => formula.clone(),
        Weight::Cooled { cooldown, cooling, ready } => {
            let cooling = match **cooling {
                Weight::Cooled { .. } => format!("({})", in_words(cooling)),
                _ => in_words(cooling),
            };
            format!("if {} then {cooling} else {}", test_in_words(cooldown, "<="), in_words(ready))
        }
        Weight::Rest => "0".into(),
    }
}

/// The condition on which a weight is 0. It can be, and is not always.
fn is_zero_in_words(weight: &Weight) -> String {
    let Weight::Cooled { cooldown, cooling, ready } = weight else { return "true".into() };
    let mut cases = Vec::new();
    for (sign, side, other) in [("<=", cooling, ready), (">", ready, cooling)] {
        let test = test_in_words(cooldown, sign);
        match (**side == ZERO, **other == ZERO) {
            (true, _) => cases.push(test),
            _ if !can_be_zero(side) => {}
            (_, true) => cases.push(is_zero_in_words(side)),
            _ => cases.push(format!("{test} and {}", is_zero_in_words(side))),
        }
    }
    if cases.len() == 1 { cases.remove(0) } else { format!("({})", cases.join(" or ")) }
}
