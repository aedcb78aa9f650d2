//! Every question, on a world that Duelist's own crates have never heard of.
//!
//! The wall always parries. So the fencer loses a round with a thrust and wins it with a feint, and
//! with `thrusts = t` and one touch to win, its win rate is 1 / (1 + t).

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use duelist::{
    AnyBrain, Arena, Batch, Diagnostics, Lineup, Place, Script, Seat, Settings,
    brain::{BrainKind, BrainSource},
    files::{Files, Node},
    world::World,
};
use fencing::Piste;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with a copy of the fighters.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = TempDir::new().unwrap();
        for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fighters")).unwrap() {
            let file = file.unwrap();
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        Folder(folder)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// `words` are split at spaces, and `more` are not.
    fn command(&self, words: &str, more: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fencing"));
        command.current_dir(self.0.path()).args(words.split(' ')).args(more).arg("--json");
        command
    }

    fn ask_with(&self, words: &str, more: &[&str], status: i32) -> Value {
        let output = self.command(words, more).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{}",
            String::from_utf8_lossy(&output.stdout)
        );
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn ask(&self, words: &str) -> Value {
        self.ask_with(words, &[], 0)
    }
}

#[track_caller]
fn assert_near(rate: &Value, expected: f64) {
    assert!((rate.as_f64().unwrap() - expected).abs() < 0.03, "{rate} is not near {expected}");
}

#[test]
fn sim_takes_parameters_and_stats() {
    let folder = Folder::new();
    let rate = |settings: &str| {
        folder.ask(&format!("sim fencer.toml --fights 4000{settings}"))["fighters"][0]["win_rate"]
            .clone()
    };
    assert_near(&rate(""), 0.25);
    assert_near(&rate(" --set thrusts=1"), 0.5);
    // It loses only to two lost rounds in a row.
    assert_near(&rate(" --set health=2"), 1.0 - 0.75 * 0.75);
}

#[test]
fn odds_diff_graph_list_and_check() {
    let folder = Folder::new();
    let odds = folder.ask("odds fencer.toml");
    assert_eq!(
        (&odds["outcomes"][0]["name"], &odds["outcomes"][0]["exact"]),
        (&json!("thrust"), &json!("3/5"))
    );
    let across = folder.ask("odds fencer.toml --across thrusts=2,8");
    assert_eq!(across["values"][1]["outcomes"][0]["exact"], "4/5");

    folder.write(
        "timid.brain",
        "world piste\nplan { if health > 4 { queue thrust } else { queue parry } }",
    );
    assert_eq!(folder.ask("odds timid.brain --map")["cells"].as_array().unwrap().len(), 2);

    let diff = folder.ask("diff fencer.toml --set-b thrusts=1 --fights 4000");
    assert_eq!(diff["cells"].as_array().unwrap().len(), 1);
    assert_near(&diff["win_rate"]["change"], 0.25);

    folder.write("moods.brain", "world piste\nstate Bold { when health < 2 -> Wary; plan { queue thrust } }\nstate Wary { plan { queue parry } }");
    assert!(folder.ask("graph moods.brain")["mermaid"].as_str().unwrap().contains("Wary"));

    let card = folder.ask("list fencer.toml");
    assert_eq!((&card["world"], &card["stats"][0]["name"]), (&json!("piste"), &json!("health")));
    assert_eq!(folder.ask("check fencer.toml")["findings"], json!([]));
}

#[test]
fn a_flaw_points_into_the_file() {
    let folder = Folder::new();
    folder.write("ghost.toml", "extends = \"fencer.toml\"\n[body]\nhealth = 0");
    let error = &folder.ask_with("run ghost.toml", &[], 2)["errors"][0];
    assert_eq!(
        (&error["message"], &error["line"]),
        (&json!("a fencer needs some health"), &json!(3))
    );
}

#[test]
fn a_witness_replays_and_is_explained() {
    let folder = Folder::new();
    let rule = ["--rule", "at most 2 thrust in a row"];
    let words = "verify fencer.toml --set health=5 --fights 200 --hunt --witness w.replay";
    let found = folder.ask_with(words, &rule, 1);
    assert_eq!(found["rules"][0]["witness"]["frames"], json!([0, 1, 2]));
    assert_eq!(folder.ask("replay w.replay")["matches"], true);
    assert!(folder.ask("why w.replay").to_string().contains("fencer.brain"));

    let run = folder.ask("run fencer.toml --seed 5 --replay r.replay");
    assert_eq!(folder.ask("replay r.replay")["hash"], run["hash"]);
}

