//! The measured values of a fighter file, read from text such as `"2.2m"` or `"15f"`.

use std::{borrow::Cow, fmt};

use duelist_core::{CERTAIN, MILLI, Quantity, Type, Value};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

use crate::TICK_RATE;

/// Metres. Written `"2.2m"`, `"220cm"` or `2.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(pub f32);

/// Degrees. Written `"120deg"` or `120`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle(pub f32);

/// Frames. Written `"15f"` or `"0.5s"`; the unit is required.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u32);

/// A multiplier in millionths. Written `"120%"` or `1.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(pub Value);

/// Metres a frame. Written `"2.4m/s"` or `"8cm/f"`; a bare number is metres a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Speed(pub f32);

/// Degrees a frame. Written `"360deg/s"` or `"12deg/f"`; a bare number is degrees a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct TurnRate(pub f32);

impl Default for Share {
    fn default() -> Share {
        Share(CERTAIN)
    }
}

fn value(text: &str, ty: Type) -> Result<Value, String> {
    let read = text.parse::<Quantity>().and_then(|quantity| quantity.to_value(ty, TICK_RATE));
    read.map_err(|error| error.to_string())
}

fn not_negative(text: &str, ty: Type) -> Result<Value, String> {
    match value(text, ty)? {
        ..0 => Err(format!("`{text}` cannot be negative here")),
        value => Ok(value),
    }
}

fn whole_units(value: Value) -> f32 {
    value as f32 / MILLI as f32
}

fn per_frame(text: &str, ty: Type) -> Result<f32, String> {
    let bare = text.trim().parse::<f64>().is_ok();
    let (amount, per) = text.split_once('/').unwrap_or((text, if bare { "s" } else { "" }));
    let frames = match per.trim().to_ascii_lowercase().as_str() {
        "s" => TICK_RATE as f32,
        "f" => 1.0,
        _ => return Err(format!("expected a rate that ends in `/s` or `/f`, found `{text}`")),
    };
    Ok(whole_units(not_negative(amount, ty)?) / frames)
}

/// `+50%` would halve where it means to add, and a bare `150` would multiply by 150.
fn share(text: &str) -> Result<Value, String> {
    match not_negative(text, Type::Percent)? {
        _ if text.trim().starts_with('+') => {
            Err(format!("`{text}` must be the whole share: half as much again is `150%`"))
        }
        share if share > 10 * CERTAIN && !text.contains('%') => {
            Err(format!("`{text}` needs its sign: `{text}%`"))
        }
        share => Ok(share),
    }
}

/// Takes a string or a bare number as the text that it was written with.
struct Written(&'static str);

impl de::Visitor<'_> for Written {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        Ok(number.to_string())
    }
}

macro_rules! read_from_text {
    ($($name:ident, $expecting:literal, $read:expr;)*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$name, D::Error> {
                let text = deserializer.deserialize_any(Written($expecting))?;
                $read(text.as_str()).map($name).map_err(de::Error::custom)
            }
        }
    )*};
}

read_from_text! {
    Length, "a length such as \"2.2m\"", |text| not_negative(text, Type::Length).map(whole_units);
    Angle, "an angle such as \"120deg\"", |text| value(text, Type::Angle).map(whole_units);
    Time, "a time such as \"15f\"", |text| not_negative(text, Type::Time).map(Value::unsigned_abs);
    Share, "a percentage such as \"120%\"", share;
    Speed, "a speed such as \"2.4m/s\"", |text| per_frame(text, Type::Length);
    TurnRate, "a turn rate such as \"360deg/s\"", |text| per_frame(text, Type::Angle);
}

/// A regular expression for a number without its sign.
pub(crate) const NUMBER: &str = r"([0-9_]+\.?[0-9_]*|\.[0-9_]+)";
const LENGTH_UNIT: &str = "([cCmM]?[mM])";
const ANGLE_UNIT: &str = "([dD][eE][gG]|°)";
pub(crate) const TIME_UNIT: &str = "([fF]|[mM]?[sS])";
const PER_TIME: &str = r"\s*/\s*[sSfF]";

/// Gives each type a JSON Schema, from the pattern of its text and the limits on a bare number.
macro_rules! written_as {
    ($($name:ident, $pattern:literal, { $($keywords:tt)* };)*) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                let pattern = format!($pattern);
                json_schema!({
                    "type": ["string", "number"],
                    "pattern": format!(r"^\s*({pattern})\s*$"),
                    $($keywords)*
                })
            }
        }
    )*};
}

written_as! {
    Length, r"\+?{NUMBER}\s*{LENGTH_UNIT}?", { "minimum": 0, "examples": ["2m"] };
    Angle, r"[-+]?{NUMBER}\s*{ANGLE_UNIT}?", { "examples": ["120deg"] };
    // Only 0 can do without a unit.
    Time, r"\+?{NUMBER}\s*{TIME_UNIT}|[-+]?[0_.]+",
        { "minimum": 0, "maximum": 0, "examples": ["15f", "0.5s"] };
    Share, r"{NUMBER}\s*%?", { "minimum": 0, "maximum": 10, "examples": ["120%"] };
    Speed, r"\+?{NUMBER}(\s*{LENGTH_UNIT}?{PER_TIME})?",
        { "minimum": 0, "examples": ["2.4m/s", "8cm/f"] };
    TurnRate, r"\+?{NUMBER}(\s*{ANGLE_UNIT}?{PER_TIME})?",
        { "minimum": 0, "examples": ["360deg/s", "12deg/f"] };
}
