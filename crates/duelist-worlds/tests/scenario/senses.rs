//! How senses move.

use std::collections::BTreeSet;

use duelist_core::Value;

use crate::play::{assert_share, play, trace};

fn values(scenario: &str, sense: &str) -> Vec<Value> {
    trace(&play("plan { queue wait }", scenario), sense)
}

fn distinct(scenario: &str, sense: &str) -> Vec<Value> {
    Vec::from_iter(BTreeSet::from_iter(values(scenario, sense)))
}

fn longest_step(values: &[Value]) -> Option<u32> {
    values.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max()
}

#[test]
fn a_sense_with_no_range_keeps_its_default() {
    assert_eq!(distinct("", "armed"), [0]);
    assert_eq!(distinct("", "light"), [1]);
    assert_eq!(distinct("", "near(1, day)"), [3000]);
}

#[test]
fn a_sense_with_a_range_wanders_evenly_over_all_of_it_from_its_default() {
    let gaps = values("length = '8000s'", "gap");
    assert_eq!(gaps[0], 5000);
    assert_eq!((gaps.iter().min(), gaps.iter().max()), (Some(&1000), Some(&9000)));
    // 8m in 4s, at ten frames a second.
    assert_eq!(longest_step(&gaps), Some(200));
    for low in [1000, 3000, 5000, 7000] {
        let inside = gaps.iter().filter(|gap| (low..low + 2000).contains(*gap)).count();
        assert!((inside as f64 / gaps.len() as f64 - 0.25).abs() < 0.03, "{inside} from {low}");
    }
}

#[test]
fn a_table_gives_the_range_and_the_speed() {
    let gaps = values("senses.gap = { wanders = '6m..7m', speed = '2m/s' }", "gap");
    assert_eq!((gaps[0], gaps.iter().max(), longest_step(&gaps)), (6000, Some(&7000), Some(200)));
    assert_eq!(gaps.iter().min(), Some(&6000));
    assert_eq!(longest_step(&values("senses.gap.speed = '3cm/f'", "gap")), Some(30));
}

#[test]
fn whole_numbers_and_members_wander_too() {
    let allies = "length = '300s'\nsenses.allies = { wanders = '-1..2', speed = '0.5/s' }";
    assert_eq!(distinct(allies, "allies"), [-1, 0, 1, 2]);
    assert_eq!(distinct("senses.light.wanders = 'dusk..day'", "light"), [1, 2]);
    assert_eq!(distinct("senses.armed.wanders = 'false..true'", "armed"), [0, 1]);
}

#[test]
fn a_ramp_runs_from_the_first_frame_to_the_last() {
    let hp = values("length = '5f'\nsenses.hp = { from = '100%', to = '0%' }", "hp");
    assert_eq!(hp, [1_000_000, 750_000, 500_000, 250_000, 0]);
    assert_eq!(
        values("length = '3f'\nsenses.light = { from = 'dark', to = 'day' }", "light"),
        [0, 1, 2]
    );
    assert_eq!(values("length = '1f'\nsenses.allies = { from = 4, to = 0 }", "allies"), [4]);
}

#[test]
fn a_bool_is_true_for_its_share_of_the_time() {
    let armed =
        values("length = '1000s'\nsenses.armed = { chance = '30%', every = '5f' }", "armed");
    assert!(armed.chunks(5).all(|held| held.iter().all(|&value| value == held[0])));
    assert_share(armed.iter().step_by(5).filter(|&&value| value == 1).count(), 2000, 0.3);
}

#[test]
fn an_element_can_differ_from_the_rest_in_either_order() {
    for scenario in [
        "senses.near = '1m'\nsenses.'near(1, dusk)' = '2m'",
        "senses.'near(1,dusk)' = '2m'\nsenses.near = 1",
    ] {
        assert_eq!(distinct(scenario, "near(1, dusk)"), [2000]);
        assert_eq!(distinct(scenario, "near(0, dusk)"), [1000]);
        assert_eq!(distinct(scenario, "near(1, day)"), [1000]);
    }
    let apart = "senses.near.wanders = '0m..9m'";
    assert_ne!(values(apart, "near(0, dark)"), values(apart, "near(0, day)"));
}

#[test]
fn a_name_with_dots_needs_no_quotes() {
    assert_eq!(distinct("senses.rival.speed = 2.5", "rival.speed"), [2500]);
    assert_eq!(distinct("senses.'rival.HP' = '10%'", "rival.HP"), [100_000]);
    let moving = "senses.rival.speed = { wanders = '0..3', speed = '1/s' }";
    assert_eq!(longest_step(&values(moving, "rival.speed")), Some(100));
}

#[test]
fn a_wandering_sense_goes_on_from_where_an_action_set_it() {
    let gaps = trace(&play("plan { queue walk }", "goals.walk.sets.gap = '2m'"), "gap");
    for second in gaps.chunks(10).skip(1) {
        assert_eq!(second[0], 2000);
        assert!(longest_step(second).is_some_and(|step| (1..=200).contains(&step)));
    }
}

#[test]
fn only_what_the_table_leaves_out_is_called_assumed() {
    let assumed = |scenario| {
        let text = play("plan { queue wait }", scenario).world().assumed().concat();
        Vec::from_iter(text.split_whitespace()).join(" ")
    };
    let bare = assumed("");
    for said in
        ["lasts 60s", "Each goal takes 1s", "gap 1m..9m", "armed = false", "hurt, lit, quake"]
    {
        assert!(bare.contains(said), "{bare}");
    }
    let partial = assumed(
        "length = '9s'\ngoals.bite.takes = '1s'\nsenses.gap = '2m'\nsenses.'near(0, day)' = 1
        instants.arm.sets.armed = true\nevents.hurt.every = '1s'",
    );
    for said in
        ["`for`: claw, wait, idle, walk.", "the rest of near = 3m", "hurt 0..100", ": lit, quake"]
    {
        assert!(partial.contains(said), "{partial}");
    }
    for given in ["lasts", "bite", "gap", "armed"] {
        assert!(!partial.contains(given), "{partial}");
    }
}
