//! Exact decimals with any unit, such as `0.1`, `25cm` or `8cm/f`.

use duelist_core::{Quantity, Type};

/// Numbers are counted in billionths.
pub(super) const ONE: i128 = 1_000_000_000;
const DECIMALS: usize = 9;
const MAX_WHOLE_DIGITS: usize = 15;

#[derive(Clone, Copy)]
pub(super) struct Amount<'a> {
    pub number: i128,
    pub unit: &'a str,
    /// What its last digit is worth.
    pub last_place: i128,
}

impl<'a> Amount<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Amount<'a>> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let digits = unsigned.trim_end_matches(|c: char| c.is_alphabetic() || "%°/ ".contains(c));
        let (unit, digits) = (unsigned[digits.len()..].trim(), digits.replace('_', ""));
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let is_number = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !is_number || whole.len() > MAX_WHOLE_DIGITS || fraction.len() > DECIMALS {
            return None;
        }
        let last_place = ONE / 10_i128.pow(fraction.len() as u32);
        let size = format!("{whole}{fraction}").parse::<i128>().ok()? * last_place;
        Some(Amount { number: if text.starts_with('-') { -size } else { size }, unit, last_place })
    }

    /// Its number in `unit`, if that measures the same thing. A bare number is in any unit.
    pub(super) fn to(self, unit: &str, tick_rate: u32) -> Option<i128> {
        if self.unit.is_empty() || self.unit.eq_ignore_ascii_case(unit) {
            return Some(self.number);
        }
        let ((own_kind, own), (kind, size)) =
            (scale(self.unit, tick_rate)?, scale(unit, tick_rate)?);
        (own_kind == kind).then(|| self.number * own / size)
    }
}

/// What a unit measures, whether it is a speed of that, and its size beside others of its kind.
fn scale(unit: &str, tick_rate: u32) -> Option<((Type, bool), i128)> {
    let thousand = |unit: &str| {
        let quantity = format!("1000{unit}").parse::<Quantity>().ok()?;
        let size = quantity.to_value(quantity.unit?.measures(), tick_rate).ok()?;
        (size > 0).then_some((quantity.ty(), i128::from(size)))
    };
    match unit.split_once('/') {
        None => thousand(unit).map(|(ty, size)| ((ty, false), size)),
        Some((above, below)) => {
            let ((ty, size), (_, time)) = (thousand(above)?, thousand(below)?);
            Some(((ty, true), size * 1000 * i128::from(tick_rate) / time)).filter(|it| it.1 > 0)
        }
    }
}

/// `1.25m`
pub(super) fn written(number: i128, unit: &str) -> String {
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.abs());
    let digits = format!("{}.{:09}", size / ONE, size % ONE);
    format!("{sign}{}{unit}", digits.trim_end_matches('0').trim_end_matches('.'))
}
