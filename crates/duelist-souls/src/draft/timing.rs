//! An animation's events, as the frames of a move.

use std::collections::BTreeSet;

use duelist_worlds::TICK_RATE;

use super::export::{Cue, Event};

/// The nearest whole number of frames.
pub(super) fn frames(seconds: f64) -> u32 {
    (seconds * f64::from(TICK_RATE)).round() as u32
}

/// The frames on which an event holds, counted from 1, with both ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub cue: Cue,
    pub first: u32,
    pub last: u32,
}

/// Every frame that it gives is within its length.
#[derive(Debug)]
pub(super) struct Timing {
    /// The animation that the events are from.
    pub source: u32,
    /// The last frame on which an event begins or ends. The clip itself may be longer.
    pub length: u32,
    /// In the order in which they begin.
    pub spans: Vec<Window>,
}

impl Timing {
    /// Nothing can be said of an animation without events.
    pub(super) fn new(source: u32, events: &[Event]) -> Option<Timing> {
        let first = |event: &Event| frames(event.start) + 1;
        let last = |event: &Event| event.end.map(|end| frames(end).max(first(event)));
        let length = events.iter().map(|event| last(event).unwrap_or(first(event))).max()?;
        let span = |event: &Event| Window {
            cue: event.cue,
            first: first(event),
            last: last(event).unwrap_or(length),
        };
        Some(Timing { source, length, spans: events.iter().map(span).collect() })
    }

    pub(super) fn of(&self, cue: Cue) -> impl Iterator<Item = &Window> {
        self.spans.iter().filter(move |span| span.cue == cue)
    }

    /// The frames on which such events begin. One blow is often several hitboxes at once.
    pub(super) fn starts(&self, cue: Cue) -> BTreeSet<u32> {
        self.of(cue).map(|span| span.first).collect()
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = (u32, &Window)> {
        self.spans.iter().filter_map(|span| match span.cue {
            Cue::Effect(id) => Some((id, span)),
            _ => None,
        })
    }

    /// The frame after which the first combo window is open.
    pub(super) fn combo(&self) -> Option<u32> {
        self.of(Cue::Combo).next().map(|window| (window.first - 1).max(1))
    }

    /// The last frame of turning before the lock that holds at the first attack, or else before the
    /// next lock. The ring has one cut-off, so a lock that is over by then is passed over.
    pub(super) fn track(&self) -> Option<u32> {
        let is_attack = |span: &&Window| matches!(span.cue, Cue::Hit | Cue::Shot | Cue::Grab);
        let attack = self.spans.iter().find(is_attack).map_or(1, |span| span.first);
        let mut lock = self.of(Cue::NoTurning).find(|lock| lock.last >= attack)?;
        while let Some(earlier) =
            self.of(Cue::NoTurning).find(|it| it.first < lock.first && it.last + 1 >= lock.first)
        {
            lock = earlier;
        }
        Some(lock.first - 1)
    }
}
