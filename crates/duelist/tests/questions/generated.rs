//! Exact odds against real fights, on brains that nobody wrote.

use std::collections::BTreeMap;

use duelist::{Frames, Seat, brain::Note, fight::Observer};
use num_rational::BigRational;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::questions::{Bout, at, ring};

fn condition() -> impl Strategy<Value = String> {
    let simple = prop_oneof![
        (0..=100).prop_map(|odds| format!("chance {odds}%")),
        (1..20, select(&["<", "<=", ">", ">="]))
            .prop_map(|(m, sign)| format!("distance {sign} {m}m")),
        (1..18, 0..2).prop_map(|(m, more)| format!("distance in {m}m..{}.1m", m + more)),
        (1..9, select(&["ahead", "left", "behind"]))
            .prop_map(|(w, side)| format!("angle within {}deg {side}", 30 * w)),
        (0..5).prop_map(|n| format!("n * n > {n}")),
        (1..4).prop_map(|n| format!("random(1..3) + n == {n}")),
        Just("rival.guarding".to_owned()),
    ];
    simple.prop_recursive(1, 2, 2, |part| {
        (part.clone(), select(&["and", "or", "and not"]), part)
            .prop_map(|(a, join, b)| format!("{a} {join} {b}"))
    })
}

fn block() -> impl Strategy<Value = String> {
    let simple = select(&[
        "queue normal_slash",
        "queue heavy_slash",
        "queue wait for random(0f..2f)",
        "n = random(0..3)",
        "n += 1",
        "unread = random(0..900000)",
        "stop",
    ]);
    simple.prop_map(String::from).prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("{a}\n{b}")),
            (condition(), inner.clone(), inner.clone())
                .prop_map(|(c, a, b)| format!("if {c} {{ {a} }} else {{ {b} }}")),
            (0..4, inner.clone(), condition(), inner).prop_map(|(w, a, c, b)| format!(
                "pick {{ {w}: {{ {a} }}, n + 1 if {c}: {{ {b} }} }}"
            )),
        ]
    })
}

fn brain() -> impl Strategy<Value = String> {
    (block(), block()).prop_map(|(frame, plan)| {
        format!("goals 64\nvar n = 0\nvar unread = 0\nframe {{ if chance 50% {{ {frame} }} }}\nplan {{ {plan} }}")
    })
}

/// The names of the goals that the first fighter queues.
struct Queued<'a>(&'a Bout, Vec<&'a str>);

impl Observer for Queued<'_> {
    const DETAILED: bool = true;

    fn note(&mut self, _: Frames, seat: Seat, note: Note<'_>) {
        if let (Seat(0), Note::Queued { goal, .. }) = (seat, note) {
            self.1.push(&self.0.brains()[0].schema().actions()[goal.goal.action.index()].name);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn odds_sum_to_one_and_agree_with_the_first_frame_of_real_fights(source in brain()) {
        const FIGHTS: u64 = 3000;
        let bout = ring(&source);
        let odds = at(&bout, "").deep().odds().unwrap();
        let exact = odds.outcomes.iter().map(|each| each.exact.as_ref().unwrap().parse::<BigRational>().unwrap());
        prop_assert_eq!(exact.sum::<BigRational>().to_string(), "1");

        let mut played = BTreeMap::<_, f64>::new();
        for seed in 0..FIGHTS {
            let mut queued = Queued(&bout, Vec::new());
            bout.fight(seed).step(&mut queued).unwrap();
            *played.entry(if queued.1.is_empty() { "nothing".into() } else { queued.1.join(", ") }).or_default() += 1.0;
        }
        prop_assert!(played.keys().all(|name| odds.of(name).is_some()), "{:?}", played);
        for outcome in &odds.outcomes {
            let expected = outcome.probability * FIGHTS as f64;
            let spread = (expected * (1.0 - outcome.probability)).sqrt();
            let found = played.get(&outcome.name).copied().unwrap_or(0.0);
            prop_assert!((found - expected).abs() <= 5.0 * spread + 2.0, "{:?} {}", outcome, found);
        }
    }
}
