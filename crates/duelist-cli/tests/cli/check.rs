//! `duelist check`

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::shell::Shell;

const DEAD: &str = "world ring\nplan { if chance 0% { queue wait } }\n";

/// The exit status, the count of files, and each finding as `file:line severity code`.
fn check(shell: &Shell, args: &str) -> (i32, u64, Vec<String>) {
    let ran = shell.run(&format!("check {args} --json"));
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let brief = |f: &Value| format!("{}:{} {} {}", f["file"], f["line"], f["severity"], f["code"]);
    let findings = report["findings"].as_array().unwrap().iter();
    let findings = findings.map(|finding| brief(finding).replace('"', "")).collect();
    (ran.status, report["files"].as_u64().unwrap(), findings)
}

#[test]
fn every_bundled_fighter_is_clean() {
    let (shell, names) = (Shell::new(), Vec::from_iter(duelist::bundled_names()));
    let checked = check(&shell, &format!("{} --deny-warnings", names.join(" ")));
    assert_eq!(checked, (0, names.len() as u64, vec![]));
    assert_eq!(check(&shell, "artorias --set fix_combo_leak=true"), (0, 1, vec![]));
}

/// The messages for a bundled fighter whose `allow` comments with this reason are taken out.
fn unsilenced(fighter: &str, reason: &str) -> BTreeSet<String> {
    let shell = Shell::new();
    shell.ok(&format!("new boss --from {fighter}"));
    let brain = shell.read("boss/boss.brain");
    let bare = |line: &str| match line.split_once("# allow(") {
        Some((code, comment)) if comment.contains(reason) => format!("{code}\n"),
        _ => format!("{line}\n"),
    };
    shell.write("boss/boss.brain", &brain.lines().map(bare).collect::<String>());
    let report = shell.json("check boss");
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|finding| finding["message"].as_str().unwrap().into()).collect()
}

#[test]
fn the_faults_of_artorias_s_script_come_back_without_their_comments() {
    let bypassed = |messages: &BTreeSet<String>| {
        let ids = messages.iter().filter_map(|message| message.split(['(', ')']).nth(1));
        Vec::from_iter(ids.map(|id| id.parse::<u32>().unwrap()).collect::<BTreeSet<_>>())
    };
    let documented = unsilenced("artorias", "as in the script");
    assert_eq!(bypassed(&documented), [3000, 3002, 3003, 3004, 3006, 3011]);
    let others: Vec<_> = documented.iter().filter(|message| !message.contains('(')).collect();
    assert!(matches!(others[..], [act07] if act07.starts_with("this cooldown does nothing")));
    // Act45's sidesteps have a cooldown too, and his spacing takes the same steps.
    assert_eq!(bypassed(&(&unsilenced("artorias", "") - &documented)), [6002, 6003]);
}

#[test]
fn the_kaiju_s_empty_pick_comes_back_without_its_comment() {
    let messages = Vec::from_iter(unsilenced("kaiju", ""));
    assert!(matches!(&messages[..], [only] if only.starts_with("every weight of this pick")));
}

#[test]
fn a_warning_fails_only_when_denied() {
    let shell = Shell::new();
    shell.write("a.brain", DEAD);
    let finding = json!({
        "file": "a.brain", "line": 2, "column": 11, "code": "dead-branch", "severity": "warning",
        "message": "this branch can never be taken",
        "help": "compare it with the tests on the way here, or remove it",
    });
    assert_eq!(shell.json("check a.brain"), json!({ "files": 1, "findings": [finding] }));
    assert_eq!(shell.run("check a.brain --deny-warnings").status, 1);
}

#[test]
fn what_stops_a_load_is_an_error_with_a_code() {
    let shell = Shell::new();
    shell.write("a.brain", "world ring\nplan { queue }");
    shell.write("b.brain", "world ring\nplan { if distanse > 1m { } }");
    shell.write("c.brain", "world ring\nplan { if distance > 1s { } }");
    shell.write("d.brain", "world ring\nstate A { otherwise -> B }; state B { otherwise -> A }");
    shell.write("e.brain", "world ring\nroutine r { r }");
    shell.write("f.toml", "extends = \"knight\"\nhelth = 3");
    shell.write("g.toml", "extends = \"knight\"\n[body");
    let expected = [
        "a.brain:2 error syntax",
        "b.brain:2 error undefined-name",
        "c.brain:2 error type",
        "d.brain:2 error endless-transitions",
        "e.brain:2 error invalid",
        "f.toml:2 error fighter",
        "g.toml:2 error fighter",
    ];
    assert_eq!(check(&shell, "."), (1, 7, expected.map(String::from).to_vec()));
}

#[test]
fn a_slip_in_a_rule_is_an_error() {
    let shell = Shell::new();
    shell.write("a.toml", "extends = 'knight'\nrules = [\n'never idle for 9s',\n'never slsh']");
    assert_eq!(check(&shell, "a.toml"), (1, 1, vec!["a.toml:4 error rule".into()]));
}

#[test]
fn a_folder_s_brains_are_checked_once_and_with_their_own_bodies() {
    let shell = Shell::new();
    let brain = "world ring\nplan { queue long_combo_1; if chance 0% { queue roar } }";
    shell.write("game/brains/shared.brain", brain);
    shell.write("game/base.toml", "[body]\nhealth = 5");
    shell.write("game/one.toml", "extends = \"artorias\"\nbrain = \"brains/shared.brain\"");
    shell.write("game/z/two.toml", "extends = \"artorias\"\nbrain = \"../brains/shared.brain\"");
    shell.write("game/z/three.toml", "extends = \"../base.toml\"\nbrain = \"idle.brain\"");
    shell.write("game/z/idle.brain", "world ring");
    shell.write("game/Cargo.toml", "[package]\nname = \"game\"");
    shell.write("game/.git/old.brain", DEAD);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", shell.path("game/z/up")).unwrap();
    let expected = vec!["game/brains/shared.brain:2 warning dead-branch".to_string()];
    assert_eq!(check(&shell, "game game/one.toml"), (0, 6, expected));
}

#[test]
fn a_handler_for_an_effect_that_nothing_brings() {
    let shell = Shell::new();
    shell.write("a.brain", "world ring\nenter { watch late }\non effect(late) { }");
    let effects = "[effects]\nearly = { lasts = \"1s\", then = \"late\" }\nlate = {}";
    shell.write("a.toml", &format!("extends = \"knight\"\nbrain = \"a.brain\"\n{effects}"));
    assert_eq!(check(&shell, "a.toml").2, ["a.brain:3 warning unapplied-effect"]);
    assert_eq!(check(&shell, "a.toml --set body.effects=early").2, [""; 0]);
}

#[test]
fn a_path_to_nowhere_and_an_unknown_setting_are_bad_input() {
    for args in ["nowhere", "no/where", "knight lost.brain", "knight --set helth=3"] {
        assert_eq!(Shell::new().run(&format!("check {args}")).status, 2, "{args}");
    }
}
