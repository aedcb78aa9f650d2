//! `verify` of replays, and above all of those that a game records.

use duelist::{
    Frames,
    game::{self, Actions, Agent, Brain, Events, Game, Order, Senses},
};
use serde_json::{Value, json};

use crate::shell::Shell;

#[derive(Senses)]
struct Sight {
    hungry: bool,
}

#[derive(Actions)]
enum Action {
    Bite,
    Hang,
}

#[derive(Events)]
enum Event {
    Hurt,
}

struct Cave;

impl Game for Cave {
    const WORLD: &str = "cave";
    type Senses = Sight;
    type Action = Action;
    type Event = Event;
}

/// The handler's bite ignores the cooldown.
const BAT: &str = "world cave
param rest = 1s
plan { pick { 1 if hungry: queue bite cooldown rest } }
on hurt { replan; queue bite }";

fn brain(source: &str) -> Brain<Cave> {
    Brain::load("bat.brain", source, 10).unwrap()
}

/// Plays `frames`, in which every goal takes one frame.
fn play(bat: &mut Agent<Cave>, frames: std::ops::Range<u32>, hurt_at: Option<u32>) {
    for frame in frames {
        if hurt_at == Some(frame) {
            bat.news.hear(Event::Hurt);
        }
        for order in bat.think(&Sight { hungry: true }) {
            if let Order::Start(_) = order {
                bat.news.started();
                bat.news.succeeded();
            }
        }
    }
}

fn recorded(source: &str, frames: u32, hurt_at: Option<u32>) -> Agent<Cave> {
    let mut bat = brain(source).spawn(1);
    bat.record(Frames(0));
    play(&mut bat, 0..frames, hurt_at);
    bat
}

fn save<'a>(
    shell: &Shell,
    file: &str,
    agents: impl IntoIterator<Item = (&'a str, &'a Agent<Cave>)>,
) {
    shell.write(file, &game::replay(agents).unwrap().to_json());
}

/// Two sessions. In the second, the second bat is hurt on frame 5.
fn playtest() -> Shell {
    let shell = Shell::new();
    let calm = recorded(BAT, 40, None);
    save(&shell, "tests/a.replay", [("first", &calm)]);
    save(
        &shell,
        "tests/day 2/b.replay",
        [("first", &calm), ("second", &recorded(BAT, 40, Some(5)))],
    );
    shell.write("tests/notes.txt", "not a replay");
    shell
}

const SPACING: &str = "--rule 'never bite within 1s of bite'";

fn verify(shell: &Shell, line: &str) -> (i32, Value) {
    let ran = shell.run(&format!("verify {line} --json"));
    (ran.status, serde_json::from_str(&ran.out).unwrap())
}

#[test]
fn a_planted_fault_is_found_in_any_agent_and_why_explains_it() {
    let shell = playtest();
    let (status, found) = verify(&shell, &format!("tests {SPACING} --witness w.replay"));
    assert_eq!((status, &found["held"], &found["fights"]), (1, &json!(false), &json!(2)));
    let rule = &found["rules"][0];
    assert_eq!((&rule["broken_in"], &rule["ci95"]), (&json!(1), &json!([0.0, 1.0])));
    assert_eq!(rule["witness"]["file"], "tests/day 2/b.replay");
    assert_eq!(rule["witness"]["frames"], json!([0, 5]));
    assert_eq!(rule["broken_by"][0]["fighter"], "second");

    let why = shell.ok("why w.replay");
    assert!(why.contains("second began bite") && why.contains("on hurt"), "{why}");
    assert_eq!(shell.json("why w.replay")["causes"], found["why"][0]["causes"]);
    let page = shell.run(&format!("verify tests {SPACING}")).out;
    assert!(page.contains("BROKEN") && page.contains("tests/day 2/b.replay"), "{page}");
    assert_eq!(verify(&shell, "w.replay").0, 1);
}

#[test]
fn a_rule_that_holds_gets_no_bound() {
    let shell = playtest();
    for line in ["tests --fighter first", "tests/a.replay tests/a.replay"] {
        let (status, found) = verify(&shell, &format!("{line} {SPACING}"));
        assert_eq!((status, &found["rules"][0]["upper_bound"]), (0, &Value::Null));
    }
    assert!(!shell.ok(&format!("verify tests/a.replay {SPACING}")).contains("confidence"));
    let (status, found) = verify(&shell, "tests --rule 'never hang when hungry'");
    assert_eq!((status, &found["rules"][0]["tested"]), (1, &json!(0)));
}

