//! How each sense moved through a game's recording, which has no arena to show.

use duelist::{Frames, Seat, schema::Value, world::World};
use serde::Serialize;

use super::Film;

/// More than this many would not fit on the page.
const MAX_TRACES: usize = 24;

/// About one for each pixel.
const MAX_STEPS: usize = 1000;

#[derive(Serialize)]
pub(super) struct Trace {
    seat: Seat,
    name: String,
    /// From each of these frames on, the sense is this far from its least value to its greatest.
    steps: Vec<(Frames, f32)>,
}

impl Film {
    /// The senses that change, of each agent.
    pub(super) fn traces(&self) -> Vec<Trace> {
        let Some(first) = self.shots.first().filter(|shot| shot.scene.is_none()) else {
            return Vec::new();
        };
        let cast = first.duel.world().cast().iter().zip((0..u8::MAX).map(Seat));
        let of_agents = cast.flat_map(|(role, seat)| {
            let trace = move |offset| {
                let steps = scaled(&self.changes(seat, offset))?;
                Some(Trace { seat, name: role.schema.sense_at(offset)?.0, steps })
            };
            (0..role.schema.sense_words()).filter_map(trace).take(MAX_TRACES)
        });
        of_agents.collect()
    }

    fn changes(&self, seat: Seat, offset: usize) -> Vec<(Frames, Value)> {
        let value = |shot: &super::Shot| {
            Some((shot.frame, *shot.heads[seat.index()].turn.senses.get(offset)?))
        };
        let mut changes = Vec::from_iter(self.shots.iter().filter_map(value));
        changes.dedup_by_key(|&mut (_, value)| value);
        changes
    }
}

/// `None` if it never changes. The largest value means "never" or "nowhere", and is off the scale.
fn scaled(changes: &[(Frames, Value)]) -> Option<Vec<(Frames, f32)>> {
    let values = changes.iter().map(|&(_, value)| value).filter(|&value| value != Value::MAX);
    let (low, high) = (f64::from(values.clone().min()?), f64::from(values.max()?));
    let height = |value: Value| ((f64::from(value) - low) / (high - low).max(1.0)).min(1.0) as f32;
    let kept = changes.iter().step_by(changes.len().div_ceil(MAX_STEPS));
    (changes.len() > 1).then(|| kept.map(|&(frame, value)| (frame, height(value))).collect())
}
