//! The lengths and speeds of a fighter file, read exactly.

use std::{borrow::Cow, fmt, marker::PhantomData, str::FromStr};

use duelist_core::{Quantity, Type, Value};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

use crate::{TICK_RATE, units::NUMBER};

/// Thousandths of the game's unit of length. Written as a bare number, such as `50` or `2.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(pub Value);

impl Distance {
    /// A whole number of tenths of a unit, the finest step that the game knows.
    pub const fn tenths(tenths: Value) -> Distance {
        Distance(tenths * 100)
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quantity::of(Type::Number, self.0).map_or(Ok(()), |quantity| quantity.fmt(f))
    }
}

/// The length of a step each way. Written as one number, or as a class such as `"quick"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalkSpeed {
    /// Toward the rival.
    pub forward: Distance,
    /// Toward the wall.
    pub back: Distance,
}

impl WalkSpeed {
    /// The same speed both ways.
    pub const fn even(speed: Distance) -> WalkSpeed {
        WalkSpeed { forward: speed, back: speed }
    }
}

/// In the game a class is a span of speeds. Each stands here for the middle one, rounded up.
const CLASSES: [(&str, WalkSpeed); 6] = [
    ("slow", WalkSpeed::even(Distance::tenths(22))),
    ("sluggish", WalkSpeed::even(Distance::tenths(25))),
    ("normal", WalkSpeed::even(Distance::tenths(28))),
    ("quick", WalkSpeed::even(Distance::tenths(31))),
    ("fast", WalkSpeed::even(Distance::tenths(37))),
    ("ultraman", WalkSpeed { forward: Distance::tenths(52), back: Distance::tenths(20) }),
];

/// A value that may be written as a string or as a bare number.
trait Written: Sized {
    const EXPECTING: &str;

    fn read<E: de::Error>(text: &str) -> Result<Self, E>;
}

impl Written for Distance {
    const EXPECTING: &str = "a number such as 50 or 2.2";

    fn read<E: de::Error>(text: &str) -> Result<Distance, E> {
        let number = Quantity::from_str(text).and_then(|it| it.to_value(Type::Number, TICK_RATE));
        number.map(Distance).map_err(E::custom)
    }
}

impl Written for WalkSpeed {
    const EXPECTING: &str = "a number such as 2.2, or a class such as \"quick\"";

    fn read<E: de::Error>(text: &str) -> Result<WalkSpeed, E> {
        let text = text.trim();
        if !text.starts_with(char::is_alphabetic) {
            return Distance::read(text).map(WalkSpeed::even);
        }
        let class = CLASSES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        class.map(|&(_, speed)| speed).ok_or_else(|| {
            let names = CLASSES.map(|(name, _)| name).join(", ");
            E::custom(format!(
                "no speed class is called `{text}`; write a number or one of {names}"
            ))
        })
    }
}

struct Reader<T>(PhantomData<T>);

impl<T: Written> de::Visitor<'_> for Reader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::read(text)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        T::read(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        T::read(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        T::read(&number.to_string())
    }
}

impl<'de> Deserialize<'de> for Distance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Distance, D::Error> {
        deserializer.deserialize_any(Reader(PhantomData))
    }
}

impl<'de> Deserialize<'de> for WalkSpeed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<WalkSpeed, D::Error> {
        deserializer.deserialize_any(Reader(PhantomData))
    }
}

impl JsonSchema for Distance {
    fn schema_name() -> Cow<'static, str> {
        "Distance".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["string", "number"],
            "pattern": format!(r"^\s*\+?{NUMBER}\s*$"),
            "minimum": 0,
            "examples": [50],
        })
    }
}

impl JsonSchema for WalkSpeed {
    fn schema_name() -> Cow<'static, str> {
        "WalkSpeed".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let class = json_schema!({ "type": "string", "enum": CLASSES.map(|(name, _)| name) });
        json_schema!({ "anyOf": [generator.subschema_for::<Distance>(), class] })
    }
}
