//! The stream of senses that every binding is held to. It is taken from a fight in the ring, so its hash
//! comes from the test bench, and not from an `Agent`.

use std::{fs, path::Path};

use duelist::{
    Frames, Lineup, Script, Seat, Settings,
    fight::Observer,
    game::{Brain, Order},
    schema::{Event, EventId, Goal, Value, parse_schema},
    world::{Orders, Progress, View, World},
};

const SEED: u64 = 4;
const TURNS: u32 = 3000;

/// FNV-1a over words, as the folder's README describes it.
struct Hash(u64);

impl Hash {
    const EMPTY: Hash = Hash(0xcbf2_9ce4_8422_2325);

    fn add(&mut self, turn: u32, order: Order) {
        let (kind, goal) = match order {
            Order::Start(goal) => (0, goal),
            Order::Cancel => (1, Goal::new(Default::default(), &[])),
            Order::Do(goal) => (2, goal),
        };
        for word in [turn, kind, goal.action.0].into_iter().chain(goal.args.map(|arg| arg as u32)) {
            self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}

struct Scribe {
    lines: String,
    senses: Vec<Value>,
    turns: u32,
    hash: Hash,
}

impl Observer for Scribe {
    fn turn(&mut self, _: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        if seat != Seat(0) || self.turns == TURNS {
            return;
        }
        let mut words = vec![
            view.elapsed.0 as Value,
            view.started.into(),
            view.progress as Value,
            view.committed.into(),
        ];
        words.push(view.events.len() as Value);
        words.extend(view.events.iter().flat_map(|event| [event.id.0 as Value, event.value]));
        let changed =
            (0..).zip(view.senses).filter(|&(at, &value)| self.senses[at as usize] != value);
        words.push(changed.clone().count() as Value);
        words.extend(changed.flat_map(|(at, &value)| [at, value]));
        self.lines += &(Vec::from_iter(words.iter().map(Value::to_string)).join(" ") + "\n");
        self.senses = view.senses.into();
        orders.iter().for_each(|&order| self.hash.add(self.turns, order));
        self.turns += 1;
    }
}

fn saved(name: &str) -> String {
    fs::read_to_string(folder().join(name)).unwrap().replace("\r\n", "\n")
}

fn folder() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../bindings/stream")
}

#[test]
fn the_saved_stream_is_that_of_a_fight_in_the_ring_and_an_agent_gives_its_hash() {
    let duel = Lineup::new("artorias").load().unwrap();
    let schema = &duel.world().cast()[0].schema;
    let senses = vec![0; schema.sense_words()];
    let mut scribe = Scribe { lines: String::new(), senses, turns: 0, hash: Hash::EMPTY };
    duel.fight(SEED).finish(&mut scribe).unwrap();
    let files = [
        ("ring.schema", schema.to_string()),
        ("turns.txt", format!("{SEED} {}\n{}", scribe.turns, scribe.lines)),
        ("hash.txt", format!("{:016x}\n", scribe.hash.0)),
    ];
    for (name, text) in files {
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            fs::write(folder().join(name), &text).unwrap();
        }
        assert!(saved(name) == text, "{name} is stale");
    }
    assert_eq!(format!("{:016x}\n", follow().0), saved("hash.txt"));
}

/// What each binding's test does.
fn follow() -> Hash {
    let schema = parse_schema("ring.schema", &saved("ring.schema")).unwrap();
    let script =
        Script::parse("artorias.brain", include_str!("../../fighters/artorias.brain")).unwrap();
    let (brain, text) =
        (Brain::for_schema(&script, &schema, &Settings::new()).unwrap(), saved("turns.txt"));
    let mut words = text.split_whitespace().map(|word| word.parse::<Value>().unwrap());
    let mut next = || words.next().unwrap();
    let (mut agent, mut senses, mut hash) =
        (brain.spawn(next() as u64), vec![0; schema.sense_words()], Hash::EMPTY);
    for turn in 0..next() as u32 {
        agent.news.set_elapsed(Frames(next() as u32));
        if next() == 1 {
            agent.news.started();
        }
        match next() {
            progress if progress == Progress::Succeeded as Value => agent.news.succeeded(),
            progress if progress == Progress::Failed as Value => agent.news.failed(),
            _ => {}
        }
        agent.news.set_committed(next() == 1);
        (0..next())
            .for_each(|_| agent.news.hear(Event { id: EventId(next() as u32), value: next() }));
        for _ in 0..next() {
            let (offset, value) = (next(), next());
            senses[offset as usize] = value;
        }
        agent.think(&senses).checked().unwrap().for_each(|order| hash.add(turn, order));
    }
    hash
}
