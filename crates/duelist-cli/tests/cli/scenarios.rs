//! Fights of brains that have only a schema.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{shell::Shell, studio::tab::Studio};

const HORNET: &str = "brain = 'hornet.brain'
rules = ['at most 1 throw in a row']

[scenario]
length = '90s'
goals.throw = { takes = '1.2s' }
goals.evade = { takes = '0.4s..0.6s', fails = '10%' }
senses.hp = { from = '100%', to = '0%' }
senses.dx = { wanders = '1m..14m', speed = '8m/s' }
senses.wall_ahead = '20m'
events.hit = { every = '1s..4s' }";

const YARD: &str = "world yard
tick_rate 10
sense Ready: bool = true
sense rival.HP: percent = 100%
goal a
goal b
goal c
goal BigHit
instant Arm
event Ouch";

fn game(name: &str) -> Shell {
    let shell = Shell::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games").join(name);
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), shell.path(file.file_name().to_str().unwrap())).unwrap();
    }
    shell
}

fn yard(brain: &str) -> Shell {
    let shell = Shell::new();
    shell.write("yard.schema", YARD);
    shell.write("dog.brain", &format!("world yard\n{brain}"));
    shell
}

fn uses(report: &Value, action: &str) -> u64 {
    report["fighters"][0]["moves"][action].as_u64().unwrap()
}

/// Asks every question that plays fights. `action` is one that the brain takes with no table.
fn ask_everything(shell: &Shell, brain: &str, action: &str, goal: &str) {
    let story = shell.json(&format!("run {brain} --replay one.replay"));
    assert_eq!(story["winner"], json!(null));
    assert!(story["caveats"].to_string().contains("is assumed"), "{brain}");
    shell.ok("replay one.replay");
    assert!(shell.ok(&format!("why one.replay --move {action}")).contains(action));

    let report = shell.json(&format!("sim {brain} --fights 3"));
    assert!(report["draws"] == 3 && uses(&report, action) > 0, "{report}");
    let rule = format!("--rule 'at least 1 {action} per fight' --fights 3");
    assert_eq!(shell.json(&format!("verify {brain} {rule} --hunt --hunt-fights 2"))["held"], true);

    let short = "--set scenario.length=10s";
    let knob = format!("--vary scenario.goals.{goal}.takes=0.1s,2s");
    shell.ok(&format!("sweep {brain} {short} {knob} --fights 2"));
    shell.ok(&format!("tune {brain} {short} {knob} --target share.{action}=30% --within 45%"));
    let studio = Studio::start(shell, brain);
    assert_eq!(studio.get("/", &format!("Host: {}", studio.host)), 200);
}

#[test]
fn every_question_works_on_hornet_as_she_is() {
    ask_everything(&game("hornet"), "hornet.brain", "idle", "throw");
}

#[test]
fn a_folder_stands_for_the_brain_of_its_name() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games/hornet");
    let shell = game("hornet");
    fs::create_dir(shell.path("hornet")).unwrap();
    for name in ["hornet.brain", "hallownest.schema"] {
        fs::copy(folder.join(name), shell.path("hornet").join(name)).unwrap();
    }
    assert_eq!(shell.json("run hornet/")["hash"], shell.json("run hornet.brain")["hash"]);
    assert_eq!(shell.json("verify hornet --rule 'never stunned' --fights 2")["held"], true);
}

#[test]
fn every_question_works_on_each_of_a_squad_as_it_is() {
    for enemy in ["grunt.brain", "archer.brain", "captain.brain"] {
        ask_everything(&game("squad"), enemy, "wait", "wait");
    }
}

#[test]
fn the_output_says_how_to_move_the_sense_that_stalls_a_brain() {
    let shell = game("squad");
    let setting = "--set scenario.senses.has_token.chance=50%";
    let told = shell.ok("sim archer.brain --fights 1");
    assert!(told.contains("has_token = false") && told.contains(setting), "{told}");
    assert_eq!(uses(&shell.json("sim archer.brain --fights 1"), "shoot"), 0);
    assert!(uses(&shell.json(&format!("sim archer.brain --fights 1 {setting}")), "shoot") > 0);
}

