//! `duelist verify`, and the replays that it saves.

use serde_json::{Value, json};

use crate::shell::Shell;

/// The JSON of a command that must find something wrong.
fn found(shell: &Shell, line: &str) -> Value {
    let ran = shell.run(&format!("{line} --json"));
    assert_eq!(ran.status, 1, "duelist {line}\n{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn each_broken_rule_leaves_a_witness_that_replays() {
    let shell = Shell::new();
    let rules =
        "--rule 'never 3030 within 40s of 3030' --rule 'never idle for 3s' --rule 'never roar'";
    let report = found(&shell, &format!("verify artorias --fights 100 --witness w.replay {rules}"));
    assert_eq!(report["saved"], json!(["w.replay", "w-2.replay"]));
    for (file, at, name) in [("w.replay", 0, "long_combo_1"), ("w-2.replay", 2, "roar")] {
        let (replay, rule) = (shell.json(&format!("replay {file}")), &report["rules"][at]);
        let breach = &replay["breach"];
        assert_eq!((&breach["rule"], &breach["move"]), (&rule["rule"], &json!(name)));
        assert_eq!(breach["frame"], rule["witness"]["frame"]);
        let is_culprit = |event: &Value| event["frame"] == breach["frame"] && event["name"] == name;
        assert!(replay["events"].as_array().unwrap().iter().any(is_culprit));
    }
}

#[test]
fn rules_that_hold_write_nothing() {
    let shell = Shell::new();
    let report = shell.json("verify knight --fights 50 --witness w.replay");
    let rule = &report["rules"][0];
    assert_eq!(json!([rule["held"], rule["fights"], rule["broken_in"]]), json!([true, 50, 0]));
    assert!(!shell.path("w.replay").exists());
}

#[test]
fn a_rule_s_time_can_be_a_parameter() {
    let shell = Shell::new();
    let plan = "plan { pick { 9: queue heavy_slash cooldown rest, 1: queue wait for 5f } }";
    shell.write("a.brain", &format!("world ring\nparam rest = 4s\nparam least = 4s\n{plan}"));
    let line = "verify a.brain --fights 5 --rule 'never heavy_slash within least of heavy_slash'";
    assert_eq!(found(&shell, &format!("{line} --set least=6s"))["held"], false);
    assert_eq!(shell.json(line)["held"], true);
}

#[test]
fn a_bare_brain_does_not_borrow_the_rules_of_its_body() {
    let shell = Shell::new();
    shell.write("bare.brain", "world ring");
    let ran = shell.run("verify bare.brain");
    assert!(ran.status == 2 && ran.err.contains("no rules") && ran.err.contains("--rule"));
}

#[test]
fn a_steered_witness_replays_until_its_rolls_no_longer_fit() {
    let shell = Shell::new();
    let plan = "plan { if chance 0.0001% { queue heavy_slash }; queue wait for 9s }";
    shell.write("rare.brain", &format!("world ring\n{plan}"));
    let line = "verify rare.brain --rule 'never heavy_slash' --fights 5 --hunt --witness w.replay";
    let rule = &found(&shell, line)["rules"][0];
    let said = json!([rule["held"], rule["broken_in"], rule["witness"]["steered"]]);
    assert_eq!(said, json!([false, 0, true]));
    assert!(shell.ok("replay w.replay").contains("steered, with 1 forced roll"));

    shell.write("w.replay", &shell.read("w.replay").replace("0.0001%", "0%"));
    let replay = found(&shell, "replay w.replay");
    assert_eq!(replay["misfits"], rule["witness"]["inputs"]);
    assert!(shell.run("replay w.replay").out.contains("no longer fits"));
}

const RARE: &str = "world ring
plan { if random(1..1000000) == 777 { queue heavy_slash } else { queue normal_slash } }
on parried { replan; queue combo_slash }";

#[test]
fn only_proved_rules_pass_a_proof() {
    let shell = Shell::new();
    shell.write("rare.brain", RARE);
    let command = "verify rare.brain --prove --fights 2 --hunt-fights 2 --set time_limit=5s";
    let proved = shell.json(&format!("{command} --rule 'never charged_slash'"));
    assert_eq!(json!([proved["held"], proved["rules"][0]["proof"]]), json!([true, "proved"]));
    assert_eq!(proved["assumes"], proved["rules"][0]["assumes"]);
    assert!(proved["assumes"][0].as_str().unwrap().contains("the ring's rules"));

    let rules = "--rule 'never heavy_slash' --rule 'never combo_slash'";
    let report = found(&shell, &format!("{command} {rules} --witness w.replay"));
    assert_eq!(report["rules"][0]["proof"], "broken");
    assert_eq!(shell.json("replay w.replay")["breach"]["move"], "heavy_slash");
    assert_eq!(report["rules"][1]["proof"], "possible");
    assert!(report["rules"][1]["steps"].to_string().contains("hears parried"));

    let report = found(&shell, &format!("{command} --rule 'never charged_slash' --budget 1"));
    assert_eq!(json!([report["rules"][0]["proof"], report["budget"]]), json!(["unknown", 1]));

    let refused = shell.run("verify w.replay --prove");
    assert!(refused.status == 2 && refused.err.contains("`--prove` is for fights"));
}
