use std::collections::BTreeMap;

use duelist::{Batch, Lineup, Seat, odds::Outcome};
use num_rational::Rational64;

use crate::questions::{at, fractions, ring};

/// Each outcome's exact odds, under the part of its name that `key` picks.
fn exact(outcomes: &[Outcome], key: fn(&str) -> &str) -> BTreeMap<String, Rational64> {
    outcomes
        .iter()
        .map(|o| (key(&o.name).into(), o.exact.as_ref().unwrap().parse().unwrap()))
        .collect()
}

fn shares<'a>(weights: impl IntoIterator<Item = (&'a str, i64)>) -> BTreeMap<String, Rational64> {
    let weights: Vec<_> = weights.into_iter().filter(|(_, weight)| *weight > 0).collect();
    let total = weights.iter().map(|(_, weight)| weight).sum();
    weights
        .into_iter()
        .map(|(name, weight)| (name.into(), Rational64::new(weight, total)))
        .collect()
}

const SLOTS: [&str; 9] = ["01", "02", "03", "04", "05", "06", "08", "09", "13"];

/// The script's table: a band's far edge, half of its front, and its weights in each phase.
#[rustfmt::skip]
const BANDS: [(f64, i32, [[i64; 9]; 2]); 6] = [
    (3.0,   60, [[25, 15,  0,  0,  0, 25,  0, 20, 20], [25, 15,  0,  0, 100, 25,   0, 20, 20]]),
    (5.0,  120, [[20, 15, 20, 20,  0, 10, 15,  0, 20], [20, 15, 20, 20, 100, 10, 115,  0, 20]]),
    (7.0,  120, [[15, 15, 20, 20,  0,  0, 15,  0, 15], [15, 15, 20, 20, 100,  0, 115,  0, 15]]),
    (9.0,  120, [[ 0, 15, 30, 30,  0,  0, 25,  0,  0], [ 0, 15, 30, 30, 100,  0, 125,  0,  0]]),
    (15.0, 120, [[ 0,  0, 20, 20, 25,  0, 35,  0,  0], [ 0,  0, 20, 20, 125,  0, 135,  0,  0]]),
    (20.0,  60, [[ 0,  0, 25, 20, 40,  0, 15,  0,  0], [ 0,  0, 25, 20, 140,  0, 115,  0,  0]]),
];

#[test]
fn every_cell_of_artoriass_weights() {
    let duel = Lineup::new("artorias").load().unwrap();
    let acts =
        |settings: &str| exact(&at(&duel, settings).odds().unwrap().outcomes, |name| &name[3..5]);
    for (phase, effect) in [60775, 5401].into_iter().enumerate() {
        let facing = |metres: f64, angle: i32| {
            acts(&format!("effect={effect} distance={metres} angle={angle}"))
        };
        for (metres, half, weights) in BANDS {
            assert_eq!(
                facing(metres, half),
                shares(SLOTS.into_iter().zip(weights[phase])),
                "{metres}m"
            );
            if metres > 3.0 {
                assert_eq!(facing(metres, -half - 1), shares([("40", 100), ("45", 100)]));
            }
        }
        assert_eq!(facing(3.0, -90), shares([("10", 80), ("11", 100), ("40", 20), ("45", 20)]));
        assert_eq!(facing(3.0, 90), shares([("10", 80), ("40", 20), ("45", 20)]));
    }
    for (settings, slot) in [
        ("hp=0.649", "21"),
        ("hp=0.65", "07"),
        ("effect=5401 effect=60786 effect=60781", "12"),
        ("effect=5401 effect=60781 distance=20", "07"),
        ("effect=5401 effect=60781 distance=20.1", "40"),
    ] {
        assert_eq!(acts(settings), shares([(slot, 1)]), "{settings}");
    }
    let pursued = acts("effect=60775 effect=60776 distance=2 angle=90 cooling=3008");
    assert_eq!(pursued, shares([("10", 1), ("40", 100), ("45", 20)]));
}

#[test]
fn every_cell_of_artoriass_spacing() {
    let duel = Lineup::new("artorias").load().unwrap();
    let rows = [
        (1.99, [75, 0, 25, 0]),
        (2.0, [65, 0, 25, 10]),
        (5.0, [25, 45, 10, 20]),
        (10.0, [0, 80, 0, 20]),
    ];
    for (metres, weights) in rows {
        let odds = at(&duel, &format!("distance={metres}")).on("5027").unwrap().odds().unwrap();
        let found = exact(&odds.outcomes, |name| name.strip_prefix("long_combo_3, ").unwrap());
        assert_eq!(
            found,
            shares(["step_back", "strafe", "retreat", "roar"].into_iter().zip(weights))
        );
    }
}

