use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use duelist_lab::{Batch, Grain, Knob, Matchup, Stop};
use duelist_lang::{Diagnostic, Diagnostics};

use crate::race::{Race, Runner, race};

pub(crate) type Loaded = Result<Matchup<Race, Runner>, Diagnostics>;

/// Knobs from `key=values`, each with a present value of 50.
pub(crate) fn knobs(texts: &[&str]) -> Vec<Knob> {
    let split = texts.iter().map(|text| text.split_once('=').unwrap());
    split
        .map(|(key, values)| Knob::new(key, values, Some("50"), Grain::Fine, 10).unwrap())
        .collect()
}

pub(crate) fn value(settings: &[(&str, &str)], key: &str) -> i32 {
    settings.iter().find(|(own, _)| *own == key).map_or(50, |(_, value)| value.parse().unwrap())
}

/// A race of one step.
pub(crate) fn sprint(settings: &[(&str, &str)]) -> Loaded {
    match ["hare", "tortoise"].map(|key| value(settings, key)) {
        [hare, _] if hare > 100 => Err(Diagnostic::new("too fast").into()),
        paces => Ok(race(1, paces, 0)),
    }
}

#[test]
fn each_point_is_the_batch_that_sim_plays() {
    let batch = Batch::new(100).seed(7);
    let knobs = knobs(&["hare=20..60:20", "tortoise=30,40"]);
    let sweep = batch.threads(3).sweep(&knobs, sprint).unwrap();
    assert_eq!(sweep.points.len(), 6);
    for (row, hare) in [20, 40, 60].into_iter().enumerate() {
        for (column, tortoise) in [30, 40].into_iter().enumerate() {
            let report = race(1, [hare, tortoise], 0).sim(&batch).unwrap();
            let score = sweep.at(&[row, column]).unwrap().score;
            assert_eq!((score.hash, score.wins), (report.hash, report.fighters[0].wins));
        }
    }
    assert_eq!((sweep.at(&[0, 2]), sweep.at(&[0])), (None, None));
    assert_eq!(sweep, batch.threads(1).sweep(&knobs, sprint).unwrap());
}

#[test]
fn paired_seeds_show_a_slope_that_is_far_smaller_than_the_noise() {
    let sweep = Batch::new(100).sweep(&knobs(&["hare=30..70:1"]), sprint).unwrap();
    let wins: Vec<_> = sweep.points.iter().map(|point| point.score.wins).collect();
    assert!(wins.is_sorted() && wins[0] < wins[40], "{wins:?}");
}

#[test]
fn the_interval_of_a_length_holds_the_true_mean() {
    // A frame ends the race unless both rest, so it takes 1 / 0.75 frames, at 10 a second.
    let holds = |seed: &u64| {
        let sweep = Batch::new(300).seed(*seed).threads(1).sweep(&knobs(&["hare=50"]), sprint);
        let [low, high] = sweep.unwrap().points[0].length.ci95;
        (low..=high).contains(&(0.1 / 0.75))
    };
    let covered = (0..1000).filter(holds).count();
    assert!((925..=975).contains(&covered), "{covered} of 1000 intervals hold it");
}

#[test]
fn a_key_that_changes_no_fight_is_named() {
    let sweep = Batch::new(50).sweep(&knobs(&["hat=1,2", "hare=20,80"]), sprint).unwrap();
    assert_eq!(sweep.idle_keys(), ["hat"]);
}

#[test]
fn a_bad_grid_is_refused_before_any_fight() {
    let batch = Batch::new(10).progress(&|_, _| panic!("a fight was played"));
    for (texts, cause) in [
        (&["hare=90..110:10"][..], "with hare=110"),
        (&["hare=1,2", "hare=3"], "`hare` is varied twice"),
        (&["hare=0..100:1", "tortoise=1..100:1"], "101 by 100 is over the limit of 10000"),
        (&[], "nothing to vary"),
    ] {
        let error = batch.sweep(&knobs(texts), sprint).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_fault_names_the_point_that_had_it() {
    let clumsy = |settings: &[(&str, &str)]| Ok(race(9, [50, 50], value(settings, "stumble")));
    let error = Batch::new(20).sweep(&knobs(&["stumble=0,40"]), clumsy).unwrap_err().to_string();
    assert!(error.contains("it fell over") && error.contains("with stumble=40"), "{error}");
}

#[test]
fn an_interrupted_sweep_keeps_the_points_that_it_finished() {
    let flag = AtomicBool::new(false);
    let knobs = knobs(&["hare=10..90:10"]);
    let stop = |played, _| flag.store(played > 250, Relaxed);
    let batch = Batch::new(100).threads(1);
    let cut = batch.interrupt(&flag).progress(&stop).sweep(&knobs, sprint).unwrap();
    assert_eq!(cut.stopped, Stop::Interrupted);
    assert_eq!(cut.points, batch.sweep(&knobs, sprint).unwrap().points[..2]);
}
