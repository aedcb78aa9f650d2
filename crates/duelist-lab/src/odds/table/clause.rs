//! Puts the values of one key into words.

use duelist_core::Value;
use duelist_lang::symbolic::{ValueSet, relation};
use serde::Serialize;

use super::{Condition, Key, KeyKind, Scale};

/// Where a key has more members than this, a clause names those that it does not have if they are fewer.
const MAX_LISTED: u64 = 5;

/// The values that one key has in a [`Cell`](crate::Cell).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clause {
    /// The sense, variable, timer or state. For a calculation or a comparison, its text.
    pub key: String,
    /// `distance > 3m and <= 5m`, `not has(enraged)`, `state is Attack or Break`,
    /// `health < max_health / 2`.
    pub text: String,
    /// For a quantity, the stretches that it may be in. Empty for anything else.
    pub stretches: Vec<Stretch>,
    /// Whether it holds when the key has its usual value, as at the start of a fight.
    pub usual: bool,
    /// Whether it is part of its cell's `group`.
    #[serde(skip)]
    pub is_in_group: bool,
}

/// A stretch of a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// Its lower end.
    pub from: Bound,
    /// Its upper end.
    pub to: Bound,
}

/// One end of a [`Stretch`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bound {
    /// In the unit of its [`Dimension`](crate::Dimension).
    pub value: f64,
    /// Whether the value itself is inside.
    pub included: bool,
}

impl Clause {
    pub(in crate::odds) fn of(key: &Key, values: &ValueSet) -> Clause {
        let name = &key.name;
        let mut stretches = Vec::new();
        let text = match &key.kind {
            KeyKind::Switch if values.contains(1) => name.clone(),
            KeyKind::Switch => format!("not {name}"),
            KeyKind::Choice(names) => {
                let others = key.domain.without(values);
                let is_long = values.count() > MAX_LISTED.max(others.count());
                let listed = if is_long { &others } else { values };
                let listed = listed.iter().filter_map(|at| names.get(at as usize));
                let listed = listed.cloned().collect::<Vec<_>>().join(" or ");
                format!("{name} is {}{listed}", if is_long { "not " } else { "" })
            }
            KeyKind::Order([left, right]) => format!("{left} {} {right}", relation(values)),
            KeyKind::Highest(scores) => {
                let winners = values.iter().map(|winner| is_highest(scores, winner as usize));
                winners.collect::<Vec<_>>().join(" or ")
            }
            &(KeyKind::Quantity(scale) | KeyKind::Clock(scale)) => {
                let limits = key.domain.ends().unwrap_or_default();
                let described = values.runs().iter().map(|&run| stretch(scale, run, limits));
                let texts: Vec<_>;
                (stretches, texts) = described.unzip();
                match key.domain.without(values).single().filter(|_| texts.len() > 1) {
                    Some(left_out) => format!("{name} != {}", scale.show(left_out)),
                    None => format!("{name} {}", texts.join(" or ")),
                }
            }
        };
        let usual = values.contains(key.usual);
        Clause { key: name.clone(), text, stretches, usual, is_in_group: false }
    }

    /// The clause that one of these cooldowns is running, if there are any. Each comparison names its clock.
    pub(super) fn any_cooling(keys: &[Key], clocks: &[Condition]) -> Option<Clause> {
        let mut texts = Vec::new();
        for (clock, values) in clocks {
            let clock = &keys[*clock];
            for &(low, high) in values.runs() {
                let text = Clause::of(clock, &ValueSet::between(low, high)).text;
                texts.push(text.replace(" and ", &format!(" and {} ", clock.name)));
            }
        }
        let text = texts.join(" or ");
        (!texts.is_empty()).then(|| Clause {
            key: "cooling".into(),
            text,
            stretches: Vec::new(),
            usual: false,
            is_in_group: false,
        })
    }
}

/// That one score is above those before it, and no lower than those after it.
fn is_highest(scores: &[String], winner: usize) -> String {
    let others = scores.iter().enumerate().filter(|(at, _)| *at != winner);
    let comparisons = others.map(|(at, other)| {
        let sign = if at < winner { ">" } else { ">=" };
        format!("{} {sign} {other}", scores[winner])
    });
    comparisons.collect::<Vec<_>>().join(" and ")
}

/// A threshold lies between two values, and is written as the rounder of them: `> 3m`, and not
/// `>= 3.001m`. An end that is one of the key's `limits` is not written.
fn stretch(scale: Scale, run: (Value, Value), limits: (Value, Value)) -> (Stretch, String) {
    let (low, high) = run;
    let end = |inside: Value, outside: Value, is_limit: bool, signs: [&str; 2]| {
        // Of two that are equally round, the higher is written: `< 18` and `>= 18`.
        let is_rounder = (scale.roundness(inside), inside) > (scale.roundness(outside), outside);
        let included = is_limit || is_rounder;
        let (value, sign) = if included { (inside, signs[0]) } else { (outside, signs[1]) };
        let text = (!is_limit).then(|| format!("{sign} {}", scale.show(value)));
        (Bound { value: scale.number(value), included }, text)
    };
    let (from, above) = end(low, low.saturating_sub(1), low == limits.0, [">=", ">"]);
    let (to, below) = end(high, high.saturating_add(1), high == limits.1, ["<=", "<"]);
    let text = if low == high {
        format!("== {}", scale.show(low))
    } else {
        above.into_iter().chain(below).collect::<Vec<_>>().join(" and ")
    };
    (Stretch { from, to }, text)
}
