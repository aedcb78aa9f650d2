//! Shares, uses a minute and time in a state, for a brain whose odds are known.

use duelist_core::{
    Digest, Entry, Finish, Frames, Kind, Order, Orders, Role, Schema, Seat, Stage, Verdict, View,
    World,
};
use duelist_lab::{Aim, Attainment, Batch, Estimate, Grain, Knob, Matchup, Measure, Slice};
use duelist_lang::{Diagnostics, Program, Script, Settings};

/// One fighter has ten turns, a second apart, and nobody wins.
struct Drill([Role; 1]);

impl World for Drill {
    type State = u32;

    fn cast(&self) -> &[Role] {
        &self.0
    }

    fn start(&self) -> u32 {
        0
    }

    fn clock(&self, seconds: &u32) -> Frames {
        Frames(10 * seconds)
    }

    fn step(&self, seconds: &mut u32, stage: &mut impl Stage) -> Option<Verdict> {
        let mut orders = Orders::new();
        stage.think(Seat(0), &View::new(&[]), &mut orders);
        for order in orders.iter() {
            if let Order::Do(goal) = order {
                stage.log(Entry::new(Seat(0), Kind::Move, goal.action.index() as u32));
            }
        }
        *seconds += 1;
        (*seconds == 10).then_some(Verdict { winner: None, finish: Finish::Time })
    }

    fn digest(&self, _: &u32, _: &mut Digest) {}

    fn accepts(&self, _: &u32) -> bool {
        true
    }
}

/// On its first turn it flies into a rage with the chance `rage`, and then only throws. Otherwise
/// it throws with the chance `odds` on each turn.
const BRAIN: &str = "
world drill
param odds = 50%
param rage = 0%
param asleep = false
var rolled = false
var raging = false
state Awake {}
state Gone {}
frame {
    if not rolled { raging = chance rage; rolled = true }
    if not asleep {
        if raging or chance odds { do throw } else { do dash }
    }
}
";

fn drill(values: &[(&str, &str)]) -> Result<Matchup<Drill, Program>, Diagnostics> {
    let mut schema = Schema::new("drill", 10);
    for action in ["throw", "dash", "taunt"] {
        schema.add_instant(action, &[]);
    }
    let settings = values.iter().fold(Settings::new(), |all, (key, value)| all.set(key, value));
    let brain = Script::parse("drill.brain", BRAIN)?.compile(&schema, &settings)?;
    Ok(Matchup::new(Drill([Role::new("hornet", Seat(0), schema)]), vec![brain]))
}

fn measure(text: &str) -> Measure {
    Measure::parse(text, &drill(&[]).unwrap()).unwrap()
}

fn knob(key: &str, values: &str) -> [Knob; 1] {
    [Knob::new(key, values, Some("50%"), Grain::Fine, 10).unwrap()]
}

fn estimate(text: &str, batch: Batch<'_>, values: &[(&str, &str)]) -> Estimate {
    let matchup = drill(values).unwrap();
    let measures = [measure(text)];
    let sweep = batch.threads(1).measures(&measures).sweep(&knob("unused", "1"), |_| Ok(&matchup));
    sweep.unwrap().points[0].of(measures[0])
}

#[test]
fn a_point_has_the_figures_of_its_sim() {
    let measures = ["share.throw", "per_minute(dash)", "time.Awake", "time.Gone"].map(measure);
    let batch = Batch::new(50).measures(&measures);
    let sweep = batch.sweep(&knob("odds", "20%,70%"), drill).unwrap();
    for point in &sweep.points {
        let report = drill(&[("odds", &point.values["odds"])]).unwrap().sim(&batch).unwrap();
        let moves = &report.fighters[0].moves;
        assert_eq!(point.score.hash, report.hash);
        assert_eq!(point.of(measures[0]).value, moves["throw"] as f64 / 500.0);
        assert!((point.of(measures[1]).value - moves["dash"] as f64 * 60.0 / 500.0).abs() < 1e-9);
        assert_eq!(point.of(measures[2]).value, 1.0);
        assert_eq!(point.of(measures[3]).value, 0.0);
    }
    assert!(sweep.idle_keys().is_empty());
}

#[test]
fn threads_and_shards_give_the_same_sweep() {
    let measures = Measure::of_each_action(&drill(&[]).unwrap());
    let knobs = knob("odds", "20%,70%");
    let batch = Batch::new(40).measures(&measures);
    let whole = batch.threads(1).sweep(&knobs, drill).unwrap();
    assert_eq!(batch.threads(3).sweep(&knobs, drill).unwrap(), whole);
    let shard = |nth| {
        let shard = batch.sweep_shard(&knobs, Slice::new(nth, 3).unwrap(), drill).unwrap();
        serde_json::from_str(&serde_json::to_string(&shard).unwrap()).unwrap()
    };
    assert_eq!(batch.sweep_from(&knobs, 10, (0..3).map(shard).collect()).unwrap(), whole);
    assert!(Batch::new(40).sweep_from(&knobs, 10, (0..3).map(shard).collect()).is_err());
}

