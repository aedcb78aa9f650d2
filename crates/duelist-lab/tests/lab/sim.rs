use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use duelist_core::Kind;
use duelist_lab::{Batch, Stop, wilson_interval};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::race::race;

#[test]
fn a_race_that_is_certain_has_the_totals_that_arithmetic_gives() {
    let report = race(5, [100, 0], 0).sim(&Batch::new(40)).unwrap();
    let [hare, tortoise] = &report.fighters[..] else { panic!() };
    assert_eq!((report.fights, report.frames, report.draws, report.timeouts), (40, 200, 0, 0));
    assert_eq!((hare.wins, hare.win_rate, tortoise.wins), (40, 1.0, 0));
    assert_eq!((hare.moves["step"], hare.hits["step"], hare.damage["step"]), (200, 200, 400));
    assert_eq!(
        (hare.states["running"], hare.states["resting"], hare.acts["running"]),
        (200, 0, 200)
    );
    assert_eq!((tortoise.states["resting"], tortoise.moves["step"]), (200, 0));
}

#[test]
fn the_interval_holds_the_true_win_rate() {
    // One step to go: the hare wins a frame 0.6 x 0.7, and nobody steps 0.4 x 0.7.
    let truth = 0.42 / (1.0 - 0.28);
    let matchup = race(1, [60, 30], 0);
    let holds = |seed: &u64| {
        let [low, high] =
            matchup.sim(&Batch::new(200).seed(*seed).threads(1)).unwrap().fighters[0].ci95;
        (low..=high).contains(&truth)
    };
    let covered = (0..1000).filter(holds).count();
    assert!((925..=975).contains(&covered), "{covered} of 1000 intervals hold it");
}

#[test]
fn wilson_intervals_match_the_formula_worked_by_hand() {
    for (wins, fights, expected) in
        [(50, 100, [0.4038, 0.5962]), (0, 10, [0.0, 0.2775]), (81, 263, [0.2553, 0.3662])]
    {
        let found = wilson_interval(wins, fights);
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?}");
    }
    assert_eq!(wilson_interval(0, 0), [0.0, 1.0]);
    assert_eq!(wilson_interval(7, 7)[1], 1.0);
}

#[test]
fn a_batch_is_its_fights_played_one_by_one() {
    let matchup = race(900, [40, 40], 0);
    let batch = Batch::new(101).seed(9);
    let report = matchup.sim(&batch).unwrap();
    let stories: Vec<_> =
        (0..101).map(|fight| matchup.run(batch.seed_of(fight)).unwrap()).collect();
    let won_by =
        |name| stories.iter().filter(|story| story.winner.as_deref() == name).count() as u64;
    assert_eq!((report.fighters[0].wins, report.draws), (won_by(Some("hare")), won_by(None)));

    let mut lengths: Vec<_> = stories.iter().map(|story| story.frames.0).collect();
    lengths.sort();
    assert_eq!(report.frames, lengths.iter().map(|&frames| u64::from(frames)).sum::<u64>());
    assert_eq!((report.lengths.min.0, report.lengths.max.0), (lengths[0], lengths[100]));
    for (found, at) in
        [(report.lengths.p10, 10), (report.lengths.median, 50), (report.lengths.p90, 90)]
    {
        assert!(found.0.abs_diff(lengths[at]) <= lengths[100] / 1000, "{found:?} for {at}");
    }

    let margin = |seed| {
        let events = matchup.run(seed).unwrap().events;
        let hits = events.iter().filter(|event| event.kind == Kind::Hit);
        hits.map(|hit| if hit.fighter == "hare" { 2 } else { -2 }).sum::<i64>()
    };
    let margins = || stories.iter().map(|story| margin(story.seed));
    let extremes = report.extremes.unwrap();
    assert_eq!(matchup.run(extremes.shortest.seed).unwrap().frames.0, lengths[0]);
    assert_eq!(matchup.run(extremes.longest.seed).unwrap().frames.0, lengths[100]);
    assert_eq!(Some(margin(extremes.best.seed)), margins().max());
    assert_eq!(Some(margin(extremes.worst.seed)), margins().min());
}

#[test]
fn precision_stops_near_the_count_that_the_normal_approximation_gives() {
    let matchup = race(1, [60, 30], 0);
    let batch = Batch::new(u64::MAX).precision(0.005);
    let report = matchup.sim(&batch.threads(1)).unwrap();
    assert_eq!(report.stopped, Stop::Precision);
    assert!(report.fighters.iter().all(|fighter| fighter.ci95[1] - fighter.ci95[0] <= 0.01));
    // 1.96^2 x p x (1 - p) / 0.005^2 is 37,350 for p = 7/12.
    assert!((36_500..39_000).contains(&report.fights), "{}", report.fights);
    assert_eq!(matchup.sim(&batch.threads(7)).unwrap(), report);
}

#[test]
fn the_number_of_fights_caps_a_precision() {
    let report = race(1, [60, 30], 0).sim(&Batch::new(300).precision(0.001)).unwrap();
    assert_eq!((report.fights, report.stopped), (300, Stop::Fights));
}

#[test]
fn an_interrupted_batch_is_a_smaller_batch() {
    let matchup = race(20, [50, 50], 0);
    let flag = AtomicBool::new(false);
    let press_ctrl_c = |played, _| {
        flag.fetch_or(played >= 500, Relaxed);
    };
    let batch = Batch::new(u64::MAX).threads(3).interrupt(&flag).progress(&press_ctrl_c);
    let cut = matchup.sim(&batch).unwrap();
    assert!(cut.stopped == Stop::Interrupted && cut.fights >= 500);
    let whole = matchup.sim(&Batch::new(cut.fights)).unwrap();
    assert_eq!((cut.hash, cut.fighters), (whole.hash, whole.fighters));
}

#[test]
fn a_batch_that_is_interrupted_at_once_reports_no_fights() {
    let flag = AtomicBool::new(true);
    let report = race(3, [50, 50], 0).sim(&Batch::new(10).interrupt(&flag)).unwrap();
    assert_eq!((report.fights, report.extremes, report.fighters[0].ci95), (0, None, [0.0, 1.0]));
}

#[test]
fn the_earliest_fault_is_reported_on_any_number_of_threads() {
    let matchup = race(1, [90, 90], 1);
    let batch = Batch::new(5000);
    let first = (0..).find_map(|fight| matchup.run(batch.seed_of(fight)).err()).unwrap();
    for threads in [1, 2, 7] {
        assert_eq!(matchup.sim(&batch.threads(threads)).unwrap_err(), first);
    }
    assert_eq!(first.fault.to_string(), "it fell over");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_split_over_threads_gives_the_same_report(
        seed: u64, fights in 1_u64..200, threads in 2_usize..9, length in 1..700, pace in 20..90,
    ) {
        let matchup = race(length, [pace, 50], 0);
        let batch = Batch::new(fights).seed(seed);
        let report = matchup.sim(&batch.threads(1)).unwrap();
        prop_assert_eq!(&matchup.sim(&batch.threads(threads)).unwrap(), &report);
        prop_assert_eq!(report.fighters[0].wins + report.fighters[1].wins + report.draws, fights);
        prop_assert_eq!(report.fighters[1].states.values().sum::<u64>(), report.frames);
    }
}
