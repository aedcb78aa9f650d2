//! What each act queues.

use duelist::{Frames, brain::Lifetime, schema::Value};

use crate::artorias::{
    AURA, BURST_READY, HAS_ROARED, PURSUIT, SECOND,
    desk::{Branch, Desk, millimetres, percent},
};

/// Each row is a way that the act can go: its goals, its odds, and the chance of AdjustSpace after
/// it without and with the aura.
#[track_caller]
fn assert_act(desk: Desk, slot: u32, ways: &[(&str, u32, [u32; 2])]) {
    assert_eq!(ways.iter().map(|way| way.1).sum::<u32>(), 100);
    for aura in [false, true] {
        let plans = desk.clone().holding(AURA, aura).act(slot);
        for &(goals, odds, after) in ways {
            let found = (
                percent(&plans, |plan| plan.goals() == goals),
                percent(&plans, |plan| plan.spaces_after(goals)),
            );
            let (share, after) = (|of: u32| f64::from(odds * of) / 100.0, after[usize::from(aura)]);
            assert_eq!(found, (share(100 - after), share(after)), "{goals}, aura {aura}");
        }
    }
}

const USUAL: [u32; 2] = [70, 50];

#[test]
fn the_sword_acts_have_their_follow_ups() {
    for phase in [1, 2] {
        let near = || Desk::new(phase, 2.0);
        let slashes = [
            ("3000", 10, USUAL),
            ("3000 3001", 30, USUAL),
            ("3000 3014", 20, USUAL),
            ("3000 3001 3001", 20, USUAL),
            ("3000 3001 3011", 20, USUAL),
        ];
        assert_act(near(), 1, &slashes);
        let thrusts = [
            ("3002", 15, USUAL),
            ("3002 3001", 25, USUAL),
            ("3002 3011", 20, USUAL),
            ("3002 3001 3014", 20, USUAL),
            ("3002 3001 3011", 20, USUAL),
        ];
        assert_act(near(), 2, &thrusts);
        let step_slashes = [
            ("3023", 20, USUAL),
            ("3023 3000", 5, USUAL),
            ("3023 3001", 25, USUAL),
            ("3023 3002", 20, USUAL),
            ("3023 3011", 15, USUAL),
            ("3023 3003", 15, USUAL),
        ];
        assert_act(near(), 13, &step_slashes);
    }
    assert_act(Desk::new(1, 2.0), 6, &[("3011", 100, USUAL)]);
    assert_act(Desk::new(2, 2.0), 6, &[("3011", 30, USUAL), ("3011 3003", 70, USUAL)]);
}

#[test]
fn the_acts_from_afar_have_their_follow_ups() {
    let (one, two) = (|| Desk::new(1, 12.0), || Desk::new(2, 12.0));
    assert_act(one(), 3, &[("3004", 100, [70, 0])]);
    assert_act(two(), 3, &[("3004", 100, [70, 0])]);
    assert_act(one(), 4, &[("3007", 70, [70, 0]), ("3007 3011", 30, [70, 0])]);
    assert_act(two(), 4, &[("3007", 100, [70, 0])]);
    assert_act(one(), 5, &[("3005", 100, [100, 0])]);
    assert_act(Desk::new(2, 7.0), 5, &[("3027", 100, [100, 0])]);
    assert_act(Desk::new(2, 6.999), 5, &[("6001 3027", 100, [100, 0])]);
    let somersaults =
        [("3003", 40, [60, 20]), ("3003 3009", 30, [80, 10]), ("3003 3009 3009", 30, [100, 50])];
    assert_act(one(), 8, &somersaults);
    let with_a_slam = [
        ("3003 3026", 40, [60, 30]),
        ("3003 3009 3026", 30, [80, 40]),
        ("3003 3009 3009 3026", 30, [100, 50]),
    ];
    assert_act(two(), 8, &with_a_slam);
}

