//! Every attack has a turn time of 0, so it begins with the target where he chose it for being.

use std::fs;

use duelist::Lineup;
use tempfile::TempDir;

use crate::artorias::record::{Deed::Move, PLAIN, Record, record};

const BACKSTEP_SPIN: u32 = 3008;
const WATER_SPLASH: u32 = 3012;

/// It appears beside him once, as one of his moves ends, and stands still before and after.
const STATUE_BRAIN: &str = "world ring
var placed = false
plan {
    if not placed and rival.free_in == 2f and chance 50% { placed = true; queue appear }
}";

/// Fights with a statue that appears on this side of him, at this distance.
fn against_a_statue(side: &str, distance: &str) -> Vec<Record> {
    let body = format!(
        "brain = 'statue.brain'
        body.health = 100000
        moves.appear = {{ length = '1f', warp = {{ at = '1f', to = '{side}', distance = '{distance}' }} }}"
    );
    let folder = TempDir::new().unwrap();
    let statue = folder.path().join("statue.toml");
    fs::write(folder.path().join("statue.brain"), STATUE_BRAIN).unwrap();
    fs::write(&statue, body).unwrap();
    record(Lineup::new("artorias").rival(statue.to_str().unwrap()).set("time_limit", "15s"), 50)
}

/// The angle to the target, in degrees, whenever this move began.
fn angles_at_the_start(fights: &[Record], id: u32) -> Vec<f64> {
    let mut angles = Vec::new();
    for fight in fights {
        for played in fight.all(Move(id)) {
            let [_, angle] = fight.sight(played.frame).unwrap();
            angles.push(angle);
        }
    }
    angles
}

#[track_caller]
fn assert_both_begin_as_chosen(fights: &[Record]) {
    let spins = angles_at_the_start(fights, BACKSTEP_SPIN);
    let splashes = angles_at_the_start(fights, WATER_SPLASH);
    println!("{} spins and {} splashes", spins.len(), splashes.len());
    assert!(spins.len() >= 100 && splashes.len() >= 30);
    assert!(spins.iter().all(|angle| angle.abs() > 60.0), "{spins:?}");
    assert!(splashes.iter().all(|angle| (-150.0..=-30.0).contains(angle)), "{splashes:?}");
    for side in [-150.0..-60.0, 60.0..150.0] {
        assert!(spins.iter().any(|angle| side.contains(angle)), "no spin at {side:?}");
    }
    assert!(spins.iter().any(|angle| angle.abs() > 150.0), "no spin at a target behind him");
}

#[test]
fn the_spin_and_the_splash_begin_with_a_still_rival_out_of_his_front() {
    let mut fights = Vec::new();
    for side in ["ahead", "left", "right", "behind"] {
        for distance in ["1.2m", "2m", "2.9m", "5m"] {
            fights.extend(against_a_statue(side, distance));
        }
    }
    assert_both_begin_as_chosen(&fights);
}

#[test]
fn they_begin_so_against_the_hunter_too() {
    assert_both_begin_as_chosen(&PLAIN);
}
