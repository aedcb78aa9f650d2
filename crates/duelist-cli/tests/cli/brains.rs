//! What the bench says of cooldowns, of the order of orders, and of harmless mistakes.

use serde_json::{Value, json};

use crate::shell::Shell;

const DUEL: &str = "world duel\ntick_rate 60\nsense health: int = 400 in 0..400
goal approach\ngoal slam\ngoal jab\ninstant shake\nevent hurt";

const BRANCHES: &str = "world ring
plan { queue approach(2m); pick { 1: Big cooldown 20s, 1: queue wait for 1s } }
act Big { if rival.guarding { queue heavy_slash } else { queue combo_slash } }";

const DIVIDES: &str = "world ring
var hits = 0
plan { if 10 / 0 > 1 { queue heavy_slash } else if stamina / hits > 5 { queue combo_slash }
    else { queue normal_slash } }";

fn in_duel(brain: &str) -> Shell {
    let shell = Shell::new();
    shell.write("duel.schema", DUEL);
    shell.write("a.brain", &format!("world duel\n{brain}"));
    shell
}

fn in_ring(brain: &str) -> Shell {
    let shell = Shell::new();
    shell.write("a.brain", brain);
    shell
}

/// Each outcome with its fraction, the likeliest first.
fn odds(shell: &Shell, options: &str) -> String {
    let answer = shell.json(&format!("odds a.brain {options}"));
    let outcomes = answer["outcomes"].as_array().unwrap().iter();
    let text = |value: &Value| value.as_str().unwrap().to_string();
    Vec::from_iter(outcomes.map(|it| format!("{} {}", text(&it["name"]), text(&it["exact"]))))
        .join("; ")
}

#[test]
fn an_act_with_branches_keeps_its_cooldown() {
    let shell = in_ring(BRANCHES);
    for rule in ["never Big within 20s of Big", "never combo_slash within 20s of combo_slash"] {
        assert!(shell.ok(&format!("verify a.brain --rule '{rule}' --fights 30")).contains("Held"));
    }
    assert_eq!(odds(&shell, ""), "Big 1/2; approach 1/2");
    for setting in ["cooling=Big", "cooling=heavy_slash", "cooling=combo_slash", "since(Big)=20s"] {
        assert_eq!(odds(&shell, &format!("--at {setting}")), "approach 1", "{setting}");
    }
    shell.ok("run a.brain --replay a.replay");
    let blocked = shell.ok("why a.replay --not combo_slash");
    assert!(blocked.contains("(the arm chosen"), "{blocked}");
}

#[test]
fn a_shared_walk_up_does_not_cool_an_arm() {
    let shell = in_duel(
        "plan { pick { 1: { queue approach; queue slam } cooldown 10s, 3: { queue approach; queue jab } } }",
    );
    assert_eq!(
        odds(&shell, "--deep --at cooling=approach"),
        "approach, jab 3/4; approach, slam 1/4"
    );
    assert_eq!(odds(&shell, "--deep --at cooling=slam"), "approach, jab 1");
    assert_eq!(shell.json("check a.brain")["findings"], json!([]));
}

#[test]
fn orders_are_listed_as_the_game_gets_them() {
    for (brain, options, expected) in [
        (
            "plan { queue slam; queue approach; do shake; queue jab }",
            "--deep",
            "shake, slam, approach, jab 1",
        ),
        (
            "plan { queue slam; if chance 25% { replan }; queue jab }",
            "--deep",
            "slam, jab 3/4; jab 1/4",
        ),
        ("plan { queue slam; if chance 25% { replan }; queue jab }", "", "slam 3/4; jab 1/4"),
        ("frame { queue slam; become B }\nstate A {}\nstate B { plan { queue jab } }", "", "jab 1"),
        ("enter { queue slam; do shake }\nframe { queue jab }", "--deep", "shake, slam, jab 1"),
        (
            "on hurt { queue slam; replan; queue jab; do shake }",
            "--on hurt",
            "replan, shake, jab 1",
        ),
    ] {
        assert_eq!(odds(&in_duel(brain), options), expected, "{brain}");
    }
}

#[test]
fn a_division_by_zero_is_counted_and_changes_no_fight() {
    let shell = in_ring(DIVIDES);
    // The plan runs once on the only frame, and divides twice.
    let story = shell.json("run a.brain --set time_limit=1f");
    let error = &story["errors"][0];
    assert_eq!((&error["line"], &error["times"]), (&json!(3), &json!(2)));
    assert_eq!(shell.json("sim a.brain --fights 3")["errors"][0]["fights"], 3);
    assert_eq!(shell.json("odds a.brain")["errors"][0]["line"], 3);
    assert!(shell.ok("odds a.brain --map").contains("a.brain:3: division by zero"));

    let flawed = shell.json("run a.brain --replay a.replay");
    shell.write("a.brain", "world ring\nplan { queue normal_slash }");
    let sound = shell.json("run a.brain");
    assert_eq!((&flawed["hash"], &flawed["events"]), (&sound["hash"], &sound["events"]));

    // A replay that does not list the mistakes is still of the same fight.
    let mut replay: Value = serde_json::from_str(&shell.read("a.replay")).unwrap();
    replay["story"].as_object_mut().unwrap().remove("errors").unwrap();
    shell.write("a.replay", &replay.to_string());
    shell.ok("replay a.replay");
}

#[test]
fn an_index_out_of_range_is_reported_with_its_line() {
    let shell = in_ring(
        "world ring\nparam wait_for[3] = [1s, 2s, 3s]\nvar n = 0
        plan { n += 1; queue normal_slash; queue wait for wait_for[n] }",
    );
    let told = shell.ok("sim a.brain --fights 2");
    assert!(told.contains("a.brain:4: an index of `wait_for` is out of range"), "{told}");
    assert_eq!(shell.json("odds a.brain --at n=1")["errors"], Value::Null);
    assert_eq!(shell.json("odds a.brain --at n=2")["errors"][0]["line"], 4);
}