#[test]
fn rules_reach_across_a_reload() {
    let shell = Shell::new();
    // The bites of frames 0 and 5 are on either side of the reload.
    let mut bat = recorded(BAT, 3, None);
    bat.reload(&brain(&format!("{BAT}\n# edited"))).unwrap();
    play(&mut bat, 3..8, Some(5));
    save(&shell, "a.replay", [("bat", &bat)]);
    let (_, found) = verify(&shell, &format!("a.replay {SPACING}"));
    assert_eq!(found["rules"][0]["witness"]["frames"], json!([0, 5]));

    // A longer rest does not make the earlier bites too near.
    let mut bat = recorded(BAT, 25, None);
    bat.reload(&brain(&BAT.replace("1s", "3s"))).unwrap();
    play(&mut bat, 25..100, None);
    save(&shell, "b.replay", [("bat", &bat)]);
    assert_eq!(verify(&shell, "b.replay --rule 'never bite within rest of bite'").0, 0);
    assert_eq!(verify(&shell, "b.replay --rule 'never bite within 3s of bite'").0, 1);
}

#[test]
fn an_agent_owes_nothing_after_its_recording_ends() {
    let shell = Shell::new();
    let slow = "world cave\nplan { queue bite }";
    save(
        &shell,
        "a.replay",
        [
            ("lives", &recorded(slow, 40, Some(5))),
            ("dies", &recorded("world cave\nplan { queue hang }", 6, Some(5))),
        ],
    );
    assert_eq!(verify(&shell, "a.replay --rule 'bite within 1s after hurt'").0, 0);
}

#[test]
fn a_fight_on_the_bench_is_judged_as_verify_judged_it() {
    let shell = Shell::new();
    let rule = "--rule 'at most 1 normal_slash per fight'";
    let (_, sampled) = verify(&shell, &format!("knight {rule} --fights 2 --witness w.replay"));
    let (status, found) = verify(&shell, &format!("w.replay {rule}"));
    assert_eq!(status, 1);
    for field in ["seed", "frames", "reason"] {
        assert_eq!(found["rules"][0]["witness"][field], sampled["rules"][0]["witness"][field]);
    }
    for field in sampled.as_object().unwrap().keys() {
        assert!(found.get(field).is_some(), "{field}");
    }
}

#[test]
fn a_fighter_is_still_found_beside_a_folder_of_its_name() {
    let shell = playtest();
    shell.write("tests.toml", "extends = 'knight'");
    let (_, found) = verify(&shell, "tests --rule 'never idle for 9s' --fights 1");
    assert_eq!((&found["fights"], found.get("replays")), (&json!(1), None));
}

#[test]
fn what_cannot_be_verified_is_an_error() {
    let shell = playtest();
    let replay = shell.read("tests/a.replay");
    shell.write("cut/a.replay", &replay);
    shell.write("cut/b.replay", &replay[..replay.len() / 2]);
    shell.write("changed.replay", &replay.replace("rest = 1s", "rest = 2s"));
    shell.write("empty/notes.txt", "");
    let causes = [
        (format!("cut {SPACING}"), "cut short"),
        (format!("changed.replay {SPACING}"), "`changed.replay` no longer plays as it was saved"),
        (format!("tests empty {SPACING}"), "`empty` has no replay in it"),
        (format!("lost.replay {SPACING}"), "lost.replay"),
        ("tests".into(), "has no rules to verify"),
        ("tests --rule 'never bitte'".into(), "did you mean `bite`?"),
        (format!("tests {SPACING} --fighter secund"), "did you mean `second`?"),
        (format!("tests {SPACING} --hunt"), "`--hunt` is for fights"),
        (format!("tests {SPACING} --set rest=2s"), "its own fighters and settings"),
        (format!("tests {SPACING} --witness tests/a.replay"), "tests/a.replay"),
        (format!("knight {SPACING} --fighter first"), "`--fighter` is for replays"),
    ];
    for (line, cause) in causes {
        let ran = shell.run(&format!("verify {line}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{line}: {}", ran.err);
    }
    assert_eq!(shell.read("tests/a.replay"), replay);
}
