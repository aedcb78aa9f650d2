use duelist_core::{
    ActionId, Finish, Goal, Order,
    Progress::{Failed, Succeeded},
    Verdict,
};
use duelist_worlds::ring::action;

use crate::bout::{Bout, DUMMY};

/// Puts itself 2m behind its target in one frame.
pub(crate) const BLINKER: &str =
    "moves.blink = { length = '1f', warp = { at = '1f', to = 'behind', distance = 2 } }";

#[test]
fn the_first_fighter_takes_the_post_of_the_default_arena() {
    let bout = Bout::new(&[DUMMY, DUMMY]);
    bout.assert_at(0, 4.0, 0.0);
    bout.assert_at(1, -6.0, 0.0);
}

#[test]
fn the_first_arena_hosts_and_rivals_start_abreast_facing_their_target() {
    let bout = Bout::new(&[DUMMY, DUMMY, "arena = { post = 1, entry = 2 }", "arena.post = 7"]);
    bout.assert_at(0, -2.0, 0.0);
    for (seat, y) in [(1, -1.5), (2, 0.0), (3, 1.5)] {
        bout.assert_at(seat, 1.0, y);
    }
    assert_eq!([0, 1, 2, 3].map(|seat| bout.sense(seat, "angle")), [0; 4]);
    assert_eq!(bout.body(0).target().0, 2);
}

#[test]
fn running_out_of_time_is_a_draw() {
    let mut bout = Bout::new(&["arena.time_limit = '10f'", DUMMY]);
    assert_eq!(bout.run(9).verdict, None);
    assert_eq!(bout.run(1).verdict, Some(Verdict { winner: None, finish: Finish::Time }));
    assert_eq!(bout.run(1).sense(0, "clock"), 10);
}

#[test]
fn an_approach_takes_full_steps_until_it_is_near_enough() {
    for (goal, frames, distance) in [
        ("approach to=2m", 10, 2000),
        ("approach to=1.95m", 11, 1900),
        ("approach to=2m run=true", 5, 2000),
    ] {
        let mut bout = Bout::apart("3m", &[DUMMY, DUMMY]);
        bout.start(0, goal).run(20);
        assert_eq!(bout.endings(0), [(frames, Succeeded)]);
        assert_eq!(bout.turns(0, |turn| turn.started), [1]);
        assert_eq!(bout.sense(0, "distance"), distance);
    }
}

#[test]
fn an_approach_to_less_than_touching_ends_on_touching_and_shoves_nobody() {
    let mut bout = Bout::apart("3m", &["body.walk_speed = '7m/f'", DUMMY]);
    bout.start(0, "approach to=0m").run(3);
    assert_eq!(bout.endings(0), [(1, Succeeded)]);
    bout.assert_at(0, -2.5, 0.0);
    bout.assert_at(1, -3.0, 0.0);
}

#[test]
fn turning_takes_time_and_an_idle_body_does_not_turn() {
    // From 180deg at 12deg a frame, 15deg and 20deg are both passed on the 14th frame.
    for goal in ["turn", "approach to=5m"] {
        let mut bout = Bout::apart("3m", &[DUMMY, BLINKER]);
        assert_eq!(bout.start(1, "blink").run(5).sense(0, "angle"), 180_000);
        bout.start(0, goal).run(20);
        assert_eq!(bout.endings(0), [(5 + 14, Succeeded)]);
        assert!(bout.sense(0, "angle").abs().abs_diff(12_000) <= 1);
        bout.assert_at(0, 0.0, 0.0);
    }
}

#[test]
fn a_retreat_ends_at_its_distance_or_at_the_wall() {
    let mut bout = Bout::apart("3m", &["body.back_speed = '25cm/f'", DUMMY]);
    bout.start(0, "retreat to=4m").run(10);
    assert_eq!((bout.sense(0, "room_behind"), bout.sense(0, "at_wall")), (8750, 0));
    bout.start(0, "retreat to=50m").run(50);
    assert_eq!(bout.endings(0), [(4, Succeeded), (10 + 35, Succeeded)]);
    assert_eq!((bout.sense(0, "room_behind"), bout.sense(0, "at_wall")), (0, 1));
    bout.assert_at(0, 9.75, 0.0);
}

