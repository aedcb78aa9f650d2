//! Units, arithmetic and conditions.

use duelist_lang::{Script, Settings};

use crate::yard::{Agent, compile, first_turn, schema_at};

/// Each expression, worked out at load, has the value and the unit that follow it.
#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (expr, expected) in cases {
        let program = compile(&format!("param x = {expr}")).unwrap_or_else(|e| panic!("{e}"));
        assert_eq!(program.parameters()[0].value, *expected, "{expr}");
    }
}

#[test]
fn units_of_one_kind_mix() {
    assert_values(&[
        ("1m + 50cm - 5mm", "1.495m"),
        ("1s + 200ms + 3f", "15f"),
        ("90° - 100deg", "-10deg"),
        ("12.5% + 0", "12.5%"),
        ("1_000 + 0.25", "1000.25"),
    ]);
}

#[test]
fn a_plain_number_or_a_percentage_scales_anything() {
    assert_values(&[
        ("2 * 3m", "6m"),
        ("3m * 1.5", "4.5m"),
        ("50% * 3m", "1.5m"),
        ("50% * 50%", "25%"),
        ("10 * 25%", "250%"),
        ("0.25 * 100%", "25%"),
        ("1s / 4", "2f"),
        ("3m / 0.5", "6m"),
    ]);
}

#[test]
fn like_over_like_is_a_number_but_whole_numbers_divide_toward_zero() {
    assert_values(&[
        ("3m / 2m", "1.5"),
        ("30% / 100%", "0.3"),
        ("7 / 2", "3"),
        ("-7 / 2", "-3"),
        ("7 / 2.0", "3.5"),
    ]);
}

#[test]
fn arithmetic_never_fails() {
    assert_values(&[
        ("5 / 0", "0"),
        ("1m / 0m", "0"),
        ("2147483647 + 1", "2147483647"),
        ("-2147483647 * 2", "-2147483647"),
    ]);
}

#[test]
fn operators_bind_as_in_arithmetic_and_logic() {
    assert_values(&[
        ("1 + 2 * 3", "7"),
        ("10 - 3 - 2", "5"),
        ("24 / 4 / 2", "3"),
        ("true or true and false", "true"),
        ("not 1 > 2 and false", "false"),
        ("if 1 < 2 then 1 else 2 + 3", "1"),
    ]);
}

#[test]
fn built_in_functions() {
    assert_values(&[
        ("min(2m, 150cm)", "1.5m"),
        ("max(1, 0.5)", "1"),
        ("abs(-3deg)", "3deg"),
        ("clamp(7, 1, 5)", "5"),
        ("clamp(-7, 1, 5)", "1"),
        ("round(2.5)", "3"),
        ("round(-2.5)", "-3"),
        ("round(2.499)", "2"),
        ("next(roar)", "slash"),
        ("prev(slash)", "roar"),
    ]);
}

/// Whether `condition` holds for each value of a sense.
fn holds<const N: usize>(condition: &str, sense: &str, values: [&str; N]) -> [bool; N] {
    let mut agent = Agent::new(&format!("frame {{ if {condition} {{ do shout }} }}"));
    values.map(|value| agent.sense(sense, value).turn() == "shout")
}

#[test]
fn comparisons_are_exact_at_their_edges() {
    let around = |condition| holds(condition, "distance", ["1999mm", "2m", "2001mm"]);
    assert_eq!(around("distance < 2m"), [true, false, false]);
    assert_eq!(around("distance <= 2m"), [true, true, false]);
    assert_eq!(around("distance == 2m"), [false, true, false]);
    assert_eq!(around("distance != 2m"), [true, false, true]);
    assert_eq!(around("2m <= distance"), [false, true, true]);
    assert_eq!(around("distance > 2m"), [false, false, true]);
    assert_eq!(around("distance in 2m..2001mm"), [false, true, true]);
    assert_eq!(around("distance in 3m..1m"), [false; 3]);
}

#[test]
fn a_sector_has_its_full_width_and_includes_its_edges() {
    let angles = ["0", "45", "45.001", "-45", "-90", "180", "-135"];
    let sector = |side| holds(&format!("angle within 90deg {side}"), "angle", angles).map(u8::from);
    assert_eq!(sector("ahead"), [1, 1, 0, 1, 0, 0, 0]);
    assert_eq!(sector("right"), [0, 1, 1, 0, 0, 0, 0]);
    assert_eq!(sector("left"), [0, 0, 0, 1, 1, 0, 1]);
    assert_eq!(sector("behind"), [0, 0, 0, 0, 0, 1, 1]);
}

#[test]
fn and_and_or_roll_no_dice_that_they_do_not_need() {
    let mut agent = Agent::new("frame { if stamina > 0 and chance 50% or true or chance 50% {} }");
    let before = agent.dice.clone();
    agent.turn();
    assert_eq!(agent.dice, before);
}

#[test]
fn a_member_is_found_in_the_enum_that_is_expected_or_named() {
    let brain = "enum Hand { right, left }; var hand = Hand.left
        plan { if left == hand and Side.left != right { queue strafe(left) } }";
    assert_eq!(first_turn(brain), "strafe(left)");
}

#[test]
fn seconds_follow_the_worlds_tick_rate_and_frames_do_not() {
    let script = Script::parse("a.brain", "world yard; param t[3] = [1.5s, 20ms, 7f]").unwrap();
    for (rate, frames) in [(10, "15f, 0f, 7f"), (30, "45f, 1f, 7f"), (144, "216f, 3f, 7f")] {
        let program = script.compile(&schema_at(rate), &Settings::new()).unwrap();
        assert_eq!(program.parameters()[0].value, frames);
    }
}
