//! Seeded dice against arithmetic.

use duelist_core::{CERTAIN, Dice, SeededDice, Site, Value};

const HERE: Site = Site(0);
const DRAWS: usize = 100_000;

/// Each result comes up as often as `odds` says, to within five standard errors.
#[track_caller]
fn assert_odds(odds: &[f64], mut draw: impl FnMut(&mut SeededDice) -> usize) {
    let mut dice = SeededDice::new(7, 0);
    let mut counts = vec![0.0; odds.len()];
    (0..DRAWS).for_each(|_| counts[draw(&mut dice)] += 1.0);
    for (count, odds) in counts.iter().zip(odds) {
        let expected = odds * DRAWS as f64;
        assert!((count - expected).abs() <= 5.0 * (expected * (1.0 - odds)).sqrt(), "{counts:?}");
    }
}

#[test]
fn a_chance_comes_up_at_its_odds() {
    for (odds, share) in [(-5, 0.0), (0, 0.0), (300_000, 0.3), (CERTAIN, 1.0), (Value::MAX, 1.0)] {
        assert_odds(&[1.0 - share, share], |dice| dice.chance(HERE, odds).into());
    }
}

#[test]
fn a_pick_follows_the_weights_above_zero() {
    assert_odds(&[0.0, 0.1, 0.0, 0.6, 0.3], |dice| dice.pick(HERE, &[0, 1, -9, 6, 3]).unwrap());
    assert_odds(&[0.25; 4], |dice| dice.pick(HERE, &[Value::MAX; 4]).unwrap());
}

#[test]
fn a_pick_without_weight_chooses_nothing() {
    let mut dice = SeededDice::new(1, 0);
    assert_eq!([dice.pick(HERE, &[]), dice.pick(HERE, &[0, -1])], [None, None]);
}

#[test]
fn a_range_is_even_and_includes_both_ends() {
    assert_odds(&[0.2; 5], |dice| (dice.range(HERE, -2, 2) + 2) as usize);
    assert_odds(&[0.5; 2], |dice| (dice.range(HERE, Value::MIN, Value::MAX) < 0).into());
}

#[test]
fn a_backward_range_gives_its_low_end() {
    assert_eq!(SeededDice::new(1, 0).range(HERE, 5, -5), 5);
}

#[test]
fn every_question_takes_one_draw() {
    let mut dice = [(); 3].map(|()| SeededDice::new(3, 0));
    dice[0].chance(HERE, 0);
    dice[1].pick(HERE, &[]);
    dice[2].range(HERE, 1, 1000);
    assert!(dice[0] == dice[1] && dice[1] == dice[2] && dice[2] != SeededDice::new(3, 0));
}

#[test]
fn neighbouring_seeds_and_streams_are_independent() {
    let coin = |seed, stream| usize::from(SeededDice::new(seed, stream).chance(HERE, CERTAIN / 2));
    let mut seed = 0;
    assert_odds(&[0.125; 8], |_| {
        seed += 2;
        coin(seed, 0) * 4 + coin(seed, 1) * 2 + coin(seed + 1, 0)
    });
}
