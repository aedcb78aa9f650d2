//! Values as a game writes them: metres, degrees, seconds, shares of 1 and names.

use duelist_core::{CERTAIN, MILLI, Schema, Type, Value};
use duelist_lang::Diagnostic;
use serde_json::Value as Json;

use super::tail::clipped;

/// How many steps of a [`Value`] make one of a game's units.
fn steps(schema: &Schema, ty: Type) -> f64 {
    match ty {
        Type::Number | Type::Length | Type::Angle => MILLI.into(),
        Type::Percent => CERTAIN.into(),
        Type::Time => schema.tick_rate().into(),
        Type::Bool | Type::Int | Type::Enum(_) => 1.0,
    }
}

pub(super) fn write(schema: &Schema, ty: Type, value: Value) -> Json {
    match ty {
        Type::Bool => (value != 0).into(),
        Type::Int => value.into(),
        Type::Enum(_) => schema.show(ty, value).into(),
        _ => (f64::from(value) / steps(schema, ty)).into(),
    }
}

/// Reads the value of the sense or the event called `name`. A quantity is rounded to its nearest step.
pub(super) fn read(
    schema: &Schema,
    ty: Type,
    name: &str,
    json: &Json,
) -> Result<Value, Diagnostic> {
    let refusal = |reason: &str| {
        let found = clipped(&json.to_string());
        Diagnostic::new(format!("the game sent {found} for `{name}`, which {reason}"))
    };
    let mismatch = || refusal(&format!("takes {}", expected(ty)));
    match ty {
        Type::Bool => json.as_bool().map(Value::from).ok_or_else(mismatch),
        Type::Enum(id) => {
            let member = json.as_str().ok_or_else(mismatch)?;
            let of = &schema.enums()[id.index()];
            of.find(member).ok_or_else(|| {
                refusal(&format!("takes a member of `{}`", of.name))
                    .suggest(member, schema.choices(ty))
            })
        }
        _ => {
            let exact = json.as_f64().ok_or_else(mismatch)? * steps(schema, ty);
            if ty == Type::Int && exact.fract() != 0.0 {
                return Err(mismatch());
            }
            Value::try_from(exact.round() as i64).map_err(|_| {
                let most = write(schema, ty, Value::MAX);
                refusal(&format!("holds at most {most} either way"))
            })
        }
    }
}

fn expected(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "`true` or `false`",
        Type::Int => "a whole number",
        Type::Number => "a number",
        Type::Percent => "a share of 1, such as 0.3",
        Type::Length => "a number of metres",
        Type::Angle => "a number of degrees",
        Type::Time => "a number of seconds",
        Type::Enum(_) => "the name of a member",
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn values_are_in_plain_units() {
        let schema = Schema::new("any", 50);
        let cases = [
            (Type::Length, json!(2.5), 2500),
            (Type::Angle, json!(-90.0), -90_000),
            (Type::Percent, json!(0.3), 300_000),
            (Type::Time, json!(1.2), 60),
            (Type::Int, json!(7), 7),
            (Type::Bool, json!(true), 1),
        ];
        for (ty, json, value) in cases {
            assert_eq!(read(&schema, ty, "it", &json), Ok(value));
            assert_eq!(write(&schema, ty, value), json);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_value_comes_back_from_its_text(value: Value, rate in 1..1000_u32) {
            let schema = Schema::new("any", rate);
            for &(_, ty) in Type::NAMED.iter().filter(|(_, ty)| ty.is_numeric()) {
                let json = serde_json::from_str(&write(&schema, ty, value).to_string()).unwrap();
                prop_assert_eq!(read(&schema, ty, "it", &json), Ok(value));
            }
        }
    }
}
