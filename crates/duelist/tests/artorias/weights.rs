//! Which act he chooses.

use std::collections::BTreeMap;

use duelist::{schema::Value, world::Progress};

use crate::artorias::{
    BURST_READY, COMBO_READY, HAS_ROARED, PHASE_TWO, PURSUIT, SECOND,
    desk::{Branch, Desk, percent},
};

const SLOTS: [u32; 9] = [1, 2, 3, 4, 5, 6, 8, 9, 13];

/// A band's nearest and farthest distances, half its front's width, and its weights in each phase.
#[rustfmt::skip]
const BANDS: [([f64; 2], i32, [[Value; 9]; 2]); 6] = [
    ([15.001, 100.0], 60, [[ 0,  0, 25, 20, 40,  0, 15,  0,  0], [ 0,  0, 25, 20, 140,  0, 115,  0,  0]]),
    ([9.001, 15.0],  120, [[ 0,  0, 20, 20, 25,  0, 35,  0,  0], [ 0,  0, 20, 20, 125,  0, 135,  0,  0]]),
    ([7.001, 9.0],   120, [[ 0, 15, 30, 30,  0,  0, 25,  0,  0], [ 0, 15, 30, 30, 100,  0, 125,  0,  0]]),
    ([5.001, 7.0],   120, [[15, 15, 20, 20,  0,  0, 15,  0, 15], [15, 15, 20, 20, 100,  0, 115,  0, 15]]),
    ([3.001, 5.0],   120, [[20, 15, 20, 20,  0, 10, 15,  0, 20], [20, 15, 20, 20, 100, 10, 115,  0, 20]]),
    ([0.0, 3.0],      60, [[25, 15,  0,  0,  0, 25,  0, 20, 20], [25, 15,  0,  0, 100, 25,   0, 20, 20]]),
];

#[test]
fn each_band_has_its_weights_up_to_its_edges() {
    for (edges, half, phases) in BANDS {
        for (phase, row) in (1..).zip(phases) {
            let expected: BTreeMap<_, _> =
                SLOTS.into_iter().zip(row).filter(|&(_, weight)| weight > 0).collect();
            for (metres, angle) in edges.into_iter().flat_map(|d| [(d, -half), (d, 0), (d, half)]) {
                let weights = Desk::new(phase, metres).angle(angle).weights();
                assert_eq!(weights, expected, "phase {phase}, {metres} m, {angle} degrees");
            }
        }
    }
}

#[test]
fn outside_the_front_he_turns_or_strikes_behind_him() {
    let far = BTreeMap::from([(40, 100), (45, 100)]);
    let near = BTreeMap::from([(10, 80), (40, 20), (45, 20)]);
    let near_left = BTreeMap::from([(10, 80), (11, 100), (40, 20), (45, 20)]);
    for phase in [1, 2] {
        let weights = |metres, angle| Desk::new(phase, metres).angle(angle).weights();
        for ([nearest, farthest], half, _) in &BANDS[..5] {
            assert_eq!(weights(*nearest, half + 1), far);
            assert_eq!(weights(*farthest, -half - 1), far);
        }
        assert_eq!(weights(100.001, 0), far, "beyond the sector's radius");
        for angle in [61, 90, 180, -151] {
            assert_eq!(weights(3.0, angle), near, "{angle} degrees");
        }
        for angle in [-61, -90, -150] {
            assert_eq!(weights(3.0, angle), near_left, "{angle} degrees");
        }
    }
}

#[test]
fn some_acts_come_before_the_table_and_stand_alone() {
    let alone = |desk: Desk, slot| percent(&desk.decide(), |it| it.act == Some(slot)) == 100.0;
    let unroared = || Desk::new(1, 4.0).holding(HAS_ROARED, false);
    let combo = |metres| Desk::new(2, metres).holding(COMBO_READY, true);
    assert!(alone(unroared().with("hp", "64.9%"), 21));
    assert!(alone(unroared().with("hp", "65%"), 7));
    assert!(alone(combo(4.0).holding(BURST_READY, true), 12));
    assert!(alone(combo(20.0), 7));
    assert!(alone(combo(20.001), 40));
    assert_eq!(Desk::new(2, 4.0).with("hp", "10%").weights(), Desk::new(2, 4.0).weights());
}

