//! Tells which of the senses that were set by hand have a value that no fight gives them.

use duelist_core::{Examine, Inspect, Value};

use super::Situation;

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    /// A sentence for each value given to [`Situation::at`] that is outside its sense's range. The
    /// odds are those of the value as it was given.
    pub fn out_of_range(&self) -> Vec<String> {
        let schema = self.schema();
        let sentences = self.pinned.iter().filter_map(|(&offset, &value)| {
            let (low, high) = self.range_at(offset)?;
            let (name, ty) = schema.sense_at(offset)?;
            let show = |value| schema.show(ty, value);
            let range = match high {
                Value::MAX => format!("from {} up", show(low)),
                _ => format!("from {} to {}", show(low), show(high)),
            };
            (!(low..=high).contains(&value)).then(|| {
                format!(
                    "{name}={} is outside the range of `{name}`, which runs {range}. No fight here comes to that.",
                    show(value)
                )
            })
        });
        sentences.collect()
    }

    /// The least and the greatest value that a fight gives the sense at this offset.
    pub(super) fn range_at(&self, offset: usize) -> Option<(Value, Value)> {
        let sense = self.schema().sense_of_word(offset)?;
        sense.range.or_else(|| self.matchup.world().range(self.seat, offset))
    }
}
