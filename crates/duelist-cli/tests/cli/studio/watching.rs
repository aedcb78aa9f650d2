//! The studio gives the answers that the other commands give.

use serde_json::{Value, json};

use super::tab::Studio;
use crate::shell::Shell;

#[test]
fn the_timeline_has_the_moves_and_the_result_of_run() {
    for fighter in ["knight", "kaiju", "warden"] {
        let shell = Shell::new();
        let (studio, story) =
            (Studio::start(&shell, fighter), shell.json(&format!("run {fighter}")));
        let mut tab = studio.tab();
        assert_eq!(tab.timeline["result"]["hash"], story["hash"]);
        let events = story["events"].as_array().unwrap().iter();
        let moves = events.filter(|it| it["kind"] == "move" && it["fighter"] == fighter);
        let moves = Vec::from_iter(moves.map(|it| (it["frame"].clone(), it["name"].clone())));
        let spans = tab.spans(0, "moves").into_iter();
        assert_eq!(Vec::from_iter(spans.map(|it| (it["from"].clone(), it["name"].clone()))), moves);

        let (frame, name) = &moves[1];
        assert_eq!(tab.seek(frame.as_u64().unwrap())["scene"]["figures"][0]["move"]["name"], *name);
    }
}

#[test]
fn figures_stand_as_far_apart_as_they_sense() {
    for (fighter, sense) in [("knight", "distance"), ("kaiju", "gap")] {
        let studio = Studio::start(&Shell::new(), fighter);
        let mut tab = studio.tab();
        // The lane's senses change within a frame, so only its first turn sees the last picture.
        for frame in [0, 10, 20] {
            let figures = tab.seek(frame)["scene"]["figures"].clone();
            let of = |key: &str| [0, 1].map(|seat| figures[seat][key].as_f64().unwrap());
            let apart = (of("x")[0] - of("x")[1]).abs()
                - if sense == "gap" { of("radius").iter().sum() } else { 0.0 };
            let aside = of("y")[0] - of("y")[1];
            let minds = tab.seek(frame + 1)["minds"].clone();
            let sensed = [0, 1].map(|seat| {
                let pair =
                    minds[seat]["senses"].as_array().unwrap().iter().find(|it| it[0] == sense);
                pair.unwrap()[1].as_str().unwrap().trim_end_matches('m').parse::<f64>().unwrap()
            });
            let drawn = (apart * apart + aside * aside).sqrt();
            assert!(sensed.iter().any(|it| (it - drawn).abs() < 0.002), "{sensed:?} {drawn}");
        }
    }
}

#[test]
fn a_witness_opens_at_its_breach_with_the_causes_of_why() {
    let shell = Shell::new();
    shell.run(
        "verify artorias --rule 'never 3030 within 40s of 3030' --fights 40 --witness w.replay",
    );
    let (studio, why) = (Studio::start(&shell, "w.replay"), shell.json("why w.replay"));
    let mut tab = studio.tab();
    assert_eq!((&tab.timeline["start"], &tab.timeline["witness"]), (&why["frame"], &json!(0)));
    assert_eq!(tab.timeline["breaches"][0]["frame"], why["frame"]);
    assert_eq!(tab.cast["watched"], json!([]));
    let asked = tab.ask(json!({ "type": "why", "seat": 0, "frame": why["frame"] }), "why");
    assert_eq!(asked["causes"], why["causes"]);

    let (cause, line) = (&why["causes"][0], &why["causes"][0]["steps"][0]["line"]);
    let find =
        json!({ "type": "find", "seat": 0, "line": line, "from": why["frame"], "backward": true });
    assert_eq!(tab.ask(find, "found")["frame"], cause["frame"]);
}

#[test]
fn a_cooldown_lasts_from_its_move_for_as_long_as_is_written() {
    let shell = Shell::new();
    shell.write("b.brain", "world ring\nplan { pick { 1: queue heavy_slash cooldown 3s } }");
    let studio = Studio::start(&shell, "b.brain turtle");
    let tab = studio.tab();
    let (began, cooling) = (&tab.spans(0, "moves")[0]["from"], &tab.spans(0, "cooldown")[0]);
    // The brain hears of the start on the next frame, and waits while 90 frames or fewer have passed.
    let began = began.as_u64().unwrap();
    assert_eq!(*cooling, json!({ "from": began + 1, "to": began + 91, "name": "heavy_slash" }));
}

