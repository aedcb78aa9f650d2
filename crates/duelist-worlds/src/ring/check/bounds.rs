//! The limits on single values and lists.

use crate::{Angle, Flaws, Length, Share, Speed, TICK_RATE, Time, TurnRate};

/// A day, in frames. Sums of a few such times fit a `Value`.
pub(in crate::ring) const MAX_TIME: u32 = 24 * 60 * 60 * TICK_RATE;

/// The most moves, and the most effects, of one fighter.
pub(super) const MAX_NAMES: usize = 1000;

/// The sum of two amounts fits a `Value`.
const MAX_AMOUNT: u32 = 1_000_000_000;

const MAX_METRES: f32 = 1000.0;

const MAX_LIST: usize = 64;

/// A kind of value that the ring limits.
pub(super) trait Limited {
    /// What is allowed, if this is not.
    fn exceeds(self) -> Option<String>;
}

macro_rules! limits {
    ($($ty:ty, |$it:ident| $allowed:expr, $range:literal;)*) => {$(
        impl Limited for $ty {
            fn exceeds(self) -> Option<String> {
                let $it = self;
                (!$allowed).then(|| format!($range))
            }
        }
    )*};
}

limits! {
    u32, |it| it <= MAX_AMOUNT, "0 to {MAX_AMOUNT}";
    Time, |it| it.0 <= MAX_TIME, "0f to {MAX_TIME}f, which is a day";
    Length, |it| (0.0..=MAX_METRES).contains(&it.0), "0m to {MAX_METRES}m";
    Speed, |it| (0.0..=MAX_METRES).contains(&it.0), "0m/f to {MAX_METRES}m/f";
    Angle, |it| (-360.0..=360.0).contains(&it.0), "-360deg to 360deg";
    TurnRate, |it| (0.0..).contains(&it.0), "0deg/s upward";
    Share, |it| it.0 >= 0, "0% upward";
}

impl<T: Limited> Limited for Option<T> {
    fn exceeds(self) -> Option<String> {
        self?.exceeds()
    }
}

/// Checks of the value at `key`.
pub(super) trait Bounded {
    fn bound(&mut self, key: &str, value: impl Limited);

    /// A time that must not be zero.
    fn lasting(&mut self, key: &str, time: Time);

    /// The full angle of a sector.
    fn width(&mut self, key: &str, width: Angle);

    /// Returns whether a list is short enough to look into.
    fn few(&mut self, key: &str, count: usize) -> bool;

    fn each<T>(&mut self, key: &str, list: &[T], check: impl Fn(&T, &mut Flaws<'_>));
}

impl Bounded for Flaws<'_> {
    fn bound(&mut self, key: &str, value: impl Limited) {
        if let Some(range) = value.exceeds() {
            self.at(key).add(format!("`{key}` is out of range"), format!("it runs from {range}"));
        }
    }

    fn lasting(&mut self, key: &str, time: Time) {
        if time.0 == 0 {
            self.at(key).add(format!("`{key}` is no time at all"), "make it at least 1f");
        }
        self.bound(key, time);
    }

    fn width(&mut self, key: &str, width: Angle) {
        if !(0.0..=360.0).contains(&width.0) {
            let help = "it is the full angle, from 0deg to 360deg";
            self.at(key).add(format!("`{key}` is out of range"), help);
        }
    }

    fn few(&mut self, key: &str, count: usize) -> bool {
        if count > MAX_LIST {
            self.at(key)
                .add(format!("`{key}` has {count} entries"), format!("the most is {MAX_LIST}"));
        }
        count <= MAX_LIST
    }

    fn each<T>(&mut self, key: &str, list: &[T], check: impl Fn(&T, &mut Flaws<'_>)) {
        if self.few(key, list.len()) {
            list.iter().enumerate().for_each(|(at, item)| check(item, &mut self.at(key).at(at)));
        }
    }
}
