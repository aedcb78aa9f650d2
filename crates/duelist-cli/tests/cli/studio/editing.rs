//! Files that change under a fight.

use std::fs;

use serde_json::{Value, json};

use super::tab::{Studio, Tab};
use crate::shell::Shell;

fn counter(variables: &str, step: u32) -> String {
    format!(
        "world ring\n{variables}\nparam step = {step}\nframe {{ count += step }}\nplan {{ queue guard }}"
    )
}

fn count(tab: &mut Tab, frame: u64) -> Value {
    let variables = tab.seek(frame)["minds"][0]["variables"].as_array().unwrap().clone();
    variables.iter().find(|it| it[0] == "count").unwrap()[1].clone()
}

fn counting() -> (Shell, Studio, Tab) {
    let shell = Shell::new();
    shell.write("b.brain", &counter("var gone = 1\nvar count = 0", 1));
    let studio = Studio::start(&shell, "b.brain turtle --set time_limit=5s");
    let tab = studio.tab();
    (shell, studio, tab)
}

#[test]
fn a_saved_file_takes_effect_at_the_playhead_and_keeps_variables_by_name() {
    let (shell, _studio, mut tab) = counting();
    assert_eq!(count(&mut tab, 9), "10");
    shell.save("b.brain", &counter("var count = 0\nvar added = 7", 100));
    assert_eq!(tab.next("notice")["text"], "Reloaded. Forgotten: `gone`.");
    assert_eq!([9, 10, 12].map(|frame| count(&mut tab, frame)), ["10", "110", "310"]);

    tab.ask(json!({ "type": "set", "key": "step", "value": "1000" }), "timeline");
    assert_eq!([12, 14].map(|frame| count(&mut tab, frame)), ["310", "2310"]);
    let inputs = tab.replayed(&shell)["inputs"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(inputs.iter().map(|it| &it["frame"])), [10, 13]);
    for frame in [5, 11, 100] {
        shell.ok(&format!("why saved.replay --frame {frame}"));
    }
}

#[test]
fn an_edit_reaches_a_fight_that_a_person_is_playing() {
    let (shell, _studio, mut tab) = counting();
    tab.ask(json!({ "type": "play", "seat": 1, "frame": 3 }), "moment");
    shell.save("b.brain", &counter("var gone = 1\nvar count = 0", 100_000));
    tab.next("cast");
    let checked = tab.replayed(&shell);
    assert!(checked["inputs"].as_array().unwrap().iter().any(|input| input["kind"] == "edit"));
    assert_eq!(count(&mut tab, 3), "4");
}

#[test]
fn a_broken_or_deleted_file_is_reported_while_the_last_good_one_runs() {
    let (shell, studio, mut tab) = counting();
    let good = shell.read("b.brain");
    shell.save("b.brain", &good.replace("count += step", "cuont += step"));
    let found = tab.next("problems");
    assert_eq!(
        (&found["problems"][0]["line"], &found["sources"][0]["file"]),
        (&json!(5), &json!("b.brain"))
    );
    assert_eq!(count(&mut tab, 19), "20");
    assert_eq!(studio.tab().next("problems"), found);

    fs::remove_file(shell.path("b.brain")).unwrap();
    assert!(tab.next("problems")["problems"][0]["message"].as_str().unwrap().contains("b.brain"));
    assert_eq!(count(&mut tab, 29), "30");
    shell.save("b.brain", &good);
    assert_eq!(tab.next("problems")["problems"], json!([]));
}

#[test]
fn a_body_that_the_fight_cannot_go_on_with_plays_it_again_from_the_start() {
    let (shell, _studio, mut tab) = counting();
    tab.seek(50);
    let notice = tab.ask(json!({ "type": "set", "key": "health", "value": "10" }), "notice");
    assert!(notice["text"].as_str().unwrap().contains("from the start"));
    assert_eq!(tab.seek(0)["scene"]["figures"][0]["health"], json!([10, 10]));
    assert_eq!(tab.replayed(&shell)["inputs"], json!([]));
}

#[test]
fn a_script_is_watched_questioned_and_reloaded() {
    let script = |animation: u32| {
        format!(
            "RegisterTableGoal(GOAL_Own_Battle, 'Own_Battle')
            Goal.Activate = function (self, ai, goal)
                ai:SetNumber(0, 7)
                goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 10, {animation}, TARGET_ENE_0, 99, 0, 0)
            end"
        )
    };
    let shell = Shell::new();
    shell.write("1_battle.lua", &script(3000));
    let studio = Studio::start(&shell, "1_battle.lua");
    let mut tab = studio.tab();
    let mind = &tab.seek(2)["minds"][0];
    assert_eq!(mind["goals"], json!(["AttackTunableSpin(3000)"]));
    assert_eq!(mind["variables"][0], json!(["number.0", "7"]));
    assert!(tab.seek(0)["minds"][0]["lines"].as_array().unwrap().contains(&json!(4)));
    assert_eq!(
        tab.ask(json!({ "type": "map", "at": [], "axes": ["distance", "angle"] }), "map")["patches"].as_array().unwrap().len(),
        1
    );

    shell.save("1_battle.lua", &script(3001));
    tab.next("timeline");
    assert!(tab.spans(0, "moves")[0]["name"].as_str().unwrap().contains("3001"));
    tab.replayed(&shell);
}
