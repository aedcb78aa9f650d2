use duelist_core::{
    Kind, Order,
    Progress::{Failed, Succeeded},
};

use crate::{
    bout::{Bout, DUMMY},
    walking::BLINKER,
};

const SWORD: &str = "
    [moves.slash]
    length = '30f'
    stamina = 30
    combo = '20f'
    hits = [{ at = '15f', damage = 10, reach = 2.2 }]";

fn duel() -> Bout {
    Bout::apart("2m", &[SWORD, DUMMY])
}

#[test]
fn a_move_keeps_its_timetable() {
    let mut bout = duel();
    bout.run(3).start(0, "slash").run(40);
    assert_eq!(bout.logged(Kind::Move), [3]);
    assert_eq!(bout.logged(Kind::Hit), [3 + 14]);
    assert_eq!(bout.turns(0, |turn| turn.started), [4]);
    assert_eq!(bout.turns(0, |turn| turn.committed), Vec::from_iter(4..33));
    assert_eq!(bout.endings(0), [(33, Succeeded)]);
    assert_eq!(bout.body(0).stamina(), 70);
}

#[test]
fn cancelling_drops_the_goal_but_not_the_move() {
    let mut bout = duel();
    bout.start(0, "slash").run(5).order(0, Order::Cancel).run(40);
    assert_eq!(bout.logged(Kind::Hit), [14]);
    assert_eq!(bout.endings(0), []);
}

#[test]
fn a_new_goal_waits_for_the_body_and_hears_nothing_of_the_old_one() {
    let mut bout = duel();
    bout.start(0, "slash").run(5).start(0, "slash").run(60);
    assert_eq!(bout.logged(Kind::Move), [0, 30]);
    assert_eq!(bout.turns(0, |turn| turn.started), [1, 31]);
    assert_eq!(bout.endings(0), [(60, Succeeded)]);
}

#[test]
fn only_a_follow_up_cuts_in_and_only_into_a_lead() {
    for (first, second, begins) in [
        ("opener", "middle", 20),
        ("middle", "finisher", 20),
        ("opener", "solo", 30),
        ("opener", "opener", 30),
        ("solo", "finisher", 30),
        ("finisher", "middle", 30),
    ] {
        let mut bout = duel();
        bout.start(0, &format!("slash link={first}")).run(5);
        bout.start(0, &format!("slash link={second}")).run(40);
        assert_eq!(bout.logged(Kind::Move), [0, begins], "{first}, then {second}");
    }
}

#[test]
fn an_opener_ends_its_goal_at_the_combo_frame_and_plays_on() {
    let mut bout = duel();
    bout.start(0, "slash link=opener").run(40);
    assert_eq!(bout.endings(0), [(20, Succeeded)]);
    assert_eq!(bout.turns(0, |turn| turn.committed), Vec::from_iter(1..30));
}

#[test]
fn a_move_succeeds_if_it_lands_or_ends_within_reach() {
    for (distance, reach, ending) in
        [("2m", "1m", Succeeded), ("3m", "3m", Succeeded), ("3m", "2.999m", Failed)]
    {
        let mut bout = Bout::apart(distance, &[SWORD, DUMMY]);
        bout.start(0, &format!("slash reach={reach}")).run(31);
        assert_eq!(bout.endings(0), [(30, ending)]);
    }
}

#[test]
fn a_move_fails_without_stamina_or_charges() {
    for (limit, charges) in [("stamina = 50", i32::MAX), ("charges = 2", 0)] {
        let mut bout = Bout::new(&[&format!("moves.sip = {{ length = '1f', {limit} }}"), DUMMY]);
        bout.start(0, "sip").run(1).start(0, "sip").run(1).start(0, "sip").run(2);
        assert_eq!(bout.endings(0), [(1, Succeeded), (2, Succeeded), (3, Failed)]);
        assert_eq!(bout.turns(0, |turn| turn.started), [1, 2]);
        assert_eq!(bout.sense(0, "charges sip"), charges);
    }
}

