//! Numbers as people write them: `2.5m`, `30%`, `15f`.

use std::{fmt, str::FromStr};

use crate::{CERTAIN, MILLI, Type, Value, ValueError};

/// The suffix of a written number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Unit {
    Metres,
    Centimetres,
    Millimetres,
    Degrees,
    Seconds,
    Milliseconds,
    Frames,
    Percent,
}

const SUFFIXES: [(&str, Unit); 9] = [
    ("m", Unit::Metres),
    ("cm", Unit::Centimetres),
    ("mm", Unit::Millimetres),
    ("deg", Unit::Degrees),
    ("°", Unit::Degrees),
    ("s", Unit::Seconds),
    ("ms", Unit::Milliseconds),
    ("f", Unit::Frames),
    ("%", Unit::Percent),
];

impl Unit {
    /// The type of a number that carries this unit.
    pub fn measures(self) -> Type {
        match self {
            Unit::Metres | Unit::Centimetres | Unit::Millimetres => Type::Length,
            Unit::Degrees => Type::Angle,
            Unit::Seconds | Unit::Milliseconds | Unit::Frames => Type::Time,
            Unit::Percent => Type::Percent,
        }
    }

    /// How many steps of a [`Value`] one of this unit makes, as a fraction.
    fn steps(self, tick_rate: u32) -> (i128, i128) {
        match self {
            Unit::Metres | Unit::Degrees => (MILLI.into(), 1),
            Unit::Centimetres => (10, 1),
            Unit::Millimetres | Unit::Frames => (1, 1),
            Unit::Seconds => (tick_rate.into(), 1),
            Unit::Milliseconds => (tick_rate.into(), 1000),
            Unit::Percent => ((CERTAIN / 100).into(), 1),
        }
    }
}

impl FromStr for Unit {
    type Err = ValueError;

    fn from_str(suffix: &str) -> Result<Unit, ValueError> {
        let known = SUFFIXES.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix));
        known.map(|&(_, unit)| unit).ok_or_else(|| ValueError::UnknownUnit(suffix.into()))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SUFFIXES.iter().find(|(_, unit)| unit == self).map_or("", |(text, _)| text))
    }
}

/// An exact decimal number with an optional [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantity {
    digits: i64,
    decimals: u32,
    /// The suffix that it was written with.
    pub unit: Option<Unit>,
}

/// Decimals past this many are finer than any [`Value`], and are dropped.
const MAX_DECIMALS: usize = 9;

impl Quantity {
    /// A [`Value`] as it would be written; `None` for the types that are not numbers.
    pub fn of(ty: Type, value: Value) -> Option<Quantity> {
        let (mut decimals, unit) = match ty {
            Type::Bool | Type::Enum(_) => return None,
            Type::Int => (0, None),
            Type::Number => (3, None),
            Type::Percent => (4, Some(Unit::Percent)),
            Type::Length => (3, Some(Unit::Metres)),
            Type::Angle => (3, Some(Unit::Degrees)),
            Type::Time => (0, Some(Unit::Frames)),
        };
        let mut digits = i64::from(value);
        while decimals > 0 && digits % 10 == 0 {
            digits /= 10;
            decimals -= 1;
        }
        Some(Quantity { digits, decimals, unit })
    }

    /// A whole number of `unit`.
    pub fn whole(number: i64, unit: Option<Unit>) -> Quantity {
        Quantity { digits: number, decimals: 0, unit }
    }

