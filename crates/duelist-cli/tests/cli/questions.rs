//! `odds`, `why` and `diff`.

use serde_json::{Map, Value};

use crate::shell::Shell;

#[test]
fn odds_gives_the_fractions_of_the_twelve_kaiju_cases() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../duelist-twins/tests/data/kaiju-cases.json");
    let data: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let plain = data["personality"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, odds)| format!(" --set {key}={odds}"));
    let (shell, plain, cases) =
        (Shell::new(), String::from_iter(plain), data["cases"].as_array().unwrap());
    assert_eq!(cases.len(), 12);
    for case in cases {
        let situation = &case["situation"];
        let techs = situation["techs"].as_object().unwrap().iter().map(|(range, techs)| {
            let effect = if techs[0]["heals"] == true { "recover" } else { "none" };
            format!("{range},{range},{},{effect}\n", techs[0]["cost"])
        });
        shell.write("techs.csv", &format!("name,range,cost,effect\n{}", String::from_iter(techs)));
        let keys = [
            "gap",
            "guts",
            "own_edge",
            "rival_edge",
            "confused",
            "timer",
            "limit",
            "cooldown",
            "target",
            "dash_goal",
            "state",
        ];
        let at = keys
            .iter()
            .filter(|key| !situation[key].is_null())
            .map(|key| format!(" {key}={}", situation[key]));
        let at = String::from_iter(at).replace('"', "").replace("state=", "mode=");
        let odds = shell.json(&format!("odds kaiju --techs techs.csv{plain} --at{at}"));
        let found = odds["outcomes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|o| (o["name"].as_str().unwrap().into(), o["exact"].clone()));
        assert_eq!(
            &found.collect::<Map<_, _>>(),
            case["odds"].as_object().unwrap(),
            "case {}",
            case["case"]
        );
        assert!(odds["outcomes"][0]["probability"].is_number());
    }
}

#[test]
fn across_compares_every_choice_of_a_parameter() {
    let odds = Shell::new().json("odds kaiju --across personality --at gap=150");
    let attack = |name: &str| {
        let own =
            odds["values"].as_array().unwrap().iter().find(|each| each["value"] == name).unwrap();
        own["outcomes"].as_array().unwrap().iter().find(|each| each["name"] == "use_tech").unwrap()
            ["exact"]
            .clone()
    };
    // With 50 guts in melee, that is the table's `melee_high_pct`: 60 and 5.
    assert_eq!((attack("Rowdy"), attack("Lazy")), ("3/5".into(), "1/20".into()));
    assert_eq!(odds["values"].as_array().unwrap().len(), 18);
}

#[test]
fn a_map_is_written_in_the_format_that_its_file_names() {
    let shell = Shell::new();
    shell.write("ogre.brain", "world ring\nplan { if distance > 2m { queue wait } else { pick { 1: queue guard, 3: queue turn } } }");
    for extension in ["csv", "md", "svg", "json", "txt"] {
        shell.ok(&format!("odds ogre.brain --map -o map.{extension}"));
    }
    let csv = "distance,outcome,probability,exact\n\
               distance <= 2m,turn,0.75,3 in 4\n\
               distance <= 2m,guard,0.25,1 in 4\n\
               distance > 2m,wait,1,1\n";
    assert_eq!(shell.read("map.csv"), csv);
    assert!(shell.read("map.md").contains(
        "| where | guard | turn | wait |\n|---|--:|--:|--:|\n| distance <= 2m | 25.0% | 75.0% | - |"
    ));
    assert!(
        shell.read("map.svg").starts_with("<svg")
            && shell.read("map.svg").contains("distance &lt;= 2m")
    );
    assert_eq!(
        serde_json::from_str::<Value>(&shell.read("map.json")).unwrap(),
        shell.json("odds ogre.brain --map")
    );
    assert_eq!(shell.read("map.txt"), shell.ok("odds ogre.brain --map"));
}

