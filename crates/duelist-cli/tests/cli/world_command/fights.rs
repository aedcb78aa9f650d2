//! The questions, asked of a game that works.

use std::fs;

use serde_json::{Value, json};

use super::{game, games_that_ended, pit};

#[test]
fn a_batch_meets_the_arithmetic_on_any_number_of_threads() {
    let shell = pit();
    let sim = |threads| {
        shell.json(&format!("sim bat.brain --fights 400 --threads {threads} {}", game("none")))
    };
    let report = sim(1);
    assert_eq!(games_that_ended(&shell), 1);
    // It wins unless it draws `hang` six times.
    let expected = 1.0 - (5.0_f64 / 6.0).powi(6);
    assert!((report["fighters"][0]["win_rate"].as_f64().unwrap() - expected).abs() < 0.08);
    assert_eq!((&report["draws"], &report["frames"]), (&json!(0), &json!(2400)));
    assert_eq!(sim(3), report);
    assert!(games_that_ended(&shell) <= 1 + 3);
}

#[test]
fn orders_have_names_and_plain_units() {
    let shell = pit();
    shell.write("bat.brain", "world pit\nplan { do screech(30%); queue hang(side: dark) }");
    let story = shell.json(&format!("run bat.brain {}", game("none --log")));
    assert_eq!(story["winner"], "opponent");
    let first: Value = serde_json::from_str(shell.read("orders").lines().next().unwrap()).unwrap();
    let orders = json!([
        { "order": "do", "action": "screech", "args": { "loudness": 0.3 } },
        { "order": "start", "action": "hang", "args": { "time": 0.5, "side": "dark" } },
    ]);
    assert_eq!(first, json!({ "type": "orders", "orders": orders }));
}

#[test]
fn a_sweep_a_tune_and_a_diff_keep_their_processes() {
    let questions = [
        "sweep bat.brain --vary nerve=0,1,50 --vary world.depth=1,2 --fights 20",
        "tune bat.brain --vary nerve=0..20 --target win_rate=60% --within 15%",
        "diff bat.brain --set-b nerve=0 --fights 20",
    ];
    for question in questions {
        let shell = pit();
        let answer = shell.json(&format!("{question} --threads 2 {}", game("none")));
        assert!(answer.to_string().contains("win_rate"), "{answer}");
        assert!(games_that_ended(&shell) <= 2, "{question}");
    }
}

#[test]
fn a_games_setting_is_checked_with_the_game() {
    let shell = pit();
    let causes = [
        (format!("world.deep=3 {}", game("none")), "the game has no setting called `deep`"),
        (format!("world.depth=far {}", game("none")), "takes a plain number, not `far`"),
        ("world.depth=3".into(), "no game is running"),
    ];
    for (options, cause) in causes {
        let ran = shell.run(&format!("run bat.brain --set {options}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn a_replay_of_two_agents_plays_with_no_game() {
    let shell = pit();
    let line = "run bat.brain bat.brain --set world.depth=4 --replay f.replay";
    let story = shell.json(&format!("{line} {}", game("none")));
    assert!(!shell.read("f.replay").contains("pit.py"));
    fs::remove_file(shell.path("pit.py")).unwrap();
    let replayed = shell.json("replay f.replay");
    assert_eq!(replayed["matches"], true);
    for field in ["events", "winner", "frames", "hash"] {
        assert_eq!(replayed[field], story[field]);
    }
    let why = shell.ok(&format!("why f.replay --fighter bat-2 --frame 0 {}", game("none")));
    assert!(why.contains("yes (1.5m)"), "{why}");

    shell.write("f.replay", &shell.read("f.replay").replace(r#"\"dusk\""#, r#"\"noon\""#));
    let ran = shell.run("why f.replay --frame 0");
    assert!(ran.status == 2 && ran.err.contains("message 1 of the replay's"), "{}", ran.err);
}

#[test]
fn a_planted_fault_has_a_witness_that_why_explains() {
    let shell = pit();
    let rules = "--rule 'never bite when distance > 1m' --rule 'never screech'";
    let options = "--fights 20 --hunt --hunt-fights 256 --witness w.replay --json";
    let ran = shell.run(&format!("verify bat.brain {rules} {options} {}", game("none")));
    assert_eq!(ran.status, 1, "{}", ran.err);
    let found: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(found["saved"], json!(["w.replay", "w-2.replay"]));
    assert_eq!(found["rules"][1]["witness"]["steered"], true);
    games_that_ended(&shell);

    fs::remove_file(shell.path("pit.py")).unwrap();
    for (at, (file, cause)) in
        [("w.replay", "queue bite"), ("w-2.replay", "streak == 4")].into_iter().enumerate()
    {
        assert!(shell.ok(&format!("why {file}")).contains(cause));
        assert_eq!(shell.json(&format!("why {file}"))["causes"], found["why"][at]["causes"]);
        assert_eq!(shell.run(&format!("verify {file}")).status, 1);
    }
}

#[test]
fn a_game_that_is_not_deterministic_gives_no_witness() {
    let shell = pit();
    let line = "verify bat.brain --rule 'never hang' --fights 4 --threads 1 --witness w.replay";
    let ran = shell.run(&format!("{line} {}", game("forgetful")));
    assert!(ran.status == 2 && ran.err.contains("the game is not deterministic"), "{}", ran.err);
    assert!(!shell.path("w.replay").exists());
}

#[test]
fn no_file_or_setting_can_name_a_command() {
    let shell = pit();
    shell.write("bat.toml", "brain = 'bat.brain'\nworld_command = 'python3 pit.py none'");
    assert_eq!(shell.run("run bat.toml").status, 2);
    assert_eq!(shell.run("run bat.brain --set 'world_command=python3 pit.py none'").status, 2);
    assert!(!shell.path("pids").exists());
}
