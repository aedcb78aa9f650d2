//! Brains for a world that Duelist knows only by its schema, and the replays that its game records.

use serde_json::json;

use crate::shell::Shell;

pub(crate) const RECORDING: &str = include_str!("../../../duelist/tests/saved/game-v1.replay");

const SCHEMA: &str = "world cave
tick_rate 60
enum Light { dark, dusk, day }
sense distance: length = 1m in 0m..9m
sense light: Light
goal bite
goal hang
event hurt: int";

const BAT: &str = "world cave
param nerve = 3
plan {
    if distance > 2m or light == day { queue hang }
    else { pick { nerve: queue bite, 1: queue hang } }
}";

fn cave() -> Shell {
    let shell = Shell::new();
    shell.write("ai/cave.schema", SCHEMA);
    shell.write("ai/bat.brain", BAT);
    shell
}

#[test]
fn odds_go_by_the_schemas_defaults_and_ranges() {
    let shell = cave();
    assert_eq!(shell.json("odds ai/bat.brain")["outcomes"][0]["exact"], "3/4");
    assert_eq!(shell.json("odds ai/bat.brain --set nerve=9")["outcomes"][0]["exact"], "9/10");
    assert_eq!(shell.json("odds ai/bat.brain --at light=day")["outcomes"][0]["name"], "hang");
    let map = shell.json("odds ai/bat.brain --map");
    assert_eq!(
        map["axes"],
        json!([{ "key": "distance", "unit": "m", "low": 0.0, "high": 9.0, "edges": [2.0] }])
    );
    let cells = map["cells"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|cell| cell["outcomes"][0]["name"] == "bite");
    let clauses = cells.flat_map(|cell| cell["when"].as_array().unwrap()).map(|it| &it["text"]);
    assert_eq!(Vec::from_iter(clauses), ["distance <= 2m", "light is dark or dusk"]);
}

#[test]
fn check_graph_list_and_diff_need_only_the_schema() {
    let shell = cave();
    assert_eq!(shell.json("check ai"), json!({ "files": 1, "findings": [] }));
    assert!(shell.ok("graph ai/bat.brain").contains("bite"));
    assert_eq!(shell.json("list ai/bat.brain")["world"], "cave");
    let diff = shell.json("diff ai/bat.brain --set-b nerve=1");
    assert_eq!((diff["cells"].as_array().unwrap().len(), &diff["win_rate"]), (1, &json!(null)));

    shell.write("ai/bat.brain", &BAT.replace("distance", "distanse"));
    let ran = shell.run("check ai");
    assert!(ran.status == 1 && ran.out.contains("did you mean `distance`?"), "{}", ran.out);
}

#[test]
fn the_schema_can_be_elsewhere() {
    let shell = cave();
    shell.write("bat.brain", BAT);
    let ran = shell.run("odds bat.brain");
    assert!(ran.status == 2 && ran.err.contains("save its schema as `cave.schema`"), "{}", ran.err);
    shell.ok("odds bat.brain --schema ai/cave.schema");
    shell.ok("check bat.brain --schema ai/cave.schema");
    shell.write("bold.toml", "brain = 'bat.brain'\nschema = 'ai/cave.schema'\n[params]\nnerve = 4");
    assert_eq!(shell.json("odds bold.toml")["outcomes"][0]["exact"], "4/5");

    // A game may call its world what Duelist calls one of its own.
    shell.write("ring.schema", &SCHEMA.replace("cave", "ring"));
    shell.write("bat.brain", &BAT.replace("cave", "ring"));
    shell.ok("odds bat.brain --schema ring.schema");
}

#[test]
fn a_recording_is_told_and_explained() {
    let shell = Shell::new();
    shell.write("hive.replay", RECORDING);
    let told = shell.ok("replay hive.replay");
    assert!(
        told.starts_with("queen, worker, as a game recorded it") && told.contains("hears hurt(10)"),
        "{told}"
    );
    let why = shell.ok("why hive.replay --frame 0");
    assert!(
        why.contains("queen began buzz and stalk") && why.contains("yes (5m against 2m)"),
        "{why}"
    );
    assert!(
        shell.ok("why hive.replay --fighter worker --move 3000").contains("queued sting (3000)")
    );
    assert!(shell.ok("why hive.replay --not acid_spray --frame 0").contains("distance > reach"));
}