#[test]
fn the_map_covers_its_plane_with_the_odds_of_each_point() {
    let cases = [
        ("artorias", "has(phase_two)", ["distance", "angle"]),
        ("kaiju", "confused", ["gap", "guts"]),
    ];
    for (fighter, switch, [x, y]) in cases {
        let shell = Shell::new();
        let studio = Studio::start(&shell, fighter);
        let mut tab = studio.tab();
        let map =
            tab.ask(json!({ "type": "map", "at": [[switch, "true"]], "axes": [x, y] }), "map");
        let patches = map["patches"].as_array().unwrap();
        let ends = |pair: &Value| [0, 1].map(|end| pair[end].as_f64().unwrap());
        for [at_x, at_y] in
            if x == "gap" { [[150.0, 20.0], [500.0, 80.0]] } else { [[2.5, -100.0], [12.5, 10.0]] }
        {
            let holds = |pair, at| (ends(pair)[0]..=ends(pair)[1]).contains(&at);
            let found = Vec::from_iter(
                patches.iter().filter(|it| holds(&it["x"], at_x) && holds(&it["y"], at_y)),
            );
            let odds =
                shell.json(&format!("odds {fighter} --at {switch}=true {x}={at_x} {y}={at_y}"));
            assert_eq!(Vec::from_iter(found.iter().map(|it| &it["outcomes"])), [&odds["outcomes"]]);
        }
    }
}

#[test]
fn a_cell_of_the_matrix_opens_a_fight_that_its_row_won() {
    let shell = Shell::new();
    shell.write("r.csv", "name,life\nweak,1200\nstrong,1600");
    let studio = Studio::start(&shell, "kaiju --roster r.csv");
    let mut tab = studio.tab();
    let results = tab.ask(json!({ "type": "tournament", "fights": 40 }), "tournament");
    let standings = &shell.json("tournament r.csv --fights 40")["standings"];
    assert_eq!(results["standings"][0]["win_rate"], standings[0]["win_rate"]);
    let timeline = tab.ask(json!({ "type": "bout", "entrant": 0, "rival": 1 }), "timeline");
    assert_eq!(timeline["result"]["winner"], "weak");
    tab.replayed(&shell);
}

#[test]
fn with_no_roster_a_boss_meets_the_bundled_fighters_of_its_world() {
    let studio = Studio::start(&Shell::new(), "knight --set health=50");
    let results = studio.tab().ask(json!({ "type": "tournament", "fights": 1 }), "tournament");
    let entrants = results["entrants"].as_array().unwrap();
    assert!(entrants[0] == "knight" && entrants.contains(&json!("artorias")));
    assert!(!entrants.contains(&json!("kaiju")));
}

#[test]
fn a_games_recording_has_a_timeline_and_reasons_but_no_world() {
    let shell = Shell::new();
    shell.write("hive.replay", crate::games::RECORDING);
    let (studio, story) = (Studio::start(&shell, "hive.replay"), shell.json("replay hive.replay"));
    let mut tab = studio.tab();
    assert_eq!(
        (&tab.cast["recorded"], &tab.timeline["result"]["hash"]),
        (&json!(true), &story["hash"])
    );
    let is_goal =
        |it: &&Value| it["kind"] == "move" && it["fighter"] == "worker" && it["name"] != "buzz";
    let goals = story["events"].as_array().unwrap().iter().filter(is_goal);
    let spans = tab.spans(1, "moves");
    assert!(
        spans
            .iter()
            .map(|it| (&it["from"], &it["name"]))
            .eq(goals.map(|it| (&it["frame"], &it["name"])))
    );
    assert_eq!(tab.spans(1, "states")[0]["from"], 100);

    let moment = tab.seek(8);
    assert_eq!(
        (&moment["scene"], &moment["minds"][0]["senses"][0]),
        (&json!(null), &json!(["distance", "4m"]))
    );
    let why = tab.ask(json!({ "type": "why", "seat": 0, "frame": 0 }), "why");
    assert_eq!(why["causes"], shell.json("why hive.replay --frame 0")["causes"]);
    for request in [
        json!({ "type": "play", "seat": 0, "frame": 0 }),
        json!({ "type": "map", "at": [], "axes": ["distance", "angle"] }),
    ] {
        assert!(
            tab.ask(request, "notice")["text"].as_str().unwrap().contains("a game's recording")
        );
    }
    tab.replayed(&shell);
}

#[test]
fn a_witness_from_a_recording_opens_on_the_agent_that_broke_the_rule() {
    let shell = Shell::new();
    shell.write("hive.replay", crate::games::RECORDING);
    shell.run("verify hive.replay --fighter worker --rule 'never stalk' --witness w.replay");
    let why = shell.json("why w.replay");
    let studio = Studio::start(&shell, "w.replay");
    let tab = studio.tab();
    assert_eq!(why["fighter"], "worker");
    assert_eq!(tab.timeline["witness"], 1);
    assert_eq!(tab.timeline["start"], why["frame"]);
    assert_eq!(tab.timeline["rules"], json!([]));
}
