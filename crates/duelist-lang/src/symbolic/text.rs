//! Terms in words.

use duelist_core::{Quantity, Type, Value};

/// A quantity as a brain would write it. A time is in seconds if it is whole tenths of one.
pub fn show_value(ty: Type, value: Value, tick_rate: u32) -> String {
    let tenths = i64::from(value) * 10;
    let tick_rate = i64::from(tick_rate);
    if ty == Type::Time && value != Value::MAX && tenths % tick_rate == 0 {
        return format!("{}s", (tenths / tick_rate) as f64 / 10.0);
    }
    Quantity::of(ty, value).map_or_else(|| value.to_string(), |quantity| quantity.to_string())
}