#[test]
fn pursuit_gives_the_approach_100_and_leaves_the_rest() {
    let desks = [
        Desk::new(1, 4.0),
        Desk::new(2, 12.0),
        Desk::new(1, 2.0).angle(-90),
        Desk::new(1, 4.0).with("hp", "50%"),
        Desk::new(1, 4.0).holding(HAS_ROARED, false),
        Desk::new(2, 4.0).holding(BURST_READY, true),
        Desk::new(2, 4.0).holding(COMBO_READY, true),
    ];
    for desk in desks {
        let mut expected = desk.weights();
        expected.insert(40, 100);
        assert_eq!(desk.holding(PURSUIT, true).weights(), expected);
    }
}

/// One frame after the start of the move `id`, which the act queued. The rest of the act is dropped.
fn having_begun(desk: &Desk, slot: u32, id: &str) -> Desk {
    let plans = desk.act(slot);
    let place = |plan: &Branch| plan.queued.iter().position(|it| it.label() == id);
    let (plan, before) = plans.iter().find_map(|plan| Some((plan, place(plan)?))).unwrap();
    let desk = (0..before).fold(plan.then.clone(), |it, _| it.later(1, false, Progress::Succeeded));
    let desk = desk.later(1, true, Progress::Running);
    // A step is optional, so its failure alone would not empty the queue.
    plan.queued.iter().fold(desk, |it, _| it.later(0, false, Progress::Failed))
}

#[track_caller]
fn assert_cools(begun: &Desk, slot: u32, seconds: u32, full: Value) {
    // The decision itself is one more frame on.
    let weight = |since| begun.later(since - 2, false, Progress::Running).weights()[&slot];
    assert_eq!(weight(2), 1, "Act{slot:02} at once");
    assert_eq!(weight(seconds * SECOND), 1, "Act{slot:02} on its last frame");
    assert_eq!(weight(seconds * SECOND + 1), full, "Act{slot:02} after {seconds} s");
}

#[test]
fn a_cooling_act_has_a_weight_of_1() {
    let (front, flank) = (|phase| Desk::new(phase, 4.0), |angle| Desk::new(1, 2.0).angle(angle));
    let cooldowns = [
        (front(1), 1, "3000", 10),
        (front(1), 2, "3002", 15),
        (front(1), 3, "3004", 20),
        (front(1), 4, "3007", 15),
        (Desk::new(1, 12.0), 5, "3005", 30),
        (front(2), 5, "3027", 40),
        (front(1), 6, "3011", 10),
        (front(1).holding(HAS_ROARED, false), 7, "3006", 20),
        (front(2).holding(COMBO_READY, true), 7, "3006", 35),
        (front(1), 8, "3003", 20),
        (front(2), 8, "3003", 30),
        (flank(0), 9, "3010", 20),
        (flank(90), 10, "3008", 20),
        (flank(-90), 11, "3012", 20),
        (front(1), 13, "3023", 10),
        (flank(90), 45, "6002", 15),
        (flank(-90), 45, "6003", 15),
    ];
    for (desk, slot, id, seconds) in cooldowns {
        assert_cools(&having_begun(&desk, slot, id), slot, seconds, desk.weights()[&slot]);
    }
}

#[test]
fn a_cooldown_follows_the_move_whichever_act_played_it() {
    let swept = having_begun(&Desk::new(1, 4.0), 1, "3011");
    assert_cools(&swept, 6, 10, 10);
    let leapt = having_begun(&Desk::new(1, 12.0), 5, "3005");
    assert_cools(&leapt.holding(PHASE_TWO, true), 5, 40, 125);
}