#[test]
fn the_map_recovers_the_edges_of_artoriass_table() {
    let duel = Lineup::new("artorias").load().unwrap();
    let map = duel.situation(Seat(0)).map().unwrap();
    let senses = map.axes.iter().filter(|axis| !axis.key.starts_with("since("));
    let edges: Vec<_> = senses.map(|axis| (axis.key.as_str(), axis.edges.as_slice())).collect();
    let expected: [(_, &[f64]); 3] = [
        ("hp", &[65.0]),
        ("distance", &[3.0, 5.0, 7.0, 9.0, 15.0, 20.0]),
        ("angle", &[-150.0, -120.0, -60.0, 60.0, 120.0]),
    ];
    assert_eq!(edges, expected);
    let group = "has(phase_two), not has(burst_ready), not has(combo_ready)";
    let label = "distance > 5m and <= 7m, angle >= -120deg and <= 120deg, not has(pursuit), nothing cooling";
    let cell = map.cells.iter().find(|cell| cell.group == group && cell.label == label).unwrap();
    assert_eq!(
        exact(&cell.outcomes, |name| &name[3..5]),
        shares(SLOTS.into_iter().zip(BANDS[2].2[1]))
    );
    // A phase has ten cells in the common case, and they come first.
    let phase = map.cells.iter().filter(|cell| cell.group == group);
    let is_common = |cell: &&duelist::odds::Cell| {
        cell.when
            .iter()
            .all(|it| it.usual || it.is_in_group || ["distance", "angle"].contains(&&*it.key))
    };
    assert_eq!(phase.clone().take_while(is_common).count(), 10);
    assert_eq!(phase.filter(is_common).count(), 10);
}

#[test]
fn the_map_finds_a_narrow_range_and_a_threshold_that_is_worked_out() {
    let bout = ring(
        "plan {
            if distance in 7.01m..7.02m { queue guard }
            else if abs(angle) * 2 < 31deg and distance - radius < 1m { queue wait }
        }",
    );
    let map = bout.situation(Seat(0)).map().unwrap();
    assert_eq!(
        (&map.axes[1].edges[..], &map.axes[2].edges[..]),
        (&[1.25, 7.01, 7.02][..], &[-15.5, 15.5][..])
    );
}

#[test]
fn senses_that_follow_from_others_keep_in_step() {
    // The knight has over 160 health, so under 40 is under a quarter: the first branch hides the second.
    let bout = ring(
        "plan { if hp < 25% { queue wait } else if health < 40 { queue turn } else if enemy_distance(0) > distance { queue turn } }",
    );
    let map = bout.situation(Seat(0)).map().unwrap();
    assert!(map.cells.iter().all(|cell| cell.outcomes[0].name != "turn"), "{map:?}");
    let alone = ring("plan { if health < 40 { queue wait } }").situation(Seat(0)).map().unwrap();
    assert!(alone.cells.iter().any(|cell| cell.label == "health < 40" && cell.at == ["health=39"]));
}

#[test]
fn deep_odds_follow_an_act_to_everything_that_it_queues() {
    let bout = ring(
        "plan { pick { 1: Cut, 3: queue guard } }
         act Cut { queue normal_slash; if chance 10% { queue heavy_slash } }",
    );
    assert_eq!(fractions(at(&bout, "").odds().unwrap()), "Cut 1/4; guard 3/4");
    let deep = fractions(at(&bout, "").deep().odds().unwrap());
    assert_eq!(deep, "Cut: normal_slash 9/40; Cut: normal_slash, heavy_slash 1/40; guard 3/4");
}

#[test]
fn a_handlers_odds_include_not_handling_the_event() {
    let bout =
        ring("on damaged(n) if n > 9 and chance 35% { replan; queue guard }\nplan { queue wait }");
    let on = |event| fractions(at(&bout, "").on(event).unwrap().odds().unwrap());
    assert_eq!(on("damaged(10)"), "not handled 13/20; replan, guard 7/20");
    assert_eq!(on("Damaged=9"), "not handled 1");
}

#[test]
fn a_handlers_odds_name_the_state_that_they_were_asked_in() {
    let bout = ring("state Calm { when hp < 50% -> Angry }\nstate Angry { on damaged { replan } }");
    for (settings, state, odds) in
        [("", "Calm", "not handled 1"), ("state=Angry", "Angry", "replan 1")]
    {
        let found = at(&bout, settings).on("damaged").unwrap().odds().unwrap();
        assert_eq!(Vec::from_iter(found.read.clone()), [("state".into(), state.into())]);
        assert_eq!(fractions(found), odds);
    }
}

#[test]
fn the_time_since_a_move_can_be_set() {
    let bout = ring("plan { pick { 1: queue heavy_slash cooldown 8s, 1: queue guard } }");
    let odds = |settings| fractions(at(&bout, settings).odds().unwrap());
    assert_eq!(odds("since(heavy_slash)=7s"), "guard 1");
    assert_eq!(odds("since(heavy_slash)=9s"), "guard 1/2; heavy_slash 1/2");
    assert!(bout.situation(Seat(0)).at("since(hevy)", "1s").is_err());
}

#[test]
fn variables_and_states_can_be_set() {
    let duel = Lineup::new("knight").load().unwrap();
    let odds = |settings| fractions(at(&duel, settings).odds().unwrap());
    assert_eq!(odds("distance=10"), "go_home 1");
    assert_eq!(odds("distance=10 state=Attack"), "approach 1");
    assert_eq!(
        odds("distance=1.5 slashes=5"),
        "charged_slash 1/3; combo_slash 1/3; recover_stamina 1/3"
    );
    assert_eq!(
        odds("distance=1.5 rival.guarding=true stamina=1"),
        "CatchBreath 7/10; normal_slash 3/10"
    );
}

