//! Brains that have only a schema, and so no picture, controls or winner.

use serde_json::{Value, json};

use super::tab::{Studio, Tab};
use crate::shell::Shell;

const SENSES: &str = "enum Light { dark, dusk }
sense light: Light = dusk
sense distance: length = 4m in 0m..10m
sense hungry: bool";

const BAT: &str = "world cave
param nerve = 3
plan {
    if distance < 2m and light == dusk { pick { nerve: queue bite, 1: queue hang } }
    else { do screech; queue hang }
}";

fn cave(senses: &str, brain: &str) -> Shell {
    let shell = Shell::new();
    let actions = "goal bite\ngoal hang\ninstant screech";
    shell.write("cave.schema", &format!("world cave\ntick_rate 10\n{senses}\n{actions}"));
    shell.write("bat.brain", brain);
    shell
}

fn refusal(tab: &mut Tab, request: Value) -> String {
    tab.ask(request, "notice")["text"].as_str().unwrap().into()
}

#[test]
fn a_scenario_has_the_fight_of_run_and_offers_only_what_it_can_do() {
    let shell = cave(SENSES, BAT);
    let studio = Studio::start(&shell, "bat.brain");
    let mut tab = studio.tab();
    for flag in ["recorded", "has_picture", "has_winner", "has_tournament"] {
        assert_eq!(tab.cast[flag], false, "{flag}");
    }
    assert_eq!(tab.cast["fighters"][0]["buttons"], json!([]));
    assert!(tab.cast["assumptions"][0].as_str().unwrap().contains("distance 0m..10m"));
    assert_eq!(tab.timeline["senses_read"][0], "distance");

    let story = shell.json("run bat.brain");
    assert_eq!(tab.timeline["result"]["hash"], story["hash"]);
    let events = story["events"].as_array().unwrap();
    let frames_of = |items: &[Value], name: &str, key: &str| -> Vec<Value> {
        items.iter().filter(|it| it["name"] == name).map(|it| it[key].clone()).collect()
    };
    for goal in ["bite", "hang"] {
        assert_eq!(
            frames_of(&tab.spans(0, "moves"), goal, "from"),
            frames_of(events, goal, "frame")
        );
    }
    let screeches = frames_of(tab.timeline["marks"].as_array().unwrap(), "screech", "frame");
    assert!(!screeches.is_empty());
    assert_eq!(screeches, frames_of(events, "screech", "frame"));

    let play = json!({ "type": "play", "seat": 0, "frame": 0 });
    assert!(refusal(&mut tab, play).contains("no controls"));
    assert!(refusal(&mut tab, json!({ "type": "tournament", "fights": 1 })).contains("--roster"));
    assert_eq!(tab.seek(5)["scene"], Value::Null);
    tab.replayed(&shell);
}

#[test]
fn a_map_can_have_one_axis_and_holds_an_enum_still() {
    let shell = cave(SENSES, BAT);
    let studio = Studio::start(&shell, "bat.brain");
    let mut tab = studio.tab();
    let map = tab.ask(json!({ "type": "map", "at": [], "axes": ["distance"] }), "map");
    let near = &map["patches"][0];
    assert_eq!(map["patches"].as_array().unwrap().len(), 2);
    assert_eq!(near["x"], json!([0.0, 2.0]));
    assert_eq!(near["outcomes"][0]["name"], "bite");
    assert_eq!(near["outcomes"][0]["exact"], "3/4");

    let in_the_dark = json!({ "type": "map", "at": [["light", "dark"]], "axes": ["distance"] });
    assert_eq!(tab.ask(in_the_dark, "map")["patches"][0]["x"], json!([0.0, 10.0]));
    for axes in [json!([]), json!(["light"]), json!(["distance", "distance"])] {
        let request = json!({ "type": "map", "at": [], "axes": axes });
        assert_eq!(tab.ask(request, "notice")["about"], "map");
    }
}

#[test]
fn a_world_with_no_senses_has_odds_and_reasons() {
    let shell = cave("", "world cave\nplan { pick { 2: queue bite, 1: queue hang } }");
    let studio = Studio::start(&shell, "bat.brain");
    let mut tab = studio.tab();
    assert_eq!(tab.timeline["curves"], json!([]));
    let odds = tab.ask(json!({ "type": "odds", "at": [] }), "odds");
    assert_eq!(odds["outcomes"][0]["exact"], "2/3");
    let why = tab.ask(json!({ "type": "why", "seat": 0, "frame": 0 }), "why");
    assert_eq!(why["causes"][0]["steps"][0]["kind"], "roll");
}

#[test]
fn the_schema_and_the_fighters_file_reload_under_a_knob() {
    let shell = cave(SENSES, BAT);
    shell.write("bat.toml", "brain = 'bat.brain'\n[scenario]\nlength = '5s'");
    let studio = Studio::start(&shell, "bat.toml");
    let mut tab = studio.tab();
    assert_eq!(tab.timeline["frames"], 49);
    tab.seek(20);
    tab.ask(json!({ "type": "set", "key": "nerve", "value": "7" }), "timeline");

    shell.save("bat.toml", "brain = 'bat.brain'\n[scenario]\nlength = '8s'");
    assert_eq!(tab.next("timeline")["frames"], 79);
    let with_a_new_sense = shell.read("cave.schema").replace("enum", "sense cold: bool\nenum");
    shell.save("cave.schema", &with_a_new_sense);
    tab.next("timeline");
    assert_eq!(tab.seek(30)["minds"][0]["senses"][0], json!(["cold", "false"]));
    let odds = tab.ask(json!({ "type": "odds", "at": [["distance", "1m"]] }), "odds");
    assert_eq!(odds["outcomes"][0]["exact"], "7/8");
    tab.replayed(&shell);
}
