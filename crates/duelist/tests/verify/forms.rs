//! Each form of rule, on either side of its boundary.

use duelist::{Batch, Duel, Lineup};

use crate::verify::gym::{BODY, gym, load, report};

/// How often one fight put the rule to the test, and the frames involved if it broke.
fn ruling(duel: &Duel, rule: &str) -> (u64, Vec<u32>) {
    let report = report(duel, rule, 1);
    assert_eq!(report.held, report.witness.is_none() && report.tested > 0);
    assert_eq!(report.held, report.upper_bound.is_some());
    let frames = report.witness.iter().flat_map(|witness| &witness.breach.frames);
    (report.tested, frames.map(|frame| frame.0).collect())
}

/// Jabs at 0, 10, 30, 40, 60, 70 and 90, kicks at 20, 50 and 80, and the act at 0, 30, 60 and 90.
fn drill() -> Duel {
    gym("plan { Drill }\nact Drill { queue jab; queue jab; queue kick }")
}

#[test]
fn never() {
    assert_eq!(ruling(&drill(), "never kick"), (10, vec![20]));
    assert_eq!(ruling(&drill(), "never 7"), (10, vec![0]));
    assert_eq!(ruling(&drill(), "never stretch"), (10, vec![]));
    assert_eq!(ruling(&drill(), "never Drill"), (4, vec![0]));
    assert_eq!(ruling(&drill(), "at most 0 kick per fight"), (10, vec![20]));
}

#[test]
fn a_gap_of_exactly_the_time_holds() {
    assert_eq!(ruling(&drill(), "never kick within 1s of kick"), (3, vec![]));
    assert_eq!(ruling(&drill(), "never kick within 31f of kick"), (3, vec![20, 50]));
    assert_eq!(ruling(&drill(), "never Drill within 31f of Drill"), (4, vec![0, 30]));
}

#[test]
fn nearness_counts_in_both_directions() {
    let duel = gym("enter { queue jab; queue wait for 5f; queue kick }");
    for rule in ["never jab within TIME of kick", "never kick within TIME of jab"] {
        assert_eq!(ruling(&duel, &rule.replace("TIME", "15f")), (1, vec![]));
        assert_eq!(ruling(&duel, &rule.replace("TIME", "16f")), (1, vec![0, 15]));
    }
    assert_eq!(ruling(&duel, "never jab within 9s of jab"), (0, vec![]));
    assert_eq!(ruling(&duel, "never jab within 9s of stretch"), (0, vec![]));
}

#[test]
fn runs_and_totals() {
    assert_eq!(ruling(&drill(), "at most 2 jab in a row"), (7, vec![]));
    assert_eq!(ruling(&drill(), "at most 1 jab in a row"), (7, vec![0, 10]));
    assert_eq!(ruling(&drill(), "at most 3 Drill in a row"), (4, vec![0, 30, 60, 90]));
    assert_eq!(ruling(&drill(), "at most 3 kick per fight"), (3, vec![]));
    assert_eq!(ruling(&drill(), "at most 2 kick per fight"), (3, vec![20, 50, 80]));
    assert_eq!(ruling(&drill(), "at least 3 kick per fight"), (1, vec![]));
    assert_eq!(ruling(&drill(), "at least 4 kick per fight"), (1, vec![20, 50, 80, 99]));
}

#[test]
fn an_answer_on_the_deadline_is_in_time() {
    // The jab at 90 has its deadline after the end, and does not count.
    assert_eq!(ruling(&drill(), "kick within 20f after jab"), (6, vec![]));
    assert_eq!(ruling(&drill(), "kick within 19f after jab"), (6, vec![0, 19]));
    assert_eq!(ruling(&drill(), "kick within 29f after kick"), (2, vec![20, 49]));
}

#[test]
fn a_deadline_counts_only_if_the_fight_reaches_it() {
    let duel = gym("enter { queue jab }");
    assert_eq!(ruling(&duel, "kick within 99f after jab"), (1, vec![0, 99]));
    assert_eq!(ruling(&duel, "kick within 100f after jab"), (0, vec![]));
}

