//! A race of one step has odds in closed form, so what a search finds is judged by arithmetic.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use duelist_lab::{Aim, Attainment, Batch, Measure, Tuning};
use duelist_lang::Diagnostic;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    race::race,
    sweep::{Loaded, knobs, sprint, value},
};

/// The hare's true win rate: it steps alone, on the first frame on which either steps.
fn truth(hare: i32, tortoise: i32) -> f64 {
    let [hare, tortoise] = [hare, tortoise].map(|pace| f64::from(pace) / 100.0);
    hare * (1.0 - tortoise) / (1.0 - (1.0 - hare) * (1.0 - tortoise))
}

fn found<const KEYS: usize>(tuning: &Tuning) -> [i32; KEYS] {
    std::array::from_fn(|at| tuning.keys[at].to.parse().unwrap())
}

fn rate(target: f64) -> Aim {
    Aim::target(Measure::WinRate, target)
}

fn tune(texts: &[&str], aim: &Aim, set_up: impl Fn(&[(&str, &str)]) -> Loaded) -> Tuning {
    Batch::new(0).threads(1).tune(&knobs(texts), aim, set_up).unwrap()
}

/// Races against a slow tortoise, at a pace that depends on the keys `a`, `b` and `c`.
fn paced(pace: impl Fn([i32; 3]) -> i32) -> impl Fn(&[(&str, &str)]) -> Loaded {
    move |settings| Ok(race(1, [pace(["a", "b", "c"].map(|key| value(settings, key))), 20], 0))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(5),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_target_is_truly_met_and_fresh_seeds_say_so(target in 0.05_f64..0.48, seed in 0_u64..1000) {
        let tuning = Batch::new(0).seed(seed).tune(&knobs(&["hare=1..100"]), &rate(target), sprint);
        let tuning = tuning.unwrap();
        let [hare] = found(&tuning);
        prop_assert_eq!(tuning.outcome, Attainment::Reached);
        prop_assert!((truth(hare, 50) - target).abs() <= 0.02);

        let after = tuning.after.unwrap().score;
        let fresh = tuning.fresh_seed.unwrap();
        let again = race(1, [hare, 50], 0).sim(&Batch::new(after.fights()).seed(fresh)).unwrap();
        prop_assert!(fresh != seed && again.hash == after.hash);
    }

    #[test]
    fn nothing_that_is_tried_is_over_the_budget(cap in 30_i32..250, step in 1..30, high in 40..100) {
        let texts = [format!("a=10..{high}:{step}"), "b=0..100".into(), "c=5,7,60".into()];
        let aim = Aim::maximise(Measure::WinRate).within(0.1).budget(&cap.to_string());
        let tuning = tune(&texts.each_ref().map(|it| &**it), &aim, paced(|[a, b, c]| (a + b + c) / 3));
        for reading in &tuning.tried {
            let sum: i32 = reading.values.values().map(|it| it.parse::<i32>().unwrap()).sum();
            prop_assert!(sum <= cap, "{:?}", reading.values);
        }
        prop_assert_eq!(&tuning.spent, &Some(found::<3>(&tuning).iter().sum::<i32>().to_string()));
    }
}

#[test]
fn values_that_are_on_target_are_left_alone() {
    let tuning = tune(&["hare=1..100", "tortoise=1..100"], &rate(truth(50, 50)), sprint);
    assert_eq!(tuning.outcome, Attainment::Reached);
    assert!(tuning.keys.iter().all(|turn| !turn.changed));
}

