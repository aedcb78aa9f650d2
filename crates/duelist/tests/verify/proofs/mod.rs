//! Proofs: rules that are known to be true or false, and generated ones against fights and against a
//! search of the real machine.

mod examples;
mod exhaustive;
mod grow;
mod sampled;

use std::fs;

use duelist::{
    Batch, Duel, Lineup,
    verify::{Proof, Verification},
};
use tempfile::TempDir;

const BUDGET: u64 = 20_000;

const SCHEMA: &str = "world cave
tick_rate 10
enum Attack { bite, claw }
sense lit: bool
sense armed: bool
sense hp: percent = 100% in 0%..100%
moves Attack
goal walk
goal wait
instant shout
event hurt
event called
";

/// Loads a brain of the world `cave`, with these lines of a `[scenario]` table.
fn cave(brain: &str, table: &str) -> Duel {
    let folder = TempDir::new().unwrap();
    let save = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    save("cave.schema", SCHEMA);
    save("bat.brain", &format!("world cave\n{brain}"));
    save("bat.toml", &format!("brain = 'bat.brain'\n[scenario]\n{table}"));
    let lineup = Lineup::new(folder.path().join("bat.toml").to_str().unwrap());
    lineup.load().unwrap_or_else(|errors| panic!("{errors}"))
}

/// What the search makes of some rules, with no fight sampled beforehand.
fn search(duel: &Duel, rules: &[impl AsRef<str>], budget: u64) -> Verification {
    let rules = duel.rules(rules).unwrap_or_else(|errors| panic!("{errors}"));
    let mut found = duel.verify(&rules, &Batch::new(0)).unwrap();
    duel.prove(&rules, &mut found, budget, &Batch::new(1)).unwrap();
    found
}

fn proof(duel: &Duel, rule: &str) -> Proof {
    search(duel, &[rule], BUDGET).rules.remove(0).proof.unwrap()
}

/// The seeds of a generated test. `DUELIST_SEEDS=100..5000` tries others.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("DUELIST_SEEDS") else { return 0..usual };
    let (first, end) = range.split_once("..").expect("a range such as 100..5000");
    first.parse().unwrap()..end.parse().unwrap()
}
