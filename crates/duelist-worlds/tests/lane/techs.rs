//! Hits, damage, withering and healing.

use duelist_core::{Entry, Finish, Kind, Side, Value, Verdict};
use duelist_worlds::lane::{event, sense, site};

use crate::bout::*;

/// The left monster's only tech is at close range, with these fields.
fn with_tech(body: &str, tech: &str, rival: &str) -> Bout {
    Bout::new(&format!("[body]\n{body}\n[moves.it]\nrange = 'close'\n{tech}"), rival)
}

fn percent(percent: Value) -> Option<Question> {
    Some(Question::Chance(percent * 10_000))
}

#[test]
fn the_default_close_tech_lands() {
    let mut bout = Bout::new("", "");
    bout.frame(&[TECH], &[]);
    // 50 - 4, with levels and bonuses equal.
    assert_eq!(bout.asked(site::HIT), percent(46));
    assert_eq!(bout.asked(site::CRITICAL), percent(5));
    assert_eq!(bout.asked(site::WITHER), Some(Question::Range(-5, 5)));
    assert_eq!(bout.asked(site::DAMAGE), Some(Question::Range(-50, 50)));
    // 73 x 21 x 2 x 5000 x 5000 / (10000 x 10000) = 766.5
    let hit = Entry::new(LEFT, Kind::Hit, 1).on(RIGHT).by(766, 4234);
    assert_eq!(bout.last.log, [Entry::new(LEFT, Kind::Move, 1), hit]);
    assert_eq!([bout.state.guts(LEFT), bout.state.guts(RIGHT)], [50 - 24, 50 - 12]);
    assert_eq!(bout.clock(), 1 + 135);
    assert_eq!([bout.sense(RIGHT, sense::HP), bout.sense(LEFT, sense::RIVAL_HP)], [846_800; 2]);
    assert_eq!([bout.sense(LEFT, sense::UNHURT), bout.sense(RIGHT, sense::UNHURT)], [1, 0]);
    assert_eq!(bout.heard(), [[event(event::LANDED, 0)], [event(event::DAMAGED, 766)]]);
    assert_eq!(bout.heard(), [[], []]);
}

#[test]
fn a_miss_costs_the_guts_and_has_its_own_animation() {
    let mut bout = Bout::new("", "");
    bout.load(site::HIT, false);
    bout.frame(&[], &[TECH]);
    let miss = Entry::new(RIGHT, Kind::Miss, 1).on(LEFT);
    assert_eq!(bout.last.log, [Entry::new(RIGHT, Kind::Move, 1), miss]);
    assert_eq!([bout.state.life(LEFT), bout.state.guts(LEFT)], [5000, 50]);
    assert_eq!((bout.state.guts(RIGHT), bout.clock()), (26, 1 + 105));
    assert_eq!(bout.heard(), [[event(event::DODGED, 0)], [event(event::MISSED, 0)]]);
}

#[test]
fn a_critical_hit_is_half_as_strong_again() {
    let mut bout = Bout::new("body.fame = 79", "");
    bout.load(site::CRITICAL, true);
    bout.load(site::DAMAGE, -50);
    bout.frame(&[TECH], &[]);
    assert_eq!(bout.asked(site::CRITICAL), percent(5 + 7));
    // 766.5 x 3 / 2 = 1149.75
    assert_eq!(bout.last.log[1], Entry::new(LEFT, Kind::Critical, 1).on(RIGHT).by(1099, 3901));
}

#[test]
fn stats_and_guts_before_the_cost_set_the_odds_and_the_damage() {
    // The attacker has level 14 and a bonus of 50 / 4.5 = 11; the defender 9 and 50 / 11 = 4.
    let body = "power = 8000\nintelligence = 2000\nskill = 7499\nguts_rate = 19";
    let rival = "body = { defence = 3000, evasion = 4500, guts_rate = 6 }";
    // 73 x 30 x 2 x 8000 x 8000 x 111 / (10000 x 11000 x 104) = 2719.9
    // 73 x 30 x 2 x 2000 x 2000 x 111 / (10000 x 5000 x 104) = 373.98
    for (stat, damage) in [("power", 2719), ("intelligence", 373)] {
        let tech = format!("cost = 50\nforce = 30\naccuracy = -10\nstat = '{stat}'");
        let mut bout = with_tech(body, &tech, rival);
        bout.frame(&[TECH], &[]);
        assert_eq!(bout.asked(site::HIT), percent(50 - 10 + 4 * (14 - 9) + 11 - 4));
        assert_eq!(bout.state.life(RIGHT), 5000 - damage);
    }
}

#[test]
fn no_tech_is_sure_to_hit_or_to_miss() {
    for (accuracy, odds) in [(100, 99), (-100, 1)] {
        let mut bout = with_tech("", &format!("accuracy = {accuracy}"), "");
        bout.frame(&[TECH], &[]);
        assert_eq!(bout.asked(site::HIT), percent(odds));
    }
}

#[test]
fn a_confused_monster_is_easier_to_hit() {
    let mut bout = Bout::new("", "body.loyalty = 0");
    bout.load(site::CONFUSION, true);
    bout.frames(30, &[], &[]);
    bout.frame(&[TECH], &[]);
    assert_eq!(bout.asked(site::HIT), percent(46 + 23));
}

