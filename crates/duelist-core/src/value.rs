//! The values that worlds and brains exchange, and their types.

use crate::EnumId;

/// Every value is one integer, in the scale that its [`Type`] gives.
///
/// Integers compare, hash and copy the same on every platform, and they keep odds and thresholds
/// exact.
pub type Value = i32;

/// One whole [`Type::Number`], one metre and one degree.
pub const MILLI: Value = 1000;

/// 100% as a [`Type::Percent`].
pub const CERTAIN: Value = 1_000_000;

/// What a [`Value`] means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// 0 or 1.
    Bool,
    /// A whole number.
    Int,
    /// A number without a unit, in thousandths.
    Number,
    /// A share or a chance, in millionths.
    Percent,
    /// Millimetres.
    Length,
    /// Thousandths of a degree.
    Angle,
    /// Frames.
    Time,
    /// The position of a member in its enum.
    Enum(EnumId),
}

impl Type {
    /// The types that every world has, with the names that brains and schemas give them.
    pub const NAMED: &[(&str, Type)] = &[
        ("bool", Type::Bool),
        ("int", Type::Int),
        ("number", Type::Number),
        ("percent", Type::Percent),
        ("length", Type::Length),
        ("angle", Type::Angle),
        ("time", Type::Time),
    ];

    /// Whether values of this type can be added and ordered.
    pub fn is_numeric(self) -> bool {
        !matches!(self, Type::Bool | Type::Enum(_))
    }
}

/// Why a piece of text is not a value of the wanted type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ValueError {
    /// The text does not start with a number.
    #[error("`{0}` is not a number")]
    NotANumber(String),
    /// The number ends in something that is not a unit.
    #[error("`{0}` is not a unit; the units are m, cm, mm, deg, s, ms, f and %")]
    UnknownUnit(String),
    /// The number does not fit in a [`Value`].
    #[error("`{0}` is too large")]
    TooLarge(String),
    /// The text is a value, but of another type.
    #[error("expected {expected}, found `{found}`")]
    Mismatch {
        /// The wanted type, with an example.
        expected: &'static str,
        /// The text as it was given.
        found: String,
    },
    /// The text names no member of the wanted enum.
    #[error("no {of} is called `{found}`")]
    NoSuchMember {
        /// The enum's name, in lower case.
        of: String,
        /// The text as it was given.
        found: String,
    },
}
