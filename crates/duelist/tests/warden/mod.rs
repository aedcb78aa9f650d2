//! The bundled Warden shows each of its features in play. See `docs/warden.md`.
#![cfg(feature = "fighters")]

use std::sync::LazyLock;

use duelist::{
    Batch, Duel, Frames, Lineup, Seat,
    brain::Brain,
    fight::Observer,
    world::{Entry, Kind, Orders, View, World},
};

const WARDEN: Seat = Seat(0);
const HUNTER: Seat = Seat(1);

static FIGHTS: LazyLock<Vec<Log>> = LazyLock::new(|| play(Lineup::new("warden")));

fn play(lineup: Lineup) -> Vec<Log> {
    let duel = lineup.load().unwrap();
    let play = |seed| {
        let mut scribe = Scribe { duel: &duel, log: Log::default() };
        duel.fight(seed).finish(&mut scribe).unwrap();
        scribe.log
    };
    (0..150).map(play).collect()
}

#[derive(Default)]
struct Log {
    entries: Vec<(u32, Entry, String)>,
    /// On each frame, the millimetres between the two, and the Warden's bearing from its rival in
    /// thousandths of a degree.
    sights: Vec<[i32; 2]>,
}

impl Log {
    /// The frames on which it happened.
    fn when(&self, seat: Seat, kind: Kind, name: &str) -> impl Iterator<Item = u32> {
        let same = move |(_, entry, of): &&(u32, Entry, String)| {
            (entry.seat, entry.kind, of.as_str()) == (seat, kind, name)
        };
        self.entries.iter().filter(same).map(|&(frame, ..)| frame)
    }

    /// Whether the Warden did it in the `frames` from `start` on.
    fn follows(&self, start: u32, frames: u32, kind: Kind, name: &str) -> bool {
        self.when(WARDEN, kind, name).any(|frame| (start..start + frames).contains(&frame))
    }

    fn is_ablaze(&self, frame: u32) -> bool {
        self.follows(0, frame, Kind::Effect, "ablaze")
    }
}

struct Scribe<'a> {
    duel: &'a Duel,
    log: Log,
}

impl Observer for Scribe<'_> {
    fn entry(&mut self, frame: Frames, entry: Entry) {
        let (seat, subject) = (entry.seat.index(), entry.subject as usize);
        let (role, brain) = (&self.duel.world().cast()[seat], &self.duel.brains()[seat]);
        let name = match entry.kind {
            Kind::State => &brain.states()[subject],
            Kind::Act => &brain.acts()[subject],
            Kind::Effect | Kind::EffectEnd => &role.effects[subject].name,
            _ => &role.moves[subject].name,
        };
        self.log.entries.push((frame.0, entry, name.clone()));
    }

    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, _: &Orders) {
        if seat == WARDEN {
            let schema = self.duel.brains()[0].schema();
            let read = |name| view.senses[schema.sense(name).unwrap().offset as usize];
            self.log.sights.resize(frame.0 as usize + 1, ["distance", "rival.angle"].map(read));
        }
    }
}

/// Every time that it happened, in any of the fights.
fn each<'a>(
    fights: &'a [Log],
    seat: Seat,
    kind: Kind,
    name: &'a str,
) -> impl Iterator<Item = (&'a Log, u32)> {
    fights.iter().flat_map(move |log| log.when(seat, kind, name).map(move |frame| (log, frame)))
}

fn warden(kind: Kind, name: &str) -> impl Iterator<Item = (&Log, u32)> {
    each(&FIGHTS, WARDEN, kind, name)
}

#[test]
fn either_side_can_win_and_few_fights_are_drawn() {
    let report = Lineup::new("warden").load().unwrap().sim(&Batch::new(400)).unwrap();
    for fighter in &report.fighters {
        assert!((140..=260).contains(&fighter.wins), "{} won {}", fighter.name, fighter.wins);
    }
    assert!(report.draws <= 8);
}

#[test]
fn every_move_and_every_act_is_used() {
    let duel = Lineup::new("warden").load().unwrap();
    for known in &duel.world().cast()[0].moves {
        assert!(warden(Kind::Move, &known.name).next().is_some(), "no {}", known.name);
    }
    for act in duel.brains()[0].acts() {
        assert!(warden(Kind::Act, act).next().is_some(), "no {act}");
    }
}

