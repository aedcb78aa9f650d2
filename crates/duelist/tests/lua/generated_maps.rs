//! On generated scripts, the map and `diff` agree with the odds of single situations.

use std::collections::BTreeMap;

use duelist::{
    Duel,
    odds::{Cell, Clause},
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{at, diffs::compare_duels, load, maps::drawing, table};

/// The values of each key that are tried: every threshold that a script can have, and both sides of
/// it. A switch is 0 or 1.
const KEYS: [(&str, &str, &[f64]); 11] = [
    ("distance", "m", &[0.0, 1.999, 2.0, 2.001, 4.499, 4.5, 4.501, 30.0]),
    ("angle", "deg", &[-180.0, -135.001, -135.0, 0.0, 134.999, 135.0, 180.0]),
    ("hp", "%", &[0.0, 39.9999, 40.0, 40.0001, 100.0]),
    ("has(71)", "", &[0.0, 1.0]),
    ("rival.has(72)", "", &[0.0, 1.0]),
    ("number.1", "", &[-3.0, 0.0, 0.999, 1.0, 1.001]),
    ("timer.2", "s", &[0.0, 0.001, 5.0]),
    ("space.back", "m", &[0.0, 2.849, 2.85, 2.851, 50.0]),
    ("since.3001", "s", &[0.0, 4.0, 4.001, 9.0, 9.001, 900.0]),
    ("since.3002", "s", &[0.0, 4.0, 4.001, 9.0, 9.001, 900.0]),
    ("since.3003", "s", &[0.0, 4.0, 4.001, 9.0, 9.001, 900.0]),
];

const TESTS: &[&str] = &[
    "d < 2",
    "d >= 4.5",
    "ai:IsInsideTarget(TARGET_ENE_0, AI_DIR_TYPE_B, 90)",
    "ai:GetHpRate(TARGET_SELF) <= 0.4",
    "ai:HasSpecialEffectId(TARGET_SELF, 71)",
    "ai:HasSpecialEffectId(TARGET_ENE_0, 72)",
    "ai:GetNumber(1) == 1",
    "ai:IsFinishTimer(2)",
    "SpaceCheck(ai, goal, 180, 3)",
    "ai:GetAttackPassedTime(3001) > 4",
    "ai:GetRandam_Int(1, 100) <= 30",
    "w[2] > 5",
];

const ACTS: &str = "function A1(ai, goal) play(3001) end
function A2(ai, goal) if ai:GetNumber(1) == 1 and ai:GetDist(TARGET_ENE_0) < 2 then play(nil + 1) end play(3002) end
function A3(ai, goal) if ai:HasSpecialEffectId(TARGET_SELF, 71) and SpaceCheck(ai, goal, 180, 3) then play(3003) end end
function A4(ai, goal) local _ = ai:HasSpecialEffectId(TARGET_ENE_0, 72) play(3004) end";

type Values = BTreeMap<&'static str, f64>;

fn statement() -> impl Strategy<Value = String> {
    let slot = || 1..=4;
    let set = (slot(), select(&["0", "3", "20", "2.5"][..]))
        .prop_map(|(at, to)| format!("w[{at}] = {to}"));
    let scale = slot().prop_map(|at| format!("w[{at}] = w[{at}] * 2"));
    let cool =
        (slot(), 3001..=3003, select(&[4, 9][..]), 0..=1).prop_map(|(at, anim, seconds, left)| {
            format!("w[{at}] = SetCoolTime(ai, goal, {anim}, {seconds}, w[{at}], {left})")
        });
    let remember = Just("ai:SetNumber(1, 1)".to_string());
    prop_oneof![3 => set, 1 => scale, 6 => cool, 1 => remember].prop_recursive(2, 4, 2, |inner| {
        (select(TESTS), inner.clone(), inner)
            .prop_map(|(test, a, b)| format!("if {test} then {a} else {b} end"))
    })
}

fn statements() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(statement(), 3..6)
}

fn situations() -> impl Strategy<Value = Vec<Values>> {
    let one = KEYS.map(|(key, _, values)| select(values).prop_map(move |value| (key, value)));
    prop::collection::vec(one.prop_map(Values::from), 12)
}

fn duel_of(statements: &[String]) -> Duel {
    load(&drawing(&format!("w[1], w[2], w[3] = 10, 10, 10\n{}", statements.join("\n"))), ACTS, "")
}

fn words(values: &Values) -> String {
    let word = |(key, unit, _): (&str, &str, _)| match key.contains("has(") {
        true => format!("{key}={}", values[key] == 1.0),
        false => format!("{key}={}{unit}", values[key]),
    };
    KEYS.map(word).join(" ")
}

/// Works out a weight, or a condition as 0 or 1.
struct Formula<'a> {
    words: std::iter::Peekable<std::str::SplitWhitespace<'a>>,
    values: &'a Values,
}

