use duelist_core::{Kind, Order, Value};
use duelist_worlds::ring::{Link, action, event, sense};

use crate::bout::{Bout, DUMMY};

const NONE: Value = Value::MAX;

const ACTOR: &str = "
    [moves]
    roll = { length = '3f', stamina = 25, untouchable = { from = '1f', to = '1f' } }
    parry = { length = '3f', parry = { from = '1f', to = '2f' } }
    drink = { length = '3f', charges = 3, restore = { health = 1 } }
    shoot = { length = '3f', shots = [{ at = '2f', damage = 0, speed = 30 }] }

    [moves.combo]
    length = '9f'
    advance = { speed = '10cm/f' }
    travel = [{ from = '6f', to = '7f', by = 1 }]
    hits = [
        { at = '5f', damage = 1, reach = 2, drain = 15 },
        { at = '7f', damage = 1, reach = 3, unblockable = true },
    ]";

/// The watcher is in seat 1, and sees two frames late.
fn watching(goal: &str) -> Bout {
    let mut bout = Bout::apart("8m", &[ACTOR, "body.sight_delay = '2f'"]);
    bout.start(0, goal);
    bout
}

#[test]
fn the_constants_match_the_schema() {
    let bout = Bout::new(&[ACTOR, DUMMY]);
    let schema = bout.schema(0);
    macro_rules! check {
        ($module:ident, $find:expr, $($name:ident)*) => {$(
            assert_eq!($find(&stringify!($name).to_lowercase()), $module::$name);
        )*};
    }
    let offset =
        |name: &str| schema.sense(&name.replace("rival_", "rival.")).unwrap().offset as usize;
    check!(sense, offset, DISTANCE ANGLE HP HEALTH STAMINA RADIUS ROOM_BEHIND AT_WALL CLOCK ENEMIES
        ENEMY_DISTANCE DANGER_IN RIVAL_HP RIVAL_STAMINA RIVAL_ANGLE RIVAL_ATTACKING RIVAL_GUARDING
        RIVAL_PARRYING RIVAL_HEALING RIVAL_DODGING RIVAL_STAGGERED RIVAL_HIT_IN RIVAL_FREE_IN
        RIVAL_REACH RIVAL_DRAIN RIVAL_BLOCKABLE HAS);
    let action = |name: &str| schema.action(name).unwrap();
    check!(action, action, APPROACH RETREAT STRAFE GUARD WAIT TURN GO_HOME REFILL);
    let event = |name: &str| {
        duelist_core::EventId(schema.events().iter().position(|it| it.name == name).unwrap() as u32)
    };
    check!(event, event, EFFECT EFFECT_ENDED DAMAGED STAGGERED BLOCKED GUARD_BROKEN PARRIED
        WAS_PARRIED LANDED RIVAL_ATTACKS RIVAL_SHOOTS RIVAL_HEALS);
    assert_eq!(schema.show_goal(&action::play(1, Link::Middle)), "parry(link: middle)");
}

#[test]
fn the_senses_are_ready_at_the_start() {
    let bout = Bout::apart("2m", &[ACTOR, DUMMY, DUMMY, "body.stamina = 7"]);
    for (seat, name, value) in [
        (0, "distance", 2000),
        (0, "hp", 1_000_000),
        (0, "radius", 250),
        (0, "room_behind", 9750),
        (0, "enemies", 3),
        (0, "enemy_distance 0", 2000),
        (0, "enemy_distance 2", 2500),
        (0, "cost roll", 25),
        (0, "charges drink", 3),
        (0, "rival.stamina", 100),
        (0, "rival.hit_in", NONE),
        (0, "danger_in", NONE),
        (3, "stamina", 7),
        (3, "enemies", 1),
        (3, "enemy_distance 1", NONE),
        (3, "rival.angle", 36_870),
    ] {
        assert_eq!(bout.sense(seat, name), value, "{name}");
    }
}

