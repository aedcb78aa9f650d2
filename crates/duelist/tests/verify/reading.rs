//! What a user is told about a bad rule. The stored messages are there to be read.

use duelist::{Batch, Duel, Lineup};
use insta::assert_snapshot;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

use crate::verify::gym::{BODY, gym, load, report};

fn refusals(duel: &Duel, rules: &[&str]) -> String {
    let errors = rules.iter().map(|rule| duel.rules(&[rule]).unwrap_err().to_string());
    errors.collect::<Vec<_>>().join("\n\n")
}

#[test]
fn slips_in_a_rule() {
    let rules = [
        "nevr jab",
        "never jabb",
        "never 8",
        "never jab withn 3s of kick",
        "never jab within 3 of kick",
        "never idle for 0s",
        "at most 2 jab",
        "kick within 1s after damagd",
        "kick within 1s after effect(worm)",
        "kick within 1s after damaged(3)",
    ];
    assert_snapshot!(refusals(&gym(""), &rules));
}

#[test]
fn slips_in_a_condition() {
    let rules = [
        "never jab when distnce > 3m",
        "never jab when distance > 3s",
        "never jab when",
        "never jab when hp < 50% }",
        "never jab when lucky",
        "never jab when since(kick) < 1s",
    ];
    assert_snapshot!(refusals(&gym("let lucky = chance 5%\n"), &rules));
}

#[test]
fn a_slip_in_a_file_is_shown_there() {
    let sheet = format!("rules = [\n  'never jab',\n  \"never kick when hpp < 5%\",\n]{BODY}");
    let errors = load(&sheet, "world ring", "dummy").own_rules().unwrap_err();
    let place = errors[0].place().unwrap();
    assert!(place.file.ends_with("pupil.toml"));
    assert_eq!((place.line, &place.text[place.span.clone()]), (3, "hpp"));
}

#[test]
fn rules_are_inherited_unless_replaced() {
    let texts = |duel: Duel| -> Vec<String> {
        duel.own_rules().unwrap().iter().map(|rule| rule.text().into()).collect()
    };
    let heir = |own: &str| texts(load(&format!("extends = 'knight'\n{own}"), "", "dummy"));
    assert_eq!(heir(""), texts(Lineup::new("knight").load().unwrap()));
    assert_eq!(heir("rules = ['never heavy_slash']"), ["never heavy_slash"]);
    assert!(heir("rules = []").is_empty());
}

#[test]
fn a_name_with_spaces_goes_in_quotes() {
    let sheet = "extends = 'kaiju'
        [moves.'Big Bite']
        range = 'melee'
        cost = 5
        stat = 'power'
        force = 10
        hit_frames = 30
        miss_frames = 30
        [body]
        techs = ['Big Bite']";
    let duel = load(sheet, "", "kaiju");
    for rule in ["never \"Big Bite\"", "never 'Big Bite' when guts >= 5"] {
        let breach = report(&duel, rule, 5).witness.unwrap().breach;
        assert_eq!(breach.by_move.as_deref(), Some("Big Bite"));
    }
    assert!(refusals(&duel, &["never Big Bite"]).contains("goes in quotes: \"Big Bite\""));
}

#[test]
fn any_text_is_a_rule_or_an_error() {
    let words = "never at most least in a row per fight within of after when idle for jab 7 Drill \
                 effect damaged ( ) \" ' 0 1 4294967295 1f 2147483647f -1s 9e9s hp < 50% and not \
                 chance since doing state # é ° \u{feff} \u{1b} [ { , ..";
    let word = prop_oneof![
        20 => select(words.split(' ').collect::<Vec<_>>()).prop_map(String::from),
        1 => prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter),
    ];
    let openings = ["", "never ", "never jab when ", "at most ", "jab within ", "never idle for "];
    let words = prop::collection::vec((word, select(vec![" ", " ", " ", "", "\n", "\r\n"])), 0..7);
    let duel = gym("plan { Drill }\nact Drill { queue jab }");
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config =
        ProptestConfig { cases: 5000, rng_seed, failure_persistence, ..Default::default() };
    let outcome =
        TestRunner::new(config).run(&(select(openings.to_vec()), words), |(start, words)| {
            let text = words.iter().fold(start.to_owned(), |text, (word, gap)| text + word + gap);
            match duel.rules(&[&text]) {
                Ok(rules) => prop_assert!(duel.verify(&rules, &Batch::new(1).threads(1)).is_ok()),
                Err(errors) => prop_assert!(errors.to_string().contains("command line:1:")),
            }
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn a_condition_cannot_be_too_deep_or_grow_without_end() {
    let doubling = (1..60).map(|n| format!("let n{n} = n{0} + n{0}\n", n - 1));
    let duel = gym(&format!("let n0 = health\n{}", doubling.collect::<String>()));
    let deep = format!("never jab when {}true", "(".repeat(100_000));
    for rule in [&deep, "never jab when n59 > 0"] {
        assert!(duel.rule(rule).unwrap_err().message.contains("limit"));
    }
}
