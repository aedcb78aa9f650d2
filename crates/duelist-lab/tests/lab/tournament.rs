//! Races of one step, whose odds can be worked out by hand.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use duelist_core::{Side, Value};
use duelist_lab::{Batch, Bracket, Cup, FightError, RoundRobin};

use crate::race::race;

fn league(paces: &[Value], batch: Batch<'_>) -> RoundRobin {
    let set_up = |pair: [usize; 2]| Ok::<_, FightError>(race(1, pair.map(|it| paces[it]), 0));
    batch.round_robin(paces.len(), set_up).unwrap()
}

fn cup(bracket: &Bracket, paces: &[Value], seed: u64) -> Cup {
    let set_up = |pair: [usize; 2]| Ok::<_, FightError>(race(1, pair.map(|it| paces[it]), 0));
    bracket.play(seed, set_up).unwrap()
}

/// Someone steps first, and alone.
fn chance_of_winning(own: Value, other: Value) -> f64 {
    let own = f64::from(own) / 100.0;
    let other = f64::from(other) / 100.0;
    own * (1.0 - other) / (1.0 - (1.0 - own) * (1.0 - other))
}

#[test]
fn the_matrix_and_the_standings_follow_the_true_odds() {
    let paces = [20, 70, 40, 10];
    let results = league(&paces, Batch::new(5000));
    for (own, other) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))).filter(|(a, b)| a != b) {
        let score = results.between(own, other);
        assert_eq!((score.fights(), score.reversed()), (5000, results.between(other, own)));
        assert!((score.win_rate() - chance_of_winning(paces[own], paces[other])).abs() < 0.025);
    }
    let standings = results.standings();
    assert_eq!(Vec::from_iter(standings.iter().map(|it| it.entrant)), [1, 2, 0, 3]);
    assert!(standings.iter().all(|it| it.score.fights() == 15_000));
    assert_eq!(results.total().fights(), 30_000);
}

#[test]
fn the_seats_are_shared_evenly() {
    let first_seat_wins = |_| Ok::<_, FightError>(race(1, [100, 0], 0));
    let even = Batch::new(10).round_robin(5, first_seat_wins).unwrap();
    assert!((1..5).all(|other| even.between(0, other).wins == 5));
    // Each has four rivals, and the odd fight against two of them.
    let odd = Batch::new(3).round_robin(5, first_seat_wins).unwrap();
    assert!(odd.standings().iter().all(|it| (it.place, it.score.wins) == (1, 6)));
}

#[test]
fn every_two_of_many_entrants_meet_in_both_seats() {
    let seated = Mutex::new(std::collections::BTreeSet::new());
    let set_up = |pair: [usize; 2]| {
        assert!(pair[0] != pair[1] && pair.iter().all(|&it| it < 70));
        seated.lock().unwrap().insert(pair);
        Ok::<_, FightError>(race(1, [50, 50], 0))
    };
    Batch::new(2).round_robin(70, set_up).unwrap();
    assert_eq!(seated.lock().unwrap().len(), 70 * 69);
}

#[test]
fn neither_threads_nor_a_late_entrant_change_a_pairing() {
    let alone = league(&[20, 70, 40], Batch::new(101).threads(1));
    assert_eq!(alone, league(&[20, 70, 40], Batch::new(101).threads(5)));
    assert_eq!(alone.between(2, 1), league(&[20, 70, 40, 5], Batch::new(101)).between(2, 1));
}

#[test]
fn an_interrupted_round_robin_is_a_smaller_one() {
    let flag = AtomicBool::new(false);
    let stop = |played, _| flag.store(flag.load(Relaxed) || played > 500, Relaxed);
    let cut =
        league(&[20, 70, 40], Batch::new(100_000).threads(1).interrupt(&flag).progress(&stop));
    assert!((1..500).contains(&cut.fights_per_pairing()));
    assert_eq!(cut, league(&[20, 70, 40], Batch::new(cut.fights_per_pairing())));
}

#[test]
fn the_interval_of_a_standing_holds_with_two_fights_a_pairing() {
    let covers = |seed: &u64| {
        let standings = league(&[30; 20], Batch::new(2).seed(*seed).threads(1)).standings();
        let [low, high] = standings.iter().find(|it| it.entrant == 0).unwrap().score.ci95();
        (low..=high).contains(&chance_of_winning(30, 30))
    };
    assert!((0..100).filter(covers).count() >= 88);
}