#[test]
fn the_acts_that_make_room_have_their_follow_ups() {
    let after = [80, 50];
    for phase in [1, 2] {
        let at = |angle| Desk::new(phase, 2.0).angle(angle);
        let shoves = [("3010", 40, after), ("3010 3004", 20, after), ("3010 3003", 40, after)];
        assert_act(at(0), 9, &shoves);
        let spins = [("3008", 40, after), ("3008 3004", 30, after), ("3008 3003", 30, after)];
        assert_act(at(90), 10, &spins);
        assert_act(at(-90), 11, &[("3012 strafe", 90, USUAL), ("6001", 10, USUAL)]);
        assert_act(at(90), 45, &[("6002", 100, [0, 0])]);
        assert_act(at(-90), 45, &[("6003", 100, [0, 0])]);
    }
}

#[test]
fn roars_and_bursts_have_no_follow_up() {
    assert_act(Desk::new(1, 2.0).holding(HAS_ROARED, false), 7, &[("3006", 100, [0, 0])]);
    for (metres, steps) in [(3.999, "6001 6001 "), (4.0, "6001 "), (7.999, "6001 "), (8.0, "")] {
        let (hurt, ready) = (Desk::new(1, metres).with("hp", "50%"), Desk::new(2, metres));
        assert_act(hurt, 21, &[(&format!("{steps}3016"), 100, [0, 0])]);
        assert_act(ready.holding(BURST_READY, true), 12, &[(&format!("{steps}3013"), 100, [0, 0])]);
    }
}

#[test]
fn an_approach_stops_short_by_his_radius_and_runs_by_chance_with_the_aura() {
    let approaches: [(u32, f64, f64); 7] = [
        (1, 5.0, 0.0),
        (2, 6.5, 70.0),
        (3, 15.0, 70.0),
        (4, 15.0, 100.0),
        (5, 17.5, 0.0),
        (8, 15.0, 0.0),
        (13, 9.0, 80.0),
    ];
    for (slot, figure, run) in approaches {
        let stop = figure - 3.0;
        let at = |metres| Desk::new(1, metres).with("radius", "3m");
        for plan in at(stop).act(slot) {
            let (approach, opener) = (&plan.queued[0], &plan.queued[1]);
            assert_eq!(approach.arg("to"), millimetres(stop), "Act{slot:02}");
            assert_eq!(approach.0.life, Lifetime::Within(Frames(2 * SECOND)));
            assert_eq!(opener.arg("reach"), millimetres(stop + 2.0), "Act{slot:02}");
        }
        assert!(at(stop - 0.001).act(slot).iter().all(|plan| !plan.goals().contains("approach")));
        let runs = |desk: Desk| percent(&desk.act(slot), |plan| plan.queued[0].arg("run") == 1);
        assert_eq!((runs(at(stop)), runs(at(stop).holding(AURA, true))), (0.0, run));
        // The other acts have no weight that far off.
        if figure >= 15.0 {
            assert_eq!((runs(at(stop + 7.499)), runs(at(stop + 7.5))), (0.0, 100.0));
        }
    }
}

#[test]
fn act_40_walks_unless_he_is_in_pursuit() {
    for (pursuit, to, frames) in [(false, 7.5, 75), (true, 5.0, 300)] {
        let plans = Desk::new(1, 12.0).angle(180).holding(PURSUIT, pursuit).act(40);
        let goal = &plans[0].queued[0];
        assert_eq!(plans[0].goals(), "approach");
        assert_eq!((goal.arg("to"), goal.arg("run")), (millimetres(to), Value::from(pursuit)));
        assert_eq!(goal.0.life, Lifetime::Within(Frames(frames)));
    }
}

#[test]
fn a_follow_up_cuts_in_and_has_its_own_success_distance() {
    let desks = [(1, 4.0, 0), (2, 4.0, 0), (1, 2.0, 0), (1, 2.0, -90)];
    let plans = desks.map(|(phase, metres, angle)| Desk::new(phase, metres).angle(angle).decide());
    let mut seen = std::collections::BTreeSet::new();
    for plan in plans.iter().flatten() {
        let is_attack = |label: String| label.starts_with('3') && label != "3006";
        for (nth, goal) in plan.queued.iter().filter(|goal| is_attack(goal.label())).enumerate() {
            assert_eq!(goal.0.life, Lifetime::Within(Frames(15 * SECOND)));
            assert_eq!(goal.word("link"), if nth == 0 { "opener" } else { "middle" });
            let reach = match goal.label().as_str() {
                _ if nth == 0 => continue,
                "3000" | "3001" | "3002" | "3014" => 7.5,
                "3011" => 4.5,
                _ => 17.5,
            };
            assert_eq!(goal.arg("reach"), millimetres(reach), "{}", plan.goals());
            seen.insert(goal.label());
        }
    }
    let all = ["3000", "3001", "3002", "3003", "3004", "3009", "3011", "3014", "3026"];
    assert_eq!(Vec::from_iter(seen), all);
}

