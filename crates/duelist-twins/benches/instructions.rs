//! The instructions of whole fights, as Valgrind counts them. They do not depend on the machine's load.
//!
//! The program runs itself under Callgrind twice for each figure. The difference between a shorter
//! and a longer batch leaves out loading.

use std::{env, process::Command};

use duelist::{Batch, Duel, Lineup, Report};
use duelist_twins::{kaiju_twins, knight_duel};

struct Case {
    title: &'static str,
    lineup: fn() -> Lineup,
    twin: Option<fn(&Duel, &Batch<'_>) -> Report>,
    fights: u64,
}

const KAIJU_TWIN: fn(&Duel, &Batch<'_>) -> Report =
    |duel, batch| kaiju_twins(duel).sim(batch).expect("a twin has no fault");

const CASES: [Case; 4] = [
    Case {
        title: "knight",
        lineup: || Lineup::new("knight"),
        twin: Some(|_, batch| knight_duel().sim(batch).expect("a twin has no fault")),
        fights: 100,
    },
    Case { title: "kaiju", lineup: || Lineup::new("kaiju"), twin: Some(KAIJU_TWIN), fights: 2000 },
    Case {
        title: "kaiju with 5,000 life, to the time limit",
        lineup: || Lineup::new("kaiju").set("life", "5000").set_rival("life", "5000"),
        twin: Some(KAIJU_TWIN),
        fights: 1000,
    },
    Case { title: "artorias", lineup: || Lineup::new("artorias"), twin: None, fights: 50 },
];

fn main() {
    let args: Vec<_> = env::args().skip(1).collect();
    match &args[..] {
        [case, build, fights] if build == "brain" || build == "twin" => {
            let case = &CASES[case.parse::<usize>().expect("a case's number")];
            play(case, build == "twin", fights.parse().expect("a number of fights"));
        }
        _ => table(),
    }
}

fn play(case: &Case, as_twin: bool, fights: u64) {
    let duel = (case.lineup)().load().expect("a bundled fighter loads");
    let batch = Batch::new(fights).threads(1);
    let report = match case.twin.filter(|_| as_twin) {
        Some(twin) => twin(&duel, &batch),
        None => duel.sim(&batch).expect("a bundled fighter has no fault"),
    };
    println!("{}", report.hash);
}

fn table() {
    println!("| Instructions a fight | `.brain` | Hand-written | Ratio |\n|---|--:|--:|--:|");
    for (at, case) in CASES.iter().enumerate() {
        let (brain, hash) = per_fight(at, "brain");
        let twin = case.twin.map_or(" |".into(), |_| {
            let (twin, twin_hash) = per_fight(at, "twin");
            assert_eq!(hash, twin_hash, "both play the same fights");
            format!("{twin} | {:.2}", brain as f64 / twin as f64)
        });
        println!("| {} | {brain} | {twin} |", case.title);
    }
}

fn per_fight(case: usize, build: &str) -> (u64, String) {
    let fights = CASES[case].fights;
    let ((short, _), (long, hash)) = (count(case, build, 1), count(case, build, 1 + fights));
    ((long - short) / fights, hash)
}

/// The instructions of one run, and the hash of its fights.
fn count(case: usize, build: &str, fights: u64) -> (u64, String) {
    let profile =
        format!("--callgrind-out-file={}/callgrind.{case}.{build}", env!("CARGO_TARGET_TMPDIR"));
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", &profile])
        .arg(env::current_exe().expect("the benchmark knows its path"))
        .args([&case.to_string(), build, &fights.to_string()])
        .output()
        .expect("this benchmark needs Valgrind on the PATH");
    let log = String::from_utf8_lossy(&output.stderr);
    let total = log.split_once("Collected :").and_then(|(_, rest)| rest.split_whitespace().next());
    let total = total.and_then(|total| total.parse().ok()).filter(|_| output.status.success());
    (total.unwrap_or_else(|| panic!("{log}")), String::from_utf8_lossy(&output.stdout).into())
}
