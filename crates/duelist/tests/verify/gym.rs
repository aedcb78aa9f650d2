//! A fighter whose every frame can be worked out by hand, against a dummy that does nothing.

use std::fs;

use duelist::{Batch, Duel, Lineup, verify::RuleReport};
use tempfile::TempDir;

/// A fight is frames 0 to 99, and every move takes 10 of them.
pub(crate) const BODY: &str = r#"
brain = "pupil.brain"
[arena]
time_limit = "100f"
[effects.warm]
id = 50
[moves.jab]
id = 7
length = "10f"
[moves.kick]
length = "10f"
[moves.stretch]
length = "10f"
applies = [{ effect = "warm", at = "4f" }]
"#;

/// Loads `pupil.toml` and `pupil.brain`, with a rival that may be `dummy`.
pub(crate) fn load(sheet: &str, brain: &str, rival: &str) -> Duel {
    let folder = TempDir::new().unwrap();
    let save = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    save("pupil.brain", brain);
    let dummy = save("dummy.brain", "world ring");
    let lineup = Lineup::new(&save("pupil.toml", sheet));
    let lineup = lineup.rival(if rival == "dummy" { &dummy } else { rival });
    lineup.load().unwrap_or_else(|errors| panic!("{errors}"))
}

pub(crate) fn gym(brain: &str) -> Duel {
    load(BODY, &format!("world ring\n{brain}"), "dummy")
}

pub(crate) fn report(duel: &Duel, rule: &str, fights: u64) -> RuleReport {
    let rules = duel.rules(&[rule]).unwrap_or_else(|errors| panic!("{errors}"));
    duel.verify(&rules, &Batch::new(fights)).unwrap().rules.remove(0)
}
