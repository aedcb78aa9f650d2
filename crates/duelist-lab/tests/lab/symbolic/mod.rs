//! Maps and comparisons of programs, against the real machine.

mod comparisons;
mod generated;
mod grow;
mod machine;
mod maps;
mod reader;

use duelist_core::Seat;
use duelist_lab::{Matchup, SchemaWorld, Situation};
use duelist_lang::{Program, Script, Settings, parse_schema};

const SCHEMA: &str = "world yard
tick_rate 10
enum Blow { jab, hook, kick }
enum Omen { fog, moon }
sense gap: length = 5m in 0m..20m
sense hp: percent = 100% in 0%..100%
sense power: int = 4 in 0..9
sense limit: int = 6
sense bend: angle = 0deg in -180deg..180deg
sense alert: bool
sense near(3): length = 2m in 0m..9m
moves Blow(force: int = 0)
goal wait
goal walk(to: length)
instant shout(loud: bool = false)
event hurt: int
event stun
event omen: Omen watched
";

type Yard = Matchup<SchemaWorld, Program>;

fn try_yard(source: &str) -> Result<Yard, String> {
    let schema = parse_schema("yard.schema", SCHEMA).map_err(|errors| errors.to_string())?;
    let script = Script::parse("test.brain", &format!("world yard\n{source}"));
    let brain = script.and_then(|script| script.compile(&schema, &Settings::new()));
    let brain = brain.map_err(|errors| format!("{errors}\n{source}"))?;
    Ok(Matchup::new(SchemaWorld::new([("test", &schema)]), vec![brain]))
}

fn yard(source: &str) -> Yard {
    try_yard(source).unwrap_or_else(|errors| panic!("{errors}"))
}

/// `words` are as for `--at`.
fn at<'a>(
    yard: &'a Yard,
    words: &[String],
    on: Option<&str>,
) -> Situation<'a, SchemaWorld, Program> {
    let mut situation = yard.situation(Seat(0));
    for (key, value) in words.iter().map(|word| word.split_once('=').unwrap()) {
        situation = situation.at(key, value).unwrap();
    }
    match on {
        Some(event) => situation.on(event).unwrap(),
        None => situation,
    }
}
