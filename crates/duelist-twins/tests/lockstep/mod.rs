//! Each twin against its `.brain` file, turn by turn through whole fights.

use std::{cell::RefCell, collections::BTreeSet};

use duelist::{
    Arena, Duel, Frames, Lineup, Matchup, Seat,
    brain::Brain,
    fight::{Observer, Summary},
    game::Order,
    schema::Value,
    world::{Dice, Entry, Kind, SeededDice, Site, View},
};
use duelist_twins::{Amateur, Either, Knight, kaiju_duel, kaiju_twins, knight_duel};

/// Something that both versions of a brain must do at the same moment.
#[derive(Debug, PartialEq)]
enum Step {
    Chance(Value),
    Pick(Vec<Value>),
    Range(Value, Value),
    Order(Order),
    TurnEnded(Frames, Seat),
    Logged(Entry),
}

type Steps = RefCell<Vec<Step>>;

/// Seeded dice that write down each question.
struct Overheard<'a>(SeededDice, &'a Steps);

impl Dice for Overheard<'_> {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        self.1.borrow_mut().push(Step::Chance(odds));
        self.0.chance(site, odds)
    }

    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize> {
        self.1.borrow_mut().push(Step::Pick(weights.into()));
        self.0.pick(site, weights)
    }

    fn range(&mut self, site: Site, low: Value, high: Value) -> Value {
        self.1.borrow_mut().push(Step::Range(low, high));
        self.0.range(site, low, high)
    }
}

struct Scribe<'a>(&'a Steps);

impl Observer for Scribe<'_> {
    fn entry(&mut self, _: Frames, entry: Entry) {
        self.0.borrow_mut().push(Step::Logged(entry));
    }

    fn turn(&mut self, frame: Frames, seat: Seat, _: &View<'_>, orders: &duelist::world::Orders) {
        let orders = orders.iter().copied().map(Step::Order);
        self.0.borrow_mut().extend(orders.chain([Step::TurnEnded(frame, seat)]));
    }
}

fn play<B: Brain>(matchup: &Matchup<Arena, B>, seed: u64) -> (Vec<Step>, Summary) {
    let steps = Steps::default();
    let summary =
        matchup.fight_with(seed, |_, dice| Overheard(dice, &steps)).finish(&mut Scribe(&steps));
    (steps.take(), summary.unwrap())
}

/// Returns the log entries of the fights, so that a test can see that they were not trivial.
#[track_caller]
fn assert_alike<B: Brain>(duel: &Duel, twins: &Matchup<Arena, B>, fights: u64) -> Vec<Entry> {
    let mut log = Vec::new();
    for seed in 0..fights {
        let ((scripted, summary), (native, twin_summary)) = (play(duel, seed), play(twins, seed));
        if let Some(at) = scripted.iter().zip(&native).position(|(one, other)| one != other) {
            let recent = at.saturating_sub(8)..=at;
            assert_eq!(scripted[recent.clone()], native[recent], "seed {seed}");
        }
        assert_eq!((scripted.len(), summary), (native.len(), twin_summary), "seed {seed}");
        log.extend(scripted.iter().filter_map(|step| match step {
            Step::Logged(entry) => Some(*entry),
            _ => None,
        }));
    }
    log
}

fn subjects(log: &[Entry], kind: Kind) -> BTreeSet<u32> {
    let own = log.iter().filter(|entry| entry.seat == Seat(0) && entry.kind == kind);
    own.map(|entry| entry.subject).collect()
}

/// `duel` with `twin` in one seat, and the other brains as they are.
fn with_twin<B: Brain + Clone>(
    duel: &Duel,
    seat: usize,
    twin: B,
) -> Matchup<Arena, Either<B, duelist::AnyBrain>> {
    let mut brains: Vec<_> = duel.brains().iter().cloned().map(Either::Right).collect();
    brains[seat] = Either::Left(twin);
    Matchup::new(duel.world().clone(), brains)
}

#[test]
fn the_knight_and_its_default_rival() {
    let log = assert_alike(&Lineup::new("knight").load().unwrap(), &knight_duel(), 1000);
    assert_eq!((subjects(&log, Kind::State).len(), subjects(&log, Kind::Move).len()), (6, 5));
}

