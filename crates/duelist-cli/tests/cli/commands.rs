use serde_json::Value;

use crate::shell::Shell;

fn has(document: &Value, keys: &[&str]) {
    keys.iter().for_each(|key| assert!(document.get(key).is_some(), "no `{key}` in {document}"));
}

#[test]
fn sim_reports_on_the_three_known_ais() {
    let shell = Shell::new();
    for (line, expected) in [
        ("sim knight", "Periodic"),
        ("sim artorias", "Act07_Roar"),
        (
            "sim kaiju --set personality=Nervous --set-rival personality=Lazy",
            "do not predict the real game",
        ),
    ] {
        let report = shell.ok(&format!("{line} --fights 50"));
        for part in
            ["50 fights", "95% interval", "median", "damage", "States of", "shortest", expected]
        {
            assert!(report.contains(part), "no `{part}` in:\n{report}");
        }
    }
}

#[test]
fn json_has_the_fields_that_scripts_rely_on() {
    let shell = Shell::new();
    let report = shell.json("sim knight masher --fights 1k --threads 2");
    has(&report, &["fights", "frames", "hash", "draws"]);
    has(&report["fighters"][0], &["name", "wins", "win_rate", "ci95", "moves", "states"]);
    assert_eq!(
        (&report["fights"], &report["fighters"][1]["name"]),
        (&1000.into(), &"masher".into())
    );

    let story = shell.json("run knight --replay a.replay");
    has(&story, &["winner", "frames", "hash"]);
    has(&story["events"][0], &["frame", "fighter", "kind", "name"]);
    let again = shell.json("replay a.replay");
    assert!(story.as_object().unwrap().iter().all(|(key, value)| again[key] == *value));
    assert_eq!(again["matches"], true);
}

#[test]
fn an_extreme_fight_is_one_run_away() {
    let shell = Shell::new();
    let longest = &shell.json("sim knight --fights 200 --seed 5")["extremes"]["longest"];
    assert_eq!(
        shell.json(&format!("run knight --seed {}", longest["seed"]))["frames"],
        longest["frames"]
    );
}

#[test]
fn precision_decides_how_many_fights_are_played() {
    let report = Shell::new().json("sim kaiju --precision 2%");
    let [low, high] = [0, 1].map(|end| report["fighters"][0]["ci95"][end].as_f64().unwrap());
    assert!((0.035..=0.04).contains(&(high - low)), "{low} to {high}");
    assert_eq!(report["stopped"], "precision");
}

#[test]
fn a_replay_is_told_as_the_run_was() {
    let shell = Shell::new();
    let told = shell.ok("run warden --seed 3 --replay w.replay");
    let timeline = told.split_once("\nSaved as").unwrap().0;
    assert!(shell.ok("replay w.replay").starts_with(timeline));
    assert!(
        timeline.contains("chooses") && !shell.ok("replay w.replay --brief").contains("chooses")
    );
}

#[test]
fn a_replay_whose_rules_have_changed_is_still_told_and_exits_1() {
    let shell = Shell::new();
    let told = shell.ok("run knight masher --replay a.replay");
    let (saved, timeline) = (shell.read("a.replay"), told.split_once("\nSaved as").unwrap().0);
    for (old, new, finding) in [
        ("param notice = 8m", "param notice = 7m", "parts ways at frame"),
        ("param notice", "parm notice", "cannot be played again"),
    ] {
        shell.write("a.replay", &saved.replace(old, new));
        let ran = shell.run("replay a.replay");
        assert!(
            ran.status == 1 && ran.out.starts_with(timeline) && ran.out.contains(finding),
            "{}",
            ran.out
        );
    }
}

#[test]
fn new_writes_a_fighter_that_runs_at_once_and_can_be_edited() {
    let shell = Shell::new();
    assert!(shell.ok("new ogre").contains("duelist run ogre"));
    shell.ok("new squire --from knight");
    let hash = |fighter: &str| shell.json(&format!("run {fighter}"))["hash"].clone();
    assert_eq!((hash("ogre"), hash("squire")), (hash("starter"), hash("knight")));
    shell.write("ogre/ogre.brain", "world ring\nplan { queue smash }");
    assert_eq!(shell.json("sim ogre --fights 5")["fighters"][0]["moves"]["jab"], 0);
}

#[test]
fn list_shows_the_fighters_and_every_key_that_it_shows_can_be_set() {
    let shell = Shell::new();
    assert!(
        ["knight", "artorias", "kaiju", "warden"]
            .iter()
            .all(|name| shell.ok("list").contains(name))
    );
    assert!(shell.ok("list kaiju").contains("Hot-Cold"));
    for name in ["knight", "kaiju"] {
        let card = shell.json(&format!("list {name}"));
        let keys =
            ["parameters", "stats"].into_iter().flat_map(|kind| card[kind].as_array().unwrap());
        let settings = keys.filter_map(|key| {
            Some(format!(" --set '{}={}'", key["name"].as_str()?, key["value"].as_str()?))
        });
        let line = format!("run {name}");
        assert_eq!(shell.json(&(line.clone() + &settings.collect::<String>())), shell.json(&line));
    }
}

#[test]
fn completions_know_the_commands_and_the_fighters() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Shell::new().ok(&format!("completions {shell}")).contains("precision"), "{shell}");
    }
    assert!(Shell::new().ok("completions bash").contains("artorias"));
}

#[test]
fn a_name_cannot_give_orders_to_the_terminal() {
    let shell = Shell::new();
    shell.write("odd.toml", "extends = 'knight'\nname = \"a\\u001b[2Jb\"");
    for line in ["run odd.toml", "sim odd.toml --fights 3", "list odd.toml"] {
        let output = shell.command(line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains(r"a\u{1b}[2Jb") && !text.contains("\u{1b}[2J"), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_report_so_far() {
    let (status, report) = Shell::new().interrupted("sim knight --fights 1000M");
    assert_eq!((status, &report["stopped"]), (130, &"interrupted".into()));
}
