//! What the fuzzers do with each input. It must end in an error or a result, and never in a panic.
//! Each target says whether its input was accepted.

use std::sync::LazyLock;

use duelist::{
    Duel, Frames, Lineup, Matchup, Program, Script, Seat, Settings,
    brain::{Brain, Mind, Remember, Trace},
    game, parse_table,
    replay::{Replay, Take},
    schema::{Event, EventId, Schema, Type, Value, parse_schema},
    verify::Referee,
    world::{Dice, Orders, Progress, SchemaWorld, SeededDice, Site, View, World},
};

/// An input may be a sound fight of any length, so only its start is played.
const STEPS: usize = 200;

/// A brain's first line picks one of these by name, as in `# kaiju`.
static DUELS: LazyLock<[(&str, Duel); 4]> = LazyLock::new(|| {
    ["knight", "artorias", "warden", "kaiju"].map(|name| (name, Lineup::new(name).load().unwrap()))
});

static TABLES: LazyLock<Settings> = LazyLock::new(|| {
    let table =
        parse_table("personalities.csv", include_bytes!("../../fighters/personalities.csv"));
    Settings::new().table("personalities", table.unwrap())
});

fn duel_of(text: &str) -> &'static Duel {
    let named = DUELS
        .iter()
        .find(|(name, _)| text.strip_prefix("# ").is_some_and(|it| it.starts_with(name)));
    &named.unwrap_or(&DUELS[0]).1
}

fn shown<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.map_err(|error| assert!(!error.to_string().is_empty())).ok()
}

/// Compiles a brain, gives it turns and the start of a fight, and asks it questions.
pub fn brain(text: &str) -> bool {
    let duel = duel_of(text);
    let schema = &duel.world().cast()[0].schema;
    let Some(program) =
        shown(Script::parse("a.brain", text).and_then(|it| it.compile(schema, &TABLES)))
    else {
        return false;
    };
    take_turns(&program, schema, text.len() as u64);
    let bout =
        Matchup::new(duel.world().clone(), vec![program.clone().into(), duel.brains()[1].clone()]);
    let mut fight = bout.fight(1);
    let _ = (0..STEPS).find(|_| !matches!(fight.step(&mut ()), Ok(None)));
    let alone = Matchup::new(SchemaWorld::new([("a", schema)]), vec![program]);
    alone.findings(Seat(0));
    alone.graph(Seat(0)).mermaid();
    shown(alone.situation(Seat(0)).deep().sample(2, 1));
    true
}

struct Detailed;

impl Trace for Detailed {
    const DETAILED: bool = true;
}

/// Whatever it senses, a brain decides the same with a trace as without, and its mind can be saved.
fn take_turns(program: &Program, schema: &Schema, seed: u64) {
    let (mut mind, mut chaos) = (program.new_mind(), SeededDice::new(seed, 0));
    let think = |mind: &mut Mind, view: &View<'_>, dice: &mut SeededDice, is_traced| {
        let mut orders = Orders::new();
        let thought = match is_traced {
            true => program.think(mind, view, dice, &mut Detailed, &mut orders),
            false => program.think(mind, view, dice, &mut (), &mut orders),
        };
        (orders, thought.is_ok())
    };
    for _ in 0..12 {
        let types = schema.senses().iter().flat_map(|sense| vec![sense.ty; schema.words(sense)]);
        let senses = Vec::from_iter(types.map(|ty| any(&mut chaos, schema, ty)));
        let id = EventId(below(&mut chaos, schema.events().len().max(1)) as u32);
        let carries = schema.events().get(id.index()).and_then(|event| event.carries);
        let events = [Event { id, value: carries.map_or(0, |ty| any(&mut chaos, schema, ty)) }];
        let mut view = View::new(&senses);
        view.events =
            if schema.allows(events[0]) && below(&mut chaos, 2) == 0 { &events } else { &[] };
        view.elapsed = Frames([1, 0, 30, u32::MAX][below(&mut chaos, 4)]);
        view.progress =
            [Progress::Running, Progress::Succeeded, Progress::Failed][below(&mut chaos, 3)];
        (view.started, view.committed) = (below(&mut chaos, 2) == 0, below(&mut chaos, 4) == 0);

        let mut traced = mind.clone();
        let expected = think(&mut traced, &view, &mut chaos.clone(), true);
        assert_eq!(think(&mut mind, &view, &mut chaos.clone(), false), expected);
        assert_eq!(mind, traced);
    }
    assert_eq!(program.restore(&program.save(&mind)), Ok((mind, Vec::new())));
}

