//! Tables that are refused.

use duelist_worlds::scenario::{Scenario, Table};

use crate::play::{schema, table};

/// Each flaw as `path: message`.
fn flaws(scenario: &str) -> Vec<String> {
    let flaws = Scenario::new(&[("bat", &schema(), &table(scenario))]).unwrap_err();
    flaws.iter().map(|flaw| format!("{}: {}", flaw.path[1..].join("."), flaw.message)).collect()
}

#[test]
fn each_fault_is_named_with_its_place() {
    let cases = [
        ("length = '0s'", "length: a fight lasts from 1 to 10,000,000 frames"),
        ("length = 90", "length: expected a time such as"),
        ("length = '1s..2s'", "length: expected one value"),
        ("goals.bight.takes = '1s'", "goals.bight: no goal is called `bight`"),
        ("goals.arm.takes = '1s'", "goals.arm: `arm` is an instant action"),
        ("instants.walk.sets.armed = true", "instants.walk: `walk` is a goal"),
        ("goals.bite.takes = '2s..1s'", "goals.bite.takes: `2s..1s` runs backward"),
        ("goals.bite.takes = '1s...2s'", "goals.bite.takes: `1s...2s` is neither"),
        ("goals.bite.takes = '-1s'", "goals.bite.takes: `-1s` cannot be negative"),
        ("goals.bite.takes = '2m'", "goals.bite.takes: expected a time"),
        ("goals.bite.fails = '110%'", "goals.bite.fails: a chance is from 0% to 100%"),
        ("goals.bite.fails = 0.3", "goals.bite.fails: `0.3` may be a share or a percentage"),
        ("senses.hpp = '1%'", "senses.hpp: no sense is called `hpp`"),
        ("senses.hpp.from = '1%'", "senses.hpp: no sense is called `hpp`"),
        ("senses.rival.hp = '1%'", "senses.rival.hp: no sense is called `rival.hp`"),
        ("senses.gap = '1m..2m'", "senses.gap: expected one value"),
        ("senses.gap.wander = '1m..2m'", "senses.gap.wander: no key of a sense is called"),
        ("senses.gap.from = '1m'", "senses.gap.from: `from` needs a `to`"),
        ("senses.gap = { from = 1, speed = 2 }", "senses.gap.speed: `from`, `speed` do not go"),
        ("senses.gap.speed = '0m/s'", "senses.gap.speed: a speed is above 0"),
        ("senses.gap.speed = '2m'", "senses.gap.speed: expected a rate"),
        ("senses.gap.chance = '5%'", "senses.gap.chance: `gap` is not a bool"),
        ("senses.allies.speed = '1/s'", "senses.allies.speed: `speed` needs a `wanders`"),
        ("senses.light = 'noon'", "senses.light: no light is called `noon`"),
        ("senses.'near(2, day)' = 1", "senses.near(2, day): there is no element 2"),
        ("senses.'near(0)' = 1", "senses.near(0): `near` takes 2 indices"),
        ("events.hurts.every = '1s'", "events.hurts: no event is called `hurts`"),
        ("events.quake = { every = '1s', value = 1 }", "events.quake.value: `quake` carries no"),
        ("events.void.every = '1s'", "events.void: `void` cannot come"),
        (
            "senses.gap = { from = 1, to = 2 }\ngoals.walk.sets.gap = 1",
            "goals.walk.sets.gap: `gap` follows",
        ),
    ];
    for (scenario, expected) in cases {
        let found = flaws(scenario);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{scenario}: {found:?}");
    }
}

#[test]
fn all_faults_are_reported_at_once() {
    assert_eq!(flaws("length = 1\ngoals.a = {}\nsenses.b = 1\nevents.c.every = '1s'").len(), 4);
}

#[test]
fn a_key_that_the_format_lacks_is_refused() {
    for text in ["lenght = '1s'", "goals.bite.take = '1s'", "events.quake = {}", "length = {}"] {
        assert!(toml::from_str::<Table>(text).is_err(), "{text}");
    }
}