#[test]
fn a_key_that_does_not_help_keeps_its_value() {
    let tuning = tune(&["hat=1..100", "hare=1..100"], &rate(0.2), sprint);
    assert_eq!(tuning.keys.iter().map(|turn| turn.changed).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_target_is_found_on_a_hill_whose_ends_both_fall_short() {
    let hill = |[a, ..]: [i32; 3]| (90 - 6 * (a - 80).abs()).max(5);
    let tuning = tune(&["a=0..100"], &rate(truth(72, 20)), paced(hill));
    assert_eq!(tuning.outcome, Attainment::Reached);
    assert!([[77], [83]].contains(&found(&tuning)));
}

#[test]
fn keys_that_only_work_together_are_turned_together() {
    let tuning = tune(&["a=0..100", "b=0..100"], &rate(0.74), paced(|[a, b, _]| a.min(b)));
    let [a, b] = found(&tuning);
    assert_eq!(tuning.outcome, Attainment::Reached);
    assert!((truth(a.min(b), 20) - 0.74).abs() <= 0.02, "{a} and {b}");
}

#[test]
fn a_target_out_of_reach_gives_the_nearest_value_and_says_so() {
    let tuning = tune(&["hare=10..60"], &rate(0.9), sprint);
    assert_eq!((tuning.outcome, found(&tuning)), (Attainment::OutOfReach, [60]));
}

#[test]
fn a_length_can_be_the_target() {
    let tuning = tune(&["hare=1..100"], &Aim::target(Measure::Length, 0.16), sprint);
    let [hare] = found(&tuning);
    let seconds = 0.1 / (1.0 - 0.5 * (1.0 - f64::from(hare) / 100.0));
    assert_eq!(tuning.outcome, Attainment::Reached);
    assert!((seconds / 0.16 - 1.0).abs() <= 0.02, "{hare}");
}

#[test]
fn a_budget_is_shared_nearly_as_well_as_it_can_be() {
    // For a given sum, a * a * b is highest where a is twice b. `c` is no use.
    let pace = |[a, b, _]: [i32; 3]| a * a * b / 2500;
    let aim = Aim::maximise(Measure::WinRate).budget("90");
    let tuning = tune(&["a=0..100", "b=0..100", "c=0..100"], &aim, paced(pace));
    let best = found(&tuning);
    assert!(truth(pace(best), 20) >= truth(pace([60, 30, 0]), 20) - 0.02, "{best:?}");
}

#[test]
fn the_lowest_rate_is_at_the_ends_that_arithmetic_gives() {
    let tuning =
        tune(&["hare=20..80", "tortoise=20..60"], &Aim::minimise(Measure::WinRate), sprint);
    assert_eq!((tuning.outcome, found(&tuning)), (Attainment::Best, [20, 60]));
}

#[test]
fn combinations_that_do_not_load_are_passed_over() {
    let fussy =
        |settings: &[(&str, &str)]| match value(settings, "hare") - value(settings, "tortoise") {
            41.. => Err(Diagnostic::new("unfair").into()),
            _ => sprint(settings),
        };
    let tuning = tune(&["hare=10..90", "tortoise=10..90"], &Aim::maximise(Measure::WinRate), fussy);
    let [hare, tortoise] = found(&tuning);
    assert!(tuning.refused > 0 && hare - tortoise <= 40 && truth(hare, tortoise) > 0.75);
}

#[test]
fn threads_change_nothing() {
    let knobs = knobs(&["hare=1..100", "tortoise=1..100"]);
    for aim in [rate(0.6), Aim::maximise(Measure::WinRate).budget("80")] {
        let [one, three] =
            [1, 3].map(|count| Batch::new(0).threads(count).tune(&knobs, &aim, sprint));
        assert_eq!(one.unwrap(), three.unwrap());
    }
}

#[test]
fn an_interrupted_search_claims_no_confirmation() {
    let flag = AtomicBool::new(false);
    let stop = |played, _| flag.store(played > 2000, Relaxed);
    let batch = Batch::new(0).threads(1).interrupt(&flag).progress(&stop);
    let tuning = batch.tune(&knobs(&["hare=1..100"]), &rate(0.1), sprint).unwrap();
    assert_eq!((tuning.outcome, tuning.fresh_seed), (Attainment::Interrupted, None));
    assert!(tuning.after.is_none() && !tuning.tried.is_empty());
}

#[test]
fn a_bad_aim_or_range_is_refused() {
    let most = Aim::maximise(Measure::WinRate);
    for (text, aim, cause) in [
        ("hare=1..200", rate(0.3), "with hare=200"),
        ("hare=1..99", rate(1.3), "from 0% to 100%"),
        ("hare=1..99", rate(f64::NAN), "from 0% to 100%"),
        ("hare=1..99", rate(0.3).within(0.0), "the tolerance"),
        ("hare=1..99", rate(0.3).budget("50"), "not for a target"),
        ("hare=60..99", most.clone().budget("50"), "the lowest values add up to 60"),
        ("hare=1..99", most.budget("lots"), "expected a number"),
    ] {
        let error = Batch::new(0).tune(&knobs(&[text]), &aim, sprint).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_plateau_beside_the_target_is_measured_once() {
    // The stairs give 44.4% and 49.0%, and the target is between them.
    let stairs = paced(|[a, ..]| if a <= 70 { 20 } else { 24 });
    let tuning = tune(&["a=0..100"], &rate(0.467), stairs);
    let deep = tuning.tried.iter().filter(|reading| reading.score.fights() > 1000).count();
    assert_ne!(tuning.outcome, Attainment::Reached);
    assert!(deep <= 4, "{deep} settings were played at length");
}

#[test]
fn a_fine_key_closes_the_gap_that_a_coarse_one_leaps() {
    // `a` alone gives paces of 21 and 27, which are both 3 points from the target.
    let pace = |[a, b, _]: [i32; 3]| a / 10 * 6 + b / 16;
    let tuning = tune(&["a=0..100", "b=0..100"], &rate(truth(24, 20)), paced(pace));
    let [a, b] = found(&tuning);
    assert_eq!(tuning.outcome, Attainment::Reached);
    assert!((truth(pace([a, b, 0]), 20) - truth(24, 20)).abs() <= 0.02, "{a} and {b}");
}
