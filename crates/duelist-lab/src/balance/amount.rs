//! Exact decimals with any unit, such as `0.1`, `25cm` or `8cm/f`.

use duelist_core::{Quantity, Type};

/// Numbers are counted in billionths.
pub(super) const ONE: i128 = 1_000_000_000;

/// A number has at most 15 digits before its point.
const LIMIT: i128 = ONE * 10_i128.pow(15);

#[derive(Clone, Copy)]
pub(super) struct Amount<'a> {
    pub number: i128,
    pub unit: &'a str,
    /// What its last digit is worth.
    pub last_place: i128,
}

impl<'a> Amount<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Amount<'a>> {
        let (quantity, unit) = Quantity::split(text).ok()?;
        let is_unit = unit.chars().all(|c| c.is_alphabetic() || "%°/ ".contains(c));
        let amount = Amount::of(quantity);
        (is_unit && amount.number.abs() < LIMIT).then_some(Amount { unit, ..amount })
    }

    /// The number of `quantity`, with no unit.
    fn of(quantity: Quantity) -> Amount<'a> {
        let (digits, decimals) = quantity.digits();
        let last_place = ONE / 10_i128.pow(decimals);
        Amount { number: i128::from(digits) * last_place, unit: "", last_place }
    }

    /// Its number in `unit`, if that measures the same thing. A bare number is in any unit.
    pub(super) fn to(self, unit: &str, tick_rate: u32) -> Option<i128> {
        if self.unit.is_empty() || self.unit.eq_ignore_ascii_case(unit) {
            return Some(self.number);
        }
        let (own_kind, own) = scale(self.unit, tick_rate)?;
        let (kind, size) = scale(unit, tick_rate)?;
        (own_kind == kind).then(|| self.number * own / size)
    }
}

/// What a unit measures, whether it is a speed of that, and its size beside others of its kind.
fn scale(unit: &str, tick_rate: u32) -> Option<((Type, bool), i128)> {
    let thousand = |unit: &str| {
        let quantity = Quantity::whole(1000, Some(unit.trim().parse().ok()?));
        let size = quantity.to_value(quantity.unit?.measures(), tick_rate).ok()?;
        (size > 0).then_some((quantity.ty(), i128::from(size)))
    };
    match unit.split_once('/') {
        None => thousand(unit).map(|(ty, size)| ((ty, false), size)),
        Some((above, below)) => {
            let (ty, size) = thousand(above)?;
            let (_, time) = thousand(below)?;
            Some(((ty, true), size * 1000 * i128::from(tick_rate) / time)).filter(|it| it.1 > 0)
        }
    }
}

/// `1.25m`
pub(super) fn written(number: i128, unit: &str) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let size = number.abs();
    let digits = format!("{}.{:09}", size / ONE, size % ONE);
    format!("{sign}{}{unit}", digits.trim_end_matches('0').trim_end_matches('.'))
}
