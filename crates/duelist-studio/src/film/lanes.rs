//! The timeline: spans in lanes, and marks.

use std::ops::Range;

use duelist::{
    Duel, Frames, Seat,
    world::{Entry, Kind, World},
};
use serde::Serialize;

/// In the order in which a fighter's lanes are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum LaneKind {
    Person,
    States,
    Acts,
    Moves,
    Effect,
    Cooldown,
}

#[derive(Default)]
pub(super) struct Lanes(Vec<Lane>);

#[derive(Serialize)]
pub(super) struct Lane {
    seat: Seat,
    kind: LaneKind,
    name: Option<String>,
    spans: Vec<Span>,
}

#[derive(Serialize)]
struct Span {
    from: Frames,
    to: Frames,
    name: String,
}

impl Lanes {
    /// Lengthens the last span if it is of the same thing and not `is_new`, or else begins one.
    pub(super) fn cover(
        &mut self,
        seat: Seat,
        kind: LaneKind,
        name: &str,
        frames: Range<Frames>,
        is_new: bool,
    ) {
        let own = Some(name).filter(|_| kind >= LaneKind::Effect);
        let found = self
            .0
            .iter()
            .position(|it| (it.seat, it.kind, it.name.as_deref()) == (seat, kind, own));
        let at = found.unwrap_or_else(|| {
            self.0.push(Lane { seat, kind, name: own.map(String::from), spans: Vec::new() });
            self.0.len() - 1
        });
        let spans = &mut self.0[at].spans;
        match spans.last_mut() {
            Some(last) if !is_new && last.to == frames.start && last.name == name => {
                last.to = frames.end
            }
            _ => spans.push(Span { from: frames.start, to: frames.end, name: name.into() }),
        }
    }

    pub(super) fn in_order(&self) -> Vec<&Lane> {
        let mut lanes = Vec::from_iter(&self.0);
        lanes.sort_by_key(|lane| (lane.seat, lane.kind));
        lanes
    }
}

#[derive(Serialize)]
pub(crate) struct Mark {
    frame: Frames,
    seat: Seat,
    target: Option<Seat>,
    kind: MarkKind,
    name: String,
    amount: Option<i32>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum MarkKind {
    Edit,
    #[serde(untagged)]
    Event(Kind),
}

impl Mark {
    pub(super) fn edit(frame: Frames) -> Mark {
        Mark {
            frame,
            seat: Seat(0),
            target: None,
            kind: MarkKind::Edit,
            name: "edit".into(),
            amount: None,
        }
    }

    /// `None` for what the lanes show.
    pub(super) fn of(frame: Frames, entry: Entry, duel: &Duel) -> Option<Mark> {
        let Entry { seat, kind, target, amount, .. } = entry;
        let has_lane =
            matches!(kind, Kind::State | Kind::Act | Kind::Move | Kind::Effect | Kind::EffectEnd);
        (!has_lane || is_instant(duel, &entry)).then(|| Mark {
            frame,
            seat,
            target,
            kind: MarkKind::Event(kind),
            name: duel.subject(entry).name,
            amount: (amount != 0 && kind != Kind::Event).then_some(amount),
        })
    }
}

/// Whether it is an instant action in a game's recording, where every order is logged as a move.
pub(super) fn is_instant(duel: &Duel, &Entry { seat, kind, subject, .. }: &Entry) -> bool {
    let actions = duel.world().cast()[seat.index()].schema.actions();
    !duel.world().can_fight() && kind == Kind::Move && actions[subject as usize].instant
}
