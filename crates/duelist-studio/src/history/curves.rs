//! How each sense moved through a fight, for a world that has no picture to show.

use duelist::{Seat, schema::Value, world::World};

use super::{History, seats};
use crate::protocol::SenseCurve;

/// More than this many for one fighter would not fit on the page.
const MAX_CURVES: usize = 24;

/// About one for each pixel.
const MAX_STEPS: usize = 1000;

impl History {
    /// The curves of each fighter, with those of the senses that change first.
    pub(super) fn curves(&self) -> Vec<SenseCurve> {
        let Some(last) = self.steps.last().filter(|step| step.scene.is_none()) else {
            return Vec::new();
        };
        let mut curves = Vec::new();
        for (seat, role) in seats(&last.duel).zip(last.duel.world().cast()) {
            let mut own = Vec::new();
            for offset in 0..role.schema.sense_words() {
                let Some((name, _)) = role.schema.sense_at(offset) else { continue };
                let steps = to_heights(&self.changes(seat, offset));
                own.push(SenseCurve { seat: seat.0, name, steps });
            }
            own.sort_by_key(|curve| curve.steps.len() <= 1);
            own.truncate(MAX_CURVES);
            curves.extend(own);
        }
        curves
    }

    /// Each frame on which a sense took another value, with that value.
    fn changes(&self, seat: Seat, offset: usize) -> Vec<(u32, Value)> {
        let mut changes: Vec<(u32, Value)> = Vec::new();
        for step in &self.steps {
            let Some(&value) = step.fighters[seat.index()].turn.senses.get(offset) else {
                continue;
            };
            if changes.last().is_none_or(|&(_, last)| last != value) {
                changes.push((step.frame.0, value));
            }
        }
        changes
    }
}

/// Scales values to run from 0 to 1. The largest that there can be means "never" or "nowhere", so it
/// is drawn at the top and does not stretch the scale.
fn to_heights(changes: &[(u32, Value)]) -> Vec<(u32, f32)> {
    let values = changes.iter().map(|&(_, value)| value).filter(|&value| value != Value::MAX);
    let low = f64::from(values.clone().min().unwrap_or(0));
    let high = f64::from(values.max().unwrap_or(0));
    let height = |value: Value| ((f64::from(value) - low) / (high - low).max(1.0)).min(1.0) as f32;
    let stride = changes.len().div_ceil(MAX_STEPS).max(1);
    changes.iter().step_by(stride).map(|&(frame, value)| (frame, height(value))).collect()
}
