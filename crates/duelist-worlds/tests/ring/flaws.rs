use duelist_core::World;
use duelist_worlds::{
    Length,
    ring::{Fighter, Ring},
};

use crate::bout::{DUMMY, ring};

fn flaws(files: &[&str]) -> Vec<String> {
    let flaws = ring(files).unwrap_err().into_iter();
    flaws.map(|it| format!("{} {}: {}", it.seat.0, it.path.join("."), it.message)).collect()
}

#[test]
fn each_flaw_is_reported_once_at_its_place() {
    for (file, flaw) in [
        ("arena.radius = 0", "arena.radius: an arena cannot be 0m in radius"),
        ("arena.radius = 5", "arena.entry: the entry, 6m from the centre, is outside the arena"),
        ("arena.time_limit = 0", "arena.time_limit: `time_limit` is no time at all"),
        ("body.health = 0", "body.health: the fighter would start knocked out"),
        ("body.health = 4000000000", "body.health: `health` is out of range"),
        ("body.radius = 0", "body.radius: the body takes up no room"),
        ("body.radius = 7", "body.radius: `f0` does not fit inside the wall where it starts"),
        ("body.guard_width = -1", "body.guard_width: `guard_width` is out of range"),
        ("body.sight_delay = '32f'", "body.sight_delay: a sight delay of 32f is too long"),
        ("body.effects = [9]", "body.effects.0: no effect is called `9`"),
        ("moves.a = { length = 0, combo = '1f' }", "moves.a.length: `length` is no time at all"),
        ("moves.a.length = '90000s'", "moves.a.length: `length` is out of range"),
        ("moves.guard.length = '1f'", "moves.guard: `guard` is an action of the ring"),
        ("moves.3rd.length = '1f'", "moves.3rd: a brain could not write the move name `3rd`"),
        ("effects.07 = {}", "effects.07: a brain could not write the effect name `07`"),
        ("effects.7.id = 8", "effects.7.id: the effect `7` cannot have the id 8"),
        ("effects = { 7 = {}, b.id = 7 }", "effects.b.id: `7` already has the id 7"),
        ("effects.a-b = {}", "effects.a-b: a brain could not write the effect name `a-b`"),
        ("effects = { a.id = 1, b.id = 1 }", "effects.b.id: `a` already has the id 1"),
        ("effects.a.then = 'a'", "effects.a.then: an effect that never runs out has no successor"),
        ("effects.a.replaces = ['a']", "effects.a.replaces.0: an effect cannot replace itself"),
    ] {
        assert_eq!(flaws(&[file, DUMMY]), [format!("0 {flaw}")]);
    }
}

#[test]
fn the_parts_of_a_move_are_checked() {
    for (field, flaw) in [
        (
            "hits = [{ at = '10f', damage = 1, reach = 1 }]",
            "hits.0.at: frame 10 is outside the move",
        ),
        ("areas = [{ at = 0, damage = 1, radius = 1 }]", "areas.0.at: frame 0 is outside the move"),
        (
            "shots = [{ at = '1f', damage = 1, speed = 0 }]",
            "shots.0.speed: the shot would never move",
        ),
        (
            "shots = [{ at = '1f', damage = 1, speed = 1, count = 0 }]",
            "shots.0.count: `count` is out of range",
        ),
        (
            "parry = { from = '3f', to = '2f' }",
            "parry.to: it ends on frame 2, before it starts on frame 3",
        ),
        ("applies = [{ effect = 'x' }]", "applies.0.effect: no effect is called `x`"),
        ("when.x = {}", "when.x: no effect is called `x`"),
        ("combo = '10f'\nwhen.e.steady = true", "combo: frame 10 is outside the move"),
        ("combo = '9f'\nwhen.e.length = '8f'", "when.e.combo: frame 9 is outside the move"),
    ] {
        let file = format!("effects.e = {{}}\n[moves.a]\nlength = '9f'\n{field}");
        assert_eq!(flaws(&[&file, DUMMY]), [format!("0 moves.a.{flaw}")]);
    }
}

#[test]
fn all_the_flaws_of_a_cast_come_at_once() {
    let looping = "[effects]
        a = { lasts = 0, then = 'b' }
        b = { lasts = 0, then = 'a' }
        leads_in = { lasts = 0, then = 'a' }
        pulse = { lasts = '1f', then = 'pulse' }";
    assert_eq!(
        flaws(&["arena = { post = 0, entry = 0.4 }\nbody.health = 0", looping]),
        [
            "0 body.health: the fighter would start knocked out",
            "1 effects.a.then: the successors lead back here with no time passing",
            "1 effects.b.then: the successors lead back here with no time passing",
            "1 body.radius: `f1` would start inside `f0`",
        ]
    );
}

#[test]
fn an_unknown_effect_comes_with_the_known_ones() {
    let flaws = ring(&["body.effects = ['rgae']\neffects.rage = {}", DUMMY]).unwrap_err();
    assert_eq!(flaws[0].unknown.as_ref().unwrap().known, ["rage"]);
}

#[test]
fn a_cast_is_two_to_four_fighters() {
    for size in [0, 1, 5] {
        let expected = format!("0 : the ring holds 2 to 4 fighters, not {size}");
        assert_eq!(flaws(&vec![DUMMY; size]), [expected]);
    }
}

#[test]
fn a_fighter_built_in_code_is_checked_too() {
    let mut odd = Fighter::default();
    odd.body.radius = Length(f32::NAN);
    let flaws = Ring::new(&[("a".into(), Fighter::default()), ("b".into(), odd)]).unwrap_err();
    assert_eq!(flaws[0].path, ["body", "radius"]);
}

#[test]
fn a_name_that_is_a_number_is_the_id() {
    let file = "effects = { 5025 = {}, 5026.id = 5026, aura.id = 9 }
                moves.3010 = { length = '1f', carries = [5025], when.5026.steady = true }";
    let ring = ring(&[file, DUMMY]).unwrap();
    let role = &ring.cast()[0];
    let members = || role.moves.iter().chain(&role.effects);
    assert!(members().map(|it| it.id).eq([3010, 5025, 5026, 9].map(Some)));
    assert!(members().map(|it| it.to_string()).eq(["3010", "5025", "5026", "aura (9)"]));
}

#[test]
fn an_unknown_field_is_refused() {
    for file in ["body.helth = 1", "moves.a = { length = '1f', when.e.stamina = 1 }"] {
        let error = toml::from_str::<Fighter>(file).unwrap_err();
        assert!(error.message().starts_with("unknown field"), "{error}");
    }
}

#[test]
fn the_example_in_the_manual_is_sound() {
    let manual = include_str!("../../../../docs/ring.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(ring(&[example, example]).err(), None);
}