#[test]
fn shares_are_those_of_the_chain() {
    // The stationary shares solve a = b/2 + c, b = 3a/4 and c = a/4 + b/2: 8, 6 and 5 in 19.
    let shell = yard(
        "var last = 0
        plan {
            if last == 0 { pick { 3: go(1), 1: go(2) } }
            else if last == 1 { pick { 1: go(0), 1: go(2) } }
            else { go(0) }
        }
        routine go(next: int) {
            last = next
            if next == 0 { queue a } else if next == 1 { queue b } else { queue c }
        }",
    );
    let report = shell.json("sim dog.brain --fights 10 --set scenario.length=2000s");
    let counts = ["a", "b", "c"].map(|action| uses(&report, action));
    assert_eq!(counts.iter().sum::<u64>(), 10 * 2000);
    for (count, nineteenths) in counts.into_iter().zip([8.0, 6.0, 5.0]) {
        assert!((count as f64 / 20_000.0 - nineteenths / 19.0).abs() < 0.01, "{counts:?}");
    }
}

#[test]
fn a_planted_repeat_is_found_and_explained() {
    let shell = game("hornet");
    shell.write("hornet.toml", HORNET);
    assert_eq!(shell.json("verify hornet.toml --fights 5")["held"], true);

    let brain = shell.read("hornet.brain");
    shell.write("hornet.brain", &brain.replace("open(throw) and can_throw", "can_throw"));
    let ran = shell.run("verify hornet.toml --fights 5 --witness w.replay");
    assert!(ran.status == 1 && ran.out.contains("made 2 in a row"), "{}", ran.out);
    let why = shell.ok("why w.replay");
    assert!(why.contains("began throw") && why.contains("1 if can_throw"), "{why}");
}

#[test]
fn the_hunt_finds_what_sampling_misses() {
    let shell = yard("plan { if chance 0.01% and chance 0.01% { queue b } else { queue a } }");
    let ran = shell.run("verify dog.brain --rule 'never b' --fights 2 --hunt --witness w.replay");
    assert!(ran.status == 1 && ran.out.contains("Steered witness"), "{}", ran.out);
    assert!(shell.ok("why w.replay").contains("began b"));
}

#[test]
fn a_report_has_shares_and_rates_and_no_winner() {
    let shell = yard("plan { queue a; queue a; queue a; queue b }");
    let told = shell.ok("sim dog.brain --fights 2");
    let row = told.lines().find(|line| line.starts_with("a ")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace().take(4)), ["a", "45.00", "45.00", "75.0%"]);
    let timeline = shell.ok("run dog.brain");
    for word in ["against", "Winner", "draw", "damage"] {
        assert!(!told.contains(word) && !timeline.contains(word), "{told}{timeline}");
    }
}

#[test]
fn names_keep_their_case_and_the_formats_keys_take_any() {
    let shell = yard("plan { if Ready and rival.HP < 50% { queue BigHit } else { do Arm } }");
    shell.write(
        "dog.toml",
        "brain = 'dog.brain'
        [Scenario]
        Length = '10s'
        Goals.BigHit = { Takes = '2s', Sets.Ready = false }
        instants.Arm.sets.Ready = true
        Senses.rival.HP = { From = '40%', To = '0%' }
        events.Ouch.Every = '1s'",
    );
    assert_eq!(uses(&shell.json("sim dog.toml --fights 1"), "BigHit"), 5);
    let quicker = "sim dog.toml --fights 1 --set scenario.goals.BigHit.takes=9f";
    assert_eq!(uses(&shell.json(quicker), "BigHit"), 10);
}

#[test]
fn a_setting_replaces_the_way_that_a_sense_moves() {
    let shell = yard("plan { if Ready { queue a } else { queue b } }");
    shell.write("dog.toml", "brain = 'dog.brain'\nscenario.senses.Ready.chance = '50%'");
    assert_eq!(
        uses(&shell.json("sim dog.toml --fights 1 --set scenario.senses.Ready=false"), "a"),
        0
    );
    shell.write("dog.toml", "brain = 'dog.brain'\nscenario.senses.Ready = true");
    let never = "sim dog.toml --fights 1 --set scenario.senses.Ready.chance=0%";
    assert_eq!(uses(&shell.json(never), "a"), 0);
}

