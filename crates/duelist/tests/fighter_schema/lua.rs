//! The keys that only the fighter of a Lua script has.

use duelist_bench::Assumption;
use duelist_souls::{Game, standard_assumptions};
use serde_json::{Value, json};

use crate::{
    Schemas, described,
    lenient::{any_case, any_of_words, choice, offered_or_matching, table},
    reference,
};

pub(crate) fn keys() -> Schemas {
    let common = "For a Lua script: the path of a decompiled `aicommon` folder.";
    Schemas::from_iter([
        ("game".into(), game()),
        ("common".into(), described(common, reference("Text"))),
        ("assume".into(), assume()),
    ])
}

/// A key of a move, which is taken out before the ring reads the move.
pub(crate) fn placeholder() -> Value {
    let about =
        "For a Lua script only. Marks a move that has made-up values, so that reports say so.";
    described(about, reference("Flag"))
}

/// A short name or a title, in any letter case and with any punctuation.
fn game() -> Value {
    const PUNCTUATION: &str = r"[\W_]*";
    let punctuated = |name: &str| {
        let letters = name.chars().filter(char::is_ascii_alphanumeric);
        Vec::from_iter(letters.map(|letter| any_case(&letter.to_string()))).join(PUNCTUATION)
    };
    let names = Game::ALL.into_iter().flat_map(|game| [game.key(), game.title()]);
    let names = Vec::from_iter(names.map(punctuated)).join("|");
    let pattern = format!("^{PUNCTUATION}({names}){PUNCTUATION}$");
    described(
        "For a Lua script: the game that it is from. Default: told from the names that the script uses.",
        offered_or_matching(json!(Game::ALL.map(Game::key)), &pattern),
    )
}

fn assume() -> Value {
    let mut keys = Schemas::new();
    for assumption in standard_assumptions(Game::EldenRing) {
        let (initial, rest) = assumption.about.split_at(1);
        let defaults = defaults(&assumption.key);
        let description = format!("{}{rest}. Default: {defaults}.", initial.to_uppercase());
        keys.insert(assumption.key.clone(), described(&description, values(&assumption)));
    }
    let answer = described(
        "What this method returns or this constant is: a number, true, false, nil, a constant's name, \
         or error. `duelist list SCRIPT` shows those that the script asks about.",
        reference("Texts"),
    );
    described(
        "For a Lua script: what to assume about the game's engine, and what its calls answer.",
        table(keys, answer),
    )
}

/// The default in most games, then that in each other game: `fails; in Dark Souls, succeeds`.
fn defaults(key: &str) -> String {
    let values = Game::ALL.map(|game| {
        let assumption = standard_assumptions(game).into_iter().find(|it| it.key == key);
        assumption.expect("every game has the same keys").value
    });
    let count = |value: &&String| values.iter().filter(|it| it == value).count();
    let usual = values.iter().max_by_key(count).expect("there are games");
    let mut text = usual.clone();
    for (game, value) in Game::ALL.iter().zip(&values).filter(|(_, value)| *value != usual) {
        text += &format!("; in {game}, {value}");
    }
    text
}

fn values(assumption: &Assumption) -> Value {
    let choices = Vec::from_iter(assumption.choices.iter().map(String::as_str));
    if choices.is_empty() {
        reference("Texts")
    } else if choices.contains(&"true") {
        let words = ["true", "false", "yes", "no", "on", "off", "0", "1"];
        offered_or_matching(json!([true, false, 0, 1]), &any_of_words(&words))
    } else {
        choice(&choices)
    }
}