#[test]
fn sweep_and_tune() {
    let folder = Folder::new();
    let sweep = folder.ask("sweep fencer.toml --vary thrusts=1,4 --fights 4000");
    assert_near(&sweep["points"][0]["win_rate"], 0.5);
    assert_near(&sweep["points"][1]["win_rate"], 0.2);
    let tuning = folder.ask("tune fencer.toml --target win_rate=50% --vary thrusts=0..9");
    assert_eq!(tuning["keys"][0]["to"], "1");
}

#[test]
fn a_tournament_reads_the_worlds_stats() {
    let folder = Folder::new();
    folder.write("club.csv", "name,health\nNovice,1\nMaster,9\nAdept,3\n");
    let results = folder.ask("tournament club.csv --fighter fencer.toml --fights 200");
    let names = results["standings"].as_array().unwrap().iter().map(|row| &row["name"]);
    assert!(names.eq(["Master", "Adept", "Novice"]), "{results}");
}

#[test]
fn exploit_finds_the_counter() {
    let found = Folder::new().ask("exploit wall.brain --budget 20000 --fights 20");
    assert_eq!(found["patterns"][0]["win_rate"], 1.0);
    assert!(found["patterns"][0]["brain"].as_str().unwrap().contains("feint"), "{found}");
}

#[test]
fn the_studio_opens_on_it() {
    let folder = Folder::new();
    let mut command = folder.command("studio fencer.toml --port 0 --no-open", &[]);
    let mut studio = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut connect = || {
        let mut printed = BufReader::new(studio.stdout.take()?).lines().map_while(Result::ok);
        let line = printed.find(|line| line.contains("http"))?;
        let address = line.split('/').nth(2)?;
        let request =
            tungstenite::ClientRequestBuilder::new(format!("ws://{address}/socket").parse().ok()?);
        let (mut socket, _) =
            tungstenite::connect(request.with_header("Origin", format!("http://{address}")))
                .ok()?;
        serde_json::from_str::<Value>(socket.read().ok()?.to_text().ok()?).ok()
    };
    let first_message = connect();
    studio.kill().unwrap();
    studio.wait().unwrap();
    assert_eq!(first_message.unwrap()["world"], "piste");
}

#[test]
fn a_snapshot_names_the_world_and_carries_on() {
    duelist::world::register::<Piste>();
    let folder = Folder::new();
    let duel = Lineup::new(&folder.path("fencer.toml")).set("health", "9").load().unwrap();
    for seed in 0..20 {
        let mut fight = duel.fight(seed);
        if fight.step(&mut ()).unwrap().is_some() {
            continue;
        }
        let saved = serde_json::to_value(fight.snapshot().unwrap()).unwrap();
        assert_eq!(saved["world"]["piste"]["round"], 1);
        let (mut resumed, _) = duel.resume(&serde_json::from_value(saved).unwrap()).unwrap();
        assert_eq!(resumed.finish(&mut ()).unwrap().hash, duel.run(seed).unwrap().hash);
    }
}

/// A kind of brain whose file lists actions, which it repeats in order.
struct DrillKind;

struct Drill(Vec<String>);

impl BrainKind for DrillKind {
    fn extension(&self) -> &'static str {
        "drill"
    }

    fn noun(&self) -> &'static str {
        "a drill"
    }

    fn read(
        &self,
        files: &mut Files,
        path: &Node,
        _: &Node,
    ) -> Result<Box<dyn BrainSource>, Diagnostics> {
        Ok(Box::new(Drill(files.open(path)?.text.split_whitespace().map(String::from).collect())))
    }
}

impl BrainSource for Drill {
    fn world(&self) -> (&str, Option<Place>) {
        ("piste", None)
    }

    fn parameters(&self) -> Vec<String> {
        Vec::new()
    }

    fn compile(
        &self,
        arena: &Arena,
        seat: Seat,
        settings: &Settings,
    ) -> Result<AnyBrain, Diagnostics> {
        let source = format!("world piste\nplan {{ queue {} }}", self.0.join("; queue "));
        let schema = &arena.cast()[seat.index()].schema;
        Ok(Script::parse("drill", &source)?.compile(schema, settings)?.into())
    }
}

#[test]
fn a_kind_of_brain_can_be_registered_too() {
    duelist::world::register::<Piste>();
    duelist::brain::register(&DrillKind);
    let folder = Folder::new();
    folder.write("lesson.drill", "parry parry feint");
    let duel =
        Lineup::new(&folder.path("lesson.drill")).rival(&folder.path("wall.brain")).load().unwrap();
    let report = duel.sim(&Batch::new(10)).unwrap();
    assert_eq!((report.fighters[0].wins, report.frames), (10, 30));
}