#[test]
fn check_points_at_a_slip_in_the_table() {
    let shell = game("hornet");
    shell.write("hornet.toml", &HORNET.replace("goals.throw", "goals.thorw"));
    let ran = shell.run("check hornet.toml");
    let is_placed = ran.out.contains("hornet.toml:6") && ran.out.contains("did you mean `throw`?");
    assert!(ran.status == 1 && is_placed, "{}", ran.out);
}

#[test]
fn whatever_needs_a_winner_says_that_there_is_none() {
    let shell = yard("param n = 1\nplan { queue a }");
    shell.write("roster.csv", "name,n\nx,1\ny,2");
    for line in [
        "exploit dog.brain",
        "tournament roster.csv --fighter dog.brain",
        "tune dog.brain --target win_rate=50% --vary n=1..9",
        "sim dog.brain --precision 1%",
    ] {
        let ran = shell.run(line);
        assert!(ran.status == 2 && ran.err.contains(" win"), "{line}: {}", ran.err);
    }
}

#[test]
fn an_event_that_comes_too_late_is_said_to_be_untried() {
    let shell = yard("plan { queue a }\non Ouch { replan; queue b }");
    let told = |every: &str| {
        shell.ok(&format!(
            "run dog.brain --set scenario.length=6s --set scenario.events.Ouch.every={every}"
        ))
    };
    assert!(
        told("6s").contains("A fight ends before these events come")
            && !told("6s").contains("uses b")
    );
    assert!(!told("5.9s").contains("A fight ends before") && told("5.9s").contains("uses b"));
}

#[test]
fn the_usual_slips_in_a_table_get_the_help_that_mends_them() {
    let shell = game("squad");
    let slips = [
        ("senses.hp = '100%..0%'", "{ from = \"100%\", to = \"0%\" }"),
        ("senses.dist.2 = '1m'", "\"dist(2)\""),
        ("senses.dist(2) = '1m'", "in quotes"),
        ("instants.shake.sets.hp = '+5%'", "cannot add to it"),
        ("rules = ['never stab']", "move it to the top"),
        ("goals.stab = { takes = '1s' }\ngoals.stab.fails = '5%'", "change the key there"),
        ("length = \"a\\game\"", "single quotes"),
    ];
    for (slip, help) in slips {
        shell.write("slip.toml", &format!("brain = 'grunt.brain'\n[scenario]\n{slip}"));
        let ran = shell.run("run slip.toml");
        assert!(ran.status == 2 && ran.err.contains(help), "{slip}: {}", ran.err);
    }
}

#[test]
fn a_bare_brain_points_to_the_file_that_has_its_scenario() {
    let shell = yard("plan { queue a }");
    shell.write("kennel.toml", "brain = 'dog.brain'\nscenario.length = '2s'");
    assert!(shell.ok("run dog.brain").contains("`kennel.toml`"));
}

#[test]
fn why_names_a_rule_that_was_broken_by_doing_nothing() {
    let shell = yard("plan { queue a }");
    let rule = "--rule 'b within 1s after Ouch' --set scenario.events.Ouch.every=2s";
    assert_eq!(
        shell.run(&format!("verify dog.brain {rule} --fights 1 --witness w.replay")).status,
        1
    );
    assert!(
        shell.ok("why w.replay").starts_with("It breaks `b within 1s after Ouch`: no b followed")
    );
}

#[test]
fn tuning_starts_from_the_present_value_of_an_arrays_element() {
    let shell = game("hornet");
    let before = |key: &str, more: &str| {
        let target = "--target share.throw=20% --within 45% --set scenario.length=5s";
        shell.json(&format!("tune hornet.brain {target} --vary '{key}=1..9' {more}"))["keys"][0]["from"].clone()
    };
    assert_eq!(before("max_miss.throw", ""), "3");
    assert_eq!(before("max_miss[air_sphere]", ""), "7");
    assert_eq!(before("max_miss.throw", "--set max_miss=1,2,4,8"), "8");
}
