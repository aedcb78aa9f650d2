//! `duelist sim --coverage`

use serde_json::{Value, json};

use crate::shell::Shell;

const BRAIN: &str = "world ring
var begun = false
when distance > 900m -> stay
when begun -> stay
plan {
    if not begun { begun = true; queue heavy_slash }
    else if distance > 900m {
        queue guard
        Rest
    }
    pick { 1: queue normal_slash, 1 if hp > 200%: queue combo_slash }
    queue recover_stamina
}
act Rest {
    queue wait for 1s
}
on damaged if hp > 200% { replan }
";

#[test]
fn it_lists_what_no_fight_reached() {
    let shell = Shell::new();
    shell.write("a.brain", BRAIN);
    let coverage = &shell.json("sim a.brain turtle --fights 20 --coverage")["coverage"];
    let brief = |gap: &Value| json!([gap["line"], gap["last_line"], gap["kind"], gap["text"]]);
    let gaps: Value = coverage["unreached"].as_array().unwrap().iter().map(brief).collect();
    let expected = json!([
        [3, 3, "rule", "when distance > 900m -> stay"],
        [8, 9, "statement", "queue guard; Rest"],
        [11, 11, "arm", "1 if hp > 200%: queue combo_slash"],
        [14, 16, "routine", "act Rest {"],
        [17, 17, "handler", "on damaged if hp > 200% { replan }"],
    ]);
    assert_eq!(gaps, expected);
    assert_eq!(coverage["moves_once"], json!(["heavy_slash"]));
    let never = coverage["moves_never"].as_array().unwrap();
    assert!(never.contains(&json!("combo_slash")) && !never.contains(&json!("normal_slash")));
}

#[test]
fn it_changes_no_result_and_is_the_same_on_any_number_of_threads() {
    let shell = Shell::new();
    let sim = |more: &str| shell.json(&format!("sim artorias --fights 40 {more}"));
    let mut covered = sim("--coverage --threads 1");
    assert_eq!(covered, sim("--coverage --threads 3"));
    assert!(covered.as_object_mut().unwrap().remove("coverage").is_some());
    assert_eq!(covered, sim(""));
}
