//! Sets up a scenario from text, and watches its fights.

use duelist_core::{Examine, Schema, Seat, Value};
use duelist_lab::{Matchup, Story};
use duelist_lang::{Program, Script, Settings, parse_schema};
use duelist_worlds::scenario::{Scenario, Table};

/// Ten frames a second, so that times are easy to count.
const SCHEMA: &str = "world cave
tick_rate 10
enum Attack { bite = 3000, claw }
enum Light { dark, dusk, day }
enum Nothing { }
sense hp: percent = 100% in 0%..100%
sense gap: length = 5m in 1m..9m
sense armed: bool
sense light: Light = dusk
sense allies: int = 2
sense near(2, Light): length = 3m
sense rival.speed: number = 1
sense rival.HP: percent = 50%
moves Attack
goal wait
goal idle
goal walk
instant arm
instant shout
event hurt: int
event lit: Light
event quake
event void: Nothing";

pub(crate) type Play = Matchup<Scenario, Program>;

pub(crate) fn schema() -> Schema {
    parse_schema("cave.schema", SCHEMA).unwrap()
}

pub(crate) fn table(text: &str) -> Table {
    toml::from_str(text).unwrap()
}

/// `brain` needs no `world` line.
pub(crate) fn play(brain: &str, scenario: &str) -> Play {
    let schema = schema();
    let script = Script::parse("bat.brain", &format!("world cave\n{brain}")).unwrap();
    let program = script.compile(&schema, &Settings::default()).unwrap();
    Matchup::new(Scenario::new(&[("bat", &schema, &table(scenario))]).unwrap(), vec![program])
}

/// The frames on which something with this name happened.
pub(crate) fn frames_of(story: &Story, name: &str) -> Vec<u32> {
    story.events.iter().filter(|event| event.name == name).map(|event| event.frame.0).collect()
}

/// The value of one sense, or one element such as `near(0, day)`, on each frame of a fight.
pub(crate) fn trace(play: &Play, name: &str) -> Vec<Value> {
    let schema = schema();
    let word = (0..schema.sense_words()).find(|&word| schema.sense_at(word).unwrap().0 == name);
    let mut fight = play.fight(1);
    let mut values = Vec::new();
    loop {
        let summary = fight.step(&mut ()).unwrap();
        values.push(play.world().senses(fight.state(), Seat(0))[word.unwrap()]);
        if summary.is_some() {
            return values;
        }
    }
}

/// Asserts that `count` of `trials` is within five standard errors of the share `expected`.
#[track_caller]
pub(crate) fn assert_share(count: usize, trials: usize, expected: f64) {
    let error = (expected * (1.0 - expected) / trials as f64).sqrt();
    let share = count as f64 / trials as f64;
    assert!((share - expected).abs() < 5.0 * error, "{count} of {trials} is not {expected}");
}