#[test]
fn a_hit_deals_at_least_1_unless_its_force_is_0() {
    for (force, drawn, damage) in [(1, -50, 1), (0, 50, 0)] {
        let mut bout = with_tech("", &format!("force = {force}"), "");
        bout.load(site::DAMAGE, drawn);
        bout.frame(&[TECH], &[]);
        assert_eq!(bout.state.life(RIGHT), 5000 - damage);
    }
}

#[test]
fn withering_never_gives_guts_or_takes_more_than_there_are() {
    for (wither, drawn, guts) in [(12, 5, 33), (2, -5, 50), (0, 5, 50), (99, 0, 0)] {
        let mut bout = with_tech("", &format!("wither = {wither}"), "");
        bout.load(site::WITHER, drawn);
        bout.frame(&[TECH], &[]);
        assert_eq!([bout.state.guts(RIGHT), bout.sense(LEFT, sense::RIVAL_GUTS)], [guts; 2]);
    }
}

#[test]
fn a_tech_needs_its_slot_its_guts_and_its_range() {
    for (cost, slot, launched) in [(50, 0, true), (51, 0, false), (0, 1, false), (0, -1, false)] {
        let mut bout = with_tech("", &format!("cost = {cost}"), "");
        bout.frame(&[tech(slot)], &[]);
        assert_eq!(!bout.last.log.is_empty(), launched);
    }
    let mut bout = Bout::new("body.back_speed = 100", "");
    bout.frames(4, &[BACK], &[]);
    bout.frame(&[TECH], &[]);
    assert_eq!((bout.state.gap(), bout.kinds()), (690_000, vec![]));
}

#[test]
fn a_tech_after_a_step_is_of_the_new_range() {
    let mut bout = Bout::at_gap(180.0);
    bout.frame(&[FORWARD, TECH], &[]);
    assert_eq!(bout.last.log[0], Entry::new(LEFT, Kind::Move, 0));
}

#[test]
fn a_tech_ends_the_turn_and_the_frame() {
    let mut bout = Bout::new("", "");
    bout.frame(&[TECH, TECH, FORWARD], &[FORWARD]);
    assert_eq!((bout.state.gap(), bout.state.guts(LEFT)), (290_000, 26));
    assert_eq!(bout.last.turns.len(), 1);
}

#[test]
fn stealing_heals_the_life_that_was_removed() {
    let mut bout = with_tech("", "effect = 'steal'", "body.life = 300");
    bout.frame(&[], &[TECH]);
    let verdict = bout.frame(&[TECH], &[]);
    assert_eq!(bout.kinds(), [Kind::Move, Kind::Hit, Kind::Heal, Kind::Knockout]);
    assert_eq!(bout.last.log[2], Entry::new(LEFT, Kind::Heal, 0).by(300, 5000 - 766 + 300));
    assert_eq!(verdict.unwrap().winner, Some(Side::Fighter));
}

#[test]
fn recovering_heals_a_fifth_up_to_the_starting_life() {
    let mut bout = with_tech("life = 3004", "effect = 'recover'\ncost = 0\nhit_frames = 40", "");
    bout.frame(&[], &[TECH]);
    for (restored, life, unhurt) in [(600, 2838, 0), (166, 3004, 1)] {
        let before = bout.clock();
        bout.frame(&[TECH], &[]);
        assert_eq!(bout.last.log[1..], [Entry::new(LEFT, Kind::Heal, 0).by(restored, life)]);
        assert_eq!((bout.asked(site::HIT), bout.clock() - before), (None, 41));
        assert_eq!(bout.sense(LEFT, sense::UNHURT), unhurt);
    }
}

#[test]
fn a_knockout_ends_the_fight_at_once() {
    let mut bout = Bout::new("body.life = 700", "");
    let verdict = Some(Verdict { winner: Some(Side::Rivals), finish: Finish::Knockout });
    assert_eq!(bout.frame(&[], &[TECH]), verdict);
    let hit = Entry::new(RIGHT, Kind::Hit, 1).on(LEFT).by(700, 0);
    assert_eq!(bout.last.log[1..], [hit, Entry::new(RIGHT, Kind::Knockout, 1).on(LEFT)]);
    assert_eq!(bout.frame(&[TECH], &[]), verdict);
    assert_eq!((bout.clock(), bout.last.turns.len()), (1, 0));
}

#[test]
fn the_strongest_possible_hit_does_not_overflow() {
    let rival = "body = { life = 12000, defence = 1 }";
    let mut bout = with_tech("power = 12000\nguts_rate = 19", "force = 999", rival);
    bout.load(site::CRITICAL, true);
    bout.frames(1000, &[], &[]);
    bout.frame(&[TECH], &[]);
    assert_eq!(bout.last.log[1].amount, 12_000);
}

#[test]
fn a_monster_that_is_denied_its_turn_hears_the_last_16_events() {
    let mut bout = with_tech("", "cost = 0\nforce = 1\nwither = 0\nhit_frames = 0", "");
    for drawn in 0..20 {
        bout.load(site::DAMAGE, drawn);
        bout.frame(&[TECH], &[]);
    }
    // Force 1 deals 36, plus the draw.
    let last_16: Vec<_> = (4..20).map(|drawn| event(event::DAMAGED, 36 + drawn)).collect();
    assert_eq!(bout.heard()[1], last_16);
}
