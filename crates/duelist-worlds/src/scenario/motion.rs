//! How one value of a sense moves from frame to frame.

use duelist_core::{Dice, Drift, Frames, SensePromise, Value};
use serde::{Deserialize, Serialize};

use super::{site, values::Interval};

/// A wandering sense keeps its position in this many parts of one step of its value, so that it can move
/// by less than a step in a frame.
pub(super) const FINE: i64 = 1 << 20;

/// What a scenario says of one value of a sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    /// It changes only when an action sets it.
    Constant(Value),
    /// It goes evenly from one value on the first frame to another on the `last`.
    Ramp { from: Value, to: Value, last: Frames },
    /// It goes a random way for a random distance, again and again, and turns back at the ends of its
    /// range. So it spends about as long in each part of the range. `speed` is [`FINE`] parts a frame.
    Wander { start: Value, range: Interval, speed: i64 },
    /// It is drawn afresh at intervals, and is true with these odds.
    Chance { odds: Value, every: Interval },
}

/// Where one value of a sense has got to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Track {
    /// Nothing needs remembering yet.
    #[default]
    Fresh,
    /// An action has given it this value.
    Set(Value),
    /// Both are in [`FINE`] parts. `ahead` is the distance still to go, and is negative on the way down.
    Wandering { position: i64, ahead: i64 },
    /// It keeps this value until that frame.
    Drawn { value: Value, until: Frames },
}

impl Motion {
    /// The value before the first frame, if the scenario fixes it.
    pub(super) fn first(self) -> Option<Value> {
        match self {
            Motion::Constant(value) | Motion::Ramp { from: value, .. } => Some(value),
            Motion::Wander { .. } | Motion::Chance { .. } => None,
        }
    }

    /// What it can be, unless an action sets it.
    pub(super) fn promise(self) -> SensePromise {
        let (range, drift) = match self {
            Motion::Constant(value) => ((value, value), Drift::Still),
            Motion::Ramp { from, to, .. } if from <= to => ((from, to), Drift::Rising),
            Motion::Ramp { from, to, .. } => ((to, from), Drift::Falling),
            Motion::Wander { range, .. } => ((range.low, range.high), Drift::Any),
            Motion::Chance { .. } => ((0, 1), Drift::Any),
        };
        SensePromise::new(Some(range), drift)
    }

    /// Moves on to the frame `now`, and gives the value. After a live edit of the scenario, `track` may
    /// have been left by another kind of motion, which then starts afresh.
    #[inline]
    pub(super) fn advance(self, track: &mut Track, now: Frames, dice: &mut impl Dice) -> Value {
        match (self, *track) {
            (Motion::Constant(_), Track::Set(value)) | (Motion::Constant(value), _) => value,
            (Motion::Ramp { from, to, last }, _) => ramp(from, to, now.min(last), last),
            (Motion::Wander { range, speed, .. }, Track::Wandering { position, ahead }) => {
                wander(track, position, ahead, range, speed, dice)
            }
            (Motion::Wander { .. }, Track::Set(value)) => set_off(track, value),
            (Motion::Wander { start, range, .. }, _) => {
                set_off(track, start.clamp(range.low, range.high))
            }
            (Motion::Chance { .. }, Track::Drawn { value, until }) if now < until => value,
            (Motion::Chance { odds, every }, before) => {
                let value = match before {
                    Track::Set(value) => value,
                    _ => dice.chance(site::SENSE, odds).into(),
                };
                *track = Track::Drawn { value, until: every.after(now, dice, site::SENSE) };
                value
            }
        }
    }
}

/// The value nearest to the line.
fn ramp(from: Value, to: Value, now: Frames, last: Frames) -> Value {
    let frames = i64::from(last.0.max(1));
    let change = (i64::from(to) - i64::from(from)) * i64::from(now.0);
    (i64::from(from) + (change + frames / 2).div_euclid(frames)) as Value
}

/// Begins to wander from `value`.
fn set_off(track: &mut Track, value: Value) -> Value {
    *track = Track::Wandering { position: i64::from(value) * FINE + FINE / 2, ahead: 0 };
    value
}

/// One frame of wandering.
fn wander(
    track: &mut Track,
    position: i64,
    mut ahead: i64,
    range: Interval,
    speed: i64,
    dice: &mut impl Dice,
) -> Value {
    let values = i64::from(range.high) - i64::from(range.low) + 1;
    if ahead == 0 {
        ahead = values * i64::from(dice.range(site::SENSE, -FINE as Value, FINE as Value));
    }
    let step = ahead.clamp(-speed, speed);
    let wanted = position.saturating_add(step);
    let bottom = i64::from(range.low) * FINE;
    let position = wanted.clamp(bottom, bottom + values * FINE - 1);
    ahead -= step;
    if position != wanted {
        ahead = ahead.saturating_neg();
    }
    *track = Track::Wandering { position, ahead };
    position.div_euclid(FINE) as Value
}
