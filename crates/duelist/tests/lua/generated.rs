//! Ranges give the odds that trying every face gives.

use std::collections::BTreeMap;

use num_rational::Ratio;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::lua::{load, odds};

/// A number made of three small dice.
#[derive(Clone, Debug)]
enum Sum {
    Die(usize),
    Number(i32),
    Of(Box<Sum>, &'static str, Box<Sum>),
}

const FACES: [i32; 3] = [4, 6, 5];

impl Sum {
    fn lua(&self) -> String {
        match self {
            Sum::Die(die) => format!("r{die}"),
            Sum::Number(number) => format!("({number})"),
            Sum::Of(a, op, b) => format!("({} {op} {})", a.lua(), b.lua()),
        }
    }

    fn value(&self, dice: [i32; 3]) -> f64 {
        match self {
            Sum::Die(die) => dice[*die].into(),
            Sum::Number(number) => (*number).into(),
            Sum::Of(a, op, b) => match (a.value(dice), *op, b.value(dice)) {
                (a, "+", b) => a + b,
                (a, "-", b) => a - b,
                (a, "*", b) => a * b,
                (a, _, b) => a / b,
            },
        }
    }
}

type Test = (Sum, &'static str, Sum);

fn passes((a, relation, b): &Test, dice: [i32; 3]) -> bool {
    let (a, b) = (a.value(dice), b.value(dice));
    match *relation {
        "<" => a < b,
        "<=" => a <= b,
        ">" => a > b,
        ">=" => a >= b,
        "==" => a == b,
        _ => a != b,
    }
}

fn tests() -> impl Strategy<Value = Vec<Test>> {
    let leaf = prop_oneof![(0..3_usize).prop_map(Sum::Die), (1..8).prop_map(Sum::Number)];
    let sum = leaf.prop_recursive(3, 8, 2, |inner| {
        let op = prop::sample::select(&["+", "-", "*", "/"][..]);
        (inner.clone(), op, inner).prop_map(|(a, op, b)| Sum::Of(a.into(), op, b.into()))
    });
    let relation = prop::sample::select(&["<", "<=", ">", ">=", "==", "~="][..]);
    prop::collection::vec((sum.clone(), relation, sum), 1..4)
}

fn body(tests: &[Test]) -> String {
    let rolls = (0..)
        .zip(FACES)
        .map(|(die, faces)| format!("local r{die} = ai:GetRandam_Int(1, {faces}) "));
    let arms = (3000..).zip(tests).map(|(anim, (a, is, b))| {
        format!("if {} {is} {} then play({anim}) else", a.lua(), b.lua())
    });
    format!("{} play(3009) end", String::from_iter(rolls.chain(arms)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn the_odds_are_those_of_every_face(tests in tests()) {
        let mut counts = BTreeMap::new();
        for throw in 0..120 {
            let dice = [throw % 4 + 1, throw / 4 % 6 + 1, throw / 24 + 1];
            *counts.entry(3000 + tests.iter().position(|it| passes(it, dice)).unwrap_or(9)).or_insert(0) += 1;
        }
        let expected: Vec<_> = counts.iter().map(|(anim, &count)| format!("{anim} {}", Ratio::new(count, 120))).collect();
        prop_assert_eq!(odds(&body(&tests), ""), expected.join("; "));
    }

    #[test]
    fn a_traced_fight_is_the_same_fight(tests in tests()) {
        struct Listener;
        impl duelist::fight::Observer for Listener {
            const DETAILED: bool = true;
        }
        let duel = load(&body(&tests), "", "");
        prop_assert_eq!(duel.fight(7).finish(&mut Listener), duel.fight(7).finish(&mut ()));
    }
}