fn below(dice: &mut SeededDice, count: usize) -> usize {
    dice.range(Site(0), 0, count as Value - 1) as usize
}

fn any(dice: &mut SeededDice, schema: &Schema, ty: Type) -> Value {
    match schema.bound(ty) {
        Some(count) => below(dice, count as usize) as Value,
        None => [0, 1, -1, 40, 1500, 90_000, Value::MAX, Value::MIN][below(dice, 8)],
    }
}

/// Reads a rule, and holds a fight to it.
pub fn rule(text: &str) -> bool {
    let duel = &DUELS[1].1;
    let Some(rules) = shown(duel.rules(&[text])) else { return false };
    let (mut referee, mut fight) = (Referee::new(duel, rules), duel.fight(1));
    for _ in 0..STEPS {
        fight.step(&mut referee).unwrap();
        referee.end_step(fight.mind(Seat(0)), fight.frame());
    }
    referee.breaches(true);
    true
}

/// Reads a replay, loads its fighters, plays it and asks why.
pub fn replay(text: &str) -> bool {
    let Some(take) =
        shown(Replay::from_json(text)).and_then(|replay| shown(Take::of(&replay, &[])))
    else {
        return false;
    };
    let mut fight = take.start();
    if (0..STEPS).any(|_| !matches!(fight.step(&mut ()), Ok(None))) {
        shown(take.replay());
        let frame = Frames(fight.frame().0 / 2);
        if let Some(recording) = shown(take.start().record(Seat(0), frame)) {
            shown(recording.why(frame));
            let moves = &take.latest().world().cast()[0].moves;
            moves.iter().take(2).for_each(|it| drop(shown(recording.why_not(&it.name, None))));
        }
    }
    true
}

/// The fighters that the saved samples are of.
static SAVED: LazyLock<[Duel; 2]> = LazyLock::new(|| {
    [include_str!("../saved/ring-v1.replay"), include_str!("../saved/lane-v1.replay")]
        .map(|text| Duel::from_definitions(&Replay::from_json(text).unwrap().definitions).unwrap())
});

static QUEEN: LazyLock<game::Brain> = LazyLock::new(|| {
    let files =
        Replay::from_json(include_str!("../saved/game-v1.replay")).unwrap().definitions.files;
    let (script, schema) =
        (Script::parse("", &files["queen.brain"]), parse_schema("", &files["hive.schema"]));
    game::Brain::for_schema(&script.unwrap(), &schema.unwrap(), &Settings::new()).unwrap()
});

/// Reads the snapshot of a fight or of an agent, and carries on from it.
pub fn snapshot(text: &str) -> bool {
    if let Ok(snapshot) = serde_json::from_str(text) {
        let mut agent = QUEEN.spawn(1);
        let is_restored = shown(agent.restore(&snapshot)).is_some();
        (0..STEPS).for_each(|_| agent.think(&vec![0; QUEEN.schema().sense_words()]).for_each(drop));
        agent.snapshot();
        return is_restored;
    }
    let Ok(snapshot) = serde_json::from_str(text) else { return false };
    SAVED.iter().filter_map(|duel| shown(duel.resume(&snapshot))).any(|(mut fight, _)| {
        let _ = (0..STEPS).find(|_| !matches!(fight.step(&mut ()), Ok(None)));
        fight.snapshot().is_ok()
    })
}

/// Reads a schema, which must read the same from the text that it writes.
pub fn schema(text: &str) -> bool {
    let Some(schema) = shown(parse_schema("a.schema", text)) else { return false };
    let written = schema.to_string();
    assert_eq!(parse_schema("b.schema", &written).unwrap().to_string(), written);
    true
}
