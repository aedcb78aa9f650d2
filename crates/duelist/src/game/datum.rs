//! The Rust types of single values.

use duelist_core::{CERTAIN, EnumId, Frames, MILLI, Schema, Type, Value};

/// One value that a brain can read, pass or hear.
///
/// | Rust | In a brain |
/// |---|---|
/// | `bool` | `bool` |
/// | `i32`, `u32`, `i16`, `u16`, `u8` | `int` |
/// | `f32` | `number` |
/// | [`Share`] | `percent` |
/// | [`Metres`] | `length` |
/// | [`Degrees`] | `angle` |
/// | [`Frames`] | `time` |
/// | an enum that derives [`Choice`] | that enum |
///
/// A float is rounded to the type's nearest step, and NaN is 0. A value that does not fit becomes the
/// nearest that does. Implement the trait for a game's own type, such as a fixed-point length.
pub trait Datum: Copy {
    /// Its type, which is added to the schema if it is an enum.
    fn ty(schema: &mut Schema) -> Type;

    /// The value, in the steps of that type.
    fn to_value(self) -> Value;

    /// The reverse.
    fn from_value(value: Value) -> Self;
}

/// An enum without fields that brains can use as a type. Derive it, with `Clone` and `Copy`.
///
/// `HeavySlash` is the member `heavy_slash`. `#[duelist(id = 3010)]` gives a variant a number that
/// brains can use for it too, and `rename` gives it or the enum another name.
pub trait Choice: Datum {
    #[doc(hidden)]
    const COUNT: u32;

    #[doc(hidden)]
    fn declare(schema: &mut Schema) -> EnumId;
}

/// A length, to the millimetre.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Metres(pub f32);

/// An angle, to a thousandth of a degree. For `within`, 0 is ahead and the left is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Degrees(pub f32);

/// A share of a whole, to a millionth: `Share(0.3)` is `30%`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Share(pub f32);

macro_rules! data {
    ($($rust:ty as $ty:ident, |$own:pat_param| $to:expr, |$value:ident| $from:expr;)*) => {$(
        impl Datum for $rust {
            fn ty(_: &mut Schema) -> Type {
                Type::$ty
            }

            #[inline]
            fn to_value(self) -> Value {
                let $own = self;
                $to
            }

            #[inline]
            fn from_value($value: Value) -> Self {
                $from
            }
        }
    )*};
}

data! {
    bool as Bool, |it| it.into(), |value| value != 0;
    i32 as Int, |it| it, |value| value;
    u32 as Int, |it| it.min(Value::MAX as u32) as Value, |value| value.max(0) as u32;
    i16 as Int, |it| it.into(), |value| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    u16 as Int, |it| it.into(), |value| value.clamp(0, u16::MAX.into()) as u16;
    u8 as Int, |it| it.into(), |value| value.clamp(0, u8::MAX.into()) as u8;
    f32 as Number, |it| steps(it, MILLI), |value| units(value, MILLI);
    Share as Percent, |Share(it)| steps(it, CERTAIN), |value| Share(units(value, CERTAIN));
    Metres as Length, |Metres(it)| steps(it, MILLI), |value| Metres(units(value, MILLI));
    Degrees as Angle, |Degrees(it)| steps(it, MILLI), |value| Degrees(units(value, MILLI));
    Frames as Time, |Frames(it)| it.to_value(), |value| Frames(u32::from_value(value));
}

/// The product is exact in an `f64`, so it is the same on every platform.
#[inline]
fn steps(units: f32, scale: Value) -> Value {
    let exact = f64::from(units) * f64::from(scale);
    ((exact + 0.5_f64.copysign(exact)) as Value).max(-Value::MAX)
}

#[inline]
fn units(steps: Value, scale: Value) -> f32 {
    (f64::from(steps) / f64::from(scale)) as f32
}