#[test]
fn the_knight_against_every_other_player() {
    for player in
        ["masher", "hugger", "turtle", "poke", "hit_and_run", "roller", "reader", "runner"]
    {
        let duel = Lineup::new("knight").rival(player).load().unwrap();
        assert_alike(&duel, &with_twin(&duel, 0, Knight::new()), 125);
    }
}

#[test]
fn the_knight_at_the_wall_outnumbered_and_staggered() {
    let knight = || Lineup::new("knight");
    for lineup in [
        knight().rival("hugger").set("arena.radius", "2m").set("post", "1m").set("entry", "1m"),
        knight().rival("hugger").rival("poke").rival("amateur").set("health", "600"),
        knight().rival("amateur").set("stagger", "12f"),
    ] {
        let duel = lineup.load().unwrap();
        assert_alike(&duel, &with_twin(&duel, 0, Knight::new()), 100);
    }
}

#[test]
fn the_knight_out_of_breath() {
    for player in ["poke", "amateur"] {
        let duel = Lineup::new("knight").rival(player).set("stamina", "7").load().unwrap();
        let log = assert_alike(&duel, &with_twin(&duel, 0, Knight::new()), 50);
        assert_eq!(subjects(&log, Kind::Act).len(), 1);
    }
}

#[test]
fn the_amateur_against_another_boss() {
    let duel = Lineup::new("starter").rival("amateur").load().unwrap();
    assert_alike(&duel, &with_twin(&duel, 1, Amateur), 100);
}

fn personalities() -> Vec<String> {
    let duel = Lineup::new("kaiju").load().unwrap();
    let mut parameters = duel.brains()[0].parameters().iter();
    parameters.find(|parameter| parameter.name == "personality").unwrap().choices.clone()
}

/// Every personality, each against the next.
fn pairs() -> impl Iterator<Item = (Lineup, [String; 2])> {
    let names = personalities();
    assert_eq!(names.len(), 18);
    names.clone().into_iter().zip(names.into_iter().cycle().skip(1)).map(|(first, second)| {
        let lineup = Lineup::new("kaiju").set("personality", &first);
        (lineup.set_rival("personality", &second), [first, second])
    })
}

#[test]
fn kaiju_of_every_personality() {
    for (lineup, [first, second]) in pairs() {
        assert_alike(&lineup.load().unwrap(), &kaiju_duel(&first, &second), 60);
    }
}

#[test]
fn the_named_monsters() {
    for name in ["gomora", "suezo", "reicubas", "thunder_killer"] {
        let duel = Lineup::new(name).rival("ultraman").load().unwrap();
        assert_alike(&duel, &kaiju_twins(&duel), 20);
    }
}

/// The log of every pair, with the techs of `data/techs.csv` and these settings on both sides.
fn assert_kaiju_alike(settings: &[(&str, &str)]) -> Vec<Entry> {
    let techs = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/techs.csv");
    let logs = pairs().flat_map(|(mut lineup, _)| {
        for (key, value) in settings {
            lineup = lineup.set(key, value).set_rival(key, value);
        }
        let duel = lineup.table("techs", techs).load().unwrap();
        assert_alike(&duel, &kaiju_twins(&duel), 20)
    });
    logs.collect()
}

#[test]
fn kaiju_with_several_techs_a_range_and_heals() {
    let log = assert_kaiju_alike(&[]);
    assert_eq!(subjects(&log, Kind::Move).len(), 12, "ten techs, the dash and the knockback");
    assert_eq!(subjects(&log, Kind::Heal).len(), 4);
}

#[test]
fn kaiju_that_get_confused() {
    let log = assert_kaiju_alike(&[("loyalty", "0")]);
    assert_eq!(subjects(&log, Kind::Effect).len(), 1);
}

#[test]
fn kaiju_with_ranges_missing() {
    const TO_RANGE: u32 = 3;
    for techs in ["beam", "jab", "swipe,leech,nap"] {
        let log = assert_kaiju_alike(&[("techs", techs), ("loyalty", "50")]);
        assert!(subjects(&log, Kind::State).contains(&TO_RANGE));
    }
}
