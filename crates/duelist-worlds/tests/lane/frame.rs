//! The order of a frame, guts, confusion and the clock.

use duelist_core::{Digest, Entry, Finish, Kind, Side, Verdict, World};
use duelist_worlds::lane::{sense, site};

use crate::bout::*;

fn on_time(winner: Option<Side>) -> Option<Verdict> {
    Some(Verdict { winner, finish: Finish::Time })
}

#[test]
fn a_coin_orders_the_turns_and_the_second_sees_the_first() {
    for (coin, seats) in [(true, [LEFT, RIGHT]), (false, [RIGHT, LEFT])] {
        let mut bout = Bout::new("", "");
        bout.load(site::FIRST_TURN, coin);
        bout.frame(&[FORWARD], &[FORWARD]);
        assert_eq!(bout.last.asked, [(site::FIRST_TURN, Question::Chance(500_000))]);
        let seen = bout.last.turns.iter().map(|turn| (turn.seat, turn.senses[sense::GAP]));
        assert_eq!(seen.collect::<Vec<_>>(), [(seats[0], 290_000), (seats[1], 287_000)]);
    }
}

#[test]
fn a_point_of_guts_returns_every_g_free_frames_up_to_99() {
    let mut bout = Bout::new("body.guts_rate = 6", "body.guts_rate = 19");
    bout.frames(5, &[], &[]);
    assert_eq!(bout.state.guts(LEFT), 50);
    bout.frames(1, &[], &[]);
    assert_eq!(bout.last.turns[0].senses[sense::GUTS], 51);
    bout.frames(374, &[], &[]);
    assert_eq!([bout.state.guts(LEFT), bout.state.guts(RIGHT)], [99, 50 + 380 / 19]);
}

#[test]
fn only_the_clock_runs_through_an_animation() {
    let mut bout = Bout::new("", "");
    bout.frame(&[TECH], &[]);
    bout.frames(10, &[], &[]);
    assert_eq!((bout.state.guts(LEFT), bout.last.turns[0].senses[sense::CLOCK]), (26, 145));
    bout.frame(&[], &[]);
    assert_eq!(bout.state.guts(LEFT), 27);
}

#[test]
fn loyalty_is_tested_every_30th_free_frame_of_a_clear_head() {
    let mut bout = Bout::new("", "body.loyalty = 25");
    let mut tested = Vec::new();
    for frame in 1..=130 {
        bout.load(site::CONFUSION, frame == 60);
        bout.frame(&[], &[]);
        tested.extend(bout.asked(site::CONFUSION).map(|question| (frame, question)));
    }
    // (100 - 25) / 10 rounds down to 7.
    assert_eq!(tested, [30, 60, 120].map(|frame| (frame, Question::Chance(70_000))));
}

#[test]
fn confusion_lasts_60_free_frames() {
    let mut bout = Bout::new("body.loyalty = 0", "");
    let mut confused = Vec::new();
    let mut log = Vec::new();
    for frame in 1..=130 {
        bout.load(site::CONFUSION, frame == 30);
        bout.frame(&[], &[]);
        let own = bout.last.turns[0].senses[sense::CONFUSED];
        assert_eq!(own, bout.last.turns[1].senses[sense::RIVAL_CONFUSED]);
        confused.extend((own == 1).then_some(frame));
        log.extend(bout.last.log.iter().map(|&entry| (frame, entry)));
    }
    assert_eq!(confused, (30..90).collect::<Vec<_>>());
    let entry = |kind| Entry::new(LEFT, kind, 0);
    assert_eq!(log, [(30, entry(Kind::Effect)), (90, entry(Kind::EffectEnd))]);
}

#[test]
fn equal_shares_after_60_seconds_are_a_draw() {
    let mut bout = Bout::new("body.life = 100", "body.life = 9000");
    bout.frames(1799, &[], &[]);
    assert_eq!((bout.frame(&[], &[]), bout.clock()), (on_time(None), 1800));
}

#[test]
fn a_tech_on_the_last_frame_counts_and_the_clock_stops_at_the_limit() {
    let mut bout = Bout::new("", "");
    bout.frames(1799, &[], &[]);
    assert_eq!(bout.frame(&[], &[TECH]), on_time(Some(Side::Rivals)));
    assert_eq!((bout.clock(), bout.sense(RIGHT, sense::CLOCK)), (1800, 1800));
}

#[test]
fn the_larger_share_wins_and_not_the_larger_life() {
    // Each loses 1: 11999/12000 beats 11998/11999, though both are 99.9916%.
    let jab = "moves.jab = { range = 'close', force = 1, hit_frames = 0 }";
    let mut bout = Bout::new(
        &format!("{jab}\nbody.life = 11999\narena.time_limit = '2f'"),
        &format!("{jab}\nbody.life = 12000"),
    );
    bout.load(site::DAMAGE, -50);
    bout.frame(&[TECH], &[]);
    assert_eq!(bout.frame(&[], &[TECH]), on_time(Some(Side::Rivals)));
    assert_eq!(bout.sense(LEFT, sense::HP), bout.sense(RIGHT, sense::HP));

    let mut bout = Bout::new("body.life = 100\narena.time_limit = '1f'", "");
    assert_eq!(bout.frame(&[TECH], &[]), on_time(Some(Side::Fighter)));
}

#[test]
fn the_first_fighter_with_an_arena_sets_it() {
    for (left, limit) in [("", 30), ("arena.time_limit = '2s'", 60), ("[arena]", 1800)] {
        let mut bout = Bout::new(left, "arena.time_limit = '1s'");
        while bout.frame(&[], &[]).is_none() {}
        assert_eq!(bout.clock(), limit);
    }
}

#[test]
fn the_digest_tells_final_states_apart() {
    let digest_after = |left: &[_], right: &[_]| {
        let mut bout = Bout::new("", "");
        let mut digest = Digest::default();
        bout.frame(left, right);
        bout.lane.digest(&bout.state, &mut digest);
        digest.finish()
    };
    let ends = [&[][..], &[FORWARD], &[DASH], &[TECH]];
    let digests = ends.iter().flat_map(|left| ends[..3].iter().map(|it| digest_after(it, left)));
    assert_eq!(digests.collect::<std::collections::BTreeSet<_>>().len(), 12);
}