#[test]
fn a_roll_is_split_only_where_it_can_matter() {
    let rolls = "a = random(1..1000000); b = random(1..1000000)";
    let stored =
        ring(&format!("var a = 0\nvar b = 0\nplan {{ {rolls}; if chance 5% {{ queue wait }} }}"));
    assert_eq!(fractions(at(&stored, "").odds().unwrap()), "nothing 19/20; wait 1/20");
    let read_later =
        ring("var a = 0\nframe { a = random(1..8) }\nplan { if a * a > 40 { queue wait } }");
    assert_eq!(fractions(at(&read_later, "").odds().unwrap()), "nothing 3/4; wait 1/4");
    let an_index =
        ring("let far[3] = [0, 1, 0]\nplan { if far[random(0..2)] == 1 { queue wait } }");
    assert_eq!(fractions(at(&an_index, "").odds().unwrap()), "nothing 2/3; wait 1/3");
}

#[test]
fn a_roll_of_millions_of_faces_has_exact_odds_and_can_be_sampled() {
    let bout = ring("plan { if random(1..20000000) <= 5000000 and distance > 1m { queue wait } }");
    let odds = at(&bout, "").odds().unwrap();
    assert_eq!(odds.read[0].0, "distance");
    assert_eq!(fractions(odds), "nothing 3/4; wait 1/4");
    let sampled = at(&bout, "").sample(10_000, 1).unwrap();
    let [low, high] = sampled.of("wait").unwrap().ci95.unwrap();
    assert!(low < 0.25 && 0.25 < high && sampled.of("wait").unwrap().exact.is_none());
}

#[test]
fn a_deep_tree_of_paths_is_refused_without_walking_it() {
    let flips = String::from_iter((0..60).map(|_| "if chance 50% { n += 1 }\n"));
    let bout = ring(&format!("var n = 0\nplan {{\n{flips}if n > 30 {{ queue wait }} }}"));
    let error = at(&bout, "").odds().unwrap_err();
    assert!(error.message().contains("10 million") && error.advice().unwrap().contains("--sample"));
}

#[test]
fn a_fault_is_an_outcome() {
    let bout = ring(
        "state A { when chance 10% -> B }\nstate B { when hp > 0% -> C }\nstate C { when hp > 0% -> B }",
    );
    let odds = fractions(at(&bout, "").odds().unwrap());
    assert!(
        odds.starts_with("error: an endless chain") && odds.ends_with("1/10; nothing 9/10"),
        "{odds}"
    );
}

#[test]
fn two_brains_share_one_table() {
    let brain = |reach| {
        ring(&format!("plan {{ if distance > {reach} {{ queue wait }} else {{ queue guard }} }}"))
    };
    let (old, new) = (brain("2m"), brain("2.5m"));
    let map = at(&old, "").map_beside(&at(&new, "")).unwrap();
    let moved: Vec<_> =
        map.cells.iter().filter(|cell| cell.beside.as_ref() != Some(&cell.outcomes)).collect();
    let [cell] = moved[..] else { panic!("{moved:?}") };
    assert_eq!(cell.when[0].text, "distance > 2m and <= 2.5m");
    assert_eq!(
        (cell.outcomes[0].name.as_str(), cell.beside.as_ref().unwrap()[0].name.as_str()),
        ("wait", "guard")
    );
}

#[test]
fn paired_seeds_agree_with_two_batches_and_narrow_the_interval() {
    let load = |life| Lineup::new("kaiju").set("life", life).load().unwrap();
    let (old, new, batch) = (load("1500"), load("1600"), Batch::new(2000));
    let paired = old.paired(&new, &batch).unwrap();
    assert_eq!(
        paired.win_rates,
        [&old, &new].map(|duel| duel.sim(&batch).unwrap().fighters[0].win_rate)
    );
    assert_eq!(paired, old.paired(&new, &batch.threads(7)).unwrap());
    // Two unpaired rates near a half differ by up to 1.96 x sqrt(2 x 0.25 / 2000), which is 0.031.
    assert!(0.0 < paired.ci95[0] && paired.ci95[1] - paired.ci95[0] < 0.031, "{paired:?}");
    let same = old.paired(&old, &batch).unwrap();
    assert_eq!((same.changed, same.change), (0, 0.0));
}

#[test]
fn the_lanes_ranges_are_bands_of_the_gap() {
    let map = Lineup::new("kaiju").load().unwrap().situation(Seat(0)).map().unwrap();
    assert!(map.whole);
    assert!(map.cells.iter().flat_map(|cell| &cell.when).all(|clause| clause.key != "range"));
    let gap = map.axes.iter().find(|axis| axis.key == "gap").unwrap();
    assert!([180.0, 300.0, 460.0, 660.0].iter().all(|edge| gap.edges.contains(edge)));
}