#[test]
fn a_users_names_stay_text_in_every_format() {
    let shell = Shell::new();
    shell.ok("new mine --from kaiju");
    shell.write(
        "mine/personalities.csv",
        &shell.read("mine/personalities.csv").replace("Calm", "=1+1").replace("Lazy", "<b>|*x*"),
    );
    let written = |format| {
        shell.ok(&format!(
            "odds mine --across personality --format {format} --at guts=50 mode=undecided"
        ))
    };
    assert!(written("csv").contains("\n'=1+1,"));
    assert!(written("markdown").contains(r"| \<b>\|\*x\* |"));
    assert!(written("svg").contains("&lt;b&gt;") && !written("svg").contains("<b>"));
}

#[test]
fn a_witness_is_explained_by_verify_and_by_why() {
    let shell = Shell::new();
    let rule = "verify artorias --rule 'never 3030 within 40s of 3030' --fights 100";
    let broken = shell.run(&format!("{rule} --witness w.replay"));
    assert_eq!(broken.status, 1);
    for story in [broken.out, shell.ok("why w.replay")] {
        for part in [
            "handler of effect second_blow_cue (5027)",
            "adjust_space",
            "Act07_Roar, left the observer",
        ] {
            assert!(story.contains(part), "no `{part}` in:\n{story}");
        }
    }
    let held = &shell.json(&format!("{rule} --set fix_combo_leak=true"))["rules"][0];
    assert!(held["held"] == true && held["tested_in"].as_u64().unwrap() > 50);
}

#[test]
fn diff_names_the_cells_that_moved() {
    let shell = Shell::new();
    let diff = shell
        .json("diff knight --set-b break_chance=30% --at state=Attack stamina=100 slashes=0 rival.attacking=false at_wall=false backed_off=0 --fights 50");
    let [cell] = &diff["cells"].as_array().unwrap()[..] else { panic!("{diff}") };
    let slash = |outcomes: &Value| {
        outcomes.as_array().unwrap().iter().find(|o| o["name"] == "normal_slash").unwrap()["exact"]
            .clone()
    };
    assert_eq!((slash(&cell["outcomes"]), slash(&cell["beside"])), ("3/10".into(), "7/10".into()));
    assert!(shell.ok("diff knight knight masher --fights 5").contains("The brains are the same"));
}

#[test]
fn diff_tells_two_copies_of_a_fighter_apart() {
    let shell = Shell::new();
    shell.write("old/ogre.toml", "extends = 'knight'");
    shell.write("new/ogre.toml", "extends = 'knight'");
    let report = shell.ok("diff old/ogre.toml new/ogre.toml --fights 5");
    assert!(report.starts_with("A is old/ogre.toml, and B is new/ogre.toml"), "{report}");
}

#[test]
fn bad_questions_say_what_is_wanted() {
    let shell = Shell::new();
    shell.ok("run knight --replay a.replay");
    for (line, wanted) in [
        ("odds knight --at distnce=2", "did you mean `distance`?"),
        ("odds knight --at hp=50", "write `50%`"),
        ("odds knight --at state=Atack", "did you mean `Attack`?"),
        ("odds artorias --at effect=9999", "no effect is called `9999`"),
        ("odds artorias --at cooling=rour", "did you mean `roar`?"),
        ("odds artorias --on damage", "did you mean `damaged`?"),
        ("odds knight --across reach", "--across reach=2m,..."),
        ("why a.replay", "give `--frame N`"),
        ("why a.replay --move normal_slash --nth 999", "`--not normal_slash` says what blocked it"),
        ("why a.replay --frame 3 --fighter amatuer", "did you mean `amateur`?"),
        ("diff knight kaiju", "fights in the lane"),
    ] {
        let ran = shell.run(line);
        assert!(ran.status == 2 && ran.err.contains(wanted), "duelist {line}\n{}", ran.err);
    }
}
