//! The rows of the timeline, and the marks on it.

use std::ops::Range;

use duelist::{
    Frames, Seat,
    world::{Entry, Kind, World},
};

use super::Step;
use crate::protocol::{Mark, MarkKind, Track, TrackKind, TrackSpan};

#[derive(Default)]
pub(super) struct Tracks(Vec<Track>);

impl Tracks {
    /// Adds that `name` lasted through these frames. The last span grows if it has that name and
    /// ends where they begin, unless `is_new` says that the thing has begun again.
    pub(super) fn extend(
        &mut self,
        seat: Seat,
        kind: TrackKind,
        name: &str,
        frames: Range<Frames>,
        is_new: bool,
    ) {
        let has_own_track = matches!(kind, TrackKind::Effect | TrackKind::Cooldown);
        let spans = &mut self.find_or_add(seat, kind, has_own_track.then_some(name)).spans;
        match spans.last_mut() {
            Some(last) if !is_new && last.to == frames.start.0 && last.name == name => {
                last.to = frames.end.0;
            }
            _ => {
                spans.push(TrackSpan { from: frames.start.0, to: frames.end.0, name: name.into() })
            }
        }
    }

    fn find_or_add(&mut self, Seat(seat): Seat, kind: TrackKind, name: Option<&str>) -> &mut Track {
        let is_wanted = |track: &Track| {
            track.seat == seat && track.kind == kind && track.name.as_deref() == name
        };
        let position = self.0.iter().position(is_wanted).unwrap_or(self.0.len());
        if position == self.0.len() {
            self.0.push(Track { seat, kind, name: name.map(String::from), spans: Vec::new() });
        }
        &mut self.0[position]
    }

    pub(super) fn in_order(&self) -> Vec<Track> {
        let mut tracks = self.0.clone();
        tracks.sort_by_key(|track| (track.seat, track.kind));
        tracks
    }
}

/// The mark of an edit that takes effect on `frame`.
pub(super) fn edit_mark(Frames(frame): Frames) -> Mark {
    Mark { frame, seat: 0, target: None, kind: MarkKind::Edit, name: "edit".into(), amount: None }
}

/// The mark for an entry of the log, unless a track shows it.
pub(super) fn mark_of(entry: Entry, step: &Step) -> Option<Mark> {
    if has_track(entry, step) {
        return None;
    }
    let has_amount = entry.amount != 0 && entry.kind != Kind::Event;
    Some(Mark {
        frame: step.frame.0,
        seat: entry.seat.0,
        target: entry.target.map(|target| target.0),
        kind: MarkKind::Event(entry.kind),
        name: step.duel.subject(entry).name,
        amount: has_amount.then_some(entry.amount),
    })
}

/// The tracks of moves and effects come from the picture. Without one, only goals have a track.
fn has_track(entry: Entry, step: &Step) -> bool {
    match entry.kind {
        Kind::State | Kind::Act => true,
        Kind::Move | Kind::Effect | Kind::EffectEnd if step.scene.is_some() => true,
        Kind::Move => {
            let schema = &step.duel.world().cast()[entry.seat.index()].schema;
            let action = schema.action(&step.duel.subject(entry).name);
            action.is_some_and(|id| !schema.actions()[id.index()].instant)
        }
        _ => false,
    }
}
