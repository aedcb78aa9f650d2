//! Reading and showing values.

use duelist_core::{Member, Quantity, Schema, Type, Unit, Value, ValueError};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

const NUMERIC: [Type; 6] =
    [Type::Int, Type::Number, Type::Percent, Type::Length, Type::Angle, Type::Time];

fn schema() -> Schema {
    Schema::new("test", 30)
}

fn read(ty: Type, text: &str) -> Result<Value, ValueError> {
    schema().read(ty, text, None)
}

#[test]
fn each_unit_has_its_scale() {
    for (text, ty, value) in [
        ("2.5m", Type::Length, 2500),
        ("80cm", Type::Length, 800),
        ("-3 MM", Type::Length, -3),
        ("90deg", Type::Angle, 90_000),
        ("0.5°", Type::Angle, 500),
        ("1.5s", Type::Time, 45),
        ("100ms", Type::Time, 3),
        ("+7f", Type::Time, 7),
        ("12.5%", Type::Percent, 125_000),
        ("1_000", Type::Int, 1000),
        ("0.25", Type::Number, 250),
    ] {
        assert_eq!(text.parse::<Quantity>().unwrap().ty(), ty, "{text}");
        assert_eq!(read(ty, text), Ok(value), "{text}");
    }
}

#[test]
fn a_value_is_rounded_to_the_nearest_step_and_halves_away_from_zero() {
    let frames =
        ["0.049s", "0.05s", "-0.05s", "0.0333333333333333333333s"].map(|t| read(Type::Time, t));
    assert_eq!(frames, [Ok(1), Ok(2), Ok(-2), Ok(1)]);
}

#[test]
fn a_bare_number_is_metres_degrees_or_a_share_but_never_a_time() {
    let bare = [Type::Length, Type::Angle, Type::Percent].map(|ty| read(ty, "0.5"));
    assert_eq!(bare, [Ok(500), Ok(500), Ok(500_000)]);
    assert!(read(Type::Time, "2").is_err());
    assert_eq!(read(Type::Time, "0"), Ok(0));
    assert_eq!(schema().read(Type::Time, "2", Some(Unit::Seconds)), Ok(60));
    assert_eq!(schema().read(Type::Time, "2f", Some(Unit::Seconds)), Ok(2));
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    for (ty, text, message) in [
        (Type::Int, "", "`` is not a number"),
        (Type::Int, "1.2.3", "`1.2.3` is not a number"),
        (Type::Int, "1.5", "expected a whole number, found `1.5`"),
        (Type::Int, "2147483648", "`2147483648` is too large"),
        (Type::Int, "99999999999999999999", "`99999999999999999999` is too large"),
        (Type::Length, "2s", "expected a length such as `2.5m` or `80cm`, found `2s`"),
        (Type::Length, "2km", "`km` is not a unit; the units are m, cm, mm, deg, s, ms, f and %"),
        (Type::Bool, "maybe", "expected `true` or `false`, found `maybe`"),
    ] {
        assert_eq!(read(ty, text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_value_is_shown_as_a_brain_would_write_it() {
    let shown = NUMERIC.map(|ty| schema().show(ty, -1050));
    assert_eq!(shown, ["-1050", "-1.05", "-0.105%", "-1.05m", "-1.05deg", "-1050f"]);
}

#[test]
fn members_and_switches_are_read_back_as_they_are_shown() {
    let mut schema = schema();
    let roar = Member::new("roar", Some(3030));
    let moves = Type::Enum(schema.add_enum("Move", ["slash".into(), roar]));
    for (ty, value) in [(moves, 0), (moves, 1), (Type::Bool, 0), (Type::Bool, 1)] {
        assert_eq!(schema.read(ty, &schema.show(ty, value), None), Ok(value));
    }
    assert_eq!(["3030", "ROAR"].map(|text| schema.read(moves, text, None)), [Ok(1), Ok(1)]);
    assert_eq!(
        schema.read(moves, "kick", None).unwrap_err().to_string(),
        "no move is called `kick`"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reading_what_was_shown_gives_the_value_back(
        ty in select(&NUMERIC[..]),
        value in prop_oneof![any::<Value>(), -2000..2000, Just(Value::MIN), Just(Value::MAX)],
        tick_rate in 1..1000_u32,
    ) {
        let schema = Schema::new("test", tick_rate);
        prop_assert_eq!(schema.read(ty, &schema.show(ty, value), None), Ok(value));
    }

    #[test]
    fn whatever_reads_as_a_quantity_is_shown_as_the_same_one(
        text in "[-+ ]?[0-9_]{0,21}\\.?[0-9.]{0,12} ?(m|cm|s|ms|f|%|°|é|)",
    ) {
        if let Ok(quantity) = text.parse::<Quantity>() {
            prop_assert_eq!(quantity.to_string().parse(), Ok(quantity));
            let fits = quantity.to_value(quantity.ty(), u32::MAX);
            prop_assert!(matches!(fits, Ok(_) | Err(ValueError::TooLarge(_))));
        }
    }
}