/// Act05 always ends with AdjustSpace while he has no aura, and has weight from any distance.
fn adjust_space(metres: f64, angle: i32) -> Vec<Branch> {
    let mut plans = Desk::new(2, metres).angle(angle).act(5);
    plans.iter_mut().for_each(|plan| drop(plan.queued.drain(..plan.queued.len() - 1)));
    plans
}

#[test]
fn adjust_space_has_its_odds_in_each_band() {
    let bands = [
        ([0.0, 1.999], [75.0, 0.0, 25.0, 0.0], 4.0),
        ([2.0, 4.999], [65.0, 0.0, 25.0, 10.0], 8.0),
        ([5.0, 9.999], [25.0, 45.0, 10.0, 20.0], 12.0),
        ([10.0, 30.0], [0.0, 80.0, 0.0, 20.0], 0.0),
    ];
    for (edges, expected, retreat_to) in bands {
        for plans in edges.map(|metres| adjust_space(metres, 0)) {
            let odds = |goal| percent(&plans, |plan| plan.goals() == goal);
            assert_eq!(["6001", "strafe", "retreat", "3006"].map(odds), expected, "{edges:?}");
            for plan in plans.iter().filter(|plan| plan.goals() == "retreat") {
                assert_eq!(plan.queued[0].arg("to"), millimetres(retreat_to));
                assert_eq!(plan.queued[0].0.life, Lifetime::For(Frames(75)));
            }
        }
    }
}

#[test]
fn a_strafe_takes_either_side_for_2_to_2_and_a_half_seconds() {
    let mut plans = adjust_space(12.0, 0);
    plans.retain(|plan| plan.goals() == "strafe");
    assert_eq!(percent(&plans, |plan| plan.queued[0].word("side") == "left"), 80.0 / 2.0);
    assert!(plans.iter().all(|plan| plan.range == Some((60, 75))));
}

#[test]
fn a_step_goes_away_from_the_target() {
    // Sectors of 120 degrees, tested front, back and right. What remains is the left.
    let steps = [
        ("6001", [0, 46, 60, -46, -60]),
        ("6000", [180, 134, 120, -134, -120]),
        ("6002", [61, 75, 90, 105, 119]),
        ("6003", [-61, -75, -90, -105, -119]),
    ];
    for (step, angles) in steps {
        for angle in angles {
            let plans = Desk::new(1, 6.0).with("hp", "50%").angle(angle).act(21);
            assert_eq!(plans[0].queued[0].label(), step, "at {angle} degrees");
        }
    }
}

#[test]
fn no_attack_turns_before_it_begins() {
    let desks = [
        Desk::new(1, 2.0),
        Desk::new(1, 2.0).angle(-90),
        Desk::new(1, 4.0),
        Desk::new(1, 12.0),
        Desk::new(1, 4.0).holding(HAS_ROARED, false),
        Desk::new(1, 4.0).with("hp", "50%"),
        Desk::new(2, 4.0),
        Desk::new(2, 4.0).holding(BURST_READY, true),
    ];
    let mut attacks = std::collections::BTreeSet::new();
    for plan in desks.iter().flat_map(Desk::decide) {
        for goal in plan.queued.iter().filter(|goal| goal.label().starts_with('3')) {
            assert_eq!(goal.arg("aim"), 0, "{}", plan.goals());
            attacks.insert(goal.label());
        }
    }
    assert_eq!(attacks.len(), 19, "all but the six that handlers queue");
}