#[test]
fn sparks_hit_from_afar_and_can_be_rolled_through() {
    assert!(warden(Kind::Hit, "sparks").any(|(log, at)| log.sights[at as usize][0] > 8000));
    assert!(warden(Kind::Dodged, "sparks").next().is_some());
}

#[test]
fn lamp_oil_bursts_after_its_move_and_spills_twice_in_phase_two() {
    // It is marked on frames 18 and 44 of the move, and bursts 40 frames later.
    let (first, second) = (17 + 40, 43 + 40);
    let mut delays = [vec![], vec![]];
    for (log, hit) in warden(Kind::Hit, "lamp_oil") {
        let thrown =
            log.when(WARDEN, Kind::Move, "lamp_oil").filter(|&at| at < hit).last().unwrap();
        delays[usize::from(log.is_ablaze(thrown))].push(hit - thrown);
    }
    for delays in &mut delays {
        delays.sort_unstable();
        delays.dedup();
    }
    assert_eq!(delays, [vec![first], vec![first, second]]);
}

#[test]
fn a_parry_is_answered_by_a_riposte_and_nothing_else_is() {
    let parries: Vec<_> = each(&FIGHTS, HUNTER, Kind::Parried, "slash").collect();
    assert!(parries.len() > FIGHTS.len());
    assert!(parries.iter().all(|&(log, at)| log.follows(at + 1, 1, Kind::Move, "riposte")));
    assert_eq!(warden(Kind::Move, "riposte").count(), parries.len());
    assert!(warden(Kind::Hit, "riposte").count() * 2 > parries.len());
}

#[test]
fn the_grab_holds_its_victim_for_two_seconds() {
    assert!(warden(Kind::Grab, "keelhaul").next().is_some());
    let mut escapes = Vec::new();
    for (log, at) in warden(Kind::Grab, "keelhaul") {
        let moves = log.entries.iter().filter(|it| (it.1.seat, it.1.kind) == (HUNTER, Kind::Move));
        escapes.extend(moves.map(|it| it.0).find(|&frame| frame > at).map(|frame| frame - at));
    }
    assert_eq!(escapes.iter().min(), Some(&61));
}

#[test]
fn the_warp_takes_it_from_afar_to_the_hunters_back() {
    // The jump is on frame 18 of the move, so the next turn is the first to see it.
    let jumps = warden(Kind::Move, "gutter").filter_map(|(log, at)| {
        Some((log.sights.get(at as usize + 17)?, log.sights.get(at as usize + 18)?))
    });
    let behind = |&(before, after): &(&[i32; 2], &[i32; 2])| {
        before[0] > 5000 && after[0] < 2500 && after[1].abs() > 120_000
    };
    assert!(jumps.filter(behind).count() > FIGHTS.len() / 2);
}

#[test]
fn it_kindles_once_on_entering_phase_two() {
    assert!(warden(Kind::Effect, "ablaze").count() > FIGHTS.len() / 2);
    for (log, at) in warden(Kind::State, "Blazing") {
        assert_eq!(log.when(WARDEN, Kind::Move, "kindle").collect::<Vec<_>>(), [at]);
    }
}

#[test]
fn a_heal_is_punished_far_more_often_than_by_chance() {
    let punished = |fights: &[Log]| {
        let drinks: Vec<_> = each(fights, HUNTER, Kind::Move, "drink").collect();
        assert!(drinks.len() > 300);
        let is_hit = |log: &Log, from: u32| {
            let mut during = log.entries.iter().filter(|it| (from..from + 48).contains(&it.0));
            during.any(|it| (it.1.seat, it.1.kind) == (WARDEN, Kind::Hit))
        };
        drinks.iter().filter(|&&(log, at)| is_hit(log, at)).count() as f64 / drinks.len() as f64
    };
    let by_chance = punished(&play(Lineup::new("warden").set("punish_heals", "0%")));
    let on_purpose = punished(&FIGHTS);
    // With 300 drinks each, the standard error of the difference is at most 0.041.
    assert!(on_purpose > by_chance + 0.2, "{on_purpose} against {by_chance}");
}