#[test]
fn an_interval_is_as_wide_as_the_fights_differ() {
    // Ten independent turns in each of 400 fights, and then one roll for all ten.
    let apart = estimate("share.throw", Batch::new(400), &[]);
    assert!((apart.margin() / (1.96 * (0.25_f64 / 4000.0).sqrt()) - 1.0).abs() < 0.1);
    let together = estimate("share.throw", Batch::new(400), &[("rage", "50%"), ("odds", "0%")]);
    assert!((together.margin() / (1.96 * (0.25_f64 / 400.0).sqrt()) - 1.0).abs() < 0.1);
}

#[test]
fn intervals_hold_the_truth_about_95_times_in_100() {
    for (rage, odds, share) in [("30%", "20%", 0.3 + 0.7 * 0.2), ("0%", "1%", 0.01)] {
        for (text, truth) in [("share.throw", share), ("per_minute.throw", 60.0 * share)] {
            let holds = |&seed: &u64| {
                let batch = Batch::new(30).seed(seed);
                let [low, high] = estimate(text, batch, &[("rage", rage), ("odds", odds)]).ci95;
                (low..=high).contains(&truth)
            };
            let held = (0..200).filter(holds).count();
            assert!((181..=199).contains(&held), "{text} at {odds}: {held} of 200");
        }
    }
}

#[test]
fn what_was_never_seen_is_not_ruled_out() {
    for text in ["share.taunt", "per_minute.taunt"] {
        let Estimate { value, ci95, .. } = estimate(text, Batch::new(100), &[]);
        assert!(value == 0.0 && ci95[0] == 0.0 && ci95[1] > 0.0, "{text}");
    }
    assert_eq!(estimate("share.throw", Batch::new(9), &[("asleep", "true")]).ci95, [0.0, 1.0]);
}

#[test]
fn tune_finds_the_odds_that_arithmetic_gives() {
    let targets = [("share.throw", "30%", 30.0, 2.0), ("per_minute.dash", "48", 20.0, 1.6)];
    for (text, target, odds, within) in targets {
        let aim = Aim::parse_target(measure(text), target, 10).unwrap();
        let tuning = Batch::new(0).tune(&knob("odds", "0%..100%"), &aim, drill).unwrap();
        assert_eq!(tuning.outcome, Attainment::Reached, "{text}");
        let found: f64 = tuning.keys[0].to.trim_end_matches('%').parse().unwrap();
        assert!((found - odds).abs() <= within, "{text}: {found}");
    }
}

#[test]
fn tune_ends_where_there_is_nothing_to_count() {
    let least = Aim::minimise(measure("per_minute.throw")).within(0.2);
    let tuning = Batch::new(0).tune(&knob("odds", "0%..100%:25%"), &least, drill).unwrap();
    assert_eq!(tuning.keys[0].to, "0%");
    let asleep = |values: &[(&str, &str)]| drill(&[values, &[("asleep", "true")]].concat());
    let aim = Aim::target(measure("share.throw"), 0.3);
    let tuning = Batch::new(0).tune(&knob("odds", "10%,90%"), &aim, asleep).unwrap();
    assert_eq!(tuning.outcome, Attainment::OutOfReach);
}

#[test]
fn measures_targets_and_tolerances_in_words() {
    assert_eq!(measure(" Share( throw )").to_string(), "share.throw");
    assert_eq!(measure("per-minute.dash").to_string(), "per_minute.dash");
    for (text, words) in [
        ("share.thorw", "did you mean `throw`?"),
        ("share", "which action or act of hornet"),
        ("share.act.throw", "hornet has no act called `throw`"),
        ("time.awake", "did you mean `Awake`?"),
        ("length.throw", "no measure is called"),
    ] {
        let error = Measure::parse(text, &drill(&[]).unwrap()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let aim = |text, value| Aim::parse_target(measure(text), value, 10);
    assert_eq!(aim("share.throw", "30%").unwrap().within, 0.02);
    assert_eq!(aim("share.throw", "5%").unwrap().within, 0.01);
    assert_eq!(aim("per_minute.throw", "8").unwrap().parse_within("2", 10).unwrap().within, 0.25);
    assert!(aim("share.throw", "0.3").is_err() && aim("per_minute.throw", "6%").is_err());
}