impl Formula<'_> {
    /// From the loosest to the tightest.
    const OPERATORS: [&'static [&'static str]; 5] =
        [&["or"], &["and"], &["<", "<=", ">", ">=", "=="], &["+"], &["*", "/"]];

    fn value(text: &str, values: &Values) -> f64 {
        let spaced = text.replace('(', " ( ").replace(')', " ) ").replace('/', " / ");
        Formula { words: spaced.split_whitespace().peekable(), values }.binary(0)
    }

    fn binary(&mut self, level: usize) -> f64 {
        let Some(operators) = Self::OPERATORS.get(level) else { return self.atom() };
        let mut left = self.binary(level + 1);
        while let Some(operator) = self.words.next_if(|word| operators.contains(word)) {
            let right = self.binary(level + 1);
            left = match operator {
                "or" => left.max(right),
                "and" | "*" => left * right,
                "<" => f64::from(left < right),
                "<=" => f64::from(left <= right),
                ">" => f64::from(left > right),
                ">=" => f64::from(left >= right),
                "==" => f64::from(left == right),
                "+" => left + right,
                _ => left / right,
            };
        }
        left
    }

    fn followed_by(&mut self, word: &str) -> f64 {
        let value = self.binary(0);
        assert_eq!(self.words.next(), Some(word));
        value
    }

    fn atom(&mut self) -> f64 {
        match self.words.next().unwrap() {
            "(" => self.followed_by(")"),
            "if" => {
                let holds = self.followed_by("then") != 0.0;
                let then = self.followed_by("else");
                let otherwise = self.binary(0);
                if holds { then } else { otherwise }
            }
            word => word.trim_end_matches('s').parse().unwrap_or_else(|_| self.values[word]),
        }
    }
}

fn holds(clause: &Clause, values: &Values) -> bool {
    if clause.key == "cooling" {
        let running = |text: &str| {
            let key = text.split(' ').next().unwrap();
            Formula::value(&text.replace(" and ", &format!(" and {key} ")), values) != 0.0
        };
        let mut last_key = "";
        return clause.text.split(" or ").any(|text| match text.split_once(' ') {
            Some((key, _)) if key.starts_with("since") => {
                last_key = key;
                running(text)
            }
            _ => running(&format!("{last_key} {text}")),
        });
    }
    let value = values[clause.key.as_str()];
    if clause.stretches.is_empty() {
        return clause.text.starts_with("not ") == (value == 0.0);
    }
    clause.stretches.iter().any(|it| {
        let is_above = value > it.from.value || it.from.included && value == it.from.value;
        is_above && (value < it.to.value || it.to.included && value == it.to.value)
    })
}

fn probabilities(cell: &Cell, values: &Values) -> BTreeMap<String, f64> {
    let weight = |it: &duelist::odds::Outcome| match &it.weight {
        Some(formula) => Formula::value(formula, values),
        None => it.probability,
    };
    let sum: f64 = cell.outcomes.iter().map(weight).sum();
    cell.outcomes
        .iter()
        .map(|it| (it.name.clone(), weight(it) / sum))
        .filter(|it| it.1 > 0.0)
        .collect()
}

fn assert_odds(duel: &Duel, words: &str, expected: &BTreeMap<String, f64>) {
    let outcomes = at(duel, words).odds().unwrap().outcomes;
    let is_expected = |it: &duelist::odds::Outcome| {
        expected.get(&it.name).is_some_and(|expected| (expected - it.probability).abs() < 1e-9)
    };
    assert!(outcomes.iter().all(is_expected), "at {words}: {outcomes:?} against {expected:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(6, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_situation_is_in_one_row_that_has_its_odds(statements in statements(), situations in situations()) {
        let duel = duel_of(&statements);
        let map = at(&duel, "").map().unwrap();
        prop_assert!(map.whole, "{:?}", map.missing);
        for cell in &map.cells {
            let expected = cell.outcomes.iter().map(|it| (it.name.clone(), it.probability));
            assert_odds(&duel, &cell.at.join(" "), &expected.collect());
        }
        for values in situations {
            let is_in = |cell: &&Cell| cell.when.iter().all(|clause| holds(clause, &values));
            let cells: Vec<_> = map.cells.iter().filter(is_in).collect();
            prop_assert_eq!(cells.len(), 1, "{}", words(&values));
            assert_odds(&duel, &words(&values), &probabilities(cells[0], &values));
        }
    }

    #[test]
    fn a_mutant_that_a_situation_parts_is_not_the_same(
        statements in statements(),
        other in statement(),
        place in any::<prop::sample::Index>(),
        situations in situations(),
    ) {
        let mut mutated = statements.clone();
        mutated[place.index(statements.len())] = other;
        let [a, b] = [&statements, &mutated].map(|statements| duel_of(statements));
        let comparison = compare_duels(&a, &b);
        for values in situations.iter().filter(|_| comparison.same() == Some(true)) {
            let [of_a, of_b] = [&a, &b].map(|duel| table(&at(duel, &words(values)).full().odds().unwrap()));
            prop_assert_eq!(of_a, of_b);
        }
    }
}
