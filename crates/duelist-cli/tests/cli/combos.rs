//! `duelist combos`

use serde_json::json;

use crate::shell::Shell;

const ENRAGED: &str = "combos artorias --at effect=phase_two effect=combo_ready distance=12";

#[test]
fn the_json_has_the_chains_the_longest_and_any_loop() {
    let shell = Shell::new();
    let fixed = shell.json(&format!("{ENRAGED} --set fix_combo_leak=true --ignore roar"));
    let moves = ["long_combo_1", "long_combo_2", "long_combo_3"];
    let only = json!({ "moves": moves, "probability": 1.0, "exact": "1", "ending": "done" });
    assert_eq!(fixed["combos"], json!([only]));
    assert_eq!([&fixed["longest"], &fixed["endless"]], [&json!(3), &json!(false)]);

    let leaking = shell.json(&format!("{ENRAGED} --ignore roar"));
    assert_eq!([&leaking["longest"], &leaking["endless"]], [&json!(null), &json!(true)]);
    assert_eq!(leaking["loop"], json!(moves));
}

#[test]
fn a_search_that_runs_out_of_budget_says_so_and_fails() {
    let ran = Shell::new().run(&format!("{ENRAGED} --budget 1000"));
    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("Whether one can go on for ever is not known."), "{}", ran.out);
}