#[test]
fn a_strafe_circles_at_one_distance() {
    // A chord as long as the radius spans 60deg.
    let strafer = "body = { strafe_speed = '3m/f', turn_rate = '90deg/f' }";
    for (side, sign) in [("left", 1), ("right", -1)] {
        let mut bout = Bout::apart("3m", &[strafer, DUMMY]);
        bout.start(0, &format!("strafe side={side}")).run(1);
        assert_eq!(bout.sense(1, "angle"), sign * 60_000);
        assert_eq!(bout.sense(0, "rival.angle"), sign * 60_000);
        assert_eq!(bout.watch(0, "distance", 5), [3000; 5]);
        bout.assert_at(0, 0.0, 0.0);
        assert_eq!(bout.endings(0), []);
    }
}

#[test]
fn a_body_slides_along_the_wall() {
    let mut bout = Bout::new(&[
        "arena = { post = 9.75, entry = 0 }
        moves.hop = { length = '9f', track = '0f', travel = [
            { from = '1f', to = '9f', by = 1, toward = 'behind' },
            { from = '1f', to = '9f', by = 1, toward = 'right' }] }",
        DUMMY,
    ]);
    let position = bout.start(0, "hop").run(9).body(0).position();
    assert!((position.length() - 9.75).abs() < 0.001 && position.y > 0.9, "{position}");
}

#[test]
fn a_body_slides_round_another() {
    let mut bout = Bout::apart(
        "1m",
        &[
            "moves.rush = { length = '31f', track = '0f', travel = [
            { from = '1f', to = '1f', by = 0.2, toward = 'right' },
            { from = '2f', to = '31f', by = 3 }] }",
            DUMMY,
        ],
    );
    let nearest = bout.start(0, "rush").watch(0, "distance", 31).into_iter().min().unwrap();
    // A 10cm stride along the tangent ends at most 1cm clear of the other body.
    assert!((500..=510).contains(&nearest), "{nearest}");
    assert!(bout.body(0).position().x < -2.0);
    bout.assert_at(1, -1.0, 0.0);
}

#[test]
fn going_home_ends_on_the_starting_spot() {
    let mut bout = Bout::new(&["body.run_speed = '25cm/f'", DUMMY]);
    bout.start(0, "approach to=9.25m run=true").run(3).start(0, "go_home").run(20);
    assert_eq!(bout.endings(0), [(3, Succeeded), (3 + 8, Succeeded)]);
    bout.assert_at(0, 4.0, 0.0);
}

#[test]
fn stamina_returns_only_while_standing_or_walking_without_a_guard() {
    let tired = "body.stamina_regen = 2\nmoves.tire = { length = '1f', stamina = 50 }";
    for (goal, gain) in [
        ("wait", 10),
        ("approach to=1m", 10),
        ("approach to=1m run=true", 0),
        ("strafe side=left guard=true", 0),
        ("guard", 0),
    ] {
        let mut bout = Bout::new(&[tired, DUMMY]);
        bout.start(0, "tire").run(1).start(0, goal).run(5);
        assert_eq!(bout.body(0).stamina(), 50 + gain, "{goal}");
        assert_eq!(bout.order(0, Order::Cancel).run(40).body(0).stamina(), 100);
    }
}

#[test]
fn a_goal_that_makes_no_sense_fails() {
    for goal in [
        Goal::new(ActionId(u32::MAX), &[]),
        Goal::new(action::REFILL, &[]),
        Goal::new(action::STRAFE, &[-1]),
        Goal::new(action::FIRST_MOVE, &[4]),
        Goal::new(action::FIRST_MOVE, &[0, 0, 0, 1]),
    ] {
        let mut bout = Bout::new(&[BLINKER, DUMMY]);
        assert_eq!(bout.order(0, Order::Start(goal)).run(3).endings(0), [(1, Failed)]);
    }
}