#[test]
fn effects_events_and_states_are_cues() {
    // The effect arrives on frame 3, and is heard of on 4. The kick waits for the body until 10.
    let duel = gym("state Cold { enter { watch warm; queue stretch } }
                    state Ready { }
                    on effect(warm) { become Ready; Strike }
                    act Strike { queue kick }");
    for (cue, frame) in [("warm", 3), ("50", 3), ("effect(50)", 4), ("effect", 4), ("Ready", 4)] {
        let rule = |time| format!("kick within {time}f after {cue}");
        assert_eq!(ruling(&duel, &rule(10 - frame)), (1, vec![]));
        assert_eq!(ruling(&duel, &rule(9 - frame)), (1, vec![frame, 9]));
    }
    assert_eq!(ruling(&duel, "Strike within 1f after effect(warm)"), (1, vec![]));
    assert_eq!(ruling(&duel, "kick within 1f after damaged"), (0, vec![]));
}

#[test]
fn idleness_is_time_with_nothing_under_way() {
    let pauses = gym("plan { if clock == 0f or clock >= 40f { queue jab } }");
    assert_eq!(ruling(&pauses, "never idle for 30f").1, [10, 39]);
    assert_eq!(ruling(&pauses, "never idle for 31f"), (37, vec![]));
    for busy in ["plan { queue strafe(left) }", "plan { queue guard }", "frame { do refill }"] {
        assert_eq!(ruling(&gym(busy), "never idle for 1f"), (100, vec![]), "{busy}");
    }
}

#[test]
fn a_fight_that_is_shorter_than_the_idle_time_tests_nothing() {
    assert_eq!(ruling(&gym("plan { queue wait }"), "never idle for 4s"), (0, vec![]));
}

#[test]
fn a_wait_is_idleness_unless_it_is_a_pause() {
    let broken_at = |plan: &str| {
        let body = BODY.replace("100f", "30s");
        let duel = load(&body, &format!("world ring\nplan {{ {plan} }}"), "dummy");
        ruling(&duel, "never idle for 3s").1
    };
    // The jab ends at frame 10, and 3s are 90 frames.
    assert_eq!(broken_at("queue jab; queue wait"), [10, 99]);
    assert_eq!(broken_at("queue jab; queue wait for 61s"), [10, 99]);
    assert_eq!(broken_at("queue jab; queue wait for 60s"), [0; 0]);
    assert_eq!(broken_at("queue jab; queue wait for 5s; queue wait for 9s"), [0; 0]);
    // The pause that begins after 10s of standing is none.
    assert_eq!(broken_at("queue wait for 1s"), [300, 389]);
}

#[test]
fn a_goal_that_never_starts_is_idleness() {
    // There is no second enemy to aim at.
    let duel = gym("plan { queue jab(at: 1) }");
    assert_eq!(ruling(&duel, "never idle for 3s").1, [0, 89]);
}

#[test]
fn a_condition_reads_the_moment_at_which_the_move_begins() {
    let duel = gym("param late = 50f
                    var rounds = 0
                    let tired(after: int) = rounds > after
                    when clock >= late -> Late
                    state Early { }
                    state Late { }
                    plan { rounds += 1; queue jab; queue kick }");
    for (condition, frames) in [
        ("clock == 30f", vec![30]),
        ("clock == 20f or clock == 31f", vec![]),
        ("tired(2)", vec![60]),
        ("state == Late and clock > late + 10f", vec![80]),
        ("has(warm) or not doing(kick)", vec![]),
    ] {
        // Kicks at 10 and 30; the change of state at 50 drops one, and the next are at 60 and 80.
        assert_eq!(ruling(&duel, &format!("never kick when {condition}")), (4, frames));
    }
}

#[test]
fn watching_does_not_disturb_the_fight() {
    let duel = Lineup::new("knight").load().unwrap();
    let rule = "never normal_slash when slashes >= 3";
    let story = report(&duel, rule, 5).witness.unwrap().story;
    assert_eq!(story, duel.run(story.seed).unwrap());
}

#[test]
fn the_rate_and_the_shortest_witness_agree_with_the_stories() {
    let duel = gym("plan { if chance 10% { queue kick } else { queue jab } }");
    let seeds = (0..200).map(|fight| Batch::new(200).seed_of(fight));
    let first_kick = |seed| {
        let events = duel.run(seed).unwrap().events;
        Some((events.iter().find(|event| event.name == "kick")?.frame, seed))
    };
    let kicks: Vec<_> = seeds.filter_map(first_kick).collect();
    let report = report(&duel, "never kick", 200);
    assert_eq!((report.broken_in, report.upper_bound), (kicks.len() as u64, None));
    // One fight in 0.9^10 has no kick.
    assert!(report.ci95[0] < 0.651 && 0.651 < report.ci95[1], "{report:?}");
    let witness = report.witness.unwrap();
    let earliest = kicks.into_iter().min_by_key(|(frame, _)| *frame);
    assert_eq!(Some((witness.breach.frame, witness.seed)), earliest);
    assert_eq!(witness.breach.by_move.as_deref(), Some("kick"));
}

#[test]
fn the_bound_is_the_rate_that_would_pass_one_time_in_twenty() {
    for fights in [1, 59, 300] {
        let bound = report(&drill(), "never stretch", fights).upper_bound.unwrap();
        assert!(((1.0 - bound).powi(fights as i32) - 0.05).abs() < 1e-12);
    }
}
