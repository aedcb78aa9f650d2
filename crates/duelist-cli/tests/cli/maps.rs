//! `odds --map` and `diff` cover every situation, or say that they do not.

use serde_json::{Value, json};

use crate::shell::Shell;

const DUEL: &str = "world duel
tick_rate 60
sense health: int = 400 in 1..400
sense max_health: int = 400
sense alive(4): bool = true
sense dist(4): length = 5m in 0m..20m
goal slam
goal jab
goal stab(target: int)
";

/// Each cell's conditions, and its likeliest outcome.
fn rows(map: &Value) -> Vec<String> {
    let row = |cell: &Value| {
        let when = cell["when"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap());
        format!(
            "{}: {}",
            Vec::from_iter(when).join(", "),
            cell["outcomes"][0]["name"].as_str().unwrap()
        )
    };
    map["cells"].as_array().unwrap().iter().map(row).collect()
}

/// The flags with which `odds` shows a difference.
fn flags(difference: &Value) -> String {
    let words = difference["at"]
        .as_array()
        .unwrap()
        .iter()
        .map(|word| format!(" --at '{}'", word.as_str().unwrap()));
    let on = difference["on"].as_str().map(|event| format!(" --on '{event}'"));
    let detail =
        difference["detail"].as_str().filter(|&it| it != "name").map(|it| format!(" --{it}"));
    words.chain(on).chain(detail).collect()
}

#[test]
fn a_narrow_band_has_its_row() {
    let shell = Shell::new();
    let plan =
        "plan { if abs(distance - 2m) < 25cm { queue heavy_slash } else { queue normal_slash } }";
    shell.write("band.brain", &format!("world ring\n{plan}"));
    let expected = [
        "distance <= 1.75m or >= 2.25m: normal_slash",
        "distance > 1.75m and < 2.25m: heavy_slash",
    ];
    assert_eq!(rows(&shell.json("odds band.brain --map")), expected);
}

#[test]
fn a_games_own_senses_are_compared_in_words() {
    let shell = Shell::new();
    shell.write("duel.schema", DUEL);
    shell.write(
        "half.brain",
        "world duel\nplan { if health < max_health / 2 { queue slam } else { queue jab } }",
    );
    let expected = ["health < max_health / 2: slam", "health >= max_health / 2: jab"];
    assert_eq!(rows(&shell.json("odds half.brain --map")), expected);

    let score = "let score(i: int) = if alive(i) then 20m - dist(i) else -1000m";
    let arms = Vec::from_iter((0..4).map(|at| format!("score({at}): queue stab({at})"))).join(", ");
    shell.write("targets.brain", &format!("world duel\n{score}\nplan {{ best {{ {arms} }} }}"));
    assert_eq!(rows(&shell.json("odds targets.brain --map")), [": stab"]);
    let targets = rows(&shell.json("odds targets.brain --map --full"));
    assert_eq!(targets.len(), 4);
    assert_eq!(
        targets[1],
        "score(1) > score(0) and score(1) >= score(2) and score(1) >= score(3): stab target=1"
    );
}

#[test]
fn a_map_that_is_not_whole_says_so_and_fails() {
    let shell = Shell::new();
    let branches = (0..1500)
        .map(|at| format!("if distance == {at}cm {{ queue wait for {}f; do refill }}", at + 1));
    shell.write(
        "long.brain",
        &format!("world ring\nplan {{ {} }}", Vec::from_iter(branches).join(" else ")),
    );
    let ran = shell.run("odds long.brain --map --json");
    let map: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &map["whole"]), (1, &json!(false)));
    assert!(map["missing"][0].as_str().unwrap().contains("--at"));
}

#[test]
fn two_cooldowns_differ_where_only_one_is_running() {
    let shell = Shell::new();
    for seconds in [5, 50] {
        let plan = format!(
            "plan {{ pick {{ 1: queue heavy_slash cooldown {seconds}s, 1: queue normal_slash }} }}"
        );
        shell.write(&format!("cd{seconds}.brain"), &format!("world ring\n{plan}"));
    }
    let diff = shell.json("diff cd5.brain cd50.brain --fights 1");
    let [difference] = &diff["differences"].as_array().unwrap()[..] else { panic!("{diff}") };
    assert_eq!((&diff["same"], &difference["on"]), (&json!(false), &json!(null)));
    assert_eq!(difference["when"][0]["text"], "since(heavy_slash) > 5s and <= 50s");
    for (brain, outcomes) in [("cd5", 2), ("cd50", 1)] {
        let odds = shell.json(&format!("odds {brain}.brain{}", flags(difference)));
        assert_eq!(odds["outcomes"].as_array().unwrap().len(), outcomes);
    }
}

#[test]
fn artoriass_fix_is_a_change_of_memory_in_one_handler() {
    let shell = Shell::new();
    let diff = shell.json("diff artorias --set-b fix_combo_leak=true --fights 1");
    let [difference] = &diff["differences"].as_array().unwrap()[..] else { panic!("{diff}") };
    assert_eq!(difference["on"], "effect(second_blow_cue)");
    let drops = |settings: &str| {
        shell
            .ok(&format!("odds artorias {settings}{}", flags(difference)))
            .contains("watching(second_blow_cue) = false")
    };
    assert_eq!([drops(""), drops("--set fix_combo_leak=true")], [false, true]);
}

#[test]
fn an_undecided_diff_is_not_the_same_and_fails() {
    let shell = Shell::new();
    let handlers = ["on staggered { n = 1 }", "on blocked { n = 2 }"];
    shell.write("a.brain", &format!("world ring\nvar n = 0\n{}\n{}", handlers[0], handlers[1]));
    shell.write("b.brain", &format!("world ring\nvar n = 0\n{}\n{}", handlers[1], handlers[0]));
    let ran = shell.run("diff a.brain b.brain --fights 1 --json");
    let diff: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &diff["same"]), (1, &json!(null)));
    assert_eq!(diff["undecided"][0]["on"], "blocked");
    assert_eq!(shell.json("diff a.brain a.brain --fights 1")["same"], true);
}
