//! The assumed numbers make a fight that is fair, and that shows the whole brain.

use std::collections::BTreeSet;

use duelist::{Batch, Lineup, Seat, world::World};

use crate::artorias::{
    SECOND,
    record::{
        Deed::{Act, Move},
        FIXED, PLAIN, record,
    },
};

#[test]
fn either_side_can_win_and_few_fights_are_drawn() {
    let report = Lineup::new("artorias").load().unwrap().sim(&Batch::new(400)).unwrap();
    for fighter in &report.fighters {
        assert!((140..=260).contains(&fighter.wins), "{} won {}", fighter.name, fighter.wins);
    }
    assert!(report.draws <= 8);
}

#[test]
fn a_player_who_only_guards_loses() {
    let duel = Lineup::new("artorias").rival("turtle").load().unwrap();
    assert_eq!(duel.sim(&Batch::new(50)).unwrap().fighters[0].wins, 50);
}

#[test]
fn most_fights_last_two_to_four_minutes() {
    let usual = PLAIN
        .iter()
        .filter(|fight| fight.sight(120 * SECOND).is_some() && fight.sight(240 * SECOND).is_none());
    assert!(usual.count() * 10 >= PLAIN.len() * 8);
}

#[test]
fn most_fights_have_two_long_combos_with_or_without_the_leak() {
    for fights in [&*PLAIN, &*FIXED] {
        let with_two = fights.iter().filter(|fight| fight.all(Move(3032)).count() >= 2).count();
        assert!(with_two * 10 >= fights.len() * 7, "{with_two} of {}", fights.len());
    }
}

#[test]
fn every_weighted_act_and_every_move_is_used() {
    let moments = PLAIN.iter().flat_map(|fight| &fight.moments);
    let seen: BTreeSet<_> = moments.map(|moment| (moment.phase, moment.deed)).collect();
    for (phase, own) in [(1, 21), (2, 12)] {
        for slot in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 40, 45, own] {
            assert!(seen.contains(&(phase, Act(slot))), "no Act{slot:02} in phase {phase}");
        }
    }
    for known in &Lineup::new("artorias").load().unwrap().world().cast()[0].moves {
        let played = Move(known.id.unwrap());
        assert!(seen.iter().any(|&(_, deed)| deed == played), "no {}", known.name);
    }
}

#[test]
fn he_fights_all_of_three_hunters() {
    let party = Lineup::new("artorias").rival("hunter").rival("hunter").rival("hunter");
    let fights = record(party.set("health", "7500"), 20);
    for fight in &fights {
        assert!((1..=3).all(|seat| fight.victims.contains(&Seat(seat))));
        assert!(fight.all(Move(3032)).next().is_some());
    }
    assert!(fights.iter().any(|fight| fight.all(Move(3028)).next().is_some()));
}
