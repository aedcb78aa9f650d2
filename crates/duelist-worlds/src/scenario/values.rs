//! Reads the values of a scenario in the types and at the tick rate of a schema, and writes them back.

use duelist_core::{CERTAIN, Dice, Frames, Quantity, Schema, Site, Type, Unit, Value, ValueError};

use crate::Flaws;

/// The values from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: Value,
    pub high: Value,
}

impl Interval {
    pub(super) fn new((low, high): (Value, Value)) -> Interval {
        Interval { low, high }
    }

    /// Any of its values, evenly. A single value rolls no dice.
    pub(super) fn draw(self, dice: &mut impl Dice, site: Site) -> Value {
        if self.low == self.high { self.low } else { dice.range(site, self.low, self.high) }
    }

    /// The frame that is a drawn time after `now`, and at least the next one.
    pub(super) fn after(self, now: Frames, dice: &mut impl Dice, site: Site) -> Frames {
        Frames(now.0.saturating_add_signed(self.draw(dice, site).max(1)))
    }

    /// As a scenario would write it.
    pub(super) fn show(self, schema: &Schema, ty: Type) -> String {
        format!("{}..{}", show(schema, ty, self.low), show(schema, ty, self.high))
    }
}

/// A value as a scenario would write it, with whole seconds as such.
pub(super) fn show(schema: &Schema, ty: Type, value: Value) -> String {
    let second = schema.tick_rate() as Value;
    if ty == Type::Time && value % second == 0 {
        return format!("{}s", value / second);
    }
    schema.show(ty, value)
}

/// One value of type `ty`. Each reader here gives `None` after it has reported a flaw.
pub(super) fn value(schema: &Schema, ty: Type, text: &str, flaws: &mut Flaws<'_>) -> Option<Value> {
    if text.contains("..") {
        flaws.add(
            format!("expected one value, found the range `{text}`"),
            "only `takes`, `every`, `value` and `wanders` take a range",
        );
        return None;
    }
    value_in(schema, ty, text, None, flaws)
}

/// The same, where a number with no unit is in `bare`.
fn value_in(
    schema: &Schema,
    ty: Type,
    text: &str,
    bare: Option<Unit>,
    flaws: &mut Flaws<'_>,
) -> Option<Value> {
    let text = text.trim();
    match schema.read(ty, text, bare) {
        Ok(value) if ty == Type::Percent && value != 0 && bare.or(unit(text)).is_none() => {
            let message = format!("`{text}` may be a share or a percentage");
            flaws.add(message, "write it with its sign, as in `30%`");
        }
        Ok(value) => return Some(value),
        Err(ValueError::NoSuchMember { of, found }) => {
            flaws.unknown(&of, &found, schema.choices(ty))
        }
        Err(error) => flaws.plain(error.to_string()),
    }
    None
}

fn unit(text: &str) -> Option<Unit> {
    text.parse::<Quantity>().ok()?.unit
}

/// `2m`, or `1m..4m`. The lower end may leave its unit to the upper.
pub(super) fn interval(
    schema: &Schema,
    ty: Type,
    text: &str,
    flaws: &mut Flaws<'_>,
) -> Option<Interval> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let is_malformed = low.trim().is_empty() || high.trim().is_empty() || high.starts_with('.');
    if is_malformed || high.contains("..") {
        let message = format!("`{text}` is neither a value nor a range");
        flaws.add(message, "a range has two ends with two dots between them, as in `1s..4s`");
        return None;
    }
    let interval = Interval {
        high: value_in(schema, ty, high, None, flaws)?,
        low: value_in(schema, ty, low, unit(high), flaws)?,
    };
    if interval.high < interval.low {
        flaws.add(format!("`{text}` runs backward"), format!("write `{high}..{low}`"));
        return None;
    }
    Some(interval)
}

/// A time or a range of times, none of them negative.
pub(super) fn times(schema: &Schema, text: &str, flaws: &mut Flaws<'_>) -> Option<Interval> {
    let times = interval(schema, Type::Time, text, flaws)?;
    if times.low < 0 {
        flaws.plain(format!("`{text}` cannot be negative here"));
        return None;
    }
    Some(times)
}

/// A percentage from 0% to 100%.
pub(super) fn chance(schema: &Schema, text: &str, flaws: &mut Flaws<'_>) -> Option<Value> {
    let chance = value(schema, Type::Percent, text, flaws)?;
    if !(0..=CERTAIN).contains(&chance) {
        flaws.plain(format!("a chance is from 0% to 100%, not `{text}`"));
        return None;
    }
    Some(chance)
}