#[test]
fn what_the_rival_does_is_seen_late() {
    for (goal, name, frames) in [
        ("combo", "rival.attacking", 7),
        ("shoot", "rival.attacking", 2),
        ("roll", "rival.attacking", 0),
        ("roll", "rival.dodging", 3),
        ("parry", "rival.parrying", 2),
        ("drink", "rival.healing", 3),
    ] {
        let expected: Vec<_> =
            (0..12).map(|it| Value::from((2..2 + frames).contains(&it))).collect();
        assert_eq!(watching(goal).watch(1, name, 12), expected, "{name} in {goal}");
    }
    let mut bout = watching("guard");
    assert_eq!(bout.watch(1, "rival.guarding", 3), [0, 0, 1]);
    assert_eq!(bout.order(0, Order::Cancel).watch(1, "rival.guarding", 3), [1, 1, 0]);
}

#[test]
fn the_longest_delay_sees_nothing_early() {
    let mut bout = Bout::new(&[DUMMY, "body.sight_delay = '31f'"]);
    let seen = bout.start(0, "guard").watch(1, "rival.guarding", 40);
    assert_eq!(seen, [&[0; 31][..], &[1; 9]].concat());
}

#[test]
fn timings_are_corrected_for_the_delay() {
    let watch = |name| watching("combo").watch(1, name, 10);
    assert_eq!(watch("rival.hit_in"), [NONE, NONE, 2, 1, 2, 1, NONE, NONE, NONE, NONE]);
    assert_eq!(watch("rival.free_in"), [0, 0, 6, 5, 4, 3, 2, 1, 0, 0]);
    assert_eq!(watch("rival.reach"), [0, 0, 2100, 2000, 4000, 3500, 0, 0, 0, 0]);
    assert_eq!(watch("rival.drain"), [0, 0, 15, 15, 0, 0, 0, 0, 0, 0]);
    assert_eq!(watch("rival.blockable"), [0, 0, 1, 1, 0, 0, 0, 0, 0, 0]);
    assert_eq!(watching("combo").run(10).logged(Kind::Miss), [4, 6]);
}

#[test]
fn a_stagger_is_seen_with_the_time_that_it_has_left() {
    let jab = "body.sight_delay = '1f'
        moves.jab = { length = '1f', hits = [{ at = '1f', damage = 1, reach = 3 }] }";
    let watch =
        |name| Bout::apart("2m", &[jab, "body.stagger = '4f'"]).start(0, "jab").watch(0, name, 6);
    assert_eq!(watch("rival.staggered"), [0, 1, 1, 1, 1, 0]);
    assert_eq!(watch("rival.free_in"), [0, 3, 2, 1, 0, 0]);
}

#[test]
fn the_start_of_a_move_is_heard_after_the_delay() {
    let sightings = [event::RIVAL_ATTACKS, event::RIVAL_SHOOTS, event::RIVAL_HEALS];
    for (goal, expected) in [
        ("combo", [true, false, false]),
        ("shoot", [true, true, false]),
        ("drink", [false, false, true]),
        ("roll", [false; 3]),
    ] {
        let mut bout = watching(goal);
        bout.run(15);
        let expected = expected.map(|heard| Vec::from_iter(heard.then_some((3, 0))));
        assert_eq!(sightings.map(|id| bout.heard(1, id)), expected, "{goal}");
    }
}

#[test]
fn a_hit_that_breaks_a_guard_is_not_seen_as_blockable() {
    for (breaks_guard, blockable, drain) in [(false, 1, 15), (true, 0, 0)] {
        let hit =
            format!("at = '5f', damage = 1, reach = 2, drain = 15, breaks_guard = {breaks_guard}");
        let attacker = format!("moves.smash = {{ length = '9f', hits = [{{ {hit} }}] }}");
        let mut bout = Bout::apart("8m", &[&attacker, DUMMY]);
        bout.start(0, "smash").run(1);
        assert_eq!(bout.watch(1, "rival.blockable", 1), [blockable]);
        assert_eq!(bout.watch(1, "rival.drain", 1), [drain]);
    }
}
