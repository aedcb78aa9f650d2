//! How long goals take, and how they end.

use std::collections::BTreeSet;

use duelist_core::Finish;

use crate::play::{assert_share, frames_of, play};

fn bites(brain: &str, scenario: &str) -> Vec<u32> {
    frames_of(&play(brain, scenario).run(1).unwrap(), "bite")
}

#[test]
fn with_no_table_a_goal_takes_a_second_and_a_fight_a_minute() {
    let story = play("plan { queue bite }", "").run(1).unwrap();
    assert_eq!(frames_of(&story, "bite"), Vec::from_iter((0..600).step_by(10)));
    assert_eq!((story.frames.0, story.winner, story.finish), (600, None, Finish::Time));
}

#[test]
fn a_goal_takes_its_time_to_the_frame() {
    let brain = "plan { queue bite; queue walk }";
    assert_eq!(bites(brain, "length = '4s'\ngoals.bite.takes = '0.3s'"), [0, 13, 26, 39]);
    assert_eq!(bites(brain, "length = '3s'\ngoals.3000.takes = '0s'"), [0, 11, 22]);
}

#[test]
fn a_range_of_times_has_both_of_its_ends() {
    let starts = bites("plan { queue bite }", "goals.bite.takes = '0.2..0.4s'");
    let lengths = BTreeSet::from_iter(starts.windows(2).map(|pair| pair[1] - pair[0]));
    assert_eq!(lengths, BTreeSet::from([2, 3, 4]));
}

#[test]
fn a_brains_own_time_stands_unless_the_table_ends_the_goal_sooner() {
    let after =
        |goal: &str, scenario| bites(&format!("plan {{ {goal}; queue bite }}"), scenario)[0];
    assert_eq!(after("queue wait for 3s", ""), 30);
    assert_eq!(after("queue wait for 0.2s", ""), 2);
    assert_eq!(after("queue walk within 3s", ""), 10);
    assert_eq!(after("try walk within 0.5s", ""), 5);
    assert_eq!(after("queue walk for 3s", "goals.walk.takes = '2s'"), 20);
    assert_eq!(after("queue walk for 3s", "goals.walk.takes = '5s'"), 30);
    assert!(bites("plan { queue walk within 0.5s; queue bite }", "").is_empty());
}

#[test]
fn a_failure_drops_the_rest_of_the_queue() {
    let scenario =
        "length = '500s'\ngoals.walk = { takes = '1f', fails = '30%' }\ngoals.bite.takes = '1f'";
    let story = play("plan { queue walk; queue bite }", scenario).run(1).unwrap();
    assert_share(frames_of(&story, "bite").len(), frames_of(&story, "walk").len(), 0.7);
}

#[test]
fn a_cooldown_runs_from_the_order() {
    // The arm is cooling while 2s or less have passed, so it is free again after 21 frames.
    let brain = "plan { pick { 1: queue bite cooldown 2s } }";
    assert_eq!(bites(brain, "length = '5s'\ngoals.bite.takes = '1f'"), [0, 21, 42]);
    assert_eq!(bites(brain, "length = '5s'"), [0, 21, 42]);
}

#[test]
fn rules_wait_for_a_committed_goal() {
    let brain = "stopwatch age
        state Calm { when age > 0.3s -> Wild; plan { queue walk } }
        state Wild { plan { queue bite } }";
    assert_eq!(bites(brain, "")[0], 3);
    assert_eq!(bites(brain, "goals.walk.committed = true")[0], 10);
}

#[test]
fn a_goal_sets_a_sense_only_if_it_succeeds() {
    let brain = "plan { if armed { queue bite } else { queue walk } }";
    assert_eq!(bites(brain, "goals.walk.sets.armed = true")[0], 10);
    assert!(bites(brain, "goals.walk = { fails = '100%', sets.armed = true }").is_empty());
    let impatient = format!("{brain}\non quake {{ replan }}");
    assert!(
        bites(&impatient, "goals.walk.sets.armed = true\nevents.quake.every = '5f'").is_empty()
    );
}

#[test]
fn an_instant_sets_a_sense_for_the_next_turn() {
    let brain = "plan { if armed { queue bite } else { do arm } }";
    let scenario = "length = '3s'\ninstants.arm.sets.armed = true\ngoals.bite.sets.armed = false";
    assert_eq!(bites(brain, scenario), [1, 12, 23]);
}