#[test]
fn a_move_that_needs_room_fails_if_it_would_cross_the_wall() {
    for (by, ending) in [(5.75, (4, Succeeded)), (5.8, (1, Failed))] {
        let there_and_back = format!(
            "moves.hop = {{ length = '4f', needs_room = true, travel = [
                {{ from = '1f', to = '2f', by = {by}, toward = 'behind' }},
                {{ from = '3f', to = '4f', by = {by} }}] }}"
        );
        let mut bout = Bout::new(&[&there_and_back, DUMMY]);
        assert_eq!(bout.start(0, "hop").run(6).endings(0), [ending]);
    }
}

#[test]
fn aiming_lasts_until_the_target_is_ahead_or_the_time_is_up() {
    for (aim, frames) in [("0f", 0), ("5f", 5), ("60f", 14)] {
        let mut bout = Bout::apart("2m", &[SWORD, BLINKER]);
        bout.start(1, "blink").run(1).start(0, &format!("slash aim={aim}")).run(20);
        assert_eq!(bout.logged(Kind::Move), [0, 1 + frames]);
        assert_eq!(bout.turns(0, |turn| turn.started), [2 + frames]);
    }
}

#[test]
fn a_move_tracks_up_to_its_first_attack_unless_it_says_otherwise() {
    let hits =
        "hits = [{ at = '4f', damage = 0, reach = 0 }, { at = '8f', damage = 0, reach = 0 }]";
    for (fields, turned) in [(hits, 4), ("track = '2f'", 2), ("steady = true", 10)] {
        let file = format!("moves.spin = {{ length = '10f', turn_rate = '10deg/f', {fields} }}");
        let mut bout = Bout::apart("2m", &[&file, BLINKER]);
        bout.start(1, "blink").run(1).start(0, "spin").run(10);
        assert!(bout.sense(0, "angle").abs().abs_diff(180_000 - turned * 10_000) <= 1, "{fields}");
    }
}

#[test]
fn a_move_advances_before_its_first_hit_while_the_target_is_far() {
    let file = format!("{SWORD}\nadvance = {{ speed = '8cm/f', until = 1.5 }}");
    for (distance, steps) in [("5m", 14), ("2m", 7), ("1.5m", 0)] {
        let mut bout = Bout::apart(distance, &[&file, DUMMY]);
        bout.start(0, "slash").run(30).assert_at(0, -0.08 * steps as f32, 0.0);
    }
}

#[test]
fn travel_follows_the_facing_and_can_stop_short() {
    for (fields, x, y) in [
        ("toward = 'ahead'", -2.0, 0.0),
        ("toward = 'behind'", 2.0, 0.0),
        ("toward = 'left'", 0.0, -2.0),
        ("toward = 'right'", 0.0, 2.0),
        ("stop = 1.7", -1.3, 0.0),
    ] {
        let file = format!(
            "moves.hop = {{ length = '9f', track = '0f', travel = [
                {{ from = '3f', to = '6f', by = 2, {fields} }}] }}"
        );
        let mut bout = Bout::apart("3m", &[&file, DUMMY]);
        bout.start(0, "hop").run(2).assert_at(0, 0.0, 0.0);
        bout.run(4).assert_at(0, x, y);
        bout.run(3).assert_at(0, x, y);
    }
}

#[test]
fn a_warp_faces_the_target_and_finds_a_free_side() {
    let mut bout = Bout::apart("3m", &[BLINKER, DUMMY]);
    bout.start(0, "blink").run(1).assert_at(0, -5.0, 0.0);
    assert_eq!((bout.sense(0, "angle"), bout.sense(0, "rival.angle")), (0, 180_000));

    let mut bout = Bout::apart("9.75m", &[BLINKER, DUMMY]);
    bout.start(0, "blink").run(1);
    assert!((1900..=2000).contains(&bout.sense(0, "distance")));
}

#[test]
fn a_move_can_be_aimed_at_another_enemy_and_keeps_that_target() {
    let mut bout = Bout::apart("2m", &[SWORD, DUMMY, DUMMY, DUMMY]);
    assert_eq!(bout.body(0).target().0, 2);
    assert_eq!(bout.start(0, "slash at=2").run(29).body(0).target().0, 3);
    assert_eq!((bout.sense(0, "distance"), bout.sense(0, "angle")), (2500, 0));
    assert_eq!(bout.run(1).body(0).target().0, 2);
}
