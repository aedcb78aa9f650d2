//! The chains of moves that a decision can lead to.

mod generated;
mod programs;
mod scripts;

use std::fs;

use duelist::{
    Duel, Lineup, Seat,
    combos::{ComboEnding, ComboOptions, Combos},
};
use num_rational::BigRational;
use tempfile::TempDir;

/// Three moves of 60 frames. `jab` gives a cue on frame 30, and `smash` has no hit.
const BODY: &str = r#"
[body]
health = 100
radius = "50cm"
walk_speed = "2m/s"
turn_rate = "180deg/s"

[effects]
cue = { id = 50, lasts = "2f" }
rage = { id = 51 }

[moves.jab]
id = 3000
length = "60f"
combo = "40f"
hits = [{ at = "20f", damage = 1, reach = "2m" }]
applies = [{ effect = "cue", at = "30f" }]

[moves.hook]
id = 3001
length = "60f"
combo = "40f"
hits = [{ at = "20f", damage = 1, reach = "2m" }]

[moves.smash]
id = 3002
length = "60f"
"#;

/// The fighter of `boss.toml` among these files, against a rival who does nothing.
fn load(files: &[(&str, &str)], settings: &[(&str, &str)]) -> Duel {
    let folder = TempDir::new().unwrap();
    let still = [
        ("still.brain", "world ring"),
        ("still.toml", "extends = 'hunter'\nbrain = 'still.brain'\nbody.health = 99999"),
    ];
    for (name, text) in files.iter().chain(&still) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let mut lineup = Lineup::new(&path("boss.toml"));
    if files.iter().all(|(name, _)| !name.ends_with(".schema")) {
        lineup = lineup.rival(&path("still.toml"));
    }
    for (key, value) in settings {
        lineup = lineup.set(key, value);
    }
    lineup.load().unwrap_or_else(|errors| panic!("{errors}\n{files:#?}"))
}

/// A fighter with this body, and a brain in a file of this name.
fn fighter(body: &str, file: &str, brain: &str, settings: &[(&str, &str)]) -> Duel {
    load(&[("boss.toml", &format!("brain = '{file}'\n{body}")), (file, brain)], settings)
}

/// `at` is written as for `--at`, and its key `on` gives an event. The odds must sum to 1.
fn ask(duel: &Duel, at: &str, change: impl FnOnce(&mut ComboOptions)) -> Combos {
    let mut situation = duel.situation(Seat(0));
    for (key, value) in at.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        situation =
            if key == "on" { situation.on(value) } else { situation.at(key, value) }.unwrap();
    }
    let mut options = ComboOptions::default();
    change(&mut options);
    let found = situation.combos(&options).unwrap();
    let odds = found.combos.iter().map(|combo| combo.exact.parse::<BigRational>().unwrap());
    assert_eq!(odds.sum::<BigRational>().to_string(), "1");
    found
}

/// `jab 1/4; jab hook 3/4`, in the order of the names, with each ending but the usual one.
fn table(found: &Combos) -> String {
    let rows = found.combos.iter().map(|combo| {
        let mut words = combo.moves.clone();
        words.extend((combo.ending != ComboEnding::Done).then(|| format!("{:?}", combo.ending)));
        (words.join(" "), &combo.exact)
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort();
    let rows = rows.iter().map(|(moves, odds)| format!("{moves} {odds}").trim().to_owned());
    rows.collect::<Vec<_>>().join("; ")
}

/// The table of a search that must settle everything.
fn chains(duel: &Duel, at: &str) -> String {
    let found = ask(duel, at, |_| {});
    assert!(found.whole, "{:?}", found.missing);
    table(&found)
}