#[test]
fn the_best_seeds_are_kept_apart_and_have_the_byes() {
    let seeds = |bracket: Bracket| {
        Vec::from_iter(bracket.lines().iter().map(|it| it.map_or(0, |it| bracket.seed_of(it))))
    };
    assert_eq!(seeds(Bracket::new(8)), [1, 8, 4, 5, 2, 7, 3, 6]);
    assert_eq!(seeds(Bracket::new(5)), [1, 0, 4, 5, 2, 0, 3, 0]);
    assert_eq!(seeds(Bracket::new(5).shuffled(3)), [1, 0, 4, 5, 2, 0, 3, 0]);
    assert_ne!(Bracket::new(20).shuffled(3).lines(), Bracket::new(20).lines());
}

#[test]
fn the_odds_of_three_entrants_are_those_worked_out_by_hand() {
    let results = league(&[30, 50, 60], Batch::new(400));
    let matches = |better, worse| {
        let score = results.between(better, worse);
        let [win, draw] = [score.wins, score.draws].map(|it| it as f64 / 400.0);
        let game = win + draw * (win + draw);
        game * game * (3.0 - 2.0 * game)
    };
    let prospects = Bracket::new(3).best_of(3).rematches(1).prospects(&results);
    let second = matches(1, 2);
    let expected = [
        (1.0, second * matches(0, 1) + (1.0 - second) * matches(0, 2)),
        (second, second * (1.0 - matches(0, 1))),
        (1.0 - second, (1.0 - second) * (1.0 - matches(0, 2))),
    ];
    for (prospect, (in_final, title)) in prospects.iter().zip(expected) {
        assert!((prospect.reach[1] - in_final).abs() + (prospect.title - title).abs() < 1e-12);
    }
}

#[test]
fn the_interval_of_a_lone_game_is_wilsons() {
    let results = league(&[30, 50], Batch::new(200));
    let [low, high] = Bracket::new(2).rematches(0).prospects(&results)[1].ci95;
    let wilson = results.between(1, 0).ci95();
    assert!((low - wilson[0]).abs() < 0.005 && (high - wilson[1]).abs() < 0.005);
}

#[test]
fn played_brackets_are_won_as_often_as_the_odds_say() {
    let paces = [45, 60, 50, 70, 65];
    let bracket = Bracket::new(5).best_of(3).rematches(1).shuffled(9);
    let prospects = bracket.prospects(&league(&paces, Batch::new(10_000)));
    let champions = Vec::from_iter((0..3000).map(|seed| cup(&bracket, &paces, seed).champion));
    for (entrant, prospect) in prospects.iter().enumerate() {
        let titles = champions.iter().filter(|&&it| it == entrant).count();
        assert!((titles as f64 / 3000.0 - prospect.title).abs() < 0.035);
    }
    assert!((prospects.iter().map(|it| it.title).sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn endless_draws_go_to_the_better_seed() {
    let bracket = Bracket::new(3).best_of(3).rematches(2).shuffled(4);
    let played = cup(&bracket, &[100; 3], 1);
    assert_eq!(bracket.seed_of(played.champion), 1);
    let fights = played.rounds.iter().flatten().map(|it| it.bouts.len());
    assert_eq!(Vec::from_iter(fights), [0, 6, 6]);
}

#[test]
fn the_fights_of_a_cell_can_be_played_again() {
    let paces = [20, 70, 40];
    let results = league(&paces, Batch::new(51).seed(7));
    let is_won = |&(seats, seed): &([usize; 2], u64)| {
        let summary = race(1, seats.map(|it| paces[it]), 0).fight(seed).finish(&mut ()).unwrap();
        summary.verdict.winner == Some(if seats[0] == 2 { Side::Fighter } else { Side::Rivals })
    };
    assert_eq!(results.fights(2, 0).count(), 51);
    assert_eq!(results.fights(2, 0).filter(is_won).count() as u64, results.between(2, 0).wins);
    assert_eq!(results.fights(1, 1).count(), 0);
}

#[test]
fn in_a_bracket_of_any_size_everyone_but_the_champion_loses_one_match() {
    for entrants in 2..40 {
        let bracket = Bracket::new(entrants).best_of(3).shuffled(entrants as u64);
        let played = cup(&bracket, &vec![50; entrants], 1);
        let matches = played.rounds.iter().flatten().filter(|it| it.sides.len() == 2);
        assert_eq!(matches.count(), entrants - 1);
        let standings = played.standings();
        assert_eq!(standings[0].entrant, played.champion);
        let places = [1, 2, 3, 3, 5, 5, 5, 5, 9].into_iter();
        assert!(standings.iter().zip(places).all(|(own, place)| own.place == place));
        let fights: u64 = standings.iter().map(|it| it.score.fights()).sum();
        assert_eq!((standings.len(), fights), (entrants, 2 * played.bouts().count() as u64));
    }
}