    /// Reads the number at the start of `text`, and returns it with no unit, and what follows it.
    /// That may be a unit that a brain does not have, as in `8cm/f`.
    pub fn split(text: &str) -> Result<(Quantity, &str), ValueError> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && !".,_".contains(c));
        let (number, suffix) = unsigned.split_at(end.unwrap_or(unsigned.len()));
        let number = number.replace('_', "");
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((&number, ""));
        // `1,500` may as well be fifteen hundred, and `1,` the start of a list.
        let is_unsure =
            number.contains(',') && (whole.is_empty() || matches!(fraction.len(), 0 | 3));
        if is_unsure || fraction.contains(['.', ',']) || (whole.is_empty() && fraction.is_empty()) {
            return Err(ValueError::NotANumber(text.into()));
        }
        let fraction = &fraction[..fraction.len().min(MAX_DECIMALS)];
        let magnitude: i64 =
            format!("{whole}{fraction}").parse().map_err(|_| ValueError::TooLarge(text.into()))?;
        let digits = if text.starts_with('-') { -magnitude } else { magnitude };
        Ok((Quantity { digits, decimals: fraction.len() as u32, unit: None }, suffix.trim()))
    }

    /// The number exactly: its digits, and how many of them follow the point. `2.50m` is 250 and 2.
    pub fn digits(self) -> (i64, u32) {
        (self.digits, self.decimals)
    }

    /// The number without its unit, for charts and JSON.
    pub fn number(self) -> f64 {
        self.digits as f64 / 10_u64.pow(self.decimals) as f64
    }

    /// The type that the number has as it is written.
    pub fn ty(self) -> Type {
        match self.unit {
            Some(unit) => unit.measures(),
            None if self.decimals == 0 => Type::Int,
            None => Type::Number,
        }
    }

    /// The same number, with `unit` if it has none of its own.
    pub fn or_unit(self, unit: Option<Unit>) -> Quantity {
        Quantity { unit: self.unit.or(unit), ..self }
    }

    /// The nearest value of type `ty`.
    ///
    /// A bare number is read as metres, degrees or a share of 1. A time needs its unit, because
    /// frames and seconds are equally likely to be meant.
    pub fn to_value(self, ty: Type, tick_rate: u32) -> Result<Value, ValueError> {
        let scale = 10_i128.pow(self.decimals);
        let (times, over) = match (self.unit, ty) {
            (Some(unit), _) if unit.measures() == ty => unit.steps(tick_rate),
            (None, Type::Int) if i128::from(self.digits) % scale == 0 => (1, 1),
            (None, Type::Number | Type::Length | Type::Angle) => (MILLI.into(), 1),
            (None, Type::Percent) => (CERTAIN.into(), 1),
            (None, Type::Time) if self.digits == 0 => (1, 1),
            _ => {
                return Err(ValueError::Mismatch {
                    expected: example(ty),
                    found: self.to_string(),
                });
            }
        };
        let exact = i128::from(self.digits) * times;
        let over = scale * over;
        let nearest = (exact + exact.signum() * (over / 2)) / over;
        Value::try_from(nearest).map_err(|_| ValueError::TooLarge(self.to_string()))
    }
}

/// The type in words, with a sample of how to write one.
pub(crate) fn example(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "`true` or `false`",
        Type::Int => "a whole number",
        Type::Number => "a number without a unit",
        Type::Percent => "a percentage such as `30%`",
        Type::Length => "a length such as `2.5m` or `80cm`",
        Type::Angle => "an angle such as `90deg`",
        Type::Time => "a time such as `1.5s` or `45f`",
        Type::Enum(_) => "a name",
    }
}

impl FromStr for Quantity {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Quantity, ValueError> {
        let (number, suffix) = Quantity::split(text)?;
        match suffix.parse() {
            _ if suffix.is_empty() => Ok(number),
            Ok(unit) => Ok(Quantity { unit: Some(unit), ..number }),
            Err(error) if suffix.chars().all(char::is_alphabetic) => Err(error),
            Err(_) => Err(ValueError::NotANumber(text.trim().into())),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = 10_u64.pow(self.decimals);
        let magnitude = self.digits.unsigned_abs();
        write!(f, "{}{}", if self.digits < 0 { "-" } else { "" }, magnitude / scale)?;
        if self.decimals > 0 {
            write!(f, ".{:0width$}", magnitude % scale, width = self.decimals as usize)?;
        }
        self.unit.map_or(Ok(()), |unit| unit.fmt(f))
    }
}
